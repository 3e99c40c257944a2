#include <csignal>
#include <nlohmann/json.hpp>

#include "core/format.h"
#include "simulations/catalog.h"
#include "support/real_window.h"

namespace spindrift::test {
namespace {

TEST_F(RealWindow, SwitchesThroughEveryBackendWhileItRecords) {
  const auto list = nlohmann::json::parse(
      Process(folder, "DISPLAY=" + desktop->display() + " spindrift backends --json").wait().out);
  launch_recording("flow --backend cpu --set particles.count=50K");
  for (std::size_t i = 0; i < backend_kinds.size(); ++i) {
    const nlohmann::json& backend = list["backends"][i];
    if (!backend["available"]) continue;
    act(formatted("key {}", i + 1));
    Row row = expect_event("backend=" + backend["name"].get<std::string>());
    EXPECT_EQ(row["backend"], backend["name"].get<std::string>());
    EXPECT_EQ(row["transfer"], backend["transfer"].get<std::string>());
  }
  act(formatted("windowsize {} 900 500", window));
  expect_event("size=900x500");
  for (const auto& [key, event] : {std::pair{"space", "pause"},
                                   {"n", "step"},
                                   {"v", "vsync=off"},
                                   {"h", "panels=off"},
                                   {"Home", "restart"},
                                   {"p", "screenshot"}}) {
    act(std::string("key ") + key);
    expect_event(event);
  }
  EXPECT_EQ(read_png(folder / await_file(".png")).size, glm::ivec2(900, 500));
  quit();
}

TEST_F(RealWindow, EditsUndoesSavesAndOpens) {
  constexpr int count_row = 336;
  variables = "XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache} HOME=$PWD";
  launch_recording("flow --set particles.count=50K");
  drag(200, count_row, -30);
  expect_event("particles.count=");
  act("key ctrl+z");
  expect_event("particles.count=51200");

  click(200, count_row);
  act("type 3k");
  act("key Return");
  EXPECT_EQ(expect_event("particles.count=3072")["items"], "3072");
  click(105, count_row);
  expect_event("particles.count=51200");
  drag(600, 300, 80);
  expect_event("camera.yaw=");

  act("key F1");  // A key that was just looked up in the list must work.
  act("key ctrl+s");
  act("type mine");
  act("key Return");
  const Settings saved = read_scene_file(folder / await_file("mine.toml"));
  EXPECT_THAT(changes(load_scene("flow"), saved),
              testing::ElementsAre("particles.count=51200", testing::StartsWith("camera.yaw=")));

  write_file(folder / "dropped.toml", "scene = 'field'\nfield.resolution = 100");
  desktop->drop(folder / "dropped.toml", std::stoul(window));
  EXPECT_EQ(expect_event("scene=field")["items"], "10000");
  act("key ctrl+o");
  act("type '~/mine.toml'");
  act("key Return");
  EXPECT_EQ(expect_event("scene=flow")["items"], "51200");
  quit();
}

TEST_F(RealWindow, FindsAPresetAParameterAndARecentFile) {
  write_file(folder / "mine.toml", "scene = 'field'\nfield.resolution = 100");
  launch_recording("mine.toml");
  act("key ctrl+f");
  act("type 'OCT layer'");
  drag(200, 400, -40);
  expect_event("noise.octaves=");

  act("key g");
  act("type 'marble'");
  act("key Return");
  expect_event("noise.warp=");
  act("key g");
  click(120, 77);
  EXPECT_EQ(expect_event("field.resolution=100")["items"], "10000");
  act("key g");
  act("type 'cells'");
  click(120, 170);
  expect_event("noise.kind=cellular");
  quit();
}

TEST_F(RealWindow, KeysANumberAndEmitsFromADroppedPicture) {
  constexpr int speed_row = 527;
  constexpr int ruler = 470;
  launch_recording("flow --set particles.count=3000");
  click(305, speed_row);
  expect_event("animation=changed");
  click(780, ruler);
  expect_event("seek");
  drag(160, speed_row, 40);
  expect_event("animation=changed");

  write_file(folder / "broken.png", "no");
  desktop->drop(folder / "broken.png", std::stoul(window));
  write_png(folder / "dot.png", {{1, 1}, {255, 0, 0}});
  desktop->drop(folder / "dot.png", std::stoul(window));
  expect_event("dot.png");
  act("key ctrl+s");
  act("type shot");
  act("key Return");
  const Settings saved = read_scene_file(folder / await_file("shot.toml"));
  EXPECT_THAT(folder.read("shot.toml"), testing::HasSubstr("file = \"dot.png\""));
  EXPECT_EQ(saved.at(0).number("noise.speed"), load_scene("flow").number("noise.speed"));
  EXPECT_GT(saved.at(4).number("noise.speed"), 0.4);
  quit();
}

TEST_F(RealWindow, BuildsAStackOfLayersFitsItAndExportsIt) {
  constexpr int first_layer = 400;
  constexpr int second_layer = first_layer + 30;
  launch_recording("field --set field.resolution=100 --set noise.speed=0");
  click(160, second_layer);
  expect_event("layer2.present=yes");
  click(221, second_layer);
  expect_event("layer2.state=muted");
  click(246, second_layer);
  expect_event("layer2.state=solo");
  for (const char* motion :
       {"mousemove 130 430", "mousedown 1", "mousemove 130 415", "mousemove 130 400", "mouseup 1"})
    act(motion);
  expect_event("noise.state=solo");
  click(271, first_layer);
  expect_event("layer3.present=yes");
  click(296, first_layer);
  expect_event("layer3.present=no");
  click(296, first_layer);
  expect_event("layer2.present=no");

  act("key f");
  expect_event("output.levels=");
  act("key ctrl+e");
  act("key Return");
  act("type fitted");
  act("key Return");
  expect_event("export");
  const auto [low, high] = std::ranges::minmax(read_png_samples(folder / await_file("fitted.png")));
  EXPECT_LE(low, 2);
  EXPECT_GE(high, 65533);
  quit(1);
}

TEST_F(RealWindow, DragsAnAttractorAndTheBallAndExportsParticles) {
  launch_recording(
      "flow --set particles.count=3000 --set attractor1.strength=0.1 --set camera.yaw=0 "
      "--set camera.spin=0");
  // The middle of the space beside the panel.
  drag(668, 320, 96);  // The picture shows 6.5 / 1.5 units in 640 pixels.
  expect_event("attractor1.position=0.65, 0, 0");
  const std::vector<Row> rows = recorded();
  for (const Row& row : std::span(rows).subspan(rows_seen))
    EXPECT_EQ(row.at("event"), "") << "it followed the mouse after the button was let go";

  write_file(folder / "box.toml",
             "scene = 'grains'\nparticles.count = 500\nlight.samples = 1\n"
             "ball.position = [0, -0.55, 0]");
  desktop->drop(folder / "box.toml", std::stoul(window));
  expect_event("scene=grains");
  drag(688, 330, 50);
  expect_event("ball.position=");

  act("key ctrl+e");
  act("key Return");
  act("type positions");
  act("key Return");
  EXPECT_THAT(folder.read(await_file("positions.npy")), testing::HasSubstr("(500, 3)"));
  quit(2);
}

TEST_F(RealWindow, ComparesBackendsAndComesBackToTheSameScene) {
  launch_recording("flow --backend gl --set particles.count=3000");
  act("key t");
  act("key space");
  act("key p");
  const std::string before = await_file(".png");

  // No frame is recorded while it runs, so the event arrives once it is cancelled or done.
  desktop->xdotool("key c sleep 0.5 key Escape");
  expect_event("compare");
  desktop->xdotool("key c");
  expect_event("compare");
  act("key Escape");
  act("key p");
  ASSERT_TRUE(eventually([&] { return await_file(".png") != before; }));
  EXPECT_EQ(read_png(folder / await_file(".png")).bytes, read_png(folder / before).bytes);
  EXPECT_EQ(recorded().back().at("backend"), "gl");
  quit();
}

TEST_F(RealWindow, ReloadsADroppedKernelAndOutlivesItsMistakes) {
  const auto save = [&](std::string_view result) {
    write_file(folder / "k.h",
               formatted("PARAM(float, k, 0, 0, 1)\nfloat spin(float x) {{ while (x < 2e9) x = "
                         "sin(x); return x; }}"
                         "float field(float x, float y, float t) {{\n return {}; }}",
                         result));
  };
  const auto saved_scene = [&](const std::string& name) {
    act("key ctrl+s");
    act("type " + name);
    act("key Return");
    return folder.read(await_file(name + ".toml"));
  };
  launch_recording("field --set field.resolution=100");
  save("k");
  desktop->drop(folder / "k.h", std::stoul(window));
  expect_event("kernel=");
  drag(200, 485, 40);
  const std::string value = expect_event("kernel.k=")["event"].substr(9);

  save("k + oops");
  EXPECT_TRUE(eventually([&] { return app->errors_so_far().contains("k.h:3: "); }));
  save("spin(x)");
  EXPECT_TRUE(
      eventually([&] { return app->errors_so_far().contains("k.h:2: this loop was stopped"); }));
  save("-k");
  expect_event("failure");
  EXPECT_THAT(expect_event("kernel=")["event"], testing::EndsWith("k.h"));
  EXPECT_THAT(saved_scene("kept"), testing::HasSubstr("k = " + value));
  act("key ctrl+z");
  expect_event("kernel.k=0");
  quit();
}

TEST_F(RealWindow, StartsANewShaderInTheEditorAndGivesItTheMouse) {
  write_file(folder / "edit", "cp \"$1\" edited.txt");
  variables = "VISUAL='sh edit'";
  launch_recording("shader --set shader.scale=0.1");
  expect_event("kernel=example:temple");
  click(90, 287);  // New kernel
  act("key Return");
  expect_event("waves.glsl");
  EXPECT_EQ(folder.read(await_file("edited.txt")), folder.read("waves.glsl"));
  drag(500, 160, 250);
  EXPECT_THAT(expect_event("mouse.button=down")["event"],
              testing::HasSubstr("mouse.click=0.5, 0.75"));
  expect_event("mouse.position=0.75, 0.75");
  expect_event("mouse.button=up");
  quit();
}

TEST_F(RealWindow, KeepsItsPanelsWhenTheScaleChanges) {
  variables = "LD_PRELOAD=" SPINDRIFT_RESCALE " ASAN_OPTIONS=verify_asan_link_order=0";
  write_file(folder / "dense", "");
  launch_recording("flow --set particles.count=1");
  click(2 * 233, 2 * 75);
  expect_event("scene=field");

  std::filesystem::remove(folder / "dense");
  click(53, 75);
  expect_event("scene=flow");
  EXPECT_GT(desktop->colours(), 200) << "only the dark picture shows";
  quit();
}

TEST_F(RealWindow, OffersTheSceneThatItHadWhenItCrashed) {
  launch_recording("field --set field.resolution=123");
  app->send(SIGKILL);
  app->wait();
  const std::string again =
      formatted("DISPLAY={} spindrift flow --set particles.count=9 --size 99x99 --frames 1",
                desktop->display());
  const std::string message = Process(folder, again).wait().err;
  ASSERT_THAT(message, testing::HasSubstr("Its scene is in /"));
  const Path kept =
      message.substr(message.find(" /") + 1, message.find(".toml") + 4 - message.find(" /"));
  EXPECT_THAT(changes(load_scene("field"), read_scene_file(kept)),
              testing::Contains("field.resolution=123"));
  EXPECT_THAT(Process(folder, again).wait().err, testing::Not(testing::HasSubstr("Its scene")));
}

TEST_F(RealWindow, SaysThatTheDiskIsFullAndRunsOn) {
  launch_recording("field --set field.resolution=100");
  const std::size_t rows = recorded().size();
  app->limit_files_to(folder.read(recording).size() + 1000);
  EXPECT_TRUE(eventually([&] { return app->errors_so_far().contains("cannot write run.csv"); }));
  app->limit_files_to(1 << 30);
  desktop->xdotool("key p");
  await_file(".png");
  desktop->xdotool("key ctrl+q");
  EXPECT_EQ(app->wait().status, 1);
  EXPECT_GT(recorded().size(), rows);
  EXPECT_EQ(Process(folder, "spindrift report run.csv").wait().status, 0);
}

TEST_F(RealWindow, RecordsFromTheButton) {
  launch("field --set field.resolution=100");
  // A screenshot shows that frames have begun.
  ASSERT_TRUE(eventually([&] {
    if (folder.names().empty()) desktop->xdotool("key p sleep 0.3");
    return !folder.names().empty();
  }));
  desktop->xdotool("mousemove 925 600 sleep 0.5 click 1");
  recording = await_file(".csv");
  act("key space");
  expect_event("pause");
  desktop->xdotool("click 1");
  quit();
  EXPECT_TRUE(nlohmann::json::accept(folder.read(await_file(".meta.json"))));
}

}  // namespace
}  // namespace spindrift::test
