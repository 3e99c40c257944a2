// Keyframes: their curves, their text, and scenes that follow them.

#include <rapidcheck.h>

#include <ranges>

#include "params/scene_file.h"
#include "simulations/catalog.h"
#include "simulations/playhead.h"
#include "support/backends.h"
#include "support/library.h"
#include "support/noise.h"
#include "views/view.h"

namespace spindrift::test {
namespace {

TEST(Keyframes, EaseOrGoStraightAndHoldBeyondTheEnds) {
  Settings scene = scene_with("flow", {"animation.camera.distance=[[1, 7], [3, 3]]",
                                       "animation.camera.yaw=[[0, 0, linear], [4, 80]]"});
  for (const auto& [seconds, distance] : {std::pair{0.0, 7.0}, {1.5, 6.375}, {2, 5}, {9, 3}})
    EXPECT_DOUBLE_EQ(scene.at(seconds).number("camera.distance"), distance) << seconds;
  EXPECT_DOUBLE_EQ(scene.at(1).number("camera.yaw"), 20);
  scene.assign("animation.loop=4");
  EXPECT_DOUBLE_EQ(scene.at(4).number("camera.yaw"), 80);
  EXPECT_DOUBLE_EQ(scene.at(9).number("camera.yaw"), 20);
  scene.assign("camera.yaw=5");
  EXPECT_EQ(scene.at(1).number("camera.yaw"), 5) << "a plain value takes the keys' place";
}

TEST(Keyframes, NeverOvershootAndSurviveSavingAndRewriting) {
  EXPECT_TRUE(rc::check([] {
    Settings scene = load_scene("flow");
    const Parameter& position = *scene.find("emitter.position");
    const auto coordinate = [] { return *rc::gen::inRange(-800, 801) / 100.0; };
    Track track;
    for (int count = *rc::gen::inRange(1, 200); count > 0; --count)
      track.set(*rc::gen::inRange(0, 6000) / 60.0, {coordinate(), coordinate(), coordinate()});
    track.set_linear(*rc::gen::arbitrary<bool>());
    for (const auto& [from, to] : track.keys() | std::views::pairwise) {
      RC_ASSERT(track.at(from.seconds) == from.value);
      const double between =
          track.at(std::lerp(from.seconds, to.seconds, *rc::gen::inRange(0, 100) / 100.0))[1];
      RC_ASSERT((between - from.value[1]) * (between - to.value[1]) <= 1e-12);
    }
    scene.animation().set(position, track);
    RC_ASSERT(parse_any_scene(format_scene(scene), "") == scene);
    const std::string old = "scene = 'flow'\n[animation]\n\"camera.yaw\" = [[0, 1]]\n# mine\n";
    const std::string rewritten = rewrite_scene(old, scene);
    RC_ASSERT(parse_any_scene(rewritten, "") == scene);
    RC_ASSERT(rewritten.starts_with("scene = 'flow'") && rewritten.contains("# mine"));
  }));
}

TEST(Keyframes, AreReadAsPeopleTypeThem) {
  const auto read = [](const std::string& line) {
    return parse_any_scene("scene = 'flow'\r\n[Animation]\r\n" + line, "a.toml");
  };
  const Settings clean = read("'emitter.position' = [[0, 1, 2, 3], [2, 0, 0, 0]]");
  EXPECT_TRUE(read("Emitter.Position = [[2, 0],\r\n  [0.0, [1, 2, 3], 'Smooth'], ]") == clean);
  for (const auto& [line, words] :
       {std::pair{"'camera.yaw' = [0, 1]", "line 3: the keys of camera.yaw"},
        {"'camera.yaw' = [[1]]", "seconds and then a value"},
        {"'camera.yaw' = [[1, 2], [1, 3]]", "two keys at 1 s"},
        {"'camera.yaw' = [[-1, 2]]", "from 0 to 3600"},
        {"'camera.distance' = [[0, 1e9]]", "camera.distance cannot be"},
        {"'camera.jaw' = [[0, 1]]", "no key 'camera.jaw'"},
        {"'emitter.shape' = [[0, 1]]", "not a number"},
        {"'particles.count' = [[0, 1]]", "size of the scene's buffers"}})
    EXPECT_THAT([&] { read(line); }, fails_with(words));
  for (const char* scene : {"grains", "gravity", "swarm"}) {
    EXPECT_THAT([&] { scene_with(scene, {"animation.particles.count=[[0, 9]]"}); },
                fails_with("a change restarts the scene"));
  }
}

TEST(Keyframes, TakeAnEditAtThePlayheadAndFollowTheirLayers) {
  const Settings scene = scene_with("field", {"animation.layer2.strength=[[0, 0], [2, 1]]"});
  Settings edited = scene.at(1);
  edited.assign("layer2.strength=0.25");
  edited.assign("noise.octaves=2");
  Settings next = scene.edited_at(1, edited);
  EXPECT_EQ(next.animation().find("layer2.strength")->format(), "[[0, 0], [1, 0.25], [2, 1]]");
  EXPECT_THAT(changes(scene, next), testing::ElementsAre("noise.octaves=2", "animation=changed"));
  next.animation().move_sections({{"noise", "layer2"}, {"layer2", "noise"}});
  EXPECT_THAT(next.animation().tracks, testing::ElementsAre(testing::Key("noise.strength")));
}

using KeyedScenes = OnEachBackend;
TEST_ON_EACH_BACKEND(KeyedScenes);

TEST_P(KeyedScenes, ShowTheSamePictureAtAnyFrameRate) {
  const auto picture_of = [&](const Settings& settings, int rate) {
    const std::unique_ptr<View> view = make_view(settings);
    const Canvas canvas({96, 64});
    view->load(*backend, settings, canvas.size());
    for (int frame = 0; frame < rate / 2; ++frame)
      view->play_for(SimTime(std::chrono::seconds(1)) / rate);
    view->draw(canvas);
    return canvas.read_rgb();
  };
  const auto differing = [](const auto& one, const auto& other) {
    return std::ranges::count_if(std::views::zip_transform(std::minus(), one, other),
                                 [](int gap) { return std::abs(gap) > 1; });
  };
  for (const Settings& settings :
       {scene_with("flow", {"particles.count=3000", "camera.spin=0", "particles.colour=origin",
                            "animation.forces.gravity=[[0, 0], [1, 4]]",
                            "animation.camera.yaw=[[0, 0], [1, 90]]"}),
        scene_with("field", {"field.resolution=64", "noise.frequency=0.05",
                             "animation.noise.speed=[[0, 0], [1, 60]]",
                             "animation.noise.gain=[[0, 0.2], [1, 0.9]]"})}) {
    const auto usual = picture_of(settings, 60);
    EXPECT_GT(differing(usual, picture_of(settings.at(0.5), 60)), 500);
    for (const int rate : {2, 24, 144})
      EXPECT_LT(differing(usual, picture_of(settings, rate)), 10) << rate;
  }
}

TEST_F(LibraryOnTheCpu, FollowsKeyframes) {
  const SceneHandle falling =
      load(library, "flow",
           {{"particles.count", "1"},
            {"particles.lifetime", "1000"},
            {"noise.speed", "0"},
            {"emitter.shape", "point"},
            {"animation.forces.gravity", "[[0, 0, linear], [1, 0, -2, 0]]"}});
  for (const double step : {0.25, 0.01, 0.74}) check(spindrift_particles_step(falling.get(), step));
  EXPECT_NEAR(read_particles(falling).front().position[1], -61.0 / 60, 1e-5);

  // The drift is the sum of the speeds.
  const SceneHandle keyed =
      load(library, "field", {{"animation.noise.speed", "[[0, 0, linear], [1, 60]]"}});
  const SceneHandle steady = load(library, "field", {{"noise.speed", "1"}});
  for (const auto& [time, drift] : {std::pair{3.0, 150.5}, {0.5, 7.75}, {1, 30.5}}) {
    EXPECT_LT(largest_difference(fill(keyed, {{40, 30, 1}, {}, time}),
                                 fill(steady, {{40, 30, 1}, {}, drift})),
              1e-5)
        << time;
  }
}

}  // namespace
}  // namespace spindrift::test
