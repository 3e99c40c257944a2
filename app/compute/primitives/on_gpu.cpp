// The primitives as kernels. Groups never wait for each other: a launch reduces each tile, the
// results are scanned, and another launch finishes each tile.

#include <algorithm>
#include <deque>
#include <utility>

#include "compute/primitives/operations.h"
#include "compute/primitives/primitives.h"

namespace spindrift {
namespace {

constexpr KernelId reduce_kernel{"primitives/reduce.h"};
constexpr KernelId scan_kernel{"primitives/scan.h"};
constexpr KernelId compact_kernel{"primitives/compact.h"};
constexpr KernelId histogram_kernel{"primitives/histogram.h"};
constexpr KernelId short_sort_kernel{"primitives/sort_pass.h", SHORT_KEYS};
constexpr KernelId long_sort_kernel{"primitives/sort_pass.h", LONG_KEYS};

class GpuPrimitives final : public Primitives {
 public:
  explicit GpuPrimitives(Backend& backend) : Primitives(backend) {}

  [[nodiscard]] std::vector<KernelId> kernels() const override {
    return {reduce_kernel,    scan_kernel,       compact_kernel,
            histogram_kernel, short_sort_kernel, long_sort_kernel};
  }

 private:
  // Two kernels that must cut the elements into the same tiles. A device may allow one of them
  // smaller groups than it asks for.
  std::pair<Kernel&, Kernel&> with_equal_groups(KernelId first, KernelId second) {
    const uint size =
        std::min(backend_.kernel(first).group_size, backend_.kernel(second).group_size);
    const auto sized = [&](KernelId id) -> Kernel& {
      if (backend_.kernel(id).group_size != size) id.group_size = size;
      return backend_.kernel(id);
    };
    return {sized(first), sized(second)};
  }

  static uint tiles_of(uint count, const Kernel& kernel, uint elements_an_item) {
    return (count - 1) / (kernel.group_size * elements_an_item) + 1;
  }

  // In rows, since there may be more groups than an axis allows.
  template <class Args>
  void launch(Kernel& kernel, const Args& args, std::initializer_list<Buffer*> buffers) {
    const uint tiles = args.tiles;
    const uint rows = (tiles - 1) / max_groups + 1;
    backend_.launch(kernel, {(tiles + rows - 1) / rows * kernel.group_size, rows}, args, buffers);
  }

  Buffer& level(std::size_t depth, std::size_t words) {
    if (levels_.size() <= depth) levels_.resize(depth + 1);
    return levels_[depth].at_least(backend_, words * sizeof(uint));
  }

  // For each tile, the sum or the count of the elements before it. Null if there is one tile.
  Buffer* offsets_of(Kernel& reduce, uint operation, Buffer& elements, uint count,
                     std::size_t depth) {
    const uint tiles = tiles_of(count, reduce, SCAN_ELEMENTS);
    if (tiles == 1) return nullptr;
    Buffer& offsets = level(depth, tiles);
    launch(reduce, TileArgs{count, tiles, operation}, {&elements, &offsets});
    scan_at(offsets, tiles, depth + 1);
    return &offsets;
  }

  void scan_at(Buffer& elements, uint count, std::size_t depth) {
    const auto [reduce, scan] = with_equal_groups(reduce_kernel, scan_kernel);
    Buffer* offsets = offsets_of(reduce, REDUCE_SUM, elements, count, depth);
    launch(scan, TileArgs{count, tiles_of(count, scan, SCAN_ELEMENTS), REDUCE_SUM},
           {&elements, offsets});
  }

  void scan_some(Buffer& elements, uint count) override { scan_at(elements, count, 0); }

  void reduce_some(Reduce operation, Buffer& elements, uint count, Buffer& result) override {
    Kernel& reduce = backend_.kernel(reduce_kernel);
    Buffer* from = &elements;
    for (std::size_t depth = 0; from != &result; ++depth) {
      const uint tiles = tiles_of(count, reduce, SCAN_ELEMENTS);
      Buffer* to = tiles == 1 ? &result : &level(depth, tiles);
      launch(reduce, TileArgs{count, tiles, static_cast<uint>(operation)}, {from, to});
      from = to;
      count = tiles;
    }
  }

  void compact_some(Buffer& elements, Buffer& flags, uint count, Buffer& kept,
                    Buffer& kept_count) override {
    const auto [reduce, compact] = with_equal_groups(reduce_kernel, compact_kernel);
    Buffer* offsets = offsets_of(reduce, REDUCE_COUNT, flags, count, 0);
    launch(compact, TileArgs{count, tiles_of(count, compact, SCAN_ELEMENTS), REDUCE_COUNT},
           {&elements, &flags, offsets, &kept, &kept_count});
  }

  void sort_pass(const Pairs& from, const Pairs& to, uint first_bit, uint bits) override {
    const auto [histogram, pass] = with_equal_groups(
        histogram_kernel, from.key_bytes == 4 ? short_sort_kernel : long_sort_kernel);
    const SortArgs args{.count = from.count,
                        .tiles = tiles_of(from.count, pass, SORT_ELEMENTS),
                        .key_words = from.key_bytes / 4,
                        .word = first_bit / 32,
                        .shift = first_bit % 32,
                        .mask = (1U << bits) - 1};
    Buffer& table = level(0, std::size_t{DIGITS} * args.tiles);
    launch(histogram, args, {&from.keys, &table});
    scan_at(table, DIGITS * args.tiles, 1);
    launch(pass, args, {&from.keys, &from.payloads, &table, &to.keys, &to.payloads});
  }

  std::deque<Scratch> levels_;
};

}  // namespace

std::unique_ptr<Primitives> Backend::make_primitives() {
  return std::make_unique<GpuPrimitives>(*this);
}

}  // namespace spindrift
