#pragma once

#include <random>

#include "laws/cases/sweep_runner.hpp"

namespace zermelo::guess {

/// The greatest magnitude or length in a point.
std::uint64_t size_of(std::span<const Datum> point);
/// The greatest magnitude of an int in a value.
std::uint64_t largest_number_in(const Datum& value);

/// With each int in it times `factor`, plus `rise`.
Datum stretched(const Datum& value, std::int64_t factor, std::int64_t rise);

/// The members of both, unless they are numbers or tuples: then the second.
Datum joined(const Datum& first, const Datum& second);

/// Whether it is a list of texts or of lists, which are all as long and not empty.
bool is_a_table(const Datum& value);
Datum with_a_column_doubled(const Datum& table, std::size_t column);

/// Makes points from other points at random, alike on every machine. The rules may refuse what it makes.
class Mutator {
 public:
  /// `constants` are numbers near which a law may change its ways. With `cases`, it makes only points that those
  /// give, and leaves a point as it is if they give none.
  explicit Mutator(std::vector<std::int64_t> constants, CaseSource* cases = nullptr)
      : constants_(std::move(constants)), cases_(cases) {}

  void keep_to(CaseSource* cases) { cases_ = cases; }

  std::uint64_t below(std::uint64_t count) { return random_() % count; }
  template <class Items>
  const auto& one_of(const Items& items) {
    return *std::next(items.begin(), static_cast<std::ptrdiff_t>(below(items.size())));
  }

  /// A point nearby, or a few times larger.
  Point mutated(Point point);
  /// The same, whether or not it is among the cases.
  Point freely_mutated(Point point);
  /// One in which some numbers are near `number`, or else have as many bits.
  Point enlarged(Point point, std::int64_t number, bool is_near);
  /// One in which the greatest number of these variables is about `size`.
  Point scaled(Point point, const std::vector<std::size_t>& variables, std::int64_t size);
  /// One in which a collection has from half of `length` members to all, unless it is empty or they must differ.
  Point lengthened(Point point, std::size_t variable, std::int64_t length);
  /// One whose numbers are at most `size`, and whose lists are at most `length` long. They often keep their order.
  Point shrunken(const Point& point, std::int64_t size, std::size_t length);

 private:
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(below(static_cast<std::uint64_t>(high - low) + 1));
  }
  Datum mutated(const Datum& value, const std::vector<std::int64_t>& others);
  std::int64_t mutated(std::int64_t number, const std::vector<std::int64_t>& others);
  std::vector<Datum> mutated_members(const Datum& value, const std::vector<std::int64_t>& others);
  Datum shortened(const Datum& value, std::size_t length);

  std::vector<std::int64_t> constants_;
  CaseSource* cases_;
  std::mt19937_64 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same input must give the same law
};

}  // namespace zermelo::guess
