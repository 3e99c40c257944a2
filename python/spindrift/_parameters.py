"""A scene's parameters, as the items of a mapping."""

import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._arrays import on_host
from ._errors import InputError, UnknownKey
from ._files import TemporaryFile


class Parameter(NamedTuple):
    key: str
    help: str
    allowed: str


def text_of(value: Any) -> str:
    """As it would be typed after --set."""
    if type(value) in (int, float, str):
        return str(value)
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(text_of, value))}]"
    return str(value)


class Parameters:
    _native: _native.Scene
    _arrays: dict[str, TemporaryFile]

    def describe(self, key: str) -> Parameter:
        """What a parameter does, and what it may be."""
        try:
            return Parameter(*self._native.find(key.encode()))
        except InputError as error:
            raise UnknownKey(*error.args) from None

    def keys(self) -> list[str]:
        """Every key, with those of layers that setting one would add."""
        return [self._native.parameter(index)[0] for index in range(self._native.describe()[1])]

    def update(self, values: Mapping[str, Any]) -> None:
        """Sets each of these, in order."""
        for key, value in values.items():
            self[key] = value

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __contains__(self, key: object) -> bool:
        try:
            return isinstance(key, str) and bool(self.describe(key))
        except UnknownKey:
            return False

    def __getitem__(self, key: str) -> Any:
        """A number, a tuple of numbers, or a text."""
        try:
            return self._native.get(key.encode())
        except InputError as error:
            raise UnknownKey(*error.args) from None

    def __setitem__(self, key: str, value: Any) -> None:
        """As `--set key=value`. A parameter that names a .npy file takes an array too."""
        file = None
        if key.endswith(".file") and not isinstance(value, str | os.PathLike):
            file = TemporaryFile("array.npy")
            numbers = on_host(value)
            np.save(file.path, numbers if numbers.dtype == np.float32
                    else numbers.astype(np.float64, copy=False))
            value = file.path
        try:
            self._native.set(key.encode(), os.fsencode(text_of(value)))
        except InputError:
            if not key.startswith("animation."):
                self.describe(key)
            raise
        self._arrays.pop(key, None)
        if file:
            self._arrays[key] = file
