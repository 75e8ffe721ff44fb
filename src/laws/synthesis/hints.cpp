#include "laws/synthesis/hints.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/numbers/transitions.hpp"
#include "base/text.hpp"
#include "laws/synthesis/operations.hpp"

namespace zermelo::laws {
namespace {

using ir::Op;

constexpr std::size_t kMostTermsOfRules = 16;

/// `names` has a formula for each of the origin's variables, with no `at` unless it is a number.
std::optional<Formula> as_formula(const ir::Expr& expr, const Origin& origin, const std::vector<Formula>& names) {
  if (expr.is_number()) return number(expr.number());
  const auto index = static_cast<std::size_t>(std::ranges::find(origin.variables, expr) - origin.variables.begin());
  if (index < std::min(names.size(), origin.variables.size()))
    return names[index].at ? std::optional(names[index]) : std::nullopt;
  const Operation* operation = operation_like(expr.op);
  if (operation == nullptr) return std::nullopt;
  const std::optional<Formula> left = as_formula(expr[0], origin, names);
  const std::optional<Formula> right = as_formula(expr.operands.back(), origin, names);
  return left && right ? std::optional(applied(*operation, *left, *right)) : std::nullopt;
}

/// The value where the fields are `arguments`, if that point is smaller.
Formula value_at(const Origin& origin, Query query, const std::vector<std::size_t>& fields,
                 const std::vector<Formula>& arguments, int cost) {
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (const Formula& argument : arguments) texts.push_back(spell(origin.field_form, {argument}).text);
  const std::string call = std::string(name_of(query)) + "(" + join(texts, ", ") + ")";
  const bool is_outcome = !is_numeric(query);
  return {{is_outcome ? "int(" + call + " == WIN)" : call}, cost, [=, &origin](Arguments point) {
            const List before(point.begin(), point.end());
            List after = before;
            for (std::size_t i = 0; i < fields.size(); ++i) after[fields[i]] = arguments[i].at(point);
            const bool is_smaller = after < before && std::ranges::all_of(fields, [&](std::size_t field) {
                                      return after[field] >= std::min<Int>(before[field], 0);
                                    });
            const std::optional<Int> value = is_smaller ? origin.solve(after) : std::nullopt;
            return !value ? kUndefined : is_outcome ? Int{*value == 1} : *value;
          }};
}

std::vector<Formula> usual_steps_down(const Formula& n, const std::vector<Formula>& variables) {
  std::vector<Formula> smaller{quotient(n, 2),
                               quotient(n, 3),
                               quotient(n, 4),
                               quotient(affine(1, n, 1), 2),
                               quotient(affine(1, n, -1), 2),
                               quotient(affine(1, n, -1), 3)};
  for (const Int parts : {3, 4}) smaller.push_back(affine(1, minus(n, quotient(n, parts)), -1));
  for (const Formula& other : variables) {
    if (other.uses == n.uses) continue;
    smaller.push_back(quotient(n, other));
    smaller.push_back(affine(1, minus(n, smaller.back()), -1));
  }
  return smaller;
}

}  // namespace

List constants_in(const ir::Program& rules) {
  std::set<Int> found;
  const std::function<void(const Datum&)> add = [&](const Datum& value) {
    value.is_scalar() ? void(found.insert(value.number())) : value.for_each_item(add);
  };
  const auto note = [&](const ir::Function& function) {
    ir::walk_expressions(function.body,
                         [&](const ir::Expr& expr) { expr.is(Op::Constant) ? add(expr.value) : void(); });
  };
  for (const ir::Function* rule : ir::rules_of(rules)) note(*rule);
  std::ranges::for_each(rules.helpers, note);
  found.erase(INT64_MAX);  // the end of a slice
  return {found.begin(), found.end()};
}

List moduli_in(const ir::Program& rules) {
  std::set<Int> moduli{2};
  for (const ir::Function* rule : ir::rules_of(rules)) {
    ir::walk_expressions(rule->body, [&](const ir::Expr& expr) {
      if (expr.is(Op::Modulo) && expr[1].is_number() && expr[1].number() > 2 && expr[1].number() < 7)
        moduli.insert(expr[1].number());
    });
  }
  return {moduli.begin(), moduli.end()};
}

std::vector<Formula> terms_of_rules(const Origin& origin, const std::vector<Formula>& names) {
  std::map<std::string, Formula> terms;
  const auto add = [&](const ir::Expr& expr) {
    std::optional<Formula> term =
        expr.operands.size() == 2 && terms.size() < kMostTermsOfRules ? as_formula(expr, origin, names) : std::nullopt;
    if (!term) return;
    term->cost = (term->cost + 2) / 2;
    terms.emplace(term->text, *term);
  };
  const auto combined = [](Op op, const ir::Expr& a, const ir::Expr& b) { return ir::Expr{op, ir::kInt, {a, b}}; };
  for (const ir::Function* rule : ir::rules_of(origin.rules)) {
    ir::walk_expressions(rule->body, [&](const ir::Expr& expr) {
      add(expr);
      if (expr.is(Op::Modulo) && !expr[1].is_number()) add(combined(Op::Divide, expr[1], ir::number(2)));
      if (!ir::is_comparison(expr.op) || expr[0].is_number() || expr[1].is_number()) return;
      add(combined(Op::Subtract, expr[0], expr[1]));
      // If each move takes one from that gap, this is how many a player has left.
      add(combined(Op::Divide, combined(Op::Subtract, expr[0], expr[1]), ir::number(2)));
    });
  }
  for (const ir::Expr& a : origin.variables) {
    if (a.is(Op::Param)) add(combined(Op::Add, a, ir::number(1)));
    for (const ir::Expr& b : origin.variables) {
      if (a.op == b.op && a.id < b.id) add(a.is(Op::Param) ? combined(Op::Add, a, b) : combined(Op::Subtract, b, a));
    }
  }
  std::vector<Formula> found;
  found.reserve(terms.size());
  for (auto& [text, term] : terms) found.push_back(std::move(term));
  return found;
}

std::vector<Formula> recurrences_of(const Origin& origin, Query query, const std::vector<Formula>& names) {
  const ir::Program& rules = origin.rules;
  std::vector<std::size_t> fields;
  std::vector<Formula> unchanged;
  if (rules.partizan || !origin.solve) return {};
  for (std::size_t i = 0; i < rules.fields.size(); ++i) {
    fields.push_back(
        static_cast<std::size_t>(std::ranges::find(origin.variables, rules.field(i)) - origin.variables.begin()));
    if (fields.back() == origin.variables.size()) return {};
    unchanged.push_back(names[fields.back()]);
  }
  std::vector<Formula> found;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    for (const Formula& smaller : usual_steps_down(unchanged[i], names)) {
      std::vector<Formula> arguments = unchanged;
      arguments[i] = smaller;
      found.push_back(value_at(origin, query, fields, arguments, smaller.cost / 2 + 2));
    }
  }
  if (query != Query::Margin) return found;
  for (const analysis::Transition& move :
       analysis::transitions_of(rules, {}).value_or(std::vector<analysis::Transition>())) {
    std::vector<Formula> arguments;
    for (const ir::Expr& field : move.fields) {
      if (const std::optional<Formula> argument = as_formula(field, origin, names)) arguments.push_back(*argument);
    }
    const std::optional<Formula> points =
        move.is_exact && move.again.is_number(0) ? as_formula(move.points, origin, names) : std::nullopt;
    if (!points || arguments.size() < fields.size()) continue;
    found.push_back(minus(*points, value_at(origin, query, fields, arguments, 0)));
    found.back().cost = 3;
    found.back().is_leaf = true;  // the greatest of them only says what the rules do
  }
  return found;
}

}  // namespace zermelo::laws
