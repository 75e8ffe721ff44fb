#include "language/syntax/bag_clauses.hpp"

#include <map>

#include "language/arguments.hpp"

namespace zermelo::lang {
namespace {

/// A declared type, or a row of it if it is a grid. Null if the value was not declared.
struct Piece {
  const DeclaredType* type = nullptr;
  bool row = false;

  bool is(Shape::Kind kind) const { return type != nullptr && type->kind == kind; }
  Piece item(std::size_t member) const {
    if (type == nullptr || type->items.empty()) return {};
    if (is(Shape::Kind::Grid) && !row) return {type, true};
    if (is(Shape::Kind::Dict)) return {&type->items[0].items[1]};
    const std::size_t index = is(Shape::Kind::Tuple) ? member : 0;
    return {index < type->items.size() ? &type->items[index] : nullptr};
  }
};

class Tracker {
 public:
  explicit Tracker(const Program& program) : program_(program) {}

  Piece piece_of(const Expr& expr) {
    if (expr.binding.is(Binding::Kind::Field) || expr.binding.is(Binding::Kind::Param)) {
      const std::optional<DeclaredType>& declared = program_.global(expr.binding).declared;
      return {declared ? &*declared : nullptr};
    }
    if (expr.is(Expr::Kind::Name)) return variables_[expr.binding];
    if (expr.is(Expr::Kind::Index)) return piece_of(expr[0]).item(static_cast<std::size_t>(expr.number));
    if (!expr.is(Expr::Kind::Conditional)) return {};
    const Piece first = piece_of(expr[1]);
    return first.type != nullptr && piece_of(expr[2]).is(first.type->kind) ? first : Piece{};
  }

  void bind(const Expr& target, Piece piece) {
    if (target.is(Expr::Kind::Name)) variables_[target.binding] = piece;
    for (std::size_t i = 0; i < target.operands.size(); ++i)
      bind(target[i], has_star(target) ? Piece{} : piece.item(i));
  }

 private:
  const Program& program_;
  std::map<Binding, Piece> variables_;
};

}  // namespace

void mark_bag_clauses(const Program& program, std::vector<Expr>& header) {
  Tracker tracker(program);
  for (Expr& clause : header) {
    if (!clause.is(Expr::Kind::Clause)) continue;
    const Piece sequence = tracker.piece_of(clause[1]);
    clause.over_bag = sequence.is(Shape::Kind::Bag);
    tracker.bind(clause[0],
                 sequence.is(Shape::Kind::Tuple) || sequence.is(Shape::Kind::Dict) ? Piece{} : sequence.item(0));
  }
}

}  // namespace zermelo::lang
