class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is shown to the user as it is."""
