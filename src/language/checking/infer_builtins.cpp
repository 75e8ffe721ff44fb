#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "language/checking/inference.hpp"

namespace zermelo::lang {
namespace {

using enum Builtin;

void expect_text(const Expr& expr) {
  if (!expr.type.is_text()) throw wrong_type(expr, "text");
}

void expect_numbers_from(const Expr& call, std::size_t first) {
  for (std::size_t i = first; i < call.operands.size(); ++i) expect_number(call[i]);
}

Type expect_elements(const Expr& sequence, const Type& wanted) {
  Type element = expect_sequence(sequence);
  if (!fits(element, wanted)) throw wrong_type(sequence, "a list of " + type_text(wanted));
  return element;
}

Type expect_grid(const Expr& expr) {
  if (list_depth(expr.type) < (expr.type.is_list() && expr.type.element().is_never() ? 1 : 2)) {
    throw wrong_type(expr, "a grid (a list of lists)");
  }
  return expr.type.element().is_never() ? kNever : expr.type.element().element();
}

/// For the built-ins whose signature spells out their types.
Type plain(const Expr& call, std::string_view types) {
  const std::string_view arguments = types.substr(0, types.size() - 2);
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    (arguments[std::min(i, arguments.size() - 1)] == 'i' ? expect_number : expect_text)(call[i]);
  }
  const char result = types.back();
  return result == 'i' ? kInt : result == 'b' ? kBool : result == 's' ? kText : Type::list_of(kInt);
}

Type extreme(const Expr& call) {
  const std::size_t count = call.positional_count();
  if (count > 1 && call.argument("default"))
    throw error_at(call.at, "'default=' goes with one list, not several values");
  Type type = count == 1 ? expect_sequence(call[0]) : call[0].type;
  for (std::size_t i = 1; i < call.operands.size(); ++i)
    type = expect_joinable(type, call[i].type, call[i].at, "the values");
  expect_sortable(type, call.at);
  return type;
}

Type sum(const Expr& call) {
  if (call.operands.size() == 2 && call[1].type.is_plain_list()) {
    return expect_joinable(expect_sequence(call[0]), call[1].type, call.at, "the summed values");
  }
  expect_elements(call[0], kInt);
  expect_numbers_from(call, 1);
  return kInt;
}

Type choices(const Expr& call) {
  if (call.operands.size() == 2 && !call[1].type.is_number()) expect_elements(call[1], kInt);
  if (picks_distinct_values(call.builtin)) expect_ordered(expect_sequence(call[0]), call.at);
  const bool gives_lists = call.calls(Subsets) || picks_distinct_values(call.builtin);
  if (!call.calls(Strings))
    return Type::list_of(
        Type::list_of(expect_sequence(call[0]), gives_lists ? Type::Flavour::List : Type::Flavour::Tuple));
  expect_elements(call[0], kText);
  return Type::list_of(kText);
}

Type components(const Expr& call) {
  const Type edge = expect_sequence(call[0]);
  const std::optional<Type> vertex = element_of(edge);
  if (!vertex || (edge.is_tuple() && edge.items.size() != 2)) throw wrong_type(call[0], "a list of pairs");
  return Type::list_of(Type::list_of(*vertex));
}

Type on_grid(const Expr& call) {
  const Type cell = expect_grid(call[0]);
  if (call.operands.size() == 1) return call[0].type;
  const Type joined = expect_joinable(cell, call[1].type, call[1].at, "the cells and this value");
  expect_numbers_from(call, 2);
  if (call.calls(Regions)) return Type::list_of(Type::list_of(Type::list_of(joined)));
  return call.calls(InARow) ? kBool : kInt;
}

Type conversion(const Expr& call) {
  using Flavour = Type::Flavour;
  if (call.calls(WithFallback)) return dict_type(kNever, call[0].type, Flavour::DefaultDict);
  const Type element = expect_sequence(call[0]);
  const Type pair = element.is_never() ? Type::tuple_of({kNever, kNever}) : element;
  Type result;
  switch (call.builtin) {
    case AsTuple: return Type::list_of(element, Flavour::Tuple);
    case AsDeque: return Type::list_of(element, Flavour::Deque);
    case AsIterator: return Type::list_of(element, Flavour::Iterator);
    case AsSet: result = Type::list_of(element, Flavour::Set); break;
    case AsFrozenSet: result = Type::list_of(element, Flavour::FrozenSet); break;
    case AsDict: result = Type::list_of(pair, Flavour::Dict); break;
    default:
      if (!fits(pair.items[1], kInt)) throw error_at(call.at, "a Counter's values are numbers");
      result = dict_type(pair.items[0], kInt, Flavour::Counter);
  }
  expect_ordered(result.key(), call.at);
  return result;
}

Type on_sequence(const Expr& call) {
  Type element = expect_sequence(call[0]);
  if (!call.calls(Zip)) expect_numbers_from(call, 1);
  if (call.calls(Sorted) || call.calls(Distinct)) expect_sortable(element, call.at);
  switch (call.builtin) {
    case Enumerate: return Type::list_of(Type::tuple_of({kInt, element}));
    case Zip: {
      Type row = Type::tuple_of({});
      for (const Expr& column : call.operands) row.items.push_back(expect_sequence(column));
      return Type::list_of(row);
    }
    case All:
    case Any: expect_condition({.at = call[0].at, .type = element}); return kBool;
    case Xor:
    case Mex: expect_elements(call[0], kInt); return kInt;
    case SubtractionSet: expect_elements(call[0], kInt); return Type::list_of(kInt);
    default: return Type::list_of(std::move(element));
  }
}

}  // namespace

Type Inference::builtin(Expr& call) {
  if (call.calls(Replace) && call[0].type.is_text()) call.builtin = ReplaceText;
  if (const std::string_view types = signature_of(call.builtin).types; !types.empty()) return plain(call, types);
  if (changes_receiver(call.builtin)) return changing_method(call);
  if (is_query(call.builtin)) return query(call);
  if (is_on_values(call.builtin)) return value_builtin(call);
  if (group_of(call.builtin) == Group::Grid) return on_grid(call);
  if (is_choice(call.builtin)) return choices(call);
  if (is_conversion(call.builtin)) return conversion(call);
  switch (call.builtin) {
    case Int:
      (call[0].type.is_text() || call.operands.size() == 2 ? expect_text : expect_number)(call[0]);
      expect_numbers_from(call, 1);
      return kInt;
    case Bool: expect_condition(call[0]); return kBool;
    case Str: return kText;
    case Words: return Type::list_of(kText);
    case Items:
      if (!call[0].type.is_keyed()) throw wrong_type(call[0], "a dict");
      return Type::list_of(call[0].type.element());
    case Join:
      expect_text(call[0]);
      expect_elements(call[1], kText);
      return kText;
    case Len:
      if (!call[0].type.is_tuple() && !element_of(call[0].type)) throw wrong_type(call[0], "a collection or text");
      return kInt;
    case Sum: return sum(call);
    case Min:
    case Max: return extreme(call);
    case Count:
    case Index:
      if (call[0].type.is_keyed()) throw wrong_type(call[0], "a list or text");
      expect_ordered(expect_joinable(expect_sequence(call[0]), call[1].type, call[1].at, "the elements and this value"),
                     call.at);
      expect_numbers_from(call, 2);
      return kInt;
    case Components: return components(call);
    case Print:
      for (const Expr& argument : call.operands) {
        if (!argument.keyword.empty()) (argument.keyword == "flush" ? expect_number : expect_text)(argument);
      }
      return kNone;
    default: return call.operands.empty() ? Type::list_of(kNever) : on_sequence(call);
  }
}

Type Inference::changing_method(Expr& call) {
  Expr& list = call[0];
  list.is_changed = true;
  if (call.calls(Add) || call.calls(Discard)) return keyed_method(call);
  const bool needs_a_list = call.calls(Sort) || call.calls(Replace);
  if (!list.type.is_mutable() || list.type.is_keyed() || (needs_a_list && !list.type.is_plain_list())) {
    throw error_at(call.at, fmt::format("'{}' changes a list, but this is {}", call.text, type_text(list.type)))
        .hint(list.type.is_text() ? "text cannot be changed in place: assign a new one, or use list(s)"
              : list.type.is(Type::Flavour::Set) && call.calls(Append) ? "a set has add()"
                                                                       : "");
  }
  widen(list, list.type);
  if (call.calls(Sort)) expect_sortable(list.type, call.at);
  if (call.calls(Remove) || call.calls(Replace)) expect_ordered(list.type, call.at);
  if (call.calls(Replace) && call.operands.size() > 3)
    throw error_at(call[3].at, "'replace' on a list takes 2 arguments");
  if (call.calls(Insert)) expect_number(call[1]);
  if (call.calls(Pop) || call.calls(Sort)) expect_numbers_from(call, 1);
  if (call.calls(Pop)) return list.type.element();
  if (call.calls(Sort) || call.calls(Reverse)) return kNone;

  Type element = list.type.element();
  const bool is_declared = root_of(list) != nullptr && !root_of(list)->binding.is(Binding::Kind::Local);
  for (std::size_t i = call.calls(Insert) ? 2 : 1; i < call.operands.size(); ++i) {
    const Type given = call.calls(Extend) ? expect_sequence(call[i]) : call[i].type;
    if (is_declared && fits(given, element)) continue;
    element = expect_joinable(element, given, call[i].at, "the list's elements and this value");
  }
  // Ints become values before one is looked for among them.
  if (!call.calls(Remove) || mentions(list.type, Type::Kind::Never) || mentions(element, Type::Kind::Value))
    widen(list, Type::list_of(element, list.type.flavour));
  return kNone;
}

Type Inference::keyed_method(const Expr& call) {
  const Type& keyed = call[0].type;
  if (!keyed.is(Type::Flavour::Set) && !(keyed.is_dict() && call.calls(Discard))) {
    throw error_at(call.at, fmt::format("'{}' changes a set, but this is {}", call.text, type_text(keyed)))
        .hint(keyed.is_dict() && keyed.key().is_never()          ? "{} is an empty dict, and set() an empty set"
              : keyed.is(Type::Flavour::List) && call.calls(Add) ? "a list has append()"
                                                                 : "");
  }
  const Type key = expect_joinable(keyed.key(), call[1].type, call[1].at, "the items and this value");
  expect_ordered(key, call[1].at);
  const bool widens = call.calls(Add) || mentions(keyed.key(), Type::Kind::Never) || mentions(key, Type::Kind::Value);
  widen(call[0], !widens           ? keyed
                 : keyed.is_dict() ? dict_type(key, keyed.mapped(), keyed.flavour)
                                   : Type::list_of(key, keyed.flavour));
  return kNone;
}

Type Inference::query(const Expr& call) const {
  const std::size_t count = call.positional_count();
  const std::vector<Global>& fields = program_.fields;
  expect_numbers_from(call, count);
  if (program_.errors.has_unread_field) return kNever;
  if (call.calls(Parts)) {
    expect_part(expect_sequence(call[0]), call[0].at);
  } else if (count == 1 && call[0].type == kPosition) {
    if (call.operands.size() > 1) {
      throw error_at(call[1].at, "a position value already has its turn")
          .hint("give the turn where the position is made, as in parts(p, turn=1) or at(x, turn=1)");
    }
  } else if (count > fields.size()) {
    throw error_at(call[fields.size()].at,
                   fmt::format("a position has {}, but {} are given", counted(fields.size(), "field"), count))
        .hint("a sum is written parts([a, b])");
  } else {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (i < count) expect_field(call[i].type, fields[i], call[i].at);
      if (i < count || fields[i].value) continue;
      throw error_at(call.at, fmt::format("the field '{}' has no start value, so it must be given", fields[i].name));
    }
  }
  if (call.calls(Moves) || call.calls(BestMoves)) return Type::list_of(kMove);
  return !call.calls(Ask)               ? kPosition
         : call.query() == Query::Value ? kValue
         : is_numeric(call.query())     ? kInt
                                        : kOutcome;
}

}  // namespace zermelo::lang
