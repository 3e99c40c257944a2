#include "language/memory.h"

#include "language/arithmetic.h"

namespace spindrift::language {
namespace {

// A variable keeps a signed number as an Int and a truth as a Uint.
std::string as_stored(const DataType& type, const std::string& value) {
  return type.is_signed ? formatted("as_int({})", value) : value;
}

std::string as_number(const DataType& type, const std::string& path) {
  return type.is_signed ? formatted("as_uint({})", path) : path;
}

std::string number_in(const Scalar& value) {
  return value.kind == Kind::truth ? formatted("select({}, 1u, 0u)", value.text) : value.text;
}

Kind number_kind(Kind kind) { return kind == Kind::truth ? Kind::whole : kind; }

}  // namespace

std::string user_name(std::string_view name) {
  if (name.size() == 1 && std::string_view("xyzw").contains(name)) return std::string(name);
  for (const std::string_view added : {"_renamed", "spindrift_"}) {
    if (name.ends_with(added)) name.remove_suffix(added.size());
    if (name.starts_with(added)) name.remove_prefix(added.size());
  }
  // GLSL keeps names with two underscores together for itself.
  std::string safe = "user_";
  for (const char letter : name.substr(0, 60))
    safe += letter == '_' && safe.back() == '_' ? 'U' : letter;
  return safe.back() == '_' ? safe + 'U' : safe;
}

const std::string& Memory::name_of_type(Id type) {
  using enum DataType::Form;
  if (const auto known = type_names_.find(type); known != type_names_.end()) return known->second;
  const DataType& own = module_.types.at(type);
  if (own.form == nothing) return type_names_[type] = "void";
  if (own.form == scalar)
    return type_names_[type] = own.is_signed ? "Int" : type_name(number_kind(own.kind));
  std::string members;
  if (own.form == array) members = formatted("{} at[{}]; ", name_of_type(own.member(0)), own.count);
  for (std::uint32_t i = 0; own.form != array && i < own.count; ++i)
    append(members, "{} {}; ", name_of_type(own.member(i)), member_path(own, i).substr(1));
  const std::string name = formatted("Type{}", type_names_.size());
  append(declarations_, "STRUCT({}) {{ {}}};\n", name, members);
  return type_names_[type] = name;
}

Place Memory::table(Id type, const Scalars& values) {
  const std::string name = code_.new_name("table");
  append(declarations_, "TABLE(uint, {}, {}) = {{", name, values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    append(declarations_, "{}{}{}u", i > 0 ? "," : "", i % 64 == 0 ? "\n" : "", *values[i].bits);
  declarations_ += "};\n";
  return {.path = name, .type = type, .entry = Scalar::constant(Kind::whole, 0)};
}

std::string Memory::member_path(const DataType& type, std::uint32_t index) const {
  if (type.form == DataType::Form::vector) return formatted(".{}", "xyzw"[index]);
  if (type.form == DataType::Form::array) return formatted(".at[{}]", index);
  // Names that differ only in their underscores or far along must stay apart.
  const std::string& name = type.member_names.at(index);
  const std::string safe = user_name(name);
  return safe.ends_with(name) ? '.' + safe : formatted(".{}{}", safe, index);
}

Place Memory::within(Place whole, const Scalar& index) {
  const DataType& type = module_.types.at(whole.type);
  const std::uint32_t known = std::min(index.bits.value_or(0), type.count - 1);
  const Scalar held =
      index.bits ? Scalar::constant(Kind::whole, known)
                 : code_.let(Kind::whole, "signed_clamp({}, 0u, {}u)", index.text, type.count - 1);
  if (whole.entry) {
    const std::string offset = index.bits
                                   ? formatted("{}u", module_.offset_of(type, known))
                                   : formatted("{} * {}u", held.text, module_.offset_of(type, 1));
    whole.entry = code_.let(Kind::whole, "{} + {}", whole.entry->text, offset);
  } else if (index.bits) {
    whole.path += member_path(type, known);
  } else if (type.form == DataType::Form::vector) {
    whole.component = held;
    return whole;
  } else {
    append(whole.path, ".at[{}]",
           whole.indices.emplace_back(code_.new_name("index"), held.text).first);
  }
  whole.type = type.member(known);
  return whole;
}

void Memory::add_leaves(const std::string& path, Id type, std::vector<Leaf>& leaves) const {
  const DataType& own = module_.types.at(type);
  if (own.form == DataType::Form::scalar) leaves.push_back({path, &own});
  for (std::uint32_t i = 0; i < own.count; ++i)
    add_leaves(path + member_path(own, i), own.member(i), leaves);
}

void Memory::at_indices(const Place& place, const std::function<void()>& body) {
  for (const auto& [name, value] : place.indices) code_.say("EACH_INDEX({}, {}) {{", name, value);
  body();
  for (std::size_t i = 0; i < place.indices.size(); ++i) code_.say("}} END_INDEX");
}

Scalars Memory::look_up(const Place& place) {
  Scalars values;
  for (const Kind kind : module_.kinds_of(place.type)) {
    const std::string word =
        formatted("gather({}, {} + {}u)", place.path, place.entry->text, values.size());
    values.push_back(kind == Kind::real
                         ? code_.let(kind, "as_float({})", word)
                         : code_.let(kind, "{}{}", word, kind == Kind::truth ? " != 0u" : ""));
  }
  return values;
}

Scalars Memory::load_leaves(const Place& place) {
  std::vector<Leaf> leaves;
  add_leaves(place.path, place.type, leaves);
  Scalars values;
  for (const auto& [path, type] : leaves) {
    const Kind kind = number_kind(type->kind);
    if (place.indices.empty()) {
      values.push_back(code_.let(kind, "{}", as_number(*type, path)));
    } else {
      values.push_back({kind, code_.new_name("t")});
      code_.say("{} {} = {};", type_name(kind), values.back().text, Scalar::constant(kind, 0).text);
    }
  }
  at_indices(place, [&] {
    for (std::size_t i = 0; !place.indices.empty() && i < leaves.size(); ++i)
      code_.say("{0} = AT_INDEX({1}, {0});", values[i].text,
                as_number(*leaves[i].type, leaves[i].path));
  });
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    if (leaves[i].type->kind == Kind::truth)
      values[i] = code_.let(Kind::truth, "{} != 0u", values[i].text);
  }
  return values;
}

Scalars Memory::load(const Place& place) {
  if (place.entry) return look_up(place);
  Scalars values = load_leaves(place);
  if (!place.component) return values;
  Scalar picked = values[0];
  for (std::size_t i = 1; i < values.size(); ++i) {
    const std::string test = formatted("({} == {}u)", place.component->text, i);
    picked = code_.let(picked.kind, "{}", selected(test, values[i], picked));
  }
  return {picked};
}

void Memory::store(const Place& place, const Scalars& value, bool masked) {
  if (place.entry) return;
  std::vector<Leaf> leaves;
  add_leaves(place.path, place.type, leaves);
  at_indices(place, [&] {
    for (std::size_t i = 0; const auto& [path, type] : leaves) {
      std::string next = number_in(value.at(place.component ? 0 : i));
      const std::string old = as_number(*type, path);
      if (place.component)
        next = formatted("select({} == {}u, {}, {})", place.component->text, i, next, old);
      if (masked) {
        next = formatted("select(on, {}, {})", next, old);
      } else if (!place.indices.empty()) {
        next = formatted("AT_INDEX({}, {})", next, old);
      }
      code_.say("{} = {};", path, as_stored(*type, next));
      ++i;
    }
  });
}

void Memory::clear(const std::string& path, Id type) {
  const DataType& own = module_.types.at(type);
  if (own.form == DataType::Form::scalar) {
    code_.say("{} = {};", path, as_stored(own, Scalar::constant(number_kind(own.kind), 0).text));
  } else if (own.form == DataType::Form::array && own.count > 4) {
    const std::string index = code_.new_name("index");
    code_.say("for (uint {0} = 0u; {0} < {1}u; ++{0}) {{", index, own.count);
    clear(formatted("{}.at[{}]", path, index), own.member(0));
    code_.say("}}");
  } else {
    for (std::uint32_t i = 0; i < own.count; ++i) clear(path + member_path(own, i), own.member(i));
  }
}

}  // namespace spindrift::language
