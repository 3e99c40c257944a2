#include "simulations/noise/layer.h"

#include <algorithm>
#include <utility>

namespace spindrift {
namespace {

constexpr std::array<std::string_view, 2> no_or_yes{"no", "yes"};

// The kinds of noise, and then the other sources.
constexpr auto layer_kinds = [] {
  constexpr std::array<std::string_view, 5> others{"radial", "gradient", "constant", "image",
                                                   "kernel"};
  std::array<std::string_view, noise_kind_names.size() + others.size()> all;
  std::ranges::copy(others, std::ranges::copy(noise_kind_names, all.begin()).out);
  return all;
}();

}  // namespace

void Figure::describe(Binder& binder, LayerSource source) {
  static constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};
  static constexpr std::array<std::string_view, 5> profiles{"ramp", "sine", "triangle", "saw",
                                                            "square"};
  const bool is_shape = source == LayerSource::radial || source == LayerSource::gradient;

  binder.only_if(source == LayerSource::constant);
  binder.number({"value", "Value", "For constant: its value."}, value, {-1, 1});
  binder.only_if(source == LayerSource::image);
  binder.path({"file", "File", "For image: a .png, .jpg, .r16, .raw or .npy. Black is -1."}, file);
  binder.only_if(source == LayerSource::gradient);
  binder.choice({"axis", "Axis", "For gradient: the axis that it rises along."}, axis, axes);
  binder.only_if(is_shape);
  binder.choice({"profile", "Profile",
                 "For radial and gradient: a ramp stops at -1 and 1, and the others repeat."},
                profile, profiles);
  binder.only_if(is_shape || source == LayerSource::image);
  binder.number({"size", "Size", "For radial, gradient and image: its width over the scene's."},
                size, {1e-4, 100, Scale::logarithmic});
  binder.numbers({"centre", "Centre", "For those too: from the scene's centre, in its widths."},
                 centre, {-1e9, 1e9, Scale::unbounded});
}

void Masking::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 4> measures{"anywhere", "height", "slope",
                                                            "curvature"};
  binder.always();
  binder.reference({"mask", "Mask", "It applies where the layer of this name is 1, and not at -1."},
                   layer);
  binder.only_if(!layer.empty());
  binder.choice({"invert", "Invert", "Whether it applies where that mask is -1 instead."}, inverted,
                no_or_yes);
  binder.always();
  binder.choice({"where", "Where", "It applies only where the layers below are in this range."},
                where, measures);
  binder.only_if(where == Where::height);
  binder.numbers({"heights", "Heights", "The range of heights, as they would be after the levels."},
                 heights, {-2, 2});
  binder.only_if(where == Where::slope);
  binder.numbers({"slopes", "Slopes", "The range of slopes, in degrees."}, slopes, {0, 90});
  binder.only_if(where == Where::curvature);
  binder.numbers({"curvatures", "Curvatures",
                  "The range of degrees by which the ground falls away: ridges are above 0."},
                 curvatures, {-90, 90});
  binder.only_if(where != Where::anywhere);
  binder.number({"softness", "Softness", "How far beyond that range it fades out."}, softness,
                {0.01, 1});
  binder.only_if(where >= Where::slope);
  binder.number({"reach", "Reach", "Over how many samples a slope or a curvature is measured."},
                reach, {1, 64, Scale::logarithmic});
}

void Layer::describe(Binder& binder, bool bottom, bool replaced) {
  binder.name({"name", "Name", "What other layers call it."}, name);
  describe_blend(binder, bottom);
  describe_source(binder, replaced);
  describe_shaping(binder);
  binder.ignore_what_follows(blend >= Blend::mask);
  masking.describe(binder);
  binder.ignore_what_follows(false);
}

void Layer::describe_blend(Binder& binder, bool bottom) {
  static constexpr std::array<std::string_view, 3> states{"on", "muted", "solo"};
  binder.always();
  binder.choice({"state", "State", "A muted layer is left out. If any are solo, only they count."},
                state, states);
  // Reordering can bring a mask to the bottom, where it still masks the next layer.
  binder.only_if(!bottom || blend >= Blend::mask);
  binder.choice({"blend", "Blend",
                 "How it joins the layers below. A mask sets where the next layer applies. With "
                 "none, it is only for others to refer to."},
                blend, blend_names);
  binder.only_if(!bottom && blend < Blend::mask);
  binder.number({"strength", "Strength", "How much of the blend is applied."}, strength, {0, 1});
  binder.only_if(!bottom && (blend == Blend::smooth_min || blend == Blend::smooth_max));
  binder.number(
      {"smoothness", "Smoothness", "How near two values must be for a smooth blend to round them."},
      smoothness, {0.01, 2});
}

void Layer::describe_source(Binder& binder, bool replaced) {
  constexpr std::size_t noises = noise_kind_names.size();
  std::size_t kind = kind_index();
  binder.only_if(!replaced);
  binder.choice({"kind", "Kind", "A noise, a shape, a picture or your own kernel's field."}, kind,
                layer_kinds);
  source = kind < noises ? LayerSource::noise : static_cast<LayerSource>(kind - noises + 1);
  if (kind < noises) noise.kind = static_cast<NoiseKind>(kind);

  const LayerSource used = replaced ? LayerSource::kernel : source;
  noise.describe(binder, used);
  figure.describe(binder, used);
  binder.only_if(used != LayerSource::constant);
  binder.numbers({"scale", "Scale", "How much it is stretched along each of its own axes."},
                 noise.scale, {0.01, 100, Scale::logarithmic});
  binder.number({"rotation", "Rotation", "Degrees clockwise, seen from above."}, noise.rotation,
                {-180, 180});
  binder.reference({"warp_by", "Warp by", "The name of a layer that pushes its samples about."},
                   warp_by);
  binder.only_if(used != LayerSource::constant && !warp_by.empty());
  binder.numbers({"push", "Push", "How far a value of 1 there pushes, in the scene's widths."},
                 push, {-1, 1});
}

void Layer::describe_shaping(Binder& binder) {
  constexpr Range wide{-16, 16, Scale::unbounded};
  binder.always();
  binder.choice(
      {"absolute", "Absolute", "Whether negative values turn positive, before the remap."},
      absolute, no_or_yes);
  binder.numbers(
      {"remap_from", "Remap from", "The two values that are mapped to those of remap_to."},
      remap_from, wide);
  binder.numbers({"remap_to", "Remap to", "The two values that those of remap_from become."},
                 remap_to, wide);
  binder.number({"curve", "Curve", "Bends middle values down or up, after the remap."}, curve,
                {-0.95, 0.95});
  binder.number({"terraces", "Terraces", "How many steps lie between -1 and 1; 0 for none."},
                terraces, {0, 64});
  binder.only_if(terraces > 0);
  binder.number({"terrace_sharpness", "Sharpness", "How steep each terrace's edge is."},
                terrace_sharpness, {1, 32, Scale::logarithmic});
  binder.always();
  binder.numbers({"clamp", "Clamp", "The lowest and highest values of a shaped layer."}, clamp,
                 wide);
}

bool Layer::is_shaped() const {
  return absolute || remap_from != remap_to || curve != 0 || terraces > 0 ||
         clamp != glm::dvec2(-1, 1);
}

std::size_t Layer::kind_index() const {
  return source == LayerSource::noise ? std::to_underlying(noise.kind)
                                      : noise_kind_names.size() + std::to_underlying(source) - 1;
}

std::string_view Layer::kind_name() const { return layer_kinds.at(kind_index()); }

}  // namespace spindrift
