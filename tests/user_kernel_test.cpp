// What users' kernels compute on each backend.

#include <numeric>

#include "compute/cuda/compiler.h"
#include "core/format.h"
#include "core/text.h"
#include "simulations/catalog.h"
#include "simulations/flow/flow.h"
#include "simulations/user/examples.h"
#include "support/commands.h"
#include "support/glsl_samples.h"
#include "support/noise.h"
#include "support/tampered_backend.h"
#include "support/user_kernels.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class UserKernels : public OnEachBackend {
 protected:
  void expect_answers(std::string_view text) {
    std::vector<float> inputs;
    std::vector<float> answers;
    for (const std::string_view line : split(text, '\n')) {
      const std::size_t answer = line.find(";  // ");
      if (answer == std::string_view::npos) continue;
      inputs.push_back(static_cast<float>(inputs.size()));
      answers.push_back(std::stof(std::string(line.substr(answer + 6))));
    }
    EXPECT_THAT(applied(*backend, kernel_of(text), inputs),
                testing::Pointwise(testing::FloatNear(1e-3), answers));
  }
};
TEST_ON_EACH_BACKEND(UserKernels);

TEST_P(UserKernels, TakeEveryWayThroughALongChainOfTests) {
  constexpr int count = 100;
  const auto chain = [](std::string_view each) {
    std::string text;
    for (int i = 0; i < count; ++i) vappend(text, each, std::make_format_args(i));
    return text;
  };
  std::vector<float> expected = counting(count);
  for (float& each : expected) each = each * (each + 1);
  for (const std::string& body :
       {chain("if (a == {0}.) return a * {0}. + a;"),
        chain("if (a == {0}.) b = a * {0}. + a; else ") + ';',
        "switch (int(a)) {" + chain("case {0}: b = a * {0}. + a; break;") + '}',
        "while (b < 0.) {" + chain("if (a == {0}.) {{ b = a * {0}. + a; continue; }}") + '}'}) {
    const UserKernel kernel =
        kernel_of("float apply(float a) { float b = -1.; " + body + " return b; }");
    EXPECT_EQ(applied(*backend, kernel, counting(count)), expected) << body.substr(0, 60);
  }
}

TEST_P(UserKernels, HaveTheWholeDialect) { expect_answers(every_feature); }

TEST_P(UserKernels, MayBeWrittenAsShadersAre) { expect_answers(shader_habits); }

TEST_P(UserKernels, HaveAllOfGlsl) { expect_answers(whole_language); }

TEST_P(UserKernels, CallNoiseOfTheRightRangeAndMeanInEachDimension) {
  UserKernel kernel = kernel_of(R"(PARAM(int, which, 0, 0, 4)
    PARAM(int, axes, 2, 2, 4)
    #define NOISE(p) (which == 0 ? perlin(p) : which == 1 ? simplex(p) : which == 2 ? cellular(p) \
                    : which == 3 ? random(p) : dot(curl(p), curl(p)))
    float apply(float a) {
      vec4 p = fract(a * vec4(0.8566749, 0.7338919, 0.6287067, 0.5385973)) * 90.0 - 45.0;
      return axes == 2 ? NOISE(p.xy) : axes == 3 ? NOISE(p.xyz) : NOISE(p);
    })");
  for (const auto& [axes, nearest] : {std::pair{2, 0.43}, {3, 0.52}, {4, 0.58}}) {
    kernel.set("kernel.axes", std::to_string(axes));
    const std::array<glm::vec3, 5> lowest_mean_highest{
        {{-1, 0, 1}, {-1, 0, 1}, {0, nearest, 1.3}, {0, 0.5, 1}, {0, 1, axes == 2 ? 6 : 12}}};
    for (int which = 0; const glm::vec3 expected : lowest_mean_highest) {
      SCOPED_TRACE(formatted("noise {} in {}D", which, axes));
      kernel.set("kernel.which", std::to_string(which++));
      const std::vector<float> values = applied(*backend, kernel, counting(8000));
      const auto [lowest, highest] = std::ranges::minmax(values);
      EXPECT_GE(lowest, expected.x);
      EXPECT_LE(highest, expected.z);
      EXPECT_GT(highest - lowest, 0.4 * (expected.z - expected.x));
      EXPECT_NEAR(std::reduce(values.begin(), values.end()) / 8000, expected.y, 0.04);
    }
  }
}

TEST_P(UserKernels, TakeTheBottomLayersPlaceAtItsCoordinates) {
  Settings settings = load_scene("field");
  settings.attach(kernel_of("PARAM(float, k, 1, 0, 1000)\nfloat field(float x, float y, float t) { "
                            "return x < 3.1 ? log(-y) : x + 10.0 * y + k * t; }")
                      .file);
  for (const char* assignment : {"noise.frequency=0.25", "noise.offset=2,1,0,0", "Kernel.K=100"})
    settings.assign(assignment);
  NoiseFrame view = frame_of(settings, std::chrono::seconds(2));
  view.region = {{4, 8, 0, 0}, {2, 2, 2}};
  EXPECT_THAT(fill(*backend, view),
              testing::ElementsAre(0, 233.25, 0, 235.75, 0, 258.25, 0, 260.75));
}

TEST_P(UserKernels, FillALargeGridInSeveralLaunches) {
  Settings settings = load_scene("field");
  settings.attach(
      kernel_of("float field(float x, float y, float t) { return y + 1000.0 * t; }").file);
  settings.assign("noise.frequency=1");
  NoiseFrame view = frame_of(settings, {});
  TamperedBackend watched(std::move(backend));
  watched.before_launch = [](KernelId, Launch& launch) {
    EXPECT_LE(launch.extent.volume(), 8 << 20);
  };
  for (const Extent size : {Extent{9000, 1000}, Extent{100, 1000, 90}}) {
    view.region.size = size;
    const Samples samples = fill(watched, view);
    for (std::size_t row = 0; row < std::size_t{size.y} * size.z; ++row)
      ASSERT_EQ(samples.at(row * size.x), row);
  }
}

TEST_P(UserKernels, PushParticles) {
  const FlowParams params{.count = 999,
                          .lifetime = 60,
                          .speed = 0,
                          .forces = {.inertia = 1, .obstacle = {}},
                          .emitter = {.shape = EmitterShape::point, .position = {0, 1, 0}},
                          .kernel = kernel_of("vec3 force(vec3 at, vec3 velocity, float t) { "
                                              "return velocity + vec3(2, -at.y, 6.0 * t); }")};
  Flow flow;
  flow.configure(*backend, params);
  flow.advance(std::chrono::seconds(1));
  // The velocity cancels the drag, which leaves t², a cosine and t³.
  for (const glm::vec4 state :
       read_all<glm::vec4>(*backend, *flow.particles().slabs().front().states)) {
    if (state.w > 0.02) {
      ASSERT_LT(glm::distance(glm::vec3(state), {1, std::cos(1), 1}), 0.04);
    }
  }
}

TEST_P(UserKernels, AreStoppedAtTheLoopThatNeverEnds) {
  UserKernel kernel = kernel_of(R"(PARAM(int, endless, 0, 0, 2)
    float apply(float a) {
      for (int i = 0; i < 3 || (endless == 1 && a > 900.0); i++) {
        for (int j = 0; j < 40 || endless == 2; j++) a += 1e-9;
      }
      return a;
    })");
  for (const auto& [endless, place] : {std::pair{"1", "mine.h:3: "}, {"2", "mine.h:4: "}}) {
    kernel.set("kernel.endless", endless);
    EXPECT_THAT([&] { applied(*backend, kernel, counting(200'000)); },
                fails_with<KernelStopped>(formatted("{}this loop was stopped", place)));
  }
  kernel.set("kernel.endless", "0");
  EXPECT_EQ(applied(*backend, kernel, {5}).front(), 5);
}

// Each item stays under the limit of Mesa's software renderer, but its vector as a whole does not.
TEST_P(UserKernels, NeverGiveAResultThatWasCutOff) {
  const UserKernel kernel = kernel_of(R"(float apply(float a) {
      uint sum = 0u;
      for (int i = 0; i < 8; i++) {
        for (int j = 0; j < (i == int(a) % 8 ? 20000 : 1); j++) sum = sum * 3u + 1u;
      }
      return float(sum >> 8);
    })");
  std::uint32_t sum = 0;
  for (int turn = 0; turn < 20'007; ++turn) sum = sum * 3 + 1;
  try {
    EXPECT_THAT(applied(*backend, kernel, counting(64)), testing::Each(sum >> 8));
  } catch (const KernelStopped& stop) {
    EXPECT_TRUE(GetParam() == BackendKind::gl && !backend->info().gpu) << stop.what();
    EXPECT_THAT(stop.what(), HasSubstr("choose another backend"));
  }
}

TEST(Nvrtc, CompilesAUsersKernel) {
  if (const auto why = why_no_nvrtc()) GTEST_SKIP() << *why;
  const UserKernel kernel = kernel_of(std::string(every_feature) +
                                      "float field(float x, float y, float t) { return x; }"
                                      "vec3 force(vec3 p, vec3 v, float t) { return curl(p); }");
  for (const Role role : {Role::field, Role::force, Role::apply}) {
    EXPECT_TRUE(cuda::compile_cubin(user_kernel_id(kernel, role), 86).starts_with("\177ELF"));
  }
  for (const std::string_view text : {shader_habits, whole_language})
    EXPECT_TRUE(cuda::compile_cubin(user_kernel_id(kernel_of(text), Role::apply), 86)
                    .starts_with("\177ELF"));
  for (const Example& example : examples()) {
    Settings settings = scene_for(example.kernel()).settings;
    if (example.name() == "temple") settings.assign("shader.maths=fast");
    for (const KernelId id : type_of(settings).kernels(settings))
      EXPECT_TRUE(id.user.text.empty() || cuda::compile_cubin(id, 86).starts_with("\177ELF"))
          << example.file;
  }
}

using KernelCommands = RunsCommands;

TEST_F(KernelCommands, VerifyEveryExample) {
  // Where both are sure to work, these two take turns.
  const bool in_turn =
      !wants_every_variant() && is_required(BackendKind::gl) && is_required(BackendKind::opencl);
  for (int turn = 0; const Example& example : examples()) {
    write_file(folder / example.file, example.text());
    const std::string_view backend = !in_turn ? "auto" : turn++ % 2 == 0 ? "opencl" : "gl";
    const auto [status, out, err] =
        run(formatted("verify --kernel {} --backend {}", example.file, backend));
    EXPECT_EQ(status, 0) << example.file << out << err;
    EXPECT_THAT(out, testing::Not(HasSubstr("differs"))) << example.file;
  }
}

TEST_F(KernelCommands, BenchAHashOfSinesAndAnApply) {
  write_file(folder / "hash.h",
             "float field(float x, float y, float t) { return fract(sin(127.1 * x + 311.7 * y) * "
             "43758.5453); }");
  write_file(folder / "sum.h", "float apply(float a, float b, float c) { return a + b * c; }");
  for (const char* arguments :
       {"hash.h --set field.resolution=64", "sum.h --set arrays.resolution=64"}) {
    const auto [status, out, err] =
        run(formatted("bench {} --size 9x9 --frames 1 --rounds 1 --backend gl", arguments));
    EXPECT_EQ(status, 0) << err;
    EXPECT_THAT(out, testing::AllOf(testing::HasSubstr(" 4K "),
                                    testing::ContainsRegex("gl +native .* identical")));
  }
}

TEST_F(KernelCommands, LetADebuggerStopAtALineAndShowItsVariables) {
  if (Process(folder, "gdb -batch -ex run true").wait().status != 0)
    GTEST_SKIP() << "gdb cannot run here";
  write_file(folder / "k.h",
             "float field(float x, float y, float t) {\n  vec2 at = vec2(2.5, t);\n  int n = -3;\n "
             " return at.x + float(n);\n}");
  const std::string out = Process(folder,
                                  "SPINDRIFT_CXXFLAGS=-O0 gdb -batch -ex 'set breakpoint pending "
                                  "on' -ex 'break k.h:4' -ex run "
                                  "-ex 'print user_at' -ex 'print user_n' --args spindrift export "
                                  "k.h -o a.npy --size 2 --backend cpu")
                              .wait()
                              .out;
  EXPECT_THAT(out, testing::AllOf(HasSubstr("user_field"), HasSubstr("{x = 2.5, y = 0}"),
                                  HasSubstr("= -3")));
}

TEST_F(KernelCommands, ExportAndBenchTakeAKernel) {
  write_file(folder / "k.h",
             "PARAM(float, k, 0, -1, 1)\nfloat field(float x, float y, float t) { return k; }");
  ASSERT_EQ(
      run("export field --kernel k.h --set kernel.k=1 --size 2 -o a.r16 --backend cpu").status, 0);
  EXPECT_EQ(folder.read("a.r16"), std::string(8, '\xFF'));
  EXPECT_THAT(
      run("bench --kernel k.h --sweep kernel.k=0,1 --set field.resolution=16 --size 9x9 --frames 1 "
          "--rounds 1 --backend gl")
          .out,
      testing::AllOf(testing::HasSubstr("field with kernel.k=1: 256 samples"),
                     testing::ContainsRegex("gl +native .* identical")));
}

TEST_F(KernelCommands, RefuseAMistakeWithStatusTwo) {
  write_file(folder / "k.h", "float field(float x, float y, float t) { return x; }");
  write_file(folder / "bad.h", "float field(float x, float y, float t) {\n return z; }");
  write_file(
      folder / "endless.h",
      "float field(float x, float y, float t) {\n while (x < 1e9) x = sin(x);\n return x; }");
  for (const auto& [arguments, words] :
       {std::pair{"--headless --kernel bad.h", "bad.h:2: "},
        {"export field -o a.png --kernel bad.h", "bad.h:2: "},
        {"export endless.h -o a.png --backend gl", "endless.h:2: "},
        {"endless.h --headless", "endless.h:2: "},
        {"bench --kernel bad.h", "bad.h:2: "},
        {"verify --kernel bad.h", "bad.h:2: "},
        {"--headless --kernel none.h", "No such file"},
        {"flow --headless --kernel k.h", "vec3 force("},
        {"grains --headless --kernel k.h", "takes no kernel"},
        {"params field --kernel k.h --set kernel.k=1", "it has none"},
        {"params field --set kernel.k=1", "no kernel is loaded"}}) {
    const auto [status, out, err] = run(arguments);
    EXPECT_EQ(status, 2) << arguments;
    EXPECT_THAT(err, HasSubstr(words));
  }
  EXPECT_FALSE(exists(folder / "a.png"));
}

}  // namespace
}  // namespace spindrift::test
