// Marks what a user wrote in the moves, the endings, `final`, and the helpers and definitions that those reach. A
// condition `c` becomes a block that names its value, passes the mark for true or for false, and gives that value.
// What cannot differ between two points is left alone, and so is the inside of a built-in.
#include "laws/refutation/ways.hpp"

#include <fmt/format.h>

#include "language/writes.hpp"

namespace zermelo::guess {
namespace {

using lang::Binding;
using lang::Expr;
using lang::Stmt;

constexpr std::size_t kMostAlternatives = 16;  // of `x in [a, b, ...]` that are told apart
const lang::Source kTrap;

bool is_same_place(const lang::Location& a, const lang::Location& b) {
  return a.source == b.source && a.line == b.line && a.column == b.column;
}

Expr test_node(Expr::Kind kind, const lang::Location& at, std::vector<Expr> operands) {
  return {.kind = kind, .at = at, .operands = std::move(operands), .type = lang::kBool};
}

Expr comparison_node(lang::Op op, const lang::Location& at, const Expr& left, const Expr& right) {
  Expr node = test_node(Expr::Kind::Compare, at, {left, right});
  node.comparisons = {op};
  return node;
}

Stmt statement_node(Stmt::Kind kind, std::vector<Expr> exprs, std::vector<Stmt> body = {},
                    std::vector<Stmt> otherwise = {}) {
  Stmt stmt;
  stmt.kind = kind;
  stmt.at = exprs[0].at;
  stmt.exprs = std::move(exprs);
  stmt.body = std::move(body);
  stmt.otherwise = std::move(otherwise);
  return stmt;
}

bool is_among_few_numbers(const Expr& test) {
  const auto is_number = [](const Expr& item) { return item.type.is_number() && !item.is(Expr::Kind::Star); };
  return test.comparisons.size() == 1 && lang::is_membership(test.comparisons[0]) && is_number(test[0]) &&
         test[1].is_pattern() && !test[1].operands.empty() && test[1].operands.size() <= kMostAlternatives &&
         std::ranges::all_of(test[1].operands, is_number);
}

/// Such a test says who is to move, which no size changes. Often one player alone ever comes to it.
bool is_of_the_turn_alone(const Expr& test) {
  return !lang::any_within(test, [](const Expr& part) {
    return !part.binding.is(Binding::Kind::None) && !part.binding.is(Binding::Kind::Turn);
  });
}

class Marker {
 public:
  Marker(SweepRunner& runner, MarkedRules& marked, std::optional<std::size_t> only)
      : runner_(runner), marked_(marked), program_(marked.program), only_(only) {
    for (int i = 0; const lang::Global& param : program_.params) {
      const Binding variable{Binding::Kind::Param, i++};
      if (std::ranges::count(runner.variables(), variable, &lang::SweptName::binding) > 0 ||
          (!is_given(runner.model(), param) && varies(param.value->effects)))
        varying_params_.insert(variable.index);
    }
  }

  void mark_rules() {
    for (lang::Ending& ending : program_.endings) {
      within(ending.condition, [&] { test(ending.condition.body[0].exprs[0]); });
    }
    if (program_.final_points) function(*program_.final_points);
    if (program_.stuck_if) function(*program_.stuck_if);
    for (std::size_t i = 0; lang::Function & move : program_.moves) {
      std::vector<Stmt> start = marks({Way::Kind::Move, move.at}, i++);
      function(move);
      move.body.insert(move.body.begin(), start.begin(), start.end());
    }
    for (int i = 0; i < std::ssize(program_.fields); ++i) definition({Binding::Kind::Field, i});
  }

 private:
  bool varies(const lang::Effects& effects) const {
    return effects.reads_turn || !effects.fields.empty() ||
           std::ranges::any_of(effects.params, [&](int param) { return varying_params_.contains(param); });
  }

  bool varies(const Expr& expr) const {
    return lang::any_within(expr, [&](const Expr& part) {
      const Binding& binding = part.binding;
      if (binding.is(Binding::Kind::Param)) return varying_params_.contains(binding.index);
      if (binding.is(Binding::Kind::Const)) return varies(program_.global(binding).value->effects);
      if (binding.is(Binding::Kind::Helper)) return varies(program_.helper(binding).effects);
      return binding.is(Binding::Kind::Local) || binding.is(Binding::Kind::Field) || binding.is(Binding::Kind::Turn);
    });
  }

  /// What a built-in, a family or `@cache` is written out as all stands at the place of what it came from.
  bool is_written_by_user(const lang::Location& at) const {
    return std::ranges::none_of(enclosing_, [&](const lang::Location& outer) { return is_same_place(outer, at); });
  }

  /// The versions of a helper share their ways. `part` tells apart those that stand at one place.
  std::vector<Stmt> marks(const Way& way, std::size_t part = 0) {
    const auto [entry, is_new] = numbers_.try_emplace({way.at.line, way.at.column, way.kind, part}, numbers_.size());
    if (is_new) marked_.ways.push_back(way);
    const auto number = [](std::size_t value) {
      return Expr{.kind = Expr::Kind::Number, .number = static_cast<std::int64_t>(value), .type = lang::kInt};
    };
    if (!only_) return {statement_node(Stmt::Kind::Pass, {number(entry->second)})};
    if (entry->second != *only_) return {};
    const Expr trap{.kind = Expr::Kind::Binary,
                    .at = {&kTrap},
                    .operands = {number(1), number(0)},
                    .op = lang::Op::Divide,
                    .type = lang::kInt};
    return {statement_node(Stmt::Kind::Evaluate, {trap})};
  }

  /// Adds a statement that names `value`, and puts that name in its place.
  void name(Expr& value, std::vector<Stmt>& body) {
    const Binding local{Binding::Kind::Local, static_cast<int>(function_->locals.size())};
    function_->locals.push_back({.name = "tested", .type = value.type, .scoped = true, .is_in_block = true});
    const Expr variable{
        .kind = Expr::Kind::Name, .at = value.at, .text = "tested", .binding = local, .type = value.type};
    body.push_back(statement_node(Stmt::Kind::Let, {variable, value}));
    value = variable;
  }

  static void put_before(Expr& value, std::vector<Stmt> body, std::string keyword) {
    value = {.kind = Expr::Kind::Block,
             .at = value.at,
             .operands = {value},
             .keyword = std::move(keyword),
             .type = value.type,
             .body = std::move(body)};
  }

  void mark_truth(Expr& value, std::vector<Stmt> if_true, std::vector<Stmt> if_false) {
    if (if_true.empty() && if_false.empty()) return;
    std::string keyword = std::exchange(value.keyword, "");
    std::vector<Stmt> body;
    name(value, body);
    body.push_back(statement_node(Stmt::Kind::If, {value}, std::move(if_true), std::move(if_false)));
    put_before(value, std::move(body), std::move(keyword));
  }

  void mark_lesser(Expr& call) {
    std::vector<Stmt> first = marks({Way::Kind::FirstIsLess, call.at});
    std::vector<Stmt> second = marks({Way::Kind::SecondIsLess, call.at});
    if (first.empty() && second.empty()) return;
    std::vector<Stmt> body;
    for (Expr& operand : call.operands) name(operand, body);
    body.push_back(statement_node(Stmt::Kind::If, {comparison_node(lang::Op::Less, call.at, call[0], call[1])}, first));
    body.push_back(
        statement_node(Stmt::Kind::If, {comparison_node(lang::Op::Less, call.at, call[1], call[0])}, second));
    put_before(call, std::move(body), std::exchange(call.keyword, ""));
  }

  void simple_test(Expr& expr, std::size_t part) {
    const bool is_marked =
        is_written_by_user(expr.at) && !expr.type.is_never() && varies(expr) && !is_of_the_turn_alone(expr);
    const bool recurs = lang::any_within(
        expr, [](const Expr& inner) { return inner.is(Expr::Kind::Binary) && inner.op == lang::Op::Modulo; });
    parts_of(expr);
    if (!is_marked) return;
    std::vector<Stmt> if_true = marks({Way::Kind::IsTrue, expr.at, recurs}, part);
    mark_truth(expr, std::move(if_true), marks({Way::Kind::IsFalse, expr.at, recurs}, part));
  }

  /// `a < b < c` is two tests, and so is `a in [b, c]`.
  void comparison(Expr& expr) {
    const bool is_choice = is_among_few_numbers(expr);
    if ((!is_choice && expr.comparisons.size() == 1) || !lang::writes_of(expr).is_empty()) return simple_test(expr, 0);
    Expr whole;
    for (std::size_t i = 0; i < (is_choice ? expr[1].operands.size() : expr.comparisons.size()); ++i) {
      Expr link = is_choice ? comparison_node(lang::Op::Equal, expr.at, expr[0], expr[1][i])
                            : comparison_node(expr.comparisons[i], expr.at, expr[i], expr[i + 1]);
      simple_test(link, i);
      whole = i == 0 ? link : test_node(is_choice ? Expr::Kind::Or : Expr::Kind::And, expr.at, {whole, link});
    }
    if (is_choice && expr.comparisons[0] == lang::Op::NotIn) whole = test_node(Expr::Kind::Not, expr.at, {whole});
    whole.keyword = expr.keyword;
    expr = std::move(whole);
  }

  static bool joins_tests(const Expr& expr) {
    const auto is_built_in = [&](const Expr& operand) { return is_same_place(operand.at, expr.at); };
    return (expr.is(Expr::Kind::And) || expr.is(Expr::Kind::Or) || expr.is(Expr::Kind::Not)) &&
           std::ranges::none_of(expr.operands, is_built_in);
  }

  /// An expression whose truth is all that matters.
  void test(Expr& expr) {
    if (expr.is(Expr::Kind::Compare)) return comparison(expr);
    if (!joins_tests(expr)) return simple_test(expr, 0);
    for (Expr& operand : expr.operands) test(operand);
  }

  void value(Expr& expr) {
    using Kind = Expr::Kind;
    // A helper's own conditions are marked inside it, and a name or an item only holds what was worked out elsewhere.
    const bool is_worked_out = !expr.is(Kind::Name) && !expr.is(Kind::Index) && !expr.is(Kind::Conditional) &&
                               !expr.binding.is(Binding::Kind::Helper);
    if (expr.type == lang::kBool && is_worked_out) return test(expr);
    parts_of(expr);
  }

  void parts_of(Expr& expr) {
    using Kind = Expr::Kind;
    if (expr.is(Kind::Lambda)) return;
    if (expr.binding.is(Binding::Kind::Const) || expr.binding.is(Binding::Kind::Param)) definition(expr.binding);
    if (expr.binding.is(Binding::Kind::Helper) && expr.version >= 0)
      function(program_.versions[static_cast<std::size_t>(expr.version)].function);
    const bool is_marked = is_written_by_user(expr.at) && expr.type.is_number() && varies(expr);

    enclosing_.push_back(expr.is(Kind::Tuple) ? lang::Location() : expr.at);  // a tuple stands at its first member
    block(expr.body);
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      const bool is_filter = expr.is(Kind::Comprehension) && i > 0 && !expr[i].is(Kind::Clause);
      const bool chooses = i == 0 && (expr.is(Kind::Conditional) || expr.is(Kind::And) || expr.is(Kind::Or));
      is_filter || chooses ? test(expr[i]) : value(expr[i]);
    }
    enclosing_.pop_back();

    if (!is_marked) return;
    if (expr.is(Kind::Binary) && (expr.op == lang::Op::Divide || expr.op == lang::Op::ShiftRight)) {
      mark_truth(expr, marks({Way::Kind::Quotient, expr.at}), {});
    } else if ((expr.calls(lang::Builtin::Min) || expr.calls(lang::Builtin::Max)) && expr.operands.size() == 2 &&
               expr.positional_count() == 2) {
      mark_lesser(expr);
    }
  }

  void block(std::vector<Stmt>& body) {
    for (Stmt& stmt : body) statement(stmt);
  }

  void statement(Stmt& stmt) {
    using Kind = Stmt::Kind;
    if (stmt.is(Kind::Assert) || stmt.is(Kind::Check) || stmt.is(Kind::Prefer)) return;  // they change no value
    for (Expr& expr : stmt.exprs) {
      if (stmt.is(Kind::If) || stmt.is(Kind::While) || stmt.is(Kind::Require)) {
        test(expr);
      } else {
        stmt.is(Kind::Evaluate) ? parts_of(expr) : value(expr);
      }
    }
    block(stmt.body);
    block(stmt.otherwise);
    if (!stmt.is(Kind::For) || !is_written_by_user(stmt.at)) return;
    const std::vector<Stmt> start = marks({Way::Kind::Loop, stmt.at});
    stmt.body.insert(stmt.body.begin(), start.begin(), start.end());
  }

  void within(lang::Function& function, const std::function<void()>& mark) {
    if (!visited_.insert(&function).second) return;
    lang::Function* const caller = std::exchange(function_, &function);
    std::vector<lang::Location> outer = std::exchange(enclosing_, {});
    if (function.role == lang::Function::Role::Move || function.role == lang::Function::Role::Helper)
      enclosing_.push_back(function.at);
    mark();
    enclosing_ = std::move(outer);
    function_ = caller;
  }

  void function(lang::Function& function) {
    within(function, [&] {
      for (Expr& clause : function.header) clause.is(Expr::Kind::Clause) ? value(clause[1]) : test(clause);
      block(function.body);
    });
  }

  void definition(const Binding& variable) {
    const bool is_const = variable.is(Binding::Kind::Const);
    auto& globals = is_const ? program_.consts : variable.is(Binding::Kind::Param) ? program_.params : program_.fields;
    lang::Global& global = globals[static_cast<std::size_t>(variable.index)];
    if (is_const) marked_.consts.insert(variable.index);
    if (!global.value || !varies(global.value->effects) || visited_.contains(&*global.value) ||
        is_given(runner_.model(), global) ||
        std::ranges::count(runner_.sweep().names, variable, &lang::SweptName::binding) > 0)
      return;
    if (!is_const) marked_.defaults.push_back(&*global.value);
    function(*global.value);
  }

  SweepRunner& runner_;
  MarkedRules& marked_;
  lang::Program& program_;
  std::optional<std::size_t> only_;
  std::set<int> varying_params_;
  std::map<std::tuple<int, int, Way::Kind, std::size_t>, std::size_t> numbers_;
  std::set<const lang::Function*> visited_;
  lang::Function* function_ = nullptr;
  std::vector<lang::Location> enclosing_;
};

}  // namespace

std::string Way::text() const {
  const std::string place = fmt::format("in line {}, column {}", at.line, at.column);
  switch (kind) {
    case Kind::Move: return fmt::format("the move in line {} applies", at.line);
    case Kind::Loop: return fmt::format("the loop in line {} is entered", at.line);
    case Kind::IsTrue: return "the condition " + place + " is true";
    case Kind::IsFalse: return "the condition " + place + " is false";
    case Kind::Quotient: return "the quotient " + place + " is not 0";
    case Kind::FirstIsLess: return "the first of the two numbers " + place + " is the smaller";
    case Kind::SecondIsLess: return "the second of the two numbers " + place + " is the smaller";
  }
  return "";
}

MarkedRules::MarkedRules(SweepRunner& runner, std::optional<std::size_t> only) : program(runner.program()) {
  Marker(runner, *this, only).mark_rules();
}

bool MarkedRules::is_trap(const lang::Location& at) { return at.source == &kTrap; }

}  // namespace zermelo::guess
