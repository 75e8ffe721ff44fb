// What is true of each operation. An atom may stand in a branch that is not taken, so an axiom only ever limits the
// result: it must hold for some result even where the operation would fault.
#include "analysis/numbers/facts.hpp"

namespace zermelo::analysis {

using ir::number;

std::optional<Expr> Facts::source_of(const Expr& value) const {
  if (is_state_free(value)) return value;
  const auto each_of = [&](const Expr& sequence) -> std::optional<Expr> {
    const std::optional<Expr> whole = sequence.type.is_list() ? source_of(sequence) : std::nullopt;
    return whole ? std::optional(Expr{Op::Each, sequence.type.element(), {*whole}}) : std::nullopt;
  };
  if (value.is(Op::Index)) return each_of(value[0]);
  if (value.is(Op::Slice) || value.is(Op::Window) || value.is(Op::Reversed)) return source_of(value[0]);
  if (value.is(Op::Member)) {
    const std::optional<Expr> whole = source_of(value[0]);
    return whole ? std::optional(Expr{Op::Member, value.type, {*whole}, {}, value.id}) : std::nullopt;
  }
  const auto loop = value.is(Op::Local) ? sequence_of_.find(value.id) : sequence_of_.end();
  return loop == sequence_of_.end() ? std::nullopt : each_of(*loop->second);
}

void Facts::add_item_axioms(const Expr& atom) {
  const auto between = [&](const Expr& low, const Expr& high) {
    assume(both(at_most(low, atom), at_most(atom, high)));
  };
  if (const std::optional<Expr> source = is_state_free(atom) ? std::nullopt : source_of(atom))
    return between({Op::Least, ir::kInt, {*source}}, {Op::Greatest, ir::kInt, {*source}});
  const auto loop = atom.is(Op::Local) ? sequence_of_.find(atom.id) : sequence_of_.end();
  if (loop == sequence_of_.end()) return;
  const Expr sequence = *loop->second;
  if (sequence.is(Op::Divisors)) between(number(1), sequence[0]);
  if (sequence.is(Op::PrimeFactors)) between(number(2), sequence[0]);
  if (sequence.is(Op::Digits)) between(number(0), ir::arithmetic(Op::Min, number(9), sequence[0]));
}

void Facts::add_arithmetic_axioms(const Expr& z) {
  const Expr& a = z[0];
  const Expr& b = z[1];
  const auto is_at_least = [&](const Expr& value, std::int64_t least) {
    return plainly_proves(at_least(value, least));
  };
  const auto quotient_by = [&](const Expr& quotient, std::int64_t divisor) {
    assume(both(at_most(times(divisor, quotient), a), below(a, times(divisor, plus(quotient, number(1))))));
  };
  switch (z.op) {
    case Op::Min: return assume(both(both(at_most(z, a), at_most(z, b)), either(at_most(a, z), at_most(b, z))));
    case Op::Max: return assume(both(both(at_most(a, z), at_most(b, z)), either(at_most(z, a), at_most(z, b))));
    case Op::Offset:
      return assume(either(both(at_least(a, 0), equal(z, a)), both(below(a, number(0)), equal(z, plus(a, b)))));
    case Op::Clamp:
      if (!is_at_least(b, 0)) return;
      assume(both(at_least(z, 0), at_most(z, b)));
      if (is_at_least(a, 0)) return assume(equal(z, ir::arithmetic(Op::Min, a, b)));
      if (plainly_proves(below(a, number(0)))) assume(equal(z, ir::arithmetic(Op::Max, plus(a, b), number(0))));
      return;
    case Op::Divide:
      if (b.is_number() && b.number() > 0) return quotient_by(z, b.number());
      if (is_at_least(a, 0) && is_at_least(b, 1))
        assume(both(at_least(z, 0), at_most(times(is_at_least(b, 2) ? 2 : 1, z), a)));
      return;
    case Op::Modulo:
      if (!is_at_least(b, 1)) return;
      assume(both(at_least(z, 0), below(z, b)));
      if (b.is_number()) assume(equal(a, plus(times(b.number(), ir::arithmetic(Op::Divide, a, b)), z)));
      if (is_at_least(a, 0)) assume(at_most(z, a));
      if (plainly_proves(at_most(b, a))) assume(at_most(z, minus(a, b)));
      return;
    case Op::ShiftRight:
      if (b.is_number() && b.number() >= 0 && b.number() < 31) return quotient_by(z, std::int64_t{1} << b.number());
      if (is_at_least(a, 0)) assume(both(at_least(z, 0), at_most(z, a)));
      return;
    case Op::ShiftLeft: return is_at_least(a, 0) ? assume(at_most(a, z)) : void();
    case Op::Power: return z.operands.size() == 2 && is_at_least(a, 1) ? assume(at_least(z, 1)) : void();
    case Op::BitAnd:
      for (const Expr& mask : z.operands) {
        if (is_at_least(mask, 0)) assume(both(at_least(z, 0), at_most(z, mask)));
      }
      return;
    case Op::BitOr:
    case Op::BitXor:
      if (!is_at_least(a, 0) || !is_at_least(b, 0)) return;
      assume(both(at_least(z, 0), at_most(z, plus(a, b))));
      return z.is(Op::BitOr) ? assume(both(at_most(a, z), at_most(b, z))) : void();
    case Op::Multiply:
      if (!is_at_least(a, 0) || !is_at_least(b, 0)) return;
      assume(at_least(z, 0));
      if (is_at_least(a, 1)) assume(at_most(b, z));
      if (is_at_least(b, 1)) assume(at_most(a, z));
      for (const std::shared_ptr<const Expr>& root : std::vector(atoms_)) {
        if (root->is(Op::Isqrt) && is_at_least((*root)[0], 0) && plainly_proves(at_most(a, *root)) &&
            plainly_proves(at_most(b, *root)))
          assume(at_most(z, (*root)[0]));
      }
      return;
    default: return;
  }
}

void Facts::add_axioms(const Expr& z) {
  const auto between = [&](std::int64_t low, std::int64_t high) {
    assume(both(at_least(z, low), at_most(z, number(high))));
  };
  if (z.type == ir::kBool) return between(0, 1);
  switch (z.op) {
    case Op::Constant: {  // one that is too large to be part of a linear form
      const Linear far{{{z, z.number() > 0 ? 1 : -1}}, -(std::int64_t{1} << 61)};
      return assume_nonnegative(far);
    }
    case Op::Length:
      if (z[0].is(Op::Slice)) assume(at_most(z, ir::length(z[0][0])));
      return between(0, INT32_MAX);
    case Op::Count: return between(0, INT32_MAX);
    case Op::Popcount:
    case Op::BitLength: return between(0, 64);
    case Op::Ord: return between(0, 255);
    case Op::Gcd:
    case Op::Mex: return assume(at_least(z, 0));
    case Op::Isqrt:
      assume(at_least(z, 0));
      return plainly_proves(at_least(z[0], 0)) ? assume(at_most(z, z[0])) : void();
    case Op::Abs:
      assume(both(at_most(z[0], z), at_most(times(-1, z[0]), z)));
      return assume(either(at_most(z, z[0]), at_most(z, times(-1, z[0]))));
    case Op::Select: return assume(either(both(z[0], equal(z, z[1])), both(ir::negation(z[0]), equal(z, z[2]))));
    case Op::Index:
    case Op::Member: return add_item_axioms(z);
    default: return z.operands.size() >= 2 ? add_arithmetic_axioms(z) : void();
  }
}

}  // namespace zermelo::analysis
