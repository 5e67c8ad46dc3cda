"""The one error that users are meant to see."""


class KgError(Exception):
    """Something the user can put right. The message names the cause."""
