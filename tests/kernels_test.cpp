#include <hwy/targets.h>

#include <csignal>
#include <cstdlib>
#include <ranges>
#include <set>

#include "compute/cpu/catalog.h"
#include "compute/cuda/compiler.h"
#include "compute/gl/rewrite.h"
#include "compute/kernel_source.h"
#include "core/format.h"
#include "declared/all.h"
#include "gl/program.h"
#include "simulations/verify.h"
#include "support/backends.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

std::vector<KernelId> variants_of(std::span<const KernelDeclaration* const> declarations) {
  std::vector<KernelId> ids;
  for (const KernelDeclaration* kernel : declarations) {
    for (int variant = 0; variant < kernel->variants(); ++variant) ids.push_back({kernel, variant});
  }
  return ids;
}

std::vector<KernelId> every_kernel() { return variants_of(kernels::for_every_backend); }

// Points the kernel cache at a new folder for a scope.
class EmptyCache : NonMovable {
 public:
  EmptyCache() { set_environment(cache_variable, folder_.path().string()); }
  ~EmptyCache() { set_environment(cache_variable, before_); }

 private:
  std::string before_ = environment(cache_variable);
  Folder folder_;
};

using Kernels = OnEachBackend;
TEST_ON_EACH_BACKEND(Kernels);

// Enough variants that each specialisation takes each of its values.
std::vector<KernelId> every_choice() {
  if (wants_every_variant()) return every_kernel();
  std::vector<KernelId> ids;
  for (const KernelDeclaration* kernel : kernels::for_every_backend) {
    int most = 1;
    for (const Specialisation& each : kernel->specialisations) most = std::max(most, each.values());
    for (int turn = 0; turn < most; ++turn) {
      int variant = 0;
      for (const Specialisation& each : kernel->specialisations | std::views::reverse)
        variant = variant * each.values() + turn % each.values();
      ids.push_back({kernel, variant});
    }
  }
  return ids;
}

// A software driver takes minutes over every variant.
TEST_P(Kernels, AllCompile) {
  for (const KernelId id : GetParam() == BackendKind::cpu ? every_kernel() : every_choice()) {
    EXPECT_NO_THROW(backend->kernel(id)) << id.path() << " variant " << id.variant;
  }
}

TEST(Nvrtc, CompilesEveryKernelToMachineCode) {
  if (const auto why = why_no_nvrtc()) GTEST_SKIP() << *why;
  const EmptyCache cache;
  for (const KernelId id : every_choice()) {
    EXPECT_TRUE(cuda::compile_cubin(id, 86).starts_with("\177ELF")) << id.path();
  }
  for (const KernelId id : variants_of(kernels::for_gpus_only))
    EXPECT_TRUE(cuda::compile_cubin(id, 86).starts_with("\177ELF")) << id.path();
  EXPECT_THAT([] { cuda::require_compiler(20); }, fails_with<Error>("this GPU is sm_20"));
}

TEST(CpuKernels, AgreeOnOneThreadAndOnManyWithEveryInstructionSetThatThisProcessorHas) {
  const Results widest = run_checks(*open_backend(BackendKind::cpu, {.threads = 1}));
  std::set<std::int64_t> sets;
  for (const cpu::BuiltKernel& kernel : cpu::catalog()) {
    if ((kernel.instruction_set & hwy::SupportedTargets()) != 0)
      sets.insert(kernel.instruction_set);
  }
  for (const std::int64_t set : sets) {
    hwy::SetSupportedTargetsForTest(set);
    const auto backend = open_backend(BackendKind::cpu, {});
    hwy::SetSupportedTargetsForTest(0);
    for (const Verdict& check : compare(run_checks(*backend), widest)) {
      EXPECT_TRUE(check.passed) << backend->info().driver << ": " << check.name;
    }
  }
}

TEST(GlslKernels, ReturnOnceThroughAPreciseVariable) {
  EXPECT_EQ(gl::with_single_exits("float own() { return 1; }\n"
                                  "FUNCTION Float f() { if (a) return b; g(); return c; }"),
            "float own() { return 1; }\n"
            "FUNCTION Float f() { precise Float returned; if (a) returned = b; else { g(); "
            "returned = c; } return returned; }");
}

TEST(KernelDeclarations, GiveEachChoiceItsOwnVariant) {
  std::set<int> seen;
  for (int dimensions = 2; dimensions <= 4; ++dimensions) {
    for (const int kind : {VALUE, PERLIN}) {
      for (const bool folded : {false, true}) {
        const auto id =
            kernels::noise::cubic_grid({.dimensions = dimensions, .kind = kind, .folded = folded});
        seen.insert(id.variant);
        EXPECT_THAT(kernel_source(id, Language::cuda),
                    testing::StartsWith(formatted("#define GROUP_SIZE 64\n#define DIMENSIONS ({})\n"
                                                  "#define KIND ({})\n#define FOLDED ({:d} == 1)\n",
                                                  dimensions, kind, folded)));
      }
    }
  }
  EXPECT_EQ(std::ssize(seen), kernels::noise::cubic_grid_declaration.variants());
  EXPECT_THAT([] { kernels::noise::smooth_grid({.dimensions = 4, .folded = false}); },
              fails_with<Error>("noise/smooth_grid.h has no variant with DIMENSIONS = 4"));
}

template <class Args, class Buffers>
constexpr bool launches = requires(Backend& backend, Args args, Buffers buffers) {
  backend.launch(kernels::noise::locate(), {}, args, buffers);
};

TEST(KernelDeclarations, KeepAWrongLaunchFromCompiling) {
  using namespace kernels::noise;
  EXPECT_TRUE((launches<LocateArgs, locate_buffers>));
  EXPECT_FALSE((launches<NoiseArgs, locate_buffers>));
  EXPECT_FALSE((launches<LocateArgs, walk_buffers>));
  EXPECT_FALSE(std::is_default_constructible_v<locate_buffers>);
  EXPECT_FALSE((std::is_constructible_v<locate_buffers, const Buffer&>));
  EXPECT_FALSE(std::is_default_constructible_v<kernels::layers::compose_choices>);
}

TEST(GlslKernels, DeclareTheirBuffersBeforeTheFunctionsThatTakeThem) {
  EXPECT_EQ(gl::with_buffers_declared("\nFUNCTION uint f(READABLE(uint, a)) { return a[0]; }"
                                      "\nFUNCTION uint g(READABLE(uint, c)) { return c[0]; }"
                                      "\nKERNEL(Args, READS(uint, a) WRITES(uint, b)) {}"),
            "\n READS(0, uint, a) WRITES(1, uint, b)\nFUNCTION uint f(READABLE(uint, a)) { return "
            "a[0]; }\n\nKERNEL(Args) {}");
}

TEST(GlslKernels, WriteOutEachTurnOfARepeat) {
  const std::string code = gl::with_loops_unrolled("  REPEAT(i, 1, 4) f(i); g();");
  EXPECT_THAT(code, testing::HasSubstr("{ const int i =  1 + 2;  f(i); }"));
  EXPECT_THAT(code, testing::EndsWith("#endif\n g();"));
}

TEST(GlslKernels, AreRefusedWhereAReturnWouldNotBePrecise) {
  for (const char* body :
       {"for (;;) { if (a) return b; } return c;", "if (a) return b; else return c;",
        "if (a) { if (b) return c; return d; } return e;"}) {
    EXPECT_THAT([&] { gl::with_single_exits(formatted("\nFUNCTION Float f() {{ {} }}", body)); },
                fails_with<Error>("may return only at its end"));
  }
}

TEST_F(WithGl, ARepeatOfTooManyTurnsDoesNotCompile) {
  const auto compile = [](int turns) {
    const std::string code =
        formatted("layout(local_size_x = 1) in; void main() {{  REPEAT(i, 0, {}) ; }}", turns);
    return gl::Program{{GL_COMPUTE_SHADER, "test", gl::with_loops_unrolled(code)}};
  };
  EXPECT_NO_THROW(compile(32));
  EXPECT_THAT([&] { compile(33); }, fails_with<Error>("too many turns"));
}

TEST(KernelCache, CompilesOnceAndAgainWhenDamaged) {
  const EmptyCache cache;
  int compiles = 0;
  const auto compile = [&] { return formatted("binary {}", ++compiles); };
  EXPECT_EQ(cached_binary("a", compile).bytes, "binary 1");
  EXPECT_EQ(cached_binary("a", compile).bytes, "binary 1");

  const Path file = std::filesystem::directory_iterator(cache_folder())->path();
  std::filesystem::resize_file(file, std::filesystem::file_size(file) - 1);
  EXPECT_EQ(cached_binary("a", compile).bytes, "binary 2");
  EXPECT_EQ(cached_binary("b", compile).bytes, "binary 3");
}

TEST(KernelCache, IgnoresAFolderThatOthersCanWrite) {
  SKIP_ON_WINDOWS("only its user can reach %LOCALAPPDATA%");
  const EmptyCache cache;
  cached_binary("a", [] { return "planted"; });
  std::filesystem::permissions(cache_folder(), std::filesystem::perms::all);
  EXPECT_EQ(cached_binary("a", [] { return "compiled"; }).bytes, "compiled");
}

TEST(KernelCache, KeepsNoFolderOfAProgramThatWasKilled) {
  const EmptyCache cache;
  const Folder folder;
  write_file(folder / "k.h", "float field(float x, float y, float t) { return sin(x); }");
  std::filesystem::create_directories(cache_folder() / "spindrift-work-2147483647-killed");
  Process app(folder, "spindrift export --kernel k.h field -o a.png --size 99999 --backend cpu");
  ASSERT_TRUE(eventually([&] { return app.bytes_written() > 2'000'000; }));
  app.send(SIGKILL);
  app.wait();
  for (const auto& entry : std::filesystem::directory_iterator(cache_folder()))
    EXPECT_EQ(entry.path().extension(), ".bin") << entry.path();
}

}  // namespace
}  // namespace spindrift::test
