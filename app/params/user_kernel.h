// A user's own kernel: its parameters, the functions that it offers, and its code.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "core/files.h"
#include "core/handle.h"
#include "params/parameter.h"

namespace spindrift {

// The functions that Spindrift calls.
enum class Role { field, force, apply };

// Such as "float field(float x, float y, float t)".
std::string_view form_of(Role role);

// language/read_kernel.h makes these.
struct KernelFile : NonMovable {
  static constexpr std::size_t largest = 64 << 10;
  static constexpr std::size_t most_parameters = 32, most_arrays = 4;
  // Every float is a whole number up to here, and a slider can cross it.
  static constexpr double widest = 1 << 24;

  [[nodiscard]] bool has(Role role) const { return roles.contains(role); }
  // How many arguments that function takes. Throws InputError if the file lacks it.
  [[nodiscard]] std::size_t require(Role role) const;

  std::string path, code;
  std::vector<Parameter> parameters;  // Their keys start with "kernel.".
  std::deque<std::string> words;      // What the parameters' labels and help refer to.
  std::map<Role, std::size_t> roles;  // Each with its number of arguments.
};

// A kernel as part of a scene's settings. The values go by key, so that they outlast a reload.
struct UserKernel {
  static constexpr std::string_view prefix = "kernel.", file_key = "kernel.file";

  static bool owns(std::string_view key);
  explicit operator bool() const { return file != nullptr; }
  bool operator==(const UserKernel&) const = default;

  [[nodiscard]] std::span<const Parameter> parameters() const;
  // Both throw InputError.
  [[nodiscard]] const Parameter& parameter(std::string_view key) const;
  void set(std::string_view key, std::string_view text);
  // For a scene file, whose kernel is not there until the user opens it.
  void remember(const std::string& key, std::string_view text);

  // Whether a scene file speaks of a kernel that is not attached. Without it, the results are not
  // those that were saved.
  [[nodiscard]] bool is_missing() const { return !file && !(saved_with.empty() && values.empty()); }
  // "the kernel mesas.h", for a message about that.
  [[nodiscard]] std::string missing_name() const;

  // Within its range.
  [[nodiscard]] Value value_of(const Parameter& parameter) const;

  std::shared_ptr<const KernelFile> file;
  std::map<std::string, double> values{};
  std::string saved_with{};  // The file that a scene file names. Nothing ever opens it.
};

}  // namespace spindrift
