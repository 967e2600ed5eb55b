"""The one exception that carries messages meant for users."""


class EntailgroupError(Exception):
    """A problem that the user can mend. Its one line names the cause and the way out."""
