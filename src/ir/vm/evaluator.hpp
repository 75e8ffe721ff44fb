#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "ir/keys/packing.hpp"
#include "ir/lowering/lower.hpp"
#include "ir/vm/site.hpp"

namespace zermelo::lang {
class GameValues;
}

namespace zermelo::vm {

/// Holds params and a position, and works out what follows from them on the VM: consts, bounds, start values, sweeps
/// and claims. It is bounded, and it never solves: a claim's queries go to whoever asked for them.
class Evaluator {
 public:
  /// Gets each element in turn, and returns false to stop.
  using Visitor = std::function<bool(const Datum&)>;

  /// Who answers queries, under the params as they are now.
  struct Answerer {
    std::function<std::int64_t(Query, KeyView)> ask;
    /// Any other query, about a position value.
    std::function<Datum(const Site&, const Datum& position)> answer;
    lang::GameValues* values = nullptr;
  };

  Evaluator(const lang::Program& program, Budget& budget);

  /// Forgets the consts, and the params that were left at their defaults.
  void set_param(std::size_t index, Datum value) {
    give({lang::Binding::Kind::Param, static_cast<int>(index)}, std::move(value));
  }
  /// Sets a param, a field or the turn, or with nothing puts it back to its default. Returns what it was given before.
  std::optional<Datum> give(const lang::Binding& variable, std::optional<Datum> value);
  /// Changes whenever a param may have.
  std::uint64_t params_version() const { return params_version_; }
  const Datum& param(std::size_t index);
  const Datum& constant(std::size_t index);
  /// As it was given, fitted to its type; or else its start value.
  const Datum& field(std::size_t index);
  const Datum& turn() const { return turn_; }
  /// Any of those four.
  const Datum& value_of(const lang::Binding& variable);

  /// Throws if the fields, as they are given, fail a top-level `assert`.
  void check_assertions();
  /// Runs a function that takes no arguments.
  Datum run(const lang::Function& function) { return run(function, lower::Fragment::Value, {}, watcher_); }
  /// Runs a function that has a move's header, such as its label, given the values of the move's variables.
  Datum run_label(const lang::Function& label, const std::vector<Datum>& variables) {
    return run(label, lower::Fragment::Label, variables, watcher_);
  }
  /// Visits the sequence that such a function returns, without building it if that can be helped.
  bool run_over(const lang::Function& function, const Visitor& visit) {
    return run(function, lower::Fragment::Items, {}, visit).number() != 0;
  }
  /// Runs every candidate of a move at the position that the fields hold, for the sake of a watcher. It gives no child.
  void try_move(const lang::Function& move);
  /// Shows `watcher` the number in each `pass` that holds one, as it is passed.
  void watch(Visitor watcher) { watcher_ = std::move(watcher); }
  void on_query(Answerer answerer) { answerer_ = std::move(answerer); }
  /// The shape of a param or field under the present params.
  Shape shape_of(const lang::Global& global);
  /// The state fields, with their shapes and start values.
  std::vector<Field> fields();

  /// From now on, more work than this is an error of kind Limit. A step is about one pass of a loop.
  void allow_steps(std::uint64_t steps) { steps_left_ = steps; }
  std::uint64_t steps_left() const { return steps_left_; }

 private:
  class Run;
  struct Library;
  using FunctionKey = std::pair<std::uint64_t, lower::Fragment>;

  /// A copy of an evaluator starts with none, since they hold what they have read.
  struct Runs : std::map<FunctionKey, std::shared_ptr<Run>> {
    Runs() = default;
    Runs(const Runs& /*other*/) : map() {}  // NOLINT(bugprone-copy-constructor-init): as above
    Runs& operator=(const Runs&) = delete;
  };

  Datum run(const lang::Function& function, lower::Fragment kind, const std::vector<Datum>& arguments,
            const Visitor& visit);
  Shape resolve(const lang::DeclaredType& type);
  Datum start_of(std::size_t field);
  const Packing& packing();

  const lang::Program& program_;
  Budget& budget_;
  std::shared_ptr<Library> library_;  // the bytecode, which all copies share
  Runs runs_;
  std::vector<std::optional<Datum>> given_params_;
  std::vector<std::optional<Datum>> params_;
  std::vector<std::optional<Datum>> consts_;
  std::uint64_t params_version_ = 0;
  std::vector<std::optional<Datum>> given_fields_;
  std::vector<std::optional<Datum>> fields_;
  std::vector<std::optional<Shape>> field_shapes_;
  std::shared_ptr<const Packing> packing_;
  Datum turn_;
  Answerer answerer_;
  Visitor watcher_;
  std::uint64_t steps_left_;
};

}  // namespace zermelo::vm
