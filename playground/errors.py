"""The error that users see."""


class InputError(ValueError):
    """Bad data or a bad setting. The message names the cause and the remedy."""
