"""What can go wrong. "There is no path" is an answer, and is not among these."""


class Error(Exception):
    """The base of this package's exceptions."""

    def __str__(self) -> str:
        return str(self.args[0])


class InputError(Error, ValueError):
    """A file, an array or an argument is broken, or can be read in two ways."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        """Where in the file the trouble is, counted from 1."""


class UnknownVertexError(Error, KeyError):
    """The world has no such vertex."""


class LimitError(Error, RuntimeError):
    """A search outgrew `max_states`. A path may still exist."""
