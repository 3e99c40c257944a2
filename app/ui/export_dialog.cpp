#include "ui/export_dialog.h"

#include "core/text.h"
#include "scenes/noise_scene.h"
#include "ui/controls.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

using Name = std::string_view;

enum class Format { png, r16, exr, npy, normals };
enum class Size { screen, custom };  // The engines' sizes follow.
enum class Keep { area, scale };

constexpr std::array<Name, 5> formats{"16-bit PNG", "16-bit raw (.r16)", "OpenEXR", "NumPy (.npy)",
                                      "Normal map (PNG)"};
constexpr std::array<Name, 12> sizes{
    "As on screen", "Custom",      "513, Unity",   "1025, Unity",  "2049, Unity",  "4097, Unity",
    "8193, Unity",  "505, Unreal", "1009, Unreal", "2017, Unreal", "4033, Unreal", "8129, Unreal"};

struct ExportOptions {
  static constexpr Name scene = "export";

  void describe(Binder& binder) {
    static constexpr std::array<Name, 2> greens{"up", "down"};
    static constexpr std::array<Name, 2> keeps{"area", "scale"};
    binder.section("export", "Export");
    binder.choice({"format", "Format", "16-bit formats map -1 to 0 and 1 to 65535."}, format,
                  formats);
    binder.only_if(format == Format::normals);
    binder.choice({"green", "Green", "Up suits OpenGL, Unity and Godot; down, DirectX and Unreal."},
                  green, greens);
    binder.always();
    binder.choice({"size", "Size", "Samples along each side."}, size, sizes);
    binder.only_if(size == Size::custom);
    binder.numbers({"sides", "Samples", "The width and the height."}, sides,
                   {1, NoiseExport::longest_side, Scale::logarithmic});
    binder.only_if(size != Size::screen);
    binder.choice({"keep", "Keep",
                   "The area on screen, in finer or coarser samples; or the same samples, over "
                   "more or less ground."},
                  keep, keeps);
  }

  [[nodiscard]] Name extension() const {
    return export_extensions.at(format == Format::normals ? 0 : static_cast<int>(format));
  }

  // Only NumPy holds a volume. The other formats take the slice that the scene shows.
  [[nodiscard]] NoiseExport job(const NoiseScene& shown, Path path) const {
    NoiseExport job{std::move(path), shown.view()};
    Region& region = job.view.region;
    job.volume = region.size.z > 1 && format == Format::npy;
    if (format == Format::normals) job.normals = green;
    if (!job.volume) {
      region.origin.z += shown.slice();
      region.size.z = 1;
    }
    if (size == Size::screen) return job;

    const glm::uvec2 wanted =
        size == Size::custom ? sides : glm::uvec2(std::stoul(std::string(sizes.at(int(size)))));
    Extent extent{wanted.x, wanted.y, region.size.z};
    if (keep == Keep::area) {
      if (job.volume) extent.z = std::max(extent.z * extent.x / region.size.x, 1U);
      job.fit_to(extent);
    }
    region.size = extent;
    return job;
  }

  Format format = Format::png;
  Green green = Green::up;
  Size size = Size::screen;
  glm::uvec2 sides{4096};
  Keep keep = Keep::area;
};

void summarise(const NoiseExport& job) {
  const Extent size = job.view.region.size;
  const std::string depth = job.volume ? fmt::format(" × {}", size.z) : "";
  wrapped_text(Label("{} × {}{} samples, top row first.\nA value of 1 stands {:.4g} sample "
                     "spacings high.",
                     size.x, size.y, depth, job.view.stack.height),
               colour::faint, ImGui::GetContentRegionAvail().x);
}

}  // namespace

ExportDialog::ExportDialog() : options_(schema_of<ExportOptions>()) {}

void ExportDialog::show(Controls& controls) {
  if (running_) return controls.notices.say("Wait for this export to finish, or cancel it");
  open_ = controls.noise_scene() != nullptr;
  if (!open_) controls.notices.say("Field, terrain and clouds can be exported");
}

void ExportDialog::draw(Controls& controls, const Fonts& fonts) {
  if (controls.noise_scene() == nullptr) close();
  if (begin_dialog("export", open_, px(360))) {
    draw_options(controls, fonts);
    end_dialog(open_);
  }
  if (running_ && running_->is_done()) {
    controls.attempt([&] {
      if (const auto warning = running_->result()) controls.notices.complain(*warning);
      controls.notices.say("Exported " + printable(running_->path().string()));
    });
    running_.reset();
  }
  if (running_) draw_progress();
}

void ExportDialog::draw_options(Controls& controls, const Fonts& fonts) {
  if (!open_) return;
  text("Export the noise", colour::text, fonts.title);
  ImGui::Spacing();
  const std::vector<bool> relevant = options_.relevance();
  for (std::size_t i = 0; i < relevant.size(); ++i) {
    if (!relevant[i]) continue;
    const auto edited =
        editor_.row(options_.schema().parameters[i], options_[i], options_[i], controls.notices);
    if (edited) options_.set(i, *edited);
  }
  const auto options = options_.as<ExportOptions>();
  ImGui::Spacing();
  summarise(options.job(*controls.noise_scene(), {}));
  ImGui::Spacing();

  const float width = share_of(ImGui::GetContentRegionAvail().x, 2);
  if (toggle_button("Cancel", false, width)) close();
  join();
  const bool entered = ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false);
  if (toggle_button("Choose a file…", true, width) || (entered && !ImGui::GetIO().WantTextInput)) {
    choose_file(controls, options.extension());
  }
}

void ExportDialog::choose_file(Controls& controls, std::string_view extension) {
  close();
  const auto start = [this, &controls](const Path& path) {
    const NoiseScene* scene = controls.noise_scene();
    if (scene == nullptr) return;
    controls.attempt([&] {
      NoiseExport job = options_.as<ExportOptions>().job(*scene, path);
      job.validate();
      running_.emplace(std::move(job), controls.lab.running().backend, controls.lab.options());
      controls.loop.note("export");
    });
  };
  const Path name = Path(controls.source().name).filename().replace_extension(extension);
  controls.file_dialog.show({"Export the noise", "Export", extension, true}, name, start);
}

void ExportDialog::draw_progress() {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  begin_fixed_window("exporting", {screen.x - px(12), screen.y - px(136)}, {px(320), 0}, {1, 1});
  fitted_text(Label("Exporting {}", running_->path().filename().string()), colour::text,
              ImGui::GetContentRegionAvail().x);
  const float button = px(72);
  ImGui::ProgressBar(static_cast<float>(running_->progress()), {-button - px(3), 0});
  join();
  if (toggle_button("Cancel", false, button)) running_->cancel();
  ImGui::End();
}

}  // namespace spindrift::ui
