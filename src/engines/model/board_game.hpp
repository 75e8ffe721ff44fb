#pragma once

#include "codegen/runtime/search_abi.hpp"
#include "engines/model/compiled_game.hpp"

namespace zermelo::compile {

/// A game that is to be solved whole, with whatever its rules give as bitboards: quicker moves, and more symmetries.
class BoardGame : public CompiledGame {
 public:
  explicit BoardGame(const CompiledGame& game) : CompiledGame(game) {}

  /// False if none is found. With `keeps_declared`, the declared ones must be proved.
  bool find_symmetries(bool keeps_declared);

  void expand(const Word* keys, std::size_t count, Expansion& out) override;
  std::unique_ptr<Ruleset> clone() const override { return std::make_unique<BoardGame>(*this); }
  std::unique_ptr<Ruleset> for_bulk() const override;

  std::size_t symmetry_count() const override { return declared_ + found_.size(); }
  void transform(std::size_t symmetry, KeyView key, Buffer<Word>& out) override;
  std::vector<Digit> separate_digits() const override;
  bool are_symmetries_proved() const override { return !found_.empty() || CompiledGame::are_symmetries_proved(); }
  std::optional<Mark> symmetry_mark(std::size_t symmetry) const override {
    return symmetry < declared_ ? CompiledGame::symmetry_mark(symmetry) : std::nullopt;
  }

 private:
  /// Null until the work has called for it, and the compiler has made it.
  const zr::BoardModule* quick_moves();
  bool expand_quickly(const zr::BoardModule& moves, const Word* keys, std::size_t count, Expansion& out);
  void check_quick_moves(const zr::BoardModule& moves, const Word* keys, std::size_t count);

  std::size_t declared_ = CompiledGame::symmetry_count();
  std::vector<symbolic::Bitboards::Permutation> found_;  // generators
  bool wants_quick_moves_ = false;
  std::uint64_t words_as_written_ = 0;
  std::shared_ptr<const vm::Binary> quick_moves_;
  bool has_no_quick_moves_ = false;
};

}  // namespace zermelo::compile
