// The gallery has a card and a picture for all that the program comes with.

#include "ui/gallery.h"

#include <gmock/gmock.h>

#include "simulations/picture_file.h"

namespace spindrift::test {
namespace {

TEST(GalleryCards, ShowEveryPresetOnceWithItsPicture) {
  const std::vector<ui::Gallery::Card> cards = ui::Gallery::cards();
  for (const Preset& preset : presets()) {
    EXPECT_EQ(std::ranges::count(cards, &preset, &ui::Gallery::Card::preset),
              type_of(preset.settings).is_users ? 0 : 1)
        << preset.name;
  }
  for (const SimulationType& type : simulation_types())
    EXPECT_TRUE(std::ranges::contains(cards, type.schema.scene, &ui::Gallery::Card::scene));
  for (const ui::Gallery::Card& card : cards) {
    ASSERT_NE(card.picture(), "") << "run assets/gallery/render " << card.name;
    EXPECT_EQ(decode_picture(card.picture(), card.name, 4, 1 << 20).size, glm::ivec2(320, 180));
    EXPECT_NE(card.description, "") << card.name;
  }
}

}  // namespace
}  // namespace spindrift::test
