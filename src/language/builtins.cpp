#include "language/builtins.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "language/value_kind.hpp"

namespace zermelo::lang {
namespace {

constexpr int kMany = 1000;

constexpr Signature kSignatures[] = {
#define ZERMELO_SIGNATURE(builtin, names, group, ...) {Builtin::builtin, names, Group::group, __VA_ARGS__},
    ZERMELO_BUILTINS(ZERMELO_SIGNATURE)
#undef ZERMELO_SIGNATURE
};

struct Advice {
  std::string_view names;
  const char* text;
};

constexpr Advice kAdvice[] = {
    {"sqrt", "there are no floats: isqrt(n) is the square root, rounded down"},
    {"floor ceil round trunc", "there are no floats: a // b rounds down, and -(-a // b) rounds up"},
    {"log log2 log10", "there are no floats: n.bit_length() - 1 is the logarithm to base 2, rounded down"},
    {"float inf", "there are no floats: '//' divides, and 10**18 can stand for infinity"},
    {"INF", "INF is a margin under 'endless favours'; elsewhere 10**18 can stand for infinity"},
    {"exit quit", "'return' ends main, and a failed 'assert' stops the program with an error"},
    {"copy deepcopy", "write xs.copy(), or 'from copy import deepcopy'"},
    {"operator itemgetter partial", "write a lambda, such as lambda a, b: a ^ b"},
    {"cmp_to_key", "give key= a lambda that returns a tuple"},
    {"cycle", "index with i % len(xs)"},
    {"OrderedDict", "a dict keeps its order"},
    {"namedtuple dataclasses", "use plain tuples"},
    {"typing", "types come from the calls; where one is needed, write 'list of int'"},
    {"string", "write the letters out, or use chr and ord"},
    {"isinstance type", "each variable has one type, which is known before the program runs"},
    {"None null", "there is no None: use a value such as -1 or []"},
    {"class", "there are no classes: use tuples"},
    {"try except finally raise", "there are no exceptions: use assert to stop, or require to drop a move"},
    {"with open read", "there are no files: input() gives a line of the input, and sys.stdin.read() all of it"},
    {"yield", "build a list and return it"},
    {"is", "compare with == or !="},
};

const std::map<std::string, const Signature*>& signatures_by_name() {
  static const auto table = [] {
    std::map<std::string, const Signature*> by_name;
    for (const Signature& signature : kSignatures) {
      for (const std::string& name : split(signature.names, ' ')) by_name[name] = &signature;
    }
    for (const ValueKind& kind : value_kinds()) {
      if (kind.is_built_in) by_name[kind.name] = &signature_of(Builtin::Ask);
    }
    by_name.erase("");
    return by_name;
  }();
  return table;
}

const Signature* signature_named(const std::string& name) {
  const auto found = signatures_by_name().find(name);
  return found == signatures_by_name().end() ? nullptr : found->second;
}

}  // namespace

zr::Choice choice_of(Builtin builtin) {
  if (builtin == Builtin::Subsets || builtin == Builtin::Combinations) return zr::Choice::Subset;
  if (builtin == Builtin::Bags || builtin == Builtin::Multisets) return zr::Choice::Bag;
  return builtin == Builtin::Permutations ? zr::Choice::Permutation : zr::Choice::List;
}

bool picks_distinct_values(Builtin builtin) {
  return builtin == Builtin::Lists || builtin == Builtin::Bags || builtin == Builtin::Strings;
}

const Signature* find_function(std::string_view name) {
  // "$len" is the built-in even where the rules have shadowed "len".
  const Signature* found = signature_named(std::string(name));
  return found == nullptr && name.starts_with('$') ? signature_named(std::string(name.substr(1))) : found;
}

const Signature* find_method(std::string_view name) { return signature_named("." + std::string(name)); }

const Signature& signature_of(Builtin builtin) { return kSignatures[static_cast<std::size_t>(builtin)]; }

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const auto& [name, signature] : signatures_by_name()) {
    if (name[0] != '$' && name[0] != '.') names.push_back(name);
  }
  return names;
}

std::vector<std::string> method_names() {
  std::vector<std::string> names;
  for (const auto& [name, signature] : signatures_by_name()) {
    if (name[0] == '.' && name[1] != '$') names.push_back(name.substr(1));
  }
  return names;
}

std::string advice_for(std::string_view name) {
  for (const Advice& advice : kAdvice) {
    const std::vector<std::string> names = split(advice.names, ' ');
    if (std::ranges::find(names, name) != names.end()) return advice.text;
  }
  return "";
}

}  // namespace zermelo::lang
