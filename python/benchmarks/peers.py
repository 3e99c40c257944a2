"""Times Spindrift beside its peers from PyPI, in one run.

    pip install . pyfastnoiselite opensimplex numba rebound fastscapelib
    python python/benchmarks/peers.py [BACKEND [THREADS]]

The peers use one thread, so by default Spindrift does too.
"""

import importlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import spindrift

Work = Callable[[], object]
# What is done, Spindrift's way, the peer's name and its way. That is given the peer's module.
Case = tuple[str, Work, str, Callable[[Any], Work]]


def seconds_for(work: Work) -> float:
    """The median of the rounds that fit in half a second. A round is at least a millisecond."""
    def timed(times: int) -> float:
        start = time.perf_counter()
        for _ in range(times):
            work()
        return (time.perf_counter() - start) / times

    if (first := timed(1)) > 3:
        return first
    times = max(1, int(1e-3 / timed(1)))
    rounds, end = [timed(times)], time.perf_counter() + 0.5
    while time.perf_counter() < end:
        rounds.append(timed(times))
    return statistics.median(rounds)


def fast_noise_lite(module: Any, kind: str, octaves: int) -> Any:
    peer = module.FastNoiseLite(0)
    peer.noise_type = getattr(module.NoiseType, f"NoiseType_{kind}")
    peer.frequency = 0.01
    if octaves > 1:
        peer.fractal_type = module.FractalType.FractalType_FBm
        peer.fractal_octaves = octaves
    return peer


def noise_cases(backend: spindrift.Backend) -> Iterator[Case]:
    lite = "pyfastnoiselite.pyfastnoiselite"
    for kind, theirs, octaves, shape in [
            ("perlin", "Perlin", 1, (512, 512)), ("perlin", "Perlin", 1, (16, 16)),
            ("simplex", "OpenSimplex2", 6, (2048, 2048)),
            ("cellular", "Cellular", 1, (64, 64, 64))]:
        def on_grid(module: Any) -> Work:
            peer = fast_noise_lite(module, theirs, octaves)
            places = np.indices(shape, np.float32).reshape(len(shape), -1)
            return lambda: peer.gen_from_coords(places)

        yield (f"{kind}, {octaves} octaves, {shape}",
               lambda: spindrift.noise(shape, kind, octaves=octaves, backend=backend),
               lite, on_grid)

    scene = spindrift.Scene("field", {"noise.kind": "simplex", "noise.octaves": 1,
                                      "noise.frequency": 0.01}, backend=backend)
    points = np.random.default_rng(1).uniform(-999, 999, (3, 1 << 18)).astype(np.float32)
    sampler, axis = scene.sampler(), np.arange(512) * 0.01

    def scattered(module: Any) -> Work:
        peer = fast_noise_lite(module, "OpenSimplex2", 1)
        return lambda: peer.gen_from_coords(points)

    def one_point(module: Any) -> Work:
        peer = fast_noise_lite(module, "OpenSimplex2", 1)
        return lambda: peer.get_noise(1.5, 2.5, 3.5)

    yield "simplex, 262144 points", lambda: scene.sample(points.T), lite, scattered
    yield "simplex, one point", lambda: sampler(1.5, 2.5, 3.5), lite, one_point
    yield ("smooth simplex, (512, 512)",
           lambda: spindrift.noise((512, 512), "smooth", backend=backend),
           "opensimplex", lambda module: lambda: module.noise2array(axis, axis))


def gravity_cases(backend: spindrift.Backend) -> Iterator[Case]:
    scene = spindrift.Scene("gravity", {"particles.count": "64K", "gravity.softening": 0.001},
                            backend=backend)
    bodies = np.c_[scene.read("position"), scene.read("velocity"), scene.read("mass")]
    positions = np.empty((len(bodies), 3), np.float32)

    def step() -> None:
        scene.step()
        scene.read("position", out=positions)

    def rebound_step(module: Any) -> Work:
        peer = module.Simulation()
        peer.root_size = 200
        peer.gravity, peer.integrator = "tree", "leapfrog"
        # At this angle, 99% of its forces are within 1% too.
        peer.opening_angle2, peer.softening, peer.dt = 0.6**2, 0.001, scene["gravity.step"]
        for x, y, z, vx, vy, vz, mass in bodies.tolist():
            peer.add(x=x, y=y, z=z, vx=vx, vy=vy, vz=vz, m=mass)
        return lambda: peer.steps(1)

    yield "a step of 64K bodies", step, "rebound", rebound_step
    yield ("their accelerations, from arrays",
           lambda: spindrift.accelerations(bodies[:, :3], bodies[:, 6], softening=0.001,
                                           backend=backend),
           "rebound", rebound_step)


def erosion_cases(backend: spindrift.Backend) -> Iterator[Case]:
    heights = spindrift.noise((1025, 1025), frequency=0.004, octaves=8).astype(np.float64)

    # Spindrift's own steps on its own grids, without its slumping, sediment or resampling.
    def stream_power(module: Any) -> None:
        for stride, steps in (8, 16), (4, 10), (2, 7), (1, 5):
            ground = heights[::stride, ::stride].copy()
            grid = module.RasterGrid(ground.shape, [stride, stride], module.NodeStatus.FIXED_VALUE)
            graph = module.FlowGraph(grid, [module.SingleFlowRouter(), module.MSTSinkResolver()])
            eroder = module.SPLEroder(graph, 1e-3, 0.5, 1, 1e-5)
            for _ in range(steps):
                graph.update_routes(ground)
                ground = ground - eroder.erode(ground, graph.accumulate(1.0), 1)

    yield ("eroding (1025, 1025)", lambda: spindrift.erode(heights, backend=backend),
           "fastscapelib", lambda module: lambda: stream_power(module))


def print_overheads(backend: spindrift.Backend) -> None:
    """The library's own share of these is a fraction of a microsecond on the CPU."""
    scene = spindrift.Scene("field", {"noise.kind": "constant"}, backend=backend)
    out, point = np.empty(1, np.float32), np.zeros((1, 2), np.float32)
    calls: dict[str, Work] = {
        "fill(out=out)": lambda: scene.fill(out=out), "fill((1, 1))": lambda: scene.fill((1, 1)),
        "sample(point)": lambda: scene.sample(point), "scene[key]": lambda: scene["noise.seed"]}
    for name, call in calls.items():
        print(f"{name:<40}{seconds_for(call) * 1e6:12.2f} µs   target: 2 over the C call")


def main(name: str = "cpu", threads: str = "1") -> None:
    backend = spindrift.Backend(name, int(threads))
    print(f"{f'{backend.name} on {backend.device}':<40}{'Spindrift':>12}{'Peer':>12}  ms")
    for cases in noise_cases, gravity_cases, erosion_cases:
        for work, ours, package, theirs in cases(backend):
            own = seconds_for(ours)
            print(f"{work:<40}{own * 1e3:12.4g}", end="", flush=True)
            try:
                peer = seconds_for(theirs(importlib.import_module(package)))
                print(f"{peer * 1e3:12.4g}{peer / own:8.1f}×  {package.partition('.')[0]}")
            except ImportError as error:
                print(f"    {error}")
    print_overheads(backend)


if __name__ == "__main__":
    main(*sys.argv[1:])
