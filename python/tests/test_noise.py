import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spindrift


def test_a_grid_is_what_the_program_exports(backend, exported):
    scene = spindrift.Scene("canyon", backend=backend)
    scene["noise.seed"] = 7
    values = scene.fill((33, 70), origin=(-128, 4096), time=0.5)
    assert values.dtype == np.float32
    assert_allclose(values, exported("canyon --set noise.seed=7 --size 70x33 --origin -128,4096 "
                                     "--frames 30"), atol=0 if backend.name == "cpu" else 1e-5)


def test_shapes_run_from_depth_to_width():
    scene = spindrift.Scene("field", {"field.resolution": 64})
    volume = scene.fill((2, 3, 5))
    assert_array_equal(scene.fill([3, 5], origin=np.array([0, 0, 1])), volume[1])
    assert_array_equal(scene.fill(5, origin=(0, 2)), volume[0, 2])
    assert scene.fill().shape == (64, 64)
    assert scene.fill((0, 4)).shape == (0, 4)


def test_out_is_written_or_refused_untouched():
    scene = spindrift.Scene()
    out = np.zeros((4, 6), np.float32)
    assert scene.fill(out=out) is out
    assert_array_equal(out, scene.fill((4, 6)))

    frozen = np.zeros((4, 6), np.float32)
    frozen.flags.writeable = False
    for wrong, why in [(np.zeros((4, 6)), "float32"), (np.zeros((6, 4), "f4").T, "contiguous"),
                       (np.zeros((4, 12), "f4")[:, ::2], "contiguous"), (frozen, "written"),
                       (np.zeros((4, 6), ">f4"), "written"), (np.zeros((6, 4), "f4"), "shape")]:
        with pytest.raises(spindrift.InputError, match=why):
            scene.fill((4, 6), out=wrong)
        assert not wrong.any()


def test_points_of_any_type_and_layout_give_the_same(backend, random):
    scene = spindrift.Scene(backend=backend)
    points = random.integers(-999, 999, (60, 3)).astype(np.float32)
    expected = scene.sample(points)
    wide = np.zeros((120, 7), np.float32)
    wide[::2, 1::2] = points
    packed = np.zeros(60, [("flag", "u1"), ("at", "f4", 3)])
    packed["at"] = points
    for same in [points.astype(np.float64), points.astype(np.int16), points.astype(">f4"),
                 np.asfortranarray(points), wide[::2, 1::2], points[::-1].copy()[::-1],
                 points[:, ::-1].copy()[:, ::-1], packed["at"], points.tolist()]:
        assert_array_equal(scene.sample(same), expected)
    assert_array_equal(scene.sample(*points.T), expected)
    assert_array_equal(scene.sample(points.reshape(5, 12, 3)), expected.reshape(5, 12))
    assert_array_equal(scene.sample(np.broadcast_to(points[0], (4, 3))), expected[[0] * 4])
    assert scene.sample(*points[0]) == expected[0]
    assert scene.sample(np.empty((0, 3))).shape == (0,)


def test_doubles_keep_their_precision_far_from_the_origin(random):
    scene = spindrift.Scene()
    origins = random.integers(-10**12, 10**12, (20, 2))
    origins[10:] = origins[0] + random.integers(-20000, 20000, (10, 2))
    values, gradients = scene.gradients(origins + 0.25, origin=(5, 0, 3))
    for (x, y), value, gradient in zip(origins, values, gradients):
        expected, slope = scene.sampler((x + 5, y, 3)).gradient(0.25, 0.25)
        assert_allclose([value, *gradient], [expected, *slope], atol=1e-4)


def test_gradients_are_the_change_in_the_values(random):
    scene = spindrift.Scene("field", {"noise.octaves": 2, "noise.frequency": 0.01})
    points = random.uniform(-50, 50, (30, 3))
    _, gradients = scene.gradients(points)
    for axis, step in enumerate(np.eye(3) / 8):
        change = scene.sample(points + step) - scene.sample(points - step)
        assert_allclose(gradients[:, axis], 4 * change, atol=1e-5)


def test_the_one_line_call_keeps_nothing_of_the_last():
    plain = spindrift.noise((16, 32))
    period = [32, 32]
    tiled = spindrift.noise((16, 64), "simplex", frequency=0.1, period=period, seed=2)
    assert_allclose(tiled[:, :32], tiled[:, 32:], atol=1e-5)
    period[0] = 64
    wider = spindrift.noise((16, 64), "simplex", frequency=0.1, period=period, seed=2)
    assert not np.allclose(wider, tiled)
    assert_array_equal(spindrift.noise((16, 32)), plain)
    with pytest.raises(spindrift.InputError, match="octaves"):
        spindrift.noise((16, 32), frequency=0.5, octaves=99)
    assert_array_equal(spindrift.noise((16, 32)), plain)
    assert not np.array_equal(spindrift.noise((16, 32), seed=1), plain)


@pytest.mark.parametrize("call, why", [
    (lambda scene: scene.fill((1, 1, 1, 1)), "depth, height, width"),
    (lambda scene: scene.fill(1 << 18), "131072"),
    (lambda scene: scene.fill(4, origin=(0.5,)), "whole numbers"),
    (lambda scene: scene.fill(4, device="cuda"), "this is cpu"),
    (lambda scene: scene.sample(np.zeros(9)), "1 to 4 coordinates"),
    (lambda scene: scene.sample([[1j]]), "real numbers"),
    (lambda scene: scene.sample([[np.nan, 0]]), "finite"),
    (lambda scene: scene.sampler()(1e9), "another origin"),
    (lambda scene: scene.step(), "no particles"),
])
def test_a_mistake_is_named(call, why):
    with pytest.raises(ValueError, match=why):
        call(spindrift.Scene())


def hills(shape):
    return 900 + 400 * spindrift.noise(shape, frequency=0.012, octaves=5).astype(np.float64)


@pytest.mark.parametrize("shape", [(129, 129), (128, 128), (70, 150), (1, 1)])
def test_no_erosion_changes_nothing(shape):
    assert_allclose(spindrift.erode(hills(shape), 0), hills(shape), atol=1e-3)


def test_erosion_cuts_valleys_in_any_units():
    heights = hills((200, 256))
    cut = heights - spindrift.erode(heights, spacing=10)
    assert cut.mean() > 1 and cut.max() > 20
    assert np.corrcoef(heights.ravel(), (heights - cut).ravel())[0, 1] > 0.8
    assert_allclose(spindrift.erode(heights * 4, spacing=40), (heights - cut) * 4, atol=1e-3)
    with pytest.raises(spindrift.InputError, match="finite"):
        spindrift.erode(np.full((4, 4), np.nan))
