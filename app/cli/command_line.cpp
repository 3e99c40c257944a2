#include "cli/command_line.h"

#include <CLI/CLI.hpp>

#include <functional>

#include "cli/commands.h"
#include "core/error.h"
#include "core/text.h"
#include "simulations/catalog.h"

namespace spindrift::cli {
namespace {

using Command = void (*)(const Options&);

// Values stay text here. The commands check them, and name what is allowed.
CLI::Option* add(CLI::App& app, const char* name, const char* form, Options::Text& value,
                 const std::string& help) {
  const auto keep = [&value](const std::string& text) { value = text; };
  return app.add_option_function<std::string>(name, keep, help)->type_name(form);
}

void add_adjustments(CLI::App& app, Options& options) {
  CLI::Option* kernel = add(app, "--kernel", "FILE", options.kernel,
                            "Run your own shader, swarm, field or force from this file");
  app.add_flag("--no-kernel", options.no_kernel, "Leave out the kernel that a scene was saved with")
      ->excludes(kernel);
  app.add_option("--set", options.assignments, "Set a parameter; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_scene(CLI::App& app, Options& options) {
  add_adjustments(app, options);
  add(app, "SCENE", "", options.scene, "A preset's name, a .toml file or a kernel");
}

void add_backend(CLI::App& app, Options& options) {
  add(app, "--backend", "NAME", options.backend, "auto, cuda, opencl, gl or cpu");
  add(app, "--device", "N", options.device, "Which of the backend's devices, from 0");
  add(app, "--transfer", "PATH", options.transfer, "auto, or copy to go through host memory");
  add(app, "--threads", "N", options.threads, "How many threads the cpu backend uses");
}

CLI::App& define_export(CLI::App& app, Options& options) {
  CLI::App& save =
      *app.add_subcommand("export", "Write noise, a mesh, particles, a field or a video");
  add_scene(save, options);
  add(save, "-o,--output", "FILE", options.output,
      "Noise: .png .r16 .raw .exr .npy .dds. Mesh: .glb .obj. Particles: .npy .ply .csv .tipsy. "
      "Field: .fga .vf. Video: .mp4 .mov ####.png ####.exr")
      ->required();
  add(save, "--size", "W[xH[xD]]", options.size, "How many samples, vectors or pixels");
  add(save, "--origin", "X[,Y[,Z[,W]]]", options.origin, "The index of the first sample");
  add(save, "--frames", "N", options.frames,
      "Export what there is after N frames, or a video of N");
  save.add_flag("--fit", options.fit, "Scale the noise so that --size covers the scene's own area");
  add(save, "--normals", "KIND", options.normals, "A normal map: opengl (green up) or directx");
  add(save, "--maps", "LIST", options.maps,
      "PNGs beside the file: all, or of height,normal,slope,flow,sediment,water,splat,colour");
  add(save, "--for", "ENGINE", options.engine, "Suit a terrain to blender, godot, unity or unreal");
  add(save, "--width", "METRES", options.width,
      "How wide the scene's square is, in a mesh or an engine");
  add(save, "--step", "N", options.step, "A mesh has a vertex at every Nth sample");
  add(save, "--pack", "LIST", options.pack,
      "Up to four layers, by name or number, as red, green, blue and alpha");
  add(save, "--attributes", "LIST", options.attributes,
      "Of particles, such as position,velocity,mass,colour,id");
  add(save, "--reach", "R", options.reach, "A field covers -R to R; 2 by default");
  add(save, "--fps", "N", options.fps, "Frames a second of a video or a sequence; 60 by default");
  add(save, "--skip", "N", options.skip, "Frames to run before the first that is saved");
  save.add_flag("--alpha", options.alpha, "Frames with premultiplied alpha, and no background");
  add(save, "--shutter", "SHARE", options.shutter,
      "Motion blur over this much of a frame, up to 1");
  add(save, "--subframes", "N", options.subframes, "Pictures that are averaged for each frame");
  add_backend(save, options);
  return save;
}

std::map<const CLI::App*, Command> define_commands(CLI::App& app, Options& options) {
  add_scene(app, options);
  add(app, "--size", "WxH", options.size, "The picture's size");
  add(app, "--frames", "N", options.frames, "Run N frames of 1/60 s each, then stop");
  app.add_flag("--headless", options.headless, "Run without a window; 300 frames by default");
  add(app, "--record", "F.csv", options.record, "Record every frame's timings");
  add(app, "--screenshot", "F.png", options.screenshot, "Save the last frame's picture");
  add_backend(app, options);

  CLI::App& list = *app.add_subcommand("backends", "List the backends, or why they cannot run");
  list.add_flag("--json", options.json, "Print JSON");
  add_backend(list, options);

  CLI::App& print = *app.add_subcommand("params", "Print a scene as a complete, commented file");
  add_scene(print, options);

  const CLI::App& save = define_export(app, options);

  CLI::App& race = *app.add_subcommand("bench", "Time the same frames on every backend");
  race.add_option("SCENE", options.scenes, "Presets or .toml files; by default, each plain preset")
      ->type_name("");
  add_adjustments(race, options);
  add(race, "--sweep", "KEY=A,B,C", options.sweep, "Time each scene at each of these values");
  add(race, "--size", "WxH", options.size, "The picture's size; 1920x1080 by default");
  add(race, "--frames", "N", options.frames, "Frames in each round; 60 by default");
  add(race, "--rounds", "N", options.rounds, "How many rounds; 5 by default");
  add(race, "--seconds", "S", options.seconds,
      "Cut a backend short after this long on a scene; 3 by default");
  add(race, "--json", "F.json", options.json_file, "Write the results as JSON");
  add(race, "--html", "F.html", options.html, "Write a page with bars");
  add_backend(race, options);

  CLI::App& sum_up = *app.add_subcommand("report", "Sum up and compare captures of frame times");
  sum_up
      .add_option("CAPTURE", options.captures,
                  "A recording, bench's JSON, or a PresentMon or MangoHud log")
      ->required()
      ->type_name("");
  sum_up.add_flag("--json", options.json, "Print JSON");
  add(sum_up, "--html", "F.html", options.html, "Write a page with plots");
  add(sum_up, "--trace", "F.json", options.trace, "Write trace events, for Perfetto");
  add(sum_up, "--fail-if-slower", "5%", options.fail_if_slower,
      "Exit with 1 if a later capture is that much slower than the first");

  CLI::App& check = *app.add_subcommand("verify", "Compare every backend's results");
  add_adjustments(check, options);
  add_backend(check, options);

  app.require_subcommand(0, 1);
  return {{&app, run},    {&list, backends}, {&print, params}, {&save, export_scene},
          {&race, bench}, {&sum_up, report}, {&check, verify}};
}

std::string presets_help() {
  std::string text = "Presets:";
  for (const Preset& preset : presets()) {
    text += formatted("\n  {:<28}{}", preset.name, preset.description);
  }
  return text;
}

const CLI::App& chosen_command(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : *app.get_subcommands().front();
}

std::string usage_error(const CLI::App& command, const CLI::ParseError& error) {
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) names.push_back(option->get_name());
  return formatted("{}; {} takes {}", printable(error.what()), command.get_name(),
                   join(names, ", "));
}

void parse_and_run(int argc, const char* const* argv) {
  CLI::App app("A desktop lab for GPU noise and particles.", "spindrift");
  app.allow_windows_style_options(false);  // Or a path that starts with a slash would be one.
  app.set_version_flag("--version", "Spindrift " SPINDRIFT_VERSION);
  app.footer(presets_help);
  Options options;
  const auto commands = define_commands(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return;
  } catch (const CLI::ParseError& error) {
    throw InputError("{}", usage_error(chosen_command(app), error));
  }

  const CLI::App& command = chosen_command(app);
  if (&command != &app && !app.parse_order().empty()) {
    throw InputError("put '{}' first, before its options", command.get_name());
  }
  options.take_kernel_from_scenes();
  options.require_separate_files();
  std::invoke(commands.at(&command), options);
  if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
}

}  // namespace

void print_failure(const char* why) { std::fprintf(stderr, "spindrift: %s\n", why); }

int run_command_line(int argc, const char* const* argv, void (*show_failure)(const char*)) {
  const auto report = [&](const char* why, int status) {
    show_failure(why);
    return status;
  };
  try {
    parse_and_run(argc, argv);
    return 0;
  } catch (const InputError& error) {
    return report(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return report("memory has run out", 1);
  } catch (const std::exception& error) {
    return report(error.what(), 1);
  }
}

}  // namespace spindrift::cli
