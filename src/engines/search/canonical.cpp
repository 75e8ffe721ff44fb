#include "engines/search/canonical.hpp"

#include "engines/game/symmetric_game.hpp"

namespace zermelo {

class CanonicalEngine::Search {
 public:
  Search(CanonicalEngine& engine, std::size_t number)
      : engine_(engine),
        number_(number),
        rules_(engine.rules_.clone()),
        arithmetic_(engine.arithmetic_.store()),
        frames_(engine.budget_),
        path_(engine.budget_),
        moves_(engine.budget_),
        forms_(engine.budget_),
        unsolved_(engine.budget_),
        recent_(engine.budget_) {
    if (engine.symmetry_ != SymmetryUse::None) symmetric_.emplace(*rules_, engine.budget_, engine.symmetry_);
    arithmetic_.on_work = [this] { spend(kWorkForAStep * cgt::Arithmetic::kStepsForACall); };
  }

  Game& game() { return symmetric_ ? static_cast<Game&>(*symmetric_) : *rules_; }

  void run(const Key& root, std::uint64_t work) {
    allowed_ = work;
    frames_.clear();
    path_.clear();
    moves_.clear();
    unsolved_.clear();
    for (open(root); !frames_.empty();) {
      if (unsolved_.size() == frames_.back().first_unsolved) {
        close();
      } else if (const KeyView child(&moves_.words[unsolved_.back()]); look_up(child, forms_[unsolved_.back()])) {
        unsolved_.pop_back();
      } else {
        open(child);
      }
    }
  }

  std::uint64_t done = 0;
  std::uint64_t solved = 0;

 private:
  static constexpr std::uint64_t kWorkForAPosition = 16;
  static constexpr std::uint64_t kWorkForAStep = 2;
  static constexpr unsigned kRecentBits = 12;

  struct Frame {
    std::size_t key;  // in `path_`
    std::size_t first_unsolved;
  };

  struct Recent {
    Word key;  // plus 1
    cgt::Form form;
  };

  KeyView key_at(std::size_t depth) const { return KeyView(&path_[frames_[depth].key]); }

  void spend(std::uint64_t work) {
    done += work;
    if (done > allowed_ || engine_.has_ended_.load(std::memory_order_relaxed)) throw Meter::Spent{};
  }

  /// The smallest parts come up so often that threads would fight over their locks.
  bool look_up(KeyView key, cgt::Form& form) {
    Recent* recent = nullptr;
    if (engine_.is_shared_ && key.is_short()) {
      recent_.resize(1 << kRecentBits);
      recent = &recent_[hash_of(key) >> (64 - kRecentBits)];
      if (recent->key == key.head() + 1) return form = recent->form, true;
    }
    const std::optional<cgt::Form> known = engine_.find(key);
    if (known && recent != nullptr) *recent = {key.head() + 1, *known};
    form = known.value_or(cgt::kZero);
    return known.has_value();
  }

  /// A search that has met a cycle goes round it for ever, so one comparison at each step finds it, as in Brent's
  /// method.
  void check_for_cycle() const {
    const std::size_t depth = frames_.size() - 1;
    const std::size_t mark = std::bit_floor(depth) - 1;
    if (depth > 0 && key_at(depth) == key_at(mark)) throw Cycle{};
  }

  void open(KeyView key) {
    engine_.budget_.poll();
    frames_.push_back({path_.size(), unsolved_.size()});
    path_.append(key.words());
    check_for_cycle();
    const std::size_t start = moves_.words.size();
    Word* own = &path_[frames_.back().key];
    for (const int turn : {0, 1}) {
      set_turn(own, turn);
      game().expand(own, 1, moves_);
    }
    set_turn(own, 0);
    forms_.resize(moves_.words.size());
    for (const Edge edge : EdgeRun({moves_.words.data() + start, moves_.words.end()}, game().traits().annotated())) {
      for (const KeyView part : edge.parts) {
        const auto at = static_cast<std::size_t>(part.begin() - moves_.words.data());
        set_turn(&moves_.words[at], 0);
        if (!look_up(part, forms_[at])) unsolved_.push_back(at);
      }
    }
    const std::span waiting(unsolved_.data() + frames_.back().first_unsolved, unsolved_.end());
    if (number_ > 0 && !waiting.empty()) {
      const std::size_t shift = (mix(hash_of(KeyView(own)) + number_) >> 32) % waiting.size();
      std::rotate(waiting.data(), waiting.data() + shift, unsolved_.end());
    }
    spend(kWorkForAPosition + moves_.words.size() - start);
  }

  void close() {
    const std::size_t first_node = moves_.nodes.size() - 2;
    for (const cgt::Side side : cgt::kSides) {
      std::vector<cgt::Form>& options = options_[side];
      options.clear();
      for (const Edge edge : game().edges(moves_, first_node + side)) {
        cgt::Form sum = cgt::kZero;
        for (const KeyView part : edge.parts)
          sum = arithmetic_.sum(sum, forms_[static_cast<std::size_t>(part.begin() - moves_.words.data())]);
        if (options.empty() || options.back() != sum) options.push_back(sum);
      }
    }
    engine_.store(key_at(frames_.size() - 1), arithmetic_.game(options_));
    if (++solved % 64 == 0) engine_.budget_.advance(64);
    moves_.truncate(first_node);
    path_.resize(frames_.back().key);
    frames_.pop_back();
  }

  CanonicalEngine& engine_;
  std::size_t number_;
  std::unique_ptr<Ruleset> rules_;
  std::optional<SymmetricGame> symmetric_;
  cgt::Arithmetic arithmetic_;
  std::uint64_t allowed_ = 0;

  Buffer<Frame> frames_;
  Buffer<Word> path_;
  Expansion moves_;               // Left's and then Right's, for each frame
  Buffer<cgt::Form> forms_;       // beside `moves_.words`
  Buffer<std::size_t> unsolved_;  // offsets in `moves_.words`
  Buffer<Recent> recent_;
  cgt::Options options_;
};

CanonicalEngine::CanonicalEngine(Ruleset& rules, SymmetryUse symmetry, cgt::Arithmetic& arithmetic, Meter& meter)
    : rules_(rules),
      symmetry_(rules.symmetries_read_turn() ? SymmetryUse::None : symmetry),
      arithmetic_(arithmetic),
      meter_(meter),
      budget_(arithmetic.store().budget()),
      workers_(budget_),
      searches_(workers_.count()) {
  while (shards_.size() < (workers_.count() == 1 ? 1 : std::bit_ceil(16 * workers_.count())))
    shards_.emplace_back(budget_);
}

CanonicalEngine::~CanonicalEngine() {
  for (const std::unique_ptr<Search>& each : searches_) budget_.explain("canonical forms", each ? each->solved : 0);
}

std::optional<cgt::Form> CanonicalEngine::find(KeyView key) {
  Shard& shard = shard_of(key);
  const std::unique_lock lock = is_shared_ ? std::unique_lock(shard.mutex) : std::unique_lock<std::mutex>();
  const std::uint64_t known = shard.forms.find(key);
  return known == 0 ? std::nullopt : std::optional(static_cast<cgt::Form>(known - 1));
}

void CanonicalEngine::store(KeyView key, cgt::Form form) {
  Shard& shard = shard_of(key);
  const std::scoped_lock lock(shard.mutex);
  shard.forms[key] = std::uint64_t{form} + 1;
}

CanonicalEngine::Search& CanonicalEngine::search(std::size_t number) {
  if (!searches_[number]) searches_[number] = std::make_unique<Search>(*this, number);
  return *searches_[number];
}

void CanonicalEngine::run(const Key& key, std::size_t threads, std::uint64_t work) {
  is_shared_ = threads > 1;
  has_ended_ = false;
  for (std::size_t number = 0; number < threads; ++number) search(number).done = 0;
  workers_.run(threads, [&](std::size_t number, std::size_t) {
    try {
      searches_[number]->run(key, work);
    } catch (const Meter::Spent&) {  // or another thread has ended the search
    } catch (...) {
      has_ended_ = true;
      throw;
    }
    has_ended_ = true;
  });
  is_shared_ = false;
  std::uint64_t most = 0;
  for (std::size_t number = 0; number < threads; ++number) most = std::max(most, searches_[number]->done);
  meter_.spend(most);
}

std::optional<cgt::Form> CanonicalEngine::solve(KeyView part) {
  constexpr std::uint64_t kWorkAlone = 1 << 18;
  Key key = part.copy();
  set_turn(key.data(), 0);
  search(0).game().canonicalize(key);
  try {
    if (!find(key) && workers_.count() > 1 && meter_.left() > 2 * kWorkAlone) {
      run(key, 1, kWorkAlone);
      // Which fault is met first must not depend on the threads, so one search looks for it again.
      unless_refused([&] { find(key) ? void() : run(key, workers_.count(), meter_.left()); });
    }
    if (!find(key)) run(key, 1, meter_.left());
  } catch (const Cycle&) {
    return std::nullopt;
  }
  return find(key).value();
}

}  // namespace zermelo
