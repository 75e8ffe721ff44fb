#include "app/web/anchors.hpp"

#include <algorithm>

#include "language/nodes.hpp"
#include "language/writes.hpp"

namespace zermelo::web {

using lang::Binding;
using lang::Expr;

namespace {

/// False unless the target is cells of fields and nothing else.
bool add_cells(const Expr& target, std::vector<Expr>& paths) {
  if (target.is_pattern())
    return std::ranges::all_of(target.operands, [&](const Expr& each) { return add_cells(each, paths); });
  const Expr* root = lang::root_of(target);
  if (root == nullptr || root == &target || !root->binding.is(Binding::Kind::Field)) return false;
  Expr path{.kind = Expr::Kind::List, .at = target.at, .type = lang::Type::list_of(lang::kInt)};
  for (const Expr* step = &target; step != root; step = step->operands.data()) {
    if (!step->is(Expr::Kind::Index) || !(*step)[0].type.is_plain_list() || !lang::writes_of((*step)[1]).is_empty())
      return false;
    path.operands.insert(path.operands.begin(), (*step)[1]);
  }
  path.operands.insert(path.operands.begin(), lang::number_node(root->binding.index, target.at));
  path[0].type = lang::kInt;
  paths.push_back(std::move(path));
  return true;
}

/// The move's first statements as far as they only set variables and cells, with the cells listed and left alone.
lang::Function writer_of(const lang::Function& move) {
  using Kind = lang::Stmt::Kind;
  lang::Function writer = move;
  writer.body.clear();
  std::vector<Expr> paths;
  for (const lang::Stmt& stmt : move.body) {
    const lang::Writes writes = lang::writes_of(stmt);
    const auto is_local = [](const Binding& binding) { return binding.is(Binding::Kind::Local); };
    if (stmt.is(Kind::Assign) && paths.empty() && writes.changed.empty() &&
        std::ranges::all_of(writes.rebound, is_local)) {
      writer.body.push_back(stmt);
    } else if (!stmt.is(Kind::Require) && !(stmt.is(Kind::Assign) && add_cells(stmt.exprs[0], paths))) {
      break;
    }
  }
  writer.result = lang::Type::list_of(lang::Type::list_of(lang::kInt));
  Expr all{.kind = Expr::Kind::List, .at = move.at, .operands = std::move(paths), .type = writer.result};
  writer.body.push_back({Kind::Return, move.at, lang::listed(std::move(all))});
  return writer;
}

}  // namespace

Anchors::Anchors(const lang::Program& program) {
  for (const lang::Function& move : program.moves) {
    patterns_.push_back(patterns_of(move));
    writers_.push_back(writer_of(move));
  }
}

Json Anchors::written(const MoveLabel& label, vm::Evaluator& position) const {
  Json paths = Json::array();
  until_limit(
      [&] { unless_refused([&] { paths = json_of(position.run_label(writers_.at(label.rule), label.variables)); }); });
  return paths;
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
