#include <ImfFrameBuffer.h>
#include <ImfInputFile.h>

#include "core/format.h"
#include "io/background_export.h"
#include "io/formats.h"
#include "io/grid_export.h"
#include "lab/reduction.h"
#include "simulations/catalog.h"
#include "simulations/noise/layer_survey.h"
#include "simulations/noise/noise_grid.h"
#include "support/bytes.h"
#include "support/noise.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

using Levels = std::vector<std::uint16_t>;

class Exports : public OnEachBackend {
 protected:
  std::optional<std::string> write(const char* name) {
    const GridExport planned = plan(name);
    planned.validate();
    return planned.run(*backend, [](double) { return true; });
  }
  [[nodiscard]] GridExport plan(const std::string& name) const {
    return {folder / name,   std::make_shared<NoiseGrid>(job.view),
            job.view.region, job.volume,
            job.normals,     job.band_samples};
  }
  Samples samples() { return fill(*backend, job.view); }
  Samples fitted(Extent size) {
    GridExport planned = plan("fitted.npy");
    planned.fit_to(size);
    planned.run(*backend, [](double) { return true; });
    return elements_of<float>(folder.read("fitted.npy").substr(128));
  }

  Folder folder;
  struct {
    NoiseFrame view = Noise{{.frequency = 0.05}, {}}.view({{-5, 9, 2, 0}, {33, 70}});
    bool volume = false;
    std::optional<Green> normals;
    std::size_t band_samples = 33 * std::size_t{40};
  } job;
};
TEST_ON_EACH_BACKEND(Exports);

TEST_P(Exports, HoldAVolumeWhateverTheBandSize) {
  job.volume = true;
  job.view.region.size.z = 5;
  for (const std::size_t band : {1, 33 * 8, 33 * 70 * 2, 1 << 20}) {
    job.band_samples = band;
    write("a.npy");
    const std::string file = folder.read("a.npy");
    EXPECT_EQ(file.substr(0, 10), std::string("\x93NUMPY\x01\x00\x76\x00", 10));
    EXPECT_THAT(
        file.substr(10, 118),
        testing::AllOf(testing::HasSubstr("'<f4', 'fortran_order': False, 'shape': (5, 70, 33"),
                       testing::EndsWith("\n")));
    EXPECT_TRUE(elements_of<float>(file.substr(128)) == samples()) << band;
  }
}

TEST_P(Exports, MapTheRangeTo16BitsAndCountWhatTheyClamp) {
  job.view.stack.levels = {-0.2, 0.2};
  const Samples values = samples();
  const auto outside =
      std::ranges::count_if(values, [](float value) { return std::abs(value) > 1; });
  ASSERT_GT(outside, 0);
  for (const char* name : {"a.r16", "a.PNG"}) {
    EXPECT_THAT(write(name).value_or(""), testing::StartsWith(formatted("{} of 2310", outside)));
  }
  const Levels levels = elements_of<std::uint16_t>(folder.read("a.r16"));
  EXPECT_EQ(read_png_samples(folder / "a.PNG"), levels);
  ASSERT_EQ(levels.size(), values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    ASSERT_NEAR(levels[i], (std::clamp(values[i], -1.0F, 1.0F) + 1.0) * 32767.5, 0.51);
  }
}

TEST_P(Exports, KeepEveryBitInAnExr) {
  job.view.stack.levels = {-0.2, 0.2};
  EXPECT_EQ(write("a.exr"), std::nullopt);
  Imf::InputFile file((folder / "a.exr").string().c_str());
  Samples read(job.view.region.size.volume());
  Imf::FrameBuffer frame;
  frame.insert("Y", Imf::Slice::Make(Imf::FLOAT, read.data(), {0, 0}, 33, 70));
  file.setFrameBuffer(frame);
  file.readPixels(0, 69);
  EXPECT_EQ(read, samples());
}

TEST_P(Exports, PointNormalsDownhillWithGreenEitherWay) {
  constexpr float height = 12;
  job.view.stack.height = height;
  NoiseFrame around = job.view;
  around.region = {job.view.region.origin - glm::i64vec4(1, 1, 0, 0), {35, 72}};
  const Samples heights = fill(*backend, around);
  for (const Green green : {Green::up, Green::down}) {
    job.normals = green;
    write("a.png");
    const Levels rgb = read_png_samples(folder / "a.png");
    ASSERT_EQ(rgb.size(), 3 * job.view.region.size.volume());
    for (std::size_t i = 0; i < rgb.size() / 3; ++i) {
      const std::size_t at = (i / 33 + 1) * 35 + i % 33 + 1;
      const float rises_up_the_picture = heights[at - 35] - heights[at + 35];
      const glm::vec3 expected = glm::normalize(
          glm::vec3(heights[at - 1] - heights[at + 1],
                    green == Green::up ? -rises_up_the_picture : rises_up_the_picture, 2 / height));
      const glm::vec3 stored =
          glm::vec3(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]) / 32767.5F - 1.0F;
      ASSERT_LT(glm::distance(stored, expected), 3e-4) << i;
    }
  }
}

TEST_P(Exports, CoverTheSameGroundWhenFitted) {
  job.view.region.size = {33, 33};
  const Samples coarse = samples();
  const Samples fine = fitted({129, 129});
  for (std::size_t i = 0; i < coarse.size(); ++i) {
    ASSERT_NEAR(fine[i / 33 * 4 * 129 + i % 33 * 4], coarse[i], 1e-5) << i;
  }
}

TEST_P(Exports, LeaveAnOlderFileAloneWhenCancelled) {
  for (const std::string_view extension :
       std::span(Formats<GridFormat>::all().extensions).first(5)) {
    const std::string name = formatted("a{}", extension);
    write_file(folder / name, "older");
    EXPECT_THAT([&] { plan(name).run(*backend, [](double done) { return done < 0.5; }); },
                fails_with<Error>("cancelled"));
    EXPECT_EQ(folder.read(name), "older");
  }
  EXPECT_EQ(folder.names().size(), 5);
}

TEST(UncompressedExports, AreRefusedBeforeTheyFillTheDisk) {
  const Folder folder;
  // Two bytes a sample would need twice the room that there is.
  const std::uintmax_t samples = std::filesystem::space(folder / ".").available;
  constexpr std::uint32_t width = 1 << 20;
  const Extent size{width, static_cast<std::uint32_t>(samples / width + 1)};
  for (const char* name : {"a.npy", "a.r16", "a.exr"}) {
    const GridExport job{folder / name,
                         std::make_shared<NoiseGrid>(Noise{{}, {}}.view({{}, size}))};
    EXPECT_THAT([&] { job.validate(); }, fails_with("MiB free")) << name;
  }
}

TEST_P(Exports, RunInTheBackgroundUntilDoneOrCancelled) {
  BackgroundExport whole(plan("a.npy"), GetParam(), {});
  ASSERT_TRUE(eventually([&] { return whole.advance(); }));
  EXPECT_EQ(whole.warning(), std::nullopt);
  EXPECT_EQ(whole.progress(), 1);
  EXPECT_LT(largest_difference(elements_of<float>(folder.read("a.npy").substr(128)), samples()),
            1e-5);

  job.view.region.size = {Region::longest_side, Region::longest_side};
  auto endless = std::make_unique<BackgroundExport>(plan("b.png"), GetParam(), BackendOptions{});
  ASSERT_TRUE(eventually([&] { return endless->progress() > 0; }));
  endless.reset();
  EXPECT_THAT(folder.names(), testing::ElementsAre("a.npy"));
}

TEST_P(Exports, KeepAPeriodExactlyWhenFitted) {
  job.view = Noise{{.kind = NoiseKind::simplex, .frequency = 0.01, .octaves = 3, .warp = 0.5},
                   {.period = {256, 250, 100, 0}}}
                 .view({.size = {1024, 1024}}, 7);
  const Samples coarse = fill(*backend, job.view);
  const Samples fine = fitted({127, 127});  // The period along x is then 31.5 samples.
  for (std::size_t row = 0; row < 127; ++row) {
    ASSERT_EQ(fine[row * 127], fine[row * 127 + 126]) << row;
  }
  EXPECT_NEAR(fine[63 * 127 + 63], coarse[512 * 1024 + 512], 1e-4);

  job.view.drift += 300;
  EXPECT_TRUE(fitted({127, 127}) == fine) << "three loops later";
}

TEST_P(Exports, PutTheBottomRowFirstForUnity) {
  job.view.region.size = {33, 33};
  job.band_samples = 33 * std::size_t{8};
  write("a.r16");
  write("a.raw");
  ASSERT_EQ(folder.read("a.raw").size(), 33 * 66);
  for (std::size_t row = 0; row < 33; ++row)
    ASSERT_EQ(folder.read("a.raw").substr(row * 66, 66),
              folder.read("a.r16").substr((32 - row) * 66, 66));
  for (const Extent size : {Extent{33, 65}, Extent{8193, 8193}}) {
    job.view.region.size = size;
    EXPECT_THAT([&] { write("a.raw"); }, fails_with("Unity takes a square of up to 4097"));
  }
}

TEST_P(Exports, SayWhichLayerIsCutOffFlat) {
  Layer& layer = job.view.stack.layers[0];
  layer.remap_from = {-1, 0.2};
  const Samples values = samples();
  const double flat =
      static_cast<double>(std::ranges::count(values, 1.0F)) / static_cast<double>(values.size());
  ASSERT_GT(flat, 0.01);
  ScratchPool memory(*backend);
  const LayerSurvey found = survey_layers(memory, job.view, Surveyed::shaped_layers)[0];
  EXPECT_NEAR(found.cut_at_top, flat, 1e-3);
  EXPECT_EQ(found.cut_at_bottom, 0);
  EXPECT_THAT(write("a.npy").value_or(""), testing::HasSubstr("layer 1 is cut off flat"));
  layer.clamp = {-1, 0.5};
  EXPECT_EQ(write("a.npy"), std::nullopt) << "that is what a clamp is for";
}

TEST_F(OnTheCpu, NoPresetHasClippedPeaks) {
  for (const Preset& preset : presets()) {
    if (!NoiseStack::is_in(preset.settings.schema())) continue;
    const Settings small = Reduction::smallest().applied_to(preset.settings);
    const NoiseFrame view = frame_of(small, {});
    const auto [low, high] = std::ranges::minmax(fill(*backend, view));
    // Only a solid's level matters.
    if (preset.settings.schema().scene == "solid") continue;
    EXPECT_TRUE(low > -1 && high < 1) << preset.name;
    ScratchPool memory(*backend);
    for (const LayerSurvey& layer : survey_layers(memory, view, Surveyed::shaped_layers))
      EXPECT_EQ(layer.cut(), 0) << preset.name;
  }
}

}  // namespace
}  // namespace spindrift::test
