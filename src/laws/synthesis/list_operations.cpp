#include "laws/synthesis/list_operations.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/runtime/numbers.hpp"

namespace zermelo::laws {
namespace {

using enum Level;

template <std::size_t First, std::size_t Step>
void every(List& list) {
  std::size_t kept = 0;
  for (std::size_t i = First; i < list.size(); i += Step) list[kept++] = list[i];
  list.resize(kept);
}

void reverse(List& list) { std::ranges::reverse(list); }
void sort(List& list) { std::ranges::sort(list); }

template <void (*... Steps)(List&)>
void chain(List& list) {
  (Steps(list), ...);
}

void without_last(List& list) { list.resize(list.size() - (list.empty() ? 0 : 1)); }
void without_repeats(List& list) { list.erase(std::unique(list.begin(), list.end()), list.end()); }
void gaps_from_zero(List& list) {
  for (std::size_t i = list.size(); i-- > 1;)
    list[i] = static_cast<Int>(static_cast<std::uint64_t>(list[i]) - static_cast<std::uint64_t>(list[i - 1]));
}
void nonzero(List& list) { std::erase(list, 0); }
void nonzero_places(List& list) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i] != 0) list[kept++] = static_cast<Int>(i);
  }
  list.resize(kept);
}
void run_lengths(List& list) {
  const List items = std::exchange(list, {});
  for (std::size_t i = 0; i < items.size(); ++i)
    i > 0 && items[i] == items[i - 1] ? void(++list.back()) : list.push_back(1);
}
void bit_counts(List& list) {
  const List items = std::exchange(list, {});
  list.resize(static_cast<std::size_t>(items.empty() ? 0 : zr::bit_length(std::ranges::max(items))));
  for (std::size_t bit = 0; bit < list.size(); ++bit) {
    for (const Int item : items) list[bit] += item >> bit & 1;
  }
}
Int least_missing(const List& list, Int least) {
  while (std::ranges::find(list, least) != list.end()) ++least;
  return least;
}

// clang-format off
constexpr Arrangement kArrangements[] = {
    {3, {"{0}[::2]", Atom, {Atom}}, every<0, 2>},
    {3, {"{0}[1::2]", Atom, {Atom}}, every<1, 2>},
    {3, {"{0}[::-2]", Atom, {Atom}}, chain<reverse, every<0, 2>>},
    {3, {"{0}[-2::-2]", Atom, {Atom}}, chain<reverse, every<1, 2>>},
    {3, {"sorted({0})"}, sort},
    {4, {"{0}[1:]", Atom, {Atom}}, every<1, 1>},
    {4, {"{0}[:-1]", Atom, {Atom}}, without_last},
    {5, {"{0}[::-1]", Atom, {Atom}}, reverse},
    {4, {"distinct({0})"}, chain<sort, without_repeats>},
    {4, {"[{1} - {2} for {2}, {1} in zip([0] + {0}, {0})]"}, gaps_from_zero},
    {4, {"[{1} - {2} for {2}, {1} in zip({0}, {0}[1:])]", Atom, {Atom}},
     chain<gaps_from_zero, every<1, 1>>},
    {5, {"[{1} for {1} in {0} if {1}]"}, nonzero},
    {5, {"[{2} for {2}, {1} in enumerate({0}) if {1}]"}, nonzero_places},
    {6, {"[len(list({2})) for _, {2} in groupby(sorted({0}))]"}, chain<sort, run_lengths>},
    {5, {"[len(list({2})) for _, {2} in groupby({0})]"}, run_lengths},
    {5, {"[sum({1} >> {2} & 1 for {1} in {0}) for {2} in range(bit_length(max({0}, default=0)))]"}, bit_counts},
};

constexpr Reduction kReductions[] = {
    {2, {"len({0})"}, [](const List& list) { return std::ssize(list); }},
    {2, {"xor({0})"}, [](const List& list) { return std::accumulate(list.begin(), list.end(), Int{0}, std::bit_xor()); }},
    {2, {"sum({0})"}, [](const List& list) {
       Int sum = 0;
       return std::ranges::any_of(list, [&](Int item) { return __builtin_add_overflow(sum, item, &sum); }) ? kUndefined : sum;
     }},
    {3, {"max({0})"}, [](const List& list) { return list.empty() ? kUndefined : std::ranges::max(list); }},
    {3, {"min({0})"}, [](const List& list) { return list.empty() ? kUndefined : std::ranges::min(list); }},
    {3, {"{0}[0]", Atom, {Atom}}, [](const List& list) { return list.empty() ? kUndefined : list.front(); }},
    {3, {"{0}[-1]", Atom, {Atom}}, [](const List& list) { return list.empty() ? kUndefined : list.back(); }},
    {4, {"max({0}, default=0)"}, [](const List& list) { return list.empty() ? 0 : std::ranges::max(list); }},
    {5, {"{0}[1]", Atom, {Atom}}, [](const List& list) { return list.size() < 2 ? kUndefined : list[1]; }},
    {4, {"{0}.count(0)", Atom, {Atom}}, [](const List& list) { return std::ranges::count(list, 0); }},
    {4, {"{0}.count(1)", Atom, {Atom}}, [](const List& list) { return std::ranges::count(list, 1); }},
    {4, {"({0} + [0]).index(0)"}, [](const List& list) { return std::ranges::find(list, 0) - list.begin(); }},
    {5, {"{0}.index(min({0}))", Atom, {Atom}}, [](const List& list) { return list.empty() ? kUndefined : std::ranges::min_element(list) - list.begin(); }},
    {5, {"{0}.index(max({0}))", Atom, {Atom}}, [](const List& list) { return list.empty() ? kUndefined : std::ranges::max_element(list) - list.begin(); }},
    {5, {"mex({0})"}, [](const List& list) { return least_missing(list, 0); }},
    {5, {"mex([0] + {0})"}, [](const List& list) { return least_missing(list, 1); }},
    {3, {"sum({1} % 2 for {1} in {0})"}, [](const List& list) { return std::ranges::count_if(list, [](Int item) { return item % 2 != 0; }); }},
    {3, {"sum({1} % 2 == 0 for {1} in {0})"}, [](const List& list) { return std::ranges::count_if(list, [](Int item) { return item % 2 == 0; }); }},
};
// clang-format on

}  // namespace

std::span<const Arrangement> arrangements() { return kArrangements; }
std::span<const Reduction> reductions() { return kReductions; }

ListFormula arranged(const Arrangement& arrangement, const ListFormula& list, const FreeNames& names) {
  return {spell(arrangement.form, {list, names[0], names[1]}), arrangement.cost + list.cost,
          [&arrangement, at = list.at](Arguments point, List& items) {
            if (!at(point, items)) return false;
            arrangement.apply(items);
            return true;
          }};
}

Formula reduced(const Reduction& reduction, const ListFormula& list, const FreeNames& names) {
  return {spell(reduction.form, {list, names[0]}), reduction.cost + list.cost,
          [&reduction, at = list.at](Arguments point) {
            List items;
            return at(point, items) ? reduction.apply(items) : kUndefined;
          }};
}

bool map_over(const Operation& operation, List& list, Int right) {
  return std::ranges::none_of(list, [&](Int& item) { return (item = operation(item, right)) == kUndefined; });
}

ListFormula mapped(const Operation& operation, const ListFormula& list, const Formula& right, const FreeNames& names) {
  const bool unary = operation.arity == 1;
  // What takes a pass over a list is worked out once, not for each item.
  const bool is_slow =
      !unary && right.text.find_first_of("([", right.text.starts_with("len(") ? 4 : 0) != std::string::npos;
  const Spelling item = spell(operation.form, {names[0], is_slow ? names[1] : right});
  const std::string first = is_slow ? " for " + names[1].text + " in [" + right.text + "]" : "";
  return {{"[" + item.text + first + " for " + names[0].text + " in " + list.text + "]"},
          kCostOfMapping + operation.cost + list.cost + (unary ? 0 : right.cost),
          [&operation, unary, at = list.at, other = right.at](Arguments point, List& items) {
            const Int operand = unary ? 0 : other(point);
            return operand != kUndefined && at(point, items) && map_over(operation, items, operand);
          }};
}

}  // namespace zermelo::laws
