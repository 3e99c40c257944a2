// Gives each of the project's own readers seeded damage to a good file. It must read the file or
// refuse it as bad input, and do either quickly.

#include <gtest/gtest.h>

#include <random>

#include "core/clock.h"
#include "core/embedded.h"
#include "core/error.h"
#include "language/read_kernel.h"
#include "params/scene_file.h"
#include "simulations/catalog.h"
#include "simulations/gravity/body_files.h"
#include "simulations/mesh_file.h"
#include "simulations/noise/heightmap.h"
#include "simulations/user/examples.h"
#include "support/backends.h"
#include "support/process.h"
#include "timing/report/outputs.h"

namespace spindrift::test {
namespace {

class Mutator {
 public:
  std::string damaged(std::string bytes) {
    for (std::size_t edits = 1 + below(3); edits > 0 && !bytes.empty(); --edits) edit(bytes);
    return bytes;
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  void edit(std::string& bytes) {
    constexpr std::array words{"0",  "-1", "1e308", "nan", "4294967296", "99999999999999999999",
                               "\n", "\"", "(",     "[[",  ",",          "\xFF\xFF\xFF\x7F",
                               "#",  "\\", "/*",    "##",  "=",          "\xEF\xBB\xBF"};
    // Headers are at the start.
    const std::size_t at = below(std::min(bytes.size(), below(3) == 0 ? 128 : bytes.size()));
    const std::size_t number = std::min(bytes.find_first_of("0123456789", at), bytes.size() - 1);
    const std::string piece = bytes.substr(below(bytes.size()), 1 + below(60));
    switch (below(8)) {
      case 0: bytes[at] = static_cast<char>(random_()); break;
      case 1: bytes.erase(at, 1 + below(12)); break;
      case 2: bytes.insert(at, piece); break;
      case 3: bytes.resize(at); break;
      case 4: bytes.insert(at, words.at(below(words.size()))); break;
      case 5: bytes[number] = static_cast<char>('0' + below(10)); break;
      default: bytes.replace(number, 1, words.at(below(6)));
    }
  }

  std::mt19937_64 random_{static_cast<std::uint64_t>(number_from("SPINDRIFT_FUZZ_SEED", 1))};
};

class Readers : public testing::Test {
 protected:
  // The name's extension picks the format.
  void fuzz(std::string_view name, std::string_view good, const std::function<void(Path)>& read) {
    write_file(folder / name, good);
    ASSERT_NO_THROW(read(folder / name)) << name;
    for (int round = number_from("SPINDRIFT_FUZZ_ROUNDS", 40); round > 0; --round) {
      const std::string bytes = mutator_.damaged(std::string(good));
      write_file(folder / name, bytes);
      const Clock::time_point start = Clock::now();
      try {
        read(folder / name);
      } catch (const InputError& error) {
        ASSERT_STRNE(error.what(), "");
      } catch (const std::exception& error) {
        FAIL() << error.what() << " for " << testing::PrintToString(bytes);
      }
      ASSERT_LT(milliseconds(Clock::now() - start), 30'000) << testing::PrintToString(bytes);
    }
  }

  // What the program writes to that file.
  std::string written(std::string_view arguments, std::string_view name) {
    const auto result = Process(folder, formatted("spindrift {} {}", arguments, name)).wait();
    EXPECT_EQ(result.status, 0) << result.err;
    return folder.read(name);
  }

  Folder folder;

 private:
  Mutator mutator_;
};

TEST_F(Readers, OfScenesSurviveDamage) {
  for (const char* preset : {"island", "logo", "antennae"}) {
    const std::string_view good = embedded(formatted("assets/presets/{}.toml", preset));
    fuzz("a.toml", good, [&](const Path& path) {
      const Settings settings = read_scene_file(path);
      // Saving over the damaged text must lose nothing.
      const std::string saved = rewrite_scene(folder.read("a.toml"), settings, folder.path());
      EXPECT_EQ(format_scene(parse_any_scene(saved, "saved", folder.path())),
                format_scene(settings));
    });
  }
}

TEST_F(Readers, OfKernelsSurviveDamage) {
  for (const Example& example : examples()) fuzz(example.file, example.text(), read_kernel);
  fuzz("macros.h",
       "#define TWICE(x) ((x) + (x))\n#define JOIN(a, b) a##b\n#if 1 > 0\n#define ONE 1.0\n#endif\n"
       "float apply(float a1) { return TWICE(TWICE(JOIN(a, 1))) * ONE; }\n",
       read_kernel);
}

TEST_F(Readers, OfBodiesSurviveDamage) {
  for (const char* name : {"a.csv", "a.npy", "a.tipsy"})
    fuzz(name, written("export antennae --set particles.count=9 --backend cpu -o", name),
         read_bodies);
}

TEST_F(Readers, OfHeightmapsSurviveDamage) {
  for (const char* name : {"a.npy", "a.r16", "a.png"})
    fuzz(name, written("export field --size 5 --backend cpu -o", name), read_heightmap);
}

TEST_F(Readers, OfMeshesSurviveDamage) {
  const auto header = [](std::string_view format) {
    return formatted(
        "ply\nformat {} 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
        "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n",
        format);
  };
  fuzz("a.ply", header("ascii") + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n", read_mesh_file);
  const std::string face("\3\0\0\0\0\1\0\0\0\2\0\0\0", 13);
  fuzz("a.ply", header("binary_little_endian") + std::string(36, '@') + face, read_mesh_file);
}

TEST_F(Readers, OfCapturesSurviveDamage) {
  const auto report = [&](const Path& path) {
    const Report both({read_capture(path), read_capture(path)});
    EXPECT_NE(report_text(both) + report_json(both) + report_html(both), "");
    write_trace(both, folder / "trace.json");
  };
  const std::string_view small =
      "field --set field.resolution=16 --size 16x16 --frames 5 --backend cpu";
  fuzz("a.csv", written(formatted("{} --headless --record", small), "a.csv"), report);
  fuzz("a.json", written(formatted("bench {} --rounds 2 --json", small), "a.json"), report);
  fuzz("presentmon.csv",
       "Application,ProcessID,SwapChainAddress,FrameTime,DisplayedTime,FrameType\n"
       "a.exe,1,0xA,7.1,7.2,Application\na.exe,1,0xA,NA,3.5,AMD "
       "AFMF\na.exe,1,0xA,6.9,NA,Application\n",
       report);
  fuzz("mangohud.csv",
       "os,cpu\nLinux,x\nfps,frametime,elapsed\n60,16666,16666000\n50,20000,36666000\n", report);
}

}  // namespace
}  // namespace spindrift::test
