// Devices, disks and caches that fail, and programs that are stopped or run twice at once.

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "core/format.h"
#include "core/system.h"
#include "gl/program.h"
#include "params/scene_file.h"
#include "stress/hands.h"
#include "stress/in_window.h"
#include "support/tampered_backend.h"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

Settings tiny(std::string_view scene, std::initializer_list<const char*> assignments = {}) {
  Settings settings = load_scene(scene);
  settings.assign(scene == "field" ? "field.resolution=32" : "particles.count=500");
  for (const char* assignment : assignments) settings.assign(assignment);
  return settings;
}

// The `gl` backend, as one that shares its buffers, with calls that fail when they are told to.
class Saboteur {
 public:
  std::unique_ptr<Backend> open() {
    auto backend =
        std::make_unique<TamperedBackend>(open_backend(BackendKind::gl, {}), Transfer::shared);
    backend->before = [this](Call call) {
      if (call == Call::use && uses_left > 0 && --uses_left == 0) lost = true;
      if (lost) throw Error("the device is lost");
      if (failing.load() == call) throw Error("it was told to fail");
    };
    device = backend.get();
    return backend;
  }

  TamperedBackend* device = nullptr;
  std::atomic<std::optional<Call>> failing;
  std::atomic<bool> lost = false;
  int uses_left = 0;  // Until it is lost, if that is to happen.
};

class Failures : public WithGl, public Saboteur {
 protected:
  void start(const Settings& settings) {
    loop.reset();
    lost = false;
    failing = std::nullopt;
    loop.emplace(lab.emplace(*context, settings, open(), BackendOptions{}));
    fail_on_gl_errors();
  }
  void start_recording(const Settings& settings) {
    start(settings);
    lab->update_now(size);
    loop->start_recording(folder / "a.csv", std::nullopt);
    run_to(2);
  }
  void run_to(std::int64_t frames, SimTime step = fixed_step) {
    while (loop->frames() < frames) {
      loop->note(lab->update_now(size));
      loop->run_frame(step, nowhere);
    }
  }
  // Of one more frame, in which no time passes.
  std::vector<std::uint8_t> picture() {
    run_to(loop->frames() + 1, {});
    return lab->canvas().read_rgb();
  }
  std::vector<Row> rows() {
    loop->stop_recording();
    return read_rows(folder.read("a.csv"));
  }

  glm::ivec2 size{48, 32};
  Folder folder;
  Display nowhere;
  std::optional<Lab> lab;
  std::optional<FrameLoop> loop;
};

TEST_F(Failures, OfSharingLeadToTheCopyPathWithTheSamePicture) {
  for (const auto& [scene, call] :
       {std::pair{"flow", Call::map}, {"field", Call::map}, {"grains", Call::unmap}}) {
    start_recording(tiny(scene));
    const auto before = picture();
    failing = call;
    EXPECT_EQ(picture(), before) << scene;
    EXPECT_THAT(lab->take_warnings(),
                ElementsAre("gl copies each frame through host memory: it was told to fail"));
    const std::vector<Row> recorded = rows();
    ASSERT_EQ(recorded.size(), 4);
    EXPECT_EQ(recorded[2].at("transfer"), "shared");
    EXPECT_EQ(recorded[3].at("transfer"), "copy");
    EXPECT_EQ(recorded[3].at("event"), "\"failure; transfer=copy\"");
  }
}

TEST_F(Failures, OfRegisteringLeadToTheCopyPath) {
  start_recording(tiny("flow"));
  failing = Call::share;
  size = {99, 99};
  run_to(3);
  EXPECT_THAT(lab->take_warnings(), ElementsAre(HasSubstr("copies each frame")));
  EXPECT_EQ(rows().at(2).at("event"), "\"size=99x99; transfer=copy\"");
}

TEST_F(Failures, OfAChangeLeaveTheSceneAsItWas) {
  // A second layer's memory is not asked for until the middle of its first frame.
  for (const auto& [change, call] :
       {std::pair{"layer2.strength=0.5", Call::allocate}, {"noise.kind=value", Call::compile}}) {
    start_recording(tiny("field"));
    const auto before = picture();
    failing = call;
    lab->request(tiny("field", {change}));
    EXPECT_EQ(picture(), before) << change;
    EXPECT_EQ(lab->take_refusal(), "it was told to fail");
    EXPECT_EQ(lab->wanted().settings, tiny("field"));
    EXPECT_EQ(rows().size(), 4);
  }
}

TEST_F(Failures, OfAResizeLeaveThePictureAtItsOldSize) {
  start_recording(tiny("flow"));
  const auto before = picture();
  glDisable(GL_DEBUG_OUTPUT);  // An error is how OpenGL says no.
  size = {1 << 20, 1};
  EXPECT_EQ(picture(), before);
  EXPECT_THAT(lab->take_refusal().value_or(""), HasSubstr("cannot make"));
  picture();
  EXPECT_EQ(lab->take_refusal(), std::nullopt);
}

TEST_F(Failures, OfTheFirstCompileEndTheRunUnlessAnotherBackendMayTakeOver) {
  start(tiny("field"));
  failing = Call::compile;
  EXPECT_THAT([&] { run_to(1); }, fails_with<Error>("told to fail"));
  lab->allow_other_backends();
  run_to(1);
  EXPECT_NE(lab->running().backend, BackendKind::gl);
  EXPECT_THAT(lab->take_warnings(),
              ElementsAre(HasSubstr("gl failed: it was told to fail. Going on")));
}

TEST_F(Failures, OfARequestBeforeTheFirstFrameOnlyWithdrawIt) {
  start(tiny("field"));
  failing = Call::compile;
  lab->request(tiny("flow"));
  lab->update_now(size);
  EXPECT_EQ(lab->take_refusal(), "it was told to fail");
  failing = std::nullopt;
  run_to(1);
  EXPECT_EQ(lab->running().settings, tiny("field"));
}

TEST_F(Failures, OfTheDeviceAtAnyCallOfAFrameLoseNeitherSceneNorRows) {
  for (int call = 1; call <= 9; ++call) {
    start_recording(tiny("flow"));
    lab->allow_other_backends();
    uses_left = call;
    run_to(5);
    EXPECT_EQ(lab->running().settings, tiny("flow"));
    EXPECT_THAT(lab->take_warnings(),
                ElementsAre(HasSubstr("gl failed: the device is lost"), HasSubstr("starts again")));
    EXPECT_THAT(lab->opened(BackendKind::gl)->error(), HasSubstr("the device is lost"));
    EXPECT_TRUE(is_finite(*lab));
    const std::vector<Row> recorded = rows();
    ASSERT_EQ(recorded.size(), 5) << call;
    EXPECT_EQ(recorded.front().at("backend"), "gl");
    EXPECT_NE(recorded.back().at("backend"), "gl");
  }
}

TEST_F(Failures, OfABackendThatMustBeKeptEndTheRunWithItsRowsAndSceneSaved) {
  start_recording(tiny("field"));
  lab->keep_autosave();
  lab->request(tiny("field", {"noise.gain=0.25"}));
  device->stalled = true;
  run_to(5);
  lost = true;
  const auto run_as_the_program_does = [&] {
    const auto close = [&](const void*) {
      loop.reset();
      lab.reset();
    };
    const std::unique_ptr<const void, decltype(close)> on_the_way_out(this, close);
    run_to(6);
  };
  EXPECT_THAT(run_as_the_program_does, fails_with<Error>("gl failed: the device is lost"));
  const std::vector<Row> recorded = read_rows(folder.read("a.csv"));
  ASSERT_EQ(recorded.size(), 5);
  EXPECT_EQ(recorded.back().at("event"), "untimed");
  const std::vector<Path> saved = Autosave::recover();
  ASSERT_EQ(saved.size(), 1);
  EXPECT_EQ(read_scene_file(saved.front()), tiny("field", {"noise.gain=0.25"}));
}

TEST_F(InWindow, SaysThatTheDeviceIsLostAndRecordsOn) {
  Saboteur saboteur;
  start(tiny("field"), saboteur.open());
  std::string notices;
  EXPECT_TRUE(run([&](ui::Controls& controls) {
    if (loop->frames() == 1) controls.captures.toggle_recording();
    if (loop->frames() == 3 && !controls.view.timings) {
      // The timing panel asks the device for its memory between frames.
      controls.view.timings = true;
      saboteur.device->before = [&, usual = saboteur.device->before, unmapped = false,
                                 uses = 0](Call call) mutable {
        unmapped |= call == Call::unmap;
        if (unmapped && call == Call::use && ++uses == 2) saboteur.lost = true;
        usual(call);
      };
    }
    if (loop->frames() < 8) return;
    for (const auto& notice : controls.notices.current()) notices += notice.text;
    quit(controls);
  }));
  EXPECT_THAT(notices, HasSubstr("gl failed: the device is lost. Going on with"));
  const Path recording = loop->recorder()->path();
  loop->stop_recording();
  EXPECT_EQ(read_rows(folder.read(recording.string())).size(), loop->frames() - 1);
}

TEST_F(InWindow, RunsNoFramesWhileMinimisedAndLeavesTheGapOutOfTheTimes) {
  start(tiny("field"), open_backend(BackendKind::cpu, {}));
  const Hands hands(*window);
  Clock::time_point while_minimised;
  int turns = 0;
  run([&](ui::Controls& controls) {
    if (loop->frames() < 2) return;
    if (++turns == 1) hands.minimise(true);
    if (turns == 2) while_minimised = Clock::now();
    if (turns == 3) hands.minimise(false);
    if (turns == 4) quit(controls);
  });
  loop->drain();
  EXPECT_EQ(loop->frames(), 3);
  EXPECT_GT(loop->recent().at_age(0).start, while_minimised);
}

TEST_F(InWindow, DrawsItsPanelsAfterRefusingAnotherScene) {
  Saboteur saboteur;
  start(tiny("field"), saboteur.open());
  Hands(*window).resize({400, 700});
  run([&](ui::Controls& controls) {
    if (loop->frames() == 1) {
      saboteur.failing = Call::compile;
      controls.documents.open_preset(*find_preset("grains"));
      controls.documents.open_preset(*find_preset("flow"));
    }
    if (controls.notices.current().empty()) return;
    EXPECT_EQ(controls.documents.source().settings, tiny("field"));
    quit(controls);
  });
}

TEST_F(InWindow, DrawsItsPanelsAfterTheProgramInUseIsDeleted) {
  start(tiny("field"), open_backend(BackendKind::cpu, {}));
  run([](ui::Controls& controls) {
    gl::Program{gl::embedded_stage("shaders/clear.comp")}.use();
    quit(controls);
  });
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_F(InWindow, KeepsItsAutosaveUpWithTheSliders) {
  start(tiny("field"), open_backend(BackendKind::cpu, {}));
  const Settings edited = tiny("field", {"noise.gain=0.25"});
  run([&](ui::Controls& controls) {
    if (loop->frames() == 1) lab->request(edited);
    if (loop->frames() == 3) quit(controls);
  });
  lab->post([] { return true; }).wait();
  // One of a program that is still running is not to be touched.
  const Path others = state_folder() / formatted("autosave-{}.toml", getppid());
  write_file(others, "");
  const std::vector<Path> saved = Autosave::recover();
  ASSERT_EQ(saved.size(), 1);
  EXPECT_EQ(read_scene_file(saved.front()), edited);
  EXPECT_TRUE(fs::remove(others));
}

TEST(TwoAtOnce, NeverTakeTheSameName) {
  const Folder folder;
  const auto claim = [&] {
    for (int i = 0; i < 50; ++i) claim_fresh_path(".csv", folder.path());
  };
  const std::array both{std::async(std::launch::async, claim),
                        std::async(std::launch::async, claim)};
  for (const auto& each : both) each.wait();
  EXPECT_EQ(folder.names().size(), 100);
}

// The real program, with a user's kernel on the CPU, which goes through the cache.
class Programs : public testing::Test {
 protected:
  void SetUp() override {
    write_file(folder / "k.h", "float field(float x, float y, float t) { return x - y; }");
  }
  [[nodiscard]] std::string exporting(const std::string& file) const {
    return formatted(
        "XDG_CACHE_HOME={} SPINDRIFT_CXXFLAGS=-O0 spindrift export field --kernel k.h --backend "
        "cpu --size 8 -o {}",
        cache.path().string(), file);
  }
  Folder folder, cache;
};

TEST_F(Programs, ShareACacheAndDoWithoutOneThatIsDamagedOrUnwritable) {
  Process first(folder, exporting("a.npy"));
  Process second(folder, exporting("b.npy"));
  ASSERT_EQ(first.wait().status, 0);
  ASSERT_EQ(second.wait().status, 0);
  EXPECT_EQ(folder.read("b.npy"), folder.read("a.npy"));
  const std::vector<Path> kept(fs::directory_iterator(cache / "spindrift"), {});
  ASSERT_EQ(kept.size(), 1);

  const auto whole = fs::file_size(kept.front());
  fs::resize_file(kept.front(), whole / 2);
  EXPECT_EQ(Process(folder, exporting("c.npy")).wait().status, 0);
  EXPECT_EQ(folder.read("c.npy"), folder.read("a.npy"));
  EXPECT_GT(fs::file_size(kept.front()), whole / 2);

  // Permissions would not stop root, but a file in the folder's place does.
  fs::remove_all(cache / "spindrift");
  write_file(cache / "spindrift", "");
  EXPECT_EQ(Process(folder, exporting("d.npy")).wait().status, 0);
  EXPECT_EQ(folder.read("d.npy"), folder.read("a.npy"));
}

TEST_F(Programs, LeaveNoPartOfAnExportAfterCtrlCOrOnAFullDisk) {
  for (const bool full : {false, true}) {
    Process app(folder, "spindrift export field --backend cpu --size 60000 -o a.npy");
    ASSERT_TRUE(eventually([&] { return app.bytes_written() > 1 << 20; }));
    full ? app.limit_files_to(1000) : app.send(SIGINT);
    const Process::Result result = app.wait();
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("a.npy"));
    EXPECT_THAT(folder.names(), ElementsAre("k.h"));
  }
}

}  // namespace
}  // namespace spindrift::test
