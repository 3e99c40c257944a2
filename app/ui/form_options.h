// What the export forms are made with.
#pragma once

#include "io/background_export.h"
#include "io/formats.h"
#include "ui/controls.h"
#include "ui/export_forms.h"

namespace spindrift::ui {

using Name = std::string_view;
using Task = std::unique_ptr<ExportTask>;

template <class Job>
Task in_background(const Job& job, const Controls& controls) {
  job.validate();
  return std::make_unique<BackgroundExport>(job, controls.lab.running().backend,
                                            controls.lab.options());
}

inline bool offers(const Controls& controls, Output::Kind kind) {
  return controls.lab.is_running() && type_of(controls.lab.running().settings).has(kind);
}

// A form's options are described as a scene's parameters are, and so get the same widgets.
template <class Kind>
struct FormOptions {
  static constexpr Name scene = "export";

  void describe_format(Binder& binder, Name help) {
    binder.section("export", "Export");
    binder.choice({"format", "Format", help}, index, Formats<Kind>::all().names);
  }
  [[nodiscard]] const Kind& format() const { return Formats<Kind>::all().kinds.at(index); }
  [[nodiscard]] Name ending() const {
    if constexpr (std::is_same_v<Kind, MovieFormat>) {
      if (format().numbered)
        return format().opaque == PixelFormat::rgb8 ? "-####.png" : "-####.exr";
    }
    return Formats<Kind>::all().extensions.at(index);
  }

  int index = 0;
};

template <class Options>
ExportForm form_of(const char* name) {
  return {name,
          schema_of<Options>(),
          Options::is_offered,
          [](const Settings& options, const Controls& controls) {
            return options.as<Options>().summary(controls);
          },
          [](const Settings& options) { return options.as<Options>().ending(); },
          [](const Settings& options, const Path& path, const Controls& controls) {
            return options.as<Options>().start(path, controls);
          }};
}

// In grid_forms.cpp.
ExportForm noise_form();
ExportForm terrain_form();
ExportForm layers_form();
ExportForm surface_form();

}  // namespace spindrift::ui
