#include "app/web/outline.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace zermelo::web {
namespace {

using lang::Binding;
using lang::Expr;

Json shape_json(const Shape& shape) {
  Json items = Json::array();
  for (const Shape& item : shape.items) items.push_back(shape_json(item));
  return {{"kind", shape.kind == Shape::Kind::Text ? "text" : name_of(shape.kind)},
          {"low", shape.low},
          {"high", shape.high},
          {"items", items}};
}

/// Whether the moves write `turn + 1`, the usual way to say whose piece stands on a cell.
bool numbers_pieces_by_turn(const lang::Program& program) {
  bool found = false;
  const auto is_turn_and_one = [](const Expr& a, const Expr& b) {
    return a.binding.is(Binding::Kind::Turn) && b.is(Expr::Kind::Number) && b.number == 1;
  };
  for (const lang::Function& move : program.moves) {
    lang::walk_expressions(move, [&](const Expr& expr) {
      found = found || (expr.is(Expr::Kind::Binary) && expr.op == lang::Op::Add &&
                        (is_turn_and_one(expr[0], expr[1]) || is_turn_and_one(expr[1], expr[0])));
    });
  }
  return found;
}

/// If only `final` scores, there is a margin at the end and no score to keep.
bool scores_in_moves(const lang::Program& program) {
  bool scores = false;
  for (const lang::Function& move : program.moves)
    lang::walk(move.body, [&](const lang::Stmt& stmt) { scores = scores || stmt.is(lang::Stmt::Kind::Score); });
  return scores;
}

std::string start_text(const std::vector<Field>& fields) {
  std::string text;
  for (const Field& field : fields) text += (field.start ? literal_text(*field.start) : "?") + " ";
  return text;
}

/// The two fields of the first `mine, theirs = theirs, ...` in an impartial game's moves.
std::vector<int> swapped_fields(const lang::Program& program) {
  std::vector<int> pair;
  const auto examine = [&](const lang::Stmt& stmt) {
    if (!pair.empty() || !stmt.is(lang::Stmt::Kind::Assign)) return;
    const Expr& target = stmt.exprs[0];
    const Expr& value = stmt.exprs.back();
    if (!target.is_pattern() || !value.is_pattern() || target.operands.size() != 2 || value.operands.size() != 2)
      return;
    const bool are_fields = target[0].binding.is(Binding::Kind::Field) && target[1].binding.is(Binding::Kind::Field);
    if (are_fields && (value[0].binding == target[1].binding || value[1].binding == target[0].binding) &&
        target[0].type == target[1].type)
      pair = {target[0].binding.index, target[1].binding.index};
  };
  for (const lang::Function& move : program.moves) lang::walk(move.body, examine);
  std::ranges::sort(pair);
  return program.partizan ? std::vector<int>() : pair;
}

Json look_json(const lang::Look& look, vm::Evaluator& params) {
  Json edges = look.edges ? json_of(params.param(*look.edges)) : Json();
  const bool are_edges = edges.is_array() && std::ranges::all_of(edges, [](const Json& edge) {
                           return edge.is_array() && edge.size() >= 2;
                         });
  return {{"style", lang::name_of(look.style)},
          {"fields", look.fields},
          {"pieces", look.pieces},
          {"sides", look.sides},
          {"rows", look.rows},
          {"columns", look.columns},
          {"relative", look.is_relative},
          {"marks", look.has_marks},
          {"poison", look.has_poison},
          {"centred", look.is_centred},
          {"ground", or_null(look.ground)},
          {"edges", !look.edges || are_edges ? edges : Json::array()}};
}

Datum example_of(const Shape& shape, std::int64_t number) {
  using Kind = Shape::Kind;
  if (shape.kind == Kind::Int) return number;
  if (shape.kind == Kind::Bool) return Datum::truth(false);
  if (shape.kind == Kind::Range) return std::max(shape.low, std::min(number, shape.high));
  if (shape.kind == Kind::Text) return Datum::of("abba");
  std::vector<Datum> items;
  if (shape.kind == Kind::Tuple) {
    for (const Shape& item : shape.items) items.push_back(example_of(item, number++));
    return Datum::tuple(std::move(items));
  }
  const auto count = [](std::int64_t size) { return static_cast<std::size_t>(size == Shape::kAnySize ? 3 : size); };
  if (shape.kind == Kind::Grid) {
    items.assign(count(shape.columns), example_of(shape.element(), 0));
    return Datum::list(std::vector(count(shape.size), Datum::list(items)));
  }
  while (items.size() < count(shape.size)) items.push_back(example_of(shape.element(), 3 + std::ssize(items) % 3));
  return Datum::list(std::move(items));
}

/// Over the fields that are numbers, or else a field that has no start, or else the params that are numbers.
std::string example_sweep(const compile::Model& model, const std::vector<Field>& fields) {
  std::vector<std::string> clauses;
  for (const Field& field : fields) {
    const Shape& shape = field.shape;
    const bool is_range = shape.kind == Shape::Kind::Range;
    if (field.start && clauses.size() >= 2) continue;
    if (is_range || shape.kind == Shape::Kind::Int) {
      const std::int64_t low = is_range ? shape.low : 0;
      const std::uint64_t span =
          std::min<std::uint64_t>(is_range ? zr::span_of(low, shape.high) : UINT64_MAX, fields.size() == 1 ? 60 : 24);
      clauses.push_back(fmt::format("{} in {}..{}", field.name, low, low + static_cast<std::int64_t>(span)));
    } else if (!field.start) {
      const bool has_ints = shape.is_collection() && shape.kind != Shape::Kind::Grid && !shape.is_sized() &&
                            shape.element().kind == Shape::Kind::Int;
      clauses.push_back(field.name + " in " +
                        (!has_ints                        ? "[" + literal_text(example_of(shape, 0)) + "]"
                         : shape.kind == Shape::Kind::Bag ? "bags(1..6, 3)"
                                                          : "lists(1..4, 3)"));
    }
  }
  if (!clauses.empty()) return join(clauses, ", ");
  vm::Evaluator params = model.evaluator();
  for (std::size_t i = 0; i < model.program().params.size() && clauses.size() < 2; ++i) {
    if (params.param(i).kind() == Datum::Kind::Int && params.param(i).number() > 1)
      clauses.push_back(fmt::format("{} in 1..{}", model.program().params[i].name, params.param(i).number()));
  }
  return join(clauses, ", ");
}

}  // namespace

Json outline_of(const compile::Model& model, const std::vector<Field>& fields) {
  const lang::Program& program = model.program();
  Json outline{{"description", program.description},
               {"players", program.players},
               {"partizan", program.partizan},
               {"scoring", scores_in_moves(program)},
               {"splits", program.splits},
               {"start", start_text(fields)},
               {"misere", model.traits().stuck == Outcome::Win},
               {"has_values", why_no_values(model.traits()).empty()},
               {"has_main", program.main.has_value()},
               {"has_start", example_position(fields).empty()},
               {"swapped", swapped_fields(program)},
               {"looks", Json::array()},
               {"owned_pieces", numbers_pieces_by_turn(program)},
               {"sweep", example_sweep(model, fields)},
               {"warnings", program.warnings},
               {"params", Json::array()},
               {"fields", Json::array()}};
  vm::Evaluator params = model.evaluator();
  for (std::size_t i = 0; i < program.params.size(); ++i)
    outline["params"].push_back({{"name", program.params[i].name}, {"value", literal_text(params.param(i))}});
  for (const lang::Look& look : lang::looks_of(program, fields)) outline["looks"].push_back(look_json(look, params));
  for (const Field& field : fields)
    outline["fields"].push_back({{"name", field.name}, {"shape", shape_json(field.shape)}});
  return outline;
}

std::string example_position(const std::vector<Field>& fields) {
  std::vector<std::string> settings;
  for (const Field& field : fields) {
    if (!field.start && !field.start_fault)
      settings.push_back(field.name + "=" + literal_text(example_of(field.shape, 10 + 3 * std::ssize(settings))));
  }
  return join(settings, " ");
}

}  // namespace zermelo::web
