// The part that is the same on every system.

#include "core/system.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>

#include "core/clock.h"
#include "core/error.h"

namespace spindrift {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<std::int64_t> interrupted_at_ms{0};  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

SharedLibrary::SharedLibrary(std::span<const std::string> names) {
  for (const std::string& name : names) {
    if (is_for_this_system(name)) handle_ = open(name);
    if (handle_ != nullptr) return;
  }
  throw Error("{} is not installed", *std::ranges::find_if(names, is_for_this_system));
}

void* SharedLibrary::address_of(const char* name) const {
  void* address = look_up(name);
  if (address == nullptr) throw Error("the installed driver is too old: it lacks {}", name);
  return address;
}

void remove_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& file : entries_in(folder, ignored)) remove(reachable(file), ignored);
  remove(reachable(folder), ignored);
}

// The cache comes first, since code cannot be run from every system's /tmp.
PrivateFolder::PrivateFolder() {
  constexpr std::string_view prefix = "spindrift-work-";
  for (const auto& left : left_by_ended_processes(cache_folder(), prefix, OwnId::running))
    remove_folder(left);
  std::error_code ignored;
  for (const auto& parent : {cache_folder(), std::filesystem::temp_directory_path(ignored)}) {
    if (!parent.empty()) path_ = make(parent / formatted("{}{}-", prefix, process_id()));
    if (!path_.empty()) return;
  }
  throw Error("cannot make a temporary folder: {}", std::generic_category().message(errno));
}

PrivateFolder::~PrivateFolder() { remove_folder(path_); }

std::vector<std::filesystem::path> left_by_ended_processes(const std::filesystem::path& folder,
                                                           std::string_view prefix, OwnId own) {
  std::vector<std::filesystem::path> left;
  std::error_code ignored;
  for (const auto& entry : entries_in(folder, ignored)) {
    const std::string name = entry.filename().string();
    if (!name.starts_with(prefix)) continue;
    int owner = 0;
    std::from_chars(name.data() + prefix.size(), name.data() + name.size(), owner);
    if (owner == process_id() ? own == OwnId::stale : !is_running(owner)) left.push_back(entry);
  }
  return left;
}

std::string time_text(const char* form, TimeZone zone) {
  const std::tm parts = calendar_time(std::time(nullptr), zone);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), form, &parts)};
}

// `timeout` and a closing terminal both send two signals at once, and mean only one.
bool note_interrupt() {
  const auto ms = static_cast<std::int64_t>(milliseconds(Clock::now().time_since_epoch())) + 1;
  std::int64_t first = 0;
  return !interrupted_at_ms.compare_exchange_strong(first, ms) && ms - first >= 1000;
}

bool interrupted() { return interrupted_at_ms != 0; }

}  // namespace spindrift
