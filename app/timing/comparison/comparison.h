// What one scene cost on each backend. docs/bench.md defines each figure.
#pragma once

#include <optional>

#include "compute/kernel_timer.h"
#include "params/settings.h"
#include "timing/frame_sample.h"

namespace spindrift {

// How a backend's output compares with the CPU's.
enum class Agreement { reference, identical, close, different, unchecked };
std::string_view name_of(Agreement agreement);

// One backend's part in a comparison.
struct Entry {
  explicit Entry(BackendKind kind) : backend{.kind = kind, .device = {}, .driver = {}} {}

  // Whether it has a time that counts.
  [[nodiscard]] bool timed() const { return !rounds.empty(); }
  // Of the rounds' medians.
  [[nodiscard]] FrameTimes typical() const;
  [[nodiscard]] std::pair<double, double> range_of(double FrameTimes::* stage) const;
  // Half of the frame times' range, as a share of the typical one. Empty after only one round.
  [[nodiscard]] std::optional<double> spread() const;
  // What a reader of its figures must know, or why there are none. May be empty.
  [[nodiscard]] std::string remark() const;

  BackendInfo backend;
  std::string failure;
  Agreement agreement = Agreement::unchecked;
  double compile_ms = 0, warm_up_ms = 0;
  std::vector<FrameTimes> rounds;  // The median of each stage.
  std::int64_t frames = 0;
  bool cut_short = false;
  std::vector<KernelTime> kernels;
};

struct Workload {
  std::string name;
  Settings settings;
  std::string swept{};  // "key=value", if it is one step of a sweep.

  [[nodiscard]] std::string title() const { return swept.empty() ? name : name + " with " + swept; }
};

using BackendNamer = std::string_view (*)(BackendKind kind);

struct Comparison {
  // Null if none was timed.
  [[nodiscard]] const Entry* fastest(double FrameTimes::* stage) const;
  // Which backend has the fastest frames and which the fastest kernels, if two were timed.
  [[nodiscard]] std::vector<std::string> verdicts(BackendNamer name = name_of) const;
  // Such as "16M particles at 1920x1080".
  [[nodiscard]] std::string work() const;
  // The frame time that a bar of full length stands for. Far slower ones run off the end.
  [[nodiscard]] double full_bar_ms() const;

  Workload workload;
  glm::ivec2 size;
  std::int64_t items = 0;
  std::vector<Entry> entries{};
};

}  // namespace spindrift
