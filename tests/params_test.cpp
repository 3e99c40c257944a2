#include <rapidcheck.h>

#include "core/format.h"
#include "core/text.h"
#include "params/scene_file.h"
#include "params/undo.h"
#include "simulations/catalog.h"
#include "simulations/flow/flow_params.h"
#include "simulations/noise/field.h"
#include "support/backends.h"
#include "views/view.h"

namespace spindrift::test {
namespace {

Settings parse(std::string_view text) {
  const std::array schemas{&schema_of<FieldParams>(), &load_scene("flow").schema()};
  return parse_scene(text, "a.toml", schemas);
}

Settings any_settings(const Schema& schema) {
  Settings settings(schema);
  for (std::size_t i = 0; i < schema.parameters.size(); ++i) {
    const Parameter& parameter = schema.parameters[i];
    Value value{};
    // The layers in between are like the rest, and would only take time.
    if (const auto section = split(parameter.key, '.').front();
        section.starts_with("layer") && section != "layer2" && section != "layer32")
      continue;
    for (int c = 0; c < parameter.components; ++c) {
      const double share = *rc::gen::resize(100, rc::gen::inRange(-50, 1050)) / 997.0;
      value.at(c) = std::lerp(parameter.range.min, parameter.range.max, share);
    }
    settings.set(i, value);
  }
  // A file holds nothing of a section that is not there.
  for (const Section& section : schema.sections) {
    for (std::size_t i = section.first; i < section.end && !settings.has(section); ++i) {
      settings.set(i, schema.parameters[i].initial);
    }
  }
  return settings;
}

TEST(SceneFiles, HoldAnySettingsExactly) {
  for (const SimulationType& type : simulation_types()) {
    EXPECT_TRUE(rc::check([&] {
      const Settings settings = any_settings(type.schema);
      RC_ASSERT(parse_scene(format_scene(settings), "", std::array{&type.schema}) == settings);
    }));
  }
}

TEST(SceneFiles, ReadTheSameHoweverTheyWereSaved) {
  const Settings clean =
      parse("version = 1\nscene = \"field\"\n[noise]\nkind = \"simplex\"\noctaves = 3\n");
  EXPECT_EQ(clean.as<FieldParams>().stack.layers[0].noise.octaves, 3);
  for (const char* text :
       {"\xEF\xBB\xBFversion=1\r\nscene='field'\r\n\r\n[noise]\r\nkind='simplex'\r\noctaves=3",
        "# Mine\nVersion = 1.0\nSCENE = 'Field'\n[Noise]\nKind = 'SIMPLEX'\n\tOctaves = 3.0\n",
        "scene = 'field'\nnoise.kind = 'simplex'\n'noise.octaves' = '3'\n"}) {
    EXPECT_EQ(parse(text), clean) << text;
  }
}

TEST(SceneFiles, NameTheLineAndTheCause) {
  const std::string deep = "scene='flow'\n" + join(std::vector(50'000, 'a'), ".") + "=1";
  for (const auto& [text, words] : std::initializer_list<std::pair<std::string, std::string>>{
           {"", "a.toml names no scene"},
           {"scene = 'fog'", "line 1: scene cannot be 'fog'; it takes one of field, flow"},
           {"version = 2\nscene = 'field'", "line 1: version is 2"},
           {"My scene\nscene = 'field'", "line 1: not valid TOML"},
           {"scene='field'\n[noise]\noctave=3",
            "line 3: the field scene has no key 'noise.octave'"},
           {"scene='field'\n[noise]\noctaves=99", "line 3: noise.octaves cannot be '99'"},
           {"scene='field'\nnoise.gain=nan", "noise.gain cannot be 'nan'"},
           {"scene='field'\nnoise.gain=[0.1,0.2]", "noise.gain cannot be"},
           {"scene='field'\nnoise.gain=0,5", "line 2: not valid TOML"},
           {"scene='field'\nnoise.gain=0\nnoise.GAIN=1", "is set twice"},
           {"scene='field'\n[kernel]\n'größe'=1", "line 3: no PARAM can have the key"},
           {"scene='field'\nx=['''\n#''',{a" + std::string(300, '.'), "line 3: this line is too"},
           {deep, "line 2: this line is too long"}}) {
    const std::string& file = text;
    EXPECT_THAT([&] { parse(file); }, fails_with(words));
  }
}

TEST(SceneFiles, SurviveAnyDamage) {
  const std::string good = format_scene(Settings(load_scene("flow").schema()));
  EXPECT_TRUE(rc::check([&](const std::vector<std::pair<std::uint16_t, char>>& edits) {
    std::string text = good;
    for (const auto& [at, byte] : edits) text[at % text.size()] = byte;
    try {
      RC_ASSERT(parse(format_scene(parse(text))) == parse(text));
    } catch (const InputError& error) {
      RC_ASSERT(std::string_view(error.what()).find('\n') == std::string_view::npos);
    }
  }));
}

TEST(SceneFiles, AreWrittenTheSameOnceTheyHaveBeenRead) {
  const Settings first = parse("scene='field'\nnoise.offset=-0.0\nkernel.k=3");
  const Settings second = parse(format_scene(first));
  EXPECT_EQ(second, first);
  EXPECT_EQ(format_scene(second), format_scene(first));
}

TEST(Messages, AreShortenedBetweenCharacters) {
  EXPECT_EQ(printable("a\t€b", 4), "a ...");
  EXPECT_EQ(printable("a\t€b", 5), "a €...");
}

TEST(Assignments, AcceptWhatPeopleType) {
  Settings flow(load_scene("flow").schema());
  for (const auto& [text, count] : {std::pair{"particles.count=16M", 16 << 20},
                                    {" Particles.Count = 1.5k ", 1536},
                                    {"particles.count=2e6", 2'000'000}}) {
    flow.assign(text);
    EXPECT_EQ(flow.as<FlowParams>().count, count) << text;
  }
  Settings field(schema_of<FieldParams>());
  field.assign("noise.offset=[1, -2]");
  EXPECT_EQ(glm::dvec3(field.as<FieldParams>().stack.layers[0].noise.offset), glm::dvec3(1, -2, 0));
  field.assign("noise.offset=0.5");
  EXPECT_EQ(glm::dvec3(field.as<FieldParams>().stack.layers[0].noise.offset), glm::dvec3(0.5));
}

TEST(Assignments, RefuseTheRestAndChangeNothing) {
  Settings settings(schema_of<FieldParams>());
  for (const char* text :
       {"noise.octaves=2.5", "noise.octaves=", "noise.octaves=3x", "noise.gain=0,5",
        "noise.gain=inf", "noise.offset=1,2,3,4,5", "noise.kind=0", "octaves"}) {
    EXPECT_THROW(settings.assign(text), InputError) << text;
  }
  EXPECT_EQ(settings, Settings(schema_of<FieldParams>()));
}

TEST(Schemas, HaveDefaultsThatTheyThemselvesAccept) {
  for (const SimulationType& type : simulation_types()) {
    for (const Parameter& parameter : type.schema.parameters) {
      EXPECT_EQ(parameter.parse(parameter.format(parameter.initial)), parameter.initial);
      EXPECT_TRUE(parameter.help.ends_with('.')) << parameter.key;
    }
    EXPECT_EQ(find_preset(type.schema.scene)->settings, Settings(type.schema));
    EXPECT_EQ(&find_preset(type.showcase)->settings.schema(), &type.schema);
  }
}

TEST(FieldNavigation, KeepsThePointUnderTheCursor) {
  const Settings before(schema_of<FieldParams>());
  const Gesture zoom{.wheel = 3, .cursor = {0.25, -0.1}, .aspect = 2};
  const auto point = [&](const Settings& settings) {
    const auto field = settings.as<FieldParams>();
    const glm::dvec2 sample = zoom.cursor * (field.resolution / 2.0) + (field.resolution - 1) / 2.0;
    const NoiseParams& noise = field.stack.layers[0].noise;
    return sample * noise.frequency + glm::dvec2(noise.offset);
  };
  const Settings after = view_of(type_of(before)).navigate(before, zoom);
  EXPECT_LT(after.as<FieldParams>().stack.layers[0].noise.frequency,
            before.as<FieldParams>().stack.layers[0].noise.frequency);
  EXPECT_LT(glm::distance(point(after), point(before)), 1e-12);
}

TEST(Undo, StepsBackAndForthAndForgetsAnAbandonedFuture) {
  UndoHistory<int> history(0);
  for (const int state : {1, 1, 2}) history.commit(state);
  EXPECT_EQ(history.undo(), 1);
  EXPECT_EQ(history.undo(), 0);
  EXPECT_EQ(history.undo(), 0);
  EXPECT_EQ(history.redo(), 1);
  history.commit(5);
  EXPECT_FALSE(history.can_redo());
  EXPECT_EQ(history.undo(), 1);
}

TEST(SceneFiles, AreSavedOverAHandWrittenOneByChangingOnlyItsValues) {
  const std::string text =
      "\xEF\xBB\xBF# Für Zoë\r\nscene = 'field'\r\nfield.resolution = '1K' # small\r\n\r\n"
      "[Noise] # the base\r\n  gain=0.4  # é\r\n  offset = [\r\n 1, 2]\r\n\r\n[layer2]\r\nseed = 5 "
      "# gone\r\n";
  Settings settings = parse(text);
  EXPECT_EQ(rewrite_scene(text, settings), text);

  auto stack = settings.as<NoiseStack>();
  stack.remove_layer(1);
  settings = settings.with(stack);
  for (const char* change :
       {"noise.gain=0.25", "noise.octaves=3", "field.contrast=3", "output.height=100000"})
    settings.assign(change);
  EXPECT_EQ(rewrite_scene(text, settings),
            "\xEF\xBB\xBF# Für Zoë\r\nscene = 'field'\r\nfield.resolution = '1K' # "
            "small\r\nfield.contrast = 3\r\n\r\n"
            "[Noise] # the base\r\n  gain=0.25  # é\r\n  offset = [\r\n 1, 2]\r\n  octaves = "
            "3\r\n\r\n[layer2]\r\n# gone\r\n"
            "\r\n[output]\r\nheight = 100000\r\n");
}

TEST(SceneFiles, KeepEveryValueAndCommentWhateverTheyAreSavedOver) {
  const Schema& schema = schema_of<FieldParams>();
  EXPECT_TRUE(rc::check([&] {
    const std::string old_text = *rc::gen::element<std::string>(
        "scene = 'field' # mine", "scene = 'field'\nnoise = { gain = 0.3 } # mine\n",
        "# mine\nscene = 'flow'", "# mine\n[broken",
        "# mine\n" + format_scene(any_settings(schema)));
    const Settings settings = any_settings(schema);
    const std::string text = rewrite_scene(old_text, settings);
    RC_ASSERT(parse(text) == settings);
    RC_ASSERT(text.contains("# mine"));
  }));
}

TEST(SceneFiles, KeepAKernelsNameInAnyLanguage) {
  for (const auto& [name, kept] :
       {std::pair{"é 山.h", "é 山.h"}, {"a\"\\.h", "a\"\\.h"}, {"\xE9.h", "?.h"}}) {
    Settings settings = parse("scene = 'field'");
    settings.kernel().saved_with = name;
    EXPECT_EQ(parse(format_scene(settings)).kernel().saved_with, kept);
  }
}

}  // namespace
}  // namespace spindrift::test
