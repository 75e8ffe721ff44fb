#pragma once

#include <map>

#include "ir/vm/bytecode.hpp"
#include "language/program.hpp"

namespace zermelo::vm {

/// What the bytecode is for.
enum class Mode : zr::u8 {
  Game,      // its params come when its data is made, and its fields are arguments
  Fragment,  // it asks the program for each param, const and field when it first reads it
  Law,       // it asks for the params; its numbers have 128 bits, and its queries call it again
};

/// What the functions of one program share while they are compiled.
class Assembler {
 public:
  Assembler(const lang::Program& source, const ir::Program& program, Mode mode);

  /// Returns its index among the routines. A move has its index among the moves.
  u32 add_routine(const ir::Function& function, bool takes_state, std::optional<int> move = {});
  /// A routine that asks the program for the turn and the fields, and calls the next one with them.
  u32 add_routine_that_asks_for_state(const ir::Type& result);
  /// Adds the helpers.
  Bytecode finish() &&;

  const ir::Program& program() const { return program_; }
  Mode mode() const { return mode_; }

  void emit(Instruction step) { bytecode_.code.push_back(step); }
  /// The last instruction, unless a jump leads to the one after it.
  Instruction* last();
  u32 new_label();
  void place_label(u32 label);
  /// Its `c` is a label.
  void emit_jump(Instruction step);
  u32 list(const std::vector<u32>& registers);
  u32 site(Site site);
  u32 site_at(const lang::Location& at) { return at.is_known() ? site({.at = at}) : 0; }
  u32 message(Site where, std::vector<u32> registers, const std::vector<ir::Type>& types, const ir::Type& reply);
  /// They are next to each other. Returns the first's index.
  u32 types(const ir::Type& from, const ir::Type& to);
  ir::Type represented(const ir::Type& type) const { return lang::representation_of(source_, type); }

  /// The global of a Param, a Const, a Field, the Turn, a Constant, or whether an Announce has been made.
  u32 global_of(const ir::Expr& expr);
  u32 global_of(const ir::Variable& kept);

 private:
  u32 add_global(Global global);

  const lang::Program& source_;
  const ir::Program& program_;
  Mode mode_;
  Bytecode bytecode_;
  std::vector<u32> labels_;
  std::vector<std::size_t> jumps_;
  std::size_t last_label_ = 0;
  std::map<ir::Expr, u32> globals_;
  std::map<const ir::Variable*, u32> kept_;
};

}  // namespace zermelo::vm
