#pragma once

#include <memory>
#include <mutex>

#include "engines/model/board_sizes.hpp"
#include "engines/model/constants.hpp"
#include "engines/model/form_words.hpp"
#include "engines/model/reduced_rules.hpp"
#include "engines/model/tiers.hpp"
#include "ir/vm/instance.hpp"

namespace zermelo::compile {

class CompiledGame;

/// A param as the command line gives it: a literal, or "@" and a file that holds one.
struct ParamSetting {
  std::string name;
  std::string literal;
  bool may_name_a_file = true;  // not if it comes from a table or a page

  /// The literal, and what errors call it.
  lang::Source read() const;
};

struct ModelOptions {
  std::vector<ParamSetting> params = {};
  bool misere = false;
  bool with_main = false;
  std::set<int> varying = {};  // params that will be written, so that their values are not compiled in
  bool uses_analyses = true;
  Compiling compiling = Compiling::Auto;
  std::map<Query, lower::Shortcut> shortcuts = {};  // for `main`; their functions were read into the same program
  /// The words of moves that the general engines make before a kernel is wanted. The values do not depend on it.
  std::uint64_t work_before_kernels = 1 << 18;
};

/// Checked rules with their params set. It has their code, as bytecode and native, and outlives its games.
class Model {
 public:
  Model(std::shared_ptr<const lang::Program> program, const ModelOptions& options, Budget& budget);

  /// The same rules, with `size_params` fixed as `params` has them. `general` outlives it.
  Model(Model& general, vm::Evaluator& params);

  const lang::Program& program() const { return *program_; }
  const ModelOptions& options() const { return options_; }
  const Constants& plan() const { return plan_; }
  const Traits& traits() const { return traits_; }
  Budget& budget() const { return budget_; }
  /// The canonical forms of all its games.
  FormWords& values() { return *values_; }

  /// A text that differs if the rules or the params that were given do.
  std::string identity() const;

  /// An evaluator that holds the params as they were given.
  vm::Evaluator evaluator() const { return evaluator_; }
  /// The params that are run-time data, as `evaluator` has them.
  std::vector<Datum> run_time_params(vm::Evaluator& evaluator) const;
  /// Those of them that the rules or the fields' types read. Games that agree in these have the same values.
  std::vector<Datum> rule_params(vm::Evaluator& evaluator) const;

  /// The run-time params that decide the fields' sizes, if fixing them would let a field be held in one word.
  std::set<int> size_params(vm::Evaluator& evaluator) const;

  bool is_read_by_rules(int param) const { return read_by_rules_.contains(param); }

  /// The game under the params that `evaluator` holds, which may differ only in those that are run-time data.
  std::unique_ptr<CompiledGame> game(vm::Evaluator& evaluator);
  std::unique_ptr<CompiledGame> game();

  emit::Translation translation(bool plain = false) const;
  /// The plain form holds no field in one word. It is slower, and can follow anything that the rules do.
  Tiers& tiers(bool plain) { return plain ? plain_tiers_ : tiers_; }
  Toolchain& toolchain() { return *toolchain_; }
  bool can_compile() { return options_.compiling != Compiling::Never && toolchain_->compiler() != nullptr; }

  /// What the analyses find; with them off, the rules as they are.
  const analysis::Analysis& analysis() { return reduced(true).analysis(); }
  /// Unless they `may_be_tentative`, without the reductions that often fail for a position.
  ReducedRules& reduced(bool may_be_tentative);
  SearchModules& search_modules();
  /// Null unless the position is a board of any size.
  BoardSizes* board_sizes();
  /// What the general engines have done for all its games.
  std::uint64_t general_work = 0;
  /// How many answers its kernels have given. Those at the powers of two are checked.
  std::uint64_t kernel_answers = 0;

 private:
  /// Returns its index.
  int set_param(const ParamSetting& setting);
  void explain(Explanation& explanation);
  ir::Program lowered(bool plain) const;
  Tiers make_tiers(bool plain);

  std::shared_ptr<const lang::Program> program_;
  ModelOptions options_;
  Budget& budget_;
  std::shared_ptr<FormWords> values_ = std::make_shared<FormWords>(budget_);
  vm::Evaluator evaluator_;
  Traits traits_;
  Constants plan_;
  std::set<int> read_by_rules_;
  std::shared_ptr<Toolchain> toolchain_ = std::make_shared<Toolchain>(budget_);
  Tiers tiers_ = make_tiers(false);
  Tiers plain_tiers_ = make_tiers(true);
  std::map<bool, ReducedRules> reduced_;
  std::optional<SearchModules> search_modules_;
  std::optional<BoardSizes> board_sizes_;
};

}  // namespace zermelo::compile
