// JSON that holds text from a capture.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

namespace spindrift {

using Json = nlohmann::ordered_json;

// Hides what summing and narrowing did to the last digits.
inline double tidy(double value) { return std::round(value * 1e6) / 1e6; }

// A capture's text need not be valid UTF-8.
inline std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace spindrift
