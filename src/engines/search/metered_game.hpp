#pragma once

#include "engines/game/game.hpp"
#include "engines/game/meter.hpp"

namespace zermelo {

/// A game that charges a meter for its moves.
class MeteredGame : public Game {
 public:
  MeteredGame(Game& game, Meter& meter) : game_(game), meter_(meter) {}

  const Traits& traits() const override { return game_.traits(); }
  void expand(const Word* keys, std::size_t count, Expansion& out) override {
    constexpr std::uint64_t kWorkForAPosition = 8;
    constexpr std::uint64_t kTriesForAWord = 16;
    const std::size_t before = out.words.size();
    const std::uint64_t tries = out.tries;
    // One position may have far more moves than the share is for, and another method may not need them.
    constexpr std::uint64_t kOverdraft = 1 << 20;
    const std::uint64_t allowance = std::min(meter_.left(), UINT64_MAX - kOverdraft) + kOverdraft;
    out.allowance = allowance;
    try {
      game_.expand(keys, count, out);
    } catch (const Expansion::Overrun&) {
      meter_.spend(allowance);
    }
    meter_.spend(kWorkForAPosition * count +
                 std::max<std::uint64_t>(out.words.size() - before, (out.tries - tries) / kTriesForAWord));
  }
  std::string describe(KeyView key) const override { return game_.describe(key); }
  std::string describe_move(KeyView key, std::size_t number) override { return game_.describe_move(key, number); }

 private:
  Game& game_;
  Meter& meter_;
};

}  // namespace zermelo
