#include "timing/report/page.h"

#include "core/embedded.h"
#include "core/format.h"
#include "core/text.h"

namespace spindrift {

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : printable(text, 1000)) {
    const bool special = std::string_view("<>&\"'").contains(c);
    result += special ? formatted("&#{};", int{c}) : std::string(1, c);
  }
  return result;
}

std::string page_html(std::string_view title, std::string_view body) {
  return formatted(
      R"(<!doctype html><html lang="en"><meta charset="utf-8">)"
      R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">)"
      R"(<meta name="viewport" content="width=device-width"><title>{0}</title>)"
      "<style>{1}</style><main><h1>{0}</h1>\n{2}</main></html>\n",
      title, embedded("assets/report.css"), body);
}

std::string note_html(std::string_view text) {
  return formatted(R"(<p class="note">{}</p>)", escaped(text));
}

std::string stage_html(std::string_view style, double ms) {
  return formatted(R"(<i class="{}" style="flex:{:.0f}"></i>)", style, ms * 1e4);
}

std::string key_html(std::string_view style, std::string_view words) {
  return formatted(R"(<span><i class="{}"></i>{}</span>)", style, words);
}

}  // namespace spindrift
