// Every preset and example with its picture, and the recent files, to open with a click.
#pragma once

#include <limits>
#include <optional>

#include "gl/objects.h"
#include "simulations/catalog.h"
#include "simulations/user/examples.h"
#include "ui/search_field.h"

namespace spindrift::ui {

class Controls;
struct Fonts;

class Gallery {
 public:
  struct Card {
    std::string_view scene, name, description;
    // One of these is null.
    const Preset* preset;
    const Example* example;

    // A JPEG, or empty until assets/gallery/render has made one.
    [[nodiscard]] std::string_view picture() const;
  };
  // By scene, with its showcase first.
  static std::vector<Card> cards();

  void show();
  void close() { is_open_ = false; }
  [[nodiscard]] bool is_open() const { return is_open_; }

  void draw(Controls& controls, const Fonts& fonts);

 private:
  struct Shown {
    Card card;
    bool is_found = true;
    std::optional<gl::Texture> texture{};  // Made when it first comes into view.
  };

  void draw_search(Controls& controls, const Fonts& fonts);
  void draw_cards(Controls& controls, const Fonts& fonts);
  static bool draw_card(Shown& shown, float width, bool is_current);
  void open(const Card& card, Controls& controls);

  bool is_open_ = false;
  float whole_height_ = std::numeric_limits<float>::max();  // That would show every card.
  std::vector<Shown> shown_;
  std::vector<Path> recent_;
  SearchField search_;
};

}  // namespace spindrift::ui
