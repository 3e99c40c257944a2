// What all exports have in common: checks before they start, progress, and cancelling.
#pragma once

#include <functional>
#include <optional>

#include "core/files.h"
#include "core/handle.h"

namespace spindrift {

// Gets the share that is done, and returns false to cancel.
using Progress = std::function<bool(double)>;
// Throws if it cancels.
void report_progress(const Progress& progress, double done, const Path& path);

// Where a name has a run of # for a frame's number. A # before a digit is only a number sign.
struct Numbering {
  std::size_t first, length;
};
std::optional<Numbering> numbering_in(const Path& path);

// Each once, for a message.
std::string list_of(std::span<const std::string_view> extensions);

// These throw InputError. A format that writes one file takes no name with ## in it.
void require_one_file(const Path& path);
void require_extension(const Path& path, std::span<const std::string_view> allowed);
void require_space(const Path& path, std::uint64_t bytes);

// An export that the window runs between its frames. Destroying it cancels it.
class ExportTask : NonMovable {
 public:
  virtual ~ExportTask() = default;

  // Returns at once, or nearly, with whether the file is complete. Throws if it has failed.
  virtual bool advance() = 0;
  // Whether `advance` draws a frame with the window's backend, however long that takes.
  [[nodiscard]] virtual bool draws() const { return false; }
  [[nodiscard]] virtual double progress() const = 0;
  // Once it is complete.
  [[nodiscard]] virtual std::optional<std::string> warning() const { return std::nullopt; }
};

}  // namespace spindrift
