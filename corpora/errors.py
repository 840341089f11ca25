"""The error for a mistake that a user can mend."""


class InputError(Exception):
    """Says what is wrong, where (file and line), and how to mend it. The command line prints it and exits with 2."""
