#pragma once

#include "engines/game/value_encoding.hpp"

namespace zermelo::bulk {

/// No move leads to a tier with a lower number.
using TierId = std::uint64_t;
constexpr TierId kNoTier = ~TierId{0};

/// Cuts a game into tiers by measures that play only ever moves one way, such as the number of empty cells. They are
/// guessed from random games. The solver checks every move, and comes back here if one goes the wrong way.
class Tiering {
 public:
  /// Plays from `roots`, or from anywhere in a game of `numbered` positions if that is not 0.
  Tiering(CanonicalGame& canonical, const std::vector<Key>& roots, std::uint64_t numbered, Budget& budget);

  /// Chooses the measures, for about this many tiers at most.
  void choose(std::size_t most_tiers);
  /// Gives up the chosen measures whose bits are set in `axes`.
  void distrust(unsigned axes);
  /// The measures by which a move between these tiers goes backwards, or the last one if none does.
  unsigned blame(TierId from, TierId to) const;

  void find(Game& game, const Word* keys, std::size_t count, Buffer<zr::Measures>& scratch, TierId* tiers) const;

  /// Differs for different choices.
  std::uint64_t signature() const;
  // Of the random games.
  double words_for_each_position() const { return words_for_each_; }
  /// Moves from a position that stay in its tier.
  double inner_moves() const { return inner_moves_; }
  std::size_t tiers_after(TierId tier) const;

 private:
  struct Axis {
    static constexpr int kTotal = -1;
    static constexpr int kGreatest = -2;

    zr::u32 zr::Measures::*kind;
    int field;
    std::size_t number = 0;
    std::int64_t sign = 1;
    std::int64_t origin = 0;
    unsigned shift = 0;

    std::int64_t measure(const zr::Measures* fields, std::size_t count) const;
    TierId step(const zr::Measures* fields, std::size_t count) const;
  };

  void play(Game& game, Key key, std::uint64_t seed);
  void add_if_monotone(Axis axis);
  const zr::Measures* sampled(std::size_t index) const { return samples_.data() + index * fields_; }

  std::size_t fields_;
  Buffer<zr::Measures> samples_;
  Buffer<std::uint32_t> parents_;  // of each sample; itself for a position that was played through
  Expansion moves_;
  bool was_cut_short_ = false;
  std::size_t positions_ = 0;
  double words_for_each_ = 0;
  double inner_moves_ = 0;
  std::vector<Axis> candidates_;
  std::vector<Axis> axes_;
  std::vector<TierId> sampled_tiers_;
};

}  // namespace zermelo::bulk
