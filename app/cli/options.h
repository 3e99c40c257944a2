// The command line's options as they were typed, and what the commands make of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/reduction.h"

namespace spindrift::cli {

struct Options {
  using Text = std::optional<std::string>;

  Text scene, kernel;
  std::vector<std::string> assignments, captures, scenes;
  Text backend, device, transfer, threads;
  Text size, origin, frames, record, screenshot, output, normals, attributes, reach, fps, skip;
  Text maps, pack, engine, width, step, shutter, subframes;
  Text html, json_file, trace, fail_if_slower, sweep, rounds, seconds;
  bool headless = false, json = false, fit = false, no_kernel = false, alpha = false;

  // A kernel's file may stand in place of a scene.
  void take_kernel_from_scenes();
  // The one that is named, or else the kernel's. Throws InputError if there is none.
  [[nodiscard]] std::string scene_name(std::string_view otherwise = {}) const;
  // Null without --kernel. It is read once.
  [[nodiscard]] std::shared_ptr<const KernelFile> kernel_file() const;
  // A preset or a file, with --kernel and each --set applied.
  [[nodiscard]] Settings load(std::string_view name) const;
  // The same for work that nobody watches, which must not go without the scene's kernel unasked.
  [[nodiscard]] Settings load_whole(std::string_view name) const;
  // The smallest that a preset may be run, but for what --set names.
  [[nodiscard]] Reduction smallest_preset() const;
  // Throws InputError if a file that is to be written is also read, or written twice.
  void require_separate_files() const;
  [[nodiscard]] std::optional<std::int64_t> frame_count(std::int64_t least) const;
  [[nodiscard]] std::optional<glm::ivec2> picture_size() const;

 private:
  mutable std::shared_ptr<const KernelFile> kernel_file_;
};

// For a file to be written, if one is named. Asking for its extension keeps a slip of the hand from
// writing over a scene or a capture.
void check_output(const Options::Text& path, std::string_view extension);

// Whole numbers with `separator` between them, such as 1920x1080. `form` is for the error.
struct NumberList {
  std::string_view option, form;
  char separator;
  std::size_t fewest, most;
  std::int64_t min, max;

  [[nodiscard]] std::vector<std::int64_t> parse(std::string_view text) const;
};

}  // namespace spindrift::cli
