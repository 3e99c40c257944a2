#include "ui/export_forms.h"

#include <algorithm>

#include "core/error.h"
#include "core/system.h"
#include "core/text.h"
#include "io/particle_export.h"
#include "lab/movie.h"
#include "simulations/shader/shader_params.h"
#include "ui/form_options.h"

namespace spindrift::ui {
namespace {

void describe_timing(Binder& binder, Sequence& sequence) {
  constexpr auto most = static_cast<double>(Sequence::most_frames);
  binder.number({"rate", "Frame rate", "Frames a second."}, sequence.rate,
                {1, Sequence::highest_rate});
  binder.number({"frames", "Frames", "How many are saved."}, sequence.frames,
                {1, most, Scale::logarithmic});
  binder.number({"skip", "Skip", "How many frames are run before those."}, sequence.skipped,
                {0, most, Scale::logarithmic});
}

// It numbers a name that is not. The file dialog cannot have asked about replacing those files.
void name_frames(Sequence& sequence, Path path) {
  if (!numbering_in(path))
    path.replace_filename(path.stem().concat("-####").concat(path.extension().string()));
  sequence.path = std::move(path);
  std::error_code ignored;
  for (std::int64_t frame = 0; frame < sequence.frames; ++frame) {
    if (exists(sequence.path_of(frame), ignored))
      throw Error("{} is already there; choose another name",
                  printable(sequence.path_of(frame).string()));
  }
}

struct ParticleOptions : FormOptions<ParticleFormat> {
  void describe(Binder& binder) {
    describe_format(binder, "Each holds a row for each particle. Tipsy is for bodies with mass.");
    binder.only_if(format().attributes.empty());
    binder.text({"attributes", "Own list",
                 "Attributes in place of the usual ones, such as position, velocity, colour, id."},
                attributes);
    static constexpr std::array<Name, 2> spans{"this moment", "each frame"};
    binder.always();
    binder.choice({"span", "Save", "One file, or a numbered one for each frame of a fresh run."},
                  is_cache, spans);
    binder.only_if(is_cache);
    describe_timing(binder, sequence);
  }

  static bool is_offered(const Controls& controls) {
    return offers(controls, Output::Kind::attribute);
  }

  [[nodiscard]] std::optional<Name> chosen() const {
    const bool usual = trim(attributes).empty() || !format().attributes.empty();
    return usual ? std::nullopt : std::optional<Name>(attributes);
  }

  [[nodiscard]] Label summary(const Controls& controls) const {
    const Setup& running = controls.lab.running();
    const SimulationType& type = type_of(running.settings);
    if (is_cache) {
      return Label("{} files from the scene's start, with y up: {}.", sequence.frames,
                   chosen().value_or(format().usual_attributes(type)));
    }
    return Label(
        "{} {} as they are now, with y up: {}.{}", short_count(controls.lab.status().items),
        type.item_name, chosen().value_or(format().usual_attributes(type)),
        running.reduction.reduces(running.settings)
            ? " Only those on screen exist: for all of the preset's, choose Full size first."
            : "");
  }

  // The scene moves on, so the thread gets a copy.
  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    Lab& lab = controls.lab;
    if (is_cache) {
      ParticleCache cache{sequence, lab.running().settings, std::optional<std::string>(chosen())};
      name_frames(cache.sequence, path);
      return in_background(cache, controls);
    }
    const ParticleExport job(path, lab.running().settings, chosen());
    const ParticleTable table(lab.scene().simulation(), job.attributes);
    job.validate(table);
    if (table.count * table.columns.size() * sizeof(float) > available_memory() / 2) {
      throw Error("a copy of {} particles does not fit in memory; `spindrift export` needs none",
                  short_count(table.count));
    }
    std::vector<std::pair<std::int64_t, std::vector<float>>> pieces;
    lab.run([&] {
      ScratchPool memory(lab.backend());
      table.read(lab.scene().simulation(), memory, [&](ParticleRows rows) {
        pieces.emplace_back(rows.first, std::vector(rows.stored.begin(), rows.stored.end()));
      });
    });
    return std::make_unique<BackgroundExport>(
        [job, table, pieces = std::move(pieces)](const Progress& progress) {
          const auto source = [&](const ParticleTable::Sink& sink) {
            for (const auto& [first, stored] : pieces) sink({first, stored});
          };
          job.run(table, source, progress);
          return std::nullopt;
        });
  }

  std::string attributes;
  bool is_cache = false;
  Sequence sequence;
};

struct FieldOptions : FormOptions<FieldFormat> {
  void describe(Binder& binder) {
    describe_format(binder, "An .fga or a .vf file, in that engine's axes.");
    binder.numbers(
        {"size", "Size", "Vectors along the engine's x, y and z. Unreal takes up to 128."}, size,
        {1, FieldExport::longest_side, Scale::logarithmic});
    binder.number({"reach", "Reach", "How far from the centre the field extends."}, reach,
                  FieldExport::reaches);
  }

  static bool is_offered(const Controls& controls) { return offers(controls, Output::Kind::field); }

  [[nodiscard]] Label summary(const Controls& /*controls*/) const {
    return Label("The velocities that all the forces give now, in {} a second. {}", format().units,
                 format().advice);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    return in_background(
        FieldExport{path, controls.lab.scene().simulation().field(controls.lab.running_now(), {}),
                    size, reach},
        controls);
  }

  glm::uvec3 size = FieldExport().size;
  double reach = FieldExport().reach;
};

struct PictureOptions : FormOptions<PictureFormat> {
  void describe(Binder& binder) {
    describe_format(binder, "OpenEXR and NumPy keep the shader's floats, with alpha.");
  }

  static bool is_offered(const Controls& controls) {
    return offers(controls, Output::Kind::picture);
  }

  static glm::ivec2 size_of(const Controls& controls) {
    return controls.lab.running().reduced().as<ShaderParams>().scaled(controls.lab.canvas().size());
  }

  [[nodiscard]] Label summary(const Controls& controls) const {
    return Label("The frame on screen, in its {} × {} pixels.", size_of(controls).x,
                 size_of(controls).y);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    const PictureFormat& chosen = Formats<PictureFormat>::require(path);
    require_writable(path);
    Lab& lab = controls.lab;
    FloatPicture picture;
    lab.run([&, size = size_of(controls)] {
      picture = FloatPicture::of(lab.scene().simulation(), lab.backend(), size);
    });
    return std::make_unique<BackgroundExport>(
        [&chosen, path,
         picture = std::move(picture)](const Progress& /*progress*/) -> std::optional<std::string> {
          chosen.write(path, picture);
          return std::nullopt;
        });
  }
};

struct MovieOptions : FormOptions<MovieFormat> {
  void describe(Binder& binder) {
    static constexpr std::array<Name, 2> backgrounds{"kept", "alpha"};
    describe_format(binder, "MP4 and ProRes need ffmpeg. In a name, ## stands for the frame.");
    binder.numbers({"size", "Size", "The width and the height, in pixels.", "xy"}, plan.size,
                   {1, Canvas::longest_side, Scale::logarithmic});
    describe_timing(binder, plan);
    binder.number({"shutter", "Shutter", "Motion blur: the share of a frame for which it is open."},
                  plan.shutter, {0, 1});
    binder.number({"subframes", "Sub-frames",
                   "Pictures that are averaged for each frame. Blur takes at least 8."},
                  plan.subframes, {1, MoviePlan::most_subframes, Scale::logarithmic});
    binder.only_if(format().with_alpha.has_value());
    binder.choice({"alpha", "Background", "Alpha is premultiplied, for particles and solids."},
                  plan.has_alpha, backgrounds);
  }

  static bool is_offered(const Controls& /*controls*/) { return true; }

  [[nodiscard]] Label summary(const Controls& /*controls*/) const {
    return Label("{:.1f} seconds of this scene, run afresh.",
                 static_cast<double>(plan.frames) / plan.rate);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    MoviePlan chosen = plan;
    chosen.path = path;
    chosen.has_alpha &= format().with_alpha.has_value();
    if (plan.shutter > 0) chosen.subframes = std::max(plan.subframes, MoviePlan::usual_subframes);
    if (format().numbered) name_frames(chosen, path);
    Lab& lab = controls.lab;
    Task movie;
    lab.run([&, settings = lab.running_from_here()] {
      movie = std::make_unique<Movie>(chosen, settings, lab.backend());
    });
    return movie;
  }

  MoviePlan plan;
};

}  // namespace

std::span<const ExportForm> export_forms() {
  static const std::array forms{noise_form(),
                                terrain_form(),
                                surface_form(),
                                layers_form(),
                                form_of<ParticleOptions>("Particles"),
                                form_of<FieldOptions>("Field"),
                                form_of<PictureOptions>("Picture"),
                                form_of<MovieOptions>("Video")};
  return forms;
}

}  // namespace spindrift::ui
