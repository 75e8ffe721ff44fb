#include <algorithm>

#include "language/arguments.hpp"
#include "language/checking/name_follower.hpp"
#include "language/writes.hpp"

namespace zermelo::lang {
namespace {

bool is_generator(const Expr& sequence) {
  if (sequence.is(Expr::Kind::Block)) return !sequence.operands.empty() && is_generator(sequence[0]);
  return sequence.is(Expr::Kind::Comprehension) && sequence.lazy;
}

/// The dict of which a sequence has the keys, if it is plain to see.
const Expr* dict_of_keys(const Expr& sequence) {
  const bool keeps_items =
      (sequence.calls(Builtin::List) || sequence.calls(Builtin::Sorted)) && !sequence.operands.empty();
  if (keeps_items) return dict_of_keys(sequence[0]);
  return sequence.type.is_dict() ? &sequence : nullptr;
}

}  // namespace

void NameFollower::block(const std::vector<Stmt>& body) {
  for (const Stmt& stmt : body) with_temporaries([&] { statement(stmt); });
}

void NameFollower::statement(const Stmt& stmt) {
  using Kind = Stmt::Kind;
  if (!now_.is_reached()) return;
  switch (stmt.kind) {
    case Kind::Assign:
    case Kind::Let: {
      const Expr& source = stmt.exprs.back();
      Held held = value(source, Reading::Handed);
      if (holds_mutable(source.type)) held = hold(held);
      for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) assign(stmt.exprs[i], held);
      return;
    }
    case Kind::Update: return update(stmt);
    case Kind::If:
      return branch(
          stmt.exprs[0], [&] { block(stmt.body); }, [&] { block(stmt.otherwise); });
    case Kind::While:
    case Kind::For: return loop(stmt);
    case Kind::Break: loops_.back().broken.join(now_); return now_.stop();
    case Kind::Continue: loops_.back().continued.join(now_); return now_.stop();
    case Kind::Return: return leave(stmt.exprs.empty() ? Held() : value(stmt.exprs[0], Reading::Handed), stmt.at);
    case Kind::Assert:
    case Kind::Check:
    case Kind::Require: test(stmt.exprs[0]); return assume(stmt.exprs[0], true);
    case Kind::Evaluate: discarded_ = stmt.exprs.data(); [[fallthrough]];
    case Kind::Score:
    case Kind::Prefer: value(stmt.exprs[0]); return;
    case Kind::Split:
      for (const Expr& part : stmt.exprs) value(part);
      return leave({}, stmt.at, false);
    case Kind::Pass:
    case Kind::Again:
    case Kind::Def:
    case Kind::Nonlocal:
    case Kind::Invalid: return;
  }
}

void NameFollower::branch(const Expr& condition, const Action& if_true, const Action& if_false) {
  test(condition);
  Sharing other = now_;
  assume(condition, true);
  if_true();
  std::swap(other, now_);
  assume(condition, false);
  if_false();
  now_.join(other);
}

void NameFollower::assume(const Expr& condition, bool truth) {
  if (condition.is(Expr::Kind::Truth) && (condition.number != 0) != truth) return now_.stop();
  if (condition.is(Expr::Kind::Not)) return assume(condition[0], !truth);
  if (const std::optional<Terms::Literal> literal = terms_.literal_of(condition))
    now_.assume({literal->first, literal->second == truth});
  if (!condition.is(Expr::Kind::Compare) && !condition.is(truth ? Expr::Kind::And : Expr::Kind::Or)) return;
  if (!writes_of(condition).is_empty()) return;
  for (std::size_t i = 0; i < condition.comparisons.size() && truth; ++i) {
    const Op op = condition.comparisons[i];
    if (op == Op::Less || op == Op::Greater || op == Op::NotEqual) assume_unequal(condition[i], condition[i + 1]);
  }
  if (condition.is(Expr::Kind::Compare)) return;
  for (const Expr& operand : condition.operands) assume(operand, truth);
}

void NameFollower::assume_unequal(const Expr& a, const Expr& b) {
  if (const std::optional<Terms::Literal> literal = terms_.inequality(a, b)) now_.assume(*literal);
}

/// The counter of `range(i)`, of `range(i + 1, n)` or of `0..i - 1` is not i.
void NameFollower::assume_within(const Expr& counter, const Expr& range) {
  const bool is_inclusive = range.is(Expr::Kind::Range);
  const auto beyond = [&](const Expr& end, Op op) {
    const bool is_offset =
        end.is(Expr::Kind::Binary) && end.op == op && end[1].is(Expr::Kind::Number) && end[1].number > 0;
    if (is_offset) assume_unequal(counter, end[0]);
  };
  if (range.operands.size() > 2) return;
  if (range.operands.size() == 2) beyond(range[0], Op::Add);
  beyond(range.operands.back(), Op::Subtract);
  if (!is_inclusive && !range.operands.back().is_literal()) assume_unequal(counter, range.operands.back());
}

void NameFollower::loop(const Stmt& stmt) {
  loops_.push_back({Sharing(terms_), Sharing(terms_)});
  const std::size_t own = loops_.size() - 1;
  const auto pass = [&] {
    block(stmt.body);
    now_.join(loops_[own].continued);
    loops_[own].continued.stop();
  };
  if (stmt.is(Stmt::Kind::For)) {
    each(stmt.exprs[0], stmt.exprs[1], pass, changes_to(stmt.exprs[1], stmt.body).is_in_place());
  } else {
    Sharing ended(terms_);
    repeat(stmt.exprs[0], [&] {
      branch(stmt.exprs[0], pass, [&] {
        ended.join(now_);
        now_.stop();
      });
    });
    now_ = ended;
  }
  const Sharing broken = std::move(loops_.back().broken);
  loops_.pop_back();
  block(stmt.otherwise);
  now_.join(broken);
}

/// Leaves what may be so before any pass, or after the last.
void NameFollower::repeat(const Expr& head, const Action& pass) {
  if (!now_.is_reached()) return;
  Sharing& start = loop_starts_.try_emplace(&head, terms_).first->second;
  start.join(now_);
  do {
    now_ = start;
    with_temporaries(pass);
  } while (start.join(now_));
  now_ = start;
}

void NameFollower::each(const Expr& target, const Expr& sequence, const Action& pass, bool is_in_place) {
  if (is_generator(sequence)) {  // ours too makes each item when it is wanted
    block(sequence.body);
    if (sequence.is(Expr::Kind::Block)) return each(target, sequence[0], pass);
    return clauses(sequence.operands, 1, [&] {
      assign(target, hold(value(sequence[0], Reading::Handed)));
      pass();
    });
  }
  const bool is_numbered = sequence.calls(Builtin::Enumerate) && sequence.operands.size() == 1 && target.is_pattern() &&
                           !has_star(target) && target[0].binding.is(Binding::Kind::Local);
  const bool is_range =
      (sequence.is(Expr::Kind::Range) || sequence.calls(Builtin::Range)) && target.binding.is(Binding::Kind::Local);
  const Expr* const counter = is_numbered ? &target[0] : is_range ? &target : nullptr;
  const Expr& items = is_numbered ? sequence[0] : sequence;
  Held whole = value(items, is_range ? Reading::Whole : Reading::Handed);
  if (whole && items.type.is_dict()) read(*whole, Reading::Size, items.at);
  if (whole && !is_in_place) whole = hold(whole);
  if (counter != nullptr) rebind(*counter);
  const Expr* const dict = dict_of_keys(sequence);
  // The ends of a range are worked out once, so nothing is known of a variable in them that is ever assigned to.
  const bool is_disturbed = is_range && any_within(sequence, [&](const Expr& name) {
                              return name.binding == target.binding || assigned_.contains(name.binding);
                            });

  repeat(sequence, [&] {
    if (counter != nullptr) {
      now_.change(Fact::Kind::Changed, Path{holder_of(*counter)}.then({Step::Kind::Variable}), cause_of(*counter));
      now_.forget([&](const Binding& variable) { return variable == counter->binding; }, true);
    }
    if (whole) read(*whole, Reading::Through, items.at);
    Held item;
    if (whole && !items.type.is_keyed()) {
      item = whole->then(is_numbered ? step_for(*counter) : Step());
      read(*item, Reading::Handed, items.at);
    }
    if (is_range && !is_disturbed) assume_within(target, sequence);
    if (!is_range) assign(is_numbered ? target[1] : target, item);
    if (const auto is_key = dict != nullptr ? terms_.membership(target, *dict) : std::nullopt) now_.assume(*is_key);
    pass();
  });
}

void NameFollower::clauses(const std::vector<Expr>& list, std::size_t first, const Action& pass) {
  if (first == list.size()) return pass();
  const auto rest = [&] { clauses(list, first + 1, pass); };
  if (list[first].is(Expr::Kind::Clause)) return each(list[first][0], list[first][1], rest);
  branch(list[first], rest, [] {});
}

void NameFollower::assign(const Expr& target, const Held& value) {
  if (target.is_pattern()) {
    for (std::size_t i = 0; i < target.operands.size(); ++i) {
      const Held item =
          value ? Held(value->then(has_star(target) ? Step() : member(static_cast<std::int64_t>(i)))) : std::nullopt;
      if (!target[i].is(Expr::Kind::Star)) {
        assign(target[i], item);
        continue;
      }
      const Path rest = temporary();
      share_items(rest.item(), value, target[i][0].type);
      assign(target[i][0], rest);
    }
    return;
  }
  if (target.binding.is(Binding::Kind::Discard)) return;
  const bool is_shared = value && holds_mutable(target.type);
  if (target.is(Expr::Kind::Name)) {
    rebind(target);
    const Path variable{holder_of(target)};
    if (is_shared) now_.share(variable, *value);
    // A field or a param is of its declared type, so it takes the items of an iterator at once.
    if (!is_shared || !variable.holder.is_global()) return;
    now_.clear(variable.then({Step::Kind::Source}));
    return now_.erase_if(
        [&](const Fact& fact) { return fact.path.holder == variable.holder && !fact.is(Fact::Kind::Same); });
  }
  const Held whole = locate(target[0], true);
  for (std::size_t i = 1; i < target.operands.size(); ++i) this->value(target[i]);
  if (!whole) return;
  const auto is_omitted = [&](std::size_t part) { return target[part].is(Expr::Kind::Omitted); };
  if (target.is(Expr::Kind::Slice) && is_omitted(1) && is_omitted(2) && is_omitted(3)) now_.refill(*whole);
  read(*whole, Reading::Through, target.at);
  if (target.is(Expr::Kind::Slice)) {
    edit(target[0], *whole);
    return share_items(whole->item(), value, target.type);
  }
  const Path slot = whole->then(step_for(target[1]));
  store(target, slot);
  now_.clear(slot);
  if (is_shared) now_.share(item_of(*whole, target), *value);
  note_write(target);
}

void NameFollower::update(const Stmt& stmt) {
  const Expr& target = stmt.exprs[0];
  const Held path = locate(target, true);
  const Held operand = value(stmt.exprs[1]);
  if (path) read(*path, Reading::Through, target.at);
  if (target.type.is_mutable()) {
    if (path) edit(target, *path);
  } else if (target.is(Expr::Kind::Name)) {
    now_.change(Fact::Kind::Changed, Path{holder_of(target)}.then({Step::Kind::Variable}), cause_of(target));
  } else if (path) {
    Path slot = *path;
    if (target[0].type.is_dict()) slot.steps.pop_back();
    store(target, slot);
  }
  if (path && operand && is_whole(stmt.exprs[1]) && holds_mutable(element_of(target.type).value_or(kNever)))
    note_repeats(*path, *path, *operand);
  if (path) share_items(path->item(), operand, stmt.exprs[1].type);
  note_write(target);
}

/// `target` is an Index, and `item` is what it picks: for a dict, the pair.
void NameFollower::store(const Expr& target, const Path& item) {
  now_.change(Fact::Kind::Stored, item, cause_of(target));
  if (!target[0].type.is_dict()) return;
  Path dict = item;
  dict.steps.pop_back();
  now_.change(Fact::Kind::NewKey, dict, cause_of(target));
}

void NameFollower::edit(const Expr& place, const Path& path) {
  now_.change(Fact::Kind::Changed, path, cause_of(place));
  if (!place.type.is_keyed()) now_.shift(path);
  note_write(place);
}

void NameFollower::rebind(const Expr& name) {
  const Path variable{holder_of(name)};
  now_.change(Fact::Kind::Changed, variable.then({Step::Kind::Variable}), cause_of(name));
  now_.clear(variable);
  note_write(name);
}

void NameFollower::note_write(const Expr& place) {
  if (const Expr* root = root_of(place))
    now_.forget([&](const Binding& variable) { return variable == root->binding; });
}

}  // namespace zermelo::lang
