#include "engines/search/general_search.hpp"

#include "base/platform/machine.hpp"

namespace zermelo {
namespace {

Score sign(Score score) { return static_cast<Score>(score > 0) - static_cast<Score>(score < 0); }

}  // namespace

Score GeneralSearch::narrowed(std::int64_t score) {
  if (score <= -kWin / 2 || score >= kWin / 2) throw Unfit{};
  return static_cast<Score>(score);
}

GeneralSearch::GeneralSearch(Game& game, SymmetricGame* symmetric, Meter& meter, Budget& budget)
    : unmetered_(game),
      game_(game, meter),
      symmetric_(symmetric),
      budget_(budget),
      traits_(game.traits()),
      table_(budget),
      moves_(budget),
      keys_(budget),
      scratch_(budget),
      steps_(budget),
      counts_replies_(!traits_.scoring && traits_.stuck == Outcome::Lose && traits_.why_no_sums.empty()) {}

inline Score GeneralSearch::worth(const Step& step, Score child) const {
  const Score own = step.again ? child : -child;
  if (!traits_.scoring) return own - sign(own);
  return std::abs(own) == kWin ? own : narrowed(own + step.points);
}

Score GeneralSearch::child_goal(Score points, bool again, Score threshold) const {
  const Score own = traits_.scoring ? narrowed(threshold - points) : threshold + sign(threshold);
  return again ? own : 1 - own;
}

inline Bounds GeneralSearch::worth(const Step& step) const {
  const Score a = worth(step, step.bounds.lower);
  const Score b = worth(step, step.bounds.upper);
  return {std::min(a, b), std::max(a, b)};
}

Score GeneralSearch::ended(std::size_t node) const {
  return narrowed(moves_.nodes[node].result) * (traits_.scoring ? 1 : kWin);
}

GeneralSearch::Step GeneralSearch::root(KeyView key) {
  moves_.clear();
  keys_.clear();
  steps_.clear();
  game_.expand(key.begin(), 1, moves_);
  keys_.append(key.words());
  if (symmetric_ != nullptr) symmetric_->append_canonical(key.words(), keys_);
  return {0, symmetric_ != nullptr ? key.size() : 0};
}

const HistoryHeuristic::PlayoutStatistics& GeneralSearch::playouts(KeyView key) {
  if (!playouts_) playouts_ = history_.learn_from_playouts(unmetered_, key, budget_);
  return *playouts_;
}

std::optional<Score> GeneralSearch::final_score(KeyView key) {
  root(key);
  return moves_.words.empty() ? std::optional(ended(0)) : std::nullopt;
}

std::optional<Score> GeneralSearch::test(KeyView key, Score threshold, std::uint64_t& patience) try {
  patience_ = &patience;
  return test(root(key), threshold, 0);
} catch (const OutOfPatience&) {
  return std::nullopt;
}

Score GeneralSearch::try_step(const Step& step, Score threshold, unsigned depth) {
  return worth(step, test(step, child_goal(step.points, step.again, threshold), depth + 1));
}

Score GeneralSearch::test(const Step& position, Score threshold, unsigned depth) {
  if (depth > unsigned{kDeepest} || stack_is_low()) throw Unfit{};
  budget_.poll();
  // The search of an earlier move may have come this way since the parent looked.
  const Bounds known = table_.find(KeyView(&keys_[position.canonical]));
  if (known.lower >= threshold) return known.lower;
  if (known.upper < threshold) return known.upper;
  const std::uint64_t visits = visits_++;
  if (visits % 256 == 0) budget_.advance(256);
  const std::size_t nodes = moves_.nodes.size();
  const std::size_t keys = keys_.size();
  const std::size_t steps = steps_.size();
  const Score bound = test_moves(position, threshold, depth);
  moves_.truncate(nodes);
  keys_.set_size(keys);
  steps_.set_size(steps);
  if (visits_ - visits == 1 && KeyView(&keys_[position.key]).is_short()) return bound;  // as cheap to find again
  ++searched_;
  table_.add(KeyView(&keys_[position.canonical]), bound >= threshold ? Bounds{bound, kWin} : Bounds{-kWin, bound},
             visits_ - visits);
  return bound;
}

void GeneralSearch::add_steps(const Step& position) {
  const Word parent = keys_[position.key];
  const std::span<const Word> words = moves_.words_of(position.node);
  keys_.reserve(keys_.size() + words.size());
  steps_.reserve(steps_.size() + words.size());
  Word* key = keys_.end();
  Step* const first = steps_.end();
  Step* step = first;
  for (const Edge edge : EdgeRun(words, traits_.annotated())) {
    const auto offset = static_cast<std::size_t>(key - keys_.data());
    *step = {
        offset,     offset,
        0,          narrowed(edge.points),
        edge.again, HistoryHeuristic::kind_of(parent, edge.child().head(), static_cast<std::size_t>(step - first))};
    ++step;
    *key++ = edge.child().head();
    if (!edge.child().is_short()) key = std::copy(edge.child().begin() + 1, edge.child().end(), key);
  }
  keys_.set_size(static_cast<std::size_t>(key - keys_.data()));
  steps_.set_size(static_cast<std::size_t>(step - steps_.data()));
}

void GeneralSearch::gather_keys(std::size_t first) {
  scratch_.clear();
  for (std::size_t i = first; i < steps_.size(); ++i) {
    const KeyView key(&keys_[steps_[i].key]);
    key.is_short() ? scratch_.push_back(key.head()) : scratch_.append(key.words());
  }
}

/// Makes the moves after each step, which shows the steps that end the game.
void GeneralSearch::look_ahead(std::size_t first) {
  gather_keys(first);
  std::size_t node = moves_.nodes.size();
  game_.expand(scratch_.data(), steps_.size() - first, moves_);
  for (Step& step : std::span(steps_.begin() + first, steps_.end())) {
    step.node = node++;
    if (moves_.words_of(step.node).empty()) {
      step.bounds = {ended(step.node), ended(step.node)};
    } else if (!traits_.scoring) {
      step.bounds = {std::max(step.bounds.lower, 1 - kWin), std::min(step.bounds.upper, kWin - 1)};
    }
  }
}

void GeneralSearch::look_up(std::size_t first) {
  const std::span steps(steps_.begin() + first, steps_.end());
  std::size_t offset = keys_.size();
  if (symmetric_ != nullptr) {
    gather_keys(first);
    symmetric_->append_canonical({scratch_.data(), scratch_.size()}, keys_);
  }
  for (Step& step : steps) {
    if (symmetric_ != nullptr) step.canonical = std::exchange(offset, offset + zr::key_length(keys_[offset]));
    table_.prefetch(KeyView(&keys_[step.canonical]));
  }
  for (Step& step : steps) {
    const Bounds known = table_.find(KeyView(&keys_[step.canonical]));
    step.bounds = {std::max(step.bounds.lower, known.lower), std::min(step.bounds.upper, known.upper)};
  }
}

/// Drops the steps that are known to fall short, and says whether one is known not to.
bool GeneralSearch::sift(std::size_t first, Score threshold, Score& best) {
  std::size_t kept = first;
  for (const Step& step : std::span(steps_.begin() + first, steps_.end())) {
    const Bounds bounds = worth(step);
    const bool falls_short = bounds.upper < threshold;
    best = std::max(best, falls_short ? bounds.upper : bounds.lower);
    if (!falls_short) steps_[kept++] = step;
  }
  steps_.set_size(kept);
  return best >= threshold;
}

/// Before the history score come the points that a move and the best reply score, or if the game is lost by running out
/// of moves, how few replies it leaves.
std::int64_t GeneralSearch::promise(const Step& step) const {
  constexpr std::int64_t kOverHistory = std::int64_t{1} << 32;
  std::int64_t outlook = traits_.scoring ? -kWin : 0;
  if (traits_.scoring || counts_replies_) {
    for (const Edge reply : EdgeRun(moves_.words_of(step.node), traits_.annotated()))
      outlook = counts_replies_ ? outlook + 1 : std::max<std::int64_t>(outlook, narrowed(reply.points));
  }
  return (step.points + (step.again ? outlook : -outlook)) * kOverHistory + history_.score(step.kind);
}

Score GeneralSearch::test_moves(const Step& position, Score threshold, unsigned depth) {
  const std::size_t first = steps_.size();
  add_steps(position);
  *patience_ -= std::min<std::uint64_t>(*patience_, steps_.size() - first);
  if (*patience_ == 0) throw OutOfPatience{};
  Score best = -kWin;
  // Whichever is cheaper comes first: making the moves of a one-word position costs less than a miss in the cache.
  const bool moves_are_cheap = KeyView(&keys_[position.key]).is_short();
  for (const bool looks_ahead : {moves_are_cheap, !moves_are_cheap}) {
    looks_ahead ? look_ahead(first) : look_up(first);
    if (sift(first, threshold, best)) return best;
  }
  const std::size_t end = steps_.size();
  for (std::size_t i = first; i < end; ++i) steps_[i].order = promise(steps_[i]);
  for (std::size_t i = first; i < end && best < threshold; ++i) {
    std::swap(steps_[i], *std::ranges::max_element(steps_.begin() + i, steps_.end(), {}, &Step::order));
    const std::uint64_t visits = visits_;
    best = std::max(best, try_step(Step(steps_[i]), threshold, depth));
    steps_[i].order = static_cast<std::int64_t>(visits_ - visits);
    for (std::size_t j = first; best >= threshold && j < i; ++j)
      history_.prefer(steps_[i].kind, steps_[j].kind, static_cast<std::uint64_t>(steps_[j].order) | 1);
  }
  return best;
}

}  // namespace zermelo
