#include "laws/synthesis/hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "analysis/numbers/transitions.hpp"
#include "base/runtime/numbers.hpp"
#include "base/text.hpp"

namespace zermelo::laws {
namespace {

using ir::Op;

constexpr std::size_t kMostTermsOfRules = 16;

std::optional<Formula> as_formula(const ir::Expr& expr, const Origin& origin, const ValueTable& table,
                                  const Features& features) {
  const auto name_of = [&](const ir::Expr& variable) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(origin.variables, variable) - origin.variables.begin());
    return index < table.names.size() ? table.names[index] : "";
  };
  if (expr.is_number()) return number(expr.number());
  const auto plain = std::ranges::find(
      features.numbers, expr.is(Op::Length) ? "len(" + name_of(expr[0]) + ")" : name_of(expr), &Formula::text);
  if (plain != features.numbers.end()) return *plain;
  if (expr.is(Op::Length) || expr.is(Op::Sum)) {
    const auto list = std::ranges::find(features.lists, name_of(expr[0]), &ListFormula::text);
    const auto reduction = std::ranges::find(reductions(), expr.is(Op::Sum) ? "sum({0})" : "len({0})",
                                             [](const Reduction& each) { return each.form.pattern; });
    return list == features.lists.end() ? std::nullopt : std::optional(reduced(*reduction, *list, features.free_names));
  }
  const Operation* operation = operation_like(expr.op);
  if (operation == nullptr) return std::nullopt;
  const std::optional<Formula> left = as_formula(expr[0], origin, table, features);
  const std::optional<Formula> right = as_formula(expr.operands.back(), origin, table, features);
  return left && right ? std::optional(applied(*operation, *left, *right)) : std::nullopt;
}

/// Looks values up by their points' numbers.
class Recurrences {
 public:
  Recurrences(const ValueTable& table, std::vector<std::size_t> fields) : table_(table), fields_(std::move(fields)) {
    for (std::size_t row = 0; row < table.size(); ++row)
      values_->emplace(numbers_of(table.point(row)), table.values[row]);
  }

  /// The value where the fields are these, if that point is smaller.
  Formula at(const std::vector<Formula>& arguments, int cost) const {
    std::vector<std::string> texts;
    texts.reserve(arguments.size());
    for (const Formula& argument : arguments) texts.push_back(argument.text);
    const std::string call = std::string(name_of(table_.query)) + "(" + join(texts, ", ") + ")";
    const bool is_outcome = !is_numeric(table_.query);
    return {{is_outcome ? "int(" + call + " == WIN)" : call},
            cost,
            [=, values = values_, fields = fields_](Arguments point) {
              const List before = numbers_of(point);
              List after = before;
              for (std::size_t i = 0; i < fields.size(); ++i) after[fields[i]] = arguments[i].at(point);
              const auto found = values->find(after);
              if (found == values->end() || after >= before) return kUndefined;
              return is_outcome ? Int{found->second == 1} : found->second;
            }};
  }

 private:
  static List numbers_of(Arguments point) {
    List numbers;
    for (const Datum& value : point) numbers.push_back(value.number());
    return numbers;
  }

  const ValueTable& table_;
  std::vector<std::size_t> fields_;
  std::shared_ptr<std::map<List, Int>> values_ = std::make_shared<std::map<List, Int>>();
};

/// How many items of each swept list leave each remainder. Parities are counted whatever the rules say.
void add_counts_by_residue(Int modulus, const ValueTable& table, Features& features) {
  for (const ListFormula& list : features.lists) {
    for (Int residue = 0; residue < modulus && std::ranges::count(table.names, list.text) > 0; ++residue) {
      const auto count = [=, at = list.at](Arguments point) {
        List items;
        at(point, items);
        return std::ranges::count_if(items, [&](Int item) { return zr::floor_modulo(item, modulus) == residue; });
      };
      features.numbers.push_back({{fmt::format("sum({0} % {1} == {2} for {0} in {3})", features.free_names[0].text,
                                               modulus, residue, list.text)},
                                  list.cost + 2,
                                  count});
    }
  }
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
    if (other.text == n.text) continue;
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

void add_terms_of_rules(const Origin& origin, const ValueTable& table, Features& features) {
  std::map<std::string, Formula> terms;
  std::set<Int> moduli;
  const auto add = [&](const ir::Expr& expr) {
    std::optional<Formula> term = expr.operands.size() == 2 && terms.size() < kMostTermsOfRules
                                      ? as_formula(expr, origin, table, features)
                                      : std::nullopt;
    if (!term) return;
    term->cost = (term->cost + 2) / 2;
    terms.emplace(term->text, *term);
  };
  const auto combined = [](Op op, const ir::Expr& a, const ir::Expr& b) { return ir::Expr{op, ir::kInt, {a, b}}; };
  for (const ir::Function* rule : ir::rules_of(origin.rules)) {
    ir::walk_expressions(rule->body, [&](const ir::Expr& expr) {
      add(expr);
      if (expr.is(Op::Modulo) && expr[1].is_number() && expr[1].number() > 2 && expr[1].number() < 7)
        moduli.insert(expr[1].number());
      if (!ir::is_comparison(expr.op) || expr[0].is_number() || expr[1].is_number()) return;
      add(combined(Op::Subtract, expr[0], expr[1]));
      // If each move takes one from that gap, this is how many a player has left.
      add(combined(Op::Divide, combined(Op::Subtract, expr[0], expr[1]), ir::number(2)));
    });
  }
  for (const ir::Expr& a : origin.variables) {
    for (const ir::Expr& b : origin.variables) {
      if (a.op == b.op && a.id < b.id) add(a.is(Op::Param) ? combined(Op::Add, a, b) : combined(Op::Subtract, b, a));
    }
  }
  for (auto& [text, term] : terms) features.numbers.push_back(std::move(term));
  for (const Int modulus : moduli) add_counts_by_residue(modulus, table, features);
}

std::vector<Formula> recurrences_of(const Origin& origin, const ValueTable& table, const Features& features) {
  const ir::Program& rules = origin.rules;
  std::vector<std::size_t> fields;
  std::vector<Formula> unchanged;
  if (features.variables.size() != table.names.size() || rules.partizan) return {};
  for (std::size_t i = 0; i < rules.fields.size(); ++i) {
    fields.push_back(
        static_cast<std::size_t>(std::ranges::find(origin.variables, rules.field(i)) - origin.variables.begin()));
    if (fields.back() == table.names.size()) return {};
    unchanged.push_back(features.variables[fields.back()]);
  }
  const Recurrences recurrences(table, fields);
  std::vector<Formula> found;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    for (const Formula& smaller : usual_steps_down(unchanged[i], features.variables)) {
      std::vector<Formula> arguments = unchanged;
      arguments[i] = smaller;
      found.push_back(recurrences.at(arguments, smaller.cost / 2 + 2));
    }
  }
  if (table.query != Query::Margin) return found;
  for (const analysis::Transition& move :
       analysis::transitions_of(rules, {}).value_or(std::vector<analysis::Transition>())) {
    std::vector<Formula> arguments;
    for (const ir::Expr& field : move.fields) {
      if (const std::optional<Formula> argument = as_formula(field, origin, table, features))
        arguments.push_back(*argument);
    }
    const std::optional<Formula> points =
        move.is_exact && move.again.is_number(0) ? as_formula(move.points, origin, table, features) : std::nullopt;
    if (!points || arguments.size() < fields.size()) continue;
    found.push_back(minus(*points, recurrences.at(arguments, 0)));
    found.back().cost = 3;
    found.back().is_leaf = true;  // the greatest of them only says what the rules do
  }
  return found;
}

}  // namespace zermelo::laws
