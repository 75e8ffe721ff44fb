// Views and reductions of a list, and the lists that a number has.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/runtime/numbers.hpp"
#include "laws/synthesis/grammar.hpp"
#include "laws/synthesis/operations.hpp"

namespace zermelo::laws {
namespace {

using Trait = Production::Trait;
using With = Production::Operand;

constexpr Int kLargestFactored = Int{1} << 40;

/// The items from `first` up to but not including `stop`, both of which are clamped.
void add_slice(Row list, Int first, Int stop, Int step, Rows& out) {
  stop = step > 0 ? std::min<std::int64_t>(stop, std::ssize(list)) : stop;
  for (Int i = first; step > 0 ? i < stop : i > stop; i += step) out.add(list[static_cast<std::size_t>(i)]);
}

/// Valid until the next call on this thread.
Row in_order(Row list) {
  thread_local List copy;
  copy.assign(list.begin(), list.end());
  std::ranges::sort(copy);
  return copy;
}

template <class Visit>
void for_each_run(Row list, Visit visit) {
  for (std::size_t start = 0, end = 0; start < list.size(); start = end) {
    while (end < list.size() && list[end] == list[start]) ++end;
    visit(list[start], static_cast<Int>(end - start));
  }
}

Int item_at(Row list, Int index) {
  return index >= 0 && index < std::ssize(list) ? list[static_cast<std::size_t>(index)] : kUndefined;
}

Int least_missing(Row list, Int least) {
  for (const Int item : in_order(list)) least += item == least ? 1 : 0;
  return least;
}

Int checked_sum(Int a, Int b) { return a == kUndefined || __builtin_add_overflow(a, b, &a) ? kUndefined : a; }
Int checked_gap(Int from, Int to) { return __builtin_sub_overflow(to, from, &to) ? kUndefined : to; }

Int alternating_sum(Row list) {
  Int total = 0;
  for (std::size_t i = 0; i < list.size(); ++i) total = checked_sum(total, i % 2 == 0 ? list[i] : -list[i]);
  return total;
}

/// Mirrors language/library/math.rules.
Int rank_under_xor(Row list) {
  List basis;
  for (Int item : list) {
    if (item < 0) return kUndefined;
    for (const Int other : basis) item = std::min(item, item ^ other);
    if (item > 0) basis.push_back(item);
  }
  return std::ssize(basis);
}

class ListGrammar {
 public:
  explicit ListGrammar(std::vector<Production>& all) : all_(all) {}

  void add_slices() {
    using Bounds = std::array<Int, 3>;
    const auto slice = [&](const char* name, int cost, const char* pattern, Bounds (*bounds)(Int size)) {
      view(name, cost, Trait::kKeepsItems, pattern, [bounds](const Given& given, Rows& out) {
        const auto [first, stop, step] = bounds(std::ssize(given.list));
        add_slice(given.list, first, stop, step, out);
      });
    };
    slice("backwards", 2, "{0}[::-1]", [](Int size) { return Bounds{size - 1, -1, -1}; });
    slice("rest", 3, "{0}[1:]", [](Int size) { return Bounds{1, size, 1}; });
    slice("start", 3, "{0}[:-1]", [](Int size) { return Bounds{0, size - 1, 1}; });
    slice("alternate", 2, "{0}[::2]", [](Int size) { return Bounds{0, size, 2}; });
    slice("alternate", 2, "{0}[1::2]", [](Int size) { return Bounds{1, size, 2}; });
    slice("alternate", 2, "{0}[::-2]", [](Int size) { return Bounds{size - 1, -1, -2}; });
    slice("alternate", 2, "{0}[-2::-2]", [](Int size) { return Bounds{size - 2, -1, -2}; });
    slice("front", 3, "{0}[:len({0}) // 2]", [](Int size) { return Bounds{0, size / 2, 1}; });
    slice("back", 3, "{0}[(len({0}) + 1) // 2:]", [](Int size) { return Bounds{(size + 1) / 2, size, 1}; });
    slice("middle", 3, "{0}[len({0}) // 2:(len({0}) + 1) // 2]", [](Int size) {
      return Bounds{size / 2, (size + 1) / 2, 1};
    });
    const auto by_operand = [&](const char* name, int cost, const char* pattern, Bounds (*bounds)(Int)) {
      view(name, cost, Trait::kKeepsItems, pattern, [bounds](const Given& given, Rows& out) {
        const auto [first, stop, step] = bounds(std::min<Int>(given.operand, INT32_MAX));
        given.operand < 0 || step == 0 ? out.add(kUndefined) : add_slice(given.list, first, stop, step, out);
      }).operand = With::Number;
    };
    by_operand("start", 2, "{0}[:{1}]", [](Int count) { return Bounds{0, count, 1}; });
    by_operand("rest", 2, "{0}[{1}:]", [](Int count) { return Bounds{count, INT64_MAX, 1}; });
    view("rest", 2, Trait::kKeepsItems, "{0}[{1} - 1:]", [](const Given& given, Rows& out) {
      given.operand < 1 ? out.add(kUndefined) : add_slice(given.list, given.operand - 1, INT64_MAX, 1, out);
    }).operand = With::Number;
    by_operand("alternate", 3, "{0}[::{1}]", [](Int step) { return Bounds{0, INT64_MAX, step}; });
  }

  void add_groupings() {
    view("ordered", 2, Trait::kKeepsItems | Trait::kIgnoresOrder, "sorted({0})",
         [](const Given& given, Rows& out) { out.add(in_order(given.list)); });
    view("values", 2, Trait::kKeepsItems | Trait::kIgnoresOrder, "distinct({0})", [](const Given& given, Rows& out) {
      for_each_run(in_order(given.list), [&](Int item, Int) { out.add(item); });
    });
    view("counts", 2, Trait::kIgnoresOrder, "[len(list($u)) for _, $u in groupby(sorted({0}))]",
         [](const Given& given, Rows& out) {
           for_each_run(in_order(given.list), [&](Int, Int count) { out.add(count); });
         });
    const auto having = [&](const char* name, const char* test, bool (*holds)(Int)) {
      view(name, 3, Trait::kKeepsItems | Trait::kIgnoresOrder,
           fmt::format("[$v for $v, $u in groupby(sorted({{0}})) if len(list($u)) {}]", test),
           [holds](const Given& given, Rows& out) {
             for_each_run(in_order(given.list), [&](Int item, Int count) {
               if (holds(count)) out.add(item);
             });
           });
    };
    having("singles", "== 1", [](Int count) { return count == 1; });
    having("unpaired", "% 2 == 1", [](Int count) { return count % 2 == 1; });
    view("runs", 3, 0, "[len(list($u)) for _, $u in groupby({0})]",
         [](const Given& given, Rows& out) { for_each_run(given.list, [&](Int, Int count) { out.add(count); }); });
    view("values", 4, Trait::kKeepsItems, "[$v for $v, _ in groupby({0})]",
         [](const Given& given, Rows& out) { for_each_run(given.list, [&](Int item, Int) { out.add(item); }); });
    view("places", 1, Trait::kOnlyAnOperand | Trait::kNotByRow, "list(range(len({0})))",
         [](const Given& given, Rows& out) {
           for (Int i = 0; i < std::ssize(given.list); ++i) out.add(i);
         });
    view("bits", 4, Trait::kArithmetic | Trait::kIgnoresOrder,
         "[sum($v >> $u & 1 for $v in {0}) for $u in range(bit_length(max({0}, default=0)))]",
         [](const Given& given, Rows& out) {
           if (std::ranges::any_of(given.list, [](Int item) { return item < 0; })) return out.add(kUndefined);
           for (Int bit = 0; !given.list.empty() && bit < zr::bit_length(std::ranges::max(given.list)); ++bit)
             out.add(std::ranges::count_if(given.list, [&](Int item) { return (item >> bit & 1) != 0; }));
         });
  }

  void add_scans() {
    view("gaps", 2, Trait::kArithmetic, "[$v - $u for $u, $v in pairwise({0})]", [](const Given& given, Rows& out) {
      for (std::size_t i = 1; i < given.list.size(); ++i) out.add(checked_gap(given.list[i - 1], given.list[i]));
    });
    view("gaps", 3, Trait::kArithmetic, "[$v - $u for $u, $v in pairwise([0] + {0})]",
         [](const Given& given, Rows& out) {
           for (Int last = 0; const Int item : given.list) out.add(checked_gap(std::exchange(last, item), item));
         });
    // The empty cells before each token on a strip whose cells are numbered from 1, or from 0.
    for (const int edge : {0, -1}) {
      view("spaces", 3 - edge, Trait::kArithmetic,
           fmt::format("[$v - $u - 1 for $u, $v in pairwise([{}] + {{0}})]", edge),
           [edge](const Given& given, Rows& out) {
             for (Int last = edge; const Int item : given.list)
               out.add(checked_gap(1, checked_gap(std::exchange(last, item), item)));
           });
    }
    const auto scan = [&](const char* name, int cost, const char* pattern, Int (*step)(Int, Int)) {
      view(name, cost, Trait::kArithmetic, pattern, [step](const Given& given, Rows& out) {
        for (std::size_t i = 0; i < given.list.size(); ++i)
          out.add(i == 0 ? given.list[0] : step(out.items.back(), given.list[i]));
      });
    };
    scan("totals", 3, "list(accumulate({0}))", checked_sum);
    scan("highs", 4, "list(accumulate({0}, max))", [](Int a, Int b) { return std::max(a, b); });
    scan("lows", 4, "list(accumulate({0}, min))", [](Int a, Int b) { return std::min(a, b); });
  }

  /// Each operation on numbers, item by item, with a number, with the items of another list, or with its place.
  void add_maps() {
    view("codes", 3, Trait::kOnLetters | Trait::kItemByItem, "[ord($v) for $v in {0}]",
         [](const Given& given, Rows& out) { out.add(given.list); });
    view("figures", 1, Trait::kOnDigits | Trait::kItemByItem, "[int($v) for $v in {0}]",
         [](const Given& given, Rows& out) {
           for (const Int letter : given.list) out.add(letter - '0');
         });
    for (const Operation& operation : operations()) {
      if (!operation.has(Operation::Elements)) continue;
      const auto item = [&](const char* right) { return spell(operation.form, {{"$v"}, {right}}).text; };
      const bool is_binary = operation.arity == 2;
      const int cost = is_binary ? operation.cost : operation.cost - 2;
      view("terms", cost, Trait::kArithmetic | Trait::kItemByItem, fmt::format("[{}$h for $v in {{0}}]", item("$c")),
           [&operation](const Given& given, Rows& out) {
             for (const Int each : given.list) out.add(operation(each, given.operand));
           })
          .operand = is_binary ? With::Number : With::None;
      if (!operation.has(Operation::Pairs)) continue;
      zip("terms", cost - 1, Trait::kArithmetic, fmt::format("[{} for $v, $u in zip({{0}}, {{1}})]", item("$u")),
          [&operation](Int a, Int b, Rows& out) { out.add(operation(a, b)); });
      view("terms", cost + 1, Trait::kArithmetic | Trait::kNotByRow,
           fmt::format("[{} for $u, $v in enumerate({{0}}, 1)]", item("$u")),
           [&operation](const Given& given, Rows& out) {
             for (Int place = 0; const Int each : given.list) out.add(operation(each, ++place));
           });
    }
  }

  void add_pairings() {
    zip("differences", 2, Trait::kLikeItems, "[int($v != $u) for $v, $u in zip({0}, {1})]",
        [](Int a, Int b, Rows& out) { out.add(a != b ? 1 : 0); });
    zip("leads", 3, Trait::kLikeItems, "[int($v > $u) for $v, $u in zip({0}, {1})]",
        [](Int a, Int b, Rows& out) { out.add(a > b ? 1 : 0); });
    const auto compare = [&](const char* name, const char* test, bool (*holds)(Int, Int)) {
      Production& count =
          view(name, 1, Trait::kLikeItems | Trait::kAddsUp,
               fmt::format("sum({} for $v, $u in zip({{0}}, {{1}}))", test), [holds](const Given& given, Rows& out) {
                 out.add(0);
                 for (std::size_t i = 0; i < std::min(given.list.size(), given.other.size()); ++i)
                   out.items.back() += holds(given.list[i], given.other[i]) ? 1 : 0;
               });
      count.gives = Rank::Number;
      count.operand = With::List;
    };
    compare("differences", "$v != $u", [](Int a, Int b) { return a != b; });
    compare("leads", "$v > $u", [](Int a, Int b) { return a > b; });
    const auto filter = [&](int cost, const char* test, bool (*holds)(Int, Int)) {
      zip("chosen", cost, Trait::kKeepsItems | Trait::kArithmetic,
          fmt::format("[$v for $v, $u in zip({{0}}, {{1}}) if {}]", test), [holds](Int a, Int b, Rows& out) {
            if (holds(a, b)) out.add(a);
          });
    };
    filter(1, "$v > $u", [](Int a, Int b) { return a > b; });
    filter(3, "$u == 1", [](Int, Int other) { return other == 1; });
    filter(3, "$u % 2 == 1", [](Int, Int other) { return other % 2 != 0; });
    filter(3, "$u > 0", [](Int, Int other) { return other > 0; });
    view("shared", 2, Trait::kKeepsItems | Trait::kLikeItems | Trait::kIgnoresOrder, "sorted(set({0}) & set({1}))",
         [](const Given& given, Rows& out) {
           for_each_run(in_order(given.list), [&](Int item, Int) {
             if (std::ranges::count(given.other, item) > 0) out.add(item);
           });
         })
        .operand = With::List;
    view("unshared", 2, Trait::kKeepsItems | Trait::kLikeItems | Trait::kIgnoresOrder | Trait::kGivesABag,
         "[$v for $u in [set({1})] for $v in {0} if $v not in $u]",
         [](const Given& given, Rows& out) {
           for (const Int item : in_order(given.list)) {
             if (std::ranges::count(given.other, item) == 0) out.add(item);
           }
         })
        .operand = With::List;
  }

  /// Each way to pick out the items that pass a test.
  template <class Holds>
  void add_selections(const char* counted, const std::string& test, int cost, With operand, unsigned traits,
                      Holds holds) {
    const auto add = [&](const char* name, int more, Rank gives, const char* pattern, auto apply) {
      Production& made = view(name, cost + more, traits, fmt::format(fmt::runtime(pattern), test), apply);
      made.gives = gives;
      made.operand = operand;
      return &made;
    };
    const auto passes = [holds](const Given& given) {
      return [holds, operand = given.operand](Int item) { return holds(item, operand); };
    };
    add(counted, 1, Rank::Number, "sum({}$h for $v in {{0}})", [=](const Given& given, Rows& out) {
      out.add(std::ranges::count_if(given.list, passes(given)));
    })->traits |= Trait::kIgnoresOrder | Trait::kAddsUp;
    add("leading", 2, Rank::Number, "([{}$h for $v in {{0}}] + [False]).index(False)",
        [=](const Given& given, Rows& out) {
          out.add(std::ranges::find_if_not(given.list, passes(given)) - given.list.begin());
        });
    add("trailing", 2, Rank::Number, "([{}$h for $v in {{0}}[::-1]] + [False]).index(False)",
        [=](const Given& given, Rows& out) {
          out.add(std::find_if_not(given.list.rbegin(), given.list.rend(), passes(given)) - given.list.rbegin());
        });
    add("chosen", 2, Rank::List, "[$v$h for $v in {{0}} if {}]", [=](const Given& given, Rows& out) {
      std::ranges::copy_if(given.list, std::back_inserter(out.items), passes(given));
    })->traits |= Trait::kKeepsItems | Trait::kItemByItem;
    add("places", 2, Rank::List, "[$r$h for $r, $v in enumerate({{0}}) if {}]", [=](const Given& given, Rows& out) {
      for (Int i = 0; const Int item : given.list) {
        if (holds(item, given.operand)) out.add(i);
        ++i;
      }
    })->traits |= Trait::kNotByRow;
    add("runs", 2, Rank::List, "[len(list($u)) for $v, $u in groupby([{}$h for $v in {{0}}]) if $v]",
        [=](const Given& given, Rows& out) {
          for (bool was_in = false; const Int item : given.list) {
            const bool is_in = holds(item, given.operand);
            if (is_in && !was_in) out.add(0);
            if (is_in) ++out.items.back();
            was_in = is_in;
          }
        });
    add("flags", 3, Rank::List, "[int({})$h for $v in {{0}}]", [=](const Given& given, Rows& out) {
      for (const Int item : given.list) out.add(holds(item, given.operand) ? 1 : 0);
    });
    add("signs", 3, Rank::List, "[1 if {} else -1$h for $v in {{0}}]", [=](const Given& given, Rows& out) {
      for (const Int item : given.list) out.add(holds(item, given.operand) ? 1 : -1);
    });
  }

  void add_tests(const List& moduli) {
    add_selections("equal", "$v == $c", 0, With::Item, 0, [](Int item, Int other) { return item == other; });
    add_selections("others", "$v != $c", 1, With::Item, 0, [](Int item, Int other) { return item != other; });
    add_selections("above", "$v > $c", 1, With::Item, Trait::kArithmetic,
                   [](Int item, Int other) { return item > other; });
    add_selections("below", "$v < $c", 1, With::Item, Trait::kArithmetic,
                   [](Int item, Int other) { return item < other; });
    add_selections("multiples", "$v % $c == 0", 1, With::Number, Trait::kArithmetic | Trait::kByAVariable,
                   [](Int item, Int other) { return other != 0 && zr::floor_modulo(item, other) == 0; });
    for (const Int modulus : moduli) {
      for (Int residue = 0; residue < modulus; ++residue) {
        add_selections(modulus > 2    ? "residues"
                       : residue == 0 ? "even"
                                      : "odd",
                       fmt::format("$v % {} == {}", modulus, residue), 1, With::None, Trait::kArithmetic,
                       [=](Int item, Int) { return zr::floor_modulo(item, modulus) == residue; });
      }
    }
  }

  void add_reductions() {
    constexpr unsigned kOfABag = Trait::kArithmetic | Trait::kIgnoresOrder;
    constexpr unsigned kOfNumbers = kOfABag | Trait::kOnTuples;
    constexpr unsigned kAnItem = Trait::kKeepsItems | Trait::kOnTuples;
    const auto place_of = [](Row list, auto found) { return found == list.end() ? kUndefined : found - list.begin(); };
    reduction("length", 1, Trait::kIgnoresOrder, "len({0})", [](Row list, Int) { return std::ssize(list); });
    reduction("total", 1, kOfNumbers | Trait::kAddsUp, "sum({0})",
              [](Row list, Int) { return std::accumulate(list.begin(), list.end(), Int{0}, checked_sum); });
    reduction("nim_sum", 2, kOfABag, "xor({0})",
              [](Row list, Int) { return std::accumulate(list.begin(), list.end(), Int{0}, std::bit_xor()); });
    reduction("most", 2, kOfNumbers, "max({0})",
              [](Row list, Int) { return list.empty() ? kUndefined : std::ranges::max(list); });
    reduction("most", 3, kOfABag, "max({0}, default=0)",
              [](Row list, Int) { return list.empty() ? 0 : std::ranges::max(list); });
    reduction("least", 2, kOfNumbers, "min({0})",
              [](Row list, Int) { return list.empty() ? kUndefined : std::ranges::min(list); });
    reduction("first", 2, kAnItem, "{0}[0]", [](Row list, Int) { return item_at(list, 0); });
    reduction("last", 2, kAnItem, "{0}[-1]", [](Row list, Int) { return item_at(list, std::ssize(list) - 1); });
    reduction("second", 3, kAnItem, "{0}[1]", [](Row list, Int) { return item_at(list, 1); });
    reduction("second_last", 3, Trait::kKeepsItems, "{0}[-2]",
              [](Row list, Int) { return item_at(list, std::ssize(list) - 2); });
    reduction("middle", 3, Trait::kKeepsItems, "{0}[len({0}) // 2]",
              [](Row list, Int) { return item_at(list, std::ssize(list) / 2); });
    reduction("item", 2, Trait::kKeepsItems, "{0}[{1}]", item_at).operand = With::Number;
    reduction("item", 2, Trait::kKeepsItems, "{0}[{1} - 1]", [](Row list, Int place) {
      return item_at(list, place - 1);
    }).operand = With::Number;
    reduction("lowest_at", 3, Trait::kArithmetic, "{0}.index(min({0}))",
              [=](Row list, Int) { return place_of(list, std::ranges::min_element(list)); });
    reduction("highest_at", 3, Trait::kArithmetic, "{0}.index(max({0}))",
              [=](Row list, Int) { return place_of(list, std::ranges::max_element(list)); });
    reduction("missing", 3, kOfABag, "mex({0})", [](Row list, Int) { return least_missing(list, 0); });
    reduction("missing", 3, kOfABag, "mex([0, *{0}])", [](Row list, Int) { return least_missing(list, 1); });
    reduction("divisor", 3, kOfABag, "gcd(*{0})", [](Row list, Int) {
      return std::accumulate(list.begin(), list.end(), Int{0}, [](Int a, Int b) { return std::gcd(a, b); });
    });
    reduction("rank", 3, kOfABag, "xor_rank({0})", [](Row list, Int) { return rank_under_xor(list); });
    // What one player gains on the other, if they take the items in turn from either end.
    reduction("lead", 2, Trait::kArithmetic | Trait::kAddsUp, "sum({0}[::2]) - sum({0}[1::2])", [](Row list, Int) {
      return alternating_sum(list);
    }).level = Level::Sum;
    reduction("lead", 2, Trait::kArithmetic | Trait::kAddsUp, "sum({0}[::-2]) - sum({0}[-2::-2])", [](Row list, Int) {
      const Int lead = alternating_sum(list);
      return lead == kUndefined || list.size() % 2 == 1 ? lead : -lead;
    }).level = Level::Sum;
  }

  void add_lists_of_a_number() {
    const auto of_number = [&](const char* name, int cost, const char* pattern, void (*apply)(Int, Int, Rows&)) {
      Production& made =
          view(name, cost, Trait::kArithmetic | Trait::kOnSources, pattern, [apply](const Given& given, Rows& out) {
            given.list[0] < 0 ? out.add(kUndefined) : apply(given.list[0], given.operand, out);
          });
      made.takes = Rank::Number;
      return &made;
    };
    // It is only zipped with other lists, which are shorter than this.
    of_number("counting", 1, "range(1, {0} + 1)", [](Int number, Int, Rows& out) {
      for (Int each = 1; each <= std::min<Int>(number, 128); ++each) out.add(each);
    })->traits |= Trait::kOnlyAnOperand;
    of_number("figures", 3, "digits({0})", [](Int number, Int, Rows& out) {
      for (const char digit : std::to_string(number)) out.add(digit - '0');
    });
    // Least significant first. The powers stop early, so that they do not overflow.
    of_number("figures", 3, "[{0} // {1} ** $u % {1} for $u in takewhile(lambda $u: {1} ** $u <= {0}, 0..63)]",
              [](Int number, Int base, Rows& out) {
                if (base < 2) return out.add(kUndefined);
                for (; number > 0; number /= base) out.add(number % base);
              })
        ->operand = With::Number;
    of_number("primes", 3, "prime_factors({0})", [](Int number, Int, Rows& out) {
      const zr::Factors factors = zr::factorize(static_cast<zr::u64>(number));
      for (int i = 0; number > 0 && i < factors.count; ++i) out.add(factors.primes[i]);
    });
    of_number("factors", 3, "divisors({0})", [](Int number, Int, Rows& out) {
      if (number > kLargestFactored) return out.add(kUndefined);
      const std::size_t start = out.items.size();
      for (Int divisor = 1; divisor * divisor <= number; ++divisor) {
        if (number % divisor == 0) out.add(divisor);
        if (number % divisor == 0 && divisor * divisor < number) out.add(number / divisor);
      }
      std::sort(out.items.begin() + static_cast<std::ptrdiff_t>(start), out.items.end());
    });
  }

 private:
  Production& view(const char* name, int cost, unsigned traits, std::string pattern,
                   std::function<void(const Given&, Rows&)> apply) {
    return all_.emplace_back(Production{name, cost, Rank::List, Rank::List, With::None, traits, std::move(pattern),
                                        Level::Atom, std::move(apply)});
  }

  template <class Reduce>
  Production& reduction(const char* name, int cost, unsigned traits, const char* pattern, Reduce reduce) {
    Production& made = view(name, cost, traits, pattern,
                            [reduce](const Given& given, Rows& out) { out.add(reduce(given.list, given.operand)); });
    made.gives = Rank::Number;
    return made;
  }

  template <class Combine>
  void zip(const char* name, int cost, unsigned traits, const std::string& pattern, Combine combine) {
    view(name, cost, traits, pattern, [combine](const Given& given, Rows& out) {
      for (std::size_t i = 0; i < std::min(given.list.size(), given.other.size()); ++i)
        combine(given.list[i], given.other[i], out);
    }).operand = With::List;
  }

  std::vector<Production>& all_;
};

}  // namespace

void add_list_productions(std::vector<Production>& all, const List& moduli) {
  // Of two that agree and cost the same, the earlier is kept.
  ListGrammar lists(all);
  lists.add_reductions();
  lists.add_groupings();
  lists.add_slices();
  lists.add_scans();
  lists.add_tests(moduli);
  lists.add_maps();
  lists.add_pairings();
  lists.add_lists_of_a_number();
}

std::vector<Production> grammar(const List& moduli) {
  std::vector<Production> all;
  add_list_productions(all, moduli);
  add_table_productions(all);
  return all;
}

}  // namespace zermelo::laws
