#pragma once

#include <mutex>

#include "engines/game/notation.hpp"
#include "engines/model/model.hpp"

namespace zermelo::compile {

/// A model's rules under one set of params, behind the interface that engines know.
class CompiledGame : public Ruleset, private vm::Instance {
 public:
  CompiledGame(Model& model, vm::Evaluator& evaluator);

  /// The same game, with data of its own.
  CompiledGame(const CompiledGame& other);

  Model& model() const { return model_; }
  /// Those that are run-time data.
  const std::vector<Datum>& params() const { return params_; }
  const Packing& packing() const { return *packing_; }
  /// Refuses a position that fails a top-level `assert`, under the params as they were given.
  void check_given(const Position& position) const;
  /// From now on, its native code is that which holds no field in one word.
  void use_plain_form();

  const Traits& traits() const override { return model_.traits(); }
  void expand(const Word* keys, std::size_t count, Expansion& out) override;
  void measure(const Word* keys, std::size_t count, zr::Measures* measures) override;
  std::size_t field_count() const override { return packing_->fields().size(); }
  std::unique_ptr<Ruleset> clone() const override { return std::make_unique<CompiledGame>(*this); }
  std::unique_ptr<Ruleset> for_bulk() const override;
  std::unique_ptr<Ruleset> with_found_symmetries(bool keeps_declared) const override;
  bool is_key(KeyView key) const override { return packing_->is_key(key); }
  bool has_move(KeyView key, Expansion& scratch) override;
  std::vector<Digit> digits() const override { return packing_->digits(); }
  std::vector<MoveLabel> labels(KeyView key, std::size_t first, std::size_t count) override;
  /// How many steps a word of moves has taken, while the rules ran on the VM.
  std::uint64_t steps_for_a_word() const { return steps_on_the_vm_ / std::max<std::uint64_t>(words_on_the_vm_, 1); }
  std::optional<Mark> move_mark(std::size_t rule) const override { return lang::mark_of(program().moves[rule].at); }
  std::string describe_part(KeyView key) const override { return fields_text(packing_->decode(key)); }

  std::size_t symmetry_count() const override { return program().symmetries.size(); }
  void transform(std::size_t symmetry, KeyView key, Buffer<Word>& out) override;
  std::vector<Digit> separate_digits() const override;
  bool are_symmetries_proved() const override { return proves_symmetries(symbolic::ProofEffort::Quick); }
  bool prove_symmetries_at_length() const override { return proves_symmetries(symbolic::ProofEffort::Long); }
  bool has_boards_of_any_size() const override { return is_a_board_of_any_size(*packing_); }
  bool are_symmetries_proved_for(KeyView board) override;
  bool symmetries_read_turn() const override;
  std::optional<Mark> symmetry_mark(std::size_t symmetry) const override;
  std::optional<HeapRule> heap_rule() const override { return heap_rule_; }
  bool is_finite() const override;
  const Numbering* numbering() const override;

 protected:
  /// Held while the model's rules are run on symbols.
  std::mutex& analysing() const { return *proving_; }
  /// A key with one bit set is a position, since a digit's highest bit alone is still below its radix.
  static std::vector<Digit> bits_as_digits(const std::vector<Digit>& digits);

 private:
  /// What the module has said of the moves that it tries, while it is asked to.
  struct Trace {
    const BufferSink* sink = nullptr;
    std::size_t to_skip = 0;
    std::size_t wanted = 0;
    std::vector<MoveLabel> labels = {};  // of the tries that became moves
    std::optional<MoveLabel> trying = {};
    std::size_t words_before = 0;

    void end_try();
  };

  const std::vector<Field>& fields() override { return packing_->fields(); }
  void exchange(const vm::Site& site, const std::int64_t* wire, vm::Wire& reply) override;
  void worked(const vm::Site& site, std::uint64_t steps) override;
  bool proves_symmetries(symbolic::ProofEffort effort) const;
  void add_labels(KeyView key, std::vector<MoveLabel>& moves);
  void give_position(vm::Evaluator& evaluator, KeyView part, int turn) const;
  template <class Call>
  void call_module(Buffer<Word>& out, Call call, std::size_t positions = 1);

  Model& model_;
  std::shared_ptr<const Packing> packing_;
  mutable std::optional<std::unique_ptr<Numbering>> numbering_;
  std::shared_ptr<std::mutex> proving_ = std::make_shared<std::mutex>();  // shared with its copies on other threads
  std::map<BoardSize, bool> proved_sizes_;
  std::optional<HeapRule> heap_rule_;
  std::vector<Datum> params_;
  std::uint64_t steps_on_the_vm_ = 0;
  std::uint64_t words_on_the_vm_ = 0;
  bool is_heap_game_;
  bool is_plain_ = false;
  Trace trace_;
  std::optional<vm::Evaluator> labeller_;
};

}  // namespace zermelo::compile
