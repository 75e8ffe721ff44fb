#include "codegen/native/module_writer.hpp"

namespace zermelo::emit {

std::string ModuleWriter::add_function(const ir::Function& function, const std::string& parameters) {
  std::string name = code.fresh("function");
  functions_ += function_text(module, function, fmt::format("inline i64 {}(Instance& g{})", name, parameters));
  return name;
}

std::string ModuleWriter::add_move(const ir::Function& move, const WriterOptions& options) {
  std::string name = code.fresh("move");
  functions_ += function_text(
      module, move, fmt::format("ZR_INLINE bool {}(Instance& g, auto& visit, {})", name, module.state_parameters()),
      options);
  return name;
}

void ModuleWriter::write_endings(const ir::Program& rules) {
  const std::string parameters = ", " + module.state_parameters();
  const std::string state = module.state_arguments();
  std::string stuck = rules.scoring ? "0" : "kAsUsual";
  if (rules.final_points) stuck = fmt::format("{}(g, {})", add_function(*rules.final_points, parameters), state);
  if (!rules.scoring) stuck = fmt::format("or_as_usual({}, g.setup->stuck)", stuck);
  code.line("static constexpr bool kHasStuckIf = {};", !rules.scoring && rules.final_points);
  code.line("using Data = Instance;");
  code.line("ZR_INLINE static i64 stuck(Instance& g{}) {{ return {}; }}", parameters, stuck);
  const auto body = code.block(fmt::format("ZR_INLINE static bool is_over(Instance& g, i64& result{})", parameters));
  for (const ir::Ending& ending : rules.endings) {
    code.line("if ({}(g, {})) return result = {}, true;", add_function(ending.condition, parameters), state,
              ending.result ? std::to_string(static_cast<int>(*ending.result)) : stuck);
  }
  code.line("return false;");
}

void ModuleWriter::write_moves(const std::string& name, const std::vector<ir::Function>& moves, WriterOptions options) {
  const auto body = code.block(
      fmt::format("ZR_INLINE static bool {}(Instance& g, auto& visit, {})", name, module.state_parameters()));
  for (const ir::Function& move : moves) {
    code.line("if ({}(g, visit, {})) return true;", add_move(move, options), module.state_arguments());
    if (options.traced_move) ++*options.traced_move;
  }
  code.line("return false;");
}

void ModuleWriter::write_symmetries() {
  const auto body = code.block(
      fmt::format("static bool apply_symmetry(Instance& g, auto& visit, u32 symmetry, {})", module.state_parameters()));
  for (std::size_t i = 0; i < module.program.symmetries.size(); ++i) {
    code.line("if (symmetry == {}) {}(g, visit, {});", i, add_move(module.program.symmetries[i], {}),
              module.state_arguments());
  }
  code.line("return false;");
}

std::vector<FieldCode> ModuleWriter::stored_fields() const {
  std::vector<FieldCode> fields;
  for (const Storage storage : module.layout.storage) fields.push_back({fmt::format("f{}", fields.size()), storage});
  return fields;
}

void ModuleWriter::write_packing() {
  {
    const auto body =
        code.block(fmt::format("ZR_INLINE static Writer pack(Instance& g, Sink& out, {})", module.state_parameters()));
    code.line("return {};", KeyWriter(module, code).pack("out", "turn", stored_fields()));
  }
  write_unpacking();
}

void ModuleWriter::write_unpacking() {
  const auto body = code.block("ZR_INLINE static auto unpack(Instance& g, const u64* key, auto then)");
  code.line("return then({});", KeyWriter(module, code).unpack());
}

void ModuleWriter::write_create() {
  const auto body = code.block("void* create(const Setup* setup, const i64* wire)");
  code.line(
      "Instance& g = *new (Slot{{host->allocate(bit_width(sizeof(Instance) | 63))}}) Instance{{setup, setup->stop}};");
  for (std::size_t i = 0; i < module.program.params.size(); ++i) {
    const ir::Param& param = module.program.params[i];
    if (param.is_data) code.line("g.param{} = receive<{}>(wire);", i, module.cpp_type(param.type));
  }
  code.line("return &g;");
}

std::string ModuleWriter::instance_struct() const {
  const ir::Program& program = module.program;
  Code text;
  {
    const auto members = text.block("struct Instance", ";");
    text.line("const Setup* setup;\n  const int* stop;\n  Console* console = nullptr;\n  bool announced = false;");
    if (!more_data.empty()) text.line("{}", more_data);
    std::string params;
    std::string resets;
    for (std::size_t i = 0; i < program.params.size(); ++i) {
      if (!program.params[i].is_data) continue;
      text.line("{} param{}{{}};", module.cpp_type(program.params[i].type), i);
      params += fmt::format(", param{}", i);
      if (!program.params[i].follows) continue;
      text.line("bool follows{0} = true;\n  bool is_stale{0} = false;", i);
      resets += fmt::format("is_stale{0} = follows{0}; ", i);
    }
    for (std::size_t i = 0; i < module.kept_variables.size(); ++i) {
      text.line("{} kept{}{{}};", module.cpp_type(module.kept_variables[i]->type), i);
      resets += fmt::format("kept{} = {{}}; ", i);
    }
    resets += "announced = ";
    for (std::size_t i = 0; i < program.consts.size(); ++i) {
      if (!program.consts[i].function) continue;
      text.line("{0} const{1}{{}};\n  bool has_const{1} = false;", module.cpp_type(program.consts[i].type), i);
      resets += fmt::format("has_const{} = ", i);
    }
    if (program.main) {
      text.line("void forget() {{ {}false; }}", resets);
      text.line("ZR_COLD void announce(u32 site) {{ exchange<Tuple<>>(site{}); announced = true; }}", params);
    }
  }
  return text.text();
}

Translation ModuleWriter::finish(std::string_view templates, const std::string& type, const std::string& exported) && {
  std::string declarations;
  while (const std::optional<int> helper = module.next_required()) {
    const std::string signature = helper_signature(module, *helper);
    declarations += signature + ";\n";
    functions_ += function_text(module, module.program.helpers[static_cast<std::size_t>(*helper)], signature);
  }
  const std::string all = module.data.text() + instance_struct() + declarations + prelude + functions_ + code.text();
  return {module_source(templates, all, type, exported), std::move(module.sites)};
}

std::string module_source(std::string_view templates, const std::string& code, const std::string& type,
                          const std::string& exported) {
  constexpr const char* kUnit = R"({}{}
namespace {{
using namespace zr;
{}
constexpr {} kExported{{{}}};
}}
extern "C" [[gnu::visibility("default")]] const zr::Module* zermelo_module(const zr::Host* host) {{
  if (zr::host == nullptr) zr::host = host;
  return &kExported;
}}
)";
  return fmt::format(kUnit, runtime_source(), templates, code, type, exported);
}

}  // namespace zermelo::emit
