// Users' kernels: what their files may hold, and what they compute on each backend.

#include <rapidcheck.h>

#include <numeric>

#include "compute/cuda/compiler.h"
#include "core/format.h"
#include "core/text.h"
#include "language/read_kernel.h"
#include "params/scene_file.h"
#include "simulations/catalog.h"
#include "simulations/flow/flow.h"
#include "simulations/user/user_kernels.h"
#include "support/commands.h"
#include "support/noise.h"
#include "support/tampered_backend.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

UserKernel kernel_of(std::string_view text) { return {parse_kernel(text, "mine.h")}; }

// Each line of `apply` tries one part of the dialect, and its comment is the right answer.
constexpr std::string_view every_feature = R"(#pragma once
#define TWICE(x) (2 * helper(x))  /* A macro that calls a helper. */
PARAM(float, Gain, 1.5f, -2, 2.0)
PARAM(int, half, 3, 0, 9);
const float third = 1.0 / 3.0;
static const vec2 corner = vec2(3.0, 4.0);
const int squares[4] = {0, 1, 4, 9};
TABLE(float, halves, 2) = {0.5f, 0.25f};
struct Ray { vec3 origin; float length; };

float helper(const float x);
float fade(void) { return Gain; }
float shadows(float Gain) { return Gain; }
Ray load(float x) { Ray ray; ray.origin = vec3(x); ray.length = x + 1.0; return ray; }
static inline float helper(const float x) { return x * fade(); }

float looped(int count) {
  float sum = 0;
  for (int i = 0; i < 100; i++) {
    if (i == count) break;
    if (i % 2 == 1) continue;
    sum += float(i);
  }
  while (sum > 100.0) sum -= 1e2;
  return sum;
}

float apply(float a) {
  int line = int(a);
  vec3 v = vec3(1, 2, 2);
  vec4 sample = vec4(v, 4.0);
  if (line-- == 0) return TWICE(2.0);  // 6
  if (line-- == 0) return shadows(7.0) + third * 3.0;  // 8
  if (line-- == 0) return float(squares[min(half + 5, 3)]) + halves[1];  // 9.25
  if (line-- == 0) return load(2.0).origin.z + load(2.0).length;  // 5
  if (line-- == 0) return looped(half * 2 + 1);  // 12
  if (line-- == 0) return length(corner) + length(v) + length(sample) + distance(v, -v);  // 19
  if (line-- == 0) return dot(normalize(v), cross(v, vec3(corner, 0.0)) + v / 3.0);  // 1
  if (line-- == 0) return max(Gain, 0) + min(0, Gain) + clamp(Gain, 0, 1);  // 2.5
  if (line-- == 0) return mix(v, 2.0 * v, 0.25).y + clamp(v, 0.0, 1.5).z + max(v, 1.5).x;  // 5.5
  if (line-- == 0) return fract(-0.25) + mod(-1.0, 3.0) + mod(v, 2.0).x + fract(v * 0.3).y;  // 4.35
  if (line-- == 0) return step(1.5, v).x + smoothstep(0.0, 4.0, v).y + sign(-Gain);  // -0.5
  if (line-- == 0) return abs(floor(-v * 0.75)).x + ceil(Gain) + sqrt(sample).w;  // 5
  if (line-- == 0) return sin(asin(0.5)) + cos(acos(0.25)) + tan(atan(2.0)) + tanh(0.0);  // 2.75
  if (line-- == 0) return exp(log(3.0)) + pow(2.0, 3.0) + pow(v, v).y + atan2(1.0, -1.0);  // 17.35619
  v += 1.0;
  v *= v;
  if (line-- == 0) return v.x + float(uint(a) >> 1u);  // 11
  return perlin(vec3(3.0, -7.0, 2.0)) + 0x10;  // 16
})";

// The same, for what people bring from GLSL.
constexpr std::string_view shader_habits = R"(PARAM(float, step, 0.5, 0, 1)
PARAM(int, zero, 0, 0, 9)
const float PI = 3.25, TAU = 2. * PI, blend = 2., scale = 4.;
const int N = 3;
const vec3 tint = vec3(1, 2. / 4., 0);
const float weights[N] = float[N](.5, .25, PI);
struct Hit { float r, scale; vec3 p; bool inside; };
const Hit none = Hit(9., 1., vec3(0), false);
#define MODE 2
#define load(v) clamp(v, 0., 1.)
#define S smoothstep
#define float2 vec2
#if MODE == 1
mat2 shape(ivec2 p) { return mat2(1); }
#elif defined(MODE) && MODE / MODE == 1
highp float shape(const in vec2 _st) { return _st.y; }
#endif
#define SHAPE shape
float random(float n) { return n + 1.; }
float random(vec2 p) { return p.x * p.y; }
Hit closer(Hit a, struct Hit b) { if (a.r < b.r) { return a; } else return b; }

float apply(in float a) {
  int line = int(a);
  float random = random(2.), max = 2., half = .5, texture = 1., KIND = 2., out = 1., list[N];
  if (line-- == 0) return random + max + half + texture + KIND + out + step(step, 1.);  // 10.5
  if (line-- == 0) return random(vec2(2, 3)) + SHAPE(float2(1, 2)) + load(TAU) + S(0., 2., 1.);  // 9.5
  for (int i = 0; i < N; i++) list[i] = weights[i] * scale;
  if (line-- == 0) return list[2] + tint.g * blend + tint[0];  // 15
  Hit hit = closer(none, Hit(2., scale, tint.zyx, bool(N)));
  if (line-- == 0) return hit.inside ? hit.r + hit.scale + hit.p.b : 0.;  // 7
  vec4 q = vec4(vec2(1, 2), vec2(3, 4));
  q.xy = q.yx;
  q.wz *= vec2(2, 3);
  q.st /= N - 1;
  if (line-- == 0) return dot(q, vec4(1, q.wzy.xy, 10));  // 166
  if (line-- == 0) return sqrt(4) + pow(2, N) + mix(0, 4, .5) + float(abs(-N) % 2 + sign(-N));  // 12
  if (line-- == 0) return degrees(atan(1., -1.)) + cos(radians(60.)) + length(-2.);  // 137.5
  if (line-- == 0) return round(2.5) + trunc(-1.5) + exp2(3.) + log2(8.) + inversesqrt(4.);  // 12.5
  if (line-- == 0) return reflect(q.xy, vec2(0, 1)).y + cosh(0.) + sinh(0.) + fma(2., 3., 1.);  // 7.5
  if (line-- == 0) return uintBitsToFloat(floatBitsToUint(1.) | 0x400000u);  // 1.5
  int undefined = N / zero + N % zero;
  undefined /= zero;
  return min(float(abs(undefined) & 1), 0.) + a / a;  // 1
})";

class UserKernels : public OnEachBackend {
 protected:
  std::vector<float> applied(const UserKernel& kernel, const std::vector<float>& inputs) {
    const auto given = backend->allocate(std::span(inputs).size_bytes());
    const auto results = backend->allocate(given->bytes());
    write_all(*backend, *given, inputs);
    apply_user_kernel(*backend, kernel, inputs.size(), {given.get()}, *results);
    return read_all<float>(*backend, *results);
  }

  void expect_answers(std::string_view text) {
    std::vector<float> inputs;
    std::vector<float> answers;
    for (const std::string_view line : split(text, '\n')) {
      const std::size_t answer = line.find(";  // ");
      if (answer == std::string_view::npos) continue;
      inputs.push_back(static_cast<float>(inputs.size()));
      answers.push_back(std::stof(std::string(line.substr(answer + 6))));
    }
    EXPECT_THAT(applied(kernel_of(text), inputs),
                testing::Pointwise(testing::FloatNear(1e-3), answers));
  }
};
TEST_ON_EACH_BACKEND(UserKernels);

TEST_P(UserKernels, HaveTheWholeDialect) { expect_answers(every_feature); }

TEST_P(UserKernels, MayBeWrittenAsShadersAre) { expect_answers(shader_habits); }

TEST_P(UserKernels, CallNoiseOfTheRightRangeAndMean) {
  UserKernel kernel = kernel_of(R"(PARAM(int, which, 0, 0, 4)
    float apply(float a) {
      vec3 p = fract(a * vec3(0.8191725, 0.6710436, 0.5497005)) * 90.0 - 45.0;
      return which == 0 ? perlin(p) : which == 1 ? simplex(p) : which == 2 ? cellular(p)
           : which == 3 ? random(p) : dot(curl(p), curl(p));
    })");
  std::vector<float> inputs(8000);
  std::iota(inputs.begin(), inputs.end(), 0);
  constexpr std::array<glm::vec3, 5> lowest_mean_highest{
      {{-1, 0, 1}, {-1, 0, 1}, {0, 0.52, 1.3}, {0, 0.5, 1}, {0, 1, 12}}};
  for (int which = 0; const glm::vec3 expected : lowest_mean_highest) {
    kernel.set("kernel.which", std::to_string(which++));
    const std::vector<float> values = applied(kernel, inputs);
    const auto [lowest, highest] = std::ranges::minmax(values);
    EXPECT_GE(lowest, expected.x) << which;
    EXPECT_LE(highest, expected.z) << which;
    EXPECT_GT(highest - lowest, 0.4 * (expected.z - expected.x)) << which;
    EXPECT_NEAR(std::reduce(values.begin(), values.end()) / 8000, expected.y, 0.04) << which;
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

TEST_P(UserKernels, NameTheLineOfACompileError) {
  for (const auto& [body, words] : {std::pair{"return oops;", "oops"},
                                    {"return min(a, oops);", "oops"},
                                    {"return twice(a, a);", ""},
                                    {"return a +;", ""}}) {
    const UserKernel kernel = kernel_of(formatted(
        "/* An error\r\n */ float twice(float a) {{ return a + a; }}\r\n#define A \\\r\n 1\r\n"
        "float apply(float a) {{\r\n{}\r\n}}",
        body));
    EXPECT_THAT([&] { backend->kernel(user_kernel_id(kernel, Role::apply)); },
                testing::ThrowsMessage<InputError>(
                    testing::AllOf(testing::StartsWith("mine.h:6: "), HasSubstr(words))));
  }
}

TEST(Nvrtc, CompilesAUsersKernel) {
#if SPINDRIFT_HAS_CUDA
  const UserKernel kernel = kernel_of(std::string(every_feature) +
                                      "float field(float x, float y, float t) { return x; }"
                                      "vec3 force(vec3 p, vec3 v, float t) { return curl(p); }");
  for (const Role role : {Role::field, Role::force, Role::apply}) {
    EXPECT_TRUE(cuda::compile_cubin(user_kernel_id(kernel, role), 86).starts_with("\177ELF"));
  }
  const UserKernel shader = kernel_of(shader_habits);
  EXPECT_TRUE(cuda::compile_cubin(user_kernel_id(shader, Role::apply), 86).starts_with("\177ELF"));
#else
  GTEST_SKIP() << "this build has no CUDA Toolkit";
#endif
}

TEST(KernelFiles, RefuseWhatCannotRunEverywhereAndSayWhere) {
  const std::string apply = "\nfloat apply(float a) { return a; }";
  for (const auto& [text, words] : std::initializer_list<std::pair<std::string, std::string>>{
           {"float f(float x) {\n return f(x); }",
            "mine.h:2: GPUs cannot run recursion (f calls f)"},
           {"float g(float x);\nfloat f(float x) { return g(x); }\nfloat g(float x) { return f(x); "
            "}",
            "(g calls f calls g)"},
           {"#define AGAIN f(1.0)\nfloat f(float x) { return AGAIN; }", "(f calls AGAIN calls f)"},
           {"#define F f(1.0)\nfloat g() { return F; }\nfloat f(float x) { return F; }",
            "(F calls f calls F)"},
           {"#define F f\nfloat f(float x) { return F(x); }", "(f calls F calls f)"},
           {"float g();\nfloat f() { return g(); }", "mine.h:2: g is declared, but has no body"},
           {"float f(bool b) {\n if (b) return 1.0;\n}", "mine.h:3: f must end with a return"},
           {"void f(inout vec2 p) {}", "has no inout parameters"},
           {"void f(float list[2]) {}", "cannot take an array"},
           {"void f(float* p) {}", "no pointers"},
           {"void f() { mat2 m; }", "there is no type mat2"},
           {"void f() { sinf(1.0); }", "there is no function sinf"},
           {"const float k = sqrt(3.0);", "cannot use sqrt"},
           {"const vec2 v = vec2(1.0);\nconst float k = v.x;", "mine.h:2: a const outside"},
           {std::string(65, '('), "brackets are over 64 deep"},
           {"\n#include <stdio.h>", "mine.h:2: a kernel has no #include"},
           {"#include \"other.h\"", "includes no other file"},
           {"float total = 0.0;", "must be const"},
           {"float f(int i) { return (float)i; }", "write float(x)"},
           {"float f() {", "mine.h:1: this { is never closed"},
           {"/* open", "never closed"},
           {"PARAM(float, a, 1)", "write PARAM("},
           {"PARAM(double, a, 1, 0, 2)", "write PARAM("},
           {"PARAM(float, a, 3, 0, 2)", "from 0 to 2"},
           {"PARAM(int, a, 1, 0, 2.5)", "whole number"},
           {"PARAM(float, a, 1, 0, 2)\nPARAM(float, A, 1, 0, 2)", "mine.h:2: there is already"},
           {"float field(float x) { return x; }", "float field(float x, float y, float t)"},
           {"float π() { return 3.0; }", "only a comment may hold"},
           {std::string(KernelFile::largest, ' '), "over the limit"}}) {
    const std::string whole = text + apply;
    EXPECT_THAT([&] { kernel_of(whole); }, fails_with(words));
  }
  EXPECT_THAT([] { kernel_of("// Nothing yet"); }, fails_with("must define float field("));
}

TEST(KernelFiles, ReadTheSameHoweverAnEditorSavedThem) {
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : every_feature) windows += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(kernel_of(windows + "// Ça va").file->code, kernel_of(every_feature).file->code);
}

TEST(KernelFiles, KeepEveryLineInPlaceOrAreRefusedWhateverIsCutFromThem) {
  EXPECT_TRUE(rc::check([] {
    std::string text(*rc::gen::element(every_feature, shader_habits));
    for (int cuts = *rc::gen::inRange(1, 4); cuts > 0; --cuts) {
      text.erase(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size())),
                 *rc::gen::inRange(1, 30));
    }
    try {
      RC_ASSERT(std::ranges::count(kernel_of(text).file->code, '\n') ==
                std::ranges::count(text, '\n') + 1);
    } catch (const InputError& error) {
      RC_ASSERT(std::string_view(error.what()).starts_with("mine.h"));
    }
  }));
}

TEST(KernelFiles, LeaveTheirValuesInASceneFileThatNeverRunsThem) {
  const UserKernel kernel = kernel_of(
      "PARAM(float, k, 1, 0, 9)  // \xFF\"\nfloat field(float x, float y, float t) { return k; }");
  Settings settings = load_scene("field");
  settings.attach(kernel.file);
  settings.assign("kernel.k=7");
  Settings opened =
      parse_any_scene(format_scene(parse_any_scene(format_scene(settings), "a")), "b");
  EXPECT_FALSE(opened.kernel());
  EXPECT_EQ(opened.kernel().saved_with, "mine.h");

  opened.attach(kernel.file);
  EXPECT_EQ(opened.kernel().value_of(kernel.parameter("kernel.k"))[0], 7);
  opened.attach(
      kernel_of("PARAM(int, k, 1, 0, 5)\nfloat field(float x, float y, float t) { return 0.0; }")
          .file);
  EXPECT_EQ(opened.kernel().value_of(opened.kernel().parameter("kernel.k"))[0], 5);
}

TEST(KernelFiles, AreOneChangeInARecordingWhateverTheirPath) {
  const Settings before = load_scene("field");
  Settings after = before;
  after.attach(parse_kernel("float field(float x, float y, float t) { return x; }", "=a;=1+1\t.h"));
  EXPECT_THAT(changes(before, after), testing::ElementsAre("kernel==a_=1+1 .h"));
}

using KernelCommands = RunsCommands;

TEST_F(KernelCommands, VerifyEveryExampleOnEveryBackend) {
  const Path examples = Path(SPINDRIFT_SOURCE_FOLDER) / "examples/kernels";
  if (!exists(examples)) GTEST_SKIP() << "the source tree is not here";
  for (const char* name : {"ripples.h", "mesas.h", "lorenz.h", "add.h"}) {
    const auto [status, out, err] =
        run(formatted("verify --kernel '{}'", (examples / name).string()));
    EXPECT_EQ(status, 0) << out << err;
  }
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
      testing::ContainsRegex("field with kernel.k=1: 256 samples.*gl +native .* identical"));
}

TEST_F(KernelCommands, RefuseAMistakeWithStatusTwo) {
  write_file(folder / "k.h", "float field(float x, float y, float t) { return x; }");
  write_file(folder / "bad.h", "float field(float x, float y, float t) {\n return z; }");
  for (const auto& [arguments, words] :
       {std::pair{"--headless --kernel bad.h", "bad.h:2: "},
        {"export field -o a.png --kernel bad.h", "bad.h:2: "},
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
