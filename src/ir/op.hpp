#pragma once

#include <cstdint>
#include <string_view>

namespace zermelo::ir {

// Every operation of the IR: its name, its traits (an Effect, and kView and kOwns for the flags of OpInfo), and the C++
// that does it with src/runtime. In the C++, {0} to {5} are the operands, {all} is all of them, {site} is where a fault
// is reported and {type} is the result's type. The last column is the C++ for an operation that is proved not to fault,
// where that is quicker. With no C++, the writer has a case of its own; but Each, Least and Greatest, which speak of
// all the numbers in some data, appear only in proofs. Take empties a place in a Local, which must be assigned before
// it is read again.
// clang-format off
#define ZERMELO_OPS(X) \
  X(Constant,       "",                kView,           "", "") \
  X(Local,          "",                kView,           "", "") \
  X(Field,          "",                kView,           "", "") \
  X(Param,          "",                kView,           "", "") \
  X(Const,          "",                kView | kFaults, "", "") \
  X(Turn,           "turn",            kPlain,          "turn", "") \
  X(Call,           "",                kFaults,         "", "") \
  X(Convert,        "convert",         kPlain,          "", "") \
  X(Add,            "+",               kOverflows,      "add({all}, {site})", "{0} + {1}") \
  X(Subtract,       "-",               kOverflows,      "subtract({all}, {site})", "{0} - {1}") \
  X(Multiply,       "*",               kOverflows,      "multiply({all}, {site})", "{0} * {1}") \
  X(Divide,         "//",              kFaults,         "divide({all}, {site})", "divide_naturals({all})") \
  X(Modulo,         "%",               kFaults,         "modulo({all}, {site})", "modulo_naturals({all})") \
  X(Power,          "power",           kFaults,         "power({all}, {site})", "") \
  X(BitAnd,         "&",               kPlain,          "{0} & {1}", "") \
  X(BitOr,          "|",               kPlain,          "{0} | {1}", "") \
  X(BitXor,         "^",               kPlain,          "{0} ^ {1}", "") \
  X(Invert,         "invert",          kPlain,          "~{0}", "") \
  X(ShiftLeft,      "<<",              kFaults,         "shift_left({all}, {site})", "") \
  X(ShiftRight,     ">>",              kFaults,         "shift_right({all}, {site})", "") \
  X(Abs,            "abs",             kOverflows,      "absolute({0}, {site})", "{0} < 0 ? -{0} : {0}") \
  X(Min,            "min",             kPlain,          "{1} < {0} ? {1} : {0}", "") \
  X(Max,            "max",             kPlain,          "{1} > {0} ? {1} : {0}", "") \
  X(Gcd,            "gcd",             kOverflows,      "common_factor({all}, {site})", "") \
  X(Lcm,            "lcm",             kOverflows,      "common_multiple({all}, {site})", "") \
  X(Natural,        "natural",         kFaults,         "natural({0}, {site})", "{0}") \
  X(NonzeroStep,    "nonzero",         kFaults,         "nonzero_step({0}, {site})", "") \
  X(Isqrt,          "isqrt",           kPlain,          "square_root({0})", "") \
  X(Popcount,       "popcount",        kPlain,          "popcount({0})", "") \
  X(BitLength,      "bit_length",      kPlain,          "bit_length({0})", "") \
  X(IsPrime,        "is_prime",        kPlain,          "is_prime({0})", "") \
  X(Divisors,       "divisors",        kPlain,          "divisors({0})", "") \
  X(PrimeFactors,   "prime_factors",   kPlain,          "prime_factors({0})", "") \
  X(Digits,         "digits",          kPlain,          "digits({0})", "") \
  X(Equal,          "==",              kPlain,          "equal({all})", "") \
  X(NotEqual,       "!=",              kPlain,          "!equal({all})", "") \
  X(Less,           "<",               kPlain,          "less({0}, {1})", "") \
  X(LessEqual,      "<=",              kPlain,          "!less({1}, {0})", "") \
  X(Greater,        ">",               kPlain,          "less({1}, {0})", "") \
  X(GreaterEqual,   ">=",              kPlain,          "!less({0}, {1})", "") \
  X(Not,            "not",             kPlain,          "!{0}", "") \
  X(And,            "and",             kPlain,          "", "") \
  X(Or,             "or",              kPlain,          "", "") \
  X(Select,         "select",          kPlain,          "", "") \
  X(Through,        "..",              kView,           "inclusive_range({all})", "") \
  X(Steps,          "range",           kView,           "exclusive_range({all})", "") \
  X(RangeLength,    "len",             kOverflows,      "length_of({0}, {site})", "") \
  X(RangeItem,      "item",            kFaults,         "{0}[offset({1}, length_of({0}, {site}), {site})]", "") \
  X(InRange,        "in",              kPlain,          "{1}.contains({0})", "") \
  X(Choices,        "choices",         kPlain,          "", "") \
  X(List,           "",                kPlain,          "", "") \
  X(Tuple,          "",                kPlain,          "", "") \
  X(Member,         "",                kView,           "", "") \
  X(Length,         "len",             kPlain,          "{0}.size()", "") \
  X(Index,          "",                kView | kFaults, "{0}[offset({1}, {0}.size(), {site})]", "{0}[{1}]") \
  X(Offset,         "offset",          kFaults,         "offset({all}, {site})", "{0}") \
  X(Clamp,          "clamp",           kPlain,          "clamp_index({all})", "") \
  X(Slice,          "slice",           kView,           "slice({0}, Bound{{{1}, true}}, Bound{{{2}, true}})", "") \
  X(SteppedSlice,   "stepped_slice",   kView,           "slice({0}, Bound{{{1}, {2} != 0}}, Bound{{{3}, {4} != 0}}, {5})", "") \
  X(Window,         "window",          kView,           "window({all})", "") \
  X(Matches,        "matches",         kView,           "matches({all})", "") \
  X(Concatenate,    "concatenate",     kPlain,          "concatenate<{type}>({all})", "") \
  X(Repeat,         "repeat",          kFaults,         "repeat<{type}>({all}, {site})", "") \
  X(In,             "in",              kPlain,          "contains({1}, {0})", "") \
  X(Count,          "count",           kPlain,          "count({all})", "") \
  X(Find,           "find",            kPlain,          "find({all})", "") \
  X(Found,          "found",           kFaults,         "found({0}, {site})", "") \
  X(Sum,            "sum",             kOverflows,      "total({0}, {site})", "") \
  X(Reversed,       "reversed",        kView,           "reversed({0})", "") \
  X(Sorted,         "sorted",          kOwns,           "sorted({all})", "") \
  X(Distinct,       "distinct",        kOwns,           "distinct({0})", "") \
  X(Mex,            "mex",             kOwns,           "mex({0})", "") \
  X(Items,          "items",           kView,           "view({0})", "") \
  X(Keys,           "keys",            kView,           "keys({0})", "") \
  X(HasKey,         "has_key",         kPlain,          "has_key({all})", "") \
  X(Lookup,         "lookup",          kView | kFaults, "{0}.at({1}, {site})", "") \
  X(LookupOr,       "lookup_or",       kView,           "{0}.at_or_fallback({1})", "") \
  X(WithFallback,   "with_fallback",   kPlain,          "with_fallback<{type}>({0})", "") \
  X(Union,          "union",           kView,           "combine<{type}, '|'>({all})", "") \
  X(Intersection,   "intersection",    kView,           "combine<{type}, '&'>({all})", "") \
  X(Difference,     "difference",      kView,           "combine<{type}, '-'>({all})", "") \
  X(EitherAlone,    "either_alone",    kView,           "combine<{type}, '^'>({all})", "") \
  X(Take,           "take",            kActs,           "moved_out({0})", "") \
  X(Components,     "components",      kPlain,          "components({0})", "") \
  X(Letters,        "letters",         kPlain,          "letters({0})", "") \
  X(Words,          "words",           kPlain,          "words({0})", "") \
  X(Join,           "join",            kPlain,          "join({all})", "") \
  X(FindText,       "find_text",       kPlain,          "find_text({all})", "") \
  X(InText,         "in_text",         kPlain,          "find_text({1}, {0}) >= 0", "") \
  X(CountText,      "count_text",      kPlain,          "count_text({all})", "") \
  X(StartsWith,     "startswith",      kPlain,          "matches_at({all}, 0)", "") \
  X(EndsWith,       "endswith",        kPlain,          "ends_with({all})", "") \
  X(ReplaceText,    "replace_text",    kPlain,          "replace_text({all})", "") \
  X(NumberText,     "number_text",     kPlain,          "number_text({all})", "") \
  X(ParseNumber,    "parse_number",    kFaults,         "parse_number({all}, {site})", "") \
  X(Chr,            "chr",             kView | kFaults, "letter_of({0}, {site})", "") \
  X(Ord,            "ord",             kFaults,         "code_of({0}, {site})", "") \
  X(Mirror,         "mirror",          kView,           "mirror({0})", "") \
  X(Transpose,      "transpose",       kView | kFaults, "transpose({0}, {site})", "") \
  X(CountCells,     "count_cells",     kPlain,          "count_cells({all})", "") \
  X(InARow,         "in_a_row",        kFaults,         "in_a_row({all}, {site})", "") \
  X(Regions,        "regions",         kFaults,         "regions({all}, {site})", "") \
  X(IsOpen,         "is_open",         kPlain,          "visit.is_open({all})", "") \
  X(Each,           "each",            kPlain,          "", "") \
  X(Least,          "least",           kPlain,          "", "") \
  X(Greatest,       "greatest",        kPlain,          "", "") \
  X(Fill,           "fill",            kPlain,          "", "") \
  X(Format,         "format",          kPlain,          "", "") \
  X(OctalDigits,    "octal_digits",    kFaults,         "", "") \
  X(Read,           "read",            kActs,           "", "") \
  X(Write,          "write",           kActs,           "write({0})", "") \
  X(Announce,       "announce",        kActs,           "", "") \
  X(Ask,            "ask",             kActs,           "", "") \
  X(AskAbout,       "ask_about",       kActs,           "", "") \
  X(Consult,        "consult",         kActs,           "", "")
// clang-format on

enum class Op : std::uint8_t {
#define ZERMELO_OP_NAME(op, ...) op,
  ZERMELO_OPS(ZERMELO_OP_NAME)
#undef ZERMELO_OP_NAME
};

/// What working something out may do besides giving its value. Each leaves a pass less freedom than the one before.
enum class Effect : std::uint8_t {
  None,       // it may be moved, repeated or dropped
  Overflows,  // it may be repeated, or dropped: the answer is then the one that unbounded integers give
  Faults,     // it may be repeated, but must run just when the rules run it. It may also never end.
  Acts,       // it reads input, prints, asks the solver or changes a variable, so it stays as it is
};

struct OpInfo {
  std::string_view name;
  Effect effect;    // while it is `checked`; a Call also has its helper's
  bool is_view;     // its result refers to its operands' items, and copies none
  bool owns_first;  // it uses up a list of its own, made from its first operand
  std::string_view cpp;
  std::string_view unchecked_cpp;
};

const OpInfo& info_of(Op op);

}  // namespace zermelo::ir
