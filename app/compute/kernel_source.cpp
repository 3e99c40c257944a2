#include "compute/kernel_source.h"

#include "core/error.h"
#include "core/files.h"
#include "core/system.h"

namespace spindrift {
namespace {

constexpr std::size_t digest_length = 16;
constexpr std::size_t largest_binary = 64 << 20;

std::string digest(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

}  // namespace

std::string kernel_source(KernelId id, std::string_view prelude, LineMarks marks) {
  return fmt::format("#define GROUP_SIZE {}\n#define VARIANT {}\n{}{}", id.group_size, id.variant,
                     expand_includes(prelude, marks), expand_includes(id.path, marks));
}

std::string cached_binary(std::string_view key, const std::function<std::string()>& compile) {
  const Path folder = cache_folder();
  if (folder.empty()) return compile();
  const Path path = folder / (digest(key) + ".bin");

  // A file is the digest of a binary and then the binary: drivers crash on damaged ones.
  try {
    const std::string file = read_file(path, largest_binary);
    std::string binary = file.substr(std::min(digest_length, file.size()));
    if (file.starts_with(digest(binary))) return binary;
  } catch (const Error&) {
    // Not cached yet.
  }
  std::string binary = compile();
  try {
    write_file(path, digest(binary) + binary);
  } catch (const Error&) {
    // The next run compiles it again.
  }
  return binary;
}

}  // namespace spindrift
