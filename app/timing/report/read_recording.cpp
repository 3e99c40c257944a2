// Spindrift's own recordings, and the metadata beside them.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"
#include "timing/recorder.h"
#include "timing/report/readers.h"

namespace spindrift {
namespace {

using Json = nlohmann::json;

// As an event would give it.
std::string value_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value.get<bool>() ? "on" : "off";
  if (value.is_number()) return decimal(value.get<double>());
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(value_text(item));
  return join(items, ", ");
}

Conditions read_metadata(const Path& path) {
  const auto refuse_deep = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > 8) throw InputError("it is nested too deeply");
    return true;
  };
  const Json json = Json::parse(read_file(path, 1 << 20), refuse_deep);
  Conditions found;
  for (const auto& [key, value] : json.at("parameters").items()) found[key] = value_text(value);
  for (const char* key : {"spindrift", "processor", "headless", "vsync"}) {
    found[key] = value_text(json.at(key));
  }
  found["size"] = value_text(json.at("size").at(0)) + "x" + value_text(json.at("size").at(1));
  found["renderer"] = value_text(json.at("opengl").at("renderer"));
  found["driver"] = value_text(json.at("opengl").at("version"));
  return found;
}

// The parts of an event that change what a frame has to do.
Conditions changes_in(std::string_view event) {
  Conditions changes;
  for (std::string_view part : split(event, ';')) {
    part = trim(part);
    const std::string word = lowercase(part.substr(0, part.find('=')));
    if (word.size() < part.size()) changes[word] = lowercase(part.substr(word.size() + 1));
    if (word == "pause" || word == "resume") changes["paused"] = word == "pause" ? "on" : "off";
  }
  return changes;
}

// Starts a new series at each change. A drag changes one key frame after frame, and all the frames
// on its way make one series.
class Splitter {
 public:
  using Labels = std::array<std::string_view, 3>;
  static constexpr Labels label_columns{"scene", "backend", "transfer"};

  explicit Splitter(CaptureBuilder& into) : into_(into), all_(into.capture.series) {}

  Series& series_for(const Labels& labels, std::string_view event, double frame_ms) {
    if (!event.empty() || !std::ranges::equal(labels, labels_)) note(labels, changes_in(event));
    ms_since_change_ += frame_ms;
    return all_.back();
  }

 private:
  void note(const Labels& labels, Conditions changes) {
    for (const std::string_view key : label_columns) changes.erase(std::string(key));
    const std::string detail = describe(changes);
    bool relabelled = all_.empty();
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (lowercase(labels[i]) != lowercase(labels_[i]) || all_.empty()) {
        changes[std::string(label_columns[i])] = lowercase(labels[i]);
        relabelled = true;
      }
      labels_[i] = labels[i];
    }
    if (changes.empty()) return;

    const std::string title = lowercase(formatted("{} on {}", labels[0], labels[1]));
    const bool dragging =
        !relabelled && ms_since_change_ < 300 && same_keys(changes, all_.back().changed);
    if (dragging && was_dragging_) absorb_last();
    if (dragging)
      all_.back().name = formatted("{}, while {} changed", title, changes.begin()->first);
    was_dragging_ = dragging;
    ms_since_change_ = 0;
    into_.add_series(detail.empty() ? title : title + ", " + detail).changed = std::move(changes);
  }

  void absorb_last() {
    const Series last = std::move(all_.back());
    all_.pop_back();
    const auto append = [](auto& to, const auto& from) {
      to.insert(to.end(), from.begin(), from.end());
    };
    append(all_.back().frame_ms, last.frame_ms);
    for (std::size_t i = 0; i < last.stages.size(); ++i)
      append(all_.back().stages[i], last.stages[i]);
    all_.back().changed = last.changed;
  }

  static bool same_keys(const Conditions& a, const Conditions& b) {
    return std::ranges::equal(a, b, {}, &Conditions::value_type::first,
                              &Conditions::value_type::first);
  }

  static std::string describe(const Conditions& changes) {
    if (changes.empty()) return {};
    const auto& [key, value] = *changes.begin();
    return formatted("{}={}{}", key, value,
                     changes.size() > 1 ? formatted(" and {} more", changes.size() - 1) : "");
  }

  CaptureBuilder& into_;
  std::vector<Series>& all_;
  std::array<std::string, 3> labels_{"\n"};  // No row has that, so the first starts a series.
  double ms_since_change_ = 0;
  bool was_dragging_ = false;
};

}  // namespace

bool is_recording(const Table& table) { return table.column("frame_ms").has_value(); }

void read_recording(CaptureBuilder& into) {
  Table& table = into.table;
  std::size_t last_needed = 0;
  const auto needed = [&](std::string_view name) {
    const std::optional<std::size_t> column = table.column(name);
    if (!column) table.fail(formatted("the header has no {}", name));
    last_needed = std::max(last_needed, *column);
    return *column;
  };
  const std::size_t time = needed("frame_ms");
  std::array<std::size_t, stage_columns.size()> stages{};
  std::ranges::transform(stage_columns, stages.begin(), needed);
  std::array<std::size_t, 3> labels{};
  std::ranges::transform(Splitter::label_columns, labels.begin(), needed);
  needed("items");
  const std::optional<std::size_t> event = table.column("event");

  Splitter splitter(into);
  while (table.next_row(last_needed, labels[1])) {
    const double frame_ms = table.number(time);
    Series& series =
        splitter.series_for({table.text(labels[0]), table.text(labels[1]), table.text(labels[2])},
                            event ? table.text(*event) : "", frame_ms);
    into.add_frame(series, frame_ms);
    for (std::size_t i = 0; i < stages.size(); ++i) {
      series.stages[i].push_back(static_cast<float>(table.number(stages[i])));
    }
  }

  const Path metadata = metadata_path(into.capture.name);
  try {
    if (is_there(metadata)) into.capture.at_start = read_metadata(metadata);
  } catch (const std::exception& error) {
    into.capture.notes.push_back(formatted("Its settings are unknown, since {} is unreadable: {}",
                                           metadata.filename().string(), error.what()));
  }
}

}  // namespace spindrift
