// The kernel file that the user has opened. It is read again whenever it is saved.
#pragma once

#include "core/clock.h"
#include "core/future.h"
#include "params/settings.h"
#include "simulations/user/examples.h"

namespace spindrift::ui {

class Controls;

class LiveKernel {
 public:
  // `running` is the one from the command line, or null.
  explicit LiveKernel(std::shared_ptr<const KernelFile> running);

  void open(const Path& path, Controls& controls);
  void open(const Example& example, Controls& controls);
  // Asks for a name, saves a copy of the example there, and opens that here and in the user's
  // editor.
  static void start_from(const Example& example, Controls& controls);
  void close(Controls& controls);
  // Call every frame, with the lab's refusal if there was one.
  void follow(Controls& controls, const std::optional<std::string>& refusal);

  // The settings with this kernel, if their scene can use it, and without any other.
  [[nodiscard]] Settings attached_to(Settings settings) const;

  // Empty if none is open.
  [[nodiscard]] const Path& path() const { return path_; }
  // Null if the kernel is a file.
  [[nodiscard]] const Example* example() const { return example_; }
  // Why the file as it was last saved is not running, or empty.
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  using File = std::shared_ptr<const KernelFile>;
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  [[nodiscard]] std::optional<Stamp> stamp() const;
  void take_up_example(Controls& controls);
  void watch_file(Controls& controls);
  void take(const std::function<File()>& read, Controls& controls, bool may_change_scene);
  void run(const File& file, Controls& controls, bool may_change_scene);

  Path path_;
  const Example* example_ = nullptr;
  File newest_, last_good_;
  std::string error_;
  std::optional<Stamp> read_;  // The file as it was when it was last read.
  std::future<File> reading_;
  Clock::time_point looked_;
};

}  // namespace spindrift::ui
