#include "analysis/simplify.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace zermelo::analysis {
namespace {

constexpr std::size_t kLargestInlined = 100;
constexpr int kDeepestInlined = 8;
constexpr std::size_t kMostListed = 8;
constexpr std::int64_t kMostInRange = 3;  // a longer range may be a line
constexpr std::size_t kMostCopies = 16;

/// Statements that only name values, choose and return, as one expression.
std::optional<Expr> as_expression(const ir::Function& function, std::span<const Stmt> block) {
  if (block.empty() || block.size() > kLargestInlined) return std::nullopt;
  const Stmt& first = block[0];
  if (first.is(Stmt::Kind::Return)) return first.exprs[0];
  if (first.is(Stmt::Kind::If)) {
    const std::optional<Expr> yes = as_expression(function, first.body);
    const std::optional<Expr> no =
        as_expression(function, first.otherwise.empty() ? block.subspan(1) : first.otherwise);
    return yes && no ? std::optional(ir::make(Op::Select, yes->type, {first.exprs[0], *yes, *no})) : std::nullopt;
  }
  // A value that may fault must not move to where it might be skipped.
  if (!first.is(Stmt::Kind::Let) || ir::can_fault(first.exprs[0])) return std::nullopt;
  const std::optional<Expr> rest = as_expression(function, block.subspan(1));
  if (!rest || ir::size_of(*rest) > kLargestInlined) return std::nullopt;
  return ir::substituted(*rest, function.variable(first.id), first.exprs[0]);
}

/// Whether every evaluation of `expr` reads the variable.
bool always_reads(const Expr& expr, int variable) {
  const auto reads = [&](const Expr& operand) { return always_reads(operand, variable); };
  if (expr.is(Op::And) || expr.is(Op::Or)) return reads(expr[0]);
  if (expr.is(Op::Select)) return reads(expr[0]) || (reads(expr[1]) && reads(expr[2]));
  return expr.is(Op::Local, variable) || std::ranges::any_of(expr.operands, reads);
}

/// An argument moves to where its parameter is read, which may be nowhere or in several places.
bool can_move_arguments(const ir::Program& program, const Expr& call, const Expr& body) {
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    if (ir::effect_of(call[i]) == ir::Effect::Faults && !always_reads(body, static_cast<int>(i))) return false;
  }
  return !ir::acts(program, call);
}

Expr inlined(const ir::Program& program, Expr call, int depth) {
  if (!call.is(Op::Call) || depth == kDeepestInlined) return call;
  const ir::Function& callee = program.helpers[static_cast<std::size_t>(call.id)];
  const std::optional<Expr> body = callee.is_recursive ? std::nullopt : as_expression(callee, callee.body);
  if (!body || ir::size_of(*body) > kLargestInlined || !can_move_arguments(program, call, *body)) return call;
  for (Expr& argument : call.operands) {
    argument = ir::rewritten(argument, [](Expr inner) {
      inner.last_use = false;
      return inner;
    });
  }
  const Expr flat = ir::rewritten(*body, [&](Expr inner) { return inlined(program, std::move(inner), depth + 1); });
  Expr result = ir::rewritten(flat, [&](Expr inner) {
    return inner.is(Op::Local) ? call[static_cast<std::size_t>(inner.id)] : std::move(inner);
  });
  return ir::size_of(result) > 2 * kLargestInlined ? call : result;
}

/// The items of a sequence, if they are few and known.
std::optional<std::vector<Expr>> few_items(const Stmt& loop) {
  const Expr& sequence = loop.exprs[0];
  std::vector<Expr> items;
  if (sequence.is(Op::Constant) && sequence.value.size() <= kMostListed) {
    for (std::size_t i = 0; i < sequence.value.size(); ++i)
      items.push_back(ir::item(sequence, ir::number(static_cast<std::int64_t>(i))));
    if (loop.repeats == ir::Repeats::Skip) items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
  }
  const auto is_small = [](const Expr& end) {
    return end.is_number() && end.number() == static_cast<int>(end.number());
  };
  if (!ir::is_range(sequence) || !std::ranges::all_of(sequence.operands, is_small)) return std::nullopt;
  const std::int64_t stop = sequence[1].number() + (sequence.is(Op::Through) ? 1 : 0);
  if ((sequence.is(Op::Steps) && !sequence[2].is_number(1)) || stop - sequence[0].number() > kMostInRange)
    return std::nullopt;
  for (std::int64_t value = sequence[0].number(); value < stop; ++value) items.push_back(ir::number(value));
  return items;
}

class Simplifier {
 public:
  Simplifier(const ir::Rewriter& rewriter, bool unrolls)
      : rewriter_(rewriter), copies_(unrolls ? 1 : kMostCopies + 1) {}

  ir::Block block(const ir::Block& body) {
    ir::Block result;
    for (const Stmt& stmt : body) {
      if (!result.empty() && (result.back().is(Stmt::Kind::Exit) || result.back().is(Stmt::Kind::Return))) break;
      statement(stmt, result);
    }
    return result;
  }

 private:
  void statement(const Stmt& given, ir::Block& out) {
    Stmt stmt{given.kind, {}, given.id, {}, {}, given.at, given.edit, given.repeats, given.fault, given.name};
    for (const Expr& expr : given.exprs) {
      stmt.exprs.push_back(ir::rewritten(expr, [&](Expr inner) {
        const auto known = inner.is(Op::Local) ? known_.find(inner.id) : known_.end();
        return known != known_.end() ? known->second : rewriter_(std::move(inner));
      }));
    }
    if (stmt.binds()) known_.erase(stmt.id);
    const bool is_known = !stmt.exprs.empty() && stmt.exprs[0].is(Op::Constant);
    const bool names = stmt.is(Stmt::Kind::Let) || stmt.is(Stmt::Kind::Copy);
    if (names || stmt.is(Stmt::Kind::For)) fixed_.insert(stmt.id);
    if (names && (is_known ||
                  (stmt.exprs[0].is(Op::Local) && stmt.exprs[0].type.is_scalar() && fixed_.contains(stmt.exprs[0].id))))
      return static_cast<void>(known_[stmt.id] = stmt.exprs[0]);
    if (is_known && stmt.is(Stmt::Kind::Check) && stmt.exprs[0].number() != 0) return;
    if (is_known && stmt.is(Stmt::Kind::If)) {
      std::ranges::move(block(stmt.exprs[0].number() != 0 ? given.body : given.otherwise), std::back_inserter(out));
      return;
    }
    if (stmt.is(Stmt::Kind::For) && ir::contains(given, Stmt::Kind::Try) && unroll(stmt, given.body, out)) return;
    stmt.body = block(given.body);
    stmt.otherwise = block(given.otherwise);
    out.push_back(std::move(stmt));
  }

  bool unroll(const Stmt& loop, const ir::Block& body, ir::Block& out) {
    const std::optional<std::vector<Expr>> items = few_items(loop);
    if (!items || copies_ * items->size() > kMostCopies) return false;
    const std::size_t outer = std::exchange(copies_, copies_ * items->size());
    for (const Expr& item : *items) {
      known_[loop.id] = item;
      std::ranges::move(block(body), std::back_inserter(out));
    }
    copies_ = outer;
    return true;
  }

  const ir::Rewriter& rewriter_;
  std::map<int, Expr> known_;  // the variables that are only another name for something
  std::set<int> fixed_;        // those that are never written
  std::size_t copies_;
};

}  // namespace

ir::Block simplified(const ir::Block& block, const ir::Rewriter& rewriter) {
  return Simplifier(rewriter, false).block(block);
}

void simplify(ir::Program& program) {
  const ir::Rewriter inline_helpers = [&](Expr expr) { return inlined(program, std::move(expr), 0); };
  for (ir::Function* rule : ir::rules_of(program)) rule->body = Simplifier(inline_helpers, true).block(rule->body);
}

}  // namespace zermelo::analysis
