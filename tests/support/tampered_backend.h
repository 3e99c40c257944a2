// A real backend that a test can make short of memory, or make misbehave.
#pragma once

#include <functional>

#include "compute/backend.h"

namespace spindrift::test {

// What is asked of a device. `use` is all that moves data, launches, waits or reads a time.
enum class Call { share, map, unmap, allocate, compile, use };

class TamperedBackend final : public Backend {
 public:
  // For any path but `copy`, the real one must be able to share.
  explicit TamperedBackend(std::unique_ptr<Backend> real, Transfer transfer = Transfer::copy)
      : Backend(real->info()), real_(std::move(real)) {
    transfer == Transfer::copy ? use_copy_path("it is under test")
                               : offer_interop(std::make_unique<Sharing>(*this), transfer);
  }

  // It may throw. `compile` comes on the thread that compiles.
  std::function<void(Call)> before = [](Call) {};
  // While set, no timestamp is reached, as on a device that is behind.
  bool stalled = false;
  std::uint64_t memory = std::uint64_t{1} << 40;
  // It may change the launch, or throw.
  std::function<void(KernelId, Launch&)> before_launch = [](KernelId, Launch&) {};

  [[nodiscard]] std::uint64_t free_memory() const override {
    before(Call::use);
    return memory - memory_in_use();
  }
  void clear(Buffer& buffer) override { device(Call::use).clear(real(buffer)); }
  void write(Buffer& to, std::size_t offset, std::span<const std::byte> from) override {
    device(Call::use).write(real(to), offset, from);
  }
  void read(const Buffer& from, std::size_t offset, std::span<std::byte> to) override {
    device(Call::use).read(real(from), offset, to);
  }
  void copy(const Buffer& from, Buffer& to, std::size_t bytes) override {
    device(Call::use).copy(real(from), real(to), bytes);
  }
  std::unique_ptr<Timestamp> make_timestamp() override { return std::make_unique<Stamp>(*this); }
  void finish() override { device(Call::use).finish(); }

 private:
  struct Wrapped final : Buffer {
    explicit Wrapped(std::unique_ptr<Buffer> buffer)
        : Buffer(buffer->bytes()), inner(std::move(buffer)) {}
    std::unique_ptr<Buffer> inner;
  };
  static Buffer& real(const Buffer& buffer) { return *static_cast<const Wrapped&>(buffer).inner; }
  template <class Pointer>
  static std::vector<Pointer> real(std::span<const Pointer> buffers) {
    std::vector<Pointer> inner;
    for (const Buffer* buffer : buffers)
      inner.push_back(buffer != nullptr ? &real(*buffer) : nullptr);
    return inner;
  }

  struct Sharing final : Interop {
    explicit Sharing(TamperedBackend& backend) : owner(backend) {}
    std::unique_ptr<Buffer> share(const gl::Buffer& buffer, std::size_t bytes) override {
      return std::make_unique<Wrapped>(owner.device(Call::share).interop()->share(buffer, bytes));
    }
    void map(std::span<Buffer* const> buffers) override {
      owner.device(Call::map).interop()->map(real(buffers));
    }
    void unmap(std::span<Buffer* const> buffers) override {
      owner.real_->interop()->unmap(real(buffers));
      owner.before(Call::unmap);
    }
    TamperedBackend& owner;
  };

  struct Stamp final : Timestamp {
    explicit Stamp(TamperedBackend& backend)
        : owner(backend), inner(backend.device(Call::use).make_timestamp()) {}
    void mark() override {
      owner.before(Call::use);
      inner->mark();
    }
    [[nodiscard]] bool reached() const override {
      owner.before(Call::use);
      return !owner.stalled && inner->reached();
    }
    [[nodiscard]] double ms_since(const Timestamp& earlier) const override {
      return inner->ms_since(*static_cast<const Stamp&>(earlier).inner);
    }
    TamperedBackend& owner;
    std::unique_ptr<Timestamp> inner;
  };

  Backend& device(Call call) {
    before(call);
    return *real_;
  }
  std::unique_ptr<Buffer> make_buffer(std::size_t bytes) override {
    return std::make_unique<Wrapped>(device(Call::allocate).allocate(bytes));
  }
  std::unique_ptr<Kernel> compile(KernelId id) override {
    device(Call::compile).kernel(id);
    return std::make_unique<Kernel>();
  }
  void run(Kernel& kernel, const Launch& launch) override {
    const std::vector<const Buffer*> buffers = real(launch.buffers);
    Launch changed = launch;
    changed.buffers = buffers;
    before_launch(kernel.id, changed);
    device(Call::use).launch(real_->kernel(kernel.id), changed);
  }

  std::unique_ptr<Backend> real_;
};

}  // namespace spindrift::test
