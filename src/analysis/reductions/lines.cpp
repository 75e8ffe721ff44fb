#include "analysis/reductions/lines.hpp"

#include <algorithm>

#include "base/runtime/kernel_abi.hpp"

namespace zermelo::analysis {
namespace {

struct Candidate {
  Line line;
  Expr offset;                 // the loop's variable less this names a move, the same from every position on the line
  Expr bonus = ir::number(0);  // the part of a move's points that depends on the position, and not on the move
};

/// The directions worth trying: along what the loop's variable does to the fields, or along a field that only bounds
/// it.
std::vector<Candidate> candidates_for(const ir::Program& program, const Transition& move, const HeaderLoop& loop) {
  const std::size_t count = program.fields.size();
  std::vector<Candidate> candidates;
  std::vector<std::int64_t> steps;
  for (const Expr& field : move.fields) steps.push_back(Linear::of(field).coefficient(loop.variable));
  const auto unit = std::ranges::find_if(steps, [](std::int64_t step) { return std::abs(step) == 1; });
  if (unit != steps.end() && std::ranges::all_of(steps, [](std::int64_t step) { return std::abs(step) <= 4; })) {
    const auto pivot = static_cast<std::size_t>(unit - steps.begin());
    candidates.push_back({{steps, pivot}, canonical(times(-*unit, program.field(pivot)))});
  }
  for (std::size_t field = 0; field < count; ++field) {
    if (!ir::mentions(loop.sequence, Op::Field, static_cast<int>(field))) continue;
    std::vector<std::int64_t> direction(count);
    direction[field] = 1;
    candidates.push_back({{direction, field}, ir::number(0)});
    for (const std::int64_t sign : {1, -1})
      candidates.push_back({{direction, field}, canonical(times(sign, program.field(field)))});
  }
  return candidates;
}

/// Whether the moves that pass through the loop are the same one step along the line. Works out the bonus.
bool holds_along(Candidate& candidate, const std::vector<const Transition*>& moves, std::size_t depth) {
  const Expr& variable = moves[0]->loops[depth].variable;
  const auto renamed = [&](const Expr& expr) {
    return ir::substituted(expr, variable, plus(variable, candidate.offset));
  };
  const auto is_unchanged = [&](const Expr& expr) {
    const Expr shifted = ir::rewritten(expr, [&](Expr inner) {
      const std::int64_t step = inner.is(Op::Field) ? candidate.line.direction[static_cast<std::size_t>(inner.id)] : 0;
      return step == 0 ? std::move(inner) : plus(std::move(inner), ir::number(step));
    });
    return canonical(shifted) == canonical(expr);
  };
  for (const Transition* move : moves) {
    std::vector<Expr> parts = move->guards;
    parts.insert(parts.end(), move->fields.begin(), move->fields.end());
    parts.insert(parts.end(), {move->next_turn, move->again});
    for (std::size_t inner = depth + 1; inner < move->loops.size(); ++inner)
      parts.push_back(move->loops[inner].sequence);
    if (!move->is_exact || !std::ranges::all_of(parts, is_unchanged, renamed)) return false;
    Linear bonus = Linear::of(renamed(move->points));
    bonus.constant = 0;
    std::erase_if(bonus.terms, [&](const auto& term) { return is_unchanged(term.first); });
    // Nested lines would each count the bonus.
    const Expr value = bonus.expr();
    const bool is_plain =
        std::ranges::all_of(bonus.terms, [](const auto& term) { return !ir::mentions(term.first, Op::Local); });
    if (!is_plain || (!value.is_number(0) && move->loops.size() > 1) || (move != moves[0] && value != candidate.bonus))
      return false;
    candidate.bonus = value;
  }
  return true;
}

bool is_unit_range(const Expr& range) {
  return range.is(Op::Through) || (range.is(Op::Steps) && range[2].is_number(1));
}

std::optional<Candidate> line_for(const ir::Program& program, const std::vector<Transition>& transitions,
                                  const Stmt& loop, std::size_t depth) {
  std::vector<const Transition*> moves;
  for (const Transition& move : transitions) {
    if (move.loops.size() > depth && move.loops[depth].stmt == &loop) moves.push_back(&move);
  }
  if (moves.empty()) return std::nullopt;
  for (Candidate& candidate : candidates_for(program, *moves[0], moves[0]->loops[depth])) {
    if (holds_along(candidate, moves, depth)) return candidate;
  }
  return std::nullopt;
}

struct LineSearch {
  /// `outer` is the variable of the Line around the block, if there is one.
  void search(const ir::Function& move, ir::Block& block, const std::optional<Expr>& outer) {
    for (Stmt& stmt : block) {
      if (!ir::contains(stmt, Stmt::Kind::Try) || lines.size() == zr::kMostLines) continue;
      if (stmt.is(Stmt::Kind::If)) search(move, stmt.body, outer);
      if (!stmt.is(Stmt::Kind::For) || !is_unit_range(stmt.exprs[0])) continue;
      const std::optional<Candidate> found = line_for(program, transitions, stmt, outer ? 1 : 0);
      if (!found) {
        findings.obstacle(Topic::Line, "neighbouring positions do not share this loop's moves, so it runs in full",
                          move.at);
        continue;
      }
      findings.found(Topic::Line, "these moves sweep a line of positions, so a running value stands in for the loop",
                     move.at);
      stmt.kind = Stmt::Kind::Line;
      const Expr offset = ir::unchecked(found->offset);  // a field, or its negative
      stmt.exprs.insert(stmt.exprs.end(),
                        {ir::number(std::ssize(lines)), offset, outer.value_or(ir::number(0)), found->bonus});
      lines.push_back(found->line);
      if (!outer) search(move, stmt.body, move.variable(stmt.id));
    }
  }

  const ir::Program& program;
  const std::vector<Transition>& transitions;
  Findings& findings;
  std::vector<Line> lines = {};
};

}  // namespace

std::vector<Line> find_lines(ir::Program& program, const std::vector<Transition>& transitions, Findings& findings) {
  LineSearch search{program, transitions, findings};
  for (ir::Function& move : program.moves) search.search(move, move.body, std::nullopt);
  return std::move(search.lines);
}

}  // namespace zermelo::analysis
