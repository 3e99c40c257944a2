// The primitives as kernels. Groups never wait for each other: a launch reduces each tile, the
// results are scanned, and another launch finishes each tile.

#include <algorithm>
#include <deque>
#include <utility>

#include "compute/primitives/operations.h"
#include "compute/primitives/primitives.h"
#include "declared/primitives/compact.h"
#include "declared/primitives/histogram.h"
#include "declared/primitives/reduce.h"
#include "declared/primitives/scan.h"
#include "declared/primitives/sort_pass.h"

namespace spindrift {
namespace {

namespace declared = kernels::primitives;

class GpuPrimitives final : public Primitives {
 public:
  explicit GpuPrimitives(Backend& backend) : Primitives(backend) {}

  [[nodiscard]] std::vector<KernelId> kernels() const override {
    return {declared::reduce(),
            declared::scan(),
            declared::compact(),
            declared::histogram(),
            declared::sort_pass({.long_keys = false}),
            declared::sort_pass({.long_keys = true})};
  }

 private:
  // Two kernels that must cut the elements into the same tiles. A device may allow one of them
  // smaller groups than it asks for.
  template <class First, class Second>
  std::pair<First, Second> with_equal_groups(First first, Second second) {
    const uint size = std::min(group_size(first), group_size(second));
    if (group_size(first) != size) first.group_size = size;
    if (group_size(second) != size) second.group_size = size;
    return {first, second};
  }

  uint group_size(const KernelId& id) { return backend_.kernel(id).group_size; }

  uint tiles_of(uint count, const KernelId& id, uint elements_an_item) {
    return (count - 1) / (group_size(id) * elements_an_item) + 1;
  }

  // In rows, since there may be more groups than an axis allows.
  template <class Args, class Buffers>
  void launch(const TypedKernel<Args, Buffers>& id, const Args& args,
              const std::type_identity_t<Buffers>& buffers) {
    const uint rows = (args.tiles - 1) / max_groups + 1;
    backend_.launch(id, {(args.tiles + rows - 1) / rows * group_size(id), rows}, args, buffers);
  }

  Buffer& level(std::size_t depth, std::size_t words) {
    if (levels_.size() <= depth) levels_.resize(depth + 1);
    return levels_[depth].at_least(backend_, words * sizeof(uint));
  }

  // For each tile, the sum or the count of the elements before it. Null if there is one tile.
  Buffer* offsets_of(const decltype(declared::reduce())& reduce, uint operation, Buffer& elements,
                     uint count, std::size_t depth) {
    const uint tiles = tiles_of(count, reduce, SCAN_ELEMENTS);
    if (tiles == 1) return nullptr;
    Buffer& offsets = level(depth, tiles);
    launch(reduce, TileArgs{count, tiles, operation}, {.elements = elements, .results = offsets});
    scan_at(offsets, tiles, depth + 1);
    return &offsets;
  }

  void scan_at(Buffer& elements, uint count, std::size_t depth) {
    const auto [reduce, scan] = with_equal_groups(declared::reduce(), declared::scan());
    Buffer* offsets = offsets_of(reduce, REDUCE_SUM, elements, count, depth);
    launch(scan, TileArgs{count, tiles_of(count, scan, SCAN_ELEMENTS), REDUCE_SUM},
           {.elements = elements, .offsets = offsets});
  }

  void scan_some(Buffer& elements, uint count) override { scan_at(elements, count, 0); }

  void reduce_some(Reduce operation, Buffer& elements, uint count, Buffer& result) override {
    const auto reduce = declared::reduce();
    Buffer* from = &elements;
    for (std::size_t depth = 0; from != &result; ++depth) {
      const uint tiles = tiles_of(count, reduce, SCAN_ELEMENTS);
      Buffer* to = tiles == 1 ? &result : &level(depth, tiles);
      launch(reduce, TileArgs{count, tiles, static_cast<uint>(operation)},
             {.elements = *from, .results = *to});
      from = to;
      count = tiles;
    }
  }

  void compact_some(Buffer& elements, Buffer& flags, uint count, Buffer& kept,
                    Buffer& kept_count) override {
    const auto [reduce, compact] = with_equal_groups(declared::reduce(), declared::compact());
    Buffer* offsets = offsets_of(reduce, REDUCE_COUNT, flags, count, 0);
    launch(compact, TileArgs{count, tiles_of(count, compact, SCAN_ELEMENTS), REDUCE_COUNT},
           {.elements = elements,
            .flags = flags,
            .offsets = offsets,
            .kept = kept,
            .kept_count = kept_count});
  }

  void sort_pass(const Pairs& from, const Pairs& to, uint first_bit, uint bits) override {
    const auto [histogram, pass] = with_equal_groups(
        declared::histogram(), declared::sort_pass({.long_keys = from.key_bytes == 8}));
    const SortArgs args{.count = from.count,
                        .tiles = tiles_of(from.count, pass, SORT_ELEMENTS),
                        .key_words = from.key_bytes / 4,
                        .word = first_bit / 32,
                        .shift = first_bit % 32,
                        .mask = (1U << bits) - 1};
    Buffer& table = level(0, std::size_t{DIGITS} * args.tiles);
    launch(histogram, args, {.keys = from.keys, .table = table});
    scan_at(table, DIGITS * args.tiles, 1);
    launch(pass, args,
           {.keys = from.keys,
            .payloads = from.payloads,
            .table = table,
            .sorted_keys = to.keys,
            .sorted_payloads = to.payloads});
  }

  std::deque<Scratch> levels_;
};

}  // namespace

std::unique_ptr<Primitives> Backend::make_primitives() {
  return std::make_unique<GpuPrimitives>(*this);
}

}  // namespace spindrift
