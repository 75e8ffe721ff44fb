#include "lang/builtins.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace zermelo::lang {
namespace {

using enum Builtin;
constexpr int kMany = 1000;

constexpr Signature kFunctions[] = {
    {Abs, "abs", 1, 1, "", "i-i"},
    {Gcd, "gcd", 2, kMany, "", "i-i"},
    {Lcm, "lcm", 2, kMany, "", "i-i"},
    {Isqrt, "isqrt", 1, 1, "", "i-i"},
    {Popcount, "popcount", 1, 1, "", "i-i"},
    {BitLength, "bit_length", 1, 1, "", "i-i"},
    {IsPrime, "is_prime", 1, 1, "", "i-b"},
    {Divisors, "divisors", 1, 1, "", "i-l"},
    {PrimeFactors, "prime_factors", 1, 1, "", "i-l"},
    {Digits, "digits", 1, 1, "", "i-l"},
    {Pow, "pow", 2, 3, "", "i-i"},
    {Bin, "bin", 1, 1, "", "i-s"},
    {Chr, "chr", 1, 1, "", "i-s"},
    {Ord, "ord", 1, 1, "", "s-i"},
    {Int, "int", 1, 2},
    {Bool, "bool", 1, 1},
    {Str, "str", 1, 1},
    {Len, "len", 1, 1},
    {List, "list", 0, 1},
    {Range, "range", 1, 3, "", "i-l"},
    {Reversed, "reversed", 1, 1},
    {Enumerate, "enumerate", 1, 2, "start="},
    {Zip, "zip", 1, 16},
    {Sorted, "sorted", 1, 1, "reverse="},
    {Distinct, "distinct", 1, 1},
    {All, "all", 1, 1},
    {Any, "any", 1, 1},
    {Sum, "sum", 1, 2, "start="},
    {Min, "min", 1, kMany, "default="},
    {Max, "max", 1, kMany, "default="},
    {Xor, "xor", 1, 1},
    {Mex, "mex", 1, 1},
    {Subsets, "subsets", 1, 2},
    {Lists, "lists", 2, 2},
    {Bags, "bags", 2, 2},
    {Strings, "strings", 2, 2},
    {Components, "components", 1, 1},
    {Mirror, "mirror", 1, 1},
    {Flip, "flip", 1, 1},
    {Transpose, "transpose", 1, 1},
    {CountCells, "count", 2, 2},
    {InARow, "in_a_row", 3, 3},
    {Regions, "regions", 2, 2},
    {ReadInt, "read_int", 0, 0, "", "-i"},
    {ReadInts, "read_ints", 1, 1, "", "i-l"},
    {ReadWord, "read_word", 0, 0, "", "-s"},
    {AtEnd, "at_end", 0, 0, "", "-b"},
    {Print, "print", 0, kMany, "sep= end="},
    {Outcome, "outcome", 0, kMany, "turn="},
    {Distance, "distance", 0, kMany, "turn="},
    {Grundy, "grundy", 0, kMany, "turn="},
    {Margin, "margin", 0, kMany, "turn="},
    {At, "at", 0, kMany, "turn="},
    {Moves, "moves", 0, kMany, "turn="},
    {BestMoves, "best_moves", 0, kMany, "turn="},
    {Parts, "parts", 1, 1, "turn="},
    {SubtractionSet, "$subtraction_set", 1, 1},
    {OctalDigits, "$octal_digits", 1, 1, "", "s-l"},
};

constexpr Signature kMethods[] = {
    {Append, "append", 2, 2},
    {Extend, "extend", 2, 2},
    {Insert, "insert", 3, 3},
    {Pop, "pop", 1, 2},
    {Remove, "remove", 2, 2},
    {Reverse, "reverse", 1, 1},
    {Sort, "sort", 1, 1, "reverse="},
    {Replace, "replace", 3, 4},
    {ReplaceText, "replace", 3, 4, "", "sssi-s"},  // the type checker picks it when the receiver is text
    {Count, "count", 2, 4},
    {Index, "index", 2, 4},
    {Find, "find", 2, 4, "", "ssi-i"},
    {Join, "join", 2, 2},
    {StartsWith, "startswith", 2, 2, "", "s-b"},
    {EndsWith, "endswith", 2, 2, "", "s-b"},
    {BitLength, "bit_length", 1, 1, "", "i-i"},
};

struct Advice {
  std::string_view names;
  const char* text;
};

constexpr Advice kAdvice[] = {
    {"set frozenset add discard", "there are no sets: use a list, and distinct(xs) to sort it and drop repeats"},
    {"dict get keys values items", "there are no dicts: use a list, or a list of pairs"},
    {"map filter lambda", "use a comprehension, such as [f(x) for x in xs if x > 0]"},
    {"round sqrt math", "there are no floats or modules: see //, isqrt, gcd and lcm"},
    {"float inf", "there are no floats: '//' divides, and 10**18 can stand for infinity"},
    {"strip rstrip lstrip", "read_word() gives a token without spaces"},
    {"upper lower isdigit isalpha isupper islower", "compare letters, as in 'a' <= c <= 'z', or use ord and chr"},
    {"rfind rindex", "search the reversed text: s[::-1].find(...)"},
    {"format", "join text with + and str(x), or give print several arguments"},
    {"exit quit", "'return' ends main"},
    {"input sys split", "read tokens with read_int(), read_ints(k) and read_word()"},
    {"tuple", "lists can be compared and stored in a position, so a list will do"},
    {"copy deepcopy", "lists are values: assigning one copies it"},
    {"clear", "assign [] instead"},
    {"divmod", "write a // b, a % b"},
    {"next", "take [...][0], or use min(..., default=...)"},
    {"itertools combinations product permutations", "see subsets(seq, sizes), lists(values, sizes) and bags"},
    {"None null", "there is no None: use a value such as -1 or []"},
    {"key", "there is no key=: sort or compare tuples whose first member is the key"},
    {"import from", "there are no imports: gcd, isqrt and the other built-ins are always there"},
    {"class", "there are no classes: use tuples"},
    {"global nonlocal", "helpers read params, consts and state as they are, and change none of them"},
    {"try except finally raise", "there are no exceptions: use assert to stop, or require to drop a move"},
    {"yield", "build a list and return it"},
    {"is", "compare with == or !="},
};

const Signature* find_in(std::span<const Signature> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Signature::name);
  return found == table.end() ? nullptr : &*found;
}

std::vector<std::string> names_in(std::span<const Signature> table) {
  std::vector<std::string> names;
  for (const Signature& signature : table) {
    if (!signature.name.starts_with('$')) names.emplace_back(signature.name);
  }
  return names;
}

}  // namespace

const Signature* find_function(std::string_view name) {
  // "$len" is the built-in even where the rules have shadowed "len".
  const Signature* found = find_in(kFunctions, name);
  return found == nullptr && name.starts_with('$') ? find_in(kFunctions, name.substr(1)) : found;
}

const Signature* find_method(std::string_view name) { return find_in(kMethods, name); }

const Signature& signature_of(Builtin builtin) {
  const auto* found = std::ranges::find(kFunctions, builtin, &Signature::builtin);
  return found != std::end(kFunctions) ? *found : *std::ranges::find(kMethods, builtin, &Signature::builtin);
}

std::vector<std::string> function_names() { return names_in(kFunctions); }
std::vector<std::string> method_names() { return names_in(kMethods); }

std::string advice_for(std::string_view name) {
  for (const Advice& advice : kAdvice) {
    const std::vector<std::string> names = split(advice.names, ' ');
    if (std::ranges::find(names, name) != names.end()) return advice.text;
  }
  return "";
}

}  // namespace zermelo::lang
