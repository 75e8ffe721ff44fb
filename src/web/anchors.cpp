#include "web/anchors.hpp"

#include <algorithm>

namespace zermelo::web {

using lang::Binding;
using lang::Expr;

Anchors::Anchors(const lang::Program& program) {
  for (const lang::Function& move : program.moves) patterns_.push_back(patterns_of(move));
}

std::vector<Anchors::Pattern> Anchors::patterns_of(const lang::Function& move) {
  const std::vector<const Expr*> variables = lang::variables_of(move);
  const auto variable_in = [&](const Expr& expr) -> std::optional<std::size_t> {
    const auto found = std::ranges::find(variables, expr.binding, &Expr::binding);
    if (!expr.is(Expr::Kind::Name) || found == variables.end()) return std::nullopt;
    return static_cast<std::size_t>(found - variables.begin());
  };
  const auto is_field = [](const Expr* expr) {
    return expr != nullptr && expr->is(Expr::Kind::Name) && expr->binding.is(Binding::Kind::Field);
  };
  std::vector<Pattern> patterns;
  lang::walk_expressions(move, [&](const Expr& expr) {
    if (expr.is(Expr::Kind::Clause) && is_field(&expr[1]) && variable_in(expr[0]))
      patterns.push_back({static_cast<std::size_t>(expr[1].binding.index), {variable_in(expr[0])}, true});
    if (!expr.is(Expr::Kind::Index) || !is_field(lang::root_of(expr))) return;
    Pattern pattern{static_cast<std::size_t>(lang::root_of(expr)->binding.index), {}, false};
    for (const Expr* step = &expr; step->is(Expr::Kind::Index); step = step->operands.data())
      pattern.variables.insert(pattern.variables.begin(), variable_in((*step)[1]));
    if (pattern.variables.back() && std::ranges::find(patterns, pattern) == patterns.end())
      patterns.push_back(std::move(pattern));
  });
  // `board[r][c]` says more than the `board[r]` inside it, or than `board[r + 1][c]`.
  const auto known = [](const Pattern& pattern) {
    return std::ranges::count_if(pattern.variables, [](const auto& variable) { return variable.has_value(); });
  };
  const std::vector<Pattern> all = patterns;
  std::erase_if(patterns, [&](const Pattern& pattern) {
    return std::ranges::any_of(
        all, [&](const Pattern& other) { return other.field == pattern.field && known(other) > known(pattern); });
  });
  std::ranges::stable_sort(patterns, {}, [](const Pattern& pattern) { return pattern.variables.back(); });
  return patterns;
}

Json Anchors::of(const MoveLabel& label, const std::vector<Datum>& fields) const {
  Json anchors = Json::array();
  for (const Pattern& pattern : patterns_.at(label.rule)) {
    Json paths = Json::array();
    const Datum& field = fields[pattern.field];
    if (pattern.holds_item) {
      for (std::size_t i = 0; field.is_list() && i < field.size(); ++i) {
        if (field[i] == label.variables.at(*pattern.variables[0])) paths.push_back({pattern.field, i});
      }
    } else {
      paths.push_back({pattern.field});
      for (const std::optional<std::size_t>& variable : pattern.variables)
        paths[0].push_back(variable ? Json(label.variables.at(*variable).number()) : Json());
    }
    if (!paths.empty()) anchors.push_back(paths);
  }
  return anchors;
}

}  // namespace zermelo::web
