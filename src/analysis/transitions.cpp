#include "analysis/transitions.hpp"

#include <algorithm>
#include <utility>

namespace zermelo::analysis {
namespace {

constexpr std::size_t kMostPaths = 48;
constexpr std::size_t kMostTransitions = 128;
constexpr std::size_t kLargestTerm = 120;
constexpr std::size_t kMostSteps = 20'000;

struct TooManyPaths {};

struct Path : Transition {
  std::map<int, Expr> locals = {};
};
using Paths = std::vector<Path>;

class SymbolicRun {
 public:
  SymbolicRun(const ir::Program& program, const ir::Function& function, const Observer& observer,
              std::vector<Transition>& found)
      : program_(program),
        function_(function),
        observer_(observer),
        found_(found),
        symbols_(static_cast<int>(function.variables.size())) {}

  /// The function's result, if that is one exact expression.
  std::optional<Expr> run(const Path& start) {
    block(function_.body, {start});
    return returns_ == 1 ? result_ : std::nullopt;
  }

 private:
  using Kind = Stmt::Kind;

  Expr unknown(Path& path, const ir::Type& type) {
    path.is_exact = false;
    return ir::named(Op::Local, symbols_++, type);
  }

  static Expr& variable(Path& path, const Expr& name) {
    return name.is(Op::Field) ? path.fields[static_cast<std::size_t>(name.id)] : path.locals[name.id];
  }

  Expr conditional_value(const Expr& expr, Path& path, const Expr& condition) {
    if (!observer_) return value(expr, path, false);
    const Facts before = path.facts;
    path.facts.assume(condition);
    Expr result = value(expr, path, false);
    path.facts = before;
    return result;
  }

  /// `is_certain`: every run along this path evaluates it, so what it demands of its operands holds from here on.
  Expr value(const Expr& expr, Path& path, bool is_certain = true) {
    if (expr.is(Op::Turn)) return ir::number(path.turn);
    if (expr.is(Op::Field) || expr.is(Op::Local)) return variable(path, expr);
    Expr term{expr.op, expr.type, {}, expr.at, expr.id, expr.value};
    for (const Expr& operand : expr.operands) {
      const bool is_lazy = !term.operands.empty() && (expr.is(Op::And) || expr.is(Op::Or) || expr.is(Op::Select));
      const bool if_false = expr.is(Op::Or) || term.operands.size() == 2;
      term.operands.push_back(is_lazy ? conditional_value(operand, path, if_false ? ir::negation(term[0]) : term[0])
                                      : value(operand, path, is_certain));
    }
    if (observer_ && expr.checked && (ir::info_of(expr.op).effect != ir::Effect::None || expr.is(Op::Clamp)))
      observer_(expr, term, path.facts);
    if (is_certain && expr.is(Op::Natural)) path.facts.assume(at_least(term[0], 0));
    if (is_certain && expr.is(Op::Offset)) path.facts.assume(both(at_least(term, 0), below(term, term[1])));
    return ir::size_of(term) > kLargestTerm ? unknown(path, expr.type) : ir::folded(std::move(term));
  }

  void forget_writes(const Stmt& stmt, Path& path) {
    path.is_exact = false;
    for (const Expr& name : ir::written_by(stmt)) variable(path, name) = unknown(path, name.type);
  }

  Paths block(const ir::Block& body, Paths paths) {
    for (const Stmt& stmt : body) {
      Paths after;
      for (Path& path : paths) {
        if (++steps_ > kMostSteps) throw TooManyPaths{};
        statement(stmt, std::move(path), after);
      }
      if (after.size() > kMostPaths) throw TooManyPaths{};
      paths = std::move(after);
    }
    return paths;
  }

  void branch(const ir::Block& body, Path path, const Expr& condition, Paths& after) {
    if (condition.is_number(0)) return;
    if (!condition.is_number()) std::ranges::move(conjuncts_of(condition), std::back_inserter(path.guards));
    path.facts.assume(condition);
    std::ranges::move(block(body, {std::move(path)}), std::back_inserter(after));
  }

  /// One pass from a state in which all that the loop writes is unknown stands for every pass.
  void loop(const Stmt& stmt, Path path, Paths& after) {
    const bool is_header = ir::contains(stmt, Kind::Try);
    std::optional<Expr> sequence = stmt.exprs.empty() ? std::nullopt : std::optional(value(stmt.exprs[0], path));
    if (!is_header) forget_writes(stmt, path);
    Path inside = path;
    if (sequence) {
      const Expr item = inside.locals[stmt.id] = function_.variable(stmt.id);
      inside.facts.assume({ir::is_range(*sequence) ? Op::InRange : Op::In, ir::kBool, {item, *sequence}});
      if (is_header) inside.loops.push_back({&stmt, item, *sequence});
    }
    block(stmt.body, {std::move(inside)});
    if (sequence) after.push_back(std::move(path));
  }

  void labelled(const Stmt& stmt, Path path, Paths& after) {
    Paths ends = block(stmt.body, {path});
    std::ranges::move(std::exchange(exits_[stmt.id], {}), std::back_inserter(ends));
    if (stmt.is(Kind::Try)) return after.push_back(std::move(path));  // the next try starts from the position again
    if (ir::contains(stmt, Kind::For) || ir::contains(stmt, Kind::Loop)) {
      forget_writes(stmt, path);  // little is known of any of its paths, so they become one
      ends.assign(ends.empty() ? 0 : 1, path);
    }
    std::ranges::move(ends, std::back_inserter(after));
  }

  void settle(const Stmt& stmt, Path& path) {
    const std::vector<Expr>& bounds = program_.fields[static_cast<std::size_t>(stmt.id)].bounds;
    Expr& settled = variable(path, stmt.exprs[0]);
    if (bounds.empty()) return static_cast<void>(settled = unknown(path, settled.type));
    const Expr fits = both(at_most(bounds[0], settled), at_most(settled, bounds[1]));
    if (observer_) observer_(stmt.exprs[0], fits, path.facts);
    path.facts.assume(fits);
  }

  void record(const Stmt& stmt, Path path) {
    path.next_turn = value(stmt.exprs[0], path);
    if (stmt.is(Kind::Emit)) {
      path.points = value(stmt.exprs[1], path);
      path.again = value(stmt.exprs[2], path);
    } else {
      std::vector<Expr> fields;
      for (std::size_t i = 1; i < stmt.exprs.size(); ++i) fields.push_back(value(stmt.exprs[i], path));
      path.fields = std::move(fields);
      path.is_exact = false;
    }
    path.at = stmt.at;
    found_.push_back(std::move(path));
    if (found_.size() > kMostTransitions) throw TooManyPaths{};
  }

  void statement(const Stmt& stmt, Path path, Paths& after) {
    switch (stmt.kind) {
      case Kind::Let:
      case Kind::Copy:
      case Kind::Declare: {
        Expr start = stmt.exprs.empty() && function_.variable(stmt.id).type.is_scalar() ? ir::number(0)
                     : stmt.exprs.empty() ? unknown(path, function_.variable(stmt.id).type)
                                          : value(stmt.exprs[0], path);
        path.locals[stmt.id] = std::move(start);
        break;
      }
      case Kind::Assign:
        if (stmt.exprs[0].operands.empty()) {
          Expr assigned = value(stmt.exprs[1], path);
          variable(path, stmt.exprs[0]) = std::move(assigned);
          break;
        }
        [[fallthrough]];
      case Kind::Edit:
        // A place is checked after the operands run, and has no check to remove.
        for (std::size_t i = 1; i < stmt.exprs.size(); ++i) value(stmt.exprs[i], path);
        forget_writes(stmt, path);
        break;
      case Kind::If: {
        const Expr condition = value(stmt.exprs[0], path);
        branch(stmt.body, path, condition, after);
        return branch(stmt.otherwise, std::move(path), ir::negation(condition), after);
      }
      case Kind::Check: {
        const Expr condition = value(stmt.exprs[0], path);
        path.facts.assume(condition);
        break;
      }
      case Kind::For:
      case Kind::Loop: return loop(stmt, std::move(path), after);
      case Kind::Label:
      case Kind::Try: return labelled(stmt, std::move(path), after);
      case Kind::Exit: return exits_[stmt.id].push_back(std::move(path));
      case Kind::Refuse: return;
      case Kind::Return:
        result_ = value(stmt.exprs[0], path);
        returns_ += path.is_exact ? 1 : 2;
        return;
      case Kind::Settle: settle(stmt, path); break;
      case Kind::Split: block(stmt.body, {path}); break;
      case Kind::Emit:
      case Kind::Part: record(stmt, path); break;
      default: value(stmt.exprs[0], path);
    }
    after.push_back(std::move(path));
  }

  const ir::Program& program_;
  const ir::Function& function_;
  const Observer& observer_;
  std::vector<Transition>& found_;
  std::map<int, Paths> exits_;
  std::optional<Expr> result_;
  int returns_ = 0;
  int symbols_;
  std::size_t steps_ = 0;
};

}  // namespace

std::optional<std::vector<Transition>> transitions_of(const ir::Program& program, const std::vector<Expr>& given,
                                                      const Observer& observer) try {
  std::vector<Transition> found;
  for (std::int64_t turn = 0; turn < (program.partizan ? 2 : 1); ++turn) {
    const auto run = [&](const ir::Function& function, const Path& start) {
      return SymbolicRun(program, function, observer, found).run(start);
    };
    Path start{{.turn = turn}};
    for (std::size_t i = 0; i < program.fields.size(); ++i) start.fields.push_back(program.field(i));
    for (const Expr& condition : given) start.facts.assume(condition);
    if (program.final_points) run(*program.final_points, start);
    for (const ir::Ending& ending : program.endings) {
      if (const std::optional<Expr> is_over = run(ending.condition, start)) start.facts.assume(ir::negation(*is_over));
    }
    for (; start.move < program.moves.size(); ++start.move) run(program.moves[start.move], start);
  }
  return found;
} catch (const TooManyPaths&) {
  return std::nullopt;
}

}  // namespace zermelo::analysis
