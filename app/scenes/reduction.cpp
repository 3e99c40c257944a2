#include "scenes/reduction.h"

#include <algorithm>
#include <cmath>

#include "engine/noise_stack.h"
#include "scenes/catalog.h"

namespace spindrift {
namespace {

double setting_of(std::string_view key, const Settings& settings) {
  const std::vector<Parameter>& parameters = settings.schema().parameters;
  return settings[std::ranges::find(parameters, key, &Parameter::key) - parameters.begin()][0];
}

// Such as 3M or 1280: three binary digits, or for a share two decimal ones.
double rounded(double value) {
  if (value < 1) return std::round(value * 100) / 100;
  const double unit = std::exp2(std::max(std::ilogb(value) - 2, 0));
  return std::round(value / unit) * unit;
}

double units_of(const SizeKey& size, const Reduction& reduction, const Settings& settings) {
  return std::pow(reduction.value_of(size.key, settings).value_or(setting_of(size.key, settings)),
                  size.power);
}

}  // namespace

std::optional<double> Reduction::value_of(std::string_view key, const Settings& settings) const {
  const std::span<const SizeKey> sizes = type_of(settings).sizes;
  const auto size = std::ranges::find(sizes, key, &SizeKey::key);
  if (level == full || size == sizes.end() || exempt.contains(key)) return std::nullopt;
  const double whole = setting_of(key, settings);
  const double value = rounded(size->least * std::pow(whole / size->least, 1.0 * level / full));
  return size->least < whole && value < whole ? std::optional(value) : std::nullopt;
}

Settings Reduction::applied_to(Settings settings) const {
  for (const SizeKey& size : type_of(settings).sizes) {
    if (const auto value = value_of(size.key, settings))
      settings = resized(settings, size.key, *value);
  }
  return settings;
}

bool Reduction::reduces(const Settings& settings) const {
  return std::ranges::any_of(type_of(settings).sizes, [&](const SizeKey& size) {
    return value_of(size.key, settings).has_value();
  });
}

double Reduction::work(const Settings& settings) const {
  double product = 1;
  for (const SizeKey& size : type_of(settings).sizes) product *= units_of(size, *this, settings);
  return product;
}

double Reduction::bytes(const Settings& settings) const {
  double sum = 0;
  for (const SizeKey& size : type_of(settings).sizes)
    sum += size.bytes * units_of(size, *this, settings);
  return sum;
}

Settings resized(Settings settings, std::string_view key, double value) {
  if (key.ends_with(".resolution")) {
    auto stack = settings.as<NoiseStack>();
    stack.refine(std::llround(value), std::llround(setting_of(key, settings)));
    // A parameter cannot hold a period that is not whole.
    for (int axis = 0; axis < 4; ++axis) {
      if (stack.space.period[axis] > 0)
        stack.space.period[axis] = std::max(std::llround(stack.space.period_along(axis)), 1LL);
    }
    settings = settings.with(stack);
  }
  settings.set(settings.schema().index_of(key), {value});
  return settings;
}

}  // namespace spindrift
