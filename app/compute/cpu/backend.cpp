#include "compute/cpu/backend.h"

#include <hwy/aligned_allocator.h>
#include <hwy/targets.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cstring>

#include "compute/cpu/catalog.h"
#include "compute/cpu/compiler.h"
#include "compute/primitives/on_cpu.h"
#include "core/error.h"
#include "core/system.h"

namespace spindrift::cpu {
namespace {

struct HostBuffer final : HostMemory {
  using Owner = hwy::AlignedFreeUniquePtr<std::uint8_t[]>;

  HostBuffer(Owner allocated, std::size_t size)
      : HostMemory(std::as_writable_bytes(std::span(allocated.get(), size))),
        memory(std::move(allocated)) {}
  Owner memory;
};

std::byte* address_of(const Buffer& buffer) {
  return static_cast<const HostMemory&>(buffer).start();
}

struct HostKernel final : Kernel {
  HostKernel(Function for_many, Function for_one)
      : entry(std::move(for_many)), alone(std::move(for_one)) {}
  Function entry;
  Function alone;  // For a recording of one item.
};

const char* name_of(std::int64_t instruction_set) {
  return instruction_set == HWY_AVX3 ? "AVX-512" : hwy::TargetName(instruction_set);
}

std::int64_t widest_of(std::int64_t supported) {
  for (const BuiltKernel& kernel : catalog()) {
    if ((kernel.instruction_set & supported) != 0) return kernel.instruction_set;
  }
  throw Error("this program was built for a processor with {}; build it again here",
              name_of(catalog().back().instruction_set));
}

BackendInfo describe(std::int64_t instruction_set, int threads) {
  return {.kind = BackendKind::cpu,
          .device = processor_name(),
          .driver = formatted("{}, {} thread{}", name_of(instruction_set), threads,
                              threads == 1 ? "" : "s"),
          .why_copy = "the CPU works in host memory"};
}

class CpuBackend final : public Backend {
 public:
  CpuBackend(BackendInfo info, std::int64_t instruction_sets, int threads, Recorder recorder = {})
      : Backend(std::move(info)),
        instruction_sets_(instruction_sets),
        recorder_(std::move(recorder)),
        arena_(threads) {}

  std::unique_ptr<Buffer> make_buffer(std::size_t bytes) override {
    HostBuffer::Owner memory = hwy::AllocateAligned<std::uint8_t>(bytes);
    if (!memory) throw Error("there is no room in memory for {} MiB", bytes >> 20);
    prefer_large_pages(memory.get(), bytes);
    return std::make_unique<HostBuffer>(std::move(memory), bytes);
  }
  [[nodiscard]] std::uint64_t free_memory() const override { return available_memory(); }
  void clear(Buffer& buffer) override {
    in_pieces(buffer.bytes(), [&](std::size_t first, std::size_t bytes) {
      std::memset(address_of(buffer) + first, 0, bytes);
    });
  }
  void write(Buffer& to, std::size_t offset, std::span<const std::byte> from) override {
    move(from.data(), address_of(to) + offset, from.size());
  }
  void read(const Buffer& from, std::size_t offset, std::span<std::byte> to) override {
    move(address_of(from) + offset, to.data(), to.size());
  }
  void copy(const Buffer& from, Buffer& to, std::size_t bytes) override {
    move(address_of(from), address_of(to), bytes);
  }
  std::unique_ptr<Timestamp> make_timestamp() override { return std::make_unique<HostTimestamp>(); }
  std::unique_ptr<Primitives> make_primitives() override {
    return cpu::make_primitives(*this, arena_);
  }
  void finish() override {}

 private:
  // One core cannot keep memory busy, nor fault in fresh pages quickly.
  template <class Work>
  void in_pieces(std::size_t bytes, const Work& work) {
    constexpr std::size_t piece = 256 << 10;
    if (arena_.max_concurrency() == 1 || bytes <= 2 * piece) return work(0, bytes);
    arena_.execute([&] {
      tbb::parallel_for(std::size_t{0}, bytes, piece,
                        [&](std::size_t first) { work(first, std::min(piece, bytes - first)); });
    });
  }

  void move(const std::byte* from, std::byte* to, std::size_t bytes) {
    in_pieces(bytes, [&](std::size_t first, std::size_t count) {
      std::memcpy(to + first, from + first, count);
    });
  }

  std::unique_ptr<Kernel> compile(KernelId id) override {
    if (!id.user.text.empty()) {
      const Function entry = build_user_kernel(id);
      return std::make_unique<HostKernel>(entry, entry);
    }
    const auto find = [&](bool one_item) -> Entry {
      for (const BuiltKernel& built : catalog()) {
        if (built.one_item == one_item && built.path == id.path() &&
            (built.instruction_set & instruction_sets_) != 0)
          return built.entry(id.variant);
      }
      return nullptr;
    };
    const Entry entry = find(false);
    if (entry == nullptr) throw Error("{} was not built for the CPU", id.path());
    const Entry alone = recorder_ ? find(true) : nullptr;
    return std::make_unique<HostKernel>(entry, alone != nullptr ? alone : entry);
  }

  void run(Kernel& kernel, const Launch& launch) override {
    if (recorder_ && launch.extent.volume() == 1)
      return recorder_(static_cast<HostKernel&>(kernel).alone, launch);
    const Function& entry = static_cast<HostKernel&>(kernel).entry;
    std::array<void*, max_launch_buffers> buffers{};
    std::ranges::transform(launch.buffers, buffers.begin(), [](const Buffer* buffer) {
      return buffer != nullptr ? address_of(*buffer) : nullptr;
    });
    const Extent extent = launch.extent;
    constexpr std::uint32_t group_size = 512;
    const std::size_t per_row = (extent.x + group_size - 1) / group_size;

    const auto run_groups = [&](const tbb::blocked_range<std::size_t>& groups) {
      for (std::size_t group = groups.begin(); group < groups.end(); ++group) {
        const auto x = static_cast<std::uint32_t>(group % per_row) * group_size;
        const auto row = static_cast<std::uint32_t>(group / per_row);
        entry({x, std::min(x + group_size, extent.x), row % extent.y, row / extent.y,
               launch.args.data(), buffers.data()});
      }
    };
    const tbb::blocked_range<std::size_t> all(0, per_row * extent.y * extent.z);
    // Waking other threads takes longer than a launch this small.
    if (arena_.max_concurrency() == 1 || extent.volume() <= 2 * group_size) return run_groups(all);
    arena_.execute([&] { tbb::parallel_for(all, run_groups); });
  }

  std::int64_t instruction_sets_;
  Recorder recorder_;
  tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<Backend> open(const BackendOptions& options) {
  require_device(BackendKind::cpu, options.device.value_or(0), 1);
  const int cores = tbb::info::default_concurrency();
  const int threads = options.threads > 0 ? std::min(options.threads, cores) : cores;
  const std::int64_t instruction_sets = hwy::SupportedTargets();
  return std::make_unique<CpuBackend>(describe(widest_of(instruction_sets), threads),
                                      instruction_sets, threads);
}

std::unique_ptr<Backend> open_recording(Recorder recorder) {
  // In a virtual machine, asking the processor takes longer than a recording.
  static const std::int64_t instruction_sets = hwy::SupportedTargets();
  return std::make_unique<CpuBackend>(BackendInfo{BackendKind::cpu, {}, {}}, instruction_sets, 1,
                                      std::move(recorder));
}

}  // namespace spindrift::cpu
