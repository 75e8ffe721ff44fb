#pragma once

#include <map>

#include "engines/cgt/reading.hpp"
#include "engines/opening.hpp"
#include "engines/oracle.hpp"

namespace zermelo {

/// At the commas that are outside brackets and quotes.
std::vector<std::string> split_arguments(const std::string& text);

/// An expression over values and positions of any rules, as `calc` takes it.
class Calculation {
 public:
  struct WinningMove {
    std::size_t term;
    std::string move;
    std::optional<std::string> label = {};
  };

  Calculation(const std::string& text, const GameFlags& flags, Budget& budget);

  cgt::Calculator& calculator() const { return *calculator_; }
  /// Nothing unless it is a comparison.
  std::optional<bool> holds() const;
  cgt::Form total() const { return cgt::total(calculator_->values, expression_.terms); }
  bool trusts_symmetry() const {
    return std::ranges::any_of(rules_, [](const auto& entry) { return entry.second.opened.trusts_symmetry(); });
  }
  /// By term, and then in the order of the rules. Unless it `is_whole`, a long option is cut short.
  std::vector<WinningMove> winning_moves(cgt::Side side, bool is_whole) const;

 private:
  struct Rules {
    Rules(const GameSource& source, const GameFlags& flags, const std::shared_ptr<cgt::Calculator>& calculator);

    OpenedGame opened;
    compile::Model model;
    vm::Evaluator params;
    Oracle oracle;
  };

  cgt::Term read_position(const std::string& name, const std::string& arguments);

  GameFlags flags_;
  Budget& budget_;
  std::shared_ptr<cgt::Calculator> calculator_;
  std::map<std::string, std::pair<GameSource, lang::Program>> sources_;
  std::map<std::string, Rules> rules_;  // by name and params
  std::vector<std::pair<Solver*, Position>> positions_;
  cgt::Expression expression_;
};

}  // namespace zermelo
