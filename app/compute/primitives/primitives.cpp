#include "compute/primitives/primitives.h"

#include <algorithm>
#include <utility>

#include "compute/primitives/operations.h"
#include "core/error.h"

namespace spindrift {
namespace {

static_assert(std::to_underlying(Reduce::min) == REDUCE_MIN &&
              std::to_underlying(Reduce::max) == REDUCE_MAX &&
              std::to_underlying(Reduce::min_float) == REDUCE_MIN_FLOAT &&
              std::to_underlying(Reduce::max_float) == REDUCE_MAX_FLOAT);

void require_room(const Buffer& buffer, std::uint32_t count, std::size_t each = 4) {
  if (count > Primitives::most_elements)
    throw Error("{} elements are over the limit of {}", count, Primitives::most_elements);
  if (buffer.bytes() < count * each)
    throw Error("a buffer of {} bytes cannot hold {} elements of {}", buffer.bytes(), count, each);
}

}  // namespace

void Primitives::sort(const Pairs& pairs, std::uint32_t bits) {
  if ((pairs.key_bytes != 4 && pairs.key_bytes != 8) || bits > 8 * pairs.key_bytes)
    throw Error("keys of {} bytes cannot be sorted by {} bits", pairs.key_bytes, bits);
  require_room(pairs.keys, pairs.count, pairs.key_bytes);
  require_room(pairs.payloads, pairs.count);
  if (pairs.count < 2 || bits == 0) return;

  const std::size_t key_bytes = std::size_t{pairs.count} * pairs.key_bytes;
  const std::size_t payload_bytes = pairs.count * sizeof(std::uint32_t);
  const Pairs spare{spare_keys_.at_least(backend_, key_bytes),
                    spare_payloads_.at_least(backend_, payload_bytes), pairs.count,
                    pairs.key_bytes};
  const Pairs* from = &pairs;
  const Pairs* to = &spare;
  for (std::uint32_t first = 0; first < bits; first += DIGIT_BITS, std::swap(from, to))
    sort_pass(*from, *to, first, std::min(bits - first, DIGIT_BITS));
  if (from == &pairs) return;
  backend_.copy(spare.keys, pairs.keys, key_bytes);
  backend_.copy(spare.payloads, pairs.payloads, payload_bytes);
}

void Primitives::scan(Buffer& elements, std::uint32_t count) {
  require_room(elements, count);
  if (count > 0) scan_some(elements, count);
}

void Primitives::reduce(Reduce operation, Buffer& elements, std::uint32_t count, Buffer& result) {
  require_room(elements, count);
  require_room(result, 1);
  if (count > 0) return reduce_some(operation, elements, count, result);
  write_all(backend_, result, std::array{primitives::identity_of(std::to_underlying(operation))});
}

void Primitives::compact(Buffer& elements, Buffer& flags, std::uint32_t count, Buffer& kept,
                         Buffer& kept_count) {
  for (const Buffer* each : {&elements, &flags, &kept}) require_room(*each, count);
  require_room(kept_count, 1);
  if (count > 0) return compact_some(elements, flags, count, kept, kept_count);
  write_all(backend_, kept_count, std::array{0U});
}

}  // namespace spindrift
