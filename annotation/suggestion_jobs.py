"""Parsing sentences for suggestions, away from the workers' requests."""
