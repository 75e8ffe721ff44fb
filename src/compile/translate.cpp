#include "compile/translate.hpp"

#include "compile/function_writer.hpp"

namespace zermelo::compile {
namespace {

/// The module's outer parts: the struct that holds params and consts, and the entry points.
class ModuleWriter {
 public:
  ModuleWriter(const lang::Program& program, const Plan& plan)
      : program_(program), plan_(plan), module_(program, plan) {}

  Translation run() && {
    write_create();
    write_expand();
    write_transform();
    write_measure();
    write_run_main();
    std::string declarations;
    std::string definitions;
    while (const lang::Function* function = module_.next_required()) {
      FunctionWriter writer(module_, *function);
      declarations += writer.signature() + ";\n";
      definitions += writer.definition();
    }
    const std::string rules = rules_struct();
    return {fmt::format("{}\nnamespace {{\nusing namespace zr;\n{}{}{}{}{}}}\n{}", runtime_source(),
                        module_.data.text(), rules, declarations, definitions, entries_.text(), kExport),
            std::move(module_.sites)};
  }

 private:
  static constexpr const char* kExport = R"(
extern "C" [[gnu::visibility("default")]] const zr::Module* zermelo_module(const zr::Host* host) {
  static constexpr zr::Module module{create, expand, transform, measure_keys, run_main};
  if (zr::host == nullptr) zr::host = host;
  return &module;
}
)";

  std::string rules_struct() {
    Code code;
    std::string params;
    {
      const auto members = code.block("struct Rules");
      code.line("const Setup* setup;\n  const int* stop;\n  Console* console = nullptr;\n  bool announced = false;");
      for (std::size_t i = 0; i < plan_.params.size(); ++i) {
        if (plan_.params[i]) continue;
        code.line("{} param{}{{}};", module_.cpp_type(program_.params[i].type), i);
        params += fmt::format(", param{}", i);
      }
      std::string resets = "announced = ";
      for (std::size_t i = 0; i < plan_.consts.size(); ++i) {
        if (plan_.consts[i]) continue;
        code.line("{0} const{1}{{}};\n  bool has_const{1} = false;", module_.cpp_type(program_.consts[i].type), i);
        resets += fmt::format("has_const{} = ", i);
      }
      if (plan_.with_main) {
        code.line("void forget() {{ {}false; }}", resets);
        code.line("ZR_COLD void announce(u32 site) {{ exchange<Tuple<>>(site{}); announced = true; }}", params);
      }
    }
    return code.text() + ";\n";
  }

  void write_create() {
    const auto body = entries_.block("void* create(const Setup* setup, const i64* wire)");
    entries_.line(
        "Rules& g = *new (Slot{{host->allocate(bit_width(sizeof(Rules) | 63))}}) Rules{{setup, setup->stop}};");
    for (std::size_t i = 0; i < plan_.params.size(); ++i) {
      if (!plan_.params[i])
        entries_.line("g.param{} = receive<{}>(wire);", i, module_.cpp_type(program_.params[i].type));
    }
    entries_.line("return &g;");
  }

  void write_expand() {
    {
      const auto body = entries_.block("inline i64 expand_one(Rules& g, const u64* key, Sink& out)");
      const std::string state = KeyWriter(module_, entries_).unpack();
      const std::string over = program_.final_points
                                   ? fmt::format("{}(g, {})", module_.require(*program_.final_points), state)
                               : program_.scoring ? "0"
                                                  : "g.setup->stuck";
      for (const lang::Ending& ending : program_.endings) {
        entries_.line("if ({}(g, {})) return {};", module_.require(ending.condition), state,
                      ending.result ? std::to_string(static_cast<int>(*ending.result)) : over);
      }
      entries_.line("const i64 before = out.at - out.begin;");
      for (const lang::Function& move : program_.moves) entries_.line("{}(g, out, {});", module_.require(move), state);
      entries_.line("if (out.at - out.begin != before) return 0;");
      entries_.line("if (ZR_RARELY(out.tracing) && !out.probing) report({});",
                    module_.add_site({Site::Purpose::Header, {}, {}, -1}));
      entries_.line("return {};", over);
    }
    const auto body = entries_.block("void expand(void* rules, const u64* keys, u64 count, Sink& out, Node* nodes)");
    const auto loop = entries_.block("for (u64 i = 0; i < count; ++i, keys += key_length(*keys))");
    entries_.line("nodes[i].result = expand_one(*static_cast<Rules*>(rules), keys, out);");
    entries_.line("nodes[i].end = out.at - out.begin;");
  }

  void write_transform() {
    const auto body = entries_.block("void transform(void* rules, u32 symmetry, const u64* key, Sink& out)");
    if (program_.symmetries.empty()) return;
    entries_.line("Rules& g = *static_cast<Rules*>(rules);");
    const std::string state = KeyWriter(module_, entries_).unpack();
    for (std::size_t i = 0; i < program_.symmetries.size(); ++i) {
      entries_.line("if (symmetry == {}) {}(g, out, {});", i, module_.require(program_.symmetries[i]), state);
    }
  }

  void write_measure() {
    const auto body = entries_.block("void measure_keys(void* rules, const u64* key, u64 count, Measures* out)");
    entries_.line("Rules& g = *static_cast<Rules*>(rules);");
    const auto loop = entries_.block("for (; count > 0; --count, key += key_length(*key))");
    KeyWriter(module_, entries_).unpack();
    for (std::size_t i = 0; i < program_.fields.size(); ++i) entries_.line("measure(*out++ = {{}}, f{});", i);
  }

  void write_run_main() {
    const auto body = entries_.block("void run_main(void* rules, Console& console)");
    if (!plan_.with_main) return;
    entries_.line("Rules& g = *static_cast<Rules*>(rules);");
    entries_.line("g.console = &console;");
    entries_.line("{}(g);", module_.require(*program_.main));
  }

  const lang::Program& program_;
  const Plan& plan_;
  ModuleContext module_;
  Code entries_;
};

}  // namespace

Translation translate(const lang::Program& program, const Plan& plan) { return ModuleWriter(program, plan).run(); }

}  // namespace zermelo::compile
