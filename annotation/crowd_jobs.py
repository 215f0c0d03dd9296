"""Background work for a paid crowd."""
