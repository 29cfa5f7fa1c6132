"""Errors that reach the user as a message, never as a traceback."""


class UserError(Exception):
    """The run cannot go on, and the message says what to do about it."""


class FileError(Exception):
    """One file cannot be done. The run goes on with the others."""

    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return self.cause
