#pragma once

#include "analysis/boards/symmetry.hpp"
#include "analysis/circuits/permutations.hpp"
#include "codegen/native/search.hpp"
#include "engines/model/native_module.hpp"
#include "ir/vm/evaluator.hpp"

namespace zermelo::compile {

class Model;

/// A model's rules, as they are run on symbols.
class SymbolicRules {
 public:
  explicit SymbolicRules(Model& model);

  Model& model() const { return model_; }
  /// Nothing if the analyses are off, or the model's games differ. `fields` outlive it.
  std::optional<symbolic::Rules> on(const std::vector<Field>& fields);

  ir::Program program;

 private:
  Model& model_;
  vm::Evaluator evaluator_;
};

/// What running a model's rules on symbols shows, and the modules that search its games. Each is worked out when it is
/// first asked for.
class SearchModules {
 public:
  /// With no `fields`, nothing is known of them.
  SearchModules(SymbolicRules rules, std::vector<Field> fields)
      : model_(rules.model()), rules_(std::move(rules)), fields_(std::move(fields)) {}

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
  /// What a long try has found is then given for a quick one too.
  bool are_symmetries_proved(symbolic::ProofEffort effort);
  bool are_symmetries_cell_by_cell();
  // These wait for the compiler, and give null if that cannot be done.
  std::shared_ptr<const vm::Binary> for_placement();
  std::shared_ptr<const vm::Binary> for_packing();
  std::shared_ptr<const vm::Binary> for_couples();
  std::shared_ptr<const vm::Binary> for_bitboards();
  std::shared_ptr<const vm::Binary> for_keys(unsigned words);
  /// This one is only started. Null unless the rules are bitboards.
  NativeModule* for_moves();

 private:
  std::optional<symbolic::Rules> rules() { return rules_.on(fields_); }
  std::string key_of_the_proof() const;
  /// `finding` is what --explain then says.
  std::shared_ptr<const vm::Binary> compiled(const std::string& finding,
                                             const std::function<emit::Translation()>& translate);
  void note_obstacle(const symbolic::Unsupported& obstacle) const;

  Model& model_;
  SymbolicRules rules_;
  std::vector<Field> fields_;
  std::optional<std::optional<symbolic::Placement>> placement_;
  std::optional<symbolic::ProofEffort> spent_on_symmetries_;
  bool are_symmetries_proved_ = false;
  std::optional<std::optional<Board>> board_;
  std::map<unsigned, std::shared_ptr<const vm::Binary>> by_key_words_;
  std::map<std::string, std::shared_ptr<const vm::Binary>> by_finding_;
  std::unique_ptr<NativeModule> moves_;
};

}  // namespace zermelo::compile
