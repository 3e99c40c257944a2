// The pieces of a page that needs nothing else and runs no script. assets/report.css styles them.
#pragma once

#include <string>
#include <string_view>

namespace spindrift {

// Makes any text safe inside an element or a quoted attribute.
std::string escaped(std::string_view text);

std::string page_html(std::string_view title, std::string_view body);
std::string note_html(std::string_view text);
// One stage's part of a bar, and a legend's key to one colour.
std::string stage_html(std::string_view style, double ms);
std::string key_html(std::string_view style, std::string_view words);

}  // namespace spindrift
