#include <algorithm>
#include <random>

#include "cases.h"
#include "compute/primitives/primitives.h"

namespace spindrift::bench {
namespace {

// Random words, and buffers of their size to work in.
struct Bench {
  Bench(Backend& backend, std::uint32_t words) : primitives(backend.make_primitives()) {
    std::vector<std::uint32_t> random(words);
    std::ranges::generate(random, std::mt19937(1));
    for (auto& buffer : buffers)
      write_all(backend, *(buffer = backend.allocate(std::span(random).size_bytes())), random);
  }
  Buffer& operator[](std::size_t index) const { return *buffers.at(index); }

  std::unique_ptr<Primitives> primitives;
  std::array<std::unique_ptr<Buffer>, 4> buffers;
};

// Keys that are already in order would be quicker, so each sort starts with a copy of random ones.
auto sort(std::uint32_t count, std::uint32_t key_bytes) {
  return [=](Backend& backend) -> Work {
    return [=, &backend, bench = std::make_shared<Bench>(backend, count * (key_bytes / 4))] {
      backend.copy((*bench)[0], (*bench)[1], std::size_t{count} * key_bytes);
      bench->primitives->sort({(*bench)[1], (*bench)[2], count, key_bytes}, 8 * key_bytes);
    };
  };
}

constexpr std::uint32_t many = 16 << 20;

auto over_many(void (*work)(const Bench&)) {
  return [=](Backend& backend) -> Work {
    return [=, bench = std::make_shared<Bench>(backend, many)] { work(*bench); };
  };
}

}  // namespace

void add_primitive_cases(std::vector<Case>& cases) {
  cases.insert(cases.end(), {{"primitives, sort 16M", sort(many, 4), 1.04},
                             {"primitives, sort 1M", sort(1 << 20, 4)},
                             {"primitives, sort 16M, long keys", sort(many, 8)},
                             {"primitives, scan 16M",
                              over_many([](const Bench& in) { in.primitives->scan(in[0], many); })},
                             {"primitives, reduce 16M", over_many([](const Bench& in) {
                                in.primitives->reduce(Reduce::sum, in[0], many, in[1]);
                              })},
                             {"primitives, compact 16M", over_many([](const Bench& in) {
                                in.primitives->compact(in[0], in[1], many, in[2], in[3]);
                              })}});
}

}  // namespace spindrift::bench
