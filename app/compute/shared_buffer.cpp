#include "compute/shared_buffer.h"

#include "compute/upload.h"
#include "core/error.h"

namespace spindrift {

SharedBuffer::SharedBuffer(Backend& backend, std::size_t bytes)
    : backend_(backend),
      interop_(backend.interop()),
      used_(bytes),
      drawn_(std::make_unique<gl::Buffer>(bytes)) {
  try {
    if (interop_ != nullptr) device_ = interop_->share(*drawn_, bytes);
  } catch (const Error& error) {
    backend.use_copy_path(error.what());
    interop_ = nullptr;
  }
  if (device_) return;
  device_ = backend.allocate(bytes);
  staging_ = backend.staging_.lock();
  if (!staging_) backend.staging_ = staging_ = std::make_shared<gl::Ring>(make_staging());
}

SharedBuffer::SharedBuffer(Backend& backend, gl::Buffer borrowed, std::size_t bytes)
    : backend_(backend),
      interop_(backend.interop()),
      used_(bytes),
      drawn_(std::make_unique<gl::Buffer>(std::move(borrowed))),
      device_(interop_->share(*drawn_, bytes)) {}

SharedBuffer::~SharedBuffer() = default;

void SharedBuffer::read_as_drawn(std::span<std::byte> to, std::size_t offset) const {
  drawn_->read(offset, to);
}

MappedBuffers::MappedBuffers(std::span<SharedBuffer* const> buffers) {
  for (SharedBuffer* buffer : buffers) {
    if (buffer->interop_ == nullptr) {
      copied_.at(copied_count_++) = buffer;
    } else {
      if (first_mapped_ == nullptr) first_mapped_ = buffer;
      mapped_.at(mapped_count_++) = buffer->device_.get();
    }
  }
  if (first_mapped_ != nullptr) hand_over(*first_mapped_, &Interop::map);
}

MappedBuffers::~MappedBuffers() {
  try {
    give_back();
  } catch (const Error&) {
    // The scope is being left by an earlier error, and that is the one to report.
  }
}

void MappedBuffers::unmap() {
  give_back();
  for (const SharedBuffer* buffer : std::span(copied_).first(copied_count_))
    upload(buffer->backend_, *buffer->device_, *buffer->staging_, *buffer->drawn_, buffer->used_);
}

void MappedBuffers::hand_over(const SharedBuffer& first,
                              void (Interop::*call)(std::span<Buffer* const>)) {
  try {
    (first.interop_->*call)({mapped_.data(), mapped_count_});
  } catch (const Error& error) {
    if (!first.drawn_->borrowed()) first.backend_.use_copy_path(error.what());
    throw;
  }
}

void MappedBuffers::give_back() {
  if (const SharedBuffer* first = std::exchange(first_mapped_, nullptr)) {
    hand_over(*first, &Interop::unmap);
  }
}

}  // namespace spindrift
