// Same is not transitive: two places may each share with a third on different ways. So whenever a place is given an
// object, it is linked at once to every place that may hold that object or a part of it.
#include "language/checking/sharing.hpp"

#include <algorithm>
#include <utility>

#include "language/limits.hpp"

namespace zermelo::lang {
namespace {

bool is_exact(const Step& step) { return step.kind != Step::Kind::Any && step.kind != Step::Kind::Earlier; }

/// Whether the steps that both paths have are sure to lead to one place.
bool surely_overlap(const Path& a, const Path& b) {
  for (std::size_t i = 0; i < std::min(a.steps.size(), b.steps.size()); ++i) {
    if (!is_exact(a.steps[i]) || a.steps[i] != b.steps[i]) return false;
  }
  return a.holder == b.holder;
}

bool lies_in(const Path& inner, const Path& outer) {
  return inner.steps.size() >= outer.steps.size() && surely_overlap(inner, outer);
}

/// `start`, and then the steps of `path` but for its first `skipped`.
Path continued(Path start, const Path& path, std::size_t skipped) {
  for (std::size_t i = skipped; i < path.steps.size(); ++i) start = start.then(path.steps[i]);
  return start;
}

Grounds both(const Grounds& a, const Grounds& b) {
  Grounds all{std::min(a.strength, b.strength), a.cause, a.conditions};
  all.conditions.insert(b.conditions.begin(), b.conditions.end());
  return all;
}

/// Says whether any is dropped.
bool keep_common(std::set<Terms::Literal>& literals, const std::set<Terms::Literal>& others) {
  return std::erase_if(literals, [&](const Terms::Literal& literal) { return !others.contains(literal); }) > 0;
}

}  // namespace

/// An iterator's sources include those of the iterators that it reads, so a path stays as short as a type is deep.
Path Path::then(Step step) const {
  Path longer = *this;
  const bool has_source = std::ranges::count(steps, Step::Kind::Source, &Step::kind) > 0;
  if ((step.kind != Step::Kind::Source || !has_source) && std::ssize(steps) <= kDeepestType)
    longer.steps.push_back(step);
  return longer;
}

bool Sharing::join(const Sharing& other) {
  if (!other.is_reached_) return false;
  if (!is_reached_) {
    *this = other;
    return true;
  }
  bool is_news = keep_common(known_, other.known_);
  for (const auto& [fact, grounds] : other.facts_) is_news |= merge(fact, grounds);
  return is_news;
}

bool Sharing::merge(const Fact& fact, const Grounds& grounds) {
  const auto [entry, is_new] = facts_.emplace(fact, grounds);
  if (is_new) return true;
  const bool is_stronger = grounds.strength > entry->second.strength;
  if (is_stronger) entry->second.strength = grounds.strength;
  return keep_common(entry->second.conditions, grounds.conditions) || is_stronger;
}

void Sharing::assume(const Terms::Literal& literal) {
  const Terms::Literal opposite{literal.first, !literal.second};
  if (!is_reached_ || knows(opposite)) return stop();
  known_.insert(literal);
  std::erase_if(facts_, [&](const auto& entry) { return entry.second.conditions.contains(opposite); });
  for (auto& entry : facts_) entry.second.conditions.insert(literal);
}

void Sharing::add(Fact fact, Grounds grounds) {
  grounds.conditions.insert(known_.begin(), known_.end());
  const auto is_denied = [&](const Terms::Literal& literal) {
    return grounds.conditions.contains({literal.first, !literal.second});
  };
  if (!is_reached_ || std::ranges::any_of(grounds.conditions, is_denied)) return;
  if (fact.is(Fact::Kind::Same) && fact.path == fact.other && surely_overlap(fact.path, fact.other)) return;
  merge(fact, grounds);
  std::swap(fact.path, fact.other);
  if (fact.is(Fact::Kind::Same)) merge(fact, grounds);
}

void Sharing::erase_if(const std::function<bool(const Fact&)>& test) {
  std::erase_if(facts_, [&](const auto& entry) {
    const Fact& fact = entry.first;
    return test(fact) || (fact.is(Fact::Kind::Same) && test({fact.kind, fact.other, fact.path}));
  });
}

bool Sharing::may_meet(const Step& a, const Step& b) const {
  using Kind = Step::Kind;
  const auto is_item = [](const Step& step) { return step.kind != Kind::Source && step.kind != Kind::Variable; };
  if (!is_item(a) || !is_item(b)) return a.kind == b.kind;
  if (a.kind == Kind::Any || b.kind == Kind::Any) return true;
  if (a.kind != b.kind) return a.term != b.term;
  if (a.kind == Kind::Earlier) return true;
  const std::optional<Terms::Literal> inequality = terms_->inequality(a.term, b.term);
  return !terms_->differ(a.term, b.term) && !(inequality && knows(*inequality));
}

bool Sharing::may_overlap(const Path& a, const Path& b) const {
  const auto is_variable = [](const Path& path) {
    return !path.steps.empty() && path.steps[0].kind == Step::Kind::Variable;
  };
  if (a.holder != b.holder || is_variable(a) != is_variable(b)) return false;
  for (std::size_t i = 0; i < std::min(a.steps.size(), b.steps.size()); ++i) {
    if (!may_meet(a.steps[i], b.steps[i])) return false;
  }
  return true;
}

bool Sharing::has(Fact::Kind kind, const Path& path) const {
  return std::ranges::any_of(facts_, [&](const auto& entry) {
    const Fact& fact = entry.first;
    return fact.is(kind) && fact.path.steps.size() == path.steps.size() && may_overlap(fact.path, path);
  });
}

const std::pair<const Fact, Grounds>* Sharing::difference(const Path& path, Reading how) const {
  const std::size_t depth = path.steps.size();
  const bool is_shallow = how == Reading::Size || how == Reading::Through;
  const bool sees_keys = how != Reading::Handed && how != Reading::Through;
  for (const auto& entry : facts_) {
    const Fact& fact = entry.first;
    if ((!fact.is_change() && !fact.is(Fact::Kind::Spent)) || !may_overlap(fact.path, path)) continue;
    const bool is_inside = fact.path.steps.size() > depth && fact.path.steps[depth].kind != Step::Kind::Source;
    if (is_inside && is_shallow) continue;
    if (fact.is(Fact::Kind::NewKey) && (!sees_keys || fact.path.steps.size() < depth)) continue;
    return &entry;
  }
  return nullptr;
}

void Sharing::share(const Path& to, const Path& from, const Grounds& grounds, bool moved) {
  const std::size_t depth = from.steps.size();
  std::vector<std::pair<Fact, Grounds>> found;
  for (const auto& [fact, old] : facts_) {
    if (!may_overlap(fact.path, from)) continue;
    const bool is_inside = fact.path.steps.size() >= depth;
    const Path here = continued(to, fact.path, depth);
    Grounds both_ways = both(old, grounds);
    if (!fact.is(Fact::Kind::Same)) {
      const bool goes_along = fact.is(Fact::Kind::Iterator) || fact.is(Fact::Kind::View) || fact.is(Fact::Kind::NewKey);
      if (is_inside && goes_along) found.push_back({{fact.kind, here}, both_ways});
      continue;
    }
    if (is_inside && fact.other.steps.size() >= depth && may_overlap(fact.other, from))
      found.push_back({{Fact::Kind::Same, here, continued(to, fact.other, depth)}, both_ways});
    if (!surely_overlap(fact.path, from)) both_ways.strength = std::min(both_ways.strength, Strength::Perhaps);
    // Items that are taken from one list and put in another are not thought to be repeated, short of direct evidence.
    if (fact.other.holder == to.holder && both_ways.strength != Strength::Direct) continue;
    found.push_back({{Fact::Kind::Same, here, continued(fact.other, from, fact.path.steps.size())}, both_ways});
  }
  if (!moved) add({Fact::Kind::Same, to, from}, grounds);
  for (auto& [fact, its_grounds] : found) add(std::move(fact), std::move(its_grounds));
}

void Sharing::change(Fact::Kind kind, const Path& path, const Cause& cause) {
  const std::size_t depth = path.steps.size() - (kind == Fact::Kind::Stored ? 1 : 0);
  std::vector<std::pair<Fact, Grounds>> found;
  for (const auto& [fact, grounds] : facts_) {
    if (!fact.is(Fact::Kind::Same) || grounds.strength == Strength::Excused) continue;
    if (fact.path.steps.size() > depth || !may_overlap(fact.path, path)) continue;
    found.push_back(
        {{kind, continued(fact.other, path, fact.path.steps.size())}, {Strength::Direct, cause, grounds.conditions}});
  }
  for (auto& [fact, grounds] : found) add(std::move(fact), std::move(grounds));
}

void Sharing::clear(const Path& path) {
  erase_if([&](const Fact& fact) { return lies_in(fact.path, path); });
}

void Sharing::refill(const Path& path) {
  erase_if([&](const Fact& fact) { return fact.is_change() && lies_in(fact.path, path); });
}

void Sharing::rewrite_paths(const std::function<void(Path&)>& change) {
  std::vector<std::pair<Fact, Grounds>> rewritten;
  std::erase_if(facts_, [&](const auto& entry) {
    if (entry.first.path.steps.empty() && entry.first.other.steps.empty()) return false;
    Fact fact = entry.first;
    change(fact.path);
    change(fact.other);
    if (fact.path == entry.first.path && fact.other == entry.first.other) return false;
    rewritten.emplace_back(std::move(fact), entry.second);
    return true;
  });
  for (const auto& [fact, grounds] : rewritten) merge(fact, grounds);
}

void Sharing::shift(const Path& path) {
  const std::size_t depth = path.steps.size();
  rewrite_paths([&](Path& inner) {
    if (inner.steps.size() > depth && may_overlap(inner, path.item())) inner.steps[depth] = {};
  });
}

void Sharing::forget(const std::function<bool(const Binding&)>& test, bool counts) {
  const auto is_lost = [&](Terms::Id term) { return std::ranges::any_of(terms_->variables_of(term), test); };
  const auto is_void = [&](const Terms::Literal& literal) { return is_lost(literal.first); };
  std::erase_if(known_, is_void);
  for (auto& entry : facts_) std::erase_if(entry.second.conditions, is_void);
  rewrite_paths([&](Path& path) {
    for (Step& step : path.steps) {
      if ((step.kind != Step::Kind::At && step.kind != Step::Kind::Earlier) || !is_lost(step.term)) continue;
      step = counts && terms_->is_injective(step.term) ? Step{Step::Kind::Earlier, step.term} : Step{};
    }
  });
}

}  // namespace zermelo::lang
