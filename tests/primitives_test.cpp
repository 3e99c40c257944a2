// The parallel primitives against the standard library, at sizes around the edges of their tiles.

#include "compute/primitives/primitives.h"

#include <rapidcheck.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

#include "support/backends.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

using Words = std::vector<std::uint32_t>;

constexpr std::uint32_t guard = 0xDEADBEEF;

class Primitive : public OnEachBackend {
 protected:
  void SetUp() override {
    OnEachBackend::SetUp();
    if (backend) primitives = backend->make_primitives();
  }

  static std::uint32_t any_of(std::initializer_list<std::uint32_t> values) {
    return *rc::gen::elementOf(Words(values));
  }
  static std::uint32_t awkward_count() {
    return any_of({0, 1, 2, 32, 256, 2048, 4096, 3 * 4096, 9 * 4096, 70'000}) +
           any_of({0, 0, 1, 7, 31, 4095});
  }

  // Anything, few different ones, or all the same.
  template <class Word = std::uint32_t>
  std::vector<Word> random_words(std::size_t count, int variety) {
    const std::array pool{Word{0}, ~Word{0}, static_cast<Word>(random()),
                          static_cast<Word>(random())};
    std::vector<Word> words(count, pool.at(random() % 4));
    if (variety > 0)
      std::ranges::generate(
          words, [&] { return variety > 1 ? static_cast<Word>(random()) : pool.at(random() % 4); });
    return words;
  }

  // With a word after them that nothing may change.
  template <class Word>
  std::unique_ptr<Buffer> upload(std::vector<Word> words) {
    words.push_back(guard);
    auto buffer = backend->allocate(std::span(words).size_bytes());
    write_all(*backend, *buffer, words);
    return buffer;
  }
  template <class Word = std::uint32_t>
  std::vector<Word> download(const Buffer& buffer) {
    std::vector<Word> words = read_all<Word>(*backend, buffer);
    EXPECT_EQ(words.back(), guard);
    words.pop_back();
    return words;
  }

  template <class Key>
  bool sorts(const std::vector<Key>& keys, std::uint32_t bits) {
    Words order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    const auto sorted_keys = upload(keys);
    const auto payloads = upload(order);
    primitives->sort(
        {*sorted_keys, *payloads, static_cast<std::uint32_t>(keys.size()), sizeof(Key)}, bits);

    const Key mask = bits == 0 ? 0 : ~Key{0} >> (8 * sizeof(Key) - bits);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return keys[i] & mask; });
    return download(*payloads) == order &&
           std::ranges::equal(download<Key>(*sorted_keys), order, {}, {},
                              [&](std::uint32_t i) { return keys[i]; });
  }

  bool scans(Words words) {
    const auto buffer = upload(words);
    primitives->scan(*buffer, words.size());
    std::exclusive_scan(words.begin(), words.end(), words.begin(), 0U);
    return download(*buffer) == words;
  }

  std::uint32_t reduced(Reduce operation, const Words& words) {
    const auto result = upload(Words{guard});
    primitives->reduce(operation, *upload(words), words.size(), *result);
    return download(*result).front();
  }

  bool compacts(const Words& words, const Words& flags) {
    const auto kept = upload(Words(words.size(), guard));
    const auto count = upload(Words{guard});
    primitives->compact(*upload(words), *upload(flags), words.size(), *kept, *count);
    Words expected;
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (flags[i] != 0) expected.push_back(words[i]);
    }
    const bool counted = download(*count).front() == expected.size();
    expected.resize(words.size(), guard);
    return counted && download(*kept) == expected;
  }

  std::mt19937_64 random{1};
  std::unique_ptr<Primitives> primitives;
};
TEST_ON_EACH_BACKEND(Primitive);

TEST_P(Primitive, SortsPairsStably) {
  EXPECT_TRUE(rc::check([&] {
    RC_ASSERT(sorts(random_words(awkward_count(), any_of({0, 1, 2, 2})),
                    any_of({0, 1, 8, 13, 24, 32, 32})));
  }));
}

TEST_P(Primitive, SortsPairsWithLongKeys) {
  EXPECT_TRUE(rc::check([&] {
    RC_ASSERT(sorts(random_words<std::uint64_t>(awkward_count() % 20'000, any_of({1, 2})),
                    any_of({5, 32, 33, 63, 64})));
  }));
}

TEST_P(Primitive, Scans) {
  EXPECT_TRUE(rc::check([&] { RC_ASSERT(scans(random_words(awkward_count(), any_of({0, 2})))); }));
}

TEST_P(Primitive, Reduces) {
  EXPECT_TRUE(rc::check([&] {
    Words words = random_words(awkward_count(), any_of({0, 2}));
    RC_ASSERT(reduced(Reduce::sum, words) == std::reduce(words.begin(), words.end(), 0U));
    RC_ASSERT(reduced(Reduce::min, words) == (words.empty() ? ~0U : std::ranges::min(words)));
    RC_ASSERT(reduced(Reduce::max, words) == (words.empty() ? 0 : std::ranges::max(words)));

    float lowest = INFINITY;
    float highest = -INFINITY;
    for (std::uint32_t& word : words) {
      word &= ~(1U << 23);  // So that none is a NaN.
      lowest = std::min(lowest, std::bit_cast<float>(word));
      highest = std::max(highest, std::bit_cast<float>(word));
    }
    RC_ASSERT(std::bit_cast<float>(reduced(Reduce::min_float, words)) == lowest);
    RC_ASSERT(std::bit_cast<float>(reduced(Reduce::max_float, words)) == highest);
  }));
}

TEST_P(Primitive, Compacts) {
  EXPECT_TRUE(rc::check([&] {
    const std::uint32_t count = awkward_count();
    RC_ASSERT(compacts(random_words(count, 2), random_words(count, any_of({0, 1, 1}))));
  }));
}

// On a GPU there are more tiles than one axis of a launch allows.
TEST_P(Primitive, TakesThreeLevelsOfTiles) {
  const Words words = random_words(backend->info().gpu ? 2048 * 65'537 + 5 : 2048 * 2049 + 5, 1);
  EXPECT_TRUE(scans(words));
  EXPECT_TRUE(compacts(words, words));
  EXPECT_EQ(reduced(Reduce::sum, words), std::reduce(words.begin(), words.end(), 0U));
  EXPECT_TRUE(sorts(random_words(backend->info().gpu ? 5'000'003 : 500'003, 2), 32));
}

TEST_P(Primitive, RefusesWhatItsBuffersCannotHold) {
  const auto small = backend->allocate(16);
  const auto other = backend->allocate(16);
  EXPECT_THAT([&] { primitives->scan(*small, 5); }, fails_with<Error>("cannot hold 5"));
  EXPECT_THAT([&] { primitives->scan(*small, ~0U); }, fails_with<Error>("over the limit"));
  const auto sort = [&](std::uint32_t key_bytes, std::uint32_t bits) {
    return [=, this, &small, &other] { primitives->sort({*small, *other, 4, key_bytes}, bits); };
  };
  EXPECT_THAT(sort(8, 8), fails_with<Error>("cannot hold 4"));
  EXPECT_THAT(sort(4, 33), fails_with<Error>("by 33 bits"));
}

TEST(PrimitivesInSmallGroups, GiveTheSameResults) {
  const Process::Result result =
      Process(Folder(),
              "POCL_MAX_WORK_GROUP_SIZE=64 RC_PARAMS='seed=2 max_success=15' spindrift_tests "
              "--gtest_filter='Primitive.S*/opencl:Primitive.C*/opencl'")
          .wait();
  if (result.out.contains("SKIPPED")) GTEST_SKIP() << "OpenCL is unavailable";
  EXPECT_THAT(result.out, testing::HasSubstr("[  PASSED  ] 4 tests"));
}

}  // namespace
}  // namespace spindrift::test
