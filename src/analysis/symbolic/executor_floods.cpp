// A flood fill takes an item off a list, and adds those of its neighbours that are not yet marked as seen. The order in
// which it does so depends on the board, and cannot be followed on symbols. But if the body does no more than that, the
// items that it reaches are a least fixed point, whatever the order.
//
// So the body is run for each item twice: with no marks, which gives its neighbours, and with unknown marks, to prove
// that those only keep a neighbour from being added again.
#include <algorithm>

#include "analysis/symbolic/executor.hpp"

namespace zermelo::symbolic {

/// A loop that ends when `work` is used up, and takes `item` from it.
struct Worklist {
  ir::Expr work;
  std::optional<ir::Expr> cursor;  // if the items stay in the list
  int item = 0;
  int end = 0;  // the label that it leaves by
  ir::Block rest = {};
};

namespace {

using ir::Op;
using Kind = ir::Stmt::Kind;
using Item = std::vector<std::int64_t>;

constexpr std::size_t kMostFlooded = 256;

void insist(bool holds, const ir::Stmt& loop) {
  if (!holds) throw Unsupported{"a loop that adds to its own list, and is no plain flood fill", loop.body[0].at};
}

std::optional<Worklist> worklist_of(const ir::Stmt& loop) {
  const ir::Block& body = loop.body;
  if (body.size() < 2 || !body[0].is(Kind::If) || body[0].body.size() != 1 || !body[0].body[0].is(Kind::Exit) ||
      !body[0].otherwise.empty() || !ir::is_comparison(body[0].exprs[0].op))
    return std::nullopt;
  const ir::Expr& test = body[0].exprs[0];
  const bool has_cursor = test.is(Op::GreaterEqual) && test[0].is(Op::Local);
  const ir::Expr& length = test[has_cursor ? 1 : 0];
  const bool is_empty = (test.is(Op::Equal) || test.is(Op::LessEqual)) && test[1].is_number(0);
  if (!(has_cursor || is_empty) || !length.is(Op::Length) || !length[0].is(Op::Local)) return std::nullopt;
  Worklist found{length[0], has_cursor ? std::optional(test[0]) : std::nullopt, 0, body[0].body[0].id};
  found.rest.assign(body.begin() + 1, body.end());
  ir::Block& steps = found.rest.size() == 1 && found.rest[0].is(Kind::Label) ? found.rest[0].body : found.rest;
  if (steps.size() < 2 || !steps[0].is(Kind::Copy) || !steps[0].exprs[0].is(Op::Index) ||
      steps[0].exprs[0][0] != found.work)
    return std::nullopt;
  const ir::Expr& place = steps[0].exprs[0][1];
  const ir::Stmt& next = steps[1];
  const bool advances =
      has_cursor ? place == test[0] && next.is(Kind::Assign) && next.exprs[0] == place && next.exprs[1].is(Op::Add) &&
                       next.exprs[1][0] == place && next.exprs[1][1].is_number(1)
                 : next.is(Kind::Edit) && next.edit == ir::Edit::Erase && next.exprs[0] == found.work &&
                       next.exprs[1] == place && (place.is_number(0) || place.is_number(-1));
  found.item = steps[0].id;
  steps.erase(steps.begin(), steps.begin() + 2);
  const bool grows =
      std::ranges::any_of(found.rest, [&](const ir::Stmt& stmt) { return ir::written_by(stmt).contains(found.work); });
  return advances && (grows || !has_cursor) ? std::optional(std::move(found)) : std::nullopt;
}

std::size_t uses_of(const ir::Block& block, const ir::Expr& variable) {
  std::size_t uses = 0;
  ir::walk_expressions(block, [&](const ir::Expr& expr) { uses += expr == variable ? 1U : 0U; });
  return uses;
}

/// Whether it is only added to, and, if it `may_be_asked`, asked what it has.
bool is_only_added_to(const ir::Block& block, const ir::Expr& list, bool may_be_asked) {
  std::size_t allowed = 0;
  ir::walk(block, [&](const ir::Stmt& stmt) {
    allowed += stmt.is(Kind::Edit) && stmt.edit == ir::Edit::Append && stmt.exprs[0] == list ? 1U : 0U;
  });
  ir::walk_expressions(block, [&](const ir::Expr& expr) {
    allowed +=
        may_be_asked && ((expr.is(Op::In) && expr[1] == list) || (expr.is(Op::HasKey) && expr[0] == list)) ? 1U : 0U;
  });
  return allowed == uses_of(block, list);
}

}  // namespace

class Executor::Flood {
 public:
  Flood(Executor& executor, const ir::Stmt& loop, Worklist list)
      : executor_(executor),
        algebra_(executor.algebra_),
        loop_(loop),
        list_(std::move(list)),
        before_(executor.state_) {
    const ir::Stmt whole{.kind = Kind::Label, .id = -1, .body = list_.rest};
    std::set<int> labels;
    ir::walk(list_.rest, [&](const ir::Stmt& stmt) {
      if (stmt.is(Kind::Label)) labels.insert(stmt.id);
      insist(!stmt.is(Kind::Try) && (!stmt.is(Kind::Exit) || labels.contains(stmt.id)), loop);
    });
    std::optional<ir::Expr> marks;
    for (const ir::Expr& name : ir::lasting_writes(whole)) {
      insist(name.is(Op::Local), loop);
      written_.push_back(name);
      if (name == list_.work || name.type.is_scalar() || name.type.is_tuple()) continue;
      insist(!marks, loop);
      marks = name;
    }
    insist((marks || list_.cursor) && is_only_added_to(list_.rest, list_.work, !marks), loop);
    seen_ = marks.value_or(list_.work);
    is_a_grid_ = !is_only_added_to(list_.rest, seen_, true);
    insist(!list_.cursor || (uses_of(list_.rest, *list_.cursor) == 0 && held(*list_.cursor).number.is(0)), loop);
  }

  bool run() {
    for (const Value& start : held(list_.work).possible_items()) {
      if (start.is_there.is(0)) continue;
      const std::size_t place = place_of(start);
      reached_[place] = algebra_.either(reached_[place], start.is_there);
    }
    while (steps_.size() < items_.size()) steps_.push_back(step_from(steps_.size(), marks_with({})));
    find_marks();
    prove_that_marks_only_bar();
    spread();
    return leave();
  }

 private:
  /// What the body does for one item: when it adds each other, what is then marked, and when it returns.
  struct Step {
    std::map<std::size_t, Number> adds;
    Value marks;
    Number returns;
  };

  const Value& held(const ir::Expr& name) const {
    return before_[executor_.start_.fields.size() + static_cast<std::size_t>(name.id)];
  }

  std::size_t place_of(Value item) {
    item.is_there = {1};
    Item numbers;
    for (const Number cell : cells_of(std::span(&item, 1))) {
      insist(!cell.is_term, loop_);
      numbers.push_back(cell.value);
    }
    const auto [entry, is_new] = places_.emplace(numbers, items_.size());
    if (is_new) items_.push_back(item);
    if (is_new) reached_.emplace_back();
    insist(items_.size() <= kMostFlooded, loop_);
    return entry->second;
  }

  static Value refilled(const Value& like, std::vector<Number>::const_iterator& next) {
    if (!like.list) return {*next++};
    std::vector<Value> items = like.items();
    for (Value& item : items) item = refilled(item, next);
    return Value::of(std::move(items));
  }

  /// In which each item is marked on this condition, or none is.
  Value marks_with(const std::vector<Number>& is_marked) const {
    if (is_a_grid_) {
      std::vector<Number> cells(cells_of(std::span(&held(seen_), 1)).size());
      for (std::size_t item = 0; item < is_marked.size(); ++item) {
        if (cells_.contains(item)) cells[cells_.at(item)] = is_marked[item];
      }
      auto next = cells.cbegin();
      return refilled(held(seen_), next);
    }
    std::vector<Value> items;
    for (std::size_t item = 0; item < is_marked.size(); ++item)
      items.emplace_back(items_[item]).is_there = is_marked[item];
    return Value::of(std::move(items));
  }

  Number mark_of(const Value& marks, std::size_t item) const {
    if (!is_a_grid_) return algebra_.has(marks, items_[item]);
    return cells_.contains(item) ? algebra_.negation(algebra_.negation(cells_of(std::span(&marks, 1))[cells_.at(item)]))
                                 : Number();
  }

  Step step_from(std::size_t item, const Value& marks) {
    Executor& run = executor_;
    run.state_ = before_;
    for (const ir::Expr& name : written_)
      run.variable(name.id) = Value::lost();  // so that none is read before it is set
    run.variable(list_.work.id) = Value::of(std::vector<Value>());
    run.variable(seen_.id) = marks;
    const std::size_t old = run.variable(list_.work.id).possible_items().size();
    run.variable(list_.item) = items_[item];
    run.labels_.push_back({kReturn, run.conditions_.size()});
    const bool goes_on = run.block(list_.rest);
    const Label returns = std::move(run.labels_.back());
    run.labels_.pop_back();
    Step step{{}, goes_on ? run.variable(seen_.id) : marks, {}};
    for (const auto& [condition, state] : returns.exits) {
      const Value& result = state.back();
      insist(!result.list && !result.number.is_term && result_.value_or(result.number) == result.number, loop_);
      result_ = result.number;
      step.returns = algebra_.either(step.returns, condition);
    }
    const std::vector<Value> added = goes_on ? run.variable(list_.work.id).possible_items() : std::vector<Value>();
    for (std::size_t i = old; i < added.size(); ++i) {
      if (added[i].is_there.is(0)) continue;
      Number& adds = step.adds[place_of(added[i])];
      adds = algebra_.either(adds, added[i].is_there);
    }
    return step;
  }

  bool are_alike(Number a, Number b) const {
    return a == b || !executor_.domain_.is_possible(std::array{algebra_.negation(algebra_.equal(a, b))});
  }

  /// In a grid of marks, an item is the place of its own.
  void find_marks() {
    for (const auto& [numbers, item] : is_a_grid_ ? places_ : std::map<Item, std::size_t>()) {
      std::size_t cell = 0;
      const Value* level = &held(seen_);
      for (const std::int64_t index : numbers) {
        insist(level->list && index >= 0 && index < std::ssize(level->items()), loop_);
        cell += cells_of(std::span(level->items()).first(static_cast<std::size_t>(index))).size();
        level = &level->items()[static_cast<std::size_t>(index)];
      }
      insist(!level->list, loop_);
      cells_[item] = cell;
    }
  }

  void prove_that_marks_only_bar() {
    std::vector<Number> is_marked(items_.size());
    for (Number& each : is_marked) each = executor_.domain_.any_condition();
    const Value marks = marks_with(is_marked);
    for (std::size_t item = 0; item < steps_.size(); ++item) {
      Step step = step_from(item, marks);
      insist(items_.size() == steps_.size() && are_alike(step.returns, steps_[item].returns), loop_);
      for (std::size_t other = 0; other < items_.size(); ++other) {
        const Number is_next = steps_[item].adds.contains(other) ? steps_[item].adds[other] : Number();
        insist(are_alike(step.adds[other], algebra_.both(is_next, algebra_.negation(is_marked[other]))) &&
                   are_alike(mark_of(step.marks, other), algebra_.either(is_marked[other], is_next)),
               loop_);
      }
      insist_on_no_other_mark(step.marks);
    }
    insist_on_no_other_mark(held(seen_));
  }

  void insist_on_no_other_mark(const Value& marks) {
    if (!is_a_grid_) {
      for (const Value& item : marks.possible_items())
        insist(item.is_there.is(0) || place_of(item) < steps_.size(), loop_);
      return;
    }
    std::vector<Number> cells = cells_of(std::span(&marks, 1));
    for (const auto& [item, cell] : cells_) {
      const auto [least, most] =
          cells[cell].is_term ? executor_.domain_.range(cells[cell]) : std::pair(cells[cell].value, cells[cell].value);
      insist(least >= 0 && most <= 1, loop_);
      cells[cell] = {};
    }
    insist(std::ranges::count(cells, Number()) == std::ssize(cells), loop_);
  }

  void spread() {
    std::vector<Number> is_open(items_.size());
    for (std::size_t item = 0; item < items_.size(); ++item)
      is_open[item] = algebra_.negation(mark_of(held(seen_), item));
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (std::size_t item = 0; item < items_.size(); ++item) {
        for (const auto& [other, adds] : steps_[item].adds) {
          executor_.step();
          const Number wider =
              algebra_.either(reached_[other], algebra_.both(reached_[item], algebra_.both(adds, is_open[other])));
          if (are_alike(wider, reached_[other])) continue;
          reached_[other] = wider;
          has_grown = true;
        }
      }
    }
    for (std::size_t item = 0; item < items_.size(); ++item) {
      Number& is_marked = marked_.emplace_back(algebra_.negation(is_open[item]));
      for (std::size_t from = 0; from < items_.size(); ++from) {
        if (const auto adds = steps_[from].adds.find(item); adds != steps_[from].adds.end())
          is_marked = algebra_.either(is_marked, algebra_.both(reached_[from], adds->second));
      }
    }
  }

  bool leave() {
    Executor& run = executor_;
    run.state_ = before_;
    Number returns;
    for (std::size_t item = 0; item < items_.size(); ++item)
      returns = algebra_.either(returns, algebra_.both(reached_[item], steps_[item].returns));
    const auto return_the_result = [&] {
      run.state_.back() = {result_.value_or(Number())};
      return run.exit(kReturn);
    };
    if (!run.branch(returns, return_the_result, [] { return true; })) return false;
    for (const ir::Expr& name : written_) run.variable(name.id) = Value::lost();
    run.variable(list_.work.id) = Value::lost();
    if (list_.cursor) run.variable(list_.cursor->id) = Value::lost();
    // A list is lost, since its order is not known.
    if (is_a_grid_ || seen_.type.is_set()) run.variable(seen_.id) = marks_with(marked_);
    return run.exit(list_.end);
  }

  Executor& executor_;
  Algebra& algebra_;
  const ir::Stmt& loop_;
  Worklist list_;
  State before_;
  std::vector<ir::Expr> written_;
  ir::Expr seen_;
  bool is_a_grid_ = false;
  std::vector<Value> items_;
  std::map<Item, std::size_t> places_;
  std::map<std::size_t, std::size_t> cells_;  // of the grid, by item
  std::vector<Step> steps_;
  std::vector<Number> reached_;
  std::vector<Number> marked_;
  std::optional<Number> result_;
};

std::optional<bool> Executor::flood(const ir::Stmt& loop) {
  std::optional<Worklist> list = worklist_of(loop);
  if (!list) return std::nullopt;
  // Its statements are copies, and constants are remembered by their addresses.
  const auto constants = constants_;
  const bool goes_on = Flood(*this, loop, std::move(*list)).run();
  constants_ = constants;
  return goes_on;
}

}  // namespace zermelo::symbolic
