#include "analysis/reductions/unmoves.hpp"

#include <algorithm>

#include "ir/builder.hpp"

namespace zermelo::analysis {
namespace {

/// Solves one transition's equations for the position before it, whose fields are new variables. In what it writes, the
/// fields are those of the position after.
class Inverter {
 public:
  Inverter(const ir::Program& program, const Transition& move)
      : program_(program), move_(move), function_{program.moves[move.move].name,     move.at, lang::kNone, 0, false,
                                                  program.moves[move.move].variables} {
    for (const ir::Field& field : program.fields)
      before_.push_back(function_.add_variable(ir::kInt, "old_" + field.name));
    unknown_.insert(before_.begin(), before_.end());
    for (const HeaderLoop& loop : move.loops) unknown_.insert(loop.variable);
    for (std::size_t i = 0; i < before_.size(); ++i)
      equations_.push_back(equal(earlier(move.fields[i]), program.field(i)));
    for (const Expr& guard : move.guards) {
      const bool is_equation = guard.is(Op::Equal) && guard[0].type.is_number();
      (is_equation ? equations_ : guards_).push_back(earlier(guard));
    }
  }

  std::optional<ir::Function> run() && {
    code_.when(equal(ir::named(Op::Turn, 0, ir::kInt), move_.next_turn), [&] { loops_from(0); });
    return is_solved_ ? std::optional(std::move(function_)) : std::nullopt;
  }

 private:
  Expr earlier(const Expr& expr) const {
    return ir::rewritten(expr, [&](const Expr& inner) {
      return inner.is(Op::Field) ? before_[static_cast<std::size_t>(inner.id)] : inner;
    });
  }

  bool is_known(const Expr& expr) const {
    return !ir::any_within(expr, [&](const Expr& inner) { return inner.is(Op::Local) && unknown_.contains(inner); });
  }

  /// The value of `field` for which `zero` is 0, if that is plain to see.
  std::optional<Expr> isolated(const Expr& field, const Expr& zero) const {
    Linear rest = Linear::of(zero);
    const std::int64_t factor = rest.coefficient(field);
    rest.terms.erase(field);
    if (std::abs(factor) != 1 || !is_known(rest.expr())) return std::nullopt;
    return canonical(times(-factor, rest.expr()));
  }

  bool solve(const Expr& equation, std::size_t index) {
    const Expr& field = before_[index];
    std::optional<Expr> value = isolated(field, minus(equation[0], equation[1]));
    if (!value && equation[0].is(Op::Modulo) && is_state_free(equation[0][1]) && is_known(equation[1])) {
      // One residue has one solution below the modulus.
      const Expr& modulus = equation[0][1];
      const auto is_residue = [&](const Expr& number) { return both(at_least(number, 0), below(number, modulus)); };
      value = move_.facts.proves(is_residue(program_.field(index)))
                  ? isolated(field, minus(equation[0][0], equation[1]))
                  : std::nullopt;
      if (value) value = ir::arithmetic(Op::Modulo, *value, modulus, equation[0].at);
      if (value) guards_.insert(guards_.begin(), is_residue(equation[1]));
    }
    if (!value) return false;
    code_.add({Stmt::Kind::Let, {*value}, field.id});
    unknown_.erase(field);
    return true;
  }

  void solve_what_can_be() {
    for (std::size_t known = 0; known != equations_.size();) {
      known = equations_.size();
      for (std::size_t i = 0; i < before_.size(); ++i) {
        const auto used = std::ranges::find_if(
            equations_, [&](const Expr& equation) { return unknown_.contains(before_[i]) && solve(equation, i); });
        if (used != equations_.end()) equations_.erase(used);
      }
    }
  }

  void loops_from(std::size_t depth) {
    if (depth == move_.loops.size()) return attempt();
    if (depth == 0) solve_what_can_be();
    const HeaderLoop& loop = move_.loops[depth];
    const Expr sequence = earlier(loop.sequence);
    if (!is_known(sequence)) return;
    unknown_.erase(loop.variable);
    code_.add({.kind = Stmt::Kind::For,
               .exprs = {sequence},
               .id = loop.variable.id,
               .body = code_.nested([&] { loops_from(depth + 1); }),
               .repeats = loop.stmt->repeats});
  }

  /// The equations that need no solving come first, where an index may serve them.
  void attempt() {
    const int label = code_.fresh_label();
    const auto require = [&](const Expr& condition) {
      code_.when(ir::negation(condition), [&] { code_.exit(label); });
    };
    code_.add({Stmt::Kind::Try, {}, label, code_.nested([&] {
                 for (const Expr& equation : equations_) {
                   if (is_known(equation)) require(equation);
                 }
                 std::erase_if(equations_, [&](const Expr& equation) { return is_known(equation); });
                 solve_what_can_be();
                 is_solved_ = unknown_.empty();
                 std::vector<Expr> position{ir::number(move_.turn)};
                 position.insert(position.end(), before_.begin(), before_.end());
                 require({Op::IsOpen, ir::kBool, position});
                 std::ranges::for_each(guards_, require);
                 std::ranges::for_each(equations_, require);
                 for (std::size_t i = 0; i < before_.size(); ++i) code_.assign(program_.field(i), before_[i]);
                 code_.add({Stmt::Kind::Emit, {position[0], ir::number(0), move_.again}});
               })});
  }

  const ir::Program& program_;
  const Transition& move_;
  ir::Function function_;
  ir::Builder code_{function_};
  std::vector<Expr> before_;
  std::set<Expr> unknown_;
  std::vector<Expr> equations_;
  std::vector<Expr> guards_;
  bool is_solved_ = false;
};

}  // namespace

std::optional<std::vector<ir::Function>> find_unmoves(const ir::Program& program,
                                                      const std::vector<Transition>& transitions, Findings& findings) {
  std::vector<ir::Function> unmoves;
  for (const Transition& move : transitions) {
    const bool is_plain = move.is_exact && move.next_turn.is_number() && move.again.is_number();
    std::optional<ir::Function> unmove = is_plain ? Inverter(program, move).run() : std::nullopt;
    if (!unmove) {
      findings.obstacle(Topic::Unmoves, "this move cannot be inverted, so if there are cycles, moves are stored",
                        move.at);
      return std::nullopt;
    }
    unmoves.push_back(std::move(*unmove));
  }
  findings.found(Topic::Unmoves, "the moves can be inverted, so retrograde analysis stores none");
  return unmoves;
}

}  // namespace zermelo::analysis
