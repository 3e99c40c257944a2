import os
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, Literal, Self, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _native, _points
from ._arrays import (FLOAT, CudaArray, Device, Floats, Shape, as_floats, is_on_gpu, on_host,
                      shape_of)
from ._backend import Backend, backend_for
from ._errors import Error, Failed, InputError, UnknownKey
from ._files import PathLike, TemporaryFile, path_or_source
from ._parameters import Parameters

Out = TypeVar("Out")


class Scene(Parameters):
    """A preset or a scene file, whose parameters are its items.

        scene = Scene("alps", {"noise.octaves": 6}, backend="cpu")
        scene["noise.seed"] = 7

    Results are NumPy arrays of float32. They go into `out` instead, which may be any contiguous
    float32 array or tensor, or with `device="cuda"` into a new CudaArray.
    """

    def __init__(self, name: PathLike = "field", parameters: Mapping[str, Any] | None = None, *,
                 backend: Backend | str = "cpu") -> None:
        opened = backend_for(backend)
        self._start(opened, opened._native.load_scene(os.fsencode(name)))
        self.update(parameters or {})

    @classmethod
    def parse(cls, text: str, *, backend: Backend | str = "cpu") -> Self:
        """From the text of a scene file."""
        opened = backend_for(backend)
        return cls.__new__(cls)._start(opened, opened._native.parse_scene(text.encode()))

    @classmethod
    def from_kernel(cls, path: PathLike | None = None, *, source: str | None = None,
                    backend: Backend | str = "cpu") -> Self:
        """The scene that suits your own shader, swarm, field or force."""
        opened, kernel = backend_for(backend), _KernelFile(path, source)
        scene = cls.__new__(cls)._start(opened, opened._native.scene_for_kernel(kernel.path))
        scene._kernel = kernel
        return scene

    def _start(self, backend: Backend, native: _native.Scene) -> Self:
        self.backend = backend
        self._native = native
        self._arrays = {}
        self._kernel: _KernelFile | None = None
        self._components = native.attributes()
        self._has_moved = False
        return self

    def use_kernel(self, path: PathLike | None = None, *, source: str | None = None) -> None:
        """Gives the scene your own field, force or swarm, or with no argument takes it away."""
        kernel = None if path is None and source is None else _KernelFile(path, source)
        self._native.use_kernel(kernel.path if kernel else b"")
        self._kernel = kernel

    @property
    def kind(self) -> str:
        """Such as "terrain" or "flow"."""
        return self._native.describe()[0]

    def text(self) -> str:
        """The scene as a file that the program opens."""
        return self._native.text()

    def __repr__(self) -> str:
        return f"<Scene {self.kind} on {self.backend.name}>"

    @overload
    def fill(self, shape: int | Shape | None = ..., *, origin: Shape | None = ...,
             time: float = ..., out: None = ..., device: Literal["cpu"] = ...) -> Floats: ...

    @overload
    def fill(self, shape: int | Shape | None = ..., *, origin: Shape | None = ...,
             time: float = ..., out: None = ..., device: Literal["cuda"]) -> CudaArray: ...

    @overload
    def fill(self, shape: int | Shape | None = ..., *, origin: Shape | None = ...,
             time: float = ..., out: Out) -> Out: ...

    def fill(self, shape: int | Shape | None = None, *, origin: Shape | None = None,
             time: float = 0.0, out: Any = None, device: Device = "cpu") -> Any:
        """A grid of noise, of shape (width,), (height, width) or (depth, height, width).

        `origin` is the (x, y, z, w) of the first sample, and `time` is in seconds. With neither a
        shape nor `out`, it is the grid that the scene itself shows.
        """
        if shape is None and out is None:
            (width, height, depth), first = self._native.grid(time)
            shape = (depth, height, width) if depth > 1 else (height, width)
            origin = tuple(first) if origin is None else origin
        if shape is not None:
            out = self.backend._output(
                out, shape if type(shape) is tuple else shape_of(shape), device)
        origin = () if origin is None else tuple(origin)
        if type(out) is np.ndarray:
            self._native.fill(out, origin, time)
        else:
            self.backend._run(self._native.fill, out, origin, time)
        return out

    def sample(self, *points: Any, origin: Shape = (), time: float = 0.0, out: Any = None,
               device: Device = "cpu") -> Any:
        """The noise at any points, counted in samples from `origin`.

        They are one array of shape (..., 1 to 4), or on the host an array for each of x, y, z and
        w, which are broadcast. The result has their shape, without the coordinates' axis.
        """
        if len(points) == 1 and device == "cpu" and _points.are_ready(rows := points[0]):
            out = self.backend._output(out, (len(rows),), device)
            if type(out) is np.ndarray:
                self._native.sample(rows, out, None, tuple(origin), time)
                return out
        rows, shape = _points.rows_of(points)
        out = self.backend._output(out, shape, device)
        self._sample(rows, out, None, tuple(origin), time)
        return out

    def gradients(self, *points: Any, origin: Shape = (), time: float = 0.0,
                  out: tuple[Any, Any] = (None, None), device: Device = "cpu") -> tuple[Any, Any]:
        """As `sample`, but it returns the values and their gradients. A gradient is the change for
        each sample along x, y, z and w, in a last axis of 4."""
        rows, shape = _points.rows_of(points)
        values = self.backend._output(out[0], shape, device)
        gradients = self.backend._output(out[1], (*shape, 4), device)
        self._sample(rows, values, gradients, tuple(origin), time)
        return values, gradients

    def _sample(self, rows: Any, values: Any, gradients: Any, origin: Shape, time: float) -> None:
        if (near := _points.near(rows)) is not None:
            return self.backend._run(self._native.sample, near, values, gradients, origin, time)
        if is_on_gpu(values) or is_on_gpu(gradients):
            raise InputError("float32 would move points this far out; subtract an origin from "
                             "them and give it as origin=, or take the results on the host")
        found = np.empty((len(rows), 5), FLOAT)
        for numbers, shift, offsets in _points.clusters(on_host(rows)):
            part = np.empty(len(numbers), FLOAT)
            slopes = None if gradients is None else np.empty((len(numbers), 4), FLOAT)
            shifted = tuple(a + b for a, b in zip_longest(origin, shift, fillvalue=0))
            self._native.sample(offsets, part, slopes, shifted, time)
            found[numbers, 0] = part
            found[numbers, 1:] = 0 if slopes is None else slopes
        np.asarray(values)[...] = found[:, 0].reshape(values.shape)
        if gradients is not None:
            np.asarray(gradients)[...] = found[:, 1:].reshape(gradients.shape)

    def sampler(self, origin: Shape = (), time: float = 0.0) -> _native.Sampler:
        """The noise as it is now, as a quick function of one point: `scene.sampler()(x, y)`."""
        return self._native.sampler(tuple(origin), time)

    @property
    def particle_count(self) -> int:
        """How many particles or bodies it has."""
        return self._native.describe()[2]

    @property
    def attributes(self) -> tuple[str, ...]:
        """What `read` and `write` take, such as "position" and "velocity"."""
        return tuple(self._components)

    def step(self, seconds: float = 1 / 60) -> None:
        """Moves the particles on. After Ctrl-C they stand at a whole step."""
        self._has_moved = True
        self._native.step(seconds)

    def restart(self) -> None:
        """Goes back to the start, with the parameters as they are now."""
        self._native.restart()
        self._has_moved = False

    def _shape_of(self, attribute: str) -> Shape:
        components = self._components.get(attribute.lower())
        if components is None:
            raise UnknownKey(f"a {self.kind} scene has no attribute {attribute!r}; it has "
                             f"{', '.join(self._components) or 'none'}")
        count = self._native.describe()[2]
        return (count, components) if components > 1 else (count,)

    def read(self, attribute: str, *, out: Any = None, device: Device = "cpu") -> Any:
        """An attribute of every particle, of shape (count, 3) or (count,)."""
        out = self.backend._output(out, self._shape_of(attribute), device)
        self.backend._run(self._native.read, attribute, out)
        return out

    def write(self, attribute: str, values: Any) -> None:
        """Sets an attribute of every particle. Values on the host are broadcast."""
        shape, floats = self._shape_of(attribute), as_floats(values)
        if floats.shape != shape:
            if is_on_gpu(floats) or floats.shape not in ((), shape[1:]):
                raise InputError(f"{attribute} has the shape {shape}, not {tuple(floats.shape)}")
            floats = as_floats(np.broadcast_to(floats, shape))
        self.backend._run(self._native.write, attribute, floats)
        self._has_moved = True

    def render(self, shape: tuple[int, int] = (720, 1280), *, time: float = 0.0
               ) -> NDArray[np.uint8]:
        """The scene's picture, as sRGB bytes of shape (height, width, 3), top row first.

        Particles are drawn as they stand, and any other scene at `time`. It needs OpenGL 4.3, but
        no display.
        """
        height, width = shape
        pixels = np.empty((height, width, 3), np.uint8)
        self._native.render(pixels, time)
        return pixels

    def __getstate__(self) -> tuple[Any, ...]:
        if self._has_moved:
            raise TypeError("a Scene whose particles have moved cannot be pickled or copied; "
                            "send the arrays that read() gives")
        arrays = {key: np.load(file.path) for key, file in self._arrays.items()}
        return self.backend, self.text(), arrays, self._kernel and self._kernel.arguments

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        backend, text, arrays, kernel = state
        try:
            self._start(backend, backend._native.parse_scene(text.encode()))
            self.update(arrays)
            if kernel:
                self.use_kernel(kernel[0], source=kernel[1])
        except Error as error:
            self.backend, self._components = backend, {}
            self._native = cast(_native.Scene, Failed(error))


class _KernelFile:
    """A path to a kernel, for as long as this object lasts."""

    def __init__(self, path: PathLike | None, source: str | None) -> None:
        given = path_or_source(path, source)
        self.arguments = (None, given) if isinstance(given, str) else (given, None)
        if isinstance(given, str):
            self._file = TemporaryFile("source")
            self._file.path.write_text(given, encoding="utf-8")
            given = self._file.path
        self.path = os.fsencode(given)
