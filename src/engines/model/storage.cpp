#include "engines/model/storage.hpp"

#include <algorithm>

#include "language/arguments.hpp"
#include "language/writes.hpp"

namespace zermelo::compile {
namespace {

using lang::Binding;
using lang::Builtin;
using lang::Expr;
using lang::Stmt;

constexpr std::uint64_t kMostBits = 1024;  // a move copies the whole field

Storage best_for(const Shape& shape) {
  if (shape.bitmap_size().value_or(0) > 0) return Storage::Bitmap;
  if (!shape.is_sized() || !shape.element().is_bounded() || shape.size == 0 || shape.columns == 0)
    return Storage::Plain;
  const Shape& element = shape.element();
  if (element.low >= element.high || element.low < INT32_MIN || element.high > INT32_MAX) return Storage::Plain;
  const std::uint64_t span = zr::span_of(element.low, element.high);
  const auto size = static_cast<std::uint64_t>(shape.size);
  if (shape.kind == Shape::Kind::Bag) {
    return (span + 1) * zr::bit_width(size) <= 64 && BagTables::is_ranked(size, span + 1) ? Storage::Counts
                                                                                          : Storage::Plain;
  }
  if (shape.kind == Shape::Kind::Ring) return Storage::Plain;
  const bool is_grid = shape.kind == Shape::Kind::Grid;
  const std::uint64_t row_bits = static_cast<std::uint64_t>(is_grid ? shape.columns : 1) * zr::bit_width(span);
  if (row_bits > 64 || size > kMostBits / row_bits) return Storage::Plain;
  return is_grid ? Storage::Board : Storage::Cells;
}

bool ignores_order(const Expr& user, std::size_t operand) {
  if (user.is(Expr::Kind::Compare))
    return operand == 1 && user.comparisons.size() == 1 && lang::is_membership(user.comparisons[0]);
  if (operand != 0) return false;
  if (user.calls(Builtin::Replace)) return true;
  if (user.calls(Builtin::Count)) return user.operands.size() == 2;
  constexpr Builtin kOrderFree[] = {Builtin::Any, Builtin::All, Builtin::Sum,    Builtin::Len,      Builtin::Min,
                                    Builtin::Max, Builtin::Xor, Builtin::Sorted, Builtin::Distinct, Builtin::Mex};
  return user.positional_count() == 1 && std::ranges::find(kOrderFree, user.builtin) != std::end(kOrderFree);
}

/// Demotes the fields that one rule uses in a way that their storage cannot follow.
class Demotion {
 public:
  Demotion(const lang::Program& program, std::vector<Storage>& storage) : program_(program), storage_(storage) {}

  void block(const std::vector<Stmt>& body) {
    for (const Stmt& stmt : body) statement(stmt);
  }

 private:
  Storage storage_of(const Expr* name) const {
    const bool is_field = name != nullptr && name->binding.is(Binding::Kind::Field);
    return is_field ? storage_[static_cast<std::size_t>(name->binding.index)] : Storage::Plain;
  }
  void demote(const Expr* name) {
    if (storage_of(name) != Storage::Plain) storage_[static_cast<std::size_t>(name->binding.index)] = Storage::Plain;
  }
  /// Counts forget order at once, while a bag keeps the order of its writes until the move ends.
  void read_in_order(int field) {
    Storage& storage = storage_[static_cast<std::size_t>(field)];
    if (storage == Storage::Counts && written_.contains({Binding::Kind::Field, field})) storage = Storage::Plain;
  }
  void note_writes(const Stmt& stmt) {
    const lang::Writes writes = lang::writes_of(stmt);
    written_.insert(writes.rebound.begin(), writes.rebound.end());
    written_.insert(writes.changed.begin(), writes.changed.end());
  }

  void statement(const Stmt& stmt) {
    if (stmt.is(Stmt::Kind::For) || stmt.is(Stmt::Kind::While)) note_writes(stmt);
    if (stmt.is(Stmt::Kind::Assign)) {
      for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) assignment(stmt.exprs[i], &stmt.exprs.back());
    } else {
      for (const Expr& expr : stmt.exprs) expression(expr);
    }
    if (stmt.is(Stmt::Kind::Update)) {
      const Expr* root = lang::root_of(stmt.exprs[0]);
      if ((stmt.exprs[0].type.is_list() && !stmt.exprs[0].type.is_set()) || storage_of(root) == Storage::Counts)
        demote(root);
    }
    block(stmt.body);
    block(stmt.otherwise);
    note_writes(stmt);
  }

  void assignment(const Expr& target, const Expr* value) {
    const bool pattern = target.is_pattern() || target.is(Expr::Kind::Star);
    const bool paired = pattern && !lang::has_star(target) && value != nullptr && value->is(Expr::Kind::Tuple);
    const bool between_bags =
        value != nullptr && storage_of(&target) == Storage::Counts && storage_of(value) == Storage::Counts;
    if (value != nullptr && !paired && !between_bags) expression(*value);
    for (std::size_t i = 0; pattern && i < target.operands.size(); ++i)
      assignment(target[i], paired ? &(*value)[i] : nullptr);
    if (pattern || target.is(Expr::Kind::Name)) return;
    const Expr* root = lang::root_of(target[0]);
    if (target.is(Expr::Kind::Slice) || storage_of(root) == Storage::Counts) demote(root);
    expression(target);
  }

  void expression(const Expr& expr) {
    block(expr.body);
    if (expr.binding.is(Binding::Kind::Field)) read_in_order(expr.binding.index);
    if (expr.binding.is(Binding::Kind::Helper)) {
      for (const int field : program_.helpers[static_cast<std::size_t>(expr.binding.index)].effects.fields)
        read_in_order(field);
    }
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      const Expr* root = expr[i].is_written() && !expr.calls(Builtin::Replace) ? lang::root_of(expr[i]) : nullptr;
      const bool keeps_its_size = expr.calls(Builtin::Sort) || expr.calls(Builtin::Reverse);
      if (storage_of(root) == Storage::Counts || (storage_of(root) != Storage::Bitmap && !keeps_its_size)) demote(root);
      if (!expr[i].is(Expr::Kind::Name) || !ignores_order(expr, i)) expression(expr[i]);
    }
  }

  const lang::Program& program_;
  std::vector<Storage>& storage_;
  std::set<Binding> written_;
};

}  // namespace

std::vector<Storage> choose_storage(const lang::Program& program, const std::vector<Field>& fields) {
  std::vector<Storage> storage;
  storage.reserve(fields.size());
  for (const Field& field : fields) storage.push_back(best_for(field.shape));
  for (std::vector<Storage> before; before != storage;) {
    before = storage;
    for (const lang::Function* rule : lang::rules_of(program)) Demotion(program, storage).block(rule->body);
  }
  return storage;
}

}  // namespace zermelo::compile
