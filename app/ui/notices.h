// Short messages that show over the picture and then go away.
#pragma once

#include <chrono>
#include <deque>
#include <string>

#include "core/clock.h"

namespace spindrift::ui {

class Notices {
 public:
  struct Notice {
    std::string text;
    bool error;
    Clock::time_point expires;
  };

  void say(std::string text) { add(std::move(text), false, std::chrono::seconds(4)); }
  void complain(std::string text) { add(std::move(text), true, std::chrono::seconds(10)); }

  // Oldest first.
  const std::deque<Notice>& current() {
    std::erase_if(notices_, [](const Notice& notice) { return notice.expires < Clock::now(); });
    return notices_;
  }

 private:
  void add(std::string text, bool error, Clock::duration lifetime) {
    constexpr std::size_t most = 4;
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
    if (notices_.size() == most) notices_.pop_front();
    notices_.push_back({std::move(text), error, Clock::now() + lifetime});
  }

  std::deque<Notice> notices_;
};

}  // namespace spindrift::ui
