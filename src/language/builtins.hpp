#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/runtime/indices.hpp"

namespace zermelo::lang {

// The built-ins that are written in C++, with the columns of a Signature. The others are in library/, and
// CONTRIBUTING.md says how to add one.
// Two have no name here: Ask goes by the name of each ValueKind, and ReplaceText is `.replace` on text.
// clang-format off
#define ZERMELO_BUILTINS(X) \
  X(None,           "",                       None,        0, 0,     "",          "") \
  X(Abs,            "abs",                    Number,      1, 1,     "",          "i-i") \
  X(Gcd,            "gcd",                    Number,      2, kMany, "",          "i-i") \
  X(Lcm,            "lcm",                    Number,      2, kMany, "",          "i-i") \
  X(Isqrt,          "isqrt",                  Number,      1, 1,     "",          "i-i") \
  X(Popcount,       "popcount .bit_count",    Number,      1, 1,     "",          "i-i") \
  X(BitLength,      "bit_length .bit_length", Number,      1, 1,     "",          "i-i") \
  X(IsPrime,        "is_prime",               Number,      1, 1,     "",          "i-b") \
  X(Divisors,       "divisors",               Number,      1, 1,     "",          "i-l") \
  X(PrimeFactors,   "prime_factors",          Number,      1, 1,     "",          "i-l") \
  X(Digits,         "digits",                 Number,      1, 1,     "",          "i-l") \
  X(Pow,            "pow",                    Number,      2, 3,     "",          "i-i") \
  X(Bin,            "bin",                    Text,        1, 1,     "",          "i-s") \
  X(Chr,            "chr",                    Text,        1, 1,     "",          "i-s") \
  X(Ord,            "ord",                    Text,        1, 1,     "",          "s-i") \
  X(Int,            "int",                    Text,        1, 2,     "",          "") \
  X(Bool,           "bool",                   Text,        1, 1,     "",          "") \
  X(Str,            "str",                    Text,        1, 1,     "",          "") \
  X(Join,           ".join",                  Text,        2, 2,     "",          "") \
  X(Find,           ".find",                  Text,        2, 4,     "",          "ssi-i") \
  X(StartsWith,     ".startswith",            Text,        2, 2,     "",          "s-b") \
  X(EndsWith,       ".endswith",              Text,        2, 2,     "",          "s-b") \
  X(Words,          "$words",                 Text,        1, 1,     "",          "") \
  X(Len,            "len",                    Sequence,    1, 1,     "",          "") \
  X(List,           "list",                   Sequence,    0, 1,     "",          "") \
  X(Range,          "range",                  Sequence,    1, 3,     "",          "i-l") \
  X(Reversed,       "reversed",               Sequence,    1, 1,     "",          "") \
  X(Enumerate,      "enumerate",              Sequence,    1, 2,     "start=",    "") \
  X(Zip,            "zip",                    Sequence,    1, 16,    "",          "") \
  X(Sorted,         "sorted",                 Sequence,    1, 1,     "reverse=",  "") \
  X(Distinct,       "distinct",               Sequence,    1, 1,     "",          "") \
  X(All,            "all",                    Sequence,    1, 1,     "",          "") \
  X(Any,            "any",                    Sequence,    1, 1,     "",          "") \
  X(Sum,            "sum",                    Sequence,    1, 2,     "start=",    "") \
  X(Min,            "min",                    Sequence,    1, kMany, "default=",  "") \
  X(Max,            "max",                    Sequence,    1, kMany, "default=",  "") \
  X(Xor,            "xor",                    Sequence,    1, 1,     "",          "") \
  X(Mex,            "mex",                    Sequence,    1, 1,     "",          "") \
  X(Count,          ".count",                 Sequence,    2, 4,     "",          "") \
  X(Index,          ".index",                 Sequence,    2, 4,     "",          "") \
  X(Components,     "components",             Sequence,    1, 1,     "",          "") \
  X(Items,          "$items",                 Sequence,    1, 1,     "",          "") \
  X(AsTuple,        "$as_tuple",              Conversion,  1, 1,     "",          "") \
  X(AsDeque,        "$as_deque",              Conversion,  1, 1,     "",          "") \
  X(AsIterator,     "$as_iterator",           Conversion,  1, 1,     "",          "") \
  X(AsSet,          "$as_set",                Conversion,  1, 1,     "",          "") \
  X(AsFrozenSet,    "$as_frozenset",          Conversion,  1, 1,     "",          "") \
  X(AsDict,         "$as_dict",               Conversion,  1, 1,     "",          "") \
  X(AsCounter,      "$as_counter",            Conversion,  1, 1,     "",          "") \
  X(WithFallback,   "$with_fallback",         Conversion,  1, 1,     "",          "") \
  X(Subsets,        "subsets",                Choice,      1, 2,     "",          "") \
  X(Lists,          "lists",                  Choice,      2, 2,     "",          "") \
  X(Bags,           "bags",                   Choice,      2, 2,     "",          "") \
  X(Strings,        "strings",                Choice,      2, 2,     "",          "") \
  X(Combinations,   "$pick_subsets",          Choice,      2, 2,     "",          "") \
  X(Multisets,      "$pick_multisets",        Choice,      2, 2,     "",          "") \
  X(Product,        "$pick_lists",            Choice,      2, 2,     "",          "") \
  X(Permutations,   "$pick_permutations",     Choice,      2, 2,     "",          "") \
  X(Mirror,         "mirror",                 Grid,        1, 1,     "",          "") \
  X(Flip,           "flip",                   Grid,        1, 1,     "",          "") \
  X(Transpose,      "transpose",              Grid,        1, 1,     "",          "") \
  X(CountCells,     "count",                  Grid,        2, 2,     "",          "") \
  X(InARow,         "in_a_row",               Grid,        3, 3,     "",          "") \
  X(Regions,        "regions",                Grid,        2, 2,     "",          "") \
  X(Append,         ".append",                Edit,        2, 2,     "",          "") \
  X(Extend,         ".extend",                Edit,        2, 2,     "",          "") \
  X(Insert,         ".insert",                Edit,        3, 3,     "",          "") \
  X(Pop,            ".pop",                   Edit,        1, 2,     "",          "") \
  X(Remove,         ".remove",                Edit,        2, 2,     "",          "") \
  X(Reverse,        ".reverse",               Edit,        1, 1,     "",          "") \
  X(Sort,           ".sort",                  Edit,        1, 1,     "reverse=",  "") \
  X(Replace,        ".replace",               Edit,        3, 4,     "",          "") \
  X(Add,            ".add",                   Edit,        2, 2,     "",          "") \
  X(Discard,        ".$discard",              Edit,        2, 2,     "",          "") \
  X(ReplaceText,    "",                       Text,        3, 4,     "",          "sssi-s") \
  X(ReadInt,        "read_int",               InputOutput, 0, 0,     "",          "-i") \
  X(ReadInts,       "read_ints",              InputOutput, 1, 1,     "",          "i-l") \
  X(ReadWord,       "read_word",              InputOutput, 0, 0,     "",          "-s") \
  X(ReadLine,       "$read_line",             InputOutput, 0, 0,     "",          "-s") \
  X(ReadLineNumbers, "$line_numbers",          InputOutput, 0, 0,     "",          "-l") \
  X(ReadAnyNumbers, "$any_line_numbers",      InputOutput, 0, 0,     "",          "-l") \
  X(AtEnd,          "at_end",                 InputOutput, 0, 0,     "",          "-b") \
  X(Print,          "print",                  InputOutput, 0, kMany, "sep= end= flush=", "") \
  X(Ask,            "",                       Query,       0, kMany, "turn=",     "") \
  X(At,             "at",                     Query,       0, kMany, "turn=",     "") \
  X(Moves,          "moves",                  Query,       0, kMany, "turn=",     "") \
  X(BestMoves,      "best_moves",             Query,       0, kMany, "turn=",     "") \
  X(Parts,          "parts",                  Query,       1, 1,     "turn=",     "") \
  X(ParseValue,     "parse_value",            Value,       1, 1,     "",          "") \
  X(Temperature,    "temperature",            Value,       1, 1,     "",          "") \
  X(Mean,           "mean",                   Value,       1, 1,     "",          "") \
  X(Reduced,        "reduced",                Value,       1, 1,     "",          "") \
  X(Times,          "times",                  Value,       2, 2,     "",          "") \
  X(Cool,           "cool",                   Value,       2, 2,     "",          "") \
  X(Heat,           "heat",                   Value,       2, 2,     "",          "") \
  X(Overheat,       "overheat",               Value,       3, 3,     "",          "") \
  X(Norton,         "norton",                 Value,       2, 2,     "",          "") \
  X(OrdinalSum,     "ordinal_sum",            Value,       2, 2,     "",          "") \
  X(ValueOperator,  "$value_operator",        Value,       3, 3,     "",          "") \
  X(SubtractionSet, "$subtraction_set",       Sequence,    1, 1,     "",          "") \
  X(OctalDigits,    "$octal_digits",          Text,        1, 1,     "",          "s-l")
// clang-format on

enum class Builtin : std::uint8_t {
#define ZERMELO_BUILTIN_NAME(builtin, ...) builtin,
  ZERMELO_BUILTINS(ZERMELO_BUILTIN_NAME)
#undef ZERMELO_BUILTIN_NAME
};

/// The evaluator has a file for each of the first six: operations_numbers.cpp, _text, _lists, _choices, _grids and
/// _collections.
enum class Group : std::uint8_t {
  None,
  Number,
  Text,
  Sequence,
  Choice,
  Grid,
  Conversion,
  Edit,
  InputOutput,
  Query,
  Value
};

/// How a built-in is called. A method's receiver counts as its first argument.
struct Signature {
  Builtin builtin;
  std::string_view names;  // with spaces between; a method's starts with a dot, and one that users cannot write with $
  Group group;
  int least;
  int most;
  std::string_view keywords = {};  // each followed by "="
  /// For a built-in over ints and text alone: a letter for each argument (i, s), "-", and the result (i, b, s, or
  /// l for a list of ints). The last argument's letter repeats.
  std::string_view types = {};
};

const Signature& signature_of(Builtin builtin);
inline Group group_of(Builtin builtin) { return signature_of(builtin).group; }
inline bool changes_receiver(Builtin builtin) { return group_of(builtin) == Group::Edit; }
inline bool is_choice(Builtin builtin) { return group_of(builtin) == Group::Choice; }
inline bool is_conversion(Builtin builtin) { return group_of(builtin) == Group::Conversion; }
inline bool is_input_output(Builtin builtin) { return group_of(builtin) == Group::InputOutput; }
inline bool is_on_values(Builtin builtin) { return group_of(builtin) == Group::Value; }
inline bool is_query(Builtin builtin) { return group_of(builtin) == Group::Query; }

/// For one of Group::Choice, which indices it picks, and whether it first drops the repeats among its values.
zr::Choice choice_of(Builtin builtin);
bool picks_distinct_values(Builtin builtin);

const Signature* find_function(std::string_view name);
const Signature* find_method(std::string_view name);
std::vector<std::string> function_names();
std::vector<std::string> method_names();

/// What to write instead of a Python name that the language lacks; empty if there is no advice.
std::string advice_for(std::string_view name);

}  // namespace zermelo::lang
