import ctypes
import functools
import importlib.util
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numpy as np

from . import _native
from ._arrays import DEFAULT_STREAM, FLOAT, CudaArray, Device, Shape, is_on_gpu, stream_of
from ._errors import Error, Failed, InputError


@functools.cache
def _load_nvrtc() -> None:
    """NVIDIA's wheels are off the loader's path, but it finds what is loaded by its name."""
    spec = importlib.util.find_spec("nvidia")
    for folder in spec and spec.submodule_search_locations or ():
        for library in Path(folder).glob("*/lib/libnvrtc.so.*"):
            ctypes.CDLL(str(library))


class Backend:
    """A device that runs kernels: "cpu", "cuda", "opencl", "gl", or "auto" for the best.

    "cuda:1" picks a device. `threads` is for "cpu", where 0 is all cores. Calls that share a
    backend take turns. Wherever one is wanted, its name will do.
    """

    def __init__(self, name: str = "auto", threads: int = 0) -> None:
        if name.strip().lower().startswith(("auto", "cuda")):
            _load_nvrtc()
        self._arguments = name, threads
        self._native = _native.Backend(name.encode(), threads)
        self._stream_lock = threading.Lock()
        self.name, self.device = self._native.describe()

    def __repr__(self) -> str:
        return f"<Backend {self.name} on {self.device}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments, self.name, self.device

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._arguments, self.name, self.device = state
        try:
            Backend.__init__(self, *self._arguments)
        except Error as error:
            self._native = cast(_native.Backend, Failed(error))

    def _output(self, out: Any, shape: Shape, device: Device) -> Any:
        """`out` if it has that shape, or a new array if it is None."""
        if out is not None:
            if getattr(out, "shape", None) != shape:
                raise InputError(f"out must be an array of shape {shape}")
            return out
        if device == "cpu":
            return np.empty(shape, FLOAT)
        if device != "cuda" or self.name != "cuda":
            raise InputError(f'device cannot be {device!r}; it takes "cpu", or "cuda" on the '
                             f"backend cuda, and this is {self.name}")
        return CudaArray(self._native, shape)

    def _run(self, function: Callable[..., None], *arguments: Any) -> None:
        """Calls it in the stream of the arguments that are on the GPU."""
        if self.name != "cuda" or not any(on_gpu := [is_on_gpu(each) for each in arguments]):
            return function(*arguments)
        streams = (stream_of(each) for each, there in zip(arguments, on_gpu) if there)
        stream = next(filter(None, streams), DEFAULT_STREAM)
        lent = [each.__dlpack__(stream=stream) if there else each
                for each, there in zip(arguments, on_gpu)]
        with self._stream_lock:
            self._native.set_stream(stream)
            function(*lent)


@functools.cache
def _shared(name: str, process: int) -> Backend:
    return Backend(name)


def backend_for(backend: Backend | str) -> Backend:
    """A GPU is opened once, to keep its kernels. Each use of the CPU gets its own, and so waits
    for no other thread."""
    if isinstance(backend, Backend):
        return backend
    return Backend(backend) if backend == "cpu" else _shared(backend, os.getpid())
