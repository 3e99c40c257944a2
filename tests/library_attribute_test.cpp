// The library's attributes of particles, and its list of presets.

#include <random>

#include "simulations/catalog.h"
#include "support/library.h"

namespace spindrift::test {
namespace {

using Attributes = OnEachBackend;
TEST_ON_EACH_BACKEND(Attributes);

std::vector<spindrift_attribute_info> attributes_of(const SceneHandle& scene) {
  std::size_t count = 99;
  check(spindrift_attribute_count(scene.get(), &count));
  std::vector<spindrift_attribute_info> all(count);
  for (std::size_t i = 0; i < count; ++i)
    check(spindrift_attribute_describe(scene.get(), i, &all[i]));
  return all;
}

TEST_P(Attributes, OfEverySimulationReadBackAsTheyWereWritten) {
  const BackendHandle library = open_library(GetParam());
  std::mt19937 random(5);
  for (const SimulationType& type : simulation_types()) {
    const SceneHandle scene = load(library, std::string(type.schema.scene).c_str());
    EXPECT_NE(attributes_of(scene).empty(), type.has(Output::Kind::attribute));
    if (attributes_of(scene).empty()) continue;
    check(spindrift_set(scene.get(), "particles.count", "1003"));
    if (type.schema.find("forces.inertia"))
      check(spindrift_set(scene.get(), "forces.inertia", "1"));
    check(spindrift_particles_step(scene.get(), 0.5));  // Which leaves grains out of order.

    std::vector writable = attributes_of(scene);
    std::erase_if(writable,
                  [](const auto& each) { return each.name == std::string("acceleration"); });
    std::vector<Samples> written;
    for (const spindrift_attribute_info& each : writable) {
      Samples& values = written.emplace_back(1003 * each.components);
      for (float& value : values) value = std::uniform_real_distribution<float>(0, 0.9F)(random);
      check(write_attribute(scene, each.name, values));
    }
    for (std::size_t i = 0; const spindrift_attribute_info& each : writable)
      EXPECT_LT(largest_difference(read_attribute(scene, each.name, each.components), written[i++]),
                2e-7)
          << each.name;
    const Samples positions = read_attribute(scene, "position", 3);
    for (std::size_t i = 0; const spindrift_particle& drawn : read_particles(scene))
      ASSERT_EQ(drawn.position[1], positions[3 * i++ + 1]) << type.schema.scene;
  }
}

TEST_P(Attributes, GiveVelocitiesInUnitsASecond) {
  const BackendHandle library = open_library(GetParam());
  for (const auto& [name, assignments] : std::initializer_list<std::pair<const char*, Assignments>>{
           {"flow",
            {{"particles.count", "50"},
             {"particles.lifetime", "60"},
             {"noise.speed", "0"},
             {"forces.gravity", "0.5,-1,0"}}},
           {"grains",
            {{"particles.count", "1"},
             {"forces.steps", "2"},
             {"forces.gravity", "0"},
             {"ball.radius", "0"}}}}) {
    const SceneHandle scene = load(library, name, assignments);
    if (std::string_view(name) == "grains") {
      check(write_attribute(scene, "position", {0, 0, 0}));
      check(write_attribute(scene, "velocity", {0.5, -1, 0}));
    }
    const Samples before = read_attribute(scene, "position", 3);
    const Samples velocity = read_attribute(scene, "Velocity", 3);
    check(spindrift_particles_step(scene.get(), 0.1));
    const Samples after = read_attribute(scene, "position", 3);
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(velocity[axis], glm::vec3(0.5, -1, 0)[axis], 1e-5) << name;
      EXPECT_NEAR(after[axis] - before[axis], 0.1 * velocity[axis], 1e-5) << name;
    }
  }
}

TEST_F(LibraryOnTheCpu, CopiesAttributesAcrossSlabs) {
  const SceneHandle scene =
      load(library, "flow", {{"particles.count", std::to_string(slab_size + 5)}});
  Samples ages(slab_size + 5, 0.25F);
  ages.back() = 0.5F;
  check(write_attribute(scene, "age", ages));
  EXPECT_TRUE(read_attribute(scene, "age", 1) == ages);
}

TEST_F(LibraryOnTheCpu, RefusesAttributesThatCannotBeRightAndKeepsTheOld) {
  const SceneHandle scene = load(library, "flow", {{"particles.count", "2"}});
  const Samples ages = read_attribute(scene, "age", 1);
  EXPECT_TRUE(refused(write_attribute(scene, "mass", {1, 1}), "it has position, velocity, age"));
  EXPECT_TRUE(refused(write_attribute(scene, "age", {0}), "count cannot be 1"));
  EXPECT_TRUE(refused(write_attribute(scene, "age", {0, 2}), "the age of particle 1 cannot be 2"));
  EXPECT_TRUE(refused(write_attribute(scene, "age", {0, std::nanf("")}), "particle 1"));
  EXPECT_TRUE(refused(write_attribute(scene, "velocity", Samples(6)), "set forces.inertia"));
  EXPECT_TRUE(refused(spindrift_attribute_write(scene.get(), "age", nullptr, 2), "values is null"));
  EXPECT_TRUE(refused(write_attribute(load(library, "field"), "age", {}), "it has none"));
  EXPECT_EQ(read_attribute(scene, "age", 1), ages);
  EXPECT_TRUE(refused(spindrift_backend_set_stream(library.get(), nullptr), "only cuda"));
}

TEST_F(LibraryOnTheCpu, ListsPresetsThatItCanLoad) {
  std::size_t count = 0;
  check(spindrift_preset_count(&count));
  ASSERT_EQ(count, presets().size());
  spindrift_preset_info preset{};
  for (std::size_t i = 0; i < count; ++i) {
    check(spindrift_preset_describe(i, &preset));
    spindrift_scene_info info{};
    check(spindrift_scene_describe(load(library, preset.name).get(), &info));
    EXPECT_STREQ(info.kind, preset.kind);
    EXPECT_EQ(preset.description, presets()[i].description);
  }
  EXPECT_TRUE(refused(spindrift_preset_describe(count, &preset), "presets"));
}

}  // namespace
}  // namespace spindrift::test
