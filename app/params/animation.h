// Keyframes: how a scene's numbers change with time.
#pragma once

#include <map>
#include <vector>

#include "params/parameter.h"

namespace spindrift {

struct Keyframe {
  double seconds = 0;
  Value value;
  bool is_linear = false;  // On the way to the next one.

  bool operator==(const Keyframe&) const = default;
};

// One parameter's keyframes, in order of time.
class Track {
 public:
  // From text like "[[0, 6.5], [2, 3, linear]]". Throws InputError.
  static Track parse(const Parameter& parameter, std::string_view text);
  // How many numbers the first key's value has, in such a text.
  static int components_in(std::string_view text);
  // As TOML, which `parse` also reads.
  [[nodiscard]] std::string format() const;

  [[nodiscard]] std::span<const Keyframe> keys() const { return keys_; }
  [[nodiscard]] const Keyframe* key_at(double seconds) const;
  // A smooth curve starts and ends at rest, and never overshoots a key. There must be one.
  [[nodiscard]] Value at(double seconds) const;
  [[nodiscard]] bool is_linear() const { return !keys_.empty() && keys_.front().is_linear; }

  // Adds a key, or changes the one at that time.
  void set(double seconds, const Value& value);
  void remove(double seconds);
  // Does nothing if there is already a key at `to`.
  void move(double from, double to);
  void set_linear(bool is_linear);

  bool operator==(const Track&) const = default;

 private:
  [[nodiscard]] double slope_at(std::size_t index, std::size_t axis) const;

  std::vector<Keyframe> keys_;
  int components_ = 1;

  friend struct Animation;
};

struct Animation {
  static constexpr std::string_view prefix = "animation.", loop_key = "animation.loop";
  static constexpr std::size_t most_keys = 1000;
  static constexpr double longest = 3600;  // In seconds.
  static const Parameter& loop_parameter();

  [[nodiscard]] bool is_empty() const { return tracks.empty(); }
  [[nodiscard]] const Track* find(std::string_view key) const;
  // When the last key is.
  [[nodiscard]] double length() const;
  // Where a scene that has run for so long stands among its keys.
  [[nodiscard]] double position_at(double seconds) const;

  // An empty track removes the parameter's. Throws InputError if it can have no keys.
  void set(const Parameter& parameter, Track track);
  // Gives each section in `moves` the tracks of the one that it maps to, and drops its own.
  void move_sections(const std::map<std::string, std::string>& moves);

  bool operator==(const Animation&) const = default;

  std::map<std::string, Track, std::less<>> tracks;  // By the parameter's key.
  double loop = 0;  // The keys repeat after so many seconds, unless it is zero.
};

// Empty if it can have keys.
std::string_view why_no_keys(const Parameter& parameter);

}  // namespace spindrift
