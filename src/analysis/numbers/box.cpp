#include "analysis/numbers/box.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ir/builder.hpp"

namespace zermelo::analysis {
namespace {

/// Loops in place of each Each in `source`, and calls `body` with the item that is left.
void for_each_number(ir::Builder& code, const Expr& source, const std::function<void(const Expr&)>& body) {
  if (!ir::mentions(source, Op::Each)) return body(source);
  for_each_number(code, source[0], [&](const Expr& whole) {
    source.is(Op::Each) ? code.each(whole, body) : body(ir::member(whole, static_cast<std::size_t>(source.id)));
  });
}

ir::Function function_for(const Expr& value) {
  ir::Function function{"constant", value.at, ir::kInt};
  ir::Builder code(function);
  if (!value.is(Op::Least) && !value.is(Op::Greatest)) {
    code.add({Stmt::Kind::Return, {value}});
    return function;
  }
  const Expr extreme = code.declare(ir::kInt, ir::number(1));  // of no numbers, any will do
  const Expr is_seen = code.declare(ir::kBool);
  for_each_number(code, value[0], [&](const Expr& item) {
    const Expr better = ir::arithmetic(value.is(Op::Least) ? Op::Min : Op::Max, extreme, item);
    code.assign(extreme, ir::make(Op::Select, ir::kInt, {is_seen, better, item}));
    code.assign(is_seen, ir::truth(true));
  });
  code.add({Stmt::Kind::Return, {extreme}});
  return function;
}

Form form_of(const Linear& linear, std::int64_t divisor, std::size_t fields, Constants& constants) {
  Form form{{}, linear.constant, divisor};
  for (const auto& [atom, factor] : linear.terms)
    form.terms.emplace_back(atom.is(Op::Field) ? static_cast<std::size_t>(atom.id) : fields + constants.index_of(atom),
                            factor);
  return form;
}

/// Whether a bound on `sign` times a field can stop that from growing for ever.
bool can_hold(const Bound& bound, const Expr& field, std::int64_t sign) {
  const std::int64_t own = bound.numerator.coefficient(field) * sign;
  const bool is_a_step_up = bound.numerator.terms.size() == 1 && bound.numerator.constant >= bound.divisor;
  return own < bound.divisor || (own == bound.divisor && !is_a_step_up);
}

}  // namespace

std::size_t Constants::index_of(const Expr& value) {
  const auto index = static_cast<std::size_t>(std::ranges::find(values_, value) - values_.begin());
  if (index == values_.size()) values_.push_back(value);
  return index;
}

std::vector<int> Constants::define_in(ir::Program& program) const {
  std::vector<int> ids;
  for (const Expr& value : values_) {
    ids.push_back(static_cast<int>(program.helpers.size()));
    program.helpers.push_back(function_for(value));
  }
  return ids;
}

std::optional<Reach> find_reach(const ir::Program& program, const Invariants& invariants, Constants& constants,
                                Findings& findings) {
  const std::size_t count = program.fields.size();
  Reach reach{{}, std::vector<Cases>(count), std::vector<Cases>(count)};
  for (const Transition& transition : invariants.transitions) {
    for (std::size_t i = 0; i < 2 * count; ++i) {
      const Expr field = program.field(i / 2);
      const std::int64_t sign = i % 2 == 0 ? 1 : -1;
      if (transition.fields[i / 2] == field) continue;
      Cases& cases = (sign > 0 ? reach.highest : reach.lowest)[i / 2];
      for (const std::vector<Bound>& bounds : transition.facts.upper_bounds(times(sign, transition.fields[i / 2]))) {
        if (std::ranges::none_of(bounds, [&](const Bound& bound) { return can_hold(bound, field, sign); })) {
          findings.obstacle(Topic::Box,
                            fmt::format("no {} bound on '{}' was found after this move, so positions are hashed",
                                        sign > 0 ? "upper" : "lower", program.fields[i / 2].name),
                            transition.at);
          return std::nullopt;
        }
        std::vector<Form> forms;
        forms.reserve(bounds.size());
        for (const Bound& bound : bounds) forms.push_back(form_of(bound.numerator, bound.divisor, count, constants));
        if (std::ranges::find(cases, forms) == cases.end()) cases.push_back(std::move(forms));
      }
    }
  }
  for (const Expr& condition : invariants.conditions) {
    const Expr slack = minus(minus(condition[1], condition[0]), ir::number(condition.is(Op::Less) ? 1 : 0));
    reach.invariants.push_back(form_of(Linear::of(slack), 1, count, constants));
  }
  return reach;
}

}  // namespace zermelo::analysis
