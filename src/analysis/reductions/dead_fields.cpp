#include "analysis/reductions/dead_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ir/passes/normalise.hpp"

namespace zermelo::analysis {
namespace {

/// What becomes of a field's value on one turn.
struct FieldUse {
  Expr field;
  bool is_read = false;
  std::array<bool, 2> is_passed_on = {};  // unchanged, to a position with this turn

  /// Returns whether the field is surely overwritten at the end of the block, if that is reached.
  bool follow(const ir::Block& block, bool is_overwritten) {
    for (const Stmt& stmt : block) {
      if (is_overwritten || stmt.is(Stmt::Kind::Exit)) return true;
      const bool is_target = (stmt.is(Stmt::Kind::Assign) || stmt.is(Stmt::Kind::Settle)) && stmt.exprs[0] == field;
      for (std::size_t i = is_target ? 1 : 0; i < stmt.exprs.size(); ++i)
        is_read = is_read || ir::mentions(stmt.exprs[i], Op::Field, field.id);
      for (std::size_t turn = 0; turn < 2 && stmt.is(Stmt::Kind::Emit); ++turn)
        is_passed_on[turn] = is_passed_on[turn] || !stmt.exprs[0].is_number(1 - static_cast<std::int64_t>(turn));
      const bool in_body = follow(stmt.body, false);
      const bool in_otherwise = follow(stmt.otherwise, false);
      is_overwritten = stmt.is(Stmt::Kind::If) ? in_body && in_otherwise : is_target && stmt.is(Stmt::Kind::Assign);
    }
    return is_overwritten;
  }
};

ir::Block on_turn(const ir::Function& function, std::int64_t turn) {
  return ir::simplified(function.body,
                        [&](Expr expr) { return expr.is(Op::Turn) ? ir::number(turn) : std::move(expr); });
}

bool has_a_plain_value(const ir::Field& field) {
  return field.type.is_scalar() || (field.type.is_sequence() && !field.outline.is_sized());
}

}  // namespace

std::vector<DeadField> find_dead_fields(const ir::Program& program, Findings& findings) {
  std::vector<DeadField> dead;
  const std::size_t turns = program.partizan ? 2 : 1;
  for (std::size_t field = 0; field < program.fields.size() && !program.splits; ++field) {
    if (!has_a_plain_value(program.fields[field])) continue;
    std::vector<FieldUse> in_play(turns, {program.field(field)});
    std::vector<FieldUse> at_the_end = in_play;
    for (std::size_t turn = 0; turn < turns; ++turn) {
      for (const ir::Function* rule : ir::rules_of(program)) {
        const bool is_final = program.final_points && rule == &*program.final_points;
        (is_final ? at_the_end : in_play)[turn].follow(on_turn(*rule, static_cast<std::int64_t>(turn)), false);
      }
    }
    // A value that is passed on to a turn that reads it is read too.
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (FieldUse& use : in_play) {
        for (std::size_t next = 0; next < turns && !use.is_read; ++next) {
          use.is_read = use.is_passed_on[next] && (in_play[next].is_read || at_the_end[next].is_read);
          has_grown = has_grown || use.is_read;
        }
      }
    }
    for (std::size_t turn = 0; turn < turns; ++turn) {
      if (in_play[turn].is_read) continue;
      dead.push_back({field, static_cast<std::int64_t>(turn), at_the_end[turn].is_read});
      findings.found(
          Topic::DeadField,
          fmt::format("{}'{}' is not read before it is overwritten, so it is left out of the position",
                      program.partizan ? fmt::format("on turn {}, ", turn) : "", program.fields[field].name));
    }
  }
  return dead;
}

}  // namespace zermelo::analysis
