#include "analysis/reductions/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ir/builder.hpp"

namespace zermelo::analysis {
namespace {

/// Where a move does something with the list that may join two parts.
struct Joins {
  lang::Location at;
};

/// Rewrites one move. In the new rules, field 0 is the part: an item, or a token's square.
class PartWriter {
 public:
  PartWriter(const ir::Function& move, Parts kind, Expr list, Expr part, Expr squares, bool needs_settling,
             bool may_split)
      : kind_(kind),
        list_(std::move(list)),
        part_(std::move(part)),
        squares_(std::move(squares)),
        needs_settling_(needs_settling),
        may_split_(may_split),
        at_(move.at),
        function_{move.name, move.at, move.result, 0, false, move.variables} {
    block(move.body);
  }

  ir::Function& function() { return function_; }
  bool needs_split() const { return needs_split_; }

 private:
  using Kind = Stmt::Kind;

  struct Result {
    Expr is_there;
    Expr value;
  };

  void demand(bool holds) const {
    if (!holds) throw Joins{at_};
  }

  bool is_chosen(const Expr& place) const {
    return index_ && place.is(Op::Index) && place[0] == list_ && place[1] == *index_;
  }

  /// An expression may see the chosen item, or for tokens the number of squares, and nothing else of the list.
  Expr seen(const Expr& expr) {
    if (kind_ == Parts::Tokens && expr.is(Op::Length) && expr[0] == list_) return squares_;
    if (kind_ == Parts::Items && is_chosen(expr)) {
      demand(!is_gone_);
      return part_;
    }
    if (expr.at.is_known()) at_ = expr.at;
    demand(expr != list_ && (kind_ == Parts::Tokens || expr != index_));
    Expr copy = expr;
    for (Expr& operand : copy.operands) operand = seen(operand);
    return copy;
  }

  /// The index of the chosen token is the one that the move takes a token from.
  static std::optional<Expr> square_taken(const Stmt& loop, const Expr& list) {
    std::optional<Expr> square;
    ir::walk(loop.body, [&](const Stmt& stmt) {
      if (change_by(stmt, list) == -1) square = stmt.exprs[0][1];
    });
    return square;
  }

  /// For `list[i] += c`.
  static std::optional<std::int64_t> change_by(const Stmt& stmt, const Expr& list) {
    if (!stmt.is(Kind::Assign) || !stmt.exprs[0].is(Op::Index) || stmt.exprs[0][0] != list) return std::nullopt;
    const Linear change = Linear::of(minus(stmt.exprs[1], stmt.exprs[0]));
    return change.terms.empty() ? std::optional(change.constant) : std::nullopt;
  }

  bool is_every_index(const Expr& range) const {
    const Expr length = ir::length(list_);
    return range == ir::steps(ir::number(0), length) ||
           (range.is(Op::Through) && range[0].is_number(0) &&
            Linear::of(plus(range[1], ir::number(1))) == Linear::of(length));
  }

  /// The header's loop that picks the part gives way to its body. Returns false for any other loop.
  bool choose(const Stmt& loop) {
    const Expr& sequence = loop.exprs[0];
    const Expr variable = function_.variable(loop.id);
    if (index_ || item_) return false;
    if (kind_ == Parts::Tokens) {
      if (!ir::is_range(sequence) || square_taken(loop, list_) != variable) return false;
      demand(sequence[0].is_number() && sequence[0].number() >= 0 &&
             (sequence.is(Op::Through) || sequence[2].is_number(1)));
      index_ = variable;
      code_.add({Kind::Let, {part_}, loop.id});
      code_.when(ir::compared(Op::InRange, variable, seen(sequence)), [&] { block(loop.body); });
    } else if (is_every_index(sequence)) {
      index_ = variable;
      block(loop.body);
    } else if (sequence == list_ || ((sequence.is(Op::Distinct) || sequence.is(Op::Sorted)) && sequence[0] == list_)) {
      item_ = variable;
      code_.add({Kind::Copy, {part_}, loop.id});
      block(loop.body);
    } else {
      return false;
    }
    index_ = item_ = std::nullopt;
    return true;
  }

  void take() {
    demand(takes_++ == 0 && loops_ == 0);
    is_gone_ = true;
    if (may_split_) code_.assign(results_[0].is_there, ir::truth(false));
    needs_split_ = true;
  }

  /// An item that is put once at most gets a variable of its own, which proofs can follow. Others go in a list.
  void put(const Expr& items, ir::Edit edit) {
    needs_split_ = true;
    if (!may_split_) return;
    if (items.is(Op::List) && edit == ir::Edit::Extend) {
      for (const Expr& item : items.operands) put(item, ir::Edit::Append);
    } else if (edit == ir::Edit::Append && loops_ == 0) {
      results_.push_back({function_.add_variable(ir::kBool), function_.add_variable(part_.type)});
      code_.assign(results_.back().is_there, ir::truth(true));
      code_.assign(results_.back().value, items);
    } else {
      if (!added_) added_ = function_.add_variable(ir::Type::list_of(part_.type));
      code_.edit(edit, {*added_, items});
    }
  }

  /// `list[:i] + [a, b] + list[i + 1:]`.
  void splice(const Expr& value) {
    demand(index_ && value.is(Op::Concatenate) && !is_gone_);
    const auto slice = [&](Expr from, Expr to) { return canonical({Op::Slice, list_.type, {list_, from, to}}); };
    std::vector<Expr> rest{slice(ir::number(0), *index_), slice(plus(*index_, ir::number(1)), ir::number(INT64_MAX))};
    for (const Expr& piece : value.operands) {
      if (std::erase(rest, canonical(piece)) == 0) put(seen(piece), ir::Edit::Extend);
    }
    demand(rest.empty());
    take();
  }

  void change_items(const Stmt& stmt) {
    if (stmt.is(Kind::Assign)) return splice(stmt.exprs[1]);
    if (stmt.edit == ir::Edit::Append || stmt.edit == ir::Edit::Extend) return put(seen(stmt.exprs[1]), stmt.edit);
    if (stmt.edit == ir::Edit::Sort) return demand(!index_);
    demand(stmt.edit == ir::Edit::Erase
               ? stmt.exprs[1] == index_
               : (stmt.edit == ir::Edit::Remove || stmt.edit == ir::Edit::Replace) && stmt.exprs[1] == item_);
    if (stmt.edit != ir::Edit::Replace) return take();
    demand(takes_++ == 0 && loops_ == 0);
    code_.assign(part_, seen(stmt.exprs[2]));
  }

  void change_tokens(const Stmt& stmt) {
    constexpr std::int64_t kMostAtOnce = 4;
    const std::optional<std::int64_t> change = change_by(stmt, list_);
    demand(change && *change >= -1 && *change <= kMostAtOnce);
    has_changed_ = true;
    if (change == -1) {
      demand(is_chosen(stmt.exprs[0]) && is_occupied_);
      return take();
    }
    const Expr square = ir::arithmetic(Op::Offset, seen(stmt.exprs[0][1]), squares_, stmt.exprs[0].at);
    for (std::int64_t i = 0; i < *change; ++i) put(square, ir::Edit::Append);
  }

  /// A guard at the top of a try, less its test that the chosen square has a token.
  bool token_guard(const Stmt& stmt) {
    if (!stmt.is(Kind::If) || !stmt.otherwise.empty() || stmt.body.size() != 1 || !stmt.body[0].is(Kind::Exit) ||
        has_changed_)
      return false;
    const Expr count = ir::item(list_, *index_);
    for (const Expr& test : conjuncts_of(ir::negation(stmt.exprs[0]))) {
      const bool has_token = test == ir::compared(Op::Greater, count, ir::number(0)) ||
                             test == ir::compared(Op::NotEqual, count, ir::number(0)) ||
                             test == ir::compared(Op::GreaterEqual, count, ir::number(1));
      is_occupied_ = is_occupied_ || has_token;
      if (!has_token) code_.when(ir::negation(seen(test)), [&] { code_.add(stmt.body); });
    }
    return true;
  }

  void attempt(const Stmt& stmt) {
    demand(index_ || item_);
    takes_ = 0;
    is_gone_ = is_occupied_ = has_changed_ = false;
    const int header_loops = std::exchange(loops_, 0);
    added_.reset();
    results_ = {{function_.add_variable(ir::kBool), part_}};
    const ir::Block steps = code_.nested([&] {
      for (const Stmt& step : stmt.body) {
        if (kind_ == Parts::Items || !token_guard(step)) statement(step);
      }
    });
    ir::Block body;
    for (const auto& [is_there, value] : may_split_ ? results_ : std::vector<Result>()) {
      body.push_back({Kind::Declare, {ir::truth(value == part_)}, is_there.id});
      if (value != part_) body.push_back({Kind::Declare, {}, value.id});
    }
    if (added_) body.push_back({Kind::Declare, {}, added_->id});
    body.insert(body.end(), steps.begin(), steps.end());
    code_.add({Kind::Try, {}, stmt.id, std::move(body)});
    loops_ = header_loops;
  }

  void emit(const Stmt& stmt) {
    demand((kind_ == Parts::Items || is_occupied_) && loops_ == 0);  // in a loop, it could miss a later put
    const auto settle = [&](const Expr& part) {
      if (needs_settling_) code_.add({.kind = Kind::Settle, .exprs = {part}, .at = stmt.at});
    };
    if (!may_split_) {
      settle(part_);
      return static_cast<void>(code_.add(stmt));
    }
    const auto add_part = [&](const Expr& value) {
      const Expr part = code_.declare(part_.type, value);
      settle(part);
      code_.add({.kind = Kind::Part, .exprs = {stmt.exprs[0], part}, .at = stmt.at});
    };
    code_.add({Kind::Split, stmt.exprs, 0, code_.nested([&] {
                 for (const Result& result : results_) code_.when(result.is_there, [&] { add_part(result.value); });
                 if (added_) code_.each(*added_, add_part);
               })});
  }

  void block(const ir::Block& body) {
    for (const Stmt& stmt : body) statement(stmt);
  }

  void statement(const Stmt& stmt) {
    if (stmt.at.is_known()) at_ = stmt.at;
    if (stmt.is(Kind::Try)) return attempt(stmt);
    if (stmt.is(Kind::Emit)) return emit(stmt);
    if (stmt.is(Kind::Settle)) return;
    if (stmt.is(Kind::For) && ir::contains(stmt, Kind::Try) && choose(stmt)) return;
    if (stmt.writes() && ir::root_of(stmt.exprs[0]) == list_) {
      if (kind_ == Parts::Tokens) return change_tokens(stmt);
      if (stmt.exprs[0] == list_) return change_items(stmt);
    }
    Stmt copy = stmt;
    for (Expr& expr : copy.exprs) expr = seen(expr);
    const int is_loop = stmt.is(Kind::For) || stmt.is(Kind::Loop) ? 1 : 0;
    const std::pair before(takes_, is_gone_);
    loops_ += is_loop;
    copy.body = code_.nested([&] { block(stmt.body); });
    loops_ -= is_loop;
    const std::pair after_body(std::exchange(takes_, before.first), std::exchange(is_gone_, before.second));
    copy.otherwise = code_.nested([&] { block(stmt.otherwise); });
    takes_ = std::max(takes_, after_body.first);
    is_gone_ = is_gone_ || after_body.second;
    code_.add(std::move(copy));
  }

  Parts kind_;
  Expr list_;
  Expr part_;
  Expr squares_;
  bool needs_settling_;
  bool may_split_;
  lang::Location at_;
  ir::Function function_;
  ir::Builder code_{function_};
  std::optional<Expr> index_;  // the variable that picks the part, by its index or by its value
  std::optional<Expr> item_;
  std::vector<Result> results_;  // the first is the part itself, as it is now
  std::optional<Expr> added_;
  int takes_ = 0;
  int loops_ = 0;
  bool is_gone_ = false;
  bool is_occupied_ = false;  // a guard has found a token on the chosen square
  bool has_changed_ = false;
  bool needs_split_ = false;
};

/// Throws Joins, and then leaves the rules as they were.
void reduce_to_one_part(ir::Program& program, Parts kind) {
  const ir::Field& whole = program.fields[0];
  const ir::Type type = kind == Parts::Items ? whole.type.element() : ir::kInt;
  const Expr squares = ir::named(Op::Param, static_cast<int>(program.params.size()), ir::kInt);
  const Shape::Kind item = whole.outline.element().kind;
  std::vector<ir::Function> moves;
  bool splits = false;
  const auto rewrite = [&](bool may_split) {
    moves.clear();
    for (const ir::Function& move : program.moves) {
      PartWriter writer(move, kind, program.field(0), ir::named(Op::Field, 0, type), squares,
                        item != Shape::Kind::Int && item != Shape::Kind::Text, may_split);
      splits = splits || writer.needs_split();
      moves.push_back(std::move(writer.function()));
    }
  };
  rewrite(false);
  if (splits && kind == Parts::Items && whole.outline.is_sized()) throw Joins{whole.at};
  if (splits) rewrite(true);
  if (kind == Parts::Tokens) program.params.push_back({"len(" + whole.name + ")", ir::kInt, true});
  program.fields[0] = {kind == Parts::Items ? "item" : "square", whole.at, type, whole.outline.element(),
                       whole.item_bounds};
  program.moves = std::move(moves);
  program.splits = splits;
}

}  // namespace

Parts find_parts(ir::Program& program, Findings& findings) {
  const ir::Field whole = program.fields[0];
  const bool is_one_list =
      program.fields.size() == 1 && whole.type.is_plain_list() && whole.outline.kind != Shape::Kind::Grid;
  if (!is_one_list || program.splits) return Parts::None;
  lang::Location obstacle = program.endings.empty() ? lang::Location() : program.endings[0].condition.at;
  for (const Parts kind : {Parts::Items, Parts::Tokens}) {
    const bool counts = whole.outline.kind == Shape::Kind::List && whole.outline.element().kind == Shape::Kind::Int;
    if (!program.endings.empty() || (kind == Parts::Tokens && !counts)) break;
    try {
      reduce_to_one_part(program, kind);
      findings.found(Topic::Parts, fmt::format("no move joins the {} '{}', so a position is their sum",
                                               kind == Parts::Items ? "items of" : "tokens counted in", whole.name));
      return kind;
    } catch (const Joins& joins) {
      if (joins.at.line > obstacle.line) obstacle = joins.at;
    }
  }
  findings.obstacle(Topic::Parts,
                    fmt::format("this may join the items of '{}', so they are not taken as a sum", whole.name),
                    obstacle);
  return Parts::None;
}

}  // namespace zermelo::analysis
