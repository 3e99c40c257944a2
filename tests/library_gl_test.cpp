#include <thread>

#include "core/format.h"
#include "gl/program.h"
#include "support/desktop.h"
#include "support/library.h"

namespace spindrift::test {
namespace {

using Registration = Handle<spindrift_gl_buffer*, spindrift_gl_buffer_close>;

// A game's buffer, which starts full of the letter x.
struct GamesBuffer {
  explicit GamesBuffer(std::size_t bytes, bool immutable = false) : untouched(bytes, 'x') {
    glBindBuffer(GL_ARRAY_BUFFER, object.name());
    immutable
        ? glBufferStorage(GL_ARRAY_BUFFER, std::ssize(untouched), untouched.data(), 0)
        : glBufferData(GL_ARRAY_BUFFER, std::ssize(untouched), untouched.data(), GL_DYNAMIC_COPY);
  }

  [[nodiscard]] Registration registered(const BackendHandle& library) const {
    spindrift_gl_buffer* buffer = nullptr;
    check(spindrift_gl_buffer_register(library.get(), object.name(), &buffer));
    return Registration(buffer);
  }

  [[nodiscard]] std::string contents() const {
    std::string bytes = untouched;
    glBindBuffer(GL_ARRAY_BUFFER, object.name());
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, std::ssize(bytes), bytes.data());
    return bytes;
  }

  gl::Object<gl::Kind::buffer> object;
  std::string untouched;
};

spindrift_output at(const Registration& buffer, std::size_t offset) {
  return {nullptr, 0, buffer.get(), offset};
}

// Every binding of a program or a buffer that OpenGL 4.3 has, short of the vertex arrays'.
std::vector<GLint64> bindings() {
  std::vector<GLint64> all;
  for (const GLenum name :
       {GL_CURRENT_PROGRAM, GL_ARRAY_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING,
        GL_COPY_WRITE_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_BINDING,
        GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_ACTIVE_TEXTURE,
        GL_DISPATCH_INDIRECT_BUFFER_BINDING, GL_VERTEX_ARRAY_BINDING}) {
    glGetInteger64v(name, &all.emplace_back());
  }
  for (const GLenum name : {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                            GL_UNIFORM_BUFFER_SIZE, GL_SHADER_STORAGE_BUFFER_BINDING,
                            GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE}) {
    for (GLuint slot = 0; slot < 8; ++slot) glGetInteger64i_v(name, slot, &all.emplace_back());
  }
  all.push_back(gl::current_handles().context);
  all.push_back(glGetError());
  return all;
}

class LibraryInGl : public OnEachBackend {
 protected:
  const spindrift_grid grid{{37, 21, 2}, {5, -6, 7, 0}, 1};
  const std::vector<glm::vec4> places = random_points(77, 300);
  const spindrift_points points = scattered(places);
};
TEST_ON_EACH_BACKEND(LibraryInGl);

TEST_P(LibraryInGl, WritesItsPartOfABufferAndNoMoreOnEitherPath) {
  for (const unsigned flags : {0, int{SPINDRIFT_FORCE_COPY}}) {
    const BackendHandle library = open_library(GetParam(), SPINDRIFT_USE_GL | flags);
    spindrift_backend_info info{};
    check(spindrift_backend_describe(library.get(), &info));
    EXPECT_EQ(info.transfer, flags != 0 ? "copy" : name_of(backend->info().transfer));

    const SceneHandle noise = load(library, "field", {{"layer2.octaves", "2"}});
    const SceneHandle empty = load(library, "field", {{"noise.state", "muted"}});
    const SceneHandle flow = load(library, "flow", {{"particles.count", "333"}});
    const SceneHandle grains = load(library, "grains", {{"particles.count", "222"}});
    for (const std::size_t offset : {0, 10'004}) {
      const GamesBuffer buffer(20'000, offset > 0 && gl::has_extension("GL_ARB_buffer_storage"));
      const Registration registration = buffer.registered(library);
      const spindrift_output output = at(registration, offset);
      std::string expected = buffer.untouched;
      const auto expect_written = [&](const std::string& bytes, const char* what) {
        EXPECT_TRUE(buffer.contents() == expected.replace(offset, bytes.size(), bytes))
            << what << " at " << offset << " by " << info.transfer;
      };

      for (const SceneHandle* scene : {&empty, &noise}) {
        check(spindrift_fill(scene->get(), &grid, &output));
        expect_written(bytes_of(fill(*scene, grid)), "a grid");
      }
      for (const SceneHandle* scene : {&flow, &grains}) {
        check(spindrift_particles_read(scene->get(), &output));
        expect_written(bytes_of(read_particles(*scene)), "particles");
      }
      const spindrift_output behind = at(registration, offset + points.count * sizeof(float));
      check(spindrift_sample(noise.get(), &points, &output, &behind));
      const Sampled found = sample(noise, points);
      expect_written(bytes_of(found.values) + bytes_of(found.gradients), "points");
    }
  }
}

// The buffer is more than llvmpipe's shaders can address.
TEST_P(LibraryInGl, FillsAGridOfSeveralBands) {
  const BackendHandle library = open_library(GetParam(), SPINDRIFT_USE_GL);
  const SceneHandle scene = load(library, "field", {{"noise.octaves", "1"}});
  const spindrift_grid large{{4099, backend->info().gpu ? 8200U : 300U, 1}, {}, 0};
  const GamesBuffer buffer(130 << 20);
  const Registration registration = buffer.registered(library);
  const spindrift_output output = at(registration, 0);
  check(spindrift_fill(scene.get(), &large, &output));
  const std::string expected = bytes_of(fill(scene, large)) + "xxxx";
  EXPECT_TRUE(buffer.contents().starts_with(expected));
}

TEST_P(LibraryInGl, LeavesTheContextAsItWas) {
  const GamesBuffer buffer(20'000);
  const GamesBuffer other(4096);
  const gl::Program program{gl::embedded_stage("shaders/clear.comp")};
  program.use();
  glBindBufferRange(GL_UNIFORM_BUFFER, 0, other.object.name(), 256, 512);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, other.object.name());
  for (GLuint slot = 2; slot < 8; ++slot) {
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, slot, other.object.name(), 256 * slot, 64);
  }
  glBindBuffer(GL_SHADER_STORAGE_BUFFER, 0);
  glBindBuffer(GL_COPY_READ_BUFFER, buffer.object.name());
  glBindBuffer(GL_COPY_WRITE_BUFFER, other.object.name());
  const std::vector<GLint64> before = bindings();

  for (const unsigned flags : {0, int{SPINDRIFT_USE_GL}}) {
    const BackendHandle library = open_library(GetParam(), flags);
    const SceneHandle scene = load(library, "field", {{"layer2.octaves", "2"}});
    sample(scene, points);
    EXPECT_EQ(bindings(), before);
    if (flags == 0) continue;
    const Registration registration = buffer.registered(library);
    for (const spindrift_output output : {at(registration, 0), at(registration, 4)}) {
      check(spindrift_fill(scene.get(), &grid, &output));
      EXPECT_EQ(bindings(), before);
    }
  }
  EXPECT_EQ(bindings(), before);
  EXPECT_EQ(other.contents(), other.untouched);
  EXPECT_EQ(glIsBuffer(buffer.object.name()), GL_TRUE);
}

TEST_P(LibraryInGl, RefusesABufferThatItCannotSafelyWrite) {
  const BackendHandle library = open_library(GetParam(), SPINDRIFT_USE_GL);
  const SceneHandle scene = load(library, "field");
  const GamesBuffer buffer(8000);
  const Registration registration = buffer.registered(library);
  const auto fills = [&](const SceneHandle& which, std::size_t offset = 0) {
    const spindrift_output output = at(registration, offset);
    return spindrift_fill(which.get(), &grid, &output);
  };
  const BackendHandle without_gl = open_library(BackendKind::cpu);
  spindrift_gl_buffer* none = nullptr;
  EXPECT_TRUE(refused(spindrift_gl_buffer_register(library.get(), 9999, &none), "no buffer"));
  EXPECT_TRUE(refused(spindrift_gl_buffer_register(without_gl.get(), buffer.object.name(), &none),
                      "SPINDRIFT_USE_GL"));
  EXPECT_TRUE(refused(fills(load(without_gl, "field")), "another backend"));
  EXPECT_TRUE(refused(fills(scene, 4000), "room for 4000"));
  std::thread([&] {
    context->enter_background();
    EXPECT_TRUE(refused(fills(scene), "must be current"));
    EXPECT_TRUE(refused(spindrift_scene_close(scene.get()), "must be current"));
    context->leave_background();
  }).join();
  GL_FUNCTION(glMapBuffer)(GL_ARRAY_BUFFER, GL_READ_ONLY);
  EXPECT_TRUE(refused(fills(scene), "is mapped"));
  GL_FUNCTION(glUnmapBuffer)(GL_ARRAY_BUFFER);
  EXPECT_EQ(buffer.contents(), buffer.untouched);

  EXPECT_EQ(fills(scene), SPINDRIFT_OK);
  if (backend->info().transfer == Transfer::shared) return;  // What follows is undefined there.
  glBufferData(GL_ARRAY_BUFFER, 7000, nullptr, GL_DYNAMIC_COPY);
  EXPECT_TRUE(refused(fills(scene), "register it again"));
}

TEST_P(LibraryInGl, TheExampleDrawsInItsOwnWindow) {
  const Desktop desktop;
  const Folder folder;
  Process example(
      folder, formatted("DISPLAY={} gl_window field {}", desktop.display(), name_of(GetParam())));
  ASSERT_TRUE(eventually([&] { return desktop.colours() > 100; }));
  desktop.xdotool("search --name libspindrift mousemove --window %1 9 9 keydown Escape");
  const Process::Result result = example.wait();
  desktop.xdotool("keyup Escape");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, testing::StartsWith(formatted("{} on ", name_of(GetParam()))));
}

}  // namespace
}  // namespace spindrift::test
