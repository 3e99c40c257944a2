// JSON that holds text from a capture.
#pragma once

#include <nlohmann/json.hpp>

namespace spindrift {

using Json = nlohmann::ordered_json;

// A capture's text need not be valid UTF-8.
inline std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace spindrift
