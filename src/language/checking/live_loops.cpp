// A loop takes its whole sequence before it starts, while Python's fetches each item when it is wanted. That shows only
// if the loop changes the collection, so just those loops are rewritten, to count and to index:
//
//   for a, b in zip(xs, ys):      while i < len(xs) and i < len(ys):
//       xs.append(b)                  a, b = xs[i], ys[i]
//                                     i += 1
//                                     xs.append(b)
//
// A plain `for` over a list is left to the back ends (`iterates_live`). A change that is made through another name, or
// seen through another kind of iterator, is refused by second_names.cpp.
#include "language/checking/live_loops.hpp"

#include <algorithm>

#include "language/arguments.hpp"
#include "language/nodes.hpp"
#include "language/writes.hpp"

namespace zermelo::lang {
namespace {

Expr length_node(const Expr& collection) { return builtin_node(Builtin::Len, collection.at, listed(collection)); }

Expr operator_node(Expr left, Op op, Expr right) {
  const Location at = left.at;
  const bool compares = op == Op::Less || op == Op::Equal;
  Expr expr = node(compares ? Expr::Kind::Compare : Expr::Kind::Binary, at, std::move(left), std::move(right));
  if (!compares) return with_op(std::move(expr), op);
  expr.comparisons = {op};
  return expr;
}

Expr conjunction_of(std::vector<Expr> conditions) {
  Expr all = std::move(conditions[0]);
  const Location at = all.at;
  for (std::size_t i = 1; i < conditions.size(); ++i)
    all = node(Expr::Kind::And, at, std::move(all), std::move(conditions[i]));
  return all;
}

Stmt assignment_of(Expr target, Expr value) {
  const Location at = target.at;
  return {Stmt::Kind::Assign, at, listed(std::move(target), std::move(value))};
}

bool is_plain_pair(const Expr& target) {
  return target.is_pattern() && target.operands.size() == 2 && !has_star(target);
}

/// The pieces of one rewritten loop.
class LiveLoop {
 public:
  /// `pass` is what runs for each item. The variables of a comprehension are `scoped`.
  LiveLoop(Function& function, const std::vector<Stmt>& pass, const Location& at, bool scoped)
      : function_(function), pass_(pass), writes_(writes_of(pass)), at_(at), scoped_(scoped) {}

  /// Whether the loop changes a list that `sequence` is, or shows through `enumerate`, `zip` and `reversed`.
  bool is_needed_for(const Expr& sequence) const {
    if (sequence.calls(Builtin::Enumerate)) return is_needed_for(sequence[0]);
    if (sequence.calls(Builtin::Zip))
      return std::ranges::any_of(sequence.operands, [&](const Expr& column) { return is_needed_for(column); });
    return is_changed_list(sequence.calls(Builtin::Reversed) ? sequence[0] : sequence);
  }

  /// A loop over lists whose lengths stay as they are runs over a range, which the analyses can follow.
  void count_through(Stmt& loop) {
    const bool is_numbered = loop.exprs[1].calls(Builtin::Enumerate) && loop.exprs[1].operands.size() == 1 &&
                             is_plain_pair(loop.exprs[0]) && loop.exprs[0][0].binding.is(Binding::Kind::Local) &&
                             !may_resize(loop.exprs[1]);
    const bool resizes = may_resize(loop.exprs[1]);
    index_ = is_numbered ? loop.exprs[0][0] : resizes ? kept(number_node(0, at_)) : variable();
    std::vector<Stmt> start{is_numbered ? assignment_of(loop.exprs[0][1], item_of(loop.exprs[1][0]))
                                        : assignment_of(loop.exprs[0], item_of(loop.exprs[1]))};
    if (resizes) {
      start.push_back({Stmt::Kind::Update, at_, listed(index_, number_node(1, at_))});
      loop.kind = Stmt::Kind::While;
      loop.exprs = listed(conjunction_of(std::move(has_item_)));
    } else {
      loop.exprs = listed(index_, builtin_node(Builtin::Range, at_, listed(count())));
    }
    loop.body.insert(loop.body.begin(), start.begin(), start.end());
  }

  /// A comprehension cannot stop early, so there a list must keep its length. The last index only tests that.
  void count_through(Expr& sequence) {
    index_ = variable();
    Expr item = item_of(sequence);
    const Expr items = kept(count());
    std::vector<Stmt> checks;
    for (const Expr& list : lists_)
      checks.push_back(size_check(list, "the list changed size inside a comprehension over it; run over a copy"));
    Expr indices = node(Expr::Kind::Range, at_, number_node(0, at_), items);
    sequence = node(Expr::Kind::Comprehension, at_, std::move(item), node(Expr::Kind::Clause, at_, index_, indices),
                    block_node(std::move(checks), operator_node(index_, Op::Less, items)));
    sequence.lazy = true;
    for (auto step = before_.rbegin(); step != before_.rend(); ++step) {
      Expr once = node(Expr::Kind::List, at_, step->exprs[1]);
      sequence.operands.insert(sequence.operands.begin() + 1, node(Expr::Kind::Clause, at_, step->exprs[0], once));
    }
  }

  /// A set, a dict or a deque must keep its size, as in Python, and a dict's values are read when they are reached.
  void guard_size(Stmt& loop, const Expr& collection) {
    const InPython view = loop.exprs[1].in_python;
    const Expr place = fixed(collection);
    const Stmt check = size_check(place, "this changed size during the loop over it; run over a copy: list(...)");
    if (view == InPython::Values || view == InPython::Items) {
      const Expr key = variable();
      const Expr value = node(Expr::Kind::Index, at_, place, key);
      loop.body.insert(
          loop.body.begin(),
          assignment_of(loop.exprs[0], view == InPython::Values ? value : node(Expr::Kind::Tuple, at_, key, value)));
      loop.exprs[0] = key;
    }
    loop.exprs[1] = place;
    loop.body.insert(loop.body.begin(), check);
    loop.otherwise.insert(loop.otherwise.begin(), check);
  }

  /// The assignments that must come before the loop.
  const std::vector<Stmt>& before() const { return before_; }

 private:
  bool is_changed_list(const Expr& place) const {
    return !place.type.is_keyed() && changes_to(place, pass_).is_in_place();
  }

  bool may_resize(const Expr& sequence) const {
    return any_within(sequence, [&](const Expr& place) { return changes_to(place, pass_).resizes; });
  }

  Expr variable() {
    Expr name = name_node("$loop", at_);
    name.binding = {Binding::Kind::Local, static_cast<int>(function_.locals.size())};
    function_.locals.push_back({.name = name.text, .at = at_, .scoped = scoped_});
    return name;
  }

  Expr kept(Expr value) {
    value.keyword.clear();
    before_.push_back(assignment_of(variable(), std::move(value)));
    return before_.back().exprs[0];
  }

  /// The same place, with its indices evaluated once.
  Expr fixed(Expr place) {
    place.is_read_late = false;
    if (place.is(Expr::Kind::Name)) return place;
    place[0] = fixed(place[0]);
    for (std::size_t i = 1; i < place.operands.size(); ++i) {
      const bool stays = place[0].type.is_tuple() && place.number >= 0;
      if (!stays && (!place[i].operands.empty() || place[i].is(Expr::Kind::Call) || writes_.disturbs(place[i])))
        place[i] = kept(place[i]);
    }
    return place;
  }

  Stmt size_check(const Expr& collection, const char* message) {
    Expr is_same = operator_node(length_node(collection), Op::Equal, kept(length_node(collection)));
    return {Stmt::Kind::Check, at_, listed(std::move(is_same), text_node(message, at_))};
  }

  Expr item_of(const Expr& sequence) {
    if (sequence.calls(Builtin::Enumerate)) {
      Expr item = item_of(sequence[0]);
      Expr number = sequence.operands.size() == 1 ? index_ : operator_node(kept(sequence[1]), Op::Add, index_);
      return node(Expr::Kind::Tuple, at_, std::move(number), std::move(item));
    }
    if (sequence.calls(Builtin::Zip)) {
      Expr row = node(Expr::Kind::Tuple, at_);
      for (const Expr& column : sequence.operands) row.operands.push_back(item_of(column));
      return row;
    }
    const bool is_live = is_needed_for(sequence);
    const bool is_reversed = is_live && sequence.calls(Builtin::Reversed);
    const Expr list = is_live                         ? fixed(is_reversed ? sequence[0] : sequence)
                      : sequence.type.is_plain_list() ? kept(sequence)
                                                      : kept(builtin_node(Builtin::List, at_, listed(sequence)));
    if (is_live) lists_.push_back(list);
    const Expr size = is_reversed ? kept(length_node(list)) : length_node(list);
    counts_.push_back(size);
    has_item_.push_back(operator_node(index_, Op::Less, size));
    if (!is_reversed) return node(Expr::Kind::Index, at_, list, index_);
    const Expr place = operator_node(operator_node(size, Op::Subtract, number_node(1, at_)), Op::Subtract, index_);
    has_item_.push_back(operator_node(place, Op::Less, length_node(list)));
    return node(Expr::Kind::Index, at_, list, place);
  }

  Expr count() const { return counts_.size() == 1 ? counts_[0] : builtin_node(Builtin::Min, at_, counts_); }

  Function& function_;
  const std::vector<Stmt>& pass_;
  Writes writes_;
  Location at_;
  bool scoped_;
  Expr index_;
  std::vector<Stmt> before_;
  std::vector<Expr> lists_;     // those that the loop changes
  std::vector<Expr> counts_;    // of the items of each list, as the loop starts
  std::vector<Expr> has_item_;  // the conditions for one more pass
};

/// The set, dict or deque that a sequence is, or is a view of.
const Expr* sized_collection_in(const Expr& sequence) {
  const Expr* found = &sequence;
  if (sequence.in_python == InPython::Keys || sequence.in_python == InPython::Items) found = &sequence[0];
  if (sequence.in_python == InPython::Values && sequence.is(Expr::Kind::Comprehension)) found = &sequence[1][1][0];
  return found->type.is_keyed() || found->type.is(Type::Flavour::Deque) ? found : nullptr;
}

/// Gives the statements that must come before it, or nothing if it is left as it is.
std::optional<std::vector<Stmt>> rewrite_for(Function& function, Stmt& loop) {
  const Expr& sequence = loop.exprs[1];
  LiveLoop live(function, loop.body, sequence.at, false);
  const Expr* sized = sized_collection_in(sequence);
  if (sized != nullptr && changes_to(*sized, loop.body).is_in_place()) {
    live.guard_size(loop, *sized);
  } else if (root_of(sequence) == nullptr && live.is_needed_for(sequence)) {
    live.count_through(loop);
  } else {
    return std::nullopt;
  }
  return live.before();
}

bool rewrite_fors(Function& function, std::vector<Stmt>& body) {
  bool found = false;
  for (auto stmt = body.begin(); stmt != body.end(); ++stmt) {
    found |= rewrite_fors(function, stmt->body);
    found |= rewrite_fors(function, stmt->otherwise);
    if (!stmt->is(Stmt::Kind::For)) continue;
    if (const std::optional<std::vector<Stmt>> before = rewrite_for(function, *stmt)) {
      stmt = body.insert(stmt, before->begin(), before->end()) + std::ssize(*before);
      found = true;
    }
  }
  return found;
}

bool rewrite_clauses(Function& function, Expr& comprehension) {
  if (writes_of(comprehension).changed.empty()) return false;
  bool found = false;
  std::vector<Stmt> pass{{Stmt::Kind::Evaluate, comprehension.at, listed(comprehension[0])}};
  for (std::size_t i = comprehension.operands.size() - 1; i > 0; --i) {
    Expr& clause = comprehension[i];
    LiveLoop live(function, pass, clause.at, true);
    if (clause.is(Expr::Kind::Clause) && live.is_needed_for(clause[1])) {
      live.count_through(clause[1]);
      found = true;
    }
    pass[0].exprs.push_back(clause);
  }
  return found;
}

}  // namespace

bool rewrite_live_loops(Function& function) {
  bool found = rewrite_fors(function, function.body);
  rewrite(function.body,
          [&](Expr& expr) { found |= expr.is(Expr::Kind::Comprehension) && rewrite_clauses(function, expr); });
  return found;
}

}  // namespace zermelo::lang
