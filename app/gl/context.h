// An OpenGL context, with or without a window.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/handle.h"
#include "core/timestamp.h"

namespace spindrift::gl {

// Two contexts that share their objects: one draws, and one compiles on another thread.
class Context : NonMovable {
 public:
  virtual ~Context() = default;

  // Makes the second context current on the calling thread, or releases it.
  virtual void enter_background() = 0;
  virtual void leave_background() = 0;
};

// Makes a context that shows nothing, current on this thread. On Linux it needs no display.
std::unique_ptr<Context> open_headless(int device);

// To be called once a new context is current. Throws if it is older than OpenGL 4.3.
void load_functions();

// The rest are about the context that is current on the calling thread.
struct Driver {
  std::string vendor, renderer, version;
  bool software = false;
};
Driver current_driver();
bool is_software();

bool has_extension(std::string_view name);

struct NativeHandles {
  enum class Api { none, egl, glx, wgl } api = Api::none;
  std::intptr_t display = 0, context = 0;
};
NativeHandles current_handles();
inline bool has_context() { return current_handles().api != NativeHandles::Api::none; }

using Address = void (*)();
Address find_function(const char* name);
// Advice, for a message.
std::string_view how_to_draw_on_nvidia();

std::unique_ptr<Timestamp> make_timestamp();

}  // namespace spindrift::gl
