"""The one error that headsel raises for a user's mistake."""


class HeadselError(ValueError):
    """Bad input or options. The message is one line that names the cause."""
