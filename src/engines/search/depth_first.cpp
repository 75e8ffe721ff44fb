#include "engines/search/depth_first.hpp"

namespace zermelo {

template <class Algebra>
DepthFirst<Algebra>::DepthFirst(Game& game, Algebra algebra, KeyMap& solved, Budget& budget)
    : game_(game),
      algebra_(std::move(algebra)),
      solved_(solved),
      budget_(budget),
      annotated_(game.traits().annotated()),
      path_(budget),
      moves_(budget),
      codes_(budget),
      unsolved_(budget),
      stack_limit_(std::min<std::size_t>(1 << 18, budget.memory_limit() / 512)) {}

template <class Algebra>
Code DepthFirst<Algebra>::solve(KeyView root) {
  if (const Code known = solved_.find(root); known >= kFirstSolved) return known;
  try {
    if (search(root)) return solved_.find(root);
  } catch (...) {
    leave_path(kAbandoned);
    throw;
  }
  leave_path(kReachesCycle);
  return kReachesCycle;
}

template <class Algebra>
bool DepthFirst<Algebra>::search(KeyView root) {
  cycle_.clear();
  if (solved_.find(root) == kReachesCycle) return false;
  descend(root);
  while (!path_.empty()) {
    if (moves_.nodes.empty()) open();
    if (unsolved_.empty() || unsolved_.back() < moves_.start_of(moves_.nodes.size() - 1)) {
      close();
      continue;
    }
    const KeyView child(&moves_.words[unsolved_.back()]);
    const Code code = solved_.find(child);
    if (code >= kFirstSolved) {
      codes_[unsolved_.back()] = code;
      unsolved_.pop_back();
    } else if (code < kOnPath) {
      descend(child);
    } else {
      if (code == kOnPath) record_cycle(child);
      return false;
    }
  }
  return true;
}

template <class Algebra>
void DepthFirst<Algebra>::descend(KeyView key) {
  path_.reserve(path_.size() + key.size() + 1);
  solved_[key] = kOnPath;
  path_.append(key.words());
  path_.push_back(key.size());
  if (moves_.words.size() > stack_limit_) {
    moves_.clear();
    unsolved_.clear();
  }
  open();
}

/// Makes the moves of the last position on the path, and looks their children up.
template <class Algebra>
void DepthFirst<Algebra>::open() {
  budget_.poll();
  if (++opened_ % 64 == 0) budget_.advance(64);
  const std::size_t start = moves_.words.size();
  game_.expand(top().begin(), 1, moves_);
  const std::size_t end = moves_.words.size();
  stack_limit_ = std::max(stack_limit_, 8 * (end - start));
  codes_.resize(end);
  unsolved_.reserve(unsolved_.size() + (end - start));

  const Word* words = moves_.words.data();
  const auto for_each_key = [&](auto visit) {
    for (std::size_t at = start; at < end;) {
      const std::size_t stop = annotated_ ? at + edge_length(words + at) : end;
      for (at += annotated_ ? 2 : 0; at < stop; at += zr::key_length(words[at])) visit(at, KeyView(words + at));
    }
  };
  if (solved_.is_large()) for_each_key([&](std::size_t, KeyView key) { solved_.prefetch(key); });
  if (solved_.is_large() && solved_.has_long_keys())
    for_each_key([&](std::size_t, KeyView key) { solved_.prefetch_words(key); });
  Code* codes = codes_.data();
  std::size_t* unsolved = unsolved_.end();
  for_each_key([&](std::size_t at, KeyView key) {
    codes[at] = solved_.find(key);
    if (codes[at] < kFirstSolved) *unsolved++ = at;
  });
  unsolved_.resize(static_cast<std::size_t>(unsolved - unsolved_.data()));
}

template <class Algebra>
void DepthFirst<Algebra>::close() {
  const std::size_t node = moves_.nodes.size() - 1;
  const std::span<const Word> words = moves_.words_of(node);
  solved_[top()] = words.empty() ? algebra_.ended(moves_.nodes[node].result)
                                 : algebra_.fold(words, codes_.data() + moves_.start_of(node), annotated_);
  moves_.truncate(node);
  path_.resize(path_.size() - 1 - path_.back());
}

template <class Algebra>
void DepthFirst<Algebra>::leave_path(Code mark) {
  for (; !path_.empty(); path_.resize(path_.size() - 1 - path_.back())) solved_[top()] = mark;
  moves_.clear();
  unsolved_.clear();
}

template <class Algebra>
void DepthFirst<Algebra>::record_cycle(KeyView repeated) {
  constexpr std::size_t kShown = 12;  // of a longer cycle, the middle is left out
  std::vector<Key> backwards{repeated.copy()};
  for (const Word* end = path_.end();; end -= 1 + end[-1]) {
    const KeyView key(end - 1 - end[-1]);
    if (backwards.size() == kShown) backwards.erase(backwards.begin() + kShown / 2)->clear();
    backwards.push_back(key.copy());
    if (key == repeated) break;
  }
  cycle_.assign(backwards.rbegin(), backwards.rend());
}

template class DepthFirst<OutcomeAlgebra>;
template class DepthFirst<GrundyAlgebra>;
template class DepthFirst<MarginAlgebra>;
template class DepthFirst<GenusAlgebra>;

}  // namespace zermelo
