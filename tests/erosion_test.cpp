#include <numeric>
#include <queue>
#include <random>

#include "simulations/terrain/terrain.h"
#include "support/noise.h"

namespace spindrift::test {
namespace {

using Drainages = OnEachBackend;
TEST_ON_EACH_BACKEND(Drainages);

// Barnes's priority flood, from the edge.
Samples flooded(Samples ground, int side) {
  std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>>
      shore;
  std::vector<bool> reached(ground.size());
  const auto reach = [&](int x, int y, float level) {
    if (x < 0 || y < 0 || x >= side || y >= side || reached[y * side + x]) return;
    reached[y * side + x] = true;
    shore.emplace(ground[y * side + x] = std::max(ground[y * side + x], level), y * side + x);
  };
  for (int i = 0; i < 4 * side; ++i)
    reach(i < 2 * side ? i / 2 : i % 2 * (side - 1),
          i < 2 * side ? i % 2 * (side - 1) : i / 2 - side, -9);
  while (!shore.empty()) {
    const auto [level, cell] = shore.top();
    shore.pop();
    for (int d = 0; d < 9; ++d) reach(cell % side + d % 3 - 1, cell / side + d / 3 - 1, level);
  }
  return ground;
}

TEST_P(Drainages, FloodEveryHollowToItsBrimAndLoseNoWater) {
  std::minstd_rand random(1);
  // Few levels make flats and ties.
  for (const auto& [side, levels] : {std::pair{67U, 1 << 20}, {130, 4}, {33, 1}}) {
    Samples ground(std::size_t{side} * side);
    for (float& height : ground)
      height = static_cast<float>(random() % levels) / static_cast<float>(levels) - 0.5F;
    const auto heights = backend->allocate(Drainage::bytes_for(side));
    write_all(*backend, *heights, ground);
    Drainage::Grade still{};
    still.ground = {side, 0, side * side, -9};
    Drainage drainage(*backend, still.ground);
    drainage.route(*heights);

    Samples water = read_all<float>(*backend, drainage.flood(*heights, still));
    water.resize(ground.size());
    EXPECT_TRUE(water == flooded(ground, side)) << side;
    const std::vector areas = read_all<uint>(*backend, drainage.areas());
    const std::vector receivers = read_all<uint>(*backend, drainage.receivers());
    std::vector<uint> inflows(ground.size() + 1);
    for (std::size_t i = 0; i < ground.size(); ++i) inflows.at(receivers[i]) += areas[i];
    EXPECT_EQ(inflows.back(), ground.size());
    for (std::size_t i = 0; i < ground.size(); ++i) ASSERT_EQ(areas[i], inflows[i] + 1) << i;
  }
}

class Eroded : public OnTheCpu {
 protected:
  Samples map(MapKind kind, std::uint32_t side = 257) {
    const std::unique_ptr<Grid> grid = Terrain().grid(settings, {});
    grid->refine({}, spacings_in(side), 4096);
    const auto samples = backend->allocate(std::size_t{side} * side * sizeof(float));
    grid->fill_map(memory, kind, {.size = {side, side}}, *samples);
    return read_all<float>(*backend, *samples);
  }
  Samples uneroded() {
    const Settings eroded = settings;
    settings.assign("erosion.amount=0");
    Samples heights = map(MapKind::height);
    settings = eroded;
    return heights;
  }
  static double mean(const Samples& values) {
    return std::reduce(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  }
  static std::ptrdiff_t count_above(const Samples& values, float least) {
    return std::ranges::count_if(values, [&](float value) { return value > least; });
  }

  ScratchPool memory{*backend};
  Settings settings = scene_with("terrain", {"erosion.amount=0.6", "terrain.water=-2"});
};

TEST_F(Eroded, GroundDrainsButForItsLakes) {
  const auto hollows = [](const Samples& ground) {
    Samples depths = flooded(ground, 257);
    std::ranges::transform(depths, ground, depths.begin(), std::minus());
    return count_above(depths, 0);
  };
  EXPECT_GT(hollows(uneroded()), 10'000);
  settings.assign("erosion.lakes=0");
  settings.assign("erosion.amount=1");
  settings.assign("erosion.sediment=1");
  EXPECT_LT(hollows(map(MapKind::height)), 300);
  EXPECT_GT(std::ranges::max(map(MapKind::flow)), 0.6) << "no river drains a sixteenth of it";
  settings.assign("erosion.lakes=1");
  const std::ptrdiff_t lakes = hollows(map(MapKind::height));
  EXPECT_GT(lakes, 2000);
  settings.assign("erosion.rivers=0");
  EXPECT_NEAR(count_above(map(MapKind::water), -1), lakes, lakes / 10.0);
}

TEST_F(Eroded, MaterialIsAccountedFor) {
  for (const char* sediment : {"erosion.sediment=0", "erosion.sediment=1"}) {
    settings.assign(sediment);
    const double lost = mean(uneroded()) - mean(map(MapKind::height));
    const Ledger ledger = memory.kept<Erosion>().ledger();
    EXPECT_GT(ledger.cut, 0.02);
    EXPECT_EQ(ledger.laid > 0.001, sediment[17] == '1');
    EXPECT_LE(ledger.laid, ledger.cut);
    EXPECT_NEAR(lost, ledger.cut - ledger.laid, 0.02 * ledger.cut) << sediment;
  }
}

TEST_F(Eroded, SlopesSlumpToTheirAngleOfRest) {
  const auto steep = [&] { return count_above(map(MapKind::slope), 26.0F / 45 - 1); };
  settings.assign("erosion.amount=0.25");
  settings.assign("erosion.angle=89");
  const std::ptrdiff_t standing = steep();
  settings.assign("erosion.angle=20");
  EXPECT_LT(steep(), standing / 20);
}

TEST_F(Eroded, LandformsAreTheSameAtEverySize) {
  const Samples before = uneroded();
  const Samples coarse = map(MapKind::height);
  const Samples fine = map(MapKind::height, 1025);
  double between_sizes = 0;
  double by_erosion = 0;
  for (std::size_t i = 0; i < coarse.size(); ++i) {
    between_sizes += std::abs(coarse[i] - fine[i / 257 * 4 * 1025 + i % 257 * 4]);
    by_erosion += std::abs(coarse[i] - before[i]);
  }
  EXPECT_LT(between_sizes, 0.25 * by_erosion);
}

TEST_F(Eroded, GroundThatTiledStillTiles) {
  settings.assign("noise.period=2048");
  const Samples heights = map(MapKind::height, 513);
  double across_seam = 0;
  double within = 0;
  for (std::size_t row = 0; row < 257; ++row) {
    const std::span line = std::span(heights).subspan(row * 513, 513);
    ASSERT_TRUE(std::ranges::equal(line.first(257), line.last(257)));
    ASSERT_TRUE(std::ranges::equal(line, std::span(heights).subspan((row + 256) * 513, 513)));
    across_seam += std::abs(line[256] - line[255]);
    within += std::abs(line[128] - line[127]);
  }
  EXPECT_LT(across_seam, 1.5 * within);
  EXPECT_GT(std::ranges::max(map(MapKind::flow, 513)), 0.6);
}

TEST_F(Eroded, WhatItCannotCoverIsRefused) {
  const std::unique_ptr<Grid> grid = Terrain().grid(settings, {});
  EXPECT_NO_THROW(grid->require(MapKind::height, {.size = {4097, 4097}}));
  EXPECT_THAT([&] { grid->require(MapKind::height, {{4000, 0, 0, 0}, {98, 1}}); },
              fails_with("from 0,0 to 4096,4096"));
  EXPECT_THAT([&] { map(MapKind::height, 8195); }, fails_with("reach 8193 samples a side"));
  settings.assign("noise.period=512,256");
  EXPECT_THAT([&] { map(MapKind::height); }, fails_with("the same x and y"));
}

class Terrains : public OnTheCpu {
 protected:
  Samples step(Terrain& terrain, SimTime time = {}) {
    const std::array buffers{heights_.get()};
    terrain.step(time, {Target::Form::samples, buffers});
    return read_all<float>(*backend, *heights_);
  }

  Settings settings = NoiseSimulation::resized(scene_with("alps", {}), "terrain.resolution", 256);

 private:
  std::unique_ptr<Buffer> heights_ = backend->allocate(sizeof(float) * 256 * 256);
};

TEST_F(Terrains, RefineLiveToWhatAnExportHolds) {
  settings.assign("erosion.amount=0.5");
  Terrain live;
  live.set_effort({.finishes = false});
  live.configure(*backend, settings);
  int frames = 0;
  for (; !live.is_settled(); ++frames) step(live);
  EXPECT_GT(frames, 4);

  ScratchPool memory(*backend);
  Buffer& exported = memory.at_least("exported", 0, sizeof(float) * 256 * 256);
  live.grid(settings, {})->fill(memory, {.size = {256, 256}}, exported);
  EXPECT_TRUE(step(live) == read_all<float>(*backend, exported));
  for (const auto& [assignment, matters] :
       {std::pair{"camera.heading=9", false}, {"noise.seed=9", true}}) {
    settings.assign(assignment);
    live.configure(*backend, settings);
    EXPECT_NE(live.is_settled(), matters) << assignment;
  }
}

TEST_F(Terrains, ThatKeepTheirGroundInFlightGiveTheSameBits) {
  Terrain keeping;
  Terrain afresh;
  afresh.set_effort({.reuses = false});
  std::minstd_rand random(1);
  for (int turn = 0; turn < 30; ++turn) {
    if (turn % 3 == 0)
      settings.assign(formatted("camera.heading={}", static_cast<int>(random() % 360) - 180));
    if (turn == 20) settings.assign("layer2.strength=0.1");
    const SimTime time = fixed_step * (random() % 1500);
    keeping.configure(*backend, settings);
    afresh.configure(*backend, settings);
    ASSERT_TRUE(step(keeping, time) == step(afresh, time)) << turn;
  }
}

}  // namespace
}  // namespace spindrift::test
