#pragma once

#include <map>

#include "ir/builder.hpp"
#include "ir/lowering/lower.hpp"
#include "language/writes.hpp"

// The parts of lowering, a file each. A function that gives an expression first adds the statements that it needs. The
// caller must use or bind that expression before it adds any more, to keep Python's order of evaluation.
namespace zermelo::lower {

using ir::Expr;
using ir::kBool;
using ir::kInt;
using ir::kText;
using ir::Op;
using ir::Type;
using Node = lang::Expr;
using Visit = std::function<void(const Expr&)>;

/// What the functions of one program share.
struct Context {
  const lang::Program& source;
  const Known& known;
  bool keeps_preferences = false;
  bool is_fragment = false;
  ir::Program program = {};
  std::map<const lang::Function*, int> helper_ids = {};
  std::vector<const lang::Function*> helpers = {};  // those that are called, by id

  int helper(const lang::Function& function);
};

/// Variables that hold folds of a prefix of a list.
struct RunningFolds {
  Expr list;
  std::vector<int> variables;
};

/// The state of lowering one function.
struct Scope : ir::Builder {
  Scope(Context& context, const lang::Function& source, ir::Function& target);

  struct Loop {
    int next;
    int done;
  };

  Context& context;
  const lang::Function& source;
  std::vector<Expr> locals;    // what each of the source's variables is here
  std::map<int, Expr> is_set;  // for those that may be read before they are assigned
  std::vector<Expr> fields;
  Expr turn;
  std::vector<Loop> loops = {};
  bool in_header = false;
  std::vector<RunningFolds> running_folds = {};
  // Within a move or a symmetry.
  int attempt = 0;  // the label of its Try
  Expr points = ir::number(0);
  Expr again = ir::truth(false);
  std::optional<Expr> preference = {};
};

// expressions.cpp
Expr value(Scope& scope, const Node& node);
Expr condition(Scope& scope, const Node& node);
Expr truth_of(Scope& scope, Expr value);
std::vector<Expr> values(Scope& scope, const std::vector<const Node*>& nodes);
std::vector<Expr> operands(Scope& scope, const Node& node, std::size_t first = 0);
Expr binary(Scope& scope, lang::Op op, Expr left, Expr right, const Type& type, const lang::Location& at);
/// A slice's start, whether that is given, its stop, whether that is given, and its step.
std::vector<Expr> slice_arguments(const Node& slice, std::vector<Expr> parts);
/// A tuple as a list of its members, and a dict as a list of its keys; anything else as it is.
Expr as_sequence(Scope& scope, Expr value);
/// Any sequence as a list of `element`: text becomes a list of its letters.
Expr as_list(Scope& scope, Expr value, const Type& element);
/// What an expression gives that faults, or is never reached.
inline Expr nothing() { return ir::constant(0, lang::kNever); }

// loops.cpp
struct Iteration {
  lang::Writes writes = {};  // by the body
  bool fuse = false;         // every item will be used, so a list comprehension need not be built
  ir::Repeats repeats = ir::Repeats::Visit;
};
bool is_range(const Node& node);
Expr range(Scope& scope, const Node& node);
void for_each(Scope& scope, const Node& sequence, const Iteration& how, const Visit& body);
/// Builds a sequence as a collection of `type`.
Expr collected(Scope& scope, const Node& sequence, const Type& type);
inline Expr collected(Scope& scope, const Node& sequence) { return collected(scope, sequence, sequence.type); }

// collections.cpp
/// Of two values that the checker has let meet. `tuple(xs)` is lowered to `xs`, so their flavours may have come apart.
Type common_type(const Type& a, const Type& b);
/// `set(...)`, `tuple(...)` and the like.
Expr conversion(Scope& scope, const Node& call);
Expr has_key(Scope& scope, Expr keyed, Expr key);
/// What an Index reads from a dict that it does not change.
Expr looked_up(const Node& index, Expr dict, Expr key);
/// `op` is one of < <= > >=.
Expr includes(Scope& scope, lang::Op op, Expr left, Expr right);
Expr set_operation(lang::Op op, Expr left, Expr right, const Type& type);
/// A key in a form that can be compared with those of `keyed`.
Expr as_key(Expr key, const Type& keyed);

// calls.cpp
Expr helper_call(Scope& scope, const Node& call);
/// A helper that writes the variables around it returns them after its result.
Type result_type(const lang::Function& function);
void return_value(Scope& scope, Expr value);

// widening.cpp
/// Replaces each Convert that turns ints into game values by a call of a helper that does so.
void convert_ints_to_values(ir::Program& program);

// builtins.cpp
Expr builtin(Scope& scope, const Node& call);

// places.cpp
void bind(Scope& scope, const Node& target, Expr value, bool by_loop);
/// Checks the length of a tuple that is to be stored as `type`. Converting checks it too, but cannot name the line.
Expr with_length_of(Scope& scope, const Type& type, Expr value, const lang::Location& at);
std::vector<Expr> unpacked(Scope& scope, Expr value, std::size_t count, const lang::Location& at);
/// Whether a variable can simply name each item that its loop visits, with no copy.
bool is_alias(const lang::Local& variable);
/// A variable and the indices into it, which are evaluated now.
Expr place_of(Scope& scope, const Node& node);
void put(Scope& scope, const Expr& dict, Expr key, Expr value);
/// `list` and `more` are what `target` and `source` were lowered to.
void extend(Scope& scope, const Expr& list, Expr more, const Node& target, const Node& source);
Expr change_list(Scope& scope, const Node& call);

// statements.cpp
void declare_locals(Scope& scope);
/// Adds the statements of a Block. `later` is what is written while its result is still in use.
void enter(Scope& scope, const Node& node, const lang::Writes& later = {});
/// Whether a value must be copied to outlast `writes`.
bool is_disturbed(const Scope& scope, const Node& node, const lang::Writes& writes);
void block(Scope& scope, const std::vector<lang::Stmt>& body);
void returned(Scope& scope, const lang::Stmt& stmt);

// moves.cpp
void move(Scope& scope, std::size_t first_clause = 0);
void emit(Scope& scope, const lang::Location& at);
void split(Scope& scope, const lang::Stmt& stmt);
std::vector<Expr> fields_of_part(Scope& scope, Expr part);
/// The value as the field's own type, repeated if it is a single one.
Expr filled(Scope& scope, std::size_t field, Expr value, const lang::Location& at);
/// The same for every field, as variables that are checked against their types.
std::vector<Expr> settled(Scope& scope, std::vector<Expr> values, const lang::Location& at);
Expr settled(Scope& scope, std::size_t field, Expr value, const lang::Location& at);

// queries.cpp
Expr input_output(Scope& scope, const Node& call);
Expr on_values(Scope& scope, const Node& call);
/// The text that `print` shows for a value of `type`.
Expr printed(const Scope& scope, Expr value, const Type& type, const lang::Location& at);
Expr query(Scope& scope, const Node& call);
/// Tells the program of the params, if they have changed.
void announce(Scope& scope, const lang::Location& at);
Expr start_of(Scope& scope, std::size_t field);
/// The rest of a query whose arguments are worked out.
Expr ask_the_solver(Scope& scope, const Node& call, std::vector<Expr> given, const Expr& turn);
Expr attribute(Scope& scope, const Node& node);

// probes.cpp
void probe_count(Scope& scope, const Expr& count, const Node& call);
Expr probed_query(Scope& scope, const Node& call);

// long_numbers.cpp
/// Nothing unless this is a `read_int` that may give a stand-in for a number of any length.
std::optional<Expr> long_number_for(Scope& scope, const Node& call);
/// Keeps those from the solver.
void refuse_stand_ins(Scope& scope, const std::vector<Expr>& given, const lang::Location& at);

// shortcuts.cpp
/// Nothing if no law answers this query.
std::optional<Expr> shortcut_for(Scope& scope, const Node& call);
/// Lets the folds last from one pass of a loop to the next, where their list only grows.
void hoist(ir::Block& block, const RunningFolds& folds);

}  // namespace zermelo::lower
