#include "engines/game/numbering.hpp"

#include <algorithm>

#include "engines/game/digit_numbering.hpp"

namespace zermelo {
namespace {

using Kind = Shape::Kind;
using Count = std::optional<std::uint64_t>;

Count times(Count a, Count b) {
  std::int64_t product = 0;
  return a && b && !__builtin_mul_overflow(*a, *b, &product) ? Count(product) : std::nullopt;
}

/// A grid is numbered as the list of its rows.
Shape without_grids(Shape shape) {
  for (Shape& item : shape.items) item = without_grids(item);
  if (shape.kind != Kind::Grid) return shape;
  return {.kind = Kind::List,
          .size = shape.size,
          .items = {{.kind = Kind::List, .size = shape.columns, .items = shape.items}}};
}

bool is_finite(const Shape& shape) {
  if (shape.is_bounded() || (shape.kind == Kind::Set && shape.element().is_bounded())) return true;
  return shape.kind != Kind::Ring && (shape.kind == Kind::Tuple || shape.is_sized()) &&
         std::ranges::all_of(shape.items, is_finite);
}

Count count_of(const Shape& shape) {
  if (shape.is_bounded()) {
    if (shape.high < shape.low) return 0;
    return zr::span_of(shape.low, shape.high) < INT64_MAX ? Count(zr::span_of(shape.low, shape.high) + 1)
                                                          : std::nullopt;
  }
  if (const unsigned bits = shape.bitmap_size().value_or(64); shape.kind == Kind::Set)
    return bits < 63 ? Count(std::uint64_t{1} << bits) : std::nullopt;
  if (!is_finite(shape)) return std::nullopt;
  Count each = 1;
  for (const Shape& item : shape.items) each = times(each, count_of(item));
  if (shape.kind == Kind::Tuple || !each) return each;
  if (shape.kind == Kind::Bag) return bag_count(static_cast<std::uint64_t>(shape.size), *each);
  Count total = 1;
  for (std::int64_t i = 0; i < shape.size && total; ++i) total = times(total, each);
  return total;
}

const Shape& item_of(const Shape& shape, std::size_t index) {
  return shape.items[shape.kind == Kind::Tuple ? index : 0];
}

std::uint64_t rank_of(const Datum& value, const Shape& shape) {
  if (shape.is_bounded()) return zr::span_of(shape.low, value.number());
  if (shape.kind == Kind::Set) return bitmap_of(value, shape);
  std::vector<std::uint64_t> codes;
  for (const Datum& item : value.items()) codes.push_back(rank_of(item, item_of(shape, codes.size())));
  if (shape.kind == Kind::Bag) {
    std::ranges::sort(codes);
    return rank_bag(codes);
  }
  std::uint64_t rank = 0;
  for (std::size_t i = codes.size(); i-- > 0;) rank = rank * count_of(item_of(shape, i)).value() + codes[i];
  return rank;
}

Datum value_of(std::uint64_t rank, const Shape& shape) {
  if (shape.is_bounded()) return shape.low + static_cast<std::int64_t>(rank);
  if (shape.kind == Kind::Set) return set_from_bitmap(rank, shape);
  const std::size_t size = shape.kind == Kind::Tuple ? shape.items.size() : static_cast<std::size_t>(shape.size);
  std::vector<Datum> items;
  if (shape.kind == Kind::Bag) {
    for (const std::uint64_t code : unrank_bag(rank, size, count_of(shape.element()).value())) {
      items.push_back(value_of(code, shape.element()));
    }
    std::sort(items.begin(), items.end());
  }
  while (items.size() < size) {
    const Shape& item = item_of(shape, items.size());
    items.push_back(value_of(rank % count_of(item).value(), item));
    rank /= count_of(item).value();
  }
  return Datum::list(std::move(items));
}

/// Handles every finite type, such as a bag of tuples, by way of the position's values.
class ValueNumbering : public Numbering {
 public:
  ValueNumbering(const Packing& packing, Shape whole, std::uint64_t count)
      : packing_(packing), whole_(std::move(whole)), count_(count), turns_(packing.partizan() ? 2 : 1) {}

  std::uint64_t count() const override { return count_; }

  std::uint64_t rank(KeyView key) const override {
    const auto turn = static_cast<std::uint64_t>(packing_.partizan() ? turn_of(key) : 0);
    return rank_of(Datum::tuple(packing_.decode(key)), whole_) * turns_ + turn;
  }

  void unrank(std::uint64_t first, std::size_t count, Buffer<Word>& keys) const override {
    for (std::uint64_t rank = first; rank < first + count; ++rank) {
      keys.append(packing_.encode(value_of(rank / turns_, whole_).items(), static_cast<int>(rank % turns_)));
    }
  }

 private:
  const Packing& packing_;
  Shape whole_;
  std::uint64_t count_;
  std::uint64_t turns_;
};

}  // namespace

bool has_finite_types(const Packing& packing) {
  return std::ranges::all_of(packing.fields(),
                             [](const Field& field) { return is_finite(without_grids(field.shape)); });
}

std::unique_ptr<Numbering> make_numbering(const Packing& packing) {
  Shape whole;
  whole.kind = Kind::Tuple;
  for (const Field& field : packing.fields()) whole.items.push_back(without_grids(field.shape));
  const Count count = times(count_of(whole), packing.partizan() ? 2 : 1);
  if (!count) return nullptr;
  if (!packing.digits().empty()) return std::make_unique<DigitNumbering>(packing.digits());
  return std::make_unique<ValueNumbering>(packing, std::move(whole), *count);
}

}  // namespace zermelo
