"""Private files, for what the library reads by its path."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path

from ._errors import InputError

PathLike = str | os.PathLike[str]


def path_or_source(path: PathLike | None, source: str | None) -> Path | str:
    """Whichever of the two is given."""
    if path is not None and source is None:
        return Path(os.fsdecode(path)).absolute()
    if path is None and source is not None:
        return source
    raise InputError("give either a path or source=")


def _remove(folder: str, owner: int) -> None:
    if os.getpid() == owner:  # A forked child must leave its parent's files alone.
        shutil.rmtree(folder, ignore_errors=True)


class TemporaryFile:
    """A path that only this user can reach. Its file goes when this object does."""

    def __init__(self, name: str) -> None:
        folder = tempfile.mkdtemp(prefix="spindrift-")
        weakref.finalize(self, _remove, folder, os.getpid())
        self.path = Path(folder, name)
