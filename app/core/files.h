// Reading and writing files, with errors that name the file and the cause.
#pragma once

#include <cstdio>
#include <filesystem>
#include <list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/system.h"

namespace spindrift {

using Path = std::filesystem::path;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

bool is_there(const Path& path);
bool is_folder(const Path& path);

// In lower case.
std::string extension_of(const Path& path);

// Throws InputError if the file is unreadable or longer than `limit` bytes.
std::string read_file(const Path& path, std::size_t limit);

// Throws InputError unless `path` could be written. Leaves an existing file as it is.
void require_writable(const Path& path);

// Whether writing one would overwrite the other, through links too. Neither need exist.
bool is_same_file(const Path& a, const Path& b);

// A file that is written as it goes, replacing what was there.
class FileWriter {
 public:
  explicit FileWriter(const Path& path) : FileWriter(path, path) {}
  FileWriter(const Path& path, Path name_in_errors);

  // Hands the bytes to the operating system, so that they outlive the process.
  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  void close();

 protected:
  void abandon() { file_.reset(); }

 private:
  Path name_;
  std::unique_ptr<std::FILE, CloseFile> file_;
};

// A file that takes its name only on `commit`, so a failure leaves an older one untouched, and
// nothing else behind.
class PendingFile : public FileWriter {
 public:
  explicit PendingFile(const Path& path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  // For a library that wants to open the file itself.
  [[nodiscard]] Path draft() const { return reachable(names_.draft); }
  void commit();

 private:
  struct Names {
    Path asked, target, draft;
    std::unique_ptr<UnnamedFile> unnamed{};  // What the draft is, where that is possible.
  };
  static Names names_for(const Path& path);
  explicit PendingFile(Names names);

  Names names_;
};

// Files that belong together: none takes its name until all are whole.
class PendingFiles {
 public:
  PendingFile& add(const Path& path) { return files_.emplace_back(path); }
  void commit() {
    for (PendingFile& file : files_) file.commit();
  }

 private:
  std::list<PendingFile> files_;
};

void write_file(const Path& path, std::string_view contents);

// Such as "spindrift-20270102-153000.png", numbered if that name is taken. It makes an empty file,
// so that two programs cannot both take the name; if it cannot, that is left for its writer to say.
Path claim_fresh_path(std::string_view extension, const Path& folder = {});

}  // namespace spindrift
