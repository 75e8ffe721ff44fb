#pragma once

#include <memory>
#include <vector>

#include "analysis/symbolic/domain.hpp"
#include "base/shape.hpp"

namespace zermelo::symbolic {

/// A number, or a list, tuple or text of values.
struct Value {
  Number number = {};
  std::shared_ptr<const std::vector<Value>> list = {};
  Number is_there = {1};  // as an item: one that was appended on a condition
  bool is_lost = false;   // not set, or merged from unlike shapes

  static Value of(const Datum& datum);
  static Value of(std::vector<Value> items) { return {{}, std::make_shared<std::vector<Value>>(std::move(items))}; }
  static Value lost() { return {.is_lost = true}; }
  /// A value of a sized shape, with `cell` called for each number in it.
  static Value of(const Shape& shape, const std::function<Number(const Shape&)>& cell);

  /// Some may not be there.
  const std::vector<Value>& possible_items() const;
  const std::vector<Value>& items() const;
};

/// Every number in them, in order.
std::vector<Number> cells_of(std::span<const Value> values);

/// Operations on values. They work out constants themselves, and leave terms to the domain.
class Algebra {
 public:
  explicit Algebra(Domain& domain) : domain_(domain) {}

  /// Any operation of the IR on one or two numbers. Nothing if it faults.
  std::optional<Number> compute(ir::Op op, Number a, Number b = {});
  Number sum(Number a, Number b) { return total(ir::Op::Add, a, b); }
  Number difference(Number a, Number b) { return total(ir::Op::Subtract, a, b); }
  Number equal(Number a, Number b) { return total(ir::Op::Equal, a, b); }
  Number less(Number a, Number b) { return total(ir::Op::Less, a, b); }
  Number negation(Number a) { return equal(a, {0}); }
  Number both(Number a, Number b);
  Number either(Number a, Number b);
  Number select(Number condition, Number a, Number b);

  Number equal(const Value& a, const Value& b);
  Value select(Number condition, const Value& a, const Value& b);
  Number has(const Value& list, const Value& wanted);
  Number count(const Value& list, const Value& wanted);
  Number in_a_row(const Value& grid, const Value& wanted, std::int64_t length);
  /// For a list of this size, the condition on which `index` means each item.
  std::vector<Number> choices(Number index, std::size_t size);

 private:
  Number total(ir::Op op, Number a, Number b);

  Domain& domain_;
};

}  // namespace zermelo::symbolic
