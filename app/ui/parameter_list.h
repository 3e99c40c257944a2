// A scene's parameters, section by section. Only those that have an effect are shown.
#pragma once

#include "ui/controls.h"
#include "ui/found_parameters.h"
#include "ui/layer_list.h"
#include "ui/parameter_editor.h"

namespace spindrift::ui {

class ParameterList {
 public:
  void draw_search(Controls& controls);
  void draw(Controls& controls, const Fonts& fonts);

 private:
  // What is worked out again only when the settings change.
  struct Shown {
    Shown(const Settings& current, double moment);

    Settings keyed;
    double position;
    Settings settings;  // At that position among the keyframes.
    std::vector<bool> relevant;
    std::vector<std::string_view> names;
    std::optional<NoiseStack> stack;
    std::optional<FoundParameters> found;  // While there is a search.
  };

  void draw_layers(const Shown& shown, const NoiseStack& stack, Controls& controls,
                   const Fonts& fonts);
  void draw_kernel(const Shown& shown, Controls& controls, const Fonts& fonts);
  void draw_found(const Shown& shown, const FoundParameters& found, Controls& controls,
                  const Fonts& fonts);
  void draw_kernel_row(const Shown& shown, const Parameter& parameter, Controls& controls);
  void draw_row(const Shown& shown, std::size_t index, Controls& controls);
  void draw_rows(const Shown& shown, const Section& section, Controls& controls);

  std::optional<Shown> shown_;
  ParameterEditor editor_;
  LayerList layers_;
};

}  // namespace spindrift::ui
