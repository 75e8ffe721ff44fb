#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/datum.hpp"
#include "language/checking/error_list.hpp"
#include "language/look.hpp"
#include "language/syntax/heap_code.hpp"
#include "language/tree.hpp"

namespace zermelo::lang {

/// A declared type whose bounds are constant functions.
struct DeclaredType {
  Shape::Kind kind = Shape::Kind::Int;
  Location at;
  std::vector<Function> bounds = {};
  std::vector<DeclaredType> items = {};
};

/// A param, a const or a state field.
struct Global {
  std::string name;
  Location at;
  int order = 0;
  std::optional<DeclaredType> declared = {};
  std::optional<Function> value = {};  // the default, the value or the start
  Type type = {};
};

struct Ending {
  std::optional<Outcome> result;  // none for `end if`
  Function condition;
};

enum class Family : std::uint8_t { None, Subtraction, Octal, UnequalSplit };

/// A helper with the types of one call's arguments.
struct HelperVersion {
  int helper = 0;
  std::vector<Type> arguments;
  Function function;
  bool is_checked = false;  // one that inference passed through on its way to wider types never is
};

/// A name and type that one or more moves' variables share.
struct MoveVariable {
  std::string name;
  Type type;
  std::vector<std::size_t> moves;
};

/// A rules file.
struct Program {
  std::vector<std::shared_ptr<const Source>> sources;  // the first is the file; locations point into them
  std::string description;
  std::vector<std::string> players;
  std::vector<Global> params;
  std::vector<Global> consts;
  std::vector<Global> fields;
  std::vector<Function> helpers;
  std::deque<HelperVersion> versions;
  std::vector<Function> moves;
  std::map<std::size_t, Function> labels;  // by move: its header, and a body that returns the text
  std::vector<Look> looks;
  std::vector<Ending> endings;
  std::vector<Function> symmetries;
  std::vector<Function> assertions;  // on the positions that a user gives
  std::optional<Function> final_points;
  std::optional<Function> main;
  Outcome stuck = Outcome::Lose;
  /// Of all the lines `stuck ... if`: the outcome of the first that holds, as a number, or else zr::kAsUsual.
  std::optional<Function> stuck_if;
  Location stuck_at;
  Location endless_at;
  std::optional<int> favoured;  // by endless play

  Family family = Family::None;
  int family_const = -1;              // holds the subtraction set or the octal digits
  std::optional<HeapCode> heap_code;  // of a family that is more than octal, and so runs as ordinary rules
  std::size_t family_moves = 0;

  std::vector<MoveVariable> move_variables;

  bool partizan = false;
  bool scoring = false;
  bool moves_again = false;
  bool splits = false;
  bool is_from_table = false;
  bool is_lifted = false;  // see lifting.hpp
  std::vector<std::string> warnings;
  ErrorList errors;
  std::map<std::string, std::string> imports;  // "gcd" for "math.gcd", "it" for "itertools"

  /// Once, however many versions of a helper give cause.
  void warn(const Location& at, const std::string& message);
  const Global& global(const Binding& binding) const {
    const auto& list = binding.is(Binding::Kind::Field) ? fields : binding.is(Binding::Kind::Param) ? params : consts;
    return list[static_cast<std::size_t>(binding.index)];
  }
  const Function& helper(const Binding& binding) const { return helpers[static_cast<std::size_t>(binding.index)]; }
  const Function& callee(const Expr& call) const { return versions[static_cast<std::size_t>(call.version)].function; }
};

/// Parses and checks a rules file, given as its bytes. `name` is what errors call it. Rules that a table holds
/// were accepted when it was built, so they are not refused now for what their writer may have meant.
Program read_program(const std::string& name, std::string_view bytes, bool is_from_table = false);

/// The same rules under `lift_position`, if they have that form.
std::optional<Program> with_position_lifted(const Program& program);

/// The variables in a move's header, in order.
std::vector<const Expr*> variables_of(const Function& move);

/// The functions that state the game: moves, endings, `final` and symmetries.
template <class AnyProgram>
auto rules_of(AnyProgram& program) {
  std::vector<decltype(program.moves.data())> rules;
  for (auto& ending : program.endings) rules.push_back(&ending.condition);
  for (auto& move : program.moves) rules.push_back(&move);
  for (auto& symmetry : program.symmetries) rules.push_back(&symmetry);
  if (program.final_points) rules.push_back(&*program.final_points);
  if (program.stuck_if) rules.push_back(&*program.stuck_if);
  return rules;
}

/// What a position, or a move, is made of. A position is (its parts, each a tuple of fields; its turn).
/// A move is (its rule, a member for each of `move_variables`, its name, part, points, position after).
Type representation_of(const Program& program, const Type& type);

/// How many nested sized collections of `declared` a value of type `given` fills: 0 if it is a whole value, and
/// nothing if it does not fit.
std::optional<int> fill_depth(const Type& given, const DeclaredType& declared, const Type& declared_type);

}  // namespace zermelo::lang
