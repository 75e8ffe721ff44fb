#include "laws/proof/encoding.hpp"

#include <algorithm>

namespace zermelo::proof {
namespace {

/// SMT-LIB's names are ASCII.
std::string symbol_for(std::string name) {
  std::erase_if(name, [](char byte) { return static_cast<unsigned char>(byte) >= 128; });
  return "the_" + name;
}

}  // namespace

Encoding::Encoding(Terms& terms, const ir::Program& program, const Traits& traits, std::size_t assertions)
    : terms_(terms), program_(program), asked_(terms.variable("value", 64)) {
  if (traits.scoring) throw symbolic::Unsupported{"a scoring game"};
  if (program.final_points) throw symbolic::Unsupported{"'stuck ... if'", program.final_points->at};
  add_variables();
  Formulas run(terms, program, state);
  run.asked = asked_;
  add_domain(run, assertions);
  add_claim(run, traits);

  is_over = result = terms.number(0);
  for (const ir::Ending& ending : program.endings) {
    const Term holds = run.result_of(ending.condition);
    rule_faults = terms.any({rule_faults, terms.all({terms.negation(is_over), run.take_faults()})});
    result = terms.select(is_over, result,
                          terms.number(query == Query::Grundy ? 0 : static_cast<int>(ending.result.value())));
    is_over = terms.any({is_over, holds});
  }
  for (const ir::Function& move : program.moves) run.add_moves(move, moves);
  rule_faults = terms.any({rule_faults, terms.all({terms.negation(is_over), run.take_faults()})});

  std::vector<Term> all{domain, is_invalid, claim_, claim_faults, is_over, rule_faults};
  for (const SymbolicMove& move : moves) {
    if (move.parts.size() != 1 && query != Query::Grundy)
      throw symbolic::Unsupported{"the outcome of a game that splits, where a claim about grundy would do"};
    has_bit_operators |= move.parts.size() > 1;
    all.insert(all.end(), {move.is_legal, move.again});
    for (const State& part : move.parts) all.insert(all.end(), part.begin(), part.end());
  }
  has_bit_operators |= std::ranges::any_of(all, [&](Term term) { return terms.uses_bit_operators(term); });
}

void Encoding::add_variables() {
  const auto add = [&](const std::string& name, bool varies) {
    state.push_back(varies ? variables.emplace_back(terms_.variable(symbol_for(name), 64)) : terms_.number(0));
  };
  for (const ir::Param& param : program_.params) add(param.name, param.is_data && param.type.is_scalar());
  for (const ir::Field& field : program_.fields) {
    if (!field.type.is_number()) throw symbolic::Unsupported{"a field that is not a number", field.at};
    add(field.name, true);
  }
  add("turn", program_.partizan);
}

void Encoding::add_domain(Formulas& run, std::size_t assertions) {
  std::vector<Term> types;
  for (std::size_t i = 0; i < program_.fields.size(); ++i) {
    const std::vector<ir::Expr>& bounds = program_.fields[i].bounds;
    const Term field = state[program_.params.size() + i];
    if (!bounds.empty())
      types.insert(types.end(),
                   {terms_.at_most(run.value_of(bounds[0]), field), terms_.at_most(field, run.value_of(bounds[1]))});
  }
  rule_faults = run.take_faults();

  std::vector<Term> conditions = bounds_of_64_bits();
  conditions.insert(conditions.end(),
                    {terms_.at_most(terms_.number(0), state.back()), terms_.at_most(state.back(), terms_.number(1))});
  std::vector<Term> problems{rule_faults, terms_.negation(terms_.all(types))};
  for (std::size_t i = 1; i < program_.claims.size(); ++i) {
    const Term holds = run.result_of(program_.claims[i]);
    problems.push_back(run.take_faults());
    // Where a condition faults, it is taken to hold: that is the safe side.
    if (i + assertions < program_.claims.size()) conditions.push_back(terms_.any({holds, problems.back()}));
  }
  if (run.query) throw symbolic::Unsupported{"a query in the domain"};
  is_invalid = terms_.all({terms_.all(conditions), terms_.any(problems)});
  domain = terms_.all({terms_.all(conditions), terms_.any({terms_.all(types), rule_faults})});
}

void Encoding::add_claim(Formulas& run, const Traits& traits) {
  claim_ = run.result_of(program_.claims[0]);
  claim_faults = run.take_faults();
  const auto reads_the_value = [&](Term term) { return std::ranges::count(terms_.parts_of(term), asked_) > 0; };
  query = static_cast<Query>(run.query.value_or(static_cast<int>(Query::Outcome)));
  if (query != Query::Outcome && query != Query::Grundy)
    throw symbolic::Unsupported{std::string("a claim about the ") + name_of(query)};
  if (traits.may_be_endless) throw symbolic::Unsupported{"a game with 'endless'"};
  if (const std::string reason = kind_of(query).why_absent(traits); !reason.empty()) throw bad_input(reason);
  if (reads_the_value(claim_faults)) throw symbolic::Unsupported{"a claim that may fault, by the value"};
  const std::vector<Term> sides = terms_[claim_].operands;
  if (terms_[claim_].op == Op::Equal && std::ranges::count(sides, asked_) == 1) {
    claimed = sides[sides[0] == asked_ ? 1 : 0];
    is_equation = !reads_the_value(claimed);
  }
  if (is_equation) return;
  if (query == Query::Grundy) throw symbolic::Unsupported{"a claim about grundy that is not 'grundy == FORMULA'"};
  claimed = terms_.number(0);
  for (const int outcome : {-1, 1})
    claimed = terms_.select(holds_for(terms_.number(outcome)), terms_.number(outcome), claimed);
}

Term Encoding::at(Term term, const State& other) const {
  std::map<Term, Term> replacements;
  for (std::size_t i = 0; i < state.size(); ++i) {
    if (!terms_.is_number(state[i])) replacements[state[i]] = other[i];
  }
  return terms_.substituted(term, std::move(replacements));
}

Term Encoding::some_part(const std::function<Term(const State&)>& test) const {
  std::vector<Term> cases;
  for (const SymbolicMove& move : moves) {
    for (const State& part : move.parts) cases.push_back(terms_.all({move.is_legal, test(part)}));
  }
  return terms_.any(cases);
}

Term Encoding::is_within(Wide magnitude) const {
  std::vector<Term> bounds;
  for (const Term variable : variables)
    bounds.insert(bounds.end(), {terms_.at_most(terms_.number(-magnitude), variable),
                                 terms_.at_most(variable, terms_.number(magnitude))});
  return terms_.all(bounds);
}

Term Encoding::is_at(const Numbers& numbers) const {
  std::vector<Term> all;
  all.reserve(state.size());
  for (std::size_t i = 0; i < state.size(); ++i) all.push_back(terms_.equal(state[i], terms_.number(numbers[i])));
  return terms_.all(all);
}

std::optional<Numbers> Encoding::numbers_of(const State& other, const Assignment& point) const {
  Numbers numbers;
  for (const Term member : other) {
    const std::optional<Wide> value = terms_.value_of(member, point);
    if (!value || !ir::fits_64_bits(*value)) return std::nullopt;
    numbers.push_back(static_cast<std::int64_t>(*value));
  }
  return numbers;
}

std::vector<Term> Encoding::bounds_of_64_bits() const {
  std::vector<Term> bounds;
  for (const Term variable : variables)
    bounds.insert(bounds.end(), {terms_.at_most(terms_.number(INT64_MIN), variable),
                                 terms_.at_most(variable, terms_.number(INT64_MAX))});
  return bounds;
}

std::vector<Term> Encoding::candidate_invariants() const {
  std::vector<Term> candidates = bounds_of_64_bits();
  for (std::vector<Term> open{domain}; !open.empty();) {
    const Term condition = open.back();
    open.pop_back();
    const std::vector<Term>& operands = terms_[condition].operands;
    terms_[condition].op == Op::And ? void(open.insert(open.end(), operands.begin(), operands.end()))
                                    : candidates.push_back(condition);
  }
  for (const Term variable : variables) {
    for (const Wide least : {0, 1}) candidates.push_back(terms_.at_most(terms_.number(least), variable));
    for (const Term other : variables) {
      if (other != variable) candidates.push_back(terms_.at_most(variable, other));
    }
  }
  return candidates;
}

std::vector<Term> Encoding::candidate_measures() const {
  const std::vector<Term> fields(state.begin() + std::ssize(program_.params), state.end() - 1);
  Term sum = terms_.number(0);
  for (const Term field : fields) sum = terms_.make(Op::Add, {sum, field});
  std::vector<Term> measures{sum};
  if (fields.size() > 1) measures.insert(measures.end(), fields.begin(), fields.end());
  for (std::size_t i = 0, count = measures.size(); i < count; ++i)
    measures.push_back(terms_.make(Op::Subtract, {terms_.number(0), measures[i]}));
  for (const Term a : fields) {
    for (const Term b : fields) {
      if (a != b) measures.push_back(terms_.make(Op::Subtract, {a, b}));
    }
  }
  return measures;
}

}  // namespace zermelo::proof
