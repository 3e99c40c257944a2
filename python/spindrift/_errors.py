from typing import NoReturn


class Error(RuntimeError):
    """A driver failed, or memory ran out. The other errors derive from this one."""


class InputError(Error, ValueError):
    """The call cannot be right as it was made. Nothing has changed."""


class UnknownKey(InputError, KeyError):
    """The scene has no such parameter or attribute."""

    def __str__(self) -> str:
        return Exception.__str__(self)  # KeyError would put quotes around it.


class Unavailable(Error):
    """This machine or this process cannot run the backend."""


class Failed:
    """Stands for a handle that could not be unpickled, and raises the error when it is used. Raised
    at once, it would kill a pool's worker, and the pool would wait for good."""

    def __init__(self, error: Error) -> None:
        self._error = error

    def __getattr__(self, name: str) -> NoReturn:
        raise self._error
