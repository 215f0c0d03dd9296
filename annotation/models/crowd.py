"""What running a paid crowd keeps track of."""
