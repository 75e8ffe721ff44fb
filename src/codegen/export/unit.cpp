#include "codegen/export/unit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "codegen/export/helpers.hpp"

namespace zermelo::standalone {
namespace {

// C++'s keywords, macros in lower case, what argument-dependent lookup would find, and the file's own names.
constexpr std::string_view kReservedWords =
    "alignas alignof and_eq asm auto bitand bitor bool case catch char char8_t char16_t char32_t class co_await "
    "co_return "
    "co_yield compl concept const const_cast consteval constexpr constinit decltype default delete do double "
    "dynamic_cast enum explicit export extern false float friend goto inline int long mutable namespace new noexcept "
    "not_eq "
    "nullptr operator or_eq private protected public register reinterpret_cast requires short signed sizeof static "
    "static_assert static_cast struct switch template this thread_local throw true typedef typeid typename typeof "
    "union "
    "unsigned using virtual void volatile wchar_t xor xor_eq errno linux unix i386 stdin stdout stderr alloca offsetof "
    "major "
    "minor rlimit rlim_t std move forward ref cref swap apply tie exchange get min max wide law main run turn from "
    "next visit parts "
    "is_copy "
    "forget forget_solved announce is_announced as_written as_reduced survey depth_ "
    "ending key key_of outcome grundy margin distance moves best_moves for_each_move final_points has_move part_of "
    "outcome_law grundy_law margin_law distance_law game settled search "
    "grundy_search outcome_search margin_search reduced retrograde outcome_from_moves grundy_from_moves "
    "margin_from_moves best value values x_ Position State Sum Move "
    "Choice position if_stuck enter probe parts_of conflicts by_conflicts outcome_blocks grundy_blocks margin_blocks "
    "Axes by_search endless points_at_the_end Part Ranker make_each_move LineFolder gather_range add_all reaches";

}  // namespace

Error cannot_export(const std::string& reason, const lang::Location& at) {
  const std::string message = "these rules cannot be exported: " + reason;
  return at.is_known() ? lang::error_at(at, message) : bad_input(message);
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char byte : text) {
    const bool needs_a_backslash = byte == '"' || byte == '\\' || (byte == '?' && literal.back() == '?');
    literal += byte == '\n' ? "\\n"
               : byte < ' ' || byte > '~' || (byte == '/' && literal.back() == '/')
                   ? fmt::format("\\{:03o}", static_cast<unsigned char>(byte))
                   : (needs_a_backslash ? "\\" : "") + std::string(1, byte);
  }
  return literal + "\"";
}

std::string comment_text(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(
      safe, [](char byte) { return byte < ' ' || byte > '~' || byte == '\\' || byte == '?'; }, ' ');
  return safe;
}

Names::Names() {
  for (const std::vector<std::string>& words : {split(kReservedWords, ' '), helper_names()})
    taken_.insert(words.begin(), words.end());
}

std::string Names::fresh(std::string_view wanted) {
  std::string stem;
  for (const char byte : wanted) {
    const bool is_plain = byte > 0 && std::isalnum(byte) != 0;
    if (is_plain || (!stem.empty() && stem.back() != '_')) stem += is_plain ? byte : '_';
  }
  if (stem.ends_with('_')) stem.pop_back();
  if (stem.empty() || std::isdigit(stem[0]) != 0) stem.insert(0, "t");
  const bool may_be_a_macro =
      stem.size() > 2 && std::ranges::none_of(stem, [](char byte) { return std::islower(byte) != 0; });
  std::string name = may_be_a_macro ? stem + "_" : stem;
  for (int number = 2; !taken_.insert(name).second; ++number) name = stem + std::to_string(number);
  return name;
}

Unit::Unit(const lang::Program& source, const ir::Program& program, const lower::Known& known, Numbers numbers)
    : source(source), program(program), numbers(numbers), known_(known) {
  for (const lang::Global& field : source.fields) field_names.push_back(names.fresh(field.name));
  for (const ir::Param& param : program.params)
    param_names_.push_back(
        names.fresh(param_names_.size() < source.params.size() ? param.name : "asked_" + param.name));
  for (const ir::Const& global : program.consts)
    const_names_.push_back(global.function ? names.fresh(global.name) : "");
  for (const ir::Function& function : program.helpers) {
    const bool defines_a_const =
        std::ranges::count(program.consts, std::ssize(helper_names_), &ir::Const::function) > 0;
    helper_names_.push_back(names.fresh(function.name.empty() ? "start"
                                        : defines_a_const     ? "make_" + function.name
                                                              : function.name));
  }
}

std::string Unit::type_text(const lang::Type& type) const {
  using Flavour = lang::Type::Flavour;
  if (type.is_scalar() || type.is_text()) return type.is_text() ? "std::string" : "Int";
  if (type == lang::kPosition || type == lang::kMove) return type_text(lang::representation_of(source, type));
  std::vector<std::string> members;
  for (const lang::Type& member : (type.is_dict() ? type.element() : type).items) members.push_back(type_text(member));
  if (type.is_plain_list() && members[0] == "Int") return "List";
  return fmt::format("{}<{}>",
                     type.is_tuple()                      ? "std::tuple"
                     : type.is_dict()                     ? "Dict"
                     : type.is_set()                      ? "std::set"
                     : type.container() == Flavour::Deque ? "std::deque"
                                                          : "std::vector",
                     join(members, ", "));
}

std::string Unit::literal(const Datum& value, const lang::Type& type) const {
  if (type == lang::kBool) return value.number() != 0 ? "true" : "false";
  if (type == lang::kOutcome) return value.number() > 0 ? "WIN" : value.number() < 0 ? "LOSE" : "DRAW";
  if (type.is_scalar()) return value.number() == INT64_MIN ? "LLONG_MIN" : std::to_string(value.number());
  if (type.is_text()) {
    const bool has_zero_byte = value.text().find('\0') != std::string::npos;
    return fmt::format("std::string({}{})", string_literal(value.text()),
                       has_zero_byte ? fmt::format(", {}", value.size()) : "");
  }
  if (type.is(lang::Type::Flavour::DefaultDict)) throw cannot_export("a param is a defaultdict");
  std::vector<std::string> items;
  value.for_each_item(
      [&](const Datum& item) { items.push_back(literal(item, type.items[type.is_tuple() ? items.size() : 0])); });
  if (!type.is_dict()) return fmt::format("{}{{{}}}", type_text(type), join(items, ", "));
  return fmt::format("collect<{}>(std::vector<{}>{{{}}})", type_text(type), type_text(type.element()),
                     join(items, ", "));
}

std::string Unit::constant(const Datum& value, const lang::Type& type) {
  std::string text = literal(value, type);
  if (!type.is_list() || value.size() < 2) return text;
  const auto [entry, is_new] = constant_names_.try_emplace(text);
  if (!is_new) return entry->second;
  std::string name = "table";
  for (const auto& [globals, values] :
       {std::pair(&source.params, &known_.params), std::pair(&source.consts, &known_.consts)}) {
    for (std::size_t i = 0; i < values->size(); ++i) {
      if ((*globals)[i].type == type && (*values)[i] == value) name = (*globals)[i].name;
    }
  }
  entry->second = names.fresh("k_" + name);
  constants += fmt::format("const auto {} = {};\n", entry->second, text);
  return entry->second;
}

std::string Unit::param(int id) {
  const std::optional<int> follows = program.params[static_cast<std::size_t>(id)].follows;
  if (follows) helper(*follows);
  params[id] = param_names_[static_cast<std::size_t>(id)];
  return params[id] + (follows ? "()" : "");
}

std::string Unit::param_variable(int id) {
  param(id);
  return params[id] + (program.params[static_cast<std::size_t>(id)].follows ? "_value_" : "");
}

std::string Unit::lazy_const(int id) {
  helper(program.consts[static_cast<std::size_t>(id)].function.value());
  return consts[id] = const_names_[static_cast<std::size_t>(id)];
}

std::string Unit::helper(int id) { return helpers[id] = helper_names_[static_cast<std::size_t>(id)]; }

std::string Unit::kept(const ir::Variable& variable) {
  return caches.emplace_back(type_text(variable.type), names.fresh(fmt::format("kept{}", caches.size() + 1))).second;
}

}  // namespace zermelo::standalone
