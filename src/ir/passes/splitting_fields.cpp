// Each read of a split field becomes a list of its new fields, written out, which the other passes take apart. Each
// write becomes writes of those fields.
#include <algorithm>

#include "ir/builder.hpp"
#include "ir/passes/passes.hpp"

namespace zermelo::ir {
namespace {

class FieldSplitter {
 public:
  /// `fields` are the new ones.
  FieldSplitter(const Expr& whole, const SplitField& split, const std::vector<Field>& fields, Function& function)
      : whole_(whole), fields_(fields), code_(function) {
    for (const std::size_t index : split.items)
      items_.push_back(named(Op::Field, static_cast<int>(index), fields[index].type));
  }

  Block block(const Block& body) {
    return code_.nested([&] {
      for (const Stmt& stmt : body) statement(stmt);
    });
  }

 private:
  Expr read(const Expr& expr) const {
    return rewritten(expr, [&](Expr inner) {
      if (inner == whole_) return make(whole_.type.is_tuple() ? Op::Tuple : Op::List, inner.type, items_);
      if (inner.is(Op::Fill) && inner.id == whole_.id)
        return make(Op::Repeat, inner.type, {make(Op::List, inner.type, {inner[0]}), count()});
      return inner;
    });
  }
  Expr count() const { return number(std::ssize(items_)); }

  void assign_whole(const Expr& given) {
    const Expr value = code_.copy(given);
    if (!value.type.is_tuple())
      code_.check(compared(Op::Equal, length(value), count()), zr::Fault::Unpack, code_.at, {length(value), count()});
    for (std::size_t i = 0; i < items_.size(); ++i)
      code_.assign(items_[i], value.type.is_tuple() ? member(value, i) : unchecked_item(value, i));
  }

  static Expr unchecked_item(const Expr& list, std::size_t index) {
    return folded(unchecked({Op::Index, list.type.element(), {list, number(static_cast<std::int64_t>(index))}}));
  }

  void assign_item(const Expr& place, const Expr& given) {
    if (place.is(Op::Member)) return code_.assign(items_[static_cast<std::size_t>(place.id)], given);
    const Expr value = code_.copy(given);
    const Expr offset = code_.copy(arithmetic(Op::Offset, read(place[1]), count(), place.at));
    for (std::size_t i = 0; i < items_.size(); ++i)
      code_.when(compared(Op::Equal, offset, number(static_cast<std::int64_t>(i))),
                 [&] { code_.assign(items_[i], value); });
  }

  /// A loop over the field's indices is written as one over a list of them, so that it is unrolled even if it is long
  /// enough to be a line.
  void list_indices(Stmt& loop) const {
    const Expr& range = loop.exprs[0];
    const auto is_near = [&](const Expr& end) { return end.is_number() && std::abs(end.number()) <= count().number(); };
    if (!is_range(range) || !std::ranges::all_of(range.operands, is_near) ||
        (range.is(Op::Steps) && !range[2].is_number(1)))
      return;
    std::vector<Datum> indices;
    for (std::int64_t i = range[0].number(); i < range[1].number() + (range.is(Op::Through) ? 1 : 0); ++i)
      indices.emplace_back(i);
    loop.exprs[0] = constant(Datum::list(std::move(indices)), range.type);
  }

  void statement(const Stmt& stmt) {
    code_.at = stmt.at;
    if (stmt.is(Stmt::Kind::Settle) && stmt.exprs[0] == whole_) {
      for (const Expr& each : items_) {
        if (!fields_[static_cast<std::size_t>(each.id)].bounds.empty())
          code_.add({.kind = Stmt::Kind::Settle, .exprs = {each}, .id = each.id, .at = stmt.at});
      }
    } else if (stmt.writes() && root_of(stmt.exprs[0]) == whole_) {
      stmt.exprs[0] == whole_ ? assign_whole(read(stmt.exprs[1])) : assign_item(stmt.exprs[0], read(stmt.exprs[1]));
    } else {
      Stmt copy{stmt.kind, {},        stmt.id,      block(stmt.body), block(stmt.otherwise),
                stmt.at,   stmt.edit, stmt.repeats, stmt.fault,       stmt.name};
      for (const Expr& expr : stmt.exprs) copy.exprs.push_back(read(expr));
      if (copy.is(Stmt::Kind::For)) list_indices(copy);
      code_.add(std::move(copy));
    }
  }

  const Expr& whole_;
  const std::vector<Field>& fields_;
  Builder code_;
  std::vector<Expr> items_;
};

bool can_split(const Program& program, std::size_t most_fields) {
  std::size_t count = 0;
  for (const Field& field : program.fields) {
    if (!field.type.is_number() && field.items.size() < 2) return false;
    count += std::max<std::size_t>(field.items.size(), 1);
  }
  const auto edits_a_field = [](const Stmt& stmt) {
    return stmt.is(Stmt::Kind::Edit) && root_of(stmt.exprs[0]).is(Op::Field);
  };
  const auto has_edit = [&](const Function& move) {
    return std::ranges::any_of(move.body, [&](const Stmt& stmt) { return any_within(stmt, edits_a_field); });
  };
  return count <= most_fields && !program.splits && std::ranges::none_of(program.moves, has_edit);
}

}  // namespace

std::vector<SplitField> split_fields(Program& program, std::size_t most_fields) {
  std::vector<SplitField> splits;
  for (std::size_t index = 0, count = can_split(program, most_fields) ? program.fields.size() : 0; index < count;
       ++index) {
    const Expr whole = program.field(index);
    const std::vector<Field> items = program.fields[index].items;
    if (items.empty()) continue;
    SplitField& split = splits.emplace_back(SplitField{index, {index}});
    program.fields[index] = items[0];
    for (std::size_t i = 1; i < items.size(); ++i) {
      split.items.push_back(program.fields.size());
      program.fields.push_back(items[i]);
    }
    for (Function* rule : rules_of(program))
      rule->body = FieldSplitter(whole, split, program.fields, *rule).block(Block(rule->body));
  }
  if (!splits.empty()) normalise(program);
  return splits;
}

}  // namespace zermelo::ir
