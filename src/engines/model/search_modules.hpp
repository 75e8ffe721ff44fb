#pragma once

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
  bool are_symmetries_proved();
  // These wait for the compiler, and give null if that cannot be done.
  std::shared_ptr<const vm::Binary> for_placement();
  std::shared_ptr<const vm::Binary> for_keys(unsigned words);

 private:
  /// Nothing if the analyses are off, or the model's games differ.
  std::optional<symbolic::Rules> rules();

  Model& model_;
  ir::Program program_;
  vm::Evaluator evaluator_;
  std::optional<std::optional<symbolic::Placement>> placement_;
  std::optional<bool> are_symmetries_proved_;
  std::map<unsigned, std::shared_ptr<const vm::Binary>> binaries_;  // by the words of a key, or 0 for a placement game
};

}  // namespace zermelo::compile
