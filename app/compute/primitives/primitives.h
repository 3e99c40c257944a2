// Sort, scan, reduce and compact, over a backend's buffers of 32-bit words.
#pragma once

#include "compute/backend.h"

namespace spindrift {

// Sums wrap. Floats order with -0 below 0, and a NaN beyond the infinity of its sign.
enum class Reduce { sum, min, max, min_float, max_float };

// Keys are unsigned, and each has a payload of one word.
struct Pairs {
  Buffer& keys;
  Buffer& payloads;
  std::uint32_t count;
  std::uint32_t key_bytes = 4;  // Or 8.
};

// Get one from `Backend::make_primitives`. Every backend gives the same results. Work is queued as
// launches are, and its memory is kept for the next call. The buffers of a call must all differ.
class Primitives : NonMovable {
 public:
  // Above this, a buffer of long keys would pass the 2 GiB at which drivers fail.
  static constexpr std::uint32_t most_elements = (1 << 28) - 1;

  virtual ~Primitives() = default;

  // Those that the first calls would compile.
  [[nodiscard]] virtual std::vector<KernelId> kernels() const { return {}; }

  // Stable, by the low `bits` of each key. It takes as much memory again.
  void sort(const Pairs& pairs, std::uint32_t bits);
  // Each element becomes the sum of those before it.
  void scan(Buffer& elements, std::uint32_t count);
  // Into the first word of `result`.
  void reduce(Reduce operation, Buffer& elements, std::uint32_t count, Buffer& result);
  // The elements whose flags are not zero go to `kept` in order, and their number to `kept_count`.
  void compact(Buffer& elements, Buffer& flags, std::uint32_t count, Buffer& kept,
               Buffer& kept_count);

 protected:
  explicit Primitives(Backend& backend) : backend_(backend) {}

  Backend& backend_;
  // Each pass of a sort goes from the caller's buffers to these, or back.
  Scratch spare_keys_, spare_payloads_;

 private:
  // They are given at least one element, and buffers that are large enough.
  virtual void sort_pass(const Pairs& from, const Pairs& to, std::uint32_t first_bit,
                         std::uint32_t bits) = 0;
  virtual void scan_some(Buffer& elements, std::uint32_t count) = 0;
  virtual void reduce_some(Reduce operation, Buffer& elements, std::uint32_t count,
                           Buffer& result) = 0;
  virtual void compact_some(Buffer& elements, Buffer& flags, std::uint32_t count, Buffer& kept,
                            Buffer& kept_count) = 0;
};

}  // namespace spindrift
