#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "lang/program.hpp"
#include "runtime/faults.hpp"

namespace zermelo::lang {

class GameValues;

/// Walks the tree to work out params, consts, bounds, start values, sweeps and claims. It is bounded, and it never
/// solves: a claim's queries go to whoever asked for them.
class Evaluator {
 public:
  /// Gets each element in turn, and returns false to stop.
  using Visitor = std::function<bool(const Datum&)>;
  /// Answers a query about a position value.
  using Answerer = std::function<Datum(const Expr& call, const Datum& position)>;

  Evaluator(const Program& program, const Budget& budget);

  /// Forgets the consts, and the params that were left at their defaults.
  void set_param(std::size_t index, Datum value) {
    give({Binding::Kind::Param, static_cast<int>(index)}, std::move(value));
  }
  /// Sets a param, a field or the turn, or with nothing puts it back to its default. Returns what it was given before.
  std::optional<Datum> give(const Binding& variable, std::optional<Datum> value);
  /// Changes whenever a param may have.
  std::uint64_t params_version() const { return params_version_; }
  const Datum& param(std::size_t index);
  const Datum& constant(std::size_t index);
  /// As it was given, fitted to its type; or else its start value.
  const Datum& field(std::size_t index);
  const Datum& turn() const { return turn_; }

  /// Throws if the fields, as they are given, fail a top-level `assert`.
  void check_assertions();
  /// Runs a function that takes no arguments.
  Datum run(const Function& function);
  /// Runs a function that has a move's header, such as its label, given the values of the move's variables.
  Datum run_label(const Function& label, const std::vector<Datum>& variables);
  /// Visits the sequence that such a function returns, without building it if that can be helped.
  bool run_over(const Function& function, const Visitor& visit);
  /// Runs every candidate of a move at the position that the fields hold, for the sake of a watcher. It gives no child.
  void try_move(const Function& move);
  /// Shows `watcher` each statement before it runs.
  void watch(std::function<void(const Stmt&)> watcher) { watcher_ = std::move(watcher); }
  void on_query(Answerer answerer, GameValues& values) {
    answerer_ = std::move(answerer);
    values_ = &values;
  }
  /// The shape of a param or field under the present params.
  Shape shape_of(const Global& global);
  /// The state fields, with their shapes and start values.
  std::vector<Field> fields();

  /// From now on, more work than this is an error of kind Limit.
  void allow_steps(std::uint64_t steps) { steps_left_ = steps; }
  std::uint64_t steps_left() const { return steps_left_; }

 private:
  enum class Flow { Next, Break, Continue, Return };

  struct Frame {
    std::vector<std::optional<Datum>> locals;
    std::optional<Datum> result;
    const Function* function;
  };
  /// Makes a frame the current one while it lives.
  struct Entered {
    Frame*& current;
    Frame* outer;
    ~Entered() { current = outer; }
  };
  /// A variable and the indices into it, already evaluated.
  struct Place {
    const Expr* root = nullptr;
    std::vector<std::pair<const Expr*, Datum>> steps;
  };

  Shape resolve(const DeclaredType& type);
  /// Leaves in `arguments` what the parameters hold at the end.
  Datum call(const Function& function, std::vector<Datum>& arguments, const Location& at);
  Datum helper_call(const Expr& expr);
  /// Where a variable that can be written is held: a local, or during a move, a field.
  std::optional<Datum>& local(const Expr& name);
  void spend(std::uint64_t steps, const Location& at);
  void spend_on_list(std::size_t length, const Location& at);

  Flow block(const std::vector<Stmt>& body);
  Flow statement(const Stmt& stmt);
  Flow loop(const Stmt& stmt);
  void update(const Stmt& stmt);
  void assign(const Expr& target, const Datum& value);
  void unpack(const Expr& pattern, const Datum& value);
  void assign_slice(const Expr& target, const Datum& value);
  Place place_of(const Expr& expr);
  Datum& value_at(const Place& place);

  Datum evaluate(const Expr& expr);
  std::vector<Datum> operands_of(const Expr& expr);
  Datum index(const Expr& expr);
  Datum slice(const Expr& expr);
  const Datum& variable(const Expr& name);
  Datum binary(Op op, const Datum& left, const Datum& right, const Expr& whole);
  bool comparison(const Expr& chain);
  std::vector<std::int64_t> slice_indices(const Expr& slice, std::size_t size, std::int64_t& start);
  bool for_each(const Expr& sequence, const Visitor& visit);
  /// Like `for_each`, but builds a list comprehension whole before it visits, as Python does.
  bool for_each_in_order(const Expr& sequence, const Visitor& visit);
  bool for_each_binding(const std::vector<Expr>& clauses, std::size_t first, const std::function<bool()>& visit);
  std::vector<Datum> collect(const Expr& sequence);
  Datum builtin(const Expr& call);
  Datum change_list(const Expr& call);
  Datum query(const Expr& call);
  Datum attribute(const Expr& expr);
  Datum start_of(std::size_t field);

  const Program& program_;
  const Budget& budget_;
  std::vector<std::optional<Datum>> given_params_;
  std::vector<std::optional<Datum>> params_;
  std::vector<std::optional<Datum>> consts_;
  std::uint64_t params_version_ = 0;
  std::vector<std::optional<Datum>> given_fields_;
  std::vector<std::optional<Datum>> fields_;
  std::vector<std::optional<Shape>> field_shapes_;
  std::map<const Function*, std::optional<Datum>> caches_;
  Datum turn_;
  Answerer answerer_;
  std::function<void(const Stmt&)> watcher_;
  GameValues* values_ = nullptr;
  std::uint64_t steps_left_;
  Frame* frame_ = nullptr;
};

}  // namespace zermelo::lang
