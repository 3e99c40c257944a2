// What a kernel's file may hold, and what is said of one that is wrong.

#include <rapidcheck.h>

#include "core/text.h"
#include "params/scene_file.h"
#include "simulations/catalog.h"
#include "simulations/user/examples.h"
#include "support/backends.h"
#include "support/glsl_samples.h"
#include "support/user_kernels.h"

namespace spindrift::test {
namespace {

using Refusals = std::initializer_list<std::pair<std::string, std::string>>;

std::string repeated(std::string_view text, int times) {
  return join(std::vector(times, text), "");
}

TEST(KernelFiles, NameEveryMistakeAtOnceByItsLine) {
  const std::string_view text =
      "/* An error\r\n */ float twice(float a) { return a + a; }\r\n#define A \\\r\n 1\r\n"
      "PARAM(float, k, 3, 0, 2)\r\nfloat apply(float a) {\r\n  a += oops;\r\n  vec3 v = "
      "vec2(k);\r\n"
      "  return twice(a, a);\r\n}";
  try {
    kernel_of(text);
    FAIL();
  } catch (const InputError& error) {
    using testing::StartsWith;
    EXPECT_THAT(split(error.what(), '\n'),
                testing::ElementsAre(StartsWith("mine.h:5: kernel.k"),
                                     "mine.h:7: 'oops': undeclared identifier",
                                     "mine.h:8: '=': cannot convert from 'vec2' to 'vec3'",
                                     StartsWith("mine.h:9: 'twice': no matching")));
  }
}

TEST(KernelFiles, RefuseWhatCannotRunAndSayWhere) {
  for (const auto& [text, words] : Refusals{
           {"float f(float x) {\n return f(x); }", "mine.h:1: f calls itself"},
           {"float g(float x);\nfloat f(float x) { return g(x); }\nfloat g(float x) { return f(x); "
            "}",
            "cannot run recursion"},
           {"\nfloat f(float x);", "mine.h:2: f is declared, but has no body"},
           {"float f(float x) {\n x *= 2.0\n return x; }", "mine.h:3: a semicolon is missing"},
           {"void f(float* p) {}", "mine.h:1: syntax error"},
           {"float f(float x) { return sinf(x); }", "'sinf': no matching"},
           {"float f(float x) {\n return fwidth(x); }", "mine.h:2: only a shader has pixels"},
           {"float f(float x) { double y = x; return x; }", "no doubles"},
           {"uniform float gain;", "mine.h:1: nothing sets gain"},
           {"\n#include <stdio.h>", "mine.h:2: a kernel includes no other file"},
           {"#include \"other.h\"", "includes no other file"},
           {"float f(float x) { return (float)x; }", "mine.h:1: "},
           {"float f(float x) {", "mine.h:2: "},
           {"/* open", "comment"},
           {"PARAM(float, a, 1)", "write PARAM("},
           {"PARAM(double, a, 1, 0, 2)", "write PARAM("},
           {"PARAM(float, a, 3, 0, 2)", "from 0 to 2"},
           {"PARAM(int, a, 1, 0, 2.5)", "whole number"},
           {"PARAM(colour, a, vec3(2))", "from 0 to 1"},
           {"PARAM(float, a, 1, 0, 2)\nPARAM(float, A, 1, 0, 2)", "mine.h:2: there is already"},
           {"float π() { return 3.0; }", "mine.h:1: "}}) {
    const std::string whole = text + "\nfloat apply(float a) { return f(a); }";
    EXPECT_THAT([&] { kernel_of(whole); }, fails_with(words)) << text;
  }
}

TEST(KernelFiles, RefuseAnEntryOfTheWrongForm) {
  const std::string particle = "struct Particle { vec3 position; };\n";
  const std::string start = particle + "Particle start(int id) { return Particle(vec3(0)); }\n";
  for (const auto& [text, words] : Refusals{
           {"// Nothing yet", "must define void mainImage("},
           {"float field(float x) { return x; }",
            "mine.h:1: this must be float field(float x, float y, float t)"},
           {"\nvoid mainImage(vec4 c, vec2 p) {}", "mine.h:2: this must be void mainImage(out"},
           {"#pragma buffer A\nvoid mainImage(out vec4 c, vec2 p) {}", "needs #pragma image"},
           {"#pragma iChannel0 B\nvoid mainImage(out vec4 c, vec2 p) {}",
            "mine.h:1: a channel cannot be 'b'"},
           {particle + "void update(inout Particle p) {}", "needs Particle start(int id)"},
           {start + "void update(Particle p) {}",
            "mine.h:3: this must be void update(inout Particle self)"},
           {start + "int meet(Particle a, Particle b) { return 1; }\nvoid update(inout Particle p, "
                    "int n) {}",
            "mine.h:3: meet must return"}}) {
    EXPECT_THAT([&] { kernel_of(text); }, fails_with(words)) << text;
  }
}

TEST(KernelFiles, RefuseWhatWouldOverwhelmACompiler) {
  std::string doubling = "float f0(float x) { return sin(x); }\n";
  for (int i = 1; i < 40; ++i)
    append(doubling, "float f{0}(float x) {{ return f{1}(f{1}(x)); }}\n", i, i - 1);
  const auto body = [](const std::string& text) { return "float apply(float a) { " + text + " }"; };
  for (const auto& [text, words] : Refusals{
           {body("return " + repeated("(", 65) + "a" + repeated(")", 65) + ';'),
            "brackets are over 64 deep"},
           {body("return a" + repeated("+a", 30'000) + ';'), "up to 1000 operators"},
           {body(repeated("if (a > 1.) a--; else ", 200) + "a++; return a;"), "over 110 deep"},
           {body(repeated("while (a > 1.) ", 90) + "a--; return a;"), "loops are over 48 deep"},
           {body("float big[9000]; big[int(a)] = a; return big[1];"), "over 8192 numbers"},
           {body("vec4 big[99999][99999]; return big[1][1].x;"), "up to 65536 numbers"},
           {doubling + body("return f39(a);"), "too large for a GPU"},
           {std::string(KernelFile::largest + 1, ' '), "over the limit"}}) {
    EXPECT_THAT([&] { kernel_of(text); }, fails_with(words)) << words;
  }
}

TEST(KernelFiles, RefuseMacrosThatWouldNeverBeWrittenOut) {
  const auto chain = [](std::string first, std::string_view each) {
    for (int i = 1; i < 50; ++i) {
      const int last = i - 1;
      vappend(first, each, std::make_format_args(i, last));
    }
    return first;
  };
  const std::string doubling = chain("#define M0 1.+\n", "#define M{0} M{1} M{1}\n");
  for (const auto& [text, words] :
       Refusals{{doubling + "float a;\nfloat b = M49 1.;", "mine.h:52: with its macros"},
                {chain("#define M0\n", "#define M{0} M{1} /*\n*/ \\\n M{1}\n") + "M49", "too long"},
                {chain("#define M0(x) x x\n", "#define M{0}(x) M{1}(M{1}(x))\n") + "M6\n(a)",
                 "too long"},
                {doubling + "#if M49 1\n#endif", "too long"},
                {doubling + "#define JOIN(a, b) a##b\nJOIN(M, 49)", "too long"},
                {doubling + "#if 1\n#define X M49\n#else\n#define X\n#endif\nX", "too long"},
                {"#define D(x) x x\n#define T(f, x) f(f(f(f(x))))\n" + repeated("T(D,", 9) + "a" +
                     repeated(")", 9),
                 "too long"},
                {"#define F(x) x\n" + repeated("F(", 300) + repeated(")", 300), "over 200 deep"},
                {"#if " + repeated("(", 100'000), "condition is too long"}}) {
    EXPECT_THAT([&] { kernel_of(text); }, fails_with(words)) << text.substr(text.size() - 40);
  }
  // These are not used, or name themselves.
  EXPECT_TRUE(kernel_of(doubling + "#define sin(x) wrap(x)\n#define wrap(x) sin(x + 1.)\n"
                                   "float apply(float a) { return sin(a); } // M49"));
}

TEST(KernelFiles, ReadTheSameHoweverAnEditorSavedThem) {
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : every_feature) windows += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(kernel_of(windows + "// Ça va").file->programs.at(Role::apply).code,
            kernel_of(every_feature).file->programs.at(Role::apply).code);
}

TEST(KernelFiles, AreTakenOrRefusedByLineWhateverIsCutFromThem) {
  EXPECT_TRUE(rc::check([] {
    std::string text(*rc::gen::element(every_feature, shader_habits, whole_language,
                                       examples()[1].text(), examples()[4].text()));
    for (int cuts = *rc::gen::inRange(1, 4); cuts > 0; --cuts) {
      text.erase(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size())),
                 *rc::gen::inRange(1, 30));
    }
    try {
      RC_ASSERT(!kernel_of(text).file->roles.empty());
    } catch (const InputError& error) {
      for (const std::string_view line : split(error.what(), '\n'))
        RC_ASSERT(line.starts_with("mine.h:"));
    }
  }));
}

TEST(KernelFiles, KeepColoursVectorsAndSwitchesThroughASceneFile) {
  Settings settings = scene_for(kernel_of(whole_language).file).settings;
  for (const char* assignment : {"kernel.shift=0.5,3", "kernel.tint=0.1", "kernel.is_lit=false"})
    settings.assign(assignment);
  Settings opened =
      parse_any_scene(format_scene(parse_any_scene(format_scene(settings), "a")), "b");
  opened.attach(settings.kernel().file);
  EXPECT_THAT(changes(settings, opened), testing::IsEmpty());
  EXPECT_THAT(changes(scene_for(settings.kernel().file).settings, opened),
              testing::ElementsAre("kernel.shift=0.5, 3", "kernel.tint=0.1, 0.1, 0.1",
                                   "kernel.is_lit=off"));
}

TEST(KernelFiles, RunFromASceneFileOnlyIfTheyAreBuiltIn) {
  Settings settings = scene_for(example_at("example:coral")->kernel()).settings;
  settings.assign("kernel.feed=0.03");
  EXPECT_THAT(changes(settings, parse_any_scene(format_scene(settings), "a")), testing::IsEmpty());
  settings.attach(parse_kernel(example_at("example:coral")->text(), "coral.glsl"));
  EXPECT_TRUE(parse_any_scene(format_scene(settings), "a").kernel().is_missing());
}

TEST(KernelFiles, OpenTheSceneThatFitsThemWithTheirOwnSettings) {
  for (const Example& example : examples())
    EXPECT_EQ(scene_for(example.kernel()).settings.schema().kernel_role, example.role)
        << example.file;
  const std::string shader = "void mainImage(out vec4 c, vec2 p) {}\n#pragma set ";
  EXPECT_EQ(scene_for(kernel_of(shader + "Shader.Steps = 5  // Why").file)
                .settings.number("shader.steps"),
            5);
  EXPECT_THAT([&] { scene_for(kernel_of(shader + "shader.steps=0").file); },
              fails_with("mine.h:2: shader.steps"));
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

}  // namespace
}  // namespace spindrift::test
