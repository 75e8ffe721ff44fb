#pragma once

#include "engines/game/ruleset.hpp"
#include "zermelo/detail/bridge.hpp"

namespace zermelo::api {

/// A library user's C++ game, behind the interface that engines know. A key is the turn if the game is partizan, the
/// count of a position's numbers, one width for them all, and their zigzag codes.
class RulebookGame : public Ruleset {
 public:
  RulebookGame(std::unique_ptr<detail::Rulebook> rulebook, const detail::Features& features, Budget& budget);

  Position position_of(const detail::NumberedSum& sum) const;

  const Traits& traits() const override { return traits_; }
  void expand(const Word* keys, std::size_t count, Expansion& out) override;
  void measure(const Word* keys, std::size_t count, zr::Measures* measures) override;
  std::size_t field_count() const override { return 1; }
  std::unique_ptr<Ruleset> clone() const override;
  /// Its keys never come from a file.
  bool is_key(KeyView /*key*/) const override { return true; }
  /// A move's `rule` is its index.
  std::vector<MoveLabel> labels(KeyView key, std::size_t first, std::size_t count) override;
  std::string describe_part(KeyView key) const override;
  std::size_t symmetry_count() const override { return features_.symmetries; }
  void transform(std::size_t symmetry, KeyView key, Buffer<Word>& out) override;

 private:
  void encode(std::span<const std::int64_t> numbers, int turn, Buffer<Word>& out) const;
  /// Returns the turn.
  int decode(KeyView key, detail::Numbers& numbers) const;

  std::unique_ptr<detail::Rulebook> rulebook_;
  detail::Features features_;
  Traits traits_;
  Budget& budget_;
  detail::Numbers position_;
  detail::Numbers listing_;
};

}  // namespace zermelo::api
