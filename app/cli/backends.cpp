#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "core/error.h"
#include "ui/window.h"

namespace spindrift::cli {
namespace {

using Json = nlohmann::ordered_json;

// Sharing can work in a window and fail headless, so ask in a hidden window if there can be one.
std::unique_ptr<gl::Context> likeliest_context(const BackendChoice& choice) {
  try {
    if (!choice.options_for(BackendKind::gl).device) return std::make_unique<Window>(std::nullopt);
  } catch (const Error&) {
    // No display.
  }
  return choice.try_headless();
}

Json describe(BackendKind kind, const BackendOptions& options) {
  Json entry{{"name", name_of(kind)}, {"available", false}, {"device", ""},
             {"driver", ""},          {"transfer", ""},     {"reason", ""}};
  try {
    const BackendInfo info = open_backend(kind, options)->info();
    entry.update({{"available", true},
                  {"device", info.device},
                  {"driver", info.driver},
                  {"transfer", name_of(info.transfer)},
                  {"reason", info.why_copy}});
  } catch (const Error& error) {
    entry["reason"] = error.what();
  }
  return entry;
}

void print(const Json& entry) {
  const auto text = [&](const char* key) { return entry[key].get<std::string>(); };
  if (!entry["available"]) {
    print_result("{:<8}unavailable: {}\n", text("name"), text("reason"));
    return;
  }
  print_result("{:<8}{} ({})\n{:<8}transfer {}{}{}\n", text("name"), text("device"), text("driver"),
               "", text("transfer"), text("reason").empty() ? "" : ": ", text("reason"));
}

}  // namespace

void backends(const Options& options) {
  const BackendChoice choice(options);
  const auto context = likeliest_context(choice);
  Json entries = Json::array();
  for (const BackendKind kind : backend_kinds) {
    if (choice.kind().value_or(kind) != kind) continue;
    entries.push_back(describe(kind, choice.options_for(kind)));
  }
  if (options.json) {
    print_result("{}\n",
                 Json{{"backends", entries}}.dump(2, ' ', false, Json::error_handler_t::replace));
  } else {
    for (const Json& entry : entries) print(entry);
  }
}

}  // namespace spindrift::cli
