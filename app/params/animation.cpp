#include "params/animation.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

// Keys that are nearer than this are one.
constexpr double same_moment = 1e-6;

// What is inside each of the inner lists, with any brackets of its own taken out.
std::optional<std::vector<std::string>> lists_in(std::string_view text) {
  std::vector<std::string> lists;
  int depth = 0;
  for (const char c : text) {
    if (c == '[') {
      if (++depth == 2) lists.emplace_back();
    } else if (c == ']') {
      if (--depth < 0) return std::nullopt;
    } else if (depth >= 2) {
      if (c != '"' && c != '\'') lists.back() += c;
    } else if (c != ',' && static_cast<unsigned char>(c) > ' ') {
      return std::nullopt;
    }
  }
  return depth == 0 ? std::optional(std::move(lists)) : std::nullopt;
}

void require_keyable(const Parameter& parameter) {
  if (const std::string_view why = why_no_keys(parameter); !why.empty())
    throw InputError("{} cannot have keys: {}", parameter.key, why);
}

Keyframe keyframe_of(const Parameter& parameter, std::string_view list) {
  std::vector<std::string_view> parts = split(list, ',');
  const std::string way = lowercase(trim(parts.back()));
  if (way == "linear" || way == "smooth") parts.pop_back();
  if (parts.size() < 2) {
    throw InputError("a key of {} is [{}]; it takes seconds and then a value, such as [2, 0.5]",
                     parameter.key, printable(list));
  }
  const Parameter time{.key = "the time of a key of " + parameter.key,
                       .range = {0, Animation::longest}};
  return {time.parse(parts.front())[0], parameter.parse(join(std::span(parts).subspan(1), ",")),
          way == "linear"};
}

}  // namespace

Track Track::parse(const Parameter& parameter, std::string_view text) {
  const auto lists = lists_in(text);
  if (!lists) {
    throw InputError(
        "the keys of {} cannot be '{}'; give seconds and values, as in [[0, 1], [2, 3]]",
        parameter.key, printable(text));
  }
  Track track;
  if (!lists->empty()) require_keyable(parameter);
  for (const std::string& list : *lists) track.keys_.push_back(keyframe_of(parameter, list));
  std::ranges::sort(track.keys_, {}, &Keyframe::seconds);
  for (std::size_t i = 1; i < track.keys_.size(); ++i) {
    if (const double at = track.keys_[i].seconds; at - track.keys_[i - 1].seconds < same_moment)
      throw InputError("{} has two keys at {} s", parameter.key, decimal(at));
  }
  return track;
}

int Track::components_in(std::string_view text) {
  const auto lists = lists_in(text);
  if (!lists || lists->empty()) return 1;
  const std::string first = lowercase(lists->front());
  const bool has_way = first.contains("linear") || first.contains("smooth");
  return std::clamp(static_cast<int>(std::ranges::count(first, ',')) - (has_way ? 1 : 0), 1, 4);
}

std::string Track::format() const {
  const Parameter numbers{.key = {}, .components = components_};
  std::vector<std::string> lists;
  lists.reserve(keys_.size());
  for (const Keyframe& key : keys_) {
    lists.push_back(formatted("[{}, {}{}]", decimal(key.seconds + 0.0), numbers.format(key.value),
                              key.is_linear ? ", \"linear\"" : ""));
  }
  return formatted("[{}]", join(lists, ", "));
}

const Keyframe* Track::key_at(double seconds) const {
  const auto next = std::ranges::upper_bound(keys_, seconds - same_moment, {}, &Keyframe::seconds);
  return next != keys_.end() && next->seconds < seconds + same_moment ? &*next : nullptr;
}

// Fritsch and Butland's: the harmonic mean of the two sides keeps a cubic within its keys.
double Track::slope_at(std::size_t index, std::size_t axis) const {
  if (index == 0 || index + 1 == keys_.size()) return 0;
  const auto slope_from = [&](std::size_t i) {
    return (keys_[i + 1].value.at(axis) - keys_[i].value.at(axis)) /
           (keys_[i + 1].seconds - keys_[i].seconds);
  };
  const double before = slope_from(index - 1);
  const double after = slope_from(index);
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

Value Track::at(double seconds) const {
  const auto next = std::ranges::upper_bound(keys_, seconds, {}, &Keyframe::seconds);
  if (next == keys_.begin()) return next->value;
  const std::size_t index = next - keys_.begin() - 1;
  const Keyframe& last = keys_[index];
  if (next == keys_.end()) return last.value;

  const double span = next->seconds - last.seconds;
  const double t = (seconds - last.seconds) / span;
  Value value = last.value;
  for (std::size_t axis = 0; axis < value.size(); ++axis) {
    const double rise = next->value.at(axis) - last.value.at(axis);
    const double bend = (1 - t) * (slope_at(index, axis) * span - rise) -
                        t * (slope_at(index + 1, axis) * span - rise);
    value.at(axis) += t * (rise + (last.is_linear ? 0 : (1 - t) * bend));
  }
  return value;
}

void Track::set(double seconds, const Value& value) {
  if (const Keyframe* old = key_at(seconds)) {
    keys_[old - keys_.data()].value = value;
    return;
  }
  keys_.insert(std::ranges::upper_bound(keys_, seconds, {}, &Keyframe::seconds),
               {seconds, value, is_linear()});
}

void Track::remove(double seconds) {
  if (const Keyframe* key = key_at(seconds)) keys_.erase(keys_.begin() + (key - keys_.data()));
}

void Track::move(double from, double to) {
  const Keyframe* key = key_at(from);
  if (key == nullptr || key_at(to) != nullptr) return;
  keys_[key - keys_.data()].seconds = to;
  std::ranges::sort(keys_, {}, &Keyframe::seconds);
}

void Track::set_linear(bool is_linear) {
  for (Keyframe& key : keys_) key.is_linear = is_linear;
}

const Parameter& Animation::loop_parameter() {
  static const Parameter parameter{.key = std::string(loop_key),
                                   .help = "The keys repeat after so many seconds; 0 for never.",
                                   .range = {0, longest}};
  return parameter;
}

const Track* Animation::find(std::string_view key) const {
  const auto found = tracks.find(key);
  return found != tracks.end() ? &found->second : nullptr;
}

double Animation::length() const {
  double last = 0;
  for (const Track& track : tracks | std::views::values)
    last = std::max(last, track.keys().back().seconds);
  return last;
}

// A loop shows its end rather than its start, so that a key there can be reached.
double Animation::position_at(double seconds) const {
  if (loop == 0 || seconds <= loop) return seconds;
  return seconds - loop * std::ceil(seconds / loop - 1 - same_moment * same_moment);
}

void Animation::set(const Parameter& parameter, Track track) {
  if (track.keys().empty()) return void(tracks.erase(parameter.key));
  require_keyable(parameter);
  std::size_t count = track.keys().size();
  for (const auto& [key, other] : tracks) count += key != parameter.key ? other.keys().size() : 0;
  if (count > most_keys) throw InputError("a scene can have up to {} keys", most_keys);
  if (track.keys().back().seconds > longest)
    throw InputError("a key can be up to {} s from the start", longest);
  track.components_ = parameter.components;
  tracks[parameter.key] = std::move(track);
}

void Animation::move_sections(const std::map<std::string, std::string>& moves) {
  decltype(tracks) moved;
  for (const auto& [key, track] : tracks) {
    const std::string section = key.substr(0, key.find('.'));
    if (!moves.contains(section)) moved[key] = track;
    for (const auto& [to, from] : moves) {
      if (from == section) moved[to + key.substr(section.size())] = track;
    }
  }
  tracks = std::move(moved);
}

std::string_view why_no_keys(const Parameter& parameter) {
  return parameter.is_numeric() ? parameter.refuses_keys : "it is not a number";
}

}  // namespace spindrift
