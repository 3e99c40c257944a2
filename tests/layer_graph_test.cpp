// Layers that are shapes or pictures, and that mask and warp one another.

#include <numbers>
#include <random>

#include "io/grid_export.h"
#include "params/scene_file.h"
#include "simulations/catalog.h"
#include "support/noise.h"
#include "support/process.h"
#include "support/user_kernels.h"

namespace spindrift::test {
namespace {

class LayerGraph : public OnTheCpu {
 protected:
  static constexpr int side = 64;

  void set(std::initializer_list<std::string> assignments) {
    for (const std::string& assignment : assignments) settings.assign(assignment);
  }
  Samples result() { return fill(*backend, frame_of(settings, {})); }

  void expect(const std::function<double(glm::dvec2 at, std::size_t index)>& formula,
              float within = 1e-5F) {
    Samples expected;
    for (int i = 0; i < side * side; ++i) expected.push_back(formula({i % side, i / side}, i));
    EXPECT_LE(largest_difference(result(), expected), within);
  }

  // Every kind of reference at once.
  void entangle() {
    set({"noise.name=a",          "noise.kind=simplex",     "noise.rotation=25",
         "noise.scale=2,1,1,1",   "noise.warp=0.3",         "layer2.name=b",
         "layer2.frequency=0.05", "layer2.octaves=1",       "layer2.blend=none",
         "layer3.name=c",         "layer3.kind=radial",     "layer3.profile=sine",
         "layer3.rotation=-40",   "layer3.scale=1,0.7,1,1", "layer3.warp_by=b",
         "layer3.mask=a",         "layer3.where=slope",     "layer3.reach=3",
         "layer3.softness=1",     "layer4.frequency=0.04",  "layer4.octaves=1",
         "layer4.warp_by=c",      "layer4.rotation=70",     "layer4.where=curvature",
         "layer4.reach=2",        "layer4.softness=1",      "layer5.kind=constant",
         "layer5.value=0.5",      "layer5.where=height",    "layer5.softness=1",
         "output.height=8"});
  }

  Settings settings = scene_with("field", {"field.resolution=64", "noise.dimensions=2",
                                           "noise.frequency=0.03", "noise.octaves=2"});
};

TEST_F(LayerGraph, HasShapesThatFollowTheirFormulas) {
  set({"noise.kind=radial", "noise.size=0.5", "noise.centre=0.125,0,0"});
  const auto from_centre = [](glm::dvec2 at) { return glm::abs(at - glm::dvec2(40, 32)) / 16.0; };
  const auto falloff = [](double distance) { return std::max(1 - 2 * distance, -1.0); };
  expect([&](glm::dvec2 at, std::size_t) { return falloff(glm::length(from_centre(at))); });
  set({"noise.distance=manhattan", "noise.scale=2,1,1,1"});
  expect([&](glm::dvec2 at, std::size_t) {
    return falloff(from_centre(at).x / 2 + from_centre(at).y);
  });
  set({"noise.distance=chebyshev", "noise.rotation=90"});
  expect([&](glm::dvec2 at, std::size_t) {
    return falloff(std::max(from_centre(at).x, from_centre(at).y / 2));
  });

  set({"noise.kind=gradient", "noise.scale=1"});
  expect([](glm::dvec2 at, std::size_t) { return std::clamp((at.y - 32) / 16, -1.0, 1.0); });
  set({"noise.profile=sine", "noise.axis=y"});
  expect([](glm::dvec2 at, std::size_t) { return std::sin((40 - at.x) / 32 * std::numbers::pi); });
  set({"noise.kind=constant", "noise.value=-0.25"});
  EXPECT_THAT(result(), testing::Each(-0.25F));
}

TEST_F(LayerGraph, ScalesAndRotatesNoiseHoweverFarOut) {
  set({"noise.warp=0.5"});
  for (const char* kind : {"perlin", "simplex", "cellular"}) {
    set({formatted("noise.kind={}", kind), "noise.scale=1", "noise.rotation=0"});
    const NoiseFrame plain = frame_of(settings, {});
    set({"noise.scale=2,0.5,1,1", "noise.rotation=30"});
    NoiseFrame turned = frame_of(settings, {});
    for (const std::int64_t far : {0, 100'000'000}) {
      turned.region.origin = {far, -far, 0, 0};
      const auto own = [&](glm::dvec2 at) {
        at += glm::dvec2(turned.region.origin);
        return glm::dvec2(std::sqrt(0.75) * at.x + 0.5 * at.y,
                          std::sqrt(0.75) * at.y - 0.5 * at.x) /
               glm::dvec2(2, 0.5);
      };
      NoiseFrame near = plain;
      near.region.origin = {glm::round(own({0, 0})), 0, 0};
      std::vector<glm::vec4> points(std::size_t{side} * side);
      for (int i = 0; i < side * side; ++i)
        points[i] = {own({i % side, i / side}) - glm::dvec2(near.region.origin), 0, 0};
      EXPECT_LT(
          largest_difference(fill(*backend, turned), sample(*backend, near, points, false).values),
          1e-4)
          << kind << far;
    }
  }
  set({"noise.period=64"});
  EXPECT_THAT([&] { result(); }, fails_with("a rotated noise cannot tile"));
}

TEST_F(LayerGraph, MasksALayerByAnotherUnlessThatIsMuted) {
  const Samples ground = result();
  set({"layer2.kind=constant", "layer2.value=1", "layer2.strength=0.5", "layer3.name=ramp",
       "layer3.kind=gradient", "layer3.blend=none", "layer2.mask=ramp"});
  expect([&](glm::dvec2 at, std::size_t i) { return ground[i] + 0.5 * at.x / side; });
  set({"layer2.invert=yes"});
  expect([&](glm::dvec2 at, std::size_t i) { return ground[i] + 0.5 * (1 - at.x / side); });
  set({"layer3.state=muted"});
  expect([&](glm::dvec2, std::size_t i) { return ground[i] + 0.5; });
}

TEST_F(LayerGraph, MasksALayerByTheHeightSlopeOrCurvatureBelowIt) {
  set({"output.height=12"});
  NoiseFrame around = frame_of(settings, {});
  around.region = around.region.with_apron(2);
  const Samples wider = fill(*backend, around);
  set({"layer2.kind=constant", "layer2.value=1", "layer2.softness=0.01", "layer2.reach=2",
       "layer2.heights=0.1,0.3", "layer2.slopes=10,20", "layer2.curvatures=0.5,90"});
  for (const auto& [where, low, high, margin] : {std::tuple{"height", 0.1, 0.3, 0.006},
                                                 {"slope", 10, 20, 0.31},
                                                 {"curvature", 0.5, 90, 0.11}}) {
    set({formatted("layer2.where={}", where)});
    std::array<int, 2> counts{};
    for (int i = 0; const float value : result()) {
      const auto at = [&](int x, int y) {
        return wider[(i / side + 2 + y) * (side + 4) + i % side + 2 + x];
      };
      const double slope = std::hypot(at(2, 0) - at(-2, 0), at(0, 2) - at(0, -2)) * 12 / 4;
      const double fall = (at(0, 0) - (at(2, 0) + at(-2, 0) + at(0, 2) + at(0, -2)) / 4) * 12 / 2;
      const double measure =
          *where == 'h' ? at(0, 0) : glm::degrees(std::atan(*where == 's' ? slope : fall));
      const bool inside = measure > low && measure < high;
      if (inside || measure < low - margin || measure > high + margin) {
        ASSERT_NEAR(value - at(0, 0), inside ? 0.3 : 0, 1e-4) << where << " of " << measure;
        ++counts.at(inside ? 1 : 0);
      }
      ++i;
    }
    EXPECT_GT(std::ranges::min(counts), 200) << where;
  }
}

TEST_F(LayerGraph, WarpsALayerByAnother) {
  const Samples ground = result();
  set({"noise.name=ground", "noise.blend=none", "layer2.kind=gradient", "layer2.size=2",
       "layer2.warp_by=ground", "layer2.push=0.25,0,0"});
  expect([&](glm::dvec2 at, std::size_t i) { return (at.x + 16 * ground[i] - 32) / 64; });
}

TEST_F(LayerGraph, JoinsChunksBitForBit) {
  entangle();
  const Samples whole = result();
  std::minstd_rand random(1);
  for (int trial = 0; trial < 20; ++trial) {
    NoiseFrame chunk = frame_of(settings, {});
    const glm::uvec2 first(random() % side, random() % side);
    chunk.region = {{first, 0, 0},
                    {uint(1 + random() % (side - first.x)), uint(1 + random() % (side - first.y))}};
    for (std::size_t i = 0; const float value : fill(*backend, chunk)) {
      ASSERT_EQ(
          value,
          whole[(first.y + i / chunk.region.size.x) * side + first.x + i % chunk.region.size.x]);
      ++i;
    }
  }
}

TEST_F(LayerGraph, GivesPointsTheGridsValuesAndTheirOwnGradients) {
  entangle();
  const NoiseFrame frame = frame_of(settings, {});
  const auto shifted = [&](glm::vec2 by) {
    std::vector<glm::vec4> points(std::size_t{side} * side);
    for (int i = 0; i < side * side; ++i) points[i] = {glm::vec2(i % side, i / side) + by, 0, 0};
    return sample(*backend, frame, points, true);
  };
  const Sampled here = shifted({0, 0});
  EXPECT_LT(largest_difference(here.values, result()), 1e-4);
  for (const int axis : {0, 1}) {
    const glm::vec2 step = glm::mat2(1.0F / 64)[axis];
    const Samples ahead = shifted(step).values;
    const Samples behind = shifted(-step).values;
    int wrong = 0;
    for (std::size_t i = 0; i < ahead.size(); ++i)
      wrong += std::abs((ahead[i] - behind[i]) * 32 - here.gradients[i][axis]) > 2e-3 ? 1 : 0;
    EXPECT_LT(wrong, 10) << "only a crease may differ";
  }
}

TEST_F(LayerGraph, RefusesACycleByName) {
  entangle();
  const Settings before = settings;
  EXPECT_THAT([&] { set({"layer2.warp_by=c"}); }, fails_with("a cycle: b needs c, which needs b"));
  EXPECT_THAT([&] { set({"noise.mask=a"}); }, fails_with("a cycle: a needs a"));
  EXPECT_EQ(settings, before);
}

TEST_F(LayerGraph, KeepsItsReferencesThroughEditsAndFiles) {
  entangle();
  const Samples before = result();
  auto stack = settings.as<NoiseStack>();
  stack.duplicate_layer(1);
  stack.move_layer(1, 5);
  while (!stack.layers.back().present) {
    stack.add_layer();
    stack.layers.at(stack.close_gaps() - 1).blend = Blend::none;
  }
  settings = settings.with(stack);
  set({"layer6.name=renamed"});
  EXPECT_EQ(settings.names().size(), NoiseStack::most_layers);
  EXPECT_EQ(result(), before);
  EXPECT_EQ(parse_scene(format_scene(settings, {}), "it", std::array{&settings.schema()}, {}),
            settings);
}

TEST_F(LayerGraph, ReadsBackEachKindOfHeightmap) {
  const Folder folder;
  const Samples ground = result();
  const Settings source = settings;
  for (const char* name : {"a.png", "a.R16", "a.raw", "a.npy"}) {
    GridExport{folder / name, type_of(source).make()->grid(source, {})}.run(
        *backend, [](double) { return true; });
    set({"noise.kind=image", formatted("noise.file={}", (folder / name).string())});
    EXPECT_LT(largest_difference(result(), ground), 2e-5) << name;
  }
  for (const auto& [name, cause] : {std::pair{"b.png", "not a whole PNG"},
                                    {"b.r16", "not a square"},
                                    {"b.npy", "not a NumPy"}}) {
    write_file(folder / name, "no picture");
    set({formatted("noise.file={}", (folder / name).string())});
    EXPECT_THAT([&] { result(); }, fails_with(cause));
  }
}

TEST_F(LayerGraph, TakesAUsersKernelAtAnyPosition) {
  const Samples ground = result();
  set({"layer2.kind=kernel", "layer2.frequency=0.01", "layer2.rotation=90", "layer2.strength=0.5"});
  settings.attach(kernel_of("float field(float x, float y, float t) { return x; }").file);
  expect([&](glm::dvec2 at, std::size_t i) { return ground[i] + 0.005 * at.y; });
}

TEST(Palettes, MayBeTheUsersOwn) {
  Settings settings = scene_with("flow", {"particles.palette=own"});
  for (const char* typed : {"#000000 #FF8000", "000000,ff8000", " #000000;  #ff8000, "}) {
    settings.set("particles.colours", typed);
    const PaletteTable table =
        palette_table({static_cast<int>(settings.number("particles.palette")),
                       settings[settings.schema().index_of("particles.colours")].text});
    EXPECT_EQ(std::tuple(table.front(), table[51], table.back()), std::tuple(0, 0x1A33, 0x80FF))
        << typed;
  }
  for (const char* typed : {"", "#ff8000", "red green", "#ff800 #000000"})
    EXPECT_THAT([&] { settings.set("particles.colours", typed); }, fails_with("2 to 16 colours"))
        << typed;
}

}  // namespace
}  // namespace spindrift::test
