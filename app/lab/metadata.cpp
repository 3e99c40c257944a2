#include "lab/metadata.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/system.h"

namespace spindrift {
namespace {

using Json = nlohmann::ordered_json;

Json value_json(const Parameter& parameter, const Value& value) {
  if (!parameter.is_numeric()) return parameter.format(value);
  Json numbers = Json::array();
  for (const double number : std::span(value).first(parameter.components)) {
    numbers.push_back(parameter.type == Type::integer ? Json(static_cast<std::int64_t>(number))
                                                      : Json(number));
  }
  return parameter.components == 1 ? numbers.front() : numbers;
}

Json parameters_json(const Settings& settings) {
  Json json = Json::object();
  const std::vector<Parameter>& parameters = settings.schema().parameters;
  for (const Section& section : settings.schema().sections) {
    for (std::size_t i = section.first; settings.has(section) && i < section.end; ++i) {
      json[parameters[i].key] = value_json(parameters[i], settings[i]);
    }
  }
  for (const auto& [key, track] : settings.animation().tracks) json[key] = track.format();
  if (settings.is_keyed()) json[std::string(Animation::loop_key)] = settings.animation().loop;
  const UserKernel& kernel = settings.kernel();
  if (kernel) json["kernel"] = kernel.file->path;
  for (const Parameter& parameter : kernel.parameters())
    json[parameter.key] = value_json(parameter, kernel.value_of(parameter));
  return json;
}

// A driver's name for itself need not be valid UTF-8.
std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

Metadata::Metadata(Path path, const Lab& lab, std::optional<bool> vsync)
    : path_(std::move(path)), backends_{lab.status().backend} {
  const gl::Driver gl = gl::current_driver();
  const Settings settings = lab.running().reduced();
  at_start_ = text_of({
      {"version", 1},
      {"spindrift", SPINDRIFT_VERSION},
      {"started", time_text("%FT%TZ", TimeZone::utc)},
      {"system", system_name()},
      {"processor", processor_name()},
      {"opengl", {{"vendor", gl.vendor}, {"renderer", gl.renderer}, {"version", gl.version}}},
      {"size", {lab.canvas().size().x, lab.canvas().size().y}},
      {"headless", !vsync.has_value()},
      {"vsync", vsync.value_or(false)},
      {"scene", settings.schema().scene},
      {"parameters", parameters_json(settings)},
  });
}

bool Metadata::add_backend(const BackendInfo& backend) {
  if (std::ranges::contains(backends_, backend.kind, &BackendInfo::kind)) return false;
  backends_.push_back(backend);
  return true;
}

void Metadata::write() const {
  Json json = Json::parse(at_start_);
  for (const BackendInfo& backend : backends_) {
    json["backends"].push_back({{"name", name_of(backend.kind)},
                                {"device", backend.device},
                                {"driver", backend.driver},
                                {"transfer", name_of(backend.transfer)},
                                {"reason", backend.why_copy}});
  }
  write_file(path_, text_of(json));
}

}  // namespace spindrift
