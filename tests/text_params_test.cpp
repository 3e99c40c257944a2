// Parameters that are texts, paths, names and references, and binding by key.

#include <rapidcheck.h>

#include "core/text.h"
#include "params/scene_file.h"
#include "support/backends.h"

namespace spindrift::test {
namespace {

struct Named {
  void describe(Binder& binder) {
    binder.name({"name", "Name", "What others call it."}, name);
    binder.reference({"mask", "Mask", "Another, by name."}, mask);
  }
  bool present = false;
  std::string name, mask;
};

struct Sample {
  static constexpr std::string_view scene = "sample";

  void describe(Binder& binder) {
    binder.section("a", "A");
    binder.number({"size", "Size", "A number."}, size, {0, 9});
    binder.text({"title", "Title", "A text."}, title);
    binder.path({"file", "File", "A path."}, file);
    first.describe(binder);
    binder.optional_section("b", "B", second.present);
    second.describe(binder);
    binder.position(position, size);
  }

  int size = 3;
  std::string title;
  Path file;
  Named first, second;
  glm::dvec3 position{1, 2, 3};
};

Settings parsed(std::string_view text, const Path& folder = {}) {
  return parse_scene(text, "a.toml", std::array{&schema_of<Sample>()}, folder);
}

class Keys : public testing::Test {
 protected:
  Settings settings{schema_of<Sample>()};
};

TEST_F(Keys, BindWhateverTheOrderOrThePart) {
  struct Backwards {
    void describe(Binder& binder) {
      binder.section("b", "");
      binder.position(position);
      binder.section("a", "");
      binder.number({"size", "", ""}, size, {0, 99});
    }
    glm::dvec3 position{0};
    int size = 0;
  };
  EXPECT_EQ(settings.as<Backwards>().position, glm::dvec3(1, 2, 3));
  EXPECT_EQ(settings.as<Backwards>().size, 3);
  EXPECT_THAT(changes(settings, settings.with(Backwards{{4, 5, 6}, 50})),
              testing::ElementsAre("a.size=9", "b.position=4, 5, 6"));
  EXPECT_THAT([&] { std::ignore = settings.as<Named>(); }, fails_with<Error>("has no key .name"));
}

TEST_F(Keys, GiveEachPositionAGizmo) {
  const std::vector<Gizmo> gizmos = settings.inspect().gizmos;
  ASSERT_EQ(gizmos.size(), 1);
  EXPECT_EQ(gizmos[0].parameter, settings.schema().index_of("b.position"));
  EXPECT_EQ(gizmos[0].radius, 3);
}

TEST_F(Keys, KeepAnyTextThroughAFileOrRefuseIt) {
  EXPECT_TRUE(rc::check([&](const std::vector<std::uint8_t>& picks) {
    constexpr std::array pieces{"a", " ", "\"", "\\", "#",  "'",  "=",
                                "[", ".", ";",  "é",  "雪", "\n", "\xFF"};
    std::string text;
    for (const std::uint8_t pick : picks)
      text += pieces.at(pick % (picks.size() % 2 == 0 ? 12 : 14));
    Settings next = settings;
    try {
      next.set("a.title", text);
    } catch (const InputError&) {
      RC_ASSERT(text.contains('\n') || text.contains('\xFF'));
      RC_ASSERT(next == settings);
      return;
    }
    RC_ASSERT(next.as<Sample>().title == trim(text));
    RC_ASSERT(parsed(format_scene(next)) == next);
    RC_ASSERT(parsed(rewrite_scene("scene = 'sample'\n[a]\ntitle = 'old' # mine\n", next)) == next);
    for (const std::string& change : changes(settings, next)) RC_ASSERT(!change.contains(';'));
  }));
  EXPECT_THAT([&] { settings.set("a.title", std::string(1024, 'a')); },
              fails_with("up to 1023 bytes"));
  EXPECT_THAT([] { parsed("scene = 'sample'\na.title = [1]"); },
              fails_with("line 2: a.title takes a text"));
}

TEST_F(Keys, HavePathsThatAreRelativeToTheSceneFile) {
  const std::string text = "scene = 'sample'\n[a]\nfile = '../data/logo.png' # mine\n";
  settings = parsed(text, "/work/scenes");
  const std::string whole = std::filesystem::absolute("/work/data/logo.png").generic_string();
  EXPECT_EQ(settings.as<Sample>().file, whole);
  EXPECT_EQ(rewrite_scene(text, settings, "/work/scenes"), text);
  EXPECT_THAT(rewrite_scene(text, settings, "/work"),
              testing::HasSubstr("file = \"data/logo.png\" # mine"));
  EXPECT_THAT(format_scene(settings), testing::HasSubstr("file = \"" + whole));

  settings.assign("a.file=here.png");
  EXPECT_EQ(settings.as<Sample>().file, std::filesystem::current_path() / "here.png");
  settings.assign("a.file=");
  EXPECT_EQ(settings.as<Sample>().file, "");
}

TEST_F(Keys, HaveReferencesThatNeverDangle) {
  EXPECT_THAT([&] { settings.assign("a.mask=hills"); },
              fails_with("nothing in the scene has a name"));
  settings = parsed("scene = 'sample'\na.mask = 'hills'\nb.name = 'hills'");
  EXPECT_THAT([&] { settings.assign("a.mask=dales"); }, fails_with("it takes one of hills"));
  EXPECT_THAT([&] { settings.assign("a.name=hills"); }, fails_with("that name is taken"));

  settings.assign("b.name=dales");
  auto sample = settings.as<Sample>();
  EXPECT_EQ(sample.first.mask, "dales");
  sample.second.present = false;
  EXPECT_EQ(settings.with(sample).as<Sample>().first.mask, "");
}

}  // namespace
}  // namespace spindrift::test
