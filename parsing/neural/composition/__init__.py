"""Long training sentences, composed from the phrases of short ones."""
