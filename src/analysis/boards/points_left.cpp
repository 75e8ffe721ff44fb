#include "analysis/boards/points_left.hpp"

#include <algorithm>

#include "analysis/boards/linear_cases.hpp"

namespace zermelo::symbolic {
namespace {

bool bounds_margin(const Rules& rules, const std::vector<std::size_t>& counted, std::int64_t turn) try {
  LinearCases cases;
  Algebra algebra(cases);
  std::vector<Value> fields;
  for (const Field& field : rules.fields)
    fields.push_back(
        Value::of(field.shape, [&](const Shape& cell) { return cases.add_variable(cell.low, cell.high); }));
  const auto sum_of = [&](std::span<const Value> values) {
    Number sum;
    for (const std::size_t field : counted) {
      for (const Number cell : cells_of(values.subspan(field, 1))) sum = algebra.sum(sum, cell);
    }
    return sum;
  };
  const auto demand_within = [&](Number points, Number most) {
    for (const ir::Op op : {ir::Op::Add, ir::Op::Subtract}) {
      if (cases.range(cases.apply(op, most, points)).first < 0) throw Unsupported{};
    }
  };
  const Number before = sum_of(fields);
  demand_within({0}, before);
  Executor executor(rules, cases, fields, turn);
  if (rules.program.final_points)
    executor.for_each_result(*rules.program.final_points, [&](Number points) { demand_within(points, before); });
  for (const ir::Function& rule : rules.program.moves) {
    executor.for_each_move(rule, [&](const Executor::Move& move) {
      demand_within(move.points, cases.apply(ir::Op::Subtract, before, sum_of(move.fields)));
    });
  }
  return true;
} catch (const Unsupported&) {
  return false;
}

}  // namespace

std::vector<std::size_t> fields_that_bound_margin(const Rules& rules) {
  std::vector<std::size_t> collections;
  std::vector<std::size_t> all;
  for (std::size_t i = 0; i < rules.fields.size(); ++i) {
    const Shape& shape = rules.fields[i].shape;
    if (shape.is_collection() && shape.element().is_bounded()) collections.push_back(i);
    if (shape.is_bounded() || (shape.is_collection() && shape.element().is_bounded())) all.push_back(i);
  }
  for (const std::vector<std::size_t>& counted : std::set{collections, all}) {
    if (!counted.empty() && bounds_margin(rules, counted, 0) &&
        (!rules.program.partizan || bounds_margin(rules, counted, 1)))
      return counted;
  }
  return {};
}

}  // namespace zermelo::symbolic
