#include <numeric>

#include "compute/copy.h"
#include "compute/gl/backend.h"
#include "compute/shared_buffer.h"
#include "declared/common/fma_probe.h"
#include "gl/objects.h"
#include "simulations/noise/fractal_noise.h"
#include "simulations/verify.h"
#include "support/backends.h"

namespace spindrift::test {
namespace {

using Words = std::vector<std::uint32_t>;

Words counting(std::size_t count, std::uint32_t first) {
  Words words(count);
  std::iota(words.begin(), words.end(), first);
  return words;
}

// Sends words through a shared buffer and returns what OpenGL then holds.
Words hand_over(Backend& backend, SharedBuffer& buffer, const Words& words) {
  MappedBuffers mapped(std::array{&buffer});
  write_all(backend, buffer.for_kernels(), words);
  mapped.unmap();
  Words seen(words.size());
  buffer.read_as_drawn(std::as_writable_bytes(std::span(seen)));
  return seen;
}

using Backends = OnEachBackend;
TEST_ON_EACH_BACKEND(Backends);

TEST_P(Backends, WritesCopiesClearsAndReads) {
  const Words words = counting(1001, 7);
  const auto first = backend->allocate(4004);
  const auto second = backend->allocate(4004);
  write_all(*backend, *first, words);
  backend->clear(*second);
  backend->copy(*first, *second, 40);

  Words expected = counting(10, 7);
  expected.resize(1001);
  EXPECT_EQ(read_all<std::uint32_t>(*backend, *first), words);
  EXPECT_EQ(read_all<std::uint32_t>(*backend, *second), expected);
}

TEST_P(Backends, KeepAWriteThatFollowsAClearAtOnce) {
  const std::vector<std::uint32_t> ones(1 << 20, 1);
  const auto buffer = backend->allocate(8 * std::span(ones).size_bytes());
  backend->clear(*buffer);
  write_all(*backend, *buffer, ones);
  EXPECT_EQ(std::ranges::count(read_all<std::uint32_t>(*backend, *buffer), 1), ones.size());
}

TEST_P(Backends, HandsEachFrameToOpenGlOnEitherPath) {
  for (const bool force_copy : {false, true}) {
    const auto opened = open_backend(GetParam(), {.force_copy = force_copy});
    EXPECT_EQ(opened->info().transfer, force_copy ? Transfer::copy : backend->info().transfer);
    EXPECT_EQ(opened->info().why_copy.empty(), opened->info().transfer != Transfer::copy);
    constexpr std::size_t count = 2'500'001;  // The copy path takes three pieces.
    SharedBuffer buffer(*opened, 4 * count);
    for (std::uint32_t frame = 0; frame < 3; ++frame) {
      EXPECT_TRUE(hand_over(*opened, buffer, counting(count, frame)) == counting(count, frame));
    }
  }
}

TEST_P(Backends, NeedNothingNewerThanOpenGl43) {
  const auto storage = std::exchange(glBufferStorage, nullptr);
  const auto opened = open_backend(GetParam(), {.force_copy = true});
  SharedBuffer buffer(*opened, 12 << 20);
  glBufferStorage = storage;
  EXPECT_TRUE(hand_over(*opened, buffer, counting(3 << 20, 5)) == counting(3 << 20, 5));
  EXPECT_EQ(fuses_fma(*opened), fuses_fma(*backend));
}

TEST_P(Backends, AnErrorWhileMappedGivesTheBufferBack) {
  SharedBuffer buffer(*backend, 16);
  EXPECT_THROW(
      {
        const MappedBuffers mapped(std::array{&buffer});
        throw Error("a kernel failed");
      },
      Error);
  EXPECT_EQ(hand_over(*backend, buffer, counting(4, 1)), counting(4, 1));
}

using Devices = OnEachBackend;
TEST_AGAINST_THE_CPU(Devices);

TEST_P(Devices, AgreeWithTheCpu) {
  const Results reference = run_checks(*open_backend(BackendKind::cpu, {.threads = 1}));
  const std::vector<Verdict> comparisons = compare(run_checks(*backend), reference);
  ASSERT_FALSE(comparisons.empty());
  for (const Verdict& check : comparisons) {
    EXPECT_TRUE(check.passed) << check.name << " differs by " << check.largest_difference;
  }
}

TEST_P(Backends, TimestampsEncloseTheWorkAndNotTheLaunch) {
  const Region region{.size = {2048, 1024}};
  const auto samples = backend->allocate(region.size.volume() * sizeof(float));
  ScratchPool memory(*backend);
  FractalNoise grid(memory);
  const NoiseParams noise{.kind = NoiseKind::simplex};
  grid.fill(noise, {}, region, 0, {samples.get()});

  const std::array stamps{backend->make_timestamp(), backend->make_timestamp(),
                          backend->make_timestamp()};
  stamps[0]->mark();
  grid.fill(noise, {}, region, 0, {samples.get()});
  stamps[1]->mark();
  stamps[2]->mark();
  backend->finish();
  ASSERT_TRUE(stamps[2]->reached());
  EXPECT_GT(stamps[1]->ms_since(*stamps[0]), stamps[2]->ms_since(*stamps[1]));
}

TEST_P(Backends, RefusesALaunchThatSomeApiWouldDrop) {
  const auto result = backend->allocate(sizeof(float));
  const Extent tall{1, max_groups + 1};
  EXPECT_THAT([&] { backend->launch(kernels::common::fma_probe(), tall, {}, {*result}); },
              fails_with<Error>("split"));
}

TEST_P(Backends, NamesAMissingKernel) {
  static constexpr KernelDeclaration missing{"noise/missing.h", 64};
  EXPECT_THAT([&] { backend->kernel({&missing}); }, fails_with<Error>("noise/missing.h"));
  EXPECT_FALSE(backend->has_kernel({&missing}));
}

TEST(Verify, FailsOneWrongBitUnlessFmaIsUnfused) {
  const Results reference{true, {{"noise", {0.5F, 0.25F}}}};
  Results other{true, {{"noise", {0.5F, std::nextafter(0.25F, 1.0F)}}}};
  EXPECT_FALSE(compare(other, reference).front().passed);
  other.fused = false;
  EXPECT_TRUE(compare(other, reference).front().passed);
  for (const float wrong : {0.2501F, std::nanf("")}) {
    other.checks[0].values[1] = wrong;
    EXPECT_FALSE(compare(other, reference).front().passed) << wrong;
  }
}

TEST_P(Backends, HandALargeBufferToEveryOther) {
  std::vector<std::uint32_t> words(3'000'001);
  std::iota(words.begin(), words.end(), 7);
  const auto from = backend->allocate(std::span(words).size_bytes());
  write_all(*backend, *from, words);
  words.pop_back();
  for (const BackendKind kind : {GetParam(), BackendKind::gl, BackendKind::cpu}) {
    const auto other = open_backend(kind, {});
    const auto there = other->allocate(from->bytes() - 4);
    const auto back = backend->allocate(there->bytes());
    copy_between(*backend, *from, *other, *there);
    copy_between(*other, *there, *backend, *back);
    EXPECT_TRUE(read_all<std::uint32_t>(*backend, *back) == words) << name_of(kind);
  }
}

TEST(VideoMemory, CountsWhatAnIntegratedGpuSharesWithTheHost) {
  constexpr std::uint64_t mib = 1 << 20;
  const gl::VideoMemory integrated{512 * mib, 20 * mib, 8704 * mib};
  EXPECT_EQ(integrated.free(0, 12000 * mib), 8212 * mib);
  EXPECT_EQ(integrated.free(8000 * mib, 12000 * mib), 724 * mib);
  EXPECT_EQ(integrated.free(0, 3000 * mib), 3020 * mib);
  const gl::VideoMemory card{8192 * mib, 7000 * mib, 8192 * mib};
  EXPECT_EQ(card.free(1000 * mib, 12000 * mib), 7000 * mib);
}

}  // namespace
}  // namespace spindrift::test
