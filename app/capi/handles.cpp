#include "capi/handles.h"

#include <set>

namespace spindrift::capi {
namespace {

// An array, so that there is room for the message when memory has run out.
std::span<char> last_error() {
  thread_local std::array<char, 2048> message{};
  return message;
}

}  // namespace

spindrift_status failure(spindrift_status status, std::string_view why) noexcept {
  const std::span<char> message = last_error();
  message[why.copy(message.data(), message.size() - 1)] = '\0';
  return status;
}

spindrift_status current_failure() noexcept try { throw; } catch (const Interrupted& error) {
  return failure(SPINDRIFT_INTERRUPTED, error.what());
} catch (const InputError& error) {
  return failure(SPINDRIFT_BAD_INPUT, error.what());
} catch (const Unavailable& error) {
  return failure(SPINDRIFT_UNAVAILABLE, error.what());
} catch (const std::bad_alloc&) {
  return failure(SPINDRIFT_FAILED, "memory has run out");
} catch (const std::exception& error) {
  return failure(SPINDRIFT_FAILED, error.what());
} catch (...) {
  return failure(SPINDRIFT_FAILED, "a driver failed without a reason");
}

Destination room_in(const spindrift_output* output, std::size_t count, std::size_t each,
                    std::string_view name) {
  const spindrift_gl_buffer* buffer = given(output, name)->gl_buffer;
  return destination_of(*output, buffer != nullptr ? buffer->contents.get() : nullptr, count, each,
                        name);
}

const char* lasting(std::string_view text) {
  static std::mutex mutex;
  static std::set<std::string, std::less<>> texts;
  const std::scoped_lock lock(mutex);
  const auto known = texts.find(text);
  return (known != texts.end() ? known : texts.emplace(text).first)->c_str();
}

}  // namespace spindrift::capi

const char* spindrift_last_error() { return spindrift::capi::last_error().data(); }
