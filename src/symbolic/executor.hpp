#pragma once

#include <map>

#include "base/budget.hpp"
#include "ir/program.hpp"
#include "symbolic/values.hpp"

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

/// Runs the IR on a position whose shape is known and whose numbers are not. It throws Unsupported if the rules may
/// fault, other than by leaving a field's type.
class Executor {
 public:
  struct Move {
    Number is_made;
    std::span<const Value> fields;
    Number turn;
    Number points;
    Number again;
    Number preference;
  };

  static constexpr std::uint64_t kMostSteps = 1 << 22;

  Executor(const Rules& rules, Domain& domain, std::vector<Value> fields, std::int64_t turn,
           std::uint64_t most_steps = kMostSteps)
      : rules_(rules),
        domain_(domain),
        algebra_(domain),
        fields_(std::move(fields)),
        turn_(turn),
        most_steps_(most_steps) {}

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

  // Those that give a bool say whether control may go on to the next statement.
  bool block(const ir::Block& body);
  bool statement(const ir::Stmt& stmt);
  bool branch(Number condition, const std::function<bool()>& then, const std::function<bool()>& otherwise);
  bool labelled(int id, const std::function<bool()>& body);
  bool exit(int id);
  bool for_loop(const ir::Stmt& stmt);
  void attempt(const ir::Stmt& stmt);
  void emit(const ir::Stmt& stmt);
  void edit(const ir::Stmt& stmt);
  void assign(const ir::Expr& place, Value value);
  Value call(const ir::Function& function, std::vector<Value> arguments);
  void merge(Number condition, const State& chosen);
  bool is_reachable(Number condition);
  void fault_unless(Number condition);
  Value& variable(int id) { return state_[fields_.size() + static_cast<std::size_t>(id)]; }
  void step();

  // executor_expressions.cpp
  Value value(const ir::Expr& expr);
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

  const Rules& rules_;
  Domain& domain_;
  Algebra algebra_;
  std::vector<Value> fields_;
  std::int64_t turn_;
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
