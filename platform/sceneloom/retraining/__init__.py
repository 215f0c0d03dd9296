"""Release, train, compare and promote: the one flow for every kind of model."""
