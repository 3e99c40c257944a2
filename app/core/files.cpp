#include "core/files.h"

#include <array>
#include <cerrno>
#include <random>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace fs = std::filesystem;
namespace {

std::string last_error() { return std::generic_category().message(errno); }

template <class Kind>
[[noreturn]] void cannot(std::string_view verb, const Path& path, std::string_view cause) {
  throw Kind("cannot {} {}: {}", verb, printable(path.string()), cause);
}

// Where a write to `path` lands. A link is followed even if what it names is not there yet.
Path target_of(Path path, std::error_code& error) {
  constexpr int most_links = 40;
  std::error_code not_a_link;
  for (int links = 0; links < most_links && fs::is_symlink(reachable(path), not_a_link); ++links) {
    path = path.parent_path() / fs::read_symlink(reachable(path), not_a_link);
  }
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

Path hidden_beside(const Path& target) {
  return target.parent_path() / formatted(".spindrift-{:08x}.part", std::random_device()());
}

}  // namespace

bool is_same_file(const Path& a, const Path& b) {
  std::error_code ignored;
  const Path target = target_of(a, ignored);
  return fs::equivalent(reachable(a), reachable(b), ignored) ||
         (!target.empty() && target == target_of(b, ignored));
}

bool is_there(const Path& path) {
  std::error_code ignored;
  return fs::exists(reachable(path), ignored);
}

bool is_folder(const Path& path) {
  std::error_code ignored;
  return fs::is_directory(reachable(path), ignored);
}

std::string extension_of(const Path& path) { return lowercase(path.extension().string()); }

std::string read_file(const Path& path, std::size_t limit) {
  const std::unique_ptr<std::FILE, CloseFile> file(open_stream(path, "rb"));
  if (!file) cannot<InputError>("read", path, last_error());
  std::string contents;
  std::array<char, 16384> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    contents.append(block.data(), count);
    if (contents.size() > limit) {
      cannot<InputError>("read", path, formatted("it is over the limit of {} KiB", limit / 1024));
    }
  }
  if (std::ferror(file.get()) != 0) cannot<InputError>("read", path, last_error());
  return contents;
}

void require_writable(const Path& path) { const PendingFile trial(path); }

FileWriter::FileWriter(const Path& path, Path name_in_errors)
    : name_(std::move(name_in_errors)), file_(open_stream(path, "wb")) {
  if (!file_) cannot<InputError>("write", name_, last_error());
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
}

void FileWriter::write(std::span<const std::byte> bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    cannot<Error>("write", name_, last_error());
  }
}

void FileWriter::close() {
  if (file_ && std::fclose(file_.release()) != 0) cannot<Error>("write", name_, last_error());
}

PendingFile::Names PendingFile::names_for(const Path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(reachable(path), error);
  if (fs::is_directory(status) || !path.has_filename()) {
    cannot<InputError>("write", path, "it names a folder, not a file");
  }
  // Opening one would wait for a reader, and some formats go back over what they have written.
  if (fs::is_fifo(status) || fs::is_socket(status)) {
    cannot<InputError>("write", path, "it names a pipe, not a file");
  }
  // A device must be written in place: renaming would replace it.
  if (fs::is_other(status)) return {path, path, path};
  if (fs::exists(status)) {
    const std::unique_ptr<std::FILE, CloseFile> existing(open_stream(path, "ab"));
    if (!existing) cannot<InputError>("write", path, last_error());
  }

  const Path target = target_of(path, error);
  if (error) cannot<InputError>("write", path, error.message());
  std::unique_ptr<UnnamedFile> unnamed = UnnamedFile::in(target.parent_path());
  const Path draft = unnamed ? unnamed->path() : hidden_beside(target);
  return {path, target, draft, std::move(unnamed)};
}

PendingFile::PendingFile(const Path& path) : PendingFile(names_for(path)) {}

PendingFile::PendingFile(Names names)
    : FileWriter(names.draft, names.asked), names_(std::move(names)) {}

PendingFile::~PendingFile() {
  abandon();  // Windows removes no file that is open.
  std::error_code ignored;
  if (!names_.unnamed && names_.draft != names_.target)
    fs::remove(reachable(names_.draft), ignored);
}

void PendingFile::commit() {
  close();
  if (names_.draft == names_.target) return;
  std::error_code error;
  const fs::file_status older = fs::status(reachable(names_.target), error);
  if (fs::exists(older)) fs::permissions(reachable(names_.draft), older.permissions(), error);
  if (const auto unnamed = std::move(names_.unnamed)) {
    // Only a rename can replace a file in one step.
    names_.draft = names_.target;
    if (!unnamed->name(names_.target)) return;
    error = unnamed->name(names_.draft = hidden_beside(names_.target));
    if (error) cannot<Error>("write", names_.asked, error.message());
  }
  fs::rename(reachable(names_.draft), reachable(names_.target), error);
  if (error) cannot<Error>("write", names_.asked, error.message());
}

void write_file(const Path& path, std::string_view contents) {
  PendingFile file(path);
  file.write(contents);
  file.commit();
}

Path claim_fresh_path(std::string_view extension, const Path& folder) {
  const std::string stem = "spindrift-" + time_text("%Y%m%d-%H%M%S", TimeZone::local);
  Path path = folder / formatted("{}{}", stem, extension);
  for (int copy = 2;; ++copy) {
    const std::unique_ptr<std::FILE, CloseFile> file(open_stream(path, "wx"));
    if (file || errno != EEXIST) return path;
    path = folder / formatted("{}-{}{}", stem, copy, extension);
  }
}

}  // namespace spindrift
