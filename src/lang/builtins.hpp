#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace zermelo::lang {

// clang-format off
enum class Builtin : std::uint8_t {
  None,
  Abs, Gcd, Lcm, Isqrt, Popcount, BitLength, IsPrime, Divisors, PrimeFactors, Digits, Pow,
  Bin, Chr, Ord, Int, Bool, Str, Join, Find, StartsWith, EndsWith, ReplaceText,
  Len, List, Range, Reversed, Enumerate, Zip, Sorted, Distinct, All, Any, Sum, Min, Max, Xor, Mex, Count, Index,
  Subsets, Lists, Bags, Strings, Components,
  Mirror, Flip, Transpose, CountCells, InARow, Regions,
  Append, Extend, Insert, Pop, Remove, Reverse, Sort, Replace,
  ReadInt, ReadInts, ReadWord, AtEnd, Print,
  Outcome, Distance, Grundy, Margin, At, Moves, BestMoves, Parts,
  SubtractionSet, OctalDigits,
};
// clang-format on

inline bool changes_receiver(Builtin builtin) { return builtin >= Builtin::Append && builtin <= Builtin::Replace; }
inline bool is_choice(Builtin builtin) { return builtin >= Builtin::Subsets && builtin <= Builtin::Strings; }
inline bool is_input_output(Builtin builtin) { return builtin >= Builtin::ReadInt && builtin <= Builtin::Print; }
inline bool is_query(Builtin builtin) { return builtin >= Builtin::Outcome && builtin <= Builtin::Parts; }
inline bool is_value_query(Builtin builtin) { return builtin >= Builtin::Outcome && builtin <= Builtin::Margin; }

/// How a built-in is called. A method's receiver counts as its first argument.
struct Signature {
  Builtin builtin;
  std::string_view name;
  int least;
  int most;
  std::string_view keywords = {};  // each followed by "="
  /// For a built-in over ints and text alone: a letter for each argument (i, s), "-", and the result (i, b, s, or
  /// l for a list of ints). The last argument's letter repeats.
  std::string_view types = {};
};

const Signature* find_function(std::string_view name);
const Signature* find_method(std::string_view name);
const Signature& signature_of(Builtin builtin);
std::vector<std::string> function_names();
std::vector<std::string> method_names();

/// What to write instead of a Python name that the language lacks; empty if there is no advice.
std::string advice_for(std::string_view name);

}  // namespace zermelo::lang
