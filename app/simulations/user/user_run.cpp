#include "simulations/user/user_run.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

static_assert(sizeof(Uniforms) <= GIVEN_BY_SCENES * sizeof(Triple) &&
              KernelFile::most_parameters == MAX_KNOBS &&
              KernelFile::most_own_words == MOST_OWN_WORDS);

// Mesa's software renderer ends an item's loops after 65,535 turns in all.
bool has_few_turns(const BackendInfo& info) { return info.kind == BackendKind::gl && !info.gpu; }

std::uint32_t launch_of(double items) {
  return std::bit_floor(static_cast<std::uint32_t>(std::clamp<double>(items, 1 << 14, 1 << 22)));
}

// Until it has been timed. The slowest GPUs take a tenth of a second over 2^35 additions.
std::uint32_t first_launch(const Program& program, const BackendInfo& info) {
  const double cost = static_cast<double>(program.cost + 1) * (program.may_stop ? 1000 : 1);
  return launch_of(info.gpu ? 0x1p35 / cost : 1e9);
}

std::string cause_of(std::uint32_t stop, const BackendInfo& info) {
  const std::uint32_t line = stop & ((1U << LINE_BITS) - 1);
  if (stop == CUT_OFF)
    return ": its loops take more turns than OpenGL without a GPU allows; choose another backend";
  if (line == 0)
    return ": a particle has too many neighbours to meet; spread them out, or lower "
           "particles.radius";
  return formatted(":{}: this loop was stopped, since it ran too long{}", line,
                   has_few_turns(info) ? " for OpenGL without a GPU" : "");
}

}  // namespace

UserRun::UserRun(ScratchPool& memory, const KernelId& id, const UserKernel& kernel,
                 const Program& program, const Uniforms& uniforms)
    : backend_(memory.backend()),
      compiled_(backend_.kernel(id)),
      program_(program),
      stops_(memory.at_least("stops", 0, 2 * sizeof(std::uint32_t))) {
  std::memcpy(given_.fours, &uniforms, sizeof uniforms);
  for (std::size_t index = GIVEN_BY_SCENES; const Parameter& parameter : kernel.parameters()) {
    const Value value = kernel.value_of(parameter);
    given_.fours[index++] =
        std::bit_cast<Triple>(glm::vec4(value[0], value[1], value[2], value[3]));
  }
  given_.turn_cost = has_few_turns(backend_.info()) ? FUEL / 60'000 : 64;
  given_.two = 2;
  if (compiled_.items_a_launch == 0)
    compiled_.items_a_launch = first_launch(program, backend_.info());
  if (program.may_stop) backend_.clear(stops_);
}

void UserRun::finish(std::size_t items) {
  if (!program_.may_stop) return;
  std::uint32_t stop = 0;
  backend_.read(stops_, 0, std::as_writable_bytes(std::span(&stop, 1)));
  if (stop != 0)
    throw KernelStopped("{}{}", printable(compiled_.user_path), cause_of(stop, backend_.info()));
  constexpr double wanted_ms = 100;
  if (backend_.info().gpu)
    compiled_.items_a_launch =
        launch_of(static_cast<double>(items) * wanted_ms / milliseconds(Clock::now() - began_));
}

}  // namespace spindrift
