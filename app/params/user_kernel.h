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
enum class Role { field, force, apply, shader, swarm };

// Such as "float field(float x, float y, float t)".
std::string_view form_of(Role role);

// One of those, with all that it calls, in the kernel dialect.
struct Program {
  std::string code{};      // Lines that must come before all else, an empty line, and the rest.
  std::size_t digest = 0;  // It stays the same when lines only move.
  std::int64_t cost = 0;   // For one item, in about as many additions, if no loop goes round again.
  bool may_stop = false;   // Whether an item may run out of fuel.
};

// What a shader's iChannel reads.
struct Channel {
  enum class Source { picture, buffer, black };

  Source source = Source::picture;
  int buffer = 0;
  bool repeats = true, is_linear = true;
};
using Channels = std::array<Channel, 4>;

struct Pass {
  Program program;
  Channels channels;
};

// language/read_kernel.h makes these.
struct KernelFile : NonMovable {
  static constexpr std::size_t largest = 256 << 10;
  static constexpr std::size_t most_parameters = 32, most_arrays = 4, most_own_words = 16;
  // Every float is a whole number up to here, and a slider can cross it.
  static constexpr double widest = 1 << 24;

  [[nodiscard]] bool has(Role role) const { return roles.contains(role); }
  // How many arguments that function takes. Throws InputError if the file lacks it.
  [[nodiscard]] std::size_t require(Role role) const;

  std::string path;
  std::vector<Parameter> parameters;  // Their keys start with "kernel.".
  std::deque<std::string> words;      // What the parameters' labels and help refer to.
  std::map<Role, std::size_t> roles;  // Each with its number of arguments.
  std::map<Role, Program> programs;   // But for a shader's.
  // "key=value" for the scene that the file opens, each with its line.
  std::vector<std::pair<int, std::string>> assignments;

  // Of a shader. Buffer A is number 0.
  std::map<int, Pass> buffers;
  Pass image;

  // Of a swarm. A particle has so many numbers besides its position, its velocity and its shade.
  Program start;
  int own_words = 0;
};

// A kernel as part of a scene's settings. The values go by key, so that they outlast a reload.
struct UserKernel {
  static constexpr std::string_view prefix = "kernel.", file_key = "kernel.file";

  static constexpr std::array<std::string_view, 2> switch_positions{"off", "on"};

  static bool owns(std::string_view key);
  // As `Parameter::parse`, but a switch also takes GLSL's words, and 0 or 1.
  static Value parse(const Parameter& parameter, std::string_view text);
  explicit operator bool() const { return file != nullptr; }
  bool operator==(const UserKernel&) const = default;

  [[nodiscard]] std::span<const Parameter> parameters() const;
  // Both throw InputError.
  [[nodiscard]] const Parameter& parameter(std::string_view key) const;
  void set(std::string_view key, std::string_view text);
  void set(const Parameter& parameter, const Value& value);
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
  std::map<std::string, std::vector<double>> values{};
  std::string saved_with{};  // The file that a scene file names. Nothing ever opens it.
};

}  // namespace spindrift
