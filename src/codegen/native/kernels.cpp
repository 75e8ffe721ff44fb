#include "codegen/native/kernels.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"
#include "codegen/native/expression_writer.hpp"
#include "codegen/native/module_writer.hpp"

namespace zermelo::emit {
namespace {

const char* struct_of(KernelValue value, bool may_draw) {
  switch (value) {
    case KernelValue::Outcome: return may_draw ? "OutcomeValue" : "WinOrLossValue";
    case KernelValue::Distance: return "DistanceValue";
    case KernelValue::Grundy: return "GrundyValue";
    case KernelValue::Margin: return "MarginValue";
    default: return "LongestValue";
  }
}

/// The key under which a search keeps a position, and its inverse. A dead field counts as its type's plainest value.
void write_key(ModuleWriter& writer, const std::vector<analysis::DeadField>& dead_fields) {
  ModuleContext& module = writer.module;
  Code& code = writer.code;
  const bool has_only_numbers = ir::has_only_numbers(module.program);
  std::string words = "i64(key[1])";
  for (std::size_t i = 0; i < module.program.fields.size(); ++i) words += fmt::format(", i64(key[{}])", i + 2);
  code.line(
      "ZR_INLINE static auto open_key(Instance& g, const u64* key, auto then) {{ return {}unpack(g, key, then); }}",
      has_only_numbers ? "*key >= kLongKey ? then(" + words + ") : " : "");
  const auto body =
      code.block(fmt::format("ZR_INLINE static u64 key(Instance& g, Sink& out, {})", module.state_parameters()));
  const ir::Function none;
  ExpressionWriter expressions(module, code, none);
  for (const analysis::DeadField& dead : dead_fields) {
    const std::vector<ir::Expr>& bounds = module.program.fields[dead.field].bounds;
    const std::string plainest = code.fresh("plainest");
    code.line("const {} {}{{{}}};", module.field_type(dead.field), plainest,
              bounds.empty() ? "" : expressions.value(bounds[0]).code);
    const std::string in_play =
        dead.needs_a_move ? fmt::format(" && is_in_play<Game>(g, {})", module.state_arguments()) : "";
    const std::string kept = code.fresh("kept");
    code.line("const auto& {} = turn == {}{} ? {} : {};", kept, dead.turn, in_play, plainest,
              expressions.fields[dead.field]);
    expressions.fields[dead.field] = kept;
  }
  const std::string state = "turn, " + join(expressions.fields, ", ");
  if (!has_only_numbers) return code.line("return pack(g, out, {}).head();", state);
  code.line("return key_of_numbers<Game>(g, out, {}, {});", KeyWriter(module, code).ints_fit(expressions.fields),
            state);
}

void write_constants(ModuleWriter& writer, const std::vector<int>& constants) {
  const auto body = writer.code.block("i64 constant(void* rules, u32 index)");
  for (std::size_t i = 0; i < constants.size(); ++i)
    writer.code.line("if (index == {}) return {}(*static_cast<Instance*>(rules));", i,
                     writer.module.require(constants[i]));
  writer.code.line("return 0;");
}

void write_rays(Code& code, const analysis::DensePlan& plan) {
  std::string rays;
  for (const std::vector<std::int64_t>& ray : plan.sieve->rays) rays += fmt::format("{{{}}}, ", fmt::join(ray, ", "));
  code.line("static constexpr u32 kRayCount = {};", plan.sieve->rays.size());
  code.line("static constexpr i64 kRays[][kAxes] = {{{}{{1}}}};", rays);
  code.line("static constexpr bool kHasEndings = {};", !plan.program.endings.empty());
}

void write_dense_game(ModuleWriter& writer, const analysis::DensePlan& plan, bool sieves) {
  Code& code = writer.code;
  const auto game = code.block("struct Dense", ";");
  std::vector<std::string> fields;
  std::vector<std::string> signs;
  std::vector<std::string> spread;
  for (const auto& [field, sign] : axes_of(plan)) {
    spread.push_back(fmt::format("f[{}]", fields.size()));
    fields.push_back(std::to_string(field));
    signs.push_back(std::to_string(sign));
  }
  bool has_loops = false;
  for (const ir::Function& move : plan.program.moves)
    ir::walk(move.body, [&](const ir::Stmt& stmt) { has_loops = has_loops || stmt.is(ir::Stmt::Kind::For); });
  const bool is_independent = plan.order && plan.order->measured < fields.size() && plan.lines.empty() && !has_loops;
  code.line("static constexpr u32 kAxes = {};", fields.size());
  code.line("static constexpr u32 kField[] = {{{}}};", join(fields, ", "));
  code.line("static constexpr i64 kSign[] = {{{}}};", join(signs, ", "));
  code.line("static constexpr bool kIsPartizan = {};", plan.program.partizan);
  code.line("static constexpr bool kReusesLayers = {};", plan.order && plan.order->longest_step && !sieves);
  code.line("static constexpr bool kHasLongLoops = {};", has_loops);
  code.line("static constexpr bool kHasIndependentRows = {};", is_independent);
  code.line("ZR_INLINE static void spread(const i64* f, auto then) {{ then({}); }}", join(spread, ", "));
  if (sieves) write_rays(code, plan);
  writer.write_endings(plan.program);
  writer.write_moves("for_each_move", plan.program.moves, {.vectorises = true});
  writer.write_moves("for_each_unmove", sieves ? plan.sieve->unmoves : plan.unmoves, {.vectorises = true});
}

/// Returns the entry points of a zr::KernelModule from `fields_of` on.
std::string write_dense_kernels(ModuleWriter& writer, const analysis::DensePlan& plan, const std::string& kind,
                                bool sieves) {
  write_dense_game(writer, plan, sieves);
  writer.more_data += fmt::format(" List<RunningValue<{}::Fold>> running_values; List<u64> marks;", kind);
  const auto body = writer.code.block("void prepare(void* rules, Grid* grid)");
  writer.code.line("Instance& g = *static_cast<Instance*>(rules);");
  writer.code.line("{}(g);", writer.add_function(plan.prepare));
  if (sieves) {
    writer.code.line("start_rays<Dense>(*grid, g.marks);");
    return "fields_of<Game>, prepare, sieve<Dense>, nullptr, nullptr, 1";
  }
  writer.code.line("if (grid != nullptr) start_lines<Dense, {}>(*grid, g.running_values);", kind);
  return fmt::format(
      fmt::runtime(plan.order ? "fields_of<Game>, prepare, sweep<Dense, {0}>, nullptr, nullptr, 8 * sizeof({0}::Cell)"
                              : "fields_of<Game>, prepare, nullptr, count_moves<Dense, {0}>, propagate<Dense, {0}>, 8 "
                                "* sizeof({0}::Cell)"),
      kind);
}

}  // namespace

std::vector<analysis::Order::Axis> axes_of(const analysis::DensePlan& plan) {
  if (plan.order) return plan.order->axes;
  std::vector<analysis::Order::Axis> axes;
  while (axes.size() < plan.program.fields.size()) axes.push_back({axes.size(), 1});
  return axes;
}

Translation translate_kernels(const lang::Program& source, const analysis::Analysis& analysis, const Layout& layout,
                              KernelValue value, KernelPart part) {
  const std::optional<analysis::DensePlan>& plan = analysis.dense;
  ModuleWriter writer(source, plan ? plan->program : analysis.program, layout);
  {
    const auto game = writer.code.block("struct Game", ";");
    writer.write_endings(analysis.program);
    const bool jumps = value == KernelValue::Outcome && !analysis.outcome_moves.empty();
    writer.write_moves("for_each_move", jumps ? analysis.outcome_moves : analysis.program.moves, {});
    writer.write_packing();
    write_key(writer, analysis.dead_fields);
  }
  writer.write_create();
  write_constants(writer, analysis.constants);
  const bool ends_in_draws = source.stuck == Outcome::Draw || source.stuck_if ||
                             std::ranges::count(source.endings, Outcome::Draw, &lang::Ending::result) > 0;
  const bool survives_cycles = value == KernelValue::Outcome || value == KernelValue::Distance;
  const bool is_dense = part == KernelPart::First && plan && (plan->order || survives_cycles);
  const bool may_draw = ends_in_draws || (plan && !plan->order);
  const std::string kind = struct_of(value, may_draw);
  std::string entries = fmt::format("search<Game, {}>, nullptr, nullptr, ", kind);
  writer.more_data = fmt::format("Blocks<{}::Fold> blocks;", kind);
  if (part == KernelPart::Graph) {
    entries = fmt::format("nullptr, explore<Game>, value_of_node<Game, {}>", kind);
    writer.more_data = "GameGraph graph; Blocks<GameGraph::Group> groups;";
  }
  if (is_dense && plan->order) entries = "nullptr, nullptr, nullptr, ";
  if (is_dense)
    entries += write_dense_kernels(writer, *plan, kind, value == KernelValue::Outcome && !may_draw && plan->sieve);
  Translation unit = std::move(writer).finish(kernel_source(), "KernelModule", "{create}, constant, " + entries);
  unit.vectorises = is_dense;
  return unit;
}

}  // namespace zermelo::emit
