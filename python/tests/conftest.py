import os
import subprocess

import numpy as np
import pytest

import spindrift


def open_or_skip(name):
    try:
        return spindrift.Backend(name)
    except spindrift.Unavailable as error:
        if name in os.environ.get("SPINDRIFT_REQUIRED_BACKENDS", "").split(","):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session", params=["cpu", "gl", "opencl", "cuda"])
def backend(request):
    return open_or_skip(request.param)


@pytest.fixture(scope="session")
def cuda():
    return open_or_skip("cuda")


@pytest.fixture
def random():
    return np.random.default_rng(1)


@pytest.fixture
def exported(tmp_path):
    """What the program, from the path, exports as a .npy."""
    def export(arguments):
        path = tmp_path / "exported.npy"
        subprocess.run(["spindrift", "export", *arguments.split(), "--backend", "cpu", "-o", path],
                       check=True)
        return np.load(path)
    return export
