"""One call for each of the common jobs."""

import math
import os
import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Device, Floats, Shape, on_host, shape_of
from ._backend import Backend
from ._errors import InputError
from ._parameters import text_of
from ._scene import Scene


class _LastNoise(threading.local):
    """Each thread keeps its last scene, since most calls change little of it."""

    purpose: object = None
    scene: Scene
    values: dict[str, Any]

    def scene_with(self, values: dict[str, Any], backend: Backend | str) -> Scene:
        purpose = os.getpid(), backend, tuple(values)
        if self.purpose != purpose:
            self.scene, self.values = Scene("field", backend=backend), {}
        elif self.values == values:
            return self.scene
        self.purpose = None  # In case a value is refused.
        for name, value in values.items():
            if name not in self.values or self.values[name] != value:
                self.scene[f"noise.{name}"] = value
        self.purpose, self.values = purpose, values
        return self.scene


_last = _LastNoise()


def presets() -> dict[str, str]:
    """Each preset's name, with a line about it."""
    return _native.presets()


def noise(shape: int | Shape, kind: str = "perlin", *, frequency: float = 0.01, octaves: int = 1,
          seed: int = 0, origin: Shape = (), backend: Backend | str = "cpu", out: Any = None,
          device: Device = "cpu", **parameters: Any) -> Any:
    """An array of noise from -1 to 1, with one to three axes.

    `kind` is "value", "perlin", "simplex", "smooth", "cellular" or "white", and `frequency` is in
    cells a sample. Other keywords set the rest of `noise.*`, such as `fractal="ridged"`, `warp=1`
    or `period=512`. `origin`, `out` and `device` are those of `Scene.fill`.
    """
    shape = shape_of(shape)
    values = {"dimensions": len(shape), "kind": kind, "frequency": frequency, "octaves": octaves,
              "seed": seed}
    for name, value in parameters.items():
        values[name] = text_of(value)  # A list may change afterwards, and its text cannot.
    return _last.scene_with(values, backend).fill(shape, origin=origin, out=out, device=device)


def accelerations(positions: Any, masses: Any = 1.0, *, softening: float = 0.0,
                  constant: float = 1.0, accuracy: float = 0.01,
                  backend: Backend | str = "cpu") -> Floats:
    """The pull of gravity on each of these bodies, of shape (count, 3) as `positions` is.

    `constant` is G in your units, and `softening` is Plummer's length. 99% of the results are
    within `accuracy` of a direct sum, which may be from 0.1 to 1e-4.
    """
    positions, masses = on_host(positions), on_host(masses)
    if positions.shape[1:] != (3,) or masses.shape not in ((), positions.shape[:1]):
        raise InputError("positions must have the shape (count, 3) and masses (count,), not "
                         f"{positions.shape} and {masses.shape}")
    if len(positions) == 0:
        return np.empty((0, 3), np.float32)
    bodies = np.zeros((len(positions), 7))
    bodies[:, :3], bodies[:, 6] = positions, masses
    scene = Scene("gravity", {"particles.file": bodies, "gravity.softening": softening,
                              "gravity.constant": constant, "gravity.accuracy": accuracy},
                  backend=backend)
    result: Floats = scene.read("acceleration")
    return result


def erode(heights: Any, amount: float = 0.5, *, spacing: float | None = None,
          sea: float | None = None, backend: Backend | str = "cpu",
          **parameters: float) -> NDArray[np.floating[Any]]:
    """A heightmap of up to 8193 a side, after rivers have cut it and its slopes have slumped.

    Rivers end at the edge, or where the ground is below `sea`. `spacing` is the distance between
    samples in the heights' units; by default the relief is an eighth of the width. Other keywords
    set the rest of `erosion.*`: `angle`, `sediment` and `lakes`.
    """
    heights = on_host(heights)
    if heights.ndim != 2 or not 1 <= min(heights.shape) <= max(heights.shape) <= 8193:
        raise InputError(f"heights must have two axes of up to 8193, not {heights.shape}")
    if spacing is not None and not spacing > 0:
        raise InputError(f"spacing cannot be {spacing}; it must be above 0")
    heights = heights.astype(np.float32 if heights.dtype == np.float32 else np.float64, copy=False)
    low, high = float(heights.min()), float(heights.max())
    if not math.isfinite(high - low):
        raise InputError("heights must be finite")
    middle, half = (low + high) / 2, (high - low) / 2 or 1.0

    # Erosion's own grid has a power of two of cells a side. On that very grid nothing is resampled,
    # and the ground that is added falls away, so that no river comes in from it.
    rows, columns = heights.shape
    side = 1 + max(128, 1 << (max(rows, columns, 2) - 2).bit_length())
    values = ((heights - middle) / half).astype(np.float32, copy=False)
    square = np.pad(values, ((0, side - rows), (0, side - columns)), "linear_ramp", end_values=-1)
    rise = max(rows, columns) / 16 if spacing is None else half / spacing
    scene = Scene("terrain", {
        "noise.kind": "image", "noise.file": square, "terrain.resolution": side,
        "terrain.water": -2 if sea is None else min(max((sea - middle) / half, -2), 1),
        "output.height": min(max(rise, 0.1), 1e5), "erosion.amount": amount,
        **{f"erosion.{name}": value for name, value in parameters.items()}}, backend=backend)
    eroded: NDArray[np.floating[Any]] = heights + (scene.fill((rows, columns)) - values) * half
    return eroded
