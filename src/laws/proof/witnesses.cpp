#include "laws/proof/witnesses.hpp"

#include <algorithm>
#include <random>
#include <set>

namespace zermelo::proof {

Witnesses::Witnesses(Terms& terms, const std::vector<Term>& variables, Term claim, Term is_wanted,
                     bool has_bit_operators)
    : terms_(terms), variables_(variables), claim_(claim), has_bit_operators_(has_bit_operators) {
  constexpr std::size_t kPoints = 60;
  std::mt19937_64 random(1);
  for (int tries = 0; tries < 4000 && uncovered_.size() < kPoints; ++tries) {
    Assignment point;
    for (const Term variable : variables) {
      const std::uint64_t bits = 1 + random() % 16;
      point[variable] = random() % (std::uint64_t{1} << bits);
    }
    if (terms.value_of(is_wanted, point) == 1) uncovered_.push_back(std::move(point));
  }
}

/// The simplest come first.
std::vector<Term> Witnesses::candidates_for(const SymbolicMove& move) {
  constexpr std::size_t kMostAtoms = 24;
  std::vector<Term> found;
  std::set<Term> seen;
  const auto add = [&](Term term) {
    const auto is_free = [&](Term part) { return std::ranges::count(move.variables, part) > 0; };
    if (seen.insert(term).second && std::ranges::none_of(terms_.parts_of(term), is_free)) found.push_back(term);
  };
  for (const Wide number : {1, 0, 2}) add(terms_.number(number));
  std::ranges::for_each(variables_, add);
  for (const Term whole : [&] {
         std::vector<Term> sources = move.ends;
         sources.push_back(claim_);
         return sources;
       }()) {
    for (const Term part : terms_.parts_of(whole)) {
      if (!terms_.is_truth(part) && found.size() < kMostAtoms) add(part);
    }
  }
  const std::vector<Term> atoms = found;
  for (const Term a : atoms) {
    for (const Term b : atoms) {
      add(terms_.make(Op::Subtract, {a, b}));
      if (a < b) add(terms_.make(Op::Add, {a, b}));
      if (a < b && has_bit_operators_) add(terms_.make(Op::BitXor, {a, b}));
      if (a != b && (a == variables_.back() || (terms_.is_number(a) && !terms_.is_number(b))))
        add(terms_.make(Op::Multiply, {a, b}));
      if (terms_[a].op == Op::Local && !terms_.is_number(b, 0) && a != b) add(terms_.make(Op::Modulo, {a, b}));
    }
    add(terms_.make(Op::Divide, {a, terms_.number(2)}));
  }
  const std::size_t pairs = found.size();
  for (const Term a : atoms) {
    for (std::size_t i = atoms.size(); i < pairs; ++i) {
      if (terms_.is_number(a, 1)) add(terms_.make(Op::Add, {found[i], a}));
      if (!terms_.is_number(a)) add(terms_.make(Op::Subtract, {a, found[i]}));
    }
  }
  return found;
}

Term Witnesses::generalised(const SymbolicMove& move, Term is_good, const Assignment& example) {
  const std::vector<Term> candidates = candidates_for(move);
  std::map<Term, Term> chosen;
  for (const Term variable : move.variables)
    chosen[variable] = terms_.number(terms_.value_of(variable, example).value());
  // Each variable is chosen again once the others are formulas.
  for (std::size_t turn = 0; turn + 1 < 2 * move.variables.size(); ++turn) {
    const Term variable = move.variables[turn % move.variables.size()];
    std::map<Term, Term> others = chosen;
    others.erase(variable);
    const Term test = terms_.substituted(is_good, others);
    std::ptrdiff_t most = -1;
    for (const Term candidate : candidates) {
      const auto works_at = [&](Assignment point) {
        const std::optional<Wide> value = terms_.value_of(candidate, point);
        point[variable] = value.value_or(0);
        return value && terms_.value_of(test, std::move(point)) == 1;
      };
      const std::ptrdiff_t count =
          most < std::ssize(uncovered_) && works_at(example) ? std::ranges::count_if(uncovered_, works_at) : -1;
      if (count > most) chosen[variable] = candidate;
      most = std::max(most, count);
    }
  }
  const Term witness = terms_.substituted(is_good, chosen);
  std::erase_if(uncovered_, [&](const Assignment& point) { return terms_.value_of(witness, point) == 1; });
  return witness;
}

}  // namespace zermelo::proof
