// Short messages that show over the picture and then go away.
#pragma once

#include <chrono>
#include <deque>
#include <string>

#include "core/clock.h"

namespace spindrift::ui {

class Notices {
 public:
  enum class Tone { plain, caution, alert };
  struct Notice {
    std::string text;
    Tone tone;
    Clock::time_point expires;
  };

  void say(std::string text) { add(std::move(text), Tone::plain, std::chrono::seconds(4)); }
  void warn(std::string text) { add(std::move(text), Tone::caution, std::chrono::seconds(10)); }
  void complain(std::string text) { add(std::move(text), Tone::alert, std::chrono::seconds(10)); }

  // Oldest first.
  const std::deque<Notice>& current() {
    std::erase_if(notices_, [](const Notice& notice) { return notice.expires < Clock::now(); });
    return notices_;
  }

 private:
  void add(std::string text, Tone tone, Clock::duration lifetime) {
    constexpr std::size_t most = 4;
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
    if (notices_.size() == most) notices_.pop_front();
    notices_.push_back({std::move(text), tone, Clock::now() + lifetime});
  }

  std::deque<Notice> notices_;
};

}  // namespace spindrift::ui
