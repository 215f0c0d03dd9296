"""The classifier-based parser (Schuster et al., section 3.3)."""
