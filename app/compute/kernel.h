// What the host knows of a kernel. The build writes each one's declaration, in declared/.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace spindrift {

class Buffer;
struct KernelId;

// A constant that a kernel is compiled with, and the values that it may have.
struct Specialisation {
  std::string_view name;
  int first, last;
  bool is_switch;

  [[nodiscard]] constexpr int values() const { return last - first + 1; }
};

// A variant is the number of one combination of the specialisations' values.
struct KernelDeclaration {
  std::string_view path;  // Below kernels/.
  std::uint32_t group_size;
  std::span<const Specialisation> specialisations{};
  std::uint32_t written_slots = ~0U;  // A bit for each buffer that it may write.

  [[nodiscard]] constexpr int variants() const {
    int count = 1;
    for (const Specialisation& each : specialisations) count *= each.values();
    return count;
  }
  [[nodiscard]] constexpr int value_in(int variant, std::size_t index) const {
    for (const Specialisation& each : specialisations.first(index)) variant /= each.values();
    return specialisations[index].first + variant % specialisations[index].values();
  }
  // Throws if a value is outside its range.
  [[nodiscard]] KernelId id(std::initializer_list<int> values) const;
};

template <class Type, const KernelDeclaration& kernel, std::size_t index, int variant>
inline constexpr Type specialised = static_cast<Type>(kernel.value_in(variant, index));

// Code that follows a kernel's own, and the file that it came from.
struct UserCode {
  std::string_view path, text;

  auto operator<=>(const UserCode&) const = default;
};

struct KernelId {
  const KernelDeclaration* declaration = nullptr;
  int variant = 0;
  std::uint32_t group_size = declaration != nullptr ? declaration->group_size : 0;
  UserCode user{};

  [[nodiscard]] std::string_view path() const { return declaration->path; }
  auto operator<=>(const KernelId&) const = default;
};

// It can be launched only with these arguments and these buffers.
template <class Args, class Buffers>
struct TypedKernel : KernelId {
  [[nodiscard]] TypedKernel followed_by(UserCode code) const {
    return {{declaration, variant, group_size, code}};
  }
};

// A member that an initialiser cannot leave out.
template <class Value>
struct Required {
  constexpr Required(Value given) : value(given) {}
  Value value;
};

}  // namespace spindrift
