#include "laws/list_operations.hpp"

#include <algorithm>
#include <numeric>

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
void copies(List& list) {
  List sorted = list;
  sort(sorted);
  list.clear();
  for (std::size_t i = 0; i < sorted.size(); ++i)
    i > 0 && sorted[i] == sorted[i - 1] ? void(++list.back()) : list.push_back(1);
}

// clang-format off
constexpr Arrangement kArrangements[] = {
    {3, {"{0}[::2]", "every({0}, 0, 2)", Atom, {Atom}}, every<0, 2>},
    {3, {"{0}[1::2]", "every({0}, 1, 2)", Atom, {Atom}}, every<1, 2>},
    {3, {"{0}[::-2]", "every(reversed({0}), 0, 2)", Atom, {Atom}}, chain<reverse, every<0, 2>>},
    {3, {"{0}[-2::-2]", "every(reversed({0}), 1, 2)", Atom, {Atom}}, chain<reverse, every<1, 2>>},
    {3, {"sorted({0})", "sorted({0})"}, sort},
    {4, {"{0}[1:]", "every({0}, 1, 1)", Atom, {Atom}}, every<1, 1>},
    {4, {"{0}[:-1]", "reversed(every(reversed({0}), 1, 1))", Atom, {Atom}}, without_last},
    {5, {"{0}[::-1]", "reversed({0})", Atom, {Atom}}, reverse},
    {4, {"distinct({0})", "distinct({0})"}, chain<sort, without_repeats>},
    {4, {"[{1} - {2} for {2}, {1} in zip([0] + {0}, {0})]", "gaps({0})"}, gaps_from_zero},
    {4, {"[{1} - {2} for {2}, {1} in zip({0}, {0}[1:])]", "every(gaps({0}), 1, 1)", Atom, {Atom}},
     chain<gaps_from_zero, every<1, 1>>},
    {5, {"[{1} for {1} in {0} if {1}]", "nonzero({0})"}, nonzero},
    {5, {"[{2} for {2}, {1} in enumerate({0}) if {1}]", "nonzero_places({0})"}, nonzero_places},
    {6, {"[{0}.count({1}) for {1} in distinct({0})]", "copies({0})", Atom, {Atom}}, copies},
};

constexpr Reduction kReductions[] = {
    {2, {"len({0})", "len({0})"}, [](const List& list) { return std::ssize(list); }},
    {2, {"xor({0})", "xor_of({0})"}, [](const List& list) { return std::accumulate(list.begin(), list.end(), Int{0}, std::bit_xor()); }},
    {2, {"sum({0})", "sum({0})"}, [](const List& list) {
       Int sum = 0;
       return std::ranges::any_of(list, [&](Int item) { return __builtin_add_overflow(sum, item, &sum); }) ? kUndefined : sum;
     }},
    {3, {"max({0})", "sorted({0}).back()"}, [](const List& list) { return list.empty() ? kUndefined : std::ranges::max(list); }},
    {3, {"min({0})", "sorted({0}).front()"}, [](const List& list) { return list.empty() ? kUndefined : std::ranges::min(list); }},
    {3, {"{0}[0]", "{0}.front()", Atom, {Atom}}, [](const List& list) { return list.empty() ? kUndefined : list.front(); }},
    {3, {"{0}[-1]", "{0}.back()", Atom, {Atom}}, [](const List& list) { return list.empty() ? kUndefined : list.back(); }},
    {4, {"max({0}, default=0)", "max_or_zero({0})"}, [](const List& list) { return list.empty() ? 0 : std::ranges::max(list); }},
    {5, {"{0}[1]", "{0}[1]", Atom, {Atom}}, [](const List& list) { return list.size() < 2 ? kUndefined : list[1]; }},
    {4, {"{0}.count(0)", "count_of({0}, 0)", Atom, {Atom}}, [](const List& list) { return std::ranges::count(list, 0); }},
    {4, {"{0}.count(1)", "count_of({0}, 1)", Atom, {Atom}}, [](const List& list) { return std::ranges::count(list, 1); }},
    {4, {"({0} + [0]).index(0)", "index_of({0}, 0)"}, [](const List& list) { return std::ranges::find(list, 0) - list.begin(); }},
    {5, {"mex({0})", "mex({0})"}, [](const List& list) {
       Int mex = 0;
       while (std::ranges::find(list, mex) != list.end()) ++mex;
       return mex;
     }},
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

Formula reduced(const Reduction& reduction, const ListFormula& list) {
  return {spell(reduction.form, {list}), reduction.cost + list.cost, [&reduction, at = list.at](Arguments point) {
            List items;
            return at(point, items) ? reduction.apply(items) : kUndefined;
          }};
}

bool map_over(const Operation& operation, List& list, Int right) {
  return std::ranges::none_of(list, [&](Int& item) { return (item = operation(item, right)) == kUndefined; });
}

ListFormula mapped(const Operation& operation, const ListFormula& list, const Formula& right, const FreeNames& names) {
  const Form form{
      "[{0} for {1} in {2}]", "each({2}, [&](Int {1}) {{ return {0}; }})", Atom, {Conditional, Conditional, Or}};
  const bool unary = operation.arity == 1;
  return {spell(form, {spell(operation.form, {names[0], right}), names[0], list}),
          kCostOfMapping + operation.cost + list.cost + (unary ? 0 : right.cost),
          [&operation, unary, at = list.at, other = right.at](Arguments point, List& items) {
            return at(point, items) && map_over(operation, items, unary ? 0 : other(point));
          }};
}

}  // namespace zermelo::laws
