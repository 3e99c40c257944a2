// A seeded random walk through the real window. docs/architecture.md says how to take a long one.

#include <gtest/gtest-spi.h>

#include <algorithm>
#include <random>
#include <set>
#include <thread>

#include "core/format.h"
#include "language/read_kernel.h"
#include "params/scene_file.h"
#include "simulations/user/user_kernels.h"
#include "stress/hands.h"
#include "stress/in_window.h"

namespace spindrift::test {
namespace {

using namespace std::chrono_literals;
using ui::CommandId;

// Cuts down what only makes a frame slow, and what takes NVIDIA's OpenGL a minute to compile.
Settings tamed(Settings settings, bool gpu) {
  const std::vector<Parameter>& parameters = settings.schema().parameters;
  bool four_dimensions = false;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const std::string_view name = parameters[i].name();
    const auto at_most = [&](double most) { settings.set(i, {std::min(settings[i][0], most)}); };
    // On a GPU, a flow is large enough to change backends by way of OpenGL.
    if (name == "count")
      at_most(!gpu ? 1500 : settings.schema().scene == "flow" ? 300'000 : 20'000);
    if (name == "resolution") at_most(gpu ? 160 : 40);
    if ((name == "detail" || name == "scale") && parameters[i].components == 1 && !gpu)
      at_most(0.2);
    if (name == "dimensions") four_dimensions = settings[i][0] == 4;
    if (name == "kind" && gpu && four_dimensions) {
      const std::string kind = parameters[i].format(settings[i]);
      if (kind == "cellular" || kind == "smooth") settings.set(i, parameters[i].initial);
    }
  }
  return settings;
}

// PoCL takes a hundred megabytes at the first kernel that it has not cached, whenever that comes.
bool load_compilers(const Lab& lab) {
  const UserKernel unique{
      parse_kernel(formatted("float apply(float a) {{ return a + {}.0; }}", std::random_device()()),
                   "unique.h")};
  const auto opencl = lab.opened(BackendKind::opencl)->value_or(nullptr);
  if (opencl) opencl->kernel(user_kernel_id(unique, Role::apply));
  return true;
}

// The seed fixes the random choices. What they meet depends also on how soon the compilers finish.
class Walk {
 public:
  explicit Walk(Window& window) : hands_(window) {}

  // Before each frame.
  void take_turn(ui::Controls& controls) {
    controls_ = &controls;
    glfwPostEmptyEvent();  // Or a window that is standing still would sleep between steps.
    if (!std::exchange(watches_jobs_, true)) controls.lab.run(fail_on_gl_errors);
    check_frame();
    if (const bool at_stop = std::cmp_less(footprints_.size(), 2 * step_ / steps_); at_stop) {
      measure_at_home();
    } else if (step_ == steps_ || testing::Test::HasFailure()) {
      quit(controls);
    } else if (is_busy() && Clock::now() < patient_until_) {
      std::this_thread::sleep_for(10ms);
    } else {
      take_step();
    }
    controls.lab.request(tamed(controls.settings(), gpu_));
  }

  void check_the_whole() const {
    print_result("seed {}, {} steps, {} kernels\n", seed_, step_, kernels_.size());
    for (const auto& [what, count] : seen_) print_result("{:>8} {}\n", count, what);
    ASSERT_EQ(footprints_.size(), 2);
    const auto& [half, kernels_at_half] = footprints_.front();
    const auto& [end, kernels_at_end] = footprints_.back();
    const std::int64_t new_kernels = kernels_at_end - kernels_at_half;
    print_result("over the second half: heap {:+} KiB, GPU {:+} KiB, {} new kernels\n",
                 (end.heap - half.heap) / 1024, (end.gpu - half.gpu) / 1024, new_kernels);
    EXPECT_EQ(end.allocated, half.allocated);
    EXPECT_EQ(end.gl_objects, half.gl_objects);
    // Compiled kernels are kept, by the backends and by the drivers, whose compilers load late.
    const std::int64_t allowed = (64 + 4 * new_kernels) << 20;
    EXPECT_LT(end.heap - half.heap, allowed);
    EXPECT_LT(end.gpu - half.gpu, allowed);
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  double fraction() { return static_cast<double>(below(1001)) / 1000; }
  template <class Range>
  const auto& one_of(const Range& range) {
    return range[below(std::size(range))];
  }

  [[nodiscard]] bool is_busy() const {
    return controls_->lab.preparing() || controls_->compare_dialog.is_running();
  }

  void check_frame() {
    const Lab& lab = controls_->lab;
    if (std::exchange(frames_, controls_->loop.frames()) == controls_->loop.frames()) return;
    const Settings& settings = lab.running().settings;
    const BackendInfo& info = lab.backend().info();
    ++seen_[formatted("frames on {} ({}) {}", name_of(info.kind), name_of(info.transfer),
                      info.why_copy)];
    ++seen_[formatted("frames of {}", settings.schema().scene)];
    if (settings.kernel()) ++seen_["frames with a user's kernel"];
    if (controls_->loop.recorder() != nullptr) ++seen_["frames recorded"];
    for (const KernelId id : type_of(settings).kernels(settings)) {
      kernels_.insert(
          formatted("{} {} {} {}", name_of(info.kind), id.path(), id.variant, id.user.text));
    }
    EXPECT_TRUE(is_finite(lab)) << formatted(
        "at step {}, {} on {} with {}", step_, settings.schema().scene, name_of(info.kind),
        join(changes(Settings(settings.schema()), settings), " "));
    if (frames_ % 16 == 0) {
      const std::array schemas{&settings.schema()};
      EXPECT_NO_THROW(parse_scene(format_scene(settings), "saved.toml", schemas));
    }
    // The program outlives these, so they would pass unseen.
    for (const ui::Notices::Notice& notice : controls_->notices.current()) {
      EXPECT_THAT(
          notice.text,
          testing::Not(testing::ContainsRegex("Going on with|copies each frame|wrong results")));
    }
  }

  void take_step() {
    constexpr std::pair<void (Walk::*)(), std::size_t> moves[]{
        {&Walk::set_parameter, 30}, {&Walk::press_shortcut, 24}, {&Walk::use_mouse, 16},
        {&Walk::switch_backend, 8}, {&Walk::open_preset, 4},     {&Walk::show_scene, 2},
        {&Walk::resize, 6},         {&Walk::minimise, 2},        {&Walk::edit_kernel, 3},
        {&Walk::start_export, 3},   {&Walk::open_scene_file, 2}};
    ++step_;
    patient_until_ = Clock::now() + patience_;
    if (export_ && (one_in(50) || !controls_->attempt([&] { advance_export(); }))) export_.reset();
    if (minimised_ && one_in(2)) hands_.minimise(minimised_ = false);
    if (answer_dialog() || search()) return;
    std::size_t roll = below(100);
    for (const auto& [move, weight] : moves) {
      if (roll < weight) return (this->*move)();
      roll -= weight;
    }
  }

  // The mouse stays out of dialogs, where it could choose any folder and any size of export.
  bool answer_dialog() {
    const bool choosing = controls_->file_dialog.is_open();
    const bool comparing = controls_->compare_dialog.is_open();
    if (!choosing && !comparing && !controls_->export_dialog.is_open()) return false;
    ++seen_[comparing ? "steps in Compare" : "steps in other dialogs"];
    if (comparing && !controls_->compare_dialog.is_running()) ++seen_["steps in Compare's results"];
    if (choosing && one_in(3)) hands_.type("walk");
    hands_.press({one_in(comparing ? 8 : 4) ? GLFW_KEY_ESCAPE : GLFW_KEY_ENTER});
    return true;
  }

  // In the gallery, or among the parameters.
  bool search() {
    is_searching_ |= controls_->gallery.is_open();
    if (!is_searching_) return false;
    ++seen_["steps in a search"];
    if (one_in(4)) use_mouse();
    if (one_in(2)) hands_.type(one_of(std::array{"a", "s", "e", " ", "é", "%s"}));
    is_searching_ = !one_in(3);
    if (!is_searching_) hands_.press({one_in(2) ? GLFW_KEY_ESCAPE : GLFW_KEY_ENTER});
    return true;
  }

  void set_parameter() {
    Settings settings = controls_->settings();
    const auto value_for = [&](const Parameter& parameter) {
      Value value{};
      for (double& part : std::span(value).first(parameter.components)) {
        const double share = one_in(parameter.type == Type::choice ? 1 : 4)
                                 ? fraction()
                                 : static_cast<double>(below(2));
        part = std::lerp(parameter.range.min, parameter.range.max, share);
      }
      return parameter.in_range(value);
    };
    const std::vector<bool> relevant = settings.inspect().relevant;
    for (std::size_t left = 1 + below(6); left > 0;) {
      const std::size_t i = below(relevant.size());
      // A layer comes and goes only by its buttons.
      if (settings.schema().section_of(i) == nullptr) continue;
      if (!relevant[i] && !one_in(relevant.size() / 8 + 1)) continue;
      settings.set(i, value_for(settings.schema().parameters[i]));
      --left;
    }
    if (NoiseStack::is_in(settings.schema()) && one_in(2)) edit_layers(settings);
    controls_->lab.request(std::move(settings));
    if (!one_in(4)) return;
    const Schema& schema = controls_->settings().schema();
    const Parameter& keyed = schema.parameters[below(schema.parameters.size())];
    if (!why_no_keys(keyed).empty() || keyed.name() == "detail") return;
    controls_->keyframes.change(keyed,
                                [&](Track& track) { track.set(fraction(), value_for(keyed)); });
    controls_->playback.seek(fraction() / 10);
    ++seen_["keyframes"];
  }

  void edit_layers(Settings& settings) {
    auto stack = settings.as<NoiseStack>();
    const std::size_t count = stack.close_gaps();
    if (count > 5 || one_in(3)) {
      stack.remove_layer(below(count));
    } else if (one_in(3)) {
      stack.move_layer(below(count), below(count));
    } else {
      // Nothing refers to a new layer, so its own references make no cycle.
      stack.add_layer();
      Layer& top = stack.layers.at(count);
      top.warp_by = stack.layers.at(below(count)).name;
      top.masking.layer = stack.layers.at(below(count)).name;
    }
    settings = settings.with(stack);
  }

  void press_shortcut() {
    const ui::Command& command = one_of(ui::commands());
    // Compare compiles everything afresh, and holds up all other compiling meanwhile.
    if (command.id == CommandId::quit || (command.id == CommandId::compare && !one_in(4))) return;
    if (command.id == CommandId::compare && one_in(2)) patient_until_ += 8s;
    hands_.press(command.key);
    if (command.id == CommandId::gallery || command.id == CommandId::find) is_searching_ = true;
  }

  void use_mouse() {
    hands_.point_at({fraction(), fraction()});
    if (one_in(3)) return hands_.scroll(40 * fraction() - 20);
    if (one_in(4))
      return controls_->documents.navigate({.drag = {fraction() - 0.5, fraction() - 0.5}});
    hands_.click();
    if (ImGui::GetIO().WantCaptureMouse) ++seen_["clicks with the mouse on a panel"];
  }

  void switch_backend() { controls_->lab.request(one_of(backend_kinds)); }
  void open_preset() { controls_->documents.open_preset(one_of(presets())); }
  void show_scene() {
    const SimulationType& type = one_of(simulation_types());
    if (&type.schema != &controls_->settings().schema()) controls_->documents.show_scene(type);
  }
  void open_scene_file() { controls_->documents.open_file("walk.toml"); }

  void resize() {
    const std::size_t most = gpu_ ? 1000 : (one_in(6) ? 640 : 128);
    const auto side = [&] { return one_in(10) ? 1 : 1 + below(most); };
    hands_.resize(glm::ivec2{side(), side()});
  }

  void minimise() {
    hands_.minimise(minimised_ = true);
    EXPECT_EQ(controls_->window.picture_size(), glm::ivec2(0));
    ++seen_["times minimised"];
  }

  void edit_kernel() {
    constexpr std::array texts{
        "PARAM(float, k, 1.0f, 0.0f, 9.0f)\nfloat field(float x, float y, float t) { return "
        "sin(k); }",
        "vec3 force(vec3 position, vec3 velocity, float t) { return -position; }",
        "#pragma buffer A\nvoid mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) + "
        "iMouse; }\n"
        "#pragma image\nvoid mainImage(out vec4 c, vec2 p) { while (iFrame > 9) c = fwidth(c); }",
        "float field(float x, float y, float t) { return oops; }", "{"};
    if (one_in(3)) return controls_->kernel.close(*controls_);
    if (one_in(4)) return controls_->kernel.open(one_of(examples()), *controls_);
    write_file("walk.h", one_of(texts));
    if (one_in(2)) controls_->documents.open_file("walk.h");
  }

  // Of any kind, and smaller than the dialog would make it.
  void start_export() {
    const ui::ExportForm& form = one_of(ui::export_forms());
    if (export_ || !controls_->lab.is_running() || !form.is_offered(*controls_)) return;
    Settings options(form.schema);
    for (std::size_t i = 0; const Parameter& parameter : form.schema.parameters) {
      const auto pick = static_cast<double>(parameter.name() == "format" ? below(6) : below(2));
      options.set(i++, parameter.type == Type::choice ? Value{pick} : Value{2 + 2 * pick, 6, 3});
    }
    controls_->attempt([&] {
      export_ = form.start(options, formatted("{}{}", step_, form.ending(options)), *controls_);
    });
  }

  void advance_export() {
    if (!export_->advance()) return;
    export_.reset();
    ++seen_["exports finished"];
  }

  // Memory is comparable only between like states, so this takes several turns to reach one.
  void measure_at_home() {
    Lab& lab = controls_->lab;
    export_.reset();
    hands_.minimise(minimised_ = false);
    hands_.press({GLFW_KEY_ESCAPE});
    controls_->kernel.close(*controls_);
    const Preset& preset = *find_preset("field");
    const Setup home{tamed(preset.settings, gpu_), BackendKind::cpu};
    // The scene starts afresh, since one that has run has working memory that a new one lacks.
    const bool arrived = turns_at_home_ && lab.is_running() && lab.running() == home;
    if (!arrived) {
      controls_->documents.open_preset(preset);
      lab.request(home.settings);
      lab.request(home.backend);
      lab.request(home.reduction);
    }
    const bool still = arrived && !is_busy() && !controls_->export_dialog.is_exporting();
    turns_at_home_ = still ? *turns_at_home_ + 1 : 0;
    if (turns_at_home_ < 4) return std::this_thread::sleep_for(10ms);
    turns_at_home_.reset();
    lab.post([&] { return footprints_.empty() && load_compilers(lab); }).wait();
    footprints_.emplace_back(Footprint(lab), std::ssize(kernels_));
  }

  const int seed_ = number_from("SPINDRIFT_WALK_SEED", 1);
  const int steps_ = number_from("SPINDRIFT_WALK_STEPS", 120);
  // How long a step waits for a compiler or for Compare before the next one is taken.
  const std::chrono::milliseconds patience_{number_from("SPINDRIFT_WALK_PATIENCE_MS", 25)};
  const bool gpu_ = !gl::is_software();

  Hands hands_;
  std::mt19937_64 random_{static_cast<std::uint64_t>(seed_)};
  ui::Controls* controls_ = nullptr;
  int step_ = 0;
  std::optional<int> turns_at_home_;
  std::int64_t frames_ = 0;
  bool minimised_ = false, is_searching_ = false, watches_jobs_ = false;
  Clock::time_point patient_until_;
  std::unique_ptr<ExportTask> export_;
  std::map<std::string, int> seen_;
  std::set<std::string> kernels_;
  std::vector<std::pair<Footprint, std::int64_t>> footprints_;  // With the count of kernels.
};

TEST_F(InWindow, TakesARandomWalk) {
  EXPECT_NONFATAL_FAILURE(glEnable(GL_TRIANGLES), "OpenGL");
  write_file("walk.toml", "scene = 'grains'");
  start(tamed(load_scene("field"), false), open_best_backend({}));
  Walk walk(*window);
  EXPECT_TRUE(run([&](ui::Controls& controls) { walk.take_turn(controls); }));
  walk.check_the_whole();
}

}  // namespace
}  // namespace spindrift::test
