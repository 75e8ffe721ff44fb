#pragma once

#include "game/game.hpp"

namespace zermelo {

/// Counts work in words of moves made, so that a way of solving can be given a share and no more. Unlike a clock, it
/// makes the same choices on every run.
class Meter {
 public:
  struct Spent {};

  void allow(std::uint64_t work) { left_ = work; }
  void allow_any() { left_ = UINT64_MAX; }
  void spend(std::uint64_t work) {
    if (work > left_) throw Spent{};
    left_ -= work;
  }

 private:
  std::uint64_t left_ = UINT64_MAX;
};

/// A game that charges a meter for its moves.
class MeteredGame : public Game {
 public:
  MeteredGame(Game& game, Meter& meter) : game_(game), meter_(meter) {}

  const Traits& traits() const override { return game_.traits(); }
  void expand(const Word* keys, std::size_t count, Expansion& out) override {
    constexpr std::uint64_t kWorkForAPosition = 8;
    const std::size_t before = out.words.size();
    game_.expand(keys, count, out);
    meter_.spend(kWorkForAPosition * count + out.words.size() - before);
  }
  std::string describe(KeyView key) const override { return game_.describe(key); }

 private:
  Game& game_;
  Meter& meter_;
};

}  // namespace zermelo
