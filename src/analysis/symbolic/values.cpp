#include "analysis/symbolic/values.hpp"

#include <algorithm>

#include "ir/wide.hpp"

namespace zermelo::symbolic {

using ir::Op;

Value Value::of(const Datum& datum) {
  if (datum.is_scalar()) return {{datum.number()}};
  std::vector<Value> items;
  for (const char byte : datum.text()) items.push_back({{static_cast<unsigned char>(byte)}});
  datum.for_each_item([&](const Datum& item) { items.push_back(of(item)); });
  return of(std::move(items));
}

Value Value::of(const Shape& shape, const std::function<Number(const Shape&)>& cell) {
  constexpr std::int64_t kLongest = 1024;
  if (shape.is_bounded()) return {cell(shape)};
  if (!shape.is_sized() || shape.is_keyed() || shape.size > kLongest) throw Unsupported{};
  const Shape row{.kind = Shape::Kind::List, .size = shape.columns, .items = shape.items};
  std::vector<Value> items(static_cast<std::size_t>(shape.size));
  for (Value& item : items) item = of(shape.kind == Shape::Kind::Grid ? row : shape.element(), cell);
  return of(std::move(items));
}

const std::vector<Value>& Value::possible_items() const { return list ? *list : throw Unsupported{}; }

const std::vector<Value>& Value::items() const {
  const auto is_there = [](const Value& item) { return item.is_there.is(1) && !item.is_lost; };
  return std::ranges::all_of(possible_items(), is_there) ? *list : throw Unsupported{};
}

std::vector<Number> cells_of(std::span<const Value> values) {
  std::vector<Number> cells;
  for (const Value& value : values) {
    if (value.is_lost) throw Unsupported{};
    value.list ? void(std::ranges::copy(cells_of(value.items()), std::back_inserter(cells)))
               : cells.push_back(value.number);
  }
  return cells;
}

std::optional<Number> Algebra::compute(Op op, Number a, Number b) {
  if (!a.is_term && !b.is_term) {
    const std::optional<ir::Wide> result = ir::computed_wide(op, a.value, b.value);
    if (!result) return std::nullopt;
    if (!ir::fits_64_bits(*result)) return domain_.past_64_bits(*result);
    return Number{static_cast<std::int64_t>(*result)};
  }
  switch (op) {
    case Op::Not: return negation(a);
    case Op::NotEqual: return negation(equal(a, b));
    case Op::Greater: return less(b, a);
    case Op::LessEqual: return negation(less(b, a));
    case Op::GreaterEqual: return negation(less(a, b));
    case Op::Min: return select(less(b, a), b, a);
    case Op::Max: return select(less(a, b), b, a);
    case Op::Abs: return select(less(a, {0}), total(Op::Subtract, {0}, a), a);
    case Op::Invert: return total(Op::Subtract, {-1}, a);
    default: return domain_.apply(op, a, b);
  }
}

Number Algebra::total(Op op, Number a, Number b) {
  const std::optional<Number> result = compute(op, a, b);
  return result ? *result : throw Unsupported{};
}

Number Algebra::both(Number a, Number b) { return select(a, b, Number{0}); }
Number Algebra::either(Number a, Number b) { return select(a, Number{1}, b); }

Number Algebra::select(Number condition, Number a, Number b) {
  if (!condition.is_term) return condition.value != 0 ? a : b;
  return a == b ? a : domain_.select(condition, a, b);
}

Number Algebra::equal(const Value& a, const Value& b) {
  if (a.is_lost || b.is_lost) throw Unsupported{};
  if (!a.list && !b.list) return equal(a.number, b.number);
  if (a.items().size() != b.items().size()) return {0};
  Number all{1};
  for (std::size_t i = 0; i < a.list->size() && !all.is(0); ++i) all = both(all, equal((*a.list)[i], (*b.list)[i]));
  return all;
}

Value Algebra::select(Number condition, const Value& a, const Value& b) {
  if (!condition.is_term) return condition.value != 0 ? a : b;
  Value merged = a;
  merged.is_there = select(condition, a.is_there, b.is_there);
  merged.is_lost = a.is_lost || b.is_lost || !a.list != !b.list;
  if (merged.is_lost) return merged;
  merged.number = select(condition, a.number, b.number);
  if (a.list == b.list) return merged;
  std::vector<Value> items;
  for (std::size_t i = 0; i < std::max(a.list->size(), b.list->size()); ++i) {
    Value absent = (i < a.list->size() ? *a.list : *b.list)[i];
    absent.is_there = {0};
    items.push_back(
        select(condition, i < a.list->size() ? (*a.list)[i] : absent, i < b.list->size() ? (*b.list)[i] : absent));
  }
  merged.list = Value::of(std::move(items)).list;
  return merged;
}

Number Algebra::has(const Value& list, const Value& wanted) {
  Number found;
  for (const Value& item : list.possible_items()) {
    if (!item.is_there.is(0)) found = either(found, both(item.is_there, equal(item, wanted)));
  }
  return found;
}

Number Algebra::count(const Value& list, const Value& wanted) {
  Number found;
  for (const Value& item : list.possible_items()) found = sum(found, both(item.is_there, equal(item, wanted)));
  return found;
}

Number Algebra::in_a_row(const Value& grid, const Value& wanted, std::int64_t length) {
  const std::vector<Value>& rows = grid.items();
  const std::int64_t width = rows.empty() ? 0 : std::ssize(rows[0].items());
  if (std::ranges::any_of(rows, [&](const Value& row) { return std::ssize(row.items()) != width; }))
    throw Unsupported{};
  const auto holds = [&](std::int64_t r, std::int64_t c) {
    if (r >= std::ssize(rows) || c < 0 || c >= width) return Number{0};
    return equal((*rows[static_cast<std::size_t>(r)].list)[static_cast<std::size_t>(c)], wanted);
  };
  Number found{length <= 0 ? 1 : 0};
  for (std::int64_t start = 0; start < std::ssize(rows) * width; ++start) {
    for (const auto& [down, right] : {std::pair{0, 1}, {1, -1}, {1, 0}, {1, 1}}) {
      Number all{1};
      for (std::int64_t i = 0; i < length && !all.is(0); ++i)
        all = both(all, holds(start / width + i * down, start % width + i * right));
      found = either(found, all);
    }
  }
  return found;
}

std::vector<Number> Algebra::choices(Number index, std::size_t size) {
  std::vector<Number> conditions(size);
  for (std::int64_t i = 0; i < std::ssize(conditions); ++i)
    conditions[static_cast<std::size_t>(i)] = either(equal(index, {i}), equal(index, {i - std::ssize(conditions)}));
  return conditions;
}

}  // namespace zermelo::symbolic
