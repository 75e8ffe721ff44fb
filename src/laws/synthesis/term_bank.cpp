#include "laws/synthesis/term_bank.hpp"

#include <xxhash.h>

namespace zermelo::laws {
namespace {

constexpr Int kLargestSmallNumber = 12;
constexpr int kCostliestMappedOperand = 6;
constexpr std::size_t kListItemsForEachTerm = 200;

/// Reads the list of the next point. False if it is undefined.
bool read_list(const Small*& at, List& list) {
  const Small length = *at++;
  if (length < 0) return false;
  list.assign(at, at + length);
  at += length;
  return true;
}

}  // namespace

TermBank::TermBank(const Features& features, const Sample& sample, const List& constants, std::size_t most,
                   int too_costly, Budget& budget)
    : features_(features),
      sample_(sample),
      budget_(budget),
      width_(sample.size()),
      most_(most),
      fresh_(width_),
      terms_(budget),
      values_(budget),
      items_(budget),
      seen_(budget) {
  List numbers = constants;
  for (Int number = 1; number <= kLargestSmallNumber; ++number) numbers.push_back(number);
  for (int cost = 0; cost < too_costly && !is_full(); ++cost) {
    by_cost_.emplace_back();
    for (const Int number : numbers) {
      if (cost_of_number(number) == cost)
        add({Term::Kind::Constant, cost, static_cast<std::uint32_t>(number)}, [&](std::size_t) { return number; });
    }
    for (std::uint32_t which = 0; which < features.numbers.size(); ++which) {
      const Formula& feature = features.numbers[which];
      if (feature.cost == cost)
        add({Term::Kind::Feature, cost, which}, [&](std::size_t point) { return feature.at(sample.points[point]); });
    }
    add_lists(cost - 2);  // no reduction costs less than 2
    add_reductions(cost);
    for (std::uint32_t which = 0; which < operations().size(); ++which) add_operations(cost, which);
  }
}

std::span<const std::uint32_t> TermBank::costing(int cost) const {
  return cost < 0 || cost >= std::ssize(by_cost_) ? std::span<const std::uint32_t>()
                                                  : by_cost_[static_cast<std::size_t>(cost)];
}

bool TermBank::is_new(std::span<const Small> values, std::uint64_t salt) {
  const Word hash = XXH3_64bits_withSeed(values.data(), values.size_bytes(), salt) >> 1;
  return std::exchange(seen_[KeyView(&hash)], 1) == 0;
}

void TermBank::add(Term term, const std::function<Int(std::size_t)>& value_at) {
  for (std::size_t point = 0; point < width_; ++point) fresh_[point] = narrow(value_at(point));
  add(term);
}

/// Its values are in `fresh_`.
void TermBank::add(Term term) {
  if (++tries_ % 256 == 0) budget_.poll();
  const bool is_constant = term.kind == Term::Kind::Constant;
  if (!is_new(fresh_, is_constant ? 1 : term.is_truth ? 2 : 0)) return;
  term.low = INT32_MAX;
  term.high = INT32_MIN;
  for (std::size_t point = 0; point < width_; ++point) {
    if (fresh_[point] == kSmallUndefined) {
      term.undefined.add(point);
      continue;
    }
    term.low = std::min(term.low, fresh_[point]);
    term.high = std::max(term.high, fresh_[point]);
  }
  const bool is_useless = term.low >= term.high || 3 * static_cast<std::size_t>(term.undefined.size()) > 2 * width_;
  if (is_useless && !is_constant) return;
  term.is_leaf = term.kind == Term::Kind::Feature && features_.numbers[term.which].is_leaf;
  if (!term.is_truth && !term.is_leaf)
    (is_constant ? constants_ : by_cost_.back()).push_back(static_cast<std::uint32_t>(terms_.size()));
  terms_.push_back(term);
  values_.append(fresh_);
}

void TermBank::add_operations(int cost, std::uint32_t which) {
  const Operation& operation = operations()[which];
  if (!operation.has(Operation::Terms)) return;
  const auto combine = [&](std::uint32_t left, std::uint32_t right) {
    if (is_full()) return;
    operation.apply_to_all(values(left), values(right), fresh_.data(), width_);
    add({.kind = Term::Kind::Operation,
         .cost = cost,
         .which = which,
         .left = left,
         .right = right,
         .is_truth = operation.has(Operation::Truth)});
  };
  const int operands = cost - operation.cost;
  if (operation.arity == 1) {
    for (const std::uint32_t term : costing(operands)) combine(term, term);
    return;
  }
  for (const std::uint32_t constant : constants_) {
    for (const std::uint32_t term : costing(operands - terms_[constant].cost)) combine(term, constant);
  }
  for (int share = 1; share < operands && !is_full(); ++share) {
    for (const std::uint32_t left : costing(share)) {
      for (const std::uint32_t right : costing(operands - share)) {
        if (!operation.has(Operation::Commutes) || left <= right) combine(left, right);
      }
    }
  }
}

void TermBank::add_reductions(int cost) {
  List items;
  for (std::uint32_t list = 0; list < lists_.size() && !is_full(); ++list) {
    for (std::uint32_t which = 0; which < reductions().size(); ++which) {
      if (lists_[list].cost + reductions()[which].cost != cost) continue;
      const Small* at = &items_[lists_[list].start];
      add({Term::Kind::Reduction, cost, which, list},
          [&](std::size_t) { return read_list(at, items) ? reductions()[which].apply(items) : kUndefined; });
    }
  }
}

void TermBank::add_list(ListTerm list, const std::function<bool(std::size_t, List&)>& make) {
  if (items_.size() > kListItemsForEachTerm * most_ + (1 << 16) || is_full()) return;
  budget_.poll();
  std::vector<Small> all;
  List items;
  for (std::size_t point = 0; point < width_; ++point) {
    const bool defined =
        make(point, items) && std::ranges::none_of(items, [](Int item) { return narrow(item) == kSmallUndefined; });
    all.push_back(defined ? static_cast<Small>(items.size()) : -1);
    if (defined) all.insert(all.end(), items.begin(), items.end());
  }
  tries_ += all.size() / width_;
  if (!is_new(all, 3)) return;
  list.start = items_.size();
  lists_.push_back(list);
  items_.append(all);
}

void TermBank::add_lists(int cost) {
  for (std::uint32_t which = 0; which < features_.lists.size(); ++which) {
    const ListFormula& feature = features_.lists[which];
    if (feature.cost == cost)
      add_list({ListTerm::Kind::Feature, cost, which},
               [&](std::size_t point, List& items) { return feature.at(sample_.points[point], items); });
  }
  const auto derive = [&](const ListTerm& derived, const std::function<bool(std::size_t, List&)>& change) {
    const Small* at = &items_[lists_[derived.list].start];
    add_list(derived, [&](std::size_t point, List& items) { return read_list(at, items) && change(point, items); });
  };
  for (std::uint32_t list = 0; list < lists_.size() && lists_[list].cost < cost; ++list) {
    const int spare = cost - lists_[list].cost;
    for (std::uint32_t which = 0; which < arrangements().size(); ++which) {
      if (arrangements()[which].cost != spare) continue;
      derive({ListTerm::Kind::Arrangement, cost, which, list}, [&](std::size_t, List& items) {
        arrangements()[which].apply(items);
        return true;
      });
    }
    for (std::uint32_t which = 0; which < operations().size(); ++which) {
      const Operation& operation = operations()[which];
      const int operand = spare - kCostOfMapping - operation.cost;
      if (!operation.has(Operation::Elements) || operand < 0 || operand > kCostliestMappedOperand) continue;
      for (std::uint32_t right = 0; right < terms_.size() && terms_[right].cost <= std::max(operand, 1); ++right) {
        if (operation.arity == 1 ? right > 0 || operand > 0 : terms_[right].cost != operand || terms_[right].is_truth)
          continue;
        derive({ListTerm::Kind::Mapping, cost, which, list, right}, [&](std::size_t point, List& items) {
          return !terms_[right].undefined.has(point) && map_over(operation, items, values(right)[point]);
        });
      }
    }
  }
}

Formula TermBank::formula(std::size_t term) const {
  const Term& made = terms_[term];
  switch (made.kind) {
    case Term::Kind::Constant: return number(made.which);
    case Term::Kind::Feature: return features_.numbers[made.which];
    case Term::Kind::Reduction: return reduced(reductions()[made.which], list_formula(made.left), features_.free_names);
    default: return applied(operations()[made.which], formula(made.left), formula(made.right));
  }
}

Test TermBank::test(std::size_t truth) const {
  return test_of(formula(truth), spell(operations()[terms_[truth].which].negation, {formula(terms_[truth].left)}));
}

ListFormula TermBank::list_formula(std::size_t list) const {
  const ListTerm& made = lists_[list];
  if (made.kind == ListTerm::Kind::Feature) return features_.lists[made.which];
  if (made.kind == ListTerm::Kind::Arrangement)
    return arranged(arrangements()[made.which], list_formula(made.list), features_.free_names);
  return mapped(operations()[made.which], list_formula(made.list), formula(made.right), features_.free_names);
}

}  // namespace zermelo::laws
