#include <cstring>

#include "export/noise_export.h"
#include "export/npy.h"
#include "support/backends.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

TEST(Npy, HeaderIsAlignedAndStatesItsLength) {
  const std::string header = npy_header(std::array{3U, 70'000U});
  EXPECT_EQ(header.size(), 128);
  EXPECT_EQ(header.substr(0, 10), std::string("\x93NUMPY\x01\x00\x76\x00", 10));
  EXPECT_THAT(header,
              testing::HasSubstr("'descr': '<f4', 'fortran_order': False, 'shape': (3, 70000"));
  EXPECT_EQ(header.back(), '\n');
}

class Exports : public OnEachBackend {
 protected:
  Folder folder;
  NoiseExport job{folder / "a.npy", {.frequency = 0.05}, {{-5, 9, 2}, {33, 21, 5}}, true};
};
TEST_ON_EACH_BACKEND(Exports);

TEST_P(Exports, HoldTheGridWhateverTheBandSize) {
  const auto whole = backend->allocate(job.region.size.volume() * sizeof(float));
  NoiseGrid(*backend).fill(job.noise, job.region, 0, *whole);
  const std::vector<char> bytes = read_all<char>(*backend, *whole);
  const std::string expected =
      npy_header(std::array{5U, 21U, 33U}) + std::string(bytes.begin(), bytes.end());

  for (const std::size_t band : {1, 33 * 8, 33 * 21 * 2, 1 << 20}) {
    job.band_samples = band;
    job.run(*backend, [](double) { return true; });
    EXPECT_TRUE(folder.read("a.npy") == expected) << band;
  }
}

TEST_P(Exports, LeaveAnOlderFileAloneWhenCancelled) {
  write_file(job.path, "older");
  job.band_samples = 100;
  EXPECT_THAT([&] { job.run(*backend, [](double done) { return done < 0.5; }); },
              fails_with<Error>("cancelled"));
  EXPECT_EQ(folder.read("a.npy"), "older");
  EXPECT_THAT(folder.names(), testing::ElementsAre("a.npy"));
}

}  // namespace
}  // namespace spindrift::test
