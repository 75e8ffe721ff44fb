#pragma once

#include "codegen/native/function_writer.hpp"
#include "codegen/native/key_writer.hpp"
#include "codegen/native/translate.hpp"

namespace zermelo::emit {

/// Writes the parts that every module has: the struct `Instance`, which holds its params and consts; its functions; and
/// structs of static functions through which the templates of src/runtime reach the rules.
class ModuleWriter {
 public:
  ModuleWriter(const lang::Program& source, const ir::Program& program, const Layout& layout)
      : module(source, program, layout) {}

  /// Each of these adds a function, and returns its name.
  std::string add_function(const ir::Function& function, const std::string& parameters = "");
  std::string add_move(const ir::Function& move, const WriterOptions& options);

  // Members of a struct that is open in `code`.
  void write_endings(const ir::Program& rules);
  void write_moves(const std::string& name, const std::vector<ir::Function>& moves, WriterOptions options);
  void write_symmetries();
  void write_packing();
  void write_unpacking();
  std::vector<FieldCode> stored_fields() const;

  /// Writes `create`, which makes the struct `Instance` from the params that are run-time data.
  void write_create();
  /// The whole translation unit. `exported` is the initialiser of the struct `type` that the program gets.
  Translation finish(std::string_view templates, const std::string& type, const std::string& exported) &&;

  ModuleContext module;
  Code code;
  std::string more_data;  // members of `Instance`
  std::string prelude;    // before the functions

 private:
  std::string instance_struct() const;

  std::string functions_;
};

/// A translation unit: the runtime, `templates`, `code`, and a `type` that is initialised by `exported`.
std::string module_source(std::string_view templates, const std::string& code, const std::string& type,
                          const std::string& exported);

}  // namespace zermelo::emit
