#pragma once

#include "analysis/circuits/permutations.hpp"
#include "codegen/native/search.hpp"
#include "engines/model/native_module.hpp"
#include "ir/vm/evaluator.hpp"

namespace zermelo::compile {

class Model;

/// What running a model's rules on symbols shows, and the modules that search its games. Each is worked out when it is
/// first asked for.
class SearchModules {
 public:
  explicit SearchModules(Model& model);

  /// Null unless this is a placement game.
  const symbolic::Placement* placement();

  /// The rules as formulas of their cells' bits, and what follows from those.
  struct Board {
    symbolic::Bitboards rules;
    symbolic::BoardSymmetries symmetries;
    std::optional<symbolic::PackingGame> packing;
    std::optional<std::string> source;  // unless the rules' own code would be quicker
  };
  /// Null if something in the rules resists.
  const Board* board();
  /// Null unless this is a packing game. It is quick to say no of most others.
  const symbolic::PackingGame* packing();
  bool are_symmetries_proved();
  // These wait for the compiler, and give null if that cannot be done.
  std::shared_ptr<const vm::Binary> for_placement();
  std::shared_ptr<const vm::Binary> for_packing();
  std::shared_ptr<const vm::Binary> for_couples();
  std::shared_ptr<const vm::Binary> for_bitboards();
  std::shared_ptr<const vm::Binary> for_keys(unsigned words);

 private:
  /// Nothing if the analyses are off, or the model's games differ.
  std::optional<symbolic::Rules> rules();
  /// `finding` is what --explain then says.
  std::shared_ptr<const vm::Binary> compiled(const std::string& finding,
                                             const std::function<emit::Translation()>& translate);
  void note_obstacle(const symbolic::Unsupported& obstacle) const;

  Model& model_;
  ir::Program program_;
  vm::Evaluator evaluator_;
  std::optional<std::optional<symbolic::Placement>> placement_;
  std::optional<bool> are_symmetries_proved_;
  std::optional<std::optional<Board>> board_;
  std::map<unsigned, std::shared_ptr<const vm::Binary>> by_key_words_;
  std::map<std::string, std::shared_ptr<const vm::Binary>> by_finding_;
};

}  // namespace zermelo::compile
