import os
from typing import Any, NoReturn

import numpy as np

from ._arrays import Device, as_floats, is_on_gpu
from ._backend import Backend, backend_for
from ._errors import InputError
from ._files import PathLike, path_or_source


class Kernel:
    """Your own `float apply(float a, ...)` in GLSL, as a function of one to four arrays.

        add = Kernel(source="float apply(float a, float b) { return a + b; }")
        add(x, y)

    Its PARAMs are set as items. On "cpu" it needs a C++ compiler.
    """

    def __init__(self, path: PathLike | None = None, *, source: str | None = None,
                 backend: Backend | str = "cpu") -> None:
        self.backend = backend_for(backend)
        given, native = path_or_source(path, source), self.backend._native
        self._native = (native.parse_kernel(given.encode()) if isinstance(given, str)
                        else native.load_kernel(os.fsencode(given)))

    def __setitem__(self, name: str, value: float) -> None:
        self._native.set(name.encode(), float(value))

    def __call__(self, *arrays: Any, out: Any = None, device: Device = "cpu") -> Any:
        """Arrays on the host are broadcast. `out` may be one of them."""
        floats = [as_floats(each) for each in arrays]
        shapes = {tuple(each.shape) for each in floats}
        if len(shapes) > 1:
            if any(map(is_on_gpu, floats)):
                raise InputError(f"on the GPU the arrays must have one shape, not {sorted(shapes)}")
            floats = [as_floats(each) for each in np.broadcast_arrays(*floats)]
        out = self.backend._output(out, tuple(floats[0].shape) if floats else (), device)
        self.backend._run(self._native.apply, out, *floats)
        return out

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Kernel cannot be pickled; send its source, and make it where it runs")
