// Times shaders on each backend, beside the same text compiled by the OpenGL driver itself.
//
//   spindrift_shader_bench WIDTH BACKEND,... FILE...
//
// The picture is 16 by 9, at 3 seconds. The driver gets it as a compute shader, so it must have one
// pass, and no derivative, channel, PARAM or noise of Spindrift's.

#include <algorithm>
#include <numeric>

#include "compute/open.h"
#include "core/error.h"
#include "core/text.h"
#include "gl/context.h"
#include "gl/program.h"
#include "language/read_kernel.h"
#include "language/sections.h"
#include "simulations/shader/shader.h"
#include "timing/statistics.h"

namespace spindrift::bench {
namespace {

struct Timed {
  double compile_ms = 0, ms = 0;
  std::vector<std::uint8_t> pixels{};
};

// The median of at least three rounds, and of as many as fit in a tenth of a second.
double median_ms(Timestamp& start, Timestamp& end, int runs, const std::function<void()>& run,
                 const std::function<void()>& finish) {
  std::vector<double> rounds;
  run();
  finish();
  for (const auto began = Clock::now();
       rounds.size() < 3 || milliseconds(Clock::now() - began) < 100;) {
    start.mark();
    for (int i = 0; i < runs; ++i) run();
    end.mark();
    finish();
    rounds.push_back(end.ms_since(start) / runs);
  }
  return median(std::move(rounds));
}

Timed time_directly(const Path& path, glm::ivec2 size) {
  constexpr std::string_view before = R"(layout(local_size_x = 8, local_size_y = 8) in;
    layout(std430, binding = 0) buffer Pixels { uint the_pixels[]; };
    uniform vec3 iResolution; uniform float iTime; uniform vec4 iMouse; uniform int iFrame;
    #define iGlobalTime iTime
  )";
  constexpr std::string_view after = R"(
    void main() {
      uvec2 at = gl_GlobalInvocationID.xy, size = uvec2(iResolution.xy);
      vec4 colour = vec4(0.0);
      if (at.x >= size.x || at.y >= size.y) return;
      mainImage(colour, vec2(at) + 0.5);
      the_pixels[at.y * size.x + at.x] = packUnorm4x8(vec4(colour.rgb, 1.0));
    })";
  const auto began = Clock::now();
  const gl::Program program{
      {GL_COMPUTE_SHADER, path.string(),
       formatted("{}{}{}", before, language::plain_text(read_file(path, KernelFile::largest)),
                 after)}};
  Timed timed{.compile_ms = milliseconds(Clock::now() - began),
              .pixels = std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)};
  const gl::Buffer pixels(timed.pixels.size());
  program.set("iResolution", glm::vec3(size, 1));
  program.set("iTime", 3.0);
  program.set("iFrame", 1);
  const auto run = [&] {
    program.use();
    pixels.bind_storage(0);
    glDispatchCompute((size.x + 7) / 8, (size.y + 7) / 8, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
  };
  timed.ms = median_ms(*gl::make_timestamp(), *gl::make_timestamp(), gl::is_software() ? 1 : 5, run,
                       [] { glFinish(); });
  pixels.read(0, std::as_writable_bytes(std::span(timed.pixels)));
  return timed;
}

Timed time_on(Backend& backend, const ShaderParams& params, glm::ivec2 size) {
  const auto began = Clock::now();
  for (const KernelId id : Shader::kernels(Settings::from(params))) backend.kernel(id);
  Timed timed{.compile_ms = milliseconds(Clock::now() - began)};
  Shader shader;
  shader.configure(backend, params, size);
  shader.advance(fixed_step);
  shader.advance(std::chrono::seconds(3));
  const auto pixels = backend.allocate(std::size_t{4} * size.x * size.y);
  timed.ms = median_ms(
      *backend.make_timestamp(), *backend.make_timestamp(), backend.info().gpu ? 5 : 1,
      [&] { shader.step({}, {Target::Form::pixels, std::array{pixels.get()}}); },
      [&] { backend.finish(); });
  timed.pixels = read_all<std::uint8_t>(backend, *pixels);
  return timed;
}

// In levels of 255.
double mean_difference(const Timed& a, const Timed& b) {
  return std::transform_reduce(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0.0, std::plus(),
                               [](int one, int other) { return std::abs(one - other); }) /
         static_cast<double>(a.pixels.size());
}

void compare(const Path& path, glm::ivec2 size,
             std::span<const std::unique_ptr<Backend>> backends) {
  const Timed direct = time_directly(path, size);
  print_result("{:<32} direct       {:9.3f} ms, compiled in {:.0f}\n", path.stem().string(),
               direct.ms, direct.compile_ms);
  const UserKernel kernel{read_kernel(path)};
  for (const std::unique_ptr<Backend>& backend : backends) {
    for (const bool fast : {false, true}) {
      if (fast && backend->info().kind == BackendKind::cpu) continue;
      const Timed ours = time_on(*backend, {.kernel = kernel, .has_fast_maths = fast}, size);
      print_result(
          "{:<32} {:<6} {:<5} {:9.3f} ms, {:.2f} of direct, compiled in {:.0f}, differs by "
          "{:.2f}\n",
          path.stem().string(), name_of(backend->info().kind), fast ? "fast" : "exact", ours.ms,
          ours.ms / direct.ms, ours.compile_ms, mean_difference(ours, direct));
      std::fflush(stdout);
    }
  }
}

void run(std::span<char*> arguments) {
  if (arguments.size() < 4)
    throw InputError("usage: spindrift_shader_bench WIDTH BACKEND,... FILE...");
  const int width = std::stoi(arguments[1]);
  const auto context = gl::open_headless(0);
  std::vector<std::unique_ptr<Backend>> backends;
  for (const BackendKind kind : backend_kinds) {
    if (std::ranges::contains(split(arguments[2], ','), name_of(kind)))
      backends.push_back(open_backend(kind, {}));
  }
  for (const char* path : arguments.subspan(3)) {
    try {
      compare(path, {width, width * 9 / 16}, backends);
    } catch (const Error& error) {
      print_message("{}\n", printable(error.what()));
    }
  }
}

}  // namespace
}  // namespace spindrift::bench

int main(int argc, char** argv) try {
  spindrift::bench::run({argv, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
