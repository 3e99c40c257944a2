"""Noise, terrain, particles and gravity, on CUDA, OpenCL, OpenGL or the CPU.

    heights = spindrift.noise((512, 512), "perlin")

    scene = spindrift.Scene("alps", backend="cuda")
    scene["noise.seed"] = 7
    tensor = torch.from_dlpack(scene.fill((4096, 4096), device="cuda"))
"""

from ._arrays import CudaArray
from ._backend import Backend
from ._errors import Error, InputError, Unavailable, UnknownKey
from ._kernel import Kernel
from ._native import Sampler, version
from ._parameters import Parameter
from ._scene import Scene
from ._shortcuts import accelerations, erode, noise, presets

__version__ = version
__all__ = [
    "Backend", "CudaArray", "Error", "InputError", "Kernel", "Parameter", "Sampler", "Scene",
    "Unavailable", "UnknownKey", "accelerations", "erode", "noise", "presets",
]
