// A real backend that a test can make short of memory, or make misbehave.
#pragma once

#include <functional>

#include "compute/backend.h"

namespace spindrift::test {

class TamperedBackend final : public Backend {
 public:
  explicit TamperedBackend(std::unique_ptr<Backend> real)
      : Backend(real->info()), real_(std::move(real)) {
    use_copy_path("it is under test");
  }

  std::uint64_t memory = std::uint64_t{1} << 40;
  // It may change the launch, or throw.
  std::function<void(KernelId, Launch&)> before_launch = [](KernelId, Launch&) {};

  [[nodiscard]] std::uint64_t free_memory() const override { return memory - memory_in_use(); }
  void clear(Buffer& buffer) override { real_->clear(real(buffer)); }
  void write(Buffer& to, std::size_t offset, std::span<const std::byte> from) override {
    real_->write(real(to), offset, from);
  }
  void read(const Buffer& from, std::size_t offset, std::span<std::byte> to) override {
    real_->read(real(from), offset, to);
  }
  void copy(const Buffer& from, Buffer& to, std::size_t bytes) override {
    real_->copy(real(from), real(to), bytes);
  }
  std::unique_ptr<Timestamp> make_timestamp() override { return real_->make_timestamp(); }
  void finish() override { real_->finish(); }

 private:
  struct Wrapped final : Buffer {
    explicit Wrapped(std::unique_ptr<Buffer> buffer)
        : Buffer(buffer->bytes()), inner(std::move(buffer)) {}
    std::unique_ptr<Buffer> inner;
  };
  static Buffer& real(const Buffer& buffer) { return *static_cast<const Wrapped&>(buffer).inner; }

  std::unique_ptr<Buffer> make_buffer(std::size_t bytes) override {
    return std::make_unique<Wrapped>(real_->allocate(bytes));
  }
  std::unique_ptr<Kernel> compile(KernelId id) override {
    real_->kernel(id);
    return std::make_unique<Kernel>();
  }
  void run(Kernel& kernel, const Launch& launch) override {
    std::vector<Buffer*> buffers;
    for (const Buffer* buffer : launch.buffers)
      buffers.push_back(buffer != nullptr ? &real(*buffer) : nullptr);
    Launch changed = launch;
    changed.buffers = buffers;
    before_launch(kernel.id, changed);
    real_->launch(real_->kernel(kernel.id), changed);
  }

  std::unique_ptr<Backend> real_;
};

}  // namespace spindrift::test
