// The moves of --after, in a game whose labels can be run together in several ways.
#include "engines/game/move_text.hpp"
#include "fuzz/fuzzing.hpp"

namespace zermelo::fuzz {
namespace {

class Countdown : public Ruleset {
 public:
  const Traits& traits() const override { return traits_; }
  void expand(const Word* keys, std::size_t count, Expansion& out) override {
    for (const Word n : std::span(keys, count)) {
      for (Word taken = 1; taken <= std::min<Word>(n, kLabels.size()); ++taken) out.words.push_back(n - taken);
      out.close_node(-1);
    }
  }
  std::vector<MoveLabel> labels(KeyView key, std::size_t first, std::size_t count) override {
    std::vector<MoveLabel> all;
    for (std::size_t i = first; i < std::min<Word>(key.head(), kLabels.size()) && all.size() < count; ++i)
      all.push_back({0, "go", {static_cast<std::int64_t>(i + 1)}, kLabels[i]});
    return all;
  }
  std::unique_ptr<Ruleset> clone() const override { return std::make_unique<Countdown>(); }
  bool is_key(KeyView key) const override { return key.is_short(); }
  std::string describe_part(KeyView key) const override { return std::to_string(key.head()); }

 private:
  static constexpr std::array kLabels{"1", "2", "11", "12", "a b", "", ",", "é"};

  Traits traits_;
};

}  // namespace

void try_input(std::string_view bytes, Budget& budget) {
  Countdown game;
  expect(after_moves(game, {{{200}}}, std::string(bytes), budget).parts.at(0).at(0) <= 200, "moves only take away");
}

}  // namespace zermelo::fuzz
