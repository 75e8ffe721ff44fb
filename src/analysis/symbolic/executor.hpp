#pragma once

#include <map>

#include "analysis/symbolic/values.hpp"
#include "base/budget.hpp"
#include "ir/program.hpp"

namespace zermelo::symbolic {

/// The rules of one game, with every param settled.
struct Rules {
  const ir::Program& program;
  const std::vector<Field>& fields;
  Outcome stuck;
  /// The value of a Param or a Const.
  std::function<Datum(const ir::Expr&)> global;
  Budget& budget;
};

/// Runs the IR on a position whose numbers are not known, in any Domain. In a bounded one it throws Unsupported if the
/// rules may fault, other than by leaving a field's type.
class Executor {
 public:
  struct Move {
    /// A split is a Part for each of its parts, and then a Sum with no fields.
    enum class Kind : std::uint8_t { Whole, Part, Sum };

    Number is_made;
    std::span<const Value> fields;
    Number turn;
    Number points = {};
    Number again = {};
    Number preference = {};
    Kind kind = Kind::Whole;
    lang::Location at = {};
  };

  struct Start {
    std::vector<Value> fields;
    Number turn;
    /// The value of a Param or a Const; or nothing, for a Const whose definition is to be run.
    std::function<std::optional<Value>(const ir::Expr&)> global = {};
    const Budget* budget = nullptr;
  };

  static constexpr std::uint64_t kMostSteps = 1 << 22;

  Executor(const ir::Program& program, Domain& domain, Start start, std::uint64_t most_steps)
      : program_(program),
        domain_(domain),
        opaque_(domain.as_opaque()),
        algebra_(domain),
        start_(std::move(start)),
        most_steps_(most_steps) {}
  Executor(const Rules& rules, Domain& domain, std::vector<Value> fields, std::int64_t turn,
           std::uint64_t most_steps = kMostSteps);

  /// Runs an ending or `final`.
  void for_each_result(const ir::Function& function, const std::function<void(Number)>& visit);
  /// Runs a move or a symmetry.
  void for_each_move(const ir::Function& function, const std::function<void(const Move&)>& visit);
  std::uint64_t steps() const { return steps_; }

 private:
  /// The fields, a function's variables, and last its result.
  using State = std::vector<Value>;
  /// No position comes this way.
  struct Unreachable {};

  /// Where exits go. Execution carries on past an exit as if it were not taken, and the states are merged here, the
  /// earliest exit winning. So `any` of some conditions comes out as their plain disjunction.
  struct Label {
    int id;
    std::size_t conditions;  // how many of `conditions_` lie outside it
    std::vector<std::pair<Number, State>> exits = {};
    bool is_try = false;
  };
  static constexpr int kReturn = -1;
  static constexpr int kSideTrip = -2;  // an exit that would pass this one is dropped

  // Those that give a bool say whether control may go on to the next statement.
  bool block(const ir::Block& body);
  bool statement(const ir::Stmt& stmt);
  bool branch(Number condition, const std::function<bool()>& then, const std::function<bool()>& otherwise);
  bool labelled(int id, const std::function<bool()>& body);
  bool exit(int id);
  void attempt(const ir::Stmt& stmt);
  void emit(const ir::Stmt& stmt);
  void settle(const ir::Stmt& stmt);
  void write(const ir::Stmt& stmt);
  void edit(const ir::Stmt& stmt);
  void assign(const ir::Expr& place, Value value);
  Value call(const ir::Function& function, std::vector<Value> arguments);
  void merge(Number condition, const State& chosen);
  Number is_reached();
  bool is_reachable(Number condition);
  void fault_unless(Number condition);
  Value& variable(int id) { return state_[start_.fields.size() + static_cast<std::size_t>(id)]; }
  void step();

  // executor_loops.cpp
  bool for_loop(const ir::Stmt& stmt);
  bool endless_loop(const ir::Stmt& stmt);
  bool summarised_loop(const ir::Stmt& stmt);
  bool summarised_label(const ir::Stmt& stmt);
  void forget_writes(const ir::Stmt& stmt);
  /// Runs `body` in each of its cases, and then goes on as if it had not.
  void side_trip(const std::function<void()>& body);

  // executor_floods.cpp
  class Flood;
  /// Nothing unless the loop takes items off a list, and adds others. Then it runs it, and gives what `statement` does.
  std::optional<bool> flood(const ir::Stmt& loop);

  // executor_expressions.cpp
  Value value(const ir::Expr& expr);
  Value followed(const ir::Expr& expr);
  Number opaque_term(const ir::Expr& expr);
  Value global(const ir::Expr& expr);
  /// A set is held as a list in no order, so it can only be added to, counted and asked what it has.
  Value set_of(const std::vector<Value>& items);
  Value converted(const ir::Expr& expr);
  Number is_in_range(Number item, const ir::Expr& range);
  Number number(const ir::Expr& expr);
  std::int64_t known(const ir::Expr& expr);
  Value chosen(const ir::Expr& expr);
  Value item(const Value& list, Number index);
  std::vector<Number> checked_choices(Number index, std::size_t size);
  Value range(const ir::Expr& expr);
  Value slice(const ir::Expr& expr);
  Value arranged(const ir::Expr& expr);
  Number gathered(const ir::Expr& expr);
  Number computed(const ir::Expr& expr);

  const ir::Program& program_;
  Domain& domain_;
  OpaqueDomain* opaque_;
  Algebra algebra_;
  Start start_;
  std::uint64_t most_steps_;
  const ir::Function* function_ = nullptr;
  State state_;
  std::vector<Number> conditions_;  // of the branches around this point
  std::vector<Label> labels_;
  std::map<const ir::Expr*, Value> constants_;
  const std::function<void(const Move&)>* visit_ = nullptr;
  std::uint64_t steps_ = 0;
};

}  // namespace zermelo::symbolic
