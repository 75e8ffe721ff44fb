#pragma once

#include "engines/opening.hpp"
#include "laws/cases/input_maker.hpp"
#include "laws/cases/sweep_runner.hpp"

namespace zermelo::guess {

/// Inputs for `main` that show what a problem is like.
struct Examples {
  std::vector<std::string_view> inputs;
  bool are_small = false;  // so they do not show how large its numbers may be
};

/// Makes cases by running `main` itself on small inputs, so that whatever it builds is built right.
class InputCases : public CaseSource {
 public:
  /// `model` outlives it.
  InputCases(compile::Model& model, Constraints constraints);

  /// The params that `main` writes, any alphabet, and the fields and the turn if a query does not leave them as they
  /// start. None if `main` asked nothing.
  const std::vector<lang::SweptName>& names() const { return names_; }

  std::optional<Point> drawn(const Scale& scale) override { return made(scale, {}); }
  std::optional<Point> like(const Point& point) override;
  bool is_plain() const override;
  bool has_lengths() const override;
  bool has_numbers() const override;

 private:
  /// Leaves one of the queries of a made-up input in the evaluator. False if there is none that the rules accept.
  bool go_to_a_query(const Scale& scale, Dice& dice);
  void find_an_alphabet(const compile::Model& model);
  /// The first few of its letters, and the constraints of an input that has no others.
  std::pair<std::string, Constraints> with_fewer_letters(std::size_t count) const;
  std::optional<Point> made(const Scale& scale, Dice::Tape tape);

  const lang::Program& program_;
  Budget& budget_;
  Constraints constraints_;
  Probe probe_;
  vm::Evaluator evaluator_;
  std::size_t given_fields_ = 0;  // by the last query
  /// A param whose letters are those that moves may write. Each is one more move, so small cases have few of them.
  std::optional<lang::Binding> alphabet_;
  std::string letters_;  // its own value
  std::vector<lang::SweptName> names_;
  std::map<Point, std::pair<Scale, Dice::Tape>> origins_;
  std::mt19937_64 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same input must give the same law
};

/// The constraints that the examples show, loosest first. Throws if `main` cannot read one of them.
std::vector<Constraints> constraints_of(compile::Model& model, const Examples& examples);

inline Error no_cases() {
  return limit_reached("no small case could be made like the inputs: main asked nothing that could be solved")
      .hint("give a SWEEP");
}

/// The game over the cases within some constraints. Null if `main` makes none. `model` outlives it.
std::unique_ptr<SweepRunner> runner_over(const OpenedGame& game, compile::Model& model, const Constraints& constraints);

}  // namespace zermelo::guess
