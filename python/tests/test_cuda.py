"""Results that stay on the GPU, with PyTorch and CuPy."""

import gc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import spindrift


@pytest.fixture
def torch(cuda):
    return pytest.importorskip("torch")


@pytest.fixture
def cupy(cuda):
    return pytest.importorskip("cupy")


@pytest.fixture
def slow(cuda):
    """It takes long enough for a stream that does not wait to read too early."""
    scene = spindrift.Scene("field", {"noise.kind": "cellular", "noise.octaves": 16,
                                      "noise.dimensions": 4}, backend=cuda)
    scene.fill((4096, 4096), device="cuda")
    return scene


def test_both_take_the_same_memory_which_outlives_its_scene(torch, cupy):
    array = spindrift.noise((64, 96), backend=spindrift.Backend("cuda"), device="cuda")
    tensor, other = torch.from_dlpack(array), cupy.from_dlpack(array)
    assert tensor.is_cuda and tensor.data_ptr() == other.data.ptr
    expected = spindrift.noise((64, 96))
    del array, other
    gc.collect()
    assert_array_equal(tensor.cpu(), expected)


def test_the_stream_that_takes_a_result_waits_for_it(slow, torch):
    expected = slow.fill(4096, origin=(0, 4095), time=1)
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.ones(4096, device="cuda").clone()
        last = torch.from_dlpack(slow.fill((4096, 4096), time=1, device="cuda"))[-1].clone()
        assert_array_equal(last.cpu(), expected)


def test_out_is_ordered_in_pytorchs_stream(slow, torch):
    with torch.cuda.stream(torch.cuda.Stream()):
        out = torch.zeros((4096, 4096), device="cuda")
        for time in 2, 3:
            torch.cuda._sleep(100_000_000)
            out.fill_(9)
            last = slow.fill(out=out, time=time)[-1].clone()
            assert_array_equal(last.cpu(), slow.fill(4096, origin=(0, 4095), time=time))


def test_out_is_ordered_in_cupys_stream(slow, cupy):
    with cupy.cuda.Stream(non_blocking=True):
        out = cupy.zeros((4096, 4096), np.float32)
        for time in 2, 3:
            last = slow.fill(out=out, time=time)[-1].copy()
            assert_array_equal(last.get(), slow.fill(4096, origin=(0, 4095), time=time))


def test_points_of_any_type_and_layout_give_the_same(cuda, torch, cupy, random):
    scene = spindrift.Scene(backend=cuda)
    points = random.integers(-999, 999, (5000, 3)).astype(np.float32)
    expected = scene.gradients(points)
    tensor = torch.tensor(points, device="cuda")
    for same in [tensor, tensor.double(), tensor.T.contiguous().T, tensor.clone().requires_grad_(),
                 cupy.asarray(points[::-1])[::-1], cupy.asarray(points, np.int32),
                 tensor.cpu(), tensor.cpu().pin_memory()]:
        for found, wanted in zip(scene.gradients(same, device="cuda"), expected):
            assert_array_equal(torch.from_dlpack(found).cpu(), wanted)
    assert_array_equal(scene.sample(tensor.double() + 1e9), scene.sample(points.astype("f8") + 1e9))


def test_attributes_and_kernels_take_tensors(cuda, torch):
    scene = spindrift.Scene("flow", {"particles.count": 1000}, backend=cuda)
    positions = torch.rand((3, 1000), device="cuda").T
    scene.write("position", positions)
    array = scene.read("position", device="cuda")
    assert torch.equal(torch.from_dlpack(array), positions)
    add = spindrift.Kernel(source="float apply(float a, float b) { return a + b; }", backend=cuda)
    assert torch.equal(torch.from_dlpack(add(array, positions, device="cuda")), 2 * positions)


def test_another_backend_refuses_the_gpus_memory(torch):
    with pytest.raises(spindrift.InputError, match="on the GPU"):
        spindrift.Scene().fill(out=torch.zeros(4, device="cuda"))
