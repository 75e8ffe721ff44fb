#include "analysis/reductions/unmoves.hpp"

#include <algorithm>

#include "ir/builder.hpp"

namespace zermelo::analysis {
namespace {

/// Solves one transition's equations for the position before it, whose fields are new variables. In what it writes, the
/// fields are those of the position after.
class Inverter {
 public:
  Inverter(const ir::Program& program, const Transition& move, bool widens)
      : program_(program), move_(move), widens_(widens), function_{program.moves[move.move].name,
                                                                   move.at,
                                                                   lang::kNone,
                                                                   0,
                                                                   false,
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

  /// Whether it never falls as the variable, which is not negative, rises; and reads no other.
  static bool rises_with(const Expr& value, const Expr& variable) {
    return std::ranges::all_of(Linear::of(value).terms, [&](const auto& term) {
      const bool is_a_power = term.first == variable || term.first == ir::arithmetic(Op::Multiply, variable, variable);
      return is_a_power ? term.second > 0 : !ir::mentions(term.first, Op::Local);
    });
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
    if (ascent_ && rises_with(*value, ascent_->first))
      code_.exit_if(
          below({Op::Corner, ir::kInt, {ir::number(static_cast<std::int64_t>(index)), ir::truth(true)}}, field),
          ascent_->second);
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

  /// The least value that it has for any earlier position in the box, or the greatest.
  std::optional<Expr> extreme(const Expr& value, bool is_greatest) const {
    if (is_known(value)) return value;
    if (const auto field = std::ranges::find(before_, value); field != before_.end())
      return Expr{Op::Corner, ir::kInt, {ir::number(field - before_.begin()), ir::truth(is_greatest)}};
    const bool scales =
        (value.is(Op::Divide) || value.is(Op::Multiply)) && value[1].is_number() && value[1].number() > 0;
    if (!scales && !value.is(Op::Add) && !value.is(Op::Subtract) && !value.is(Op::Min) && !value.is(Op::Max) &&
        !value.is(Op::Isqrt) && !value.is(Op::Natural))
      return std::nullopt;
    Expr bound = value;
    for (std::size_t i = 0; i < value.operands.size(); ++i) {
      const std::optional<Expr> operand = extreme(value[i], is_greatest != (value.is(Op::Subtract) && i == 1));
      if (!operand) return std::nullopt;
      bound[i] = *operand;
    }
    return bound;
  }

  /// A range that holds this one's numbers, whichever position of the box comes before.
  std::optional<Expr> widened(Expr range) const {
    if (!widens_ || (!range.is(Op::Through) && !(range.is(Op::Steps) && range[2].is_number(1)))) return std::nullopt;
    for (const std::size_t end : {0U, 1U}) {
      const std::optional<Expr> bound = extreme(range[end], end == 1);
      if (!bound) return std::nullopt;
      range[end] = *bound;
    }
    return range;
  }

  void loops_from(std::size_t depth) {
    if (depth == move_.loops.size()) return attempt();
    if (depth == 0) solve_what_can_be();
    const HeaderLoop& loop = move_.loops[depth];
    const Expr sequence = earlier(loop.sequence);
    const bool is_known_before = is_known(sequence);
    const std::optional<Expr> tried = is_known_before ? sequence : widened(sequence);
    if (!tried) return;
    const bool ascends = !is_known_before && (*tried)[0].is_number() && (*tried)[0].number() >= 0;
    if (ascends && sequence.is(Op::Through) && sequence[0] == (*tried)[0] && sequence[1].is(Op::Isqrt)) {
      guards_.insert(guards_.begin(),
                     at_most(ir::arithmetic(Op::Multiply, loop.variable, loop.variable), sequence[1][0]));
    } else if (!is_known_before) {
      guards_.insert(guards_.begin(), ir::compared(Op::InRange, loop.variable, sequence));
    }
    unknown_.erase(loop.variable);
    code_.labelled([&](int done) {
      ascent_ = ascends ? std::optional(std::pair(loop.variable, done)) : std::nullopt;
      code_.add({.kind = Stmt::Kind::For,
                 .exprs = {*tried},
                 .id = loop.variable.id,
                 .body = code_.nested([&] { loops_from(depth + 1); }),
                 .repeats = loop.stmt->repeats});
    });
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
  bool widens_;
  ir::Function function_;
  ir::Builder code_{function_};
  std::vector<Expr> before_;
  std::set<Expr> unknown_;
  std::vector<Expr> equations_;
  std::vector<Expr> guards_;
  /// The variable of a widened loop, and its label: once the earlier position has left the box, the loop can stop.
  std::optional<std::pair<Expr, int>> ascent_;
  bool is_solved_ = false;
};

}  // namespace

std::optional<ir::Function> unmove_of(const ir::Program& program, const Transition& move, bool widens) {
  const bool is_plain = move.is_exact && move.next_turn.is_number() && move.again.is_number();
  return is_plain ? Inverter(program, move, widens).run() : std::nullopt;
}

std::optional<std::vector<ir::Function>> find_unmoves(const ir::Program& program,
                                                      const std::vector<Transition>& transitions, Findings& findings) {
  std::vector<ir::Function> unmoves;
  for (const Transition& move : transitions) {
    std::optional<ir::Function> unmove = unmove_of(program, move, false);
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
