#pragma once

#include <functional>
#include <span>

#include "base/datum.hpp"

namespace zermelo::laws {

using Int = std::int64_t;
using List = std::vector<Int>;
using Arguments = std::span<const Datum>;

/// What a formula gives where it would fault, or pass 64 bits.
constexpr Int kUndefined = INT64_MIN;

/// How tightly an expression binds. Bit operators always get brackets, since few people remember how they rank.
enum class Level : std::uint8_t { Conditional, Or, And, Compare, Bits, Sum, Product, Atom };

/// An expression in the rules language.
struct Spelling {
  std::string text;
  Level level = Level::Atom;
};

/// How to spell an operation: {0}, {1} and {2} are its operands, in brackets if they bind looser than `least`.
struct Form {
  std::string_view pattern;
  Level level = Level::Atom;
  std::array<Level, 3> least = {};
};
Spelling spell(const Form& form, const std::vector<Spelling>& operands);

/// A cost is a description's length, in units of about two thirds of a bit. The cheapest law is the simplest.
constexpr double kCostOfABit = 1.5;
int cost_of_number(Int value);

/// A candidate. One that fits is read back from its text, and becomes a Law: see laws/law.hpp.
struct Formula : Spelling {
  int cost = 0;
  std::function<Int(Arguments)> at;
  bool is_leaf = false;  // no larger term or condition is made from it
};

struct ListFormula : Spelling {
  int cost = 0;
  /// False where it is undefined.
  std::function<bool(Arguments, List&)> at;
};

/// A condition and its negation. Each gives 1 or 0.
struct Test {
  Formula holds;
  Formula fails;

  Test operator!() const { return {fails, holds}; }
};

Formula number(Int value);
Spelling list_of(const std::vector<Spelling>& items);

enum class Comparison : std::uint8_t { Equal, AtMost };
Test compare(const Formula& left, Comparison comparison, const Formula& right);
/// A formula that already gives 1 or 0.
Test test_of(const Formula& truth, const Spelling& negation);

}  // namespace zermelo::laws
