#include "codegen/native/search.hpp"

#include "codegen/native/key_writer.hpp"
#include "codegen/native/module_writer.hpp"

namespace zermelo::emit {
namespace {

void write_fixed_packing(ModuleWriter& writer, unsigned key_words) {
  ModuleContext& module = writer.module;
  writer.code.line("using Writer = FixedWriter<{}>;", key_words);
  writer.code.line("static constexpr u32 kPaddingWords = {};", module.program.fields.size() / 8 + 1);
  {
    const auto body =
        writer.code.block(fmt::format("ZR_INLINE static Writer pack(Instance& g, {})", module.state_parameters()));
    writer.code.line("return {};", KeyWriter(module, writer.code).pack("", "turn", writer.stored_fields()));
  }
  writer.write_unpacking();
}

void write_points_left(ModuleWriter& writer, const std::vector<std::size_t>& fields) {
  writer.code.line("static constexpr bool kHasPointsLeft = {};", !fields.empty());
  const auto body = writer.code.block(
      fmt::format("ZR_INLINE static i64 points_left(Instance& g, {})", writer.module.state_parameters()));
  writer.code.line("i64 sum = 0;");
  for (const std::size_t field : fields) writer.code.line("sum += sum_of_cells(f{});", field);
  writer.code.line("return sum;");
}

}  // namespace

Translation search_module(const std::string& found, const std::string& maker) {
  const std::string code = found + "void* create(const Setup*, const i64*) { return &host; }\n";
  return {module_source(search_source(), code, "SearchModule", maker + "(create)"), {}};
}

Translation board_module(const std::string& found, bool is_annotated) {
  return {module_source(search_source(), found, "BoardModule",
                        fmt::format("{{}}, BitboardMoves<Found, {}>::expand", is_annotated)),
          {}};
}

Translation translate_search(const lang::Program& source, const ir::Program& program, const Layout& layout,
                             const SearchPlan& plan) {
  ModuleWriter writer(source, program, layout);
  {
    const auto game = writer.code.block("struct Game", ";");
    writer.code.line("static constexpr bool kIsScoring = {};", program.scoring);
    writer.code.line("static constexpr bool kIsPartizan = {};", program.partizan);
    writer.code.line("static constexpr u32 kSymmetries = {};", program.symmetries.size());
    writer.write_endings(program);
    writer.write_moves("for_each_move", program.moves, {});
    writer.write_symmetries();
    write_fixed_packing(writer, plan.key_words);
    write_points_left(writer, plan.points_left);
  }
  writer.write_create();
  return std::move(writer).finish(search_source(), "SearchModule",
                                  fmt::format("search_module<PackedRules<Game, {}>>(create)", plan.key_words));
}

}  // namespace zermelo::emit
