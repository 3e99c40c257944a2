#include "gl/context.h"

#include "core/error.h"
#include "gl/objects.h"

#include <EGL/egl.h>
#include <GL/glx.h>

namespace spindrift::gl {
namespace {

std::string string_of(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

class QueryTimestamp final : public Timestamp {
 public:
  void mark() override { glQueryCounter(query_.name(), GL_TIMESTAMP); }

  [[nodiscard]] bool reached() const override { return result(GL_QUERY_RESULT_AVAILABLE) != 0; }

  [[nodiscard]] double ms_since(const Timestamp& earlier) const override {
    const GLint64 start = static_cast<const QueryTimestamp&>(earlier).result(GL_QUERY_RESULT);
    return static_cast<double>(result(GL_QUERY_RESULT) - start) * 1e-6;
  }

 private:
  [[nodiscard]] GLint64 result(GLenum what) const {
    GLint64 value = 0;
    glGetQueryObjecti64v(query_.name(), what, &value);
    return value;
  }

  Query query_;
};

// A software renderer runs compute shaders at once but answers queries when it next rasterises, so
// its queries would miss them. Waiting for it costs little: it has only these same cores.
class SoftwareTimestamp final : public HostTimestamp {
 public:
  void mark() override {
    glFinish();
    HostTimestamp::mark();
  }
};

}  // namespace

void load_functions() {
  glewExperimental = GL_TRUE;
  const GLenum status = glewInit();
  // GLEW looks for GLX last, and reports its absence under EGL although every function has loaded.
  if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
    throw Error("cannot load OpenGL: {}",
                reinterpret_cast<const char*>(glewGetErrorString(status)));
  }
  if (GLEW_VERSION_4_3 == GL_FALSE || glDispatchCompute == nullptr) {
    throw Error("OpenGL 4.3 is needed, and this driver offers {}", string_of(GL_VERSION));
  }
}

Driver current_driver() {
  Driver driver{string_of(GL_VENDOR), string_of(GL_RENDERER), string_of(GL_VERSION)};
  for (const char* name : {"llvmpipe", "softpipe", "SwiftShader"}) {
    driver.software |= driver.renderer.contains(name);
  }
  return driver;
}

NativeHandles current_handles() {
  const auto number = [](auto* handle) { return reinterpret_cast<std::intptr_t>(handle); };
  if (EGLContext context = eglGetCurrentContext()) {
    return {NativeHandles::Api::egl, number(eglGetCurrentDisplay()), number(context)};
  }
  if (GLXContext context = glXGetCurrentContext()) {
    return {NativeHandles::Api::glx, number(glXGetCurrentDisplay()), number(context)};
  }
  return {};
}

std::unique_ptr<Timestamp> make_timestamp() {
  if (current_driver().software) return std::make_unique<SoftwareTimestamp>();
  return std::make_unique<QueryTimestamp>();
}

}  // namespace spindrift::gl
