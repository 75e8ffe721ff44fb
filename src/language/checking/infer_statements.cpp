#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "language/arguments.hpp"
#include "language/checking/inference.hpp"
#include "language/limits.hpp"
#include "language/writes.hpp"

namespace zermelo::lang {

void infer_types(Program& program, Function& function) {
  const std::size_t first_version = program.versions.size();
  for (bool changed = true; changed;) {
    changed = false;
    Inference(program, function, changed).run();
    for (std::size_t i = first_version; i < program.versions.size(); ++i) {
      Inference(program, program.versions[i].function, changed).run();
    }
  }
}

Error wrong_type(const Expr& expr, const std::string& wanted) {
  return error_at(expr.at, fmt::format("expected {}, but this is {}", wanted, type_text(expr.type)));
}

Error type_too_large(const Location& at) {
  return error_at(at, fmt::format("this type is over the limit of {} levels or {} members", kDeepestType, kLargestType))
      .hint("a variable has one type, so it cannot hold a list of its own earlier value");
}

void expect_number(const Expr& expr) {
  if (!expr.type.is_number() && !expr.type.is_never()) throw wrong_type(expr, "a number");
}

void expect_condition(const Expr& expr) {
  if (expr.type == kOutcome) throw wrong_type(expr, "a condition").hint("compare it: ... == WIN");
  if (expr.type == kValue) throw wrong_type(expr, "a condition").hint("compare it: ... != 0");
  if (expr.type == kPosition || expr.type == kMove) throw wrong_type(expr, "a condition");
}

Type expect_sequence(const Expr& expr) {
  if (std::optional<Type> element = element_of(expr.type)) return *element;
  throw wrong_type(expr, "a list")
      .hint(expr.type.is_number()                   ? "write range(n) or 1..n"
            : expr.type.is(Type::Flavour::Iterator) ? "only next() reads an iterator"
                                                    : "");
}

void expect_ordered(const Type& type, const Location& at) {
  if (!mentions(type, Type::Flavour::Dict)) return;
  throw error_at(at, fmt::format("{} cannot be ordered, searched for or used as a key", type_text(type)))
      .hint("sorted(d.items()) can stand for a dict");
}

Type expect_joinable(const Type& a, const Type& b, const Location& at, const char* what) {
  if (std::optional<Type> joined = join(a, b)) return *joined;
  throw error_at(at, fmt::format("{} have different types: {} and {}", what, type_text(a), type_text(b)));
}

void Inference::run() {
  function_.errors.clear();
  attempt([&] { clauses(function_.header, 0); });
  block(function_.body);
  note_written_parameters();
  bool returns_value = false;
  walk(function_.body, [&](const Stmt& stmt) {
    returns_value |= (stmt.is(Stmt::Kind::Return) && !stmt.exprs.empty()) || stmt.is(Stmt::Kind::Invalid);
  });
  if (!returns_value && function_.result.is_never()) {
    function_.result = kNone;
    changed_ = true;
  }
}

/// An error may go away as types widen, so only those of the last pass count.
void Inference::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::BadInput) throw;
    if (function_.errors.size() <= kMostErrors) function_.errors.push_back(error);
  }
}

void Inference::note_written_parameters() {
  const Writes writes = function_.arity > 0 ? writes_of(function_.body) : Writes();
  for (int i = 0; i < function_.arity; ++i) {
    Local& parameter = function_.locals[static_cast<std::size_t>(i)];
    const bool is_changed = writes.changed.contains({Binding::Kind::Local, i});
    const bool is_rebound = writes.rebound.contains({Binding::Kind::Local, i});
    changed_ |= (is_changed && !parameter.is_changed) || (is_rebound && !parameter.is_rebound);
    parameter.is_changed |= is_changed;
    parameter.is_rebound |= is_rebound;
  }
}

void Inference::block(std::vector<Stmt>& body) {
  for (Stmt& stmt : body) statement(stmt);
}

void Inference::statement(Stmt& stmt) {
  attempt([&] { own_expressions(stmt); });
  block(stmt.body);
  block(stmt.otherwise);
}

void Inference::own_expressions(Stmt& stmt) {
  std::vector<Expr>& exprs = stmt.exprs;
  if (stmt.is(Stmt::Kind::Assign) || stmt.is(Stmt::Kind::Let)) {
    if (stmt.annotation) assign(exprs[0], *stmt.annotation);
    const Type given = value(exprs.back());
    for (std::size_t i = 0; i + 1 < exprs.size(); ++i) assign(exprs[i], given);
  } else if (stmt.is(Stmt::Kind::For)) {
    value(exprs[1]);
    assign(exprs[0], expect_sequence(exprs[1]));
  } else if (stmt.is(Stmt::Kind::Evaluate)) {
    expression(exprs[0]);
  } else {
    for (Expr& expr : exprs) value(expr);
  }
  if (stmt.is(Stmt::Kind::Update)) update(stmt);
  if (stmt.is(Stmt::Kind::Return) && !exprs.empty()) returned(stmt);
  if (stmt.is(Stmt::Kind::If) || stmt.is(Stmt::Kind::While) || stmt.is(Stmt::Kind::Assert) ||
      stmt.is(Stmt::Kind::Require)) {
    expect_condition(exprs[0]);
  }
  if (stmt.is(Stmt::Kind::Score) || stmt.is(Stmt::Kind::Prefer)) expect_number(exprs[0]);
  if (stmt.is(Stmt::Kind::Split)) {
    for (const Expr& part : exprs)
      expect_part(part.is(Expr::Kind::Star) ? expect_sequence(part[0]) : part.type, part.at);
  }
}

void Inference::update(Stmt& stmt) {
  Expr& target = stmt.exprs[0];
  const Expr& operand = stmt.exprs[1];
  if (target.type.is_never() || operand.type.is_never()) return;
  if (inline_update(stmt)) return own_expressions(stmt);
  const bool extends = stmt.op == Op::Add && target.type.is_mutable() && !target.type.is_keyed();
  const Type before = target.type;
  assign(target,
         extends ? Type::list_of(expect_sequence(operand), before.flavour) : binary(stmt.op, target, operand, stmt.at));
  if (before.is_tuple())
    throw error_at(stmt.at, fmt::format("this holds {}, so its length cannot change", type_text(before)));
}

void Inference::returned(Stmt& stmt) {
  const Type joined = expect_joinable(function_.result, stmt.exprs[0].type, stmt.at, "the returned values");
  changed_ |= joined != function_.result;
  function_.result = joined;
}

void Inference::clauses(std::vector<Expr>& list, std::size_t first) {
  for (std::size_t i = first; i < list.size(); ++i) {
    Expr& clause = list[i];
    if (clause.is(Expr::Kind::Clause)) {
      value(clause[1]);
      assign(clause[0], expect_sequence(clause[1]));
    } else {
      value(clause);
      expect_condition(clause);
    }
  }
}

void Inference::assign(Expr& target, const Type& type) {
  if (target.is_pattern()) return unpack(target, type);
  if (target.binding.is(Binding::Kind::Discard)) return;
  expression(target);
  if (!target.is(Expr::Kind::Name)) {
    const Type& container = target[0].type;
    if (container.is_text()) {
      throw error_at(target.at, "text cannot be changed in place").hint("write s = s[:i] + letter + s[i + 1:]");
    }
    if (container.is_any_tuple())
      throw error_at(target.at, "a tuple cannot be changed in place: assign a whole new one");
  }
  if (target.is(Expr::Kind::Slice)) {
    if (!element_of(type)) throw error_at(target.at, "a slice takes a list, not " + type_text(type));
    widen(target[0], Type::list_of(*element_of(type)));
  } else {
    widen(target, type);
  }
}

void Inference::unpack(Expr& pattern, const Type& type) {
  const std::size_t count = pattern.operands.size();
  const bool is_by_member = type.is_tuple() && !has_star(pattern);
  if (is_by_member ? type.items.size() != count : !element_of(type)) {
    throw error_at(pattern.at, fmt::format("cannot unpack {} into {}", type_text(type), counted(count, "variable")));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Type item = is_by_member ? type.items[i] : *element_of(type);
    pattern[i].is(Expr::Kind::Star) ? assign(pattern[i][0], type.is_never() ? type : Type::list_of(item))
                                    : assign(pattern[i], item);
  }
}

void Inference::widen(const Expr& place, const Type& type) {
  if (place.is(Expr::Kind::Name)) return widen_variable(place, type);
  if (!place.is(Expr::Kind::Index) || place[0].type.is_never() || place[1].type.is_never()) return;
  const Expr* root = root_of(place);
  const bool is_declared = root != nullptr && !root->binding.is(Binding::Kind::Local);
  if (!join(place.type, type) && !(is_declared && fits(type, place.type))) {
    throw error_at(place.at,
                   fmt::format("this holds {}, so it cannot take {}", type_text(place.type), type_text(type)));
  }
  Type container = place[0].type;
  if (container.is_tuple() && place.number < 0)
    throw error_at(place[1].at, "to change what is in a tuple, its index must be a constant");
  container.items[container.is_tuple() ? static_cast<std::size_t>(place.number) : 0] =
      container.is_dict() ? Type::tuple_of({place[1].type, type}) : type;
  widen(place[0], container);
}

void Inference::widen_variable(const Expr& name, const Type& type) {
  if (is_too_large(type)) throw type_too_large(name.at);
  const Type current = variable(name);
  const bool is_declared = name.binding.is(Binding::Kind::Field) || name.binding.is(Binding::Kind::Param) ||
                           name.binding.is(Binding::Kind::Turn);
  const std::optional<Type> joined = is_declared && !current.is_never()
                                         ? (fits(type, current) ? std::optional(current) : std::nullopt)
                                         : join(current, type);
  if (!joined) {
    throw error_at(name.at,
                   fmt::format("'{}' holds {}, so it cannot take {}", name.text, type_text(current), type_text(type)))
        .hint(name.binding.is(Binding::Kind::Local) && !function_.local(name).is_in_block
                  ? "each variable has one type: use another name"
                  : "");
  }
  if (!name.binding.is(Binding::Kind::Local) || *joined == current) return;
  function_.locals[static_cast<std::size_t>(name.binding.index)].type = *joined;
  changed_ = true;
}

void Inference::expect_field(const Type& type, const Global& field, const Location& at) const {
  if (fill_depth(type, *field.declared, field.type)) return;
  throw error_at(
      at, fmt::format("the field '{}' is {}, but this is {}", field.name, type_text(field.type), type_text(type)));
}

void Inference::expect_part(const Type& type, const Location& at) const {
  const std::vector<Global>& fields = program_.fields;
  if (type.is_never() || program_.errors.has_unread_field) return;
  if (fields.size() == 1) return expect_field(type, fields[0], at);
  if (!type.is(Type::Flavour::Tuple) && (!type.is_tuple() || type.items.size() != fields.size())) {
    throw error_at(
        at, fmt::format("a part is a tuple of the {} state fields, but this is {}", fields.size(), type_text(type)));
  }
  for (std::size_t i = 0; i < fields.size(); ++i) expect_field(type.items[type.is_tuple() ? i : 0], fields[i], at);
}

}  // namespace zermelo::lang
