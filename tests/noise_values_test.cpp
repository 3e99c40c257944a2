// Values that change only with a line in the changelog.

#include <bit>
#include <ranges>

#include "core/format.h"
#include "simulations/verify.h"
#include "support/noise.h"

namespace spindrift::test {
namespace {

// FNV-1a over the samples' bits. Adding zero makes -0 and 0 the same.
std::uint64_t hashed(std::uint64_t hash, const Samples& samples) {
  for (const float value : samples) {
    hash = (hash ^ std::bit_cast<std::uint32_t>(value + 0.0F)) * 0x100000001B3;
  }
  return hash;
}

using Values = OnTheCpu;

TEST_F(Values, OfASeedAreThePinnedOnes) {
  if (!fuses_fma(*backend)) GTEST_SKIP() << "this processor has no fused multiply-add";
  std::array<std::uint64_t, noise_kind_names.size()> hashes{};
  for (Noise noise : every_kind_and_cell({.frequency = 0.037, .octaves = 3, .seed = 1337})) {
    std::uint64_t& hash = hashes.at(static_cast<int>(noise.params.kind));
    for (int way = 0; way < 10; ++way) {
      noise.params.fractal = static_cast<Fractal>(way % 5);
      noise.params.warp = way % 3 == 2 ? 0.5 : 0;
      noise.space.period = glm::i64vec4(way < 5 ? 0 : 100);
      hash = hashed(hash, fill(*backend, noise.view({{-20, 1LL << 40, 7, 2}, {40, 20, 2}}, 0.5)));
    }
  }
  EXPECT_EQ(
      join(hashes | std::views::transform([](auto hash) { return formatted("{:016x}", hash); }),
           " "),
      "32e850b08fc680ae 0276fcd462d8bca1 9af688866a6b189f "
      "a190adee385d6ffe bdecdb1dc3f88bd2 17e0815094711497");
}

TEST_F(Values, OfClassicPerlinAreThePublishedOnes) {
  Noise noise{
      {.frequency = 1, .octaves = 1, .offset = {3.14, 42, 7, 0}, .hash = NoiseHash::classic}, {}};
  EXPECT_NEAR(fill(*backend, noise.view({})).front(), 0.13691995878400012, 2e-6);
  noise.params.frequency = 0.125;
  EXPECT_EQ(fill(*backend, noise.view({{256 * 8, -512 * 8, 0, 0}, {20, 20}})),
            fill(*backend, noise.view({.size = {20, 20}})));
}

// Each expected value is that of Stefan Gustavson's simplexnoise1234 at the same place.
TEST_F(Values, OfClassicSimplexAreThePublishedOnes) {
  struct Known {
    int dimensions;
    glm::dvec4 at;
    double value;
  };
  for (const Known& known : std::initializer_list<Known>{
           {1, {3.2421875, 0, 0, 0}, -0.1715034},
           {1, {10.3203125, 0, 0, 0}, -0.0334952},
           {2, {15.3515625, 12.2890625, 0, 0}, 0.6604099},
           {2, {3.5859375, 8.6484375, 0, 0}, -0.3486483},
           {3, {-11.6484375, -7.7109375, 2.9765625, 0}, -0.4670771},
           {3, {-15.7890625, 4.5390625, 12.3671875, 0}, -0.4494715},
           {4, {13.9453125, 6.0703125, -5.7890625, 15.7109375}, -0.2324625},
           {4, {-7.1953125, 11.1171875, 5.6953125, -3.6171875}, -0.0052392}}) {
    const Noise noise{
        {.kind = NoiseKind::simplex, .octaves = 1, .offset = known.at, .hash = NoiseHash::classic},
        {.dimensions = known.dimensions}};
    EXPECT_NEAR(fill(*backend, noise.view({})).front(), known.value, 2e-5) << noise;
  }
}

}  // namespace
}  // namespace spindrift::test
