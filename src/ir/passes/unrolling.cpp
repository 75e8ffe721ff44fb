#include <algorithm>

#include "ir/passes/passes.hpp"

namespace zermelo::ir {
namespace {

constexpr std::int64_t kMostMovesInRange = 3;  // a longer range may be a line: see analysis/reductions/lines.hpp
constexpr std::size_t kMostTries = 16;
constexpr std::size_t kLargestUnrolled = 1500;
// The analyses of boards run loops as they are, and copies of a long move take the compiler many seconds.
constexpr std::size_t kLargestUnrolledOnABoard = 300;

std::size_t tries_in(const Block& block) {
  std::size_t tries = 0;
  walk(block, [&](const Stmt& stmt) { tries += stmt.is(Stmt::Kind::Try) ? 1 : 0; });
  return tries;
}

/// The items of a loop's sequence, if they are few, and working one out later makes no difference.
std::optional<std::vector<Expr>> few_items(const Stmt& loop, bool makes_moves) {
  const Expr& sequence = loop.exprs[0];
  std::vector<Expr> items;
  if (sequence.is(Op::Constant) && sequence.value.size() <= kLongestSplit) {
    for (std::size_t i = 0; i < sequence.value.size(); ++i)
      items.push_back(item(sequence, number(static_cast<std::int64_t>(i))));
    if (loop.repeats == Repeats::Skip) items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
  }
  if (sequence.is(Op::List)) {
    const std::set<Expr> written = lasting_writes(loop);
    const bool is_steady =
        !any_within(sequence, [&](const Expr& part) { return part.operands.empty() && written.contains(part); });
    const bool can_wait = is_steady && !can_fault(sequence) && loop.repeats != Repeats::Skip;
    return can_wait && sequence.operands.size() <= kLongestSplit ? std::optional(sequence.operands) : std::nullopt;
  }
  const auto is_small = [](const Expr& end) {
    return end.is_number() && end.number() == static_cast<int>(end.number());
  };
  if (!is_range(sequence) || !std::ranges::all_of(sequence.operands, is_small)) return std::nullopt;
  const std::int64_t stop = sequence[1].number() + (sequence.is(Op::Through) ? 1 : 0);
  const std::int64_t most = makes_moves ? kMostMovesInRange : std::int64_t{kLongestSplit};
  if ((sequence.is(Op::Steps) && !sequence[2].is_number(1)) || stop - sequence[0].number() > most) return std::nullopt;
  for (std::int64_t value = sequence[0].number(); value < stop; ++value) items.push_back(number(value));
  return items;
}

/// It takes outer loops only. Those inside them may have known bounds once their variables are propagated.
struct Unroller {
  void unroll(Block& block) {
    Block out;
    for (Stmt& stmt : block) {
      if (stmt.is(Stmt::Kind::For) && add_passes(stmt, out)) continue;
      unroll(stmt.body);
      unroll(stmt.otherwise);
      out.push_back(std::move(stmt));
    }
    block = std::move(out);
  }

  bool add_passes(const Stmt& loop, Block& out) {
    const std::size_t own_tries = tries_in(loop.body);
    const std::optional<std::vector<Expr>> items = few_items(loop, own_tries > 0);
    if (!items || !is_chosen(loop)) return false;
    const std::size_t more_tries = tries - own_tries + own_tries * items->size();
    const std::size_t larger = size + size_of(loop.body) * items->size();
    if (more_tries > kMostTries || (own_tries == 0 && larger > kLargestUnrolled)) return false;
    if (own_tries > 0 && items->size() > 1 && larger - size > kLargestUnrolledOnABoard && reads_a_grid(loop.body))
      return false;
    tries = more_tries;
    size = larger;
    for (const Expr& each : *items) {
      Block pass = loop.body;
      pass.insert(pass.begin(), {Stmt::Kind::Copy, {each}, loop.id});
      std::ranges::move(cloned(pass, function, function), std::back_inserter(out));
    }
    has_changed = true;
    return true;
  }

  Function& function;
  const LoopTest& is_chosen;
  std::size_t tries = tries_in(function.body);
  std::size_t size = size_of(function.body);
  bool has_changed = false;
};

}  // namespace

bool reads_a_grid(const Block& block) {
  bool reads = false;
  walk_expressions(block, [&](const Expr& expr) { reads = reads || (expr.is(Op::Index) && expr[0].is(Op::Index)); });
  return reads;
}

bool unroll_loops(Function& function, const LoopTest& is_chosen) {
  Unroller unroller{function, is_chosen};
  unroller.unroll(function.body);
  return unroller.has_changed;
}

}  // namespace zermelo::ir
