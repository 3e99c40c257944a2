#include "language/swarm_entry.h"

#include <algorithm>

#include "core/embedded.h"
#include "language/mistakes.h"
#include "params/user_kernel.h"

namespace spindrift::language {
namespace {

constexpr std::size_t most_summed = 16;

struct Number {
  std::string type, path;
};

// Those of a value of that type, down through its structs. A member that is renamed is so in its
// declaration too.
void add_numbers(const Outline& outline, const Outline::Member& member, const std::string& path,
                 std::vector<Number>& numbers, int depth = 0) {
  const std::string& type = member.type;
  if (const auto inner = outline.structs.find(type); inner != outline.structs.end() && depth < 4) {
    for (const Outline::Member& each : inner->second)
      add_numbers(outline, each, path + '.' + each.name, numbers, depth + 1);
  } else if (Token{type}.is_among("float int uint bool")) {
    numbers.push_back({type, path});
  } else if (type.contains("vec") && !type.ends_with(']')) {
    const std::string scalar = type[0] == 'v'   ? "float"
                               : type[0] == 'i' ? "int"
                               : type[0] == 'u' ? "uint"
                                                : "bool";
    for (int i = 0; i < type.back() - '0'; ++i)
      numbers.push_back({scalar, formatted("{}.{}", path, "xyzw"[i & 3])});
  } else {
    throw Mistake(member.line, "{} must be a number, a vector or a struct of those", member.name);
  }
}

// The functions that take a Particle from its records, and give it to the kernel.
std::string storage_of(const Outline& outline, int& own_words) {
  const std::vector<Outline::Member>& members = outline.structs.at("Particle");
  const int line = outline.lines.at("Particle");
  if (!std::ranges::contains(members, "position", &Outline::Member::name))
    throw Mistake(line, "a Particle must have vec3 position");
  std::string loads;
  std::string stores = "vec4 place = vec4(0.0, 0.0, 0.0, 0.5); vec3 velocity = vec3(0.0);";
  std::vector<Number> own;
  for (const Outline::Member& member : members) {
    if (!Token{member.name}.is_among("position velocity shade")) {
      add_numbers(outline, member, "self." + member.name, own);
      continue;
    }
    const std::string_view type = member.name == "shade" ? "float" : "vec3";
    if (member.type != type) throw Mistake(member.line, "{} must be a {}", member.name, type);
    const std::string_view record = member.name == "shade"      ? "place.w"
                                    : member.name == "position" ? "place.xyz"
                                                                : "velocity.xyz";
    append(loads, "self.{} = {};", member.name, record);
    append(stores, "{} = self.{};", record, member.name);
  }
  if (own.size() > KernelFile::most_own_words)
    throw Mistake(line, "a Particle has up to {} numbers besides its position, velocity and shade",
                  KernelFile::most_own_words);
  for (const Number& number : own) {
    const bool is_real = number.type == "float";
    append(loads, "{} = {}(spindrift_own_word(velocity.w, {}));", number.path,
           is_real ? "uintBitsToFloat" : number.type, own_words);
    append(stores, "intrinsic_output({}, {}({}));", 7 + own_words++,
           is_real ? "floatBitsToUint" : "uint", number.path);
  }
  return formatted(
      "Particle spindrift_load(vec4 place, vec4 velocity) {{ Particle self; {} return self; }}\n"
      "#define STORE {} spindrift_keep(place, velocity);\n",
      loads, stores);
}

// What adds one result of `meet` to the sums, and what reads those.
std::string sums_of(const Outline& outline, const Outline::Function& meet) {
  std::vector<Number> numbers;
  add_numbers(outline, {meet.result, "what meet returns", meet.line}, "sum", numbers);
  if (numbers.size() > most_summed ||
      !std::ranges::all_of(numbers, [](const Number& each) { return each.type == "float"; }))
    throw Mistake(meet.line, "meet must return a float, a vector or a struct of up to {} floats",
                  most_summed);
  std::string text = formatted("#define SUM {}\n#define EACH_TERM(of)", meet.result);
  for (int index = 0; const Number& number : numbers)
    append(text, " of(total{}, {})", index++, number.path);
  return text + '\n';
}

}  // namespace

SwarmEntry::SwarmEntry(const Outline& outline) {
  using Types = std::vector<std::string>;
  const Outline::Function* first = outline.find("start");
  const Outline::Function* meet = outline.find("meet");
  const Outline::Function& next = *outline.find("update");
  if (first == nullptr || first->result != "Particle" || first->parameters != Types{"int"})
    throw Mistake(first != nullptr ? first->line : next.line,
                  "a swarm needs Particle start(int id)");
  meets = meet != nullptr;
  if (meets && meet->parameters != Types{"Particle", "Particle"})
    throw Mistake(meet->line, "this must be {} meet(Particle self, Particle other)", meet->result);
  if (next.parameters != (meets ? Types{"Particle&", meet->result} : Types{"Particle&"})) {
    throw Mistake(next.line, "this must be void update(inout Particle self{})",
                  meets ? formatted(", {} sum", meet->result) : "");
  }

  const std::string shared =
      storage_of(outline, own_words) + std::string(embedded("shaders/user/swarm.glsl"));
  start = "#define STARTS\n" + shared;
  update = (meets ? sums_of(outline, *meet) : "") + shared;
}

}  // namespace spindrift::language
