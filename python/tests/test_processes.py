"""Threads, signals and other processes."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import spindrift


@pytest.fixture
def ctrl_c_soon():
    """It comes from another thread, which can run only if the call has released the GIL."""
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    yield timer.start
    timer.cancel()


def test_ctrl_c_ends_a_step(backend, ctrl_c_soon):
    scene = spindrift.Scene("grains", {"particles.count": "64K"}, backend=backend)
    scene.step()
    with pytest.raises(KeyboardInterrupt):
        ctrl_c_soon()
        scene.step(3600)
    scene.step()
    assert np.isfinite(scene.read("position")).all()


def test_ctrl_c_ends_a_fill(ctrl_c_soon):
    scene = spindrift.Scene("field", {"noise.kind": "cellular", "noise.octaves": 16,
                                      "noise.dimensions": 4, "noise.warp": 1},
                            backend=spindrift.Backend("cpu", threads=1))
    out = np.zeros((8192, 8192), np.float32)
    with pytest.raises(KeyboardInterrupt):
        ctrl_c_soon()
        scene.fill(out=out)
    assert not out[-1].any()


def test_ctrl_c_ends_the_search_for_forces(ctrl_c_soon):
    scene = spindrift.Scene("gravity", {"particles.count": "1M", "gravity.accuracy": 1e-4})
    scene.read("mass")
    out = np.zeros((1 << 20, 3), np.float32)
    with pytest.raises(KeyboardInterrupt):
        ctrl_c_soon()
        scene.read("acceleration", out=out)
    assert not out.any()


def test_threads_may_share_a_scene():
    scene = spindrift.Scene()
    with ThreadPoolExecutor(4) as pool:
        rows = list(pool.map(lambda y: scene.fill(999, origin=(0, y)), range(64)))
    assert_array_equal(rows, scene.fill((64, 999)))


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_scene_goes_to_another_process(method):
    scene = spindrift.Scene("alps", {"noise.seed": 5})
    expected = scene.fill((300, 300))
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert_array_equal(pool.apply_async(scene.fill, [(300, 300)]).get(60), expected)


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_driver_says_that_it_cannot_be_forked(backend):
    if backend.name == "cpu":
        scene = spindrift.Scene()
        scene.render((4, 4))
        task = scene.render, [(4, 4)]
    else:
        task = spindrift.Scene("field", backend=backend).fill, [4]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        with pytest.raises(spindrift.Unavailable, match="forked"):
            pool.apply_async(*task).get(60)


def test_particles_that_would_be_lost_are_not_pickled():
    scene = spindrift.Scene("flow", {"particles.count": 8})
    scene.step()
    with pytest.raises(TypeError, match="have moved"):
        pickle.dumps(scene)


def test_the_package_carries_its_libraries_and_loads_no_opengl(tmp_path):
    (tmp_path / "a.csv").write_text("x,y,z,vx,vy,vz,mass\n0,0,0,0,0,0,1\n")
    (tmp_path / "a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    script = """if True:
        import spindrift
        spindrift.Scene("gravity", {"particles.file": "a.csv"}).step()
        spindrift.Scene("flow", {"emitter.file": "a.obj", "particles.count": 9}).step()
        print(open("/proc/self/maps").read())"""
    maps = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    loaded = {Path(word) for word in maps.split() if ".so" in word}
    for name in "libtbb.", "libhwy", "libcsv", "libassimp", "libdraco", "libminizip":
        folders = {path.parent for path in loaded if path.name.startswith(name)}
        assert folders == {Path(spindrift.__file__).parent / "lib"}
    assert not [path for path in loaded if path.name.startswith(("libGL", "libEGL", "libX11"))]
