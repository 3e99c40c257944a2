import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spindrift


def test_parameters_are_items_of_their_own_type():
    scene = spindrift.Scene("alps")
    for key, value in [("noise.seed", 7), ("noise.frequency", 0.1 / 3), ("noise.kind", "simplex"),
                       ("noise.remap_to", (-0.5, 1.0)), ("noise.name", "Höhe")]:
        scene[key] = value
        for each in scene, spindrift.Scene.parse(scene.text()), copy.deepcopy(scene):
            assert each[key] == value and type(each[key]) is type(value)
    scene["noise.remap_to"] = np.array([0, 0.5], np.float32)
    assert scene["noise.remap_to"] == (0, 0.5)
    assert "noise.seed" in scene and "noise.sed" not in scene and "noise.seed" in list(scene)
    assert scene.describe("noise.octaves").allowed == "a whole number from 1 to 16"
    assert scene.kind == "terrain" and "alps" in spindrift.presets()


def test_a_wrong_parameter_is_named_and_changes_nothing():
    scene = spindrift.Scene()
    before = scene.text()
    with pytest.raises(KeyError, match="noise.sed"):
        scene["noise.sed"] = 1
    for value in 99, 2.5, None, "3\0":
        with pytest.raises(ValueError, match="from 1 to 16|null") as caught:
            scene["noise.octaves"] = value
        assert not isinstance(caught.value, KeyError)
    assert scene.text() == before
    with pytest.raises(spindrift.InputError, match="absent.toml"):
        spindrift.Scene("absent.toml")
    with pytest.raises(spindrift.InputError, match="vulkan"):
        spindrift.Scene(backend="vulkan")


def test_keyframes_are_lists():
    scene = spindrift.Scene("field", {"noise.kind": "constant"})
    scene["animation.noise.value"] = [[0, 0], [2, 0.5]]
    assert [scene.fill(1, time=time)[0] for time in (0, 2)] == [0, 0.5]


def test_particles_are_what_the_program_exports(exported):
    scene = spindrift.Scene("grains", {"particles.count": "4K"})
    scene.step(0.5)
    assert_array_equal(scene.read("position"),
                       exported("grains --set particles.count=4K --frames 30"))


def test_attributes_read_back(backend, random):
    scene = spindrift.Scene("flow", {"particles.count": 100}, backend=backend)
    positions = random.uniform(-1, 1, (3, 100)).T
    scene.write("position", positions)
    scene.write("age", 0.5)
    assert_array_equal(scene.read("position"), positions.astype(np.float32))
    assert_allclose(scene.read("age"), np.full(100, 0.5), atol=1e-4)
    with pytest.raises(spindrift.InputError, match=r"\(100, 3\), not \(3, 100\)"):
        scene.write("position", positions.T)
    with pytest.raises(KeyError, match="it has position"):
        scene.read("mass")


@pytest.mark.parametrize("count", [2, 5000])
def test_accelerations_are_those_of_a_direct_sum(count, random):
    positions, masses = random.normal(1e9, 1e3, (count, 3)), random.uniform(0, 2e30, count)
    found = spindrift.accelerations(positions, masses, softening=10, constant=6.7e-11)[:200]
    offsets = positions - positions[:200, None]
    pulls = 6.7e-11 * masses / ((offsets**2).sum(axis=2) + 100)**1.5
    exact = (offsets * pulls[..., None]).sum(axis=1)
    errors = np.linalg.norm(found - exact, axis=1) / np.linalg.norm(exact, axis=1)
    assert np.quantile(errors, 0.97) < (0.01 if count > 2048 else 1e-5)
    with pytest.raises(spindrift.InputError, match="negative"):
        spindrift.accelerations(positions, -masses)


def test_bodies_come_from_an_array():
    pair = [[-0.5, 0, 0, 0, -0.5, 0, 0.5], [0.5, 0, 0, 0, 0.5, 0, 0.5]]
    scene = spindrift.Scene("gravity", {"particles.file": pair, "gravity.softening": 0,
                                        "gravity.step": np.pi / 600})
    twin = copy.deepcopy(scene)
    del scene
    twin.step(10)
    assert_allclose(twin.read("position"), [[0.5, 0, 0], [-0.5, 0, 0]], atol=1e-3)


def test_a_kernel_applies_to_arrays(backend):
    kernel = spindrift.Kernel(backend=backend, source="""PARAM(float, gain, 1.0, 0.0, 9.0)
        float apply(float a, float b) { return a + gain * b; }""")
    kernel["gain"] = 3
    assert_array_equal(kernel([[1], [2]], np.arange(6)[::2]), [[1, 7, 13], [2, 8, 14]])
    values = np.ones(4, np.float32)
    assert_array_equal(kernel(values, values, out=values), [4] * 4)
    with pytest.raises(spindrift.InputError, match="takes 2"):
        kernel(values)


def test_a_mistake_in_a_kernel_has_its_line():
    with pytest.raises(spindrift.InputError, match=":2.*absent"):
        spindrift.Scene.from_kernel(source="\nfloat field(float x, float y, float t) "
                                           "{ return absent; }")


def test_a_shader_is_drawn_top_row_first():
    scene = spindrift.Scene.from_kernel(source="""PARAM(float, blue, 0.0, 0.0, 1.0)
        void mainImage(out vec4 c, vec2 p) { c = vec4(p.y > 2.0, iTime > 1.0, blue, 1); }""")
    assert "kernel.blue" in scene.keys()
    assert scene.render((4, 6))[:, 0].tolist() == [[255, 0, 0]] * 2 + [[0, 0, 0]] * 2
    scene["kernel.blue"] = 1
    assert copy.deepcopy(scene).render((4, 6), time=2)[-1, -1].tolist() == [0, 255, 255]


def test_a_picture_shows_the_particles_as_they_were_written():
    scene = spindrift.Scene("flow", {"particles.count": 64, "camera.yaw": 0, "light.bloom": 0})
    scene.step(0.5)
    for x in -1, 1:
        scene.write("position", (x, 0, 0))
        brightest = scene.render((32, 64)).sum(axis=(0, 2)).argmax()
        assert np.sign(brightest - 32) == x
