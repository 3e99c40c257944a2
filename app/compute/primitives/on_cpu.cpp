#include "compute/primitives/on_cpu.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>
#include <oneapi/tbb/parallel_scan.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "compute/primitives/operations.h"

namespace spindrift::cpu {
namespace {

using Range = tbb::blocked_range<std::size_t>;

// Less than this is not worth another thread.
constexpr std::size_t grain = 1 << 15;

template <class Element = uint>
Element* elements_in(const Buffer& buffer) {
  return reinterpret_cast<Element*>(static_cast<const HostMemory&>(buffer).start());
}

class CpuPrimitives final : public Primitives {
 public:
  CpuPrimitives(Backend& backend, tbb::task_arena& arena) : Primitives(backend), arena_(arena) {}

 private:
  // Calls `visit(index, sum of the weights before it)` for each index, and returns the whole sum.
  template <class Weigh, class Visit>
  uint with_sums(uint count, const Weigh& weigh, const Visit& visit) {
    const auto part = [&](const Range& range, uint sum, bool is_final) {
      for (std::size_t i = range.begin(); i < range.end(); ++i) {
        const uint weight = weigh(i);
        if (is_final) visit(i, sum);
        sum += weight;
      }
      return sum;
    };
    return arena_.execute(
        [&] { return tbb::parallel_scan(Range(0, count, grain), 0U, part, std::plus()); });
  }

  void scan_some(Buffer& elements, uint count) override {
    uint* words = elements_in(elements);
    with_sums(
        count, [=](std::size_t i) { return words[i]; },
        [=](std::size_t i, uint sum) { words[i] = sum; });
  }

  void compact_some(Buffer& elements, Buffer& flags, uint count, Buffer& kept,
                    Buffer& kept_count) override {
    const auto is_kept = [set = elements_in(flags)](std::size_t i) {
      return set[i] != 0 ? 1U : 0U;
    };
    const auto keep = [=, from = elements_in(elements), to = elements_in(kept)](std::size_t i,
                                                                                uint place) {
      if (is_kept(i) != 0) to[place] = from[i];
    };
    *elements_in(kept_count) = with_sums(count, is_kept, keep);
  }

  // The operation is a constant, so that the loop vectorises.
  template <uint operation>
  uint reduced(const uint* words, uint count) {
    const auto combine = [](uint a, uint b) { return primitives::combined(operation, a, b); };
    const auto part = [&](const Range& range, uint result) {
      for (std::size_t i = range.begin(); i < range.end(); ++i) result = combine(result, words[i]);
      return result;
    };
    return arena_.execute([&] {
      return tbb::parallel_reduce(Range(0, count, grain), primitives::identity_of(operation), part,
                                  combine);
    });
  }

  void reduce_some(Reduce operation, Buffer& elements, uint count, Buffer& result) override {
    constexpr std::array ways{
        &CpuPrimitives::reduced<REDUCE_SUM>, &CpuPrimitives::reduced<REDUCE_MIN>,
        &CpuPrimitives::reduced<REDUCE_MAX>, &CpuPrimitives::reduced<REDUCE_MIN_FLOAT>,
        &CpuPrimitives::reduced<REDUCE_MAX_FLOAT>};
    *elements_in(result) =
        (this->*ways.at(std::to_underlying(operation)))(elements_in(elements), count);
  }

  // Each thread has one run of the pairs. It counts their digits, and then moves them.
  template <class Key>
  void move_by_digit(const Pairs& from, const Pairs& to, uint first_bit, uint mask) {
    const std::size_t runs =
        std::clamp<std::size_t>(from.count / grain, 1, arena_.max_concurrency());
    const auto for_each_pair = [&](const auto& visit) {
      arena_.execute([&] {
        tbb::parallel_for(std::size_t{0}, runs, [&](std::size_t run) {
          const Key* keys = elements_in<Key>(from.keys);
          std::array<uint, DIGITS> places = places_[run];
          for (std::size_t i = from.count * run / runs, end = from.count * (run + 1) / runs;
               i < end; ++i)
            visit(i, keys[i], places[(keys[i] >> first_bit) & mask]++);
          places_[run] = places;
        });
      });
    };
    places_.assign(runs, {});
    for_each_pair([](std::size_t, Key, uint) {});
    uint place = 0;
    for (uint digit = 0; digit < DIGITS; ++digit) {
      for (auto& counts : places_) place += std::exchange(counts[digit], place);
    }
    for_each_pair(
        [payloads = elements_in(from.payloads), sorted_keys = elements_in<Key>(to.keys),
         sorted_payloads = elements_in(to.payloads)](std::size_t i, Key key, uint target) {
          sorted_keys[target] = key;
          sorted_payloads[target] = payloads[i];
        });
  }

  void sort_pass(const Pairs& from, const Pairs& to, uint first_bit, uint bits) override {
    const uint mask = (1U << bits) - 1;
    from.key_bytes == 4 ? move_by_digit<std::uint32_t>(from, to, first_bit, mask)
                        : move_by_digit<std::uint64_t>(from, to, first_bit, mask);
  }

  tbb::task_arena& arena_;
  std::vector<std::array<uint, DIGITS>> places_;
};

}  // namespace

std::unique_ptr<Primitives> make_primitives(Backend& backend, tbb::task_arena& arena) {
  return std::make_unique<CpuPrimitives>(backend, arena);
}

}  // namespace spindrift::cpu
