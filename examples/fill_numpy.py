"""Fills a NumPy array with a scene's noise through ctypes, and saves it.

    python3 fill_numpy.py SCENE FILE.npy
"""

import ctypes
import sys
from contextlib import ExitStack

import numpy as np
from numpy.typing import NDArray

library = ctypes.CDLL("libspindrift.so.0.1")
library.spindrift_last_error.restype = ctypes.c_char_p


class Grid(ctypes.Structure):
    _fields_ = [("size", ctypes.c_uint32 * 3), ("origin", ctypes.c_int64 * 4),
                ("time", ctypes.c_double)]


class Output(ctypes.Structure):
    _fields_ = [("memory", ctypes.c_void_p), ("bytes", ctypes.c_size_t),
                ("gl_buffer", ctypes.c_void_p), ("offset", ctypes.c_size_t)]


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(library.spindrift_last_error().decode(errors="replace"))


def noise(name: str, width: int, height: int, time: float = 0) -> NDArray[np.float32]:
    """The same values as `spindrift export NAME --size WIDTHxHEIGHT --origin 0,0`."""
    backend, scene = ctypes.c_void_p(), ctypes.c_void_p()
    with ExitStack() as handles:
        check(library.spindrift_backend_open(b"cpu", 0, 0, ctypes.byref(backend)))
        handles.callback(library.spindrift_backend_close, backend)
        check(library.spindrift_scene_load(backend, name.encode(), ctypes.byref(scene)))
        handles.callback(library.spindrift_scene_close, scene)

        samples = np.empty((height, width), np.float32)
        grid = Grid(size=(width, height, 1), time=time)
        output = Output(memory=samples.ctypes.data, bytes=samples.nbytes)
        check(library.spindrift_fill(scene, ctypes.byref(grid), ctypes.byref(output)))
    return samples


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    heights = noise(sys.argv[1], 640, 360)
    np.save(sys.argv[2], heights)
    print(f"{heights.shape} from {heights.min():.3f} to {heights.max():.3f}")
