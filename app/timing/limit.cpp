#include "timing/limit.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace spindrift {
namespace {

struct Words {
  std::string_view name, sentence, advice;
};

const Words& words_for(Limit::Kind kind) {
  static constexpr std::array<Words, 6> all{{
      {"kernel", "The kernels limit the frame",
       "Fewer items or octaves would help, or a faster backend."},
      {"transfer", "The transfer limits the frame",
       "The gl backend has none. On the copy path, smaller buffers help."},
      {"drawing", "Drawing limits the frame",
       "No backend changes that. A smaller picture would, or less detail."},
      {"CPU", "The CPU limits the frame", "The device is idle while the host queues its work."},
      {"presenting", "Presenting limits the frame",
       "The window system is slow to take each picture. Time it with --headless."},
      {"vsync", "Vsync limits the frame", "Turn it off to see what the frame really costs."},
  }};
  return all.at(static_cast<std::size_t>(kind));
}

}  // namespace

Limit::Limit(const FrameTimes& typical, std::span<const double> refresh_ms) {
  const double drawing = typical.render_ms + typical.ui_ms;
  const double busy = typical.compute_ms + typical.transfer_ms() + drawing;
  const double idle = std::max(typical.frame_ms - busy, 0.0);
  const auto keeps_pace = [&](double ms_apart) {
    return std::abs(typical.frame_ms / ms_apart - 1) < 0.05;
  };
  if (idle > 0 && std::ranges::any_of(refresh_ms, keeps_pace)) {
    kind = Kind::vsync;
    ms = idle;
    return;
  }
  // Presenting also waits for the device, so only its share of the idle time is its own.
  const double presenting = std::min(typical.present_ms, idle);
  const std::array parts{std::pair{Kind::kernel, typical.compute_ms},
                         std::pair{Kind::transfer, typical.transfer_ms()},
                         std::pair{Kind::drawing, drawing}, std::pair{Kind::cpu, idle - presenting},
                         std::pair{Kind::presenting, presenting}};
  std::tie(kind, ms) = std::ranges::max(parts, {}, &std::pair<Kind, double>::second);
}

std::string_view Limit::name() const { return words_for(kind).name; }
std::string_view Limit::in_words() const { return words_for(kind).sentence; }
std::string_view Limit::advice() const { return words_for(kind).advice; }

}  // namespace spindrift
