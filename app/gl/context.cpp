#include "gl/context.h"

#include <charconv>
#include <mutex>

#include "core/error.h"
#include "gl/objects.h"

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

// The addresses lead to whichever context is current, so one set serves them all.
void load_functions() {
  static std::once_flag once;
  std::call_once(once, [] {
#define SPINDRIFT_LOAD(name) name = reinterpret_cast<decltype(name)>(find_function(#name));
    SPINDRIFT_GL_FUNCTIONS(SPINDRIFT_LOAD)
#undef SPINDRIFT_LOAD
  });
  std::pair version{0, 0};
  const std::string text = string_of(GL_VERSION);
  const char* dot = std::from_chars(text.data(), text.data() + text.size(), version.first).ptr;
  if (*dot == '.') std::from_chars(dot + 1, text.data() + text.size(), version.second);
  if (version < std::pair(4, 3))
    throw Error("OpenGL 4.3 is needed, and this driver offers {}", text);
}

bool has_extension(std::string_view name) {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  for (GLint i = 0; i < count; ++i) {
    if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i))) return true;
  }
  return false;
}

Driver current_driver() {
  return {string_of(GL_VENDOR), string_of(GL_RENDERER), string_of(GL_VERSION), is_software()};
}

bool is_software() {
  const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return renderer.contains("llvmpipe") || renderer.contains("softpipe") ||
         renderer.contains("SwiftShader");
}

std::unique_ptr<Timestamp> make_timestamp() {
  if (is_software()) return std::make_unique<SoftwareTimestamp>();
  return std::make_unique<QueryTimestamp>();
}

}  // namespace spindrift::gl
