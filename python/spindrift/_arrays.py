"""Arrays on the host and on the GPU, and the streams that order the work on them."""

import math
import sys
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError

Device = Literal["cpu", "cuda"]
Floats = NDArray[np.float32]
Shape = tuple[int, ...]

FLOAT = np.dtype(np.float32)
# As DLPack numbers them.
_CUDA = 2
DEFAULT_STREAM = 1
_NO_STREAM = -1


class CudaArray:
    """Floats in the GPU's memory. `torch.from_dlpack` and `cupy.from_dlpack` take them with no
    copy, and the stream that is then current waits until they have been written."""

    dtype = FLOAT

    def __init__(self, backend: _native.Backend, shape: Shape) -> None:
        self.shape = shape
        self._memory = backend.allocate(FLOAT.itemsize * math.prod(shape))
        self._array = self._memory.as_array(shape)

    def __dlpack__(self, *, stream: int | None = None, **options: Any) -> Any:
        if stream != _NO_STREAM:
            self._memory.hand_over(stream or DEFAULT_STREAM)
        return self._array.__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        kind, index = self._array.__dlpack_device__()
        return kind, index

    def __array__(self, *_: object, **__: object) -> Floats:
        raise InputError("the array is on the GPU; use torch.from_dlpack or cupy.from_dlpack")

    def __repr__(self) -> str:
        return f"CudaArray(shape={self.shape}, device={self.__dlpack_device__()[1]})"


def is_on_gpu(array: Any) -> bool:
    return (type(array) is not np.ndarray and hasattr(array, "__dlpack_device__")
            and array.__dlpack_device__()[0] == _CUDA)


def _is_tensor(array: Any) -> bool:
    return "torch" in sys.modules and isinstance(array, sys.modules["torch"].Tensor)


def stream_of(array: Any) -> int | None:
    """The stream in which the array's owner will next use it. DLPack has no way to ask."""
    if _is_tensor(array):
        return int(sys.modules["torch"].cuda.current_stream(array.device).cuda_stream) or None
    stream: int | None = getattr(array, "__cuda_array_interface__", {}).get("stream")
    return stream


def on_host(array: Any) -> NDArray[Any]:
    """Any real numbers, as a NumPy array. It copies them only from the GPU."""
    if _is_tensor(array):
        array = array.detach().cpu()
    elif is_on_gpu(array) and hasattr(array, "get"):
        array = array.get()
    numbers = np.asarray(array)
    if numbers.dtype.kind not in "biuf":
        raise InputError(f"an array must hold real numbers, and not {numbers.dtype}")
    return numbers


def as_floats(array: Any) -> Any:
    """The array as contiguous float32, on the device where it is."""
    if not is_on_gpu(array):
        floats = np.asarray(on_host(array), FLOAT, "C")
        return floats if floats.flags.aligned else floats.copy()
    if _is_tensor(array):
        return array.detach().float().contiguous()
    if isinstance(array, CudaArray):
        return array
    return array.astype(FLOAT, copy=False).ravel().reshape(array.shape)


def shape_of(shape: int | Shape) -> Shape:
    return (int(shape),) if isinstance(shape, (int, np.integer)) else tuple(shape)
