#include "stress/vitals.h"

#include <dlfcn.h>
#include <gtest/gtest.h>
#include <link.h>
#include <malloc.h>

#include <algorithm>
#include <cmath>

#include "simulations/registry.h"

// There when a sanitizer has taken the place of malloc.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" [[gnu::weak, gnu::visibility("default")]] std::size_t
__sanitizer_get_current_allocated_bytes();
// NOLINTEND(bugprone-reserved-identifier)

namespace spindrift::test {
namespace {

std::size_t heap_in_use() {
  if (__sanitizer_get_current_allocated_bytes != nullptr)
    return __sanitizer_get_current_allocated_bytes();
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace

void fail_on_gl_errors() {
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(
      [](GLenum source, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message, const void*) {
        // A mistake in a user's kernel is no mistake of the program's.
        if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
        if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) {
          ADD_FAILURE() << "OpenGL: " << message;
        }
      },
      nullptr);
}

void keep_drivers_loaded() {
  for (const link_map* library = _r_debug.r_map; library != nullptr; library = library->l_next) {
    dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD);
  }
}

bool is_finite(const Lab& lab) {
  View& scene = lab.scene();
  if (type_of(lab.running().settings).has(Output::Kind::attribute)) {
    bool finite = true;
    read_positions(scene.simulation(), lab.backend(), [&](std::span<const glm::vec3> positions) {
      for (const glm::vec3 at : positions) finite &= std::isfinite(at.x + at.y + at.z);
    });
    return finite;
  }
  // A picture and a surface have no samples, and a grid at rest has no new ones.
  if (scene.probe() == nullptr || scene.shared_buffers().empty()) return true;
  std::vector<float> samples(scene.simulation().items());
  scene.shared_buffers().front()->read_as_drawn(std::as_writable_bytes(std::span(samples)));
  return std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); });
}

Footprint::Footprint(const Lab& lab) : heap(static_cast<std::int64_t>(heap_in_use())) {
  for (const BackendKind kind : backend_kinds) {
    const auto backend = lab.opened(kind)->value_or(nullptr);
    if (!backend) continue;
    allocated += backend->memory_in_use();
    if (gpu == 0 && backend->info().gpu) gpu = -static_cast<std::int64_t>(backend->free_memory());
  }
  // Drivers hand out small numbers as names.
  for (GLuint name = 1; name < 1 << 18; ++name) gl_objects += glIsBuffer(name) + glIsTexture(name);
}

}  // namespace spindrift::test
