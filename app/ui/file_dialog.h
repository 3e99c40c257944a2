// Picks a file to open or save, inside the window, so that the picture keeps moving.
#pragma once

#include <functional>
#include <vector>

#include "core/files.h"

namespace spindrift::ui {

struct Fonts;

class FileDialog {
 public:
  struct Purpose {
    const char* title = "";
    const char* action = "";
    std::string_view extension;  // Empty for any file.
    bool writes = false;
    std::vector<std::string_view> other_extensions{};  // Listed too.
    std::vector<Path> recent{};
  };
  using Chosen = std::function<void(const Path&)>;

  void show(Purpose purpose, const Path& suggestion, Chosen chosen);
  void close() { chosen_ = nullptr; }
  [[nodiscard]] bool is_open() const { return chosen_ != nullptr; }

  void draw(const Fonts& fonts);

 private:
  struct Entry {
    bool is_file;
    std::string name;
    auto operator<=>(const Entry&) const = default;
  };

  [[nodiscard]] bool has_extension(const Path& path) const;
  void enter(const Path& folder);
  void draw_entries();
  void draw_name_and_buttons();
  void confirm();

  Purpose purpose_;
  Chosen chosen_;
  Path folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string warning_;
  Path replacing_;  // The existing file that the user has been warned about.
  bool focus_name_ = false;
};

}  // namespace spindrift::ui
