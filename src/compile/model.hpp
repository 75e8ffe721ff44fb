#pragma once

#include <memory>
#include <mutex>

#include "compile/constants.hpp"
#include "compile/instance.hpp"
#include "compile/search_modules.hpp"
#include "emit/kernels.hpp"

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
  /// The words of moves that the general engines make before a kernel is compiled. The values do not depend on it.
  std::uint64_t work_before_kernels = 1 << 18;
};

/// Checked rules with their params set. It compiles when a game first needs it, and outlives its games.
class Model {
 public:
  Model(std::shared_ptr<const lang::Program> program, const ModelOptions& options, Budget& budget);

  const lang::Program& program() const { return *program_; }
  const ModelOptions& options() const { return options_; }
  const Constants& plan() const { return plan_; }
  const Traits& traits() const { return traits_; }
  Budget& budget() const { return budget_; }
  /// The canonical forms of all its games.
  lang::GameValues& values() { return values_; }

  /// A text that differs if the rules or the params that were given do.
  std::string identity() const;

  /// An evaluator that holds the params as they were given.
  lang::Evaluator evaluator() const { return evaluator_; }
  /// The params that are run-time data, as `evaluator` has them.
  std::vector<Datum> run_time_params(lang::Evaluator& evaluator) const;
  /// Those of them that the rules or the fields' types read. Games that agree in these have the same values.
  std::vector<Datum> rule_params(lang::Evaluator& evaluator) const;

  bool is_read_by_rules(int param) const { return read_by_rules_.contains(param); }

  /// The game under the params that `evaluator` holds, which may differ only in those that are run-time data.
  std::unique_ptr<CompiledGame> game(lang::Evaluator& evaluator);
  std::unique_ptr<CompiledGame> game();

  emit::Translation translation(bool plain = false) const;
  /// The plain form holds no field in one word. It is slower, and can follow anything that the rules do.
  std::shared_ptr<const Binary> binary(bool plain);

  /// What the analyses find; with them off, the rules as they are.
  const analysis::Analysis& analysis();
  std::shared_ptr<const Binary> kernels(emit::KernelValue value);
  SearchModules& search_modules() { return search_modules_ ? *search_modules_ : search_modules_.emplace(*this); }
  /// What the general engines have done for all its games.
  std::uint64_t general_work = 0;

 private:
  /// Returns its index.
  int set_param(const ParamSetting& setting);
  void explain(Explanation& explanation);

  std::shared_ptr<const lang::Program> program_;
  ModelOptions options_;
  Budget& budget_;
  lang::GameValues values_{budget_};
  lang::Evaluator evaluator_;
  Traits traits_;
  Constants plan_;
  std::set<int> read_by_rules_;
  std::mutex compiling_;
  std::array<std::shared_ptr<const Binary>, 2> binaries_;
  std::optional<analysis::Analysis> analysis_;
  std::map<emit::KernelValue, std::shared_ptr<const Binary>> kernels_;
  std::optional<SearchModules> search_modules_;
};

/// The fields of the reduced rules, given the user's.
std::vector<Field> reduced_fields(const analysis::Analysis& analysis, std::vector<Field> fields);

}  // namespace zermelo::compile
