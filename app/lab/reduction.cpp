#include "lab/reduction.h"

#include <algorithm>
#include <cmath>

#include "simulations/registry.h"

namespace spindrift {
namespace {

// Such as 3M or 1280: three binary digits, or for a share two decimal ones.
double rounded(double value) {
  if (value < 1) return std::round(value * 100) / 100;
  const double unit = std::exp2(std::max(std::ilogb(value) - 2, 0));
  return std::round(value / unit) * unit;
}

double units_of(const SizeKey& size, const Reduction& reduction, const Settings& settings) {
  return std::pow(reduction.value_of(size.key, settings).value_or(settings.number(size.key)),
                  size.power);
}

}  // namespace

std::optional<double> Reduction::value_of(std::string_view key, const Settings& settings) const {
  const std::span<const SizeKey> sizes = type_of(settings).sizes;
  const auto size = std::ranges::find(sizes, key, &SizeKey::key);
  if (level == full || size == sizes.end() || exempt.contains(key)) return std::nullopt;
  const double whole = settings.number(key);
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
  const SizeKey& size = *std::ranges::find(type_of(settings).sizes, key, &SizeKey::key);
  Settings result = size.resized(settings, key, value);
  settings.animation().loop = 0;  // So that every key is reached.
  for (auto& [name, track] : result.animation().tracks) {
    const Parameter* parameter = settings.find(name);
    if (parameter == nullptr) continue;
    for (const Keyframe& each : settings.animation().find(name)->keys())
      track.set(each.seconds,
                size.resized(settings.at(each.seconds), key, value).value_of(*parameter));
  }
  return result;
}

}  // namespace spindrift
