"""Points of any type and layout, as the rows of float32 that the library samples."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import FLOAT, Shape, as_floats, is_on_gpu, on_host
from ._errors import InputError

# Within this many samples of its origin, float32 moves a point by under a 4000th of one.
_REACH = 8192


def are_ready(points: Any) -> bool:
    """Whether the library can read them as they are."""
    return (type(points) is np.ndarray and points.dtype is FLOAT and points.ndim == 2
            and points.flags.carray)


def rows_of(coordinates: tuple[Any, ...]) -> tuple[Any, Shape]:
    """One point in each row, and the shape that they came in."""
    if len(coordinates) > 1:
        if any(map(is_on_gpu, coordinates)):
            raise InputError("on the GPU, give one array with the coordinates along its last axis")
        axes = np.stack(np.broadcast_arrays(*map(on_host, coordinates)))
        return axes.reshape(len(axes), -1).T, axes.shape[1:]
    points: Any = coordinates[0] if coordinates else ()
    points = points if is_on_gpu(points) else on_host(points)
    shape = tuple(points.shape)
    if not shape or not 1 <= shape[-1] <= 4:
        raise InputError("points must have 1 to 4 coordinates along the last axis, and their "
                         f"shape is {shape}")
    return points if len(shape) == 2 else points.reshape(-1, shape[-1]), shape[:-1]


def near(rows: Any) -> Any:
    """The rows as float32, or None if that would move them."""
    if type(rows) is np.ndarray and rows.dtype is FLOAT:
        return rows if rows.strides[0] > 0 and rows.flags.aligned else as_floats(rows)
    if "float32" in str(rows.dtype) or rows.shape[0] == 0:
        return as_floats(rows)
    return as_floats(rows) if -_REACH <= rows.min() and rows.max() <= _REACH else None


def clusters(rows: NDArray[Any]) -> Iterator[tuple[NDArray[np.intp], list[int], NDArray[Any]]]:
    """For each neighbourhood: its points' numbers, an origin, and their offsets from that."""
    rows = rows.astype(np.float64, copy=False)
    if not np.isfinite(rows).all():
        raise InputError("points must be finite")
    origins = np.round(rows / (2 * _REACH)) * (2 * _REACH)
    order = np.lexsort(origins.T)
    changes = np.flatnonzero(np.diff(origins[order], axis=0).any(axis=1)) + 1
    for numbers in np.split(order, changes):
        origin = origins[numbers[0]]
        yield numbers, [int(each) for each in origin], as_floats(rows[numbers] - origin)
