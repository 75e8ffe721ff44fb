#pragma once

#include <deque>
#include <set>

#include "base/runtime/faults.hpp"
#include "base/shape.hpp"
#include "ir/expr.hpp"

// The intermediate representation: the rules with Python's conveniences lowered to a small core.
// docs/architecture.md shows an example.
namespace zermelo::ir {

struct Stmt;
using Block = std::vector<Stmt>;

/// A change to a collection in place. Its first expression is the collection.
enum class Edit : std::uint8_t {
  Append,       // item, which replaces the one with the same key in a set or a dict
  Extend,       // items
  Insert,       // index, item
  Erase,        // index
  Remove,       // item
  Replace,      // old item, new item
  Reverse,      //
  Sort,         // whether descending
  AssignSlice,  // as a SteppedSlice's five, then the items
  DeleteSlice,  // as a SteppedSlice's five
  Discard,      // key
  Ensure,       // key, and the value that it gets if it is missing: the dict's fallback unless given
};

/// What a loop over a sorted sequence does with equal items.
enum class Repeats : std::uint8_t { Visit, Skip, MaySkip };

struct Stmt {
  /// `id` is the variable that Let, Copy, Declare or For brings into scope until the end of its block, or a label.
  enum class Kind : std::uint8_t {
    Let,       // names a value, which may be a view of other variables
    Copy,      // names a value that later writes cannot change
    Declare,   // makes a variable that can be written
    Assign,    // place, value
    Edit,      // see Edit
    Evaluate,  // an expression, for its faults and output
    Check,     // condition, then the numbers in the message of `fault`
    Refuse,    // an assertion has failed; its message
    If,        // condition; body, otherwise
    For,       // sequence; body
    Line,      // a For that analysis/reductions/lines.hpp has marked: see there; body
    Loop,      // body, for ever
    Label,     // body
    Exit,      // goes to the end of the Label or Try around it that has this `id`
    Return,    // value
    Try,       // one candidate move: its variables; body, in which the fields start as the position's
    Settle,    // checks a place against the type of the field `id`, sorts its bags and rotates its rings
    Emit,      // a move to the fields as they are now: the next turn, points, again, and maybe a preference
    Split,     // a move to a sum: the next turn, points, again; body, which gives the parts
    Part,      // the turn, then each field
  };

  Kind kind = Kind::Evaluate;
  std::vector<Expr> exprs = {};
  int id = 0;
  Block body = {};
  Block otherwise = {};
  Location at = {};
  Edit edit = Edit::Append;
  Repeats repeats = Repeats::Visit;
  zr::Fault fault = zr::Fault::Overflow;
  std::string name = {};  // of the variable that a Check finds unset, or its whole message

  bool is(Kind wanted) const { return kind == wanted; }
  bool binds() const { return is(Kind::Let) || is(Kind::Copy) || is(Kind::Declare) || iterates(); }
  /// Whether it binds its variable to each item of its first expression.
  bool iterates() const { return is(Kind::For) || is(Kind::Line); }
  /// Whether its first expression is a place that it changes.
  bool writes() const { return is(Kind::Assign) || is(Kind::Edit) || is(Kind::Settle); }
};

struct Variable {
  std::string name;  // empty for a temporary
  Type type;
  bool is_assigned = false;       // of a parameter
  bool stands_for_field = false;  // a parameter that takes a field as it is stored, whatever that form is
  bool is_kept = false;           // it is declared nowhere, and keeps its value until a param changes
};

/// Moves, symmetries, endings and `final` see the fields and the turn. A helper gets those that it reads as arguments.
struct Function {
  std::string name;
  Location at = {};
  Type result = lang::kNone;
  std::size_t arity = 0;  // the first variables are its parameters
  bool is_recursive = false;
  std::vector<Variable> variables = {};
  Block body = {};
  bool acts = false;  // it reads input, prints or asks the solver, or calls a helper that does
  int labels = 0;     // its labels are numbered from 1 to this

  int add_label() { return ++labels; }
  /// Adds a variable, and returns it as an expression.
  Expr add_variable(Type type, std::string variable_name = {});
  Expr variable(int id) const { return named(Op::Local, id, variables[static_cast<std::size_t>(id)].type); }
};

struct Field {
  std::string name;
  Location at;
  Type type;
  Shape outline;                       // its kinds, and which collections are sized; the numbers in it mean nothing
  std::vector<Expr> bounds = {};       // the ends of a range, or of a bool
  std::vector<Expr> item_bounds = {};  // the same for a collection's items
  /// A field for each item, if it is a tuple of numbers or a short list of them whose length is a constant.
  std::vector<Field> items = {};
};

struct Param {
  std::string name;
  Type type;
  bool is_data = false;  // given at run time; the others are folded in
  /// The helper that works out its default, if `main` can change that. Until it is written itself, it is read as a
  /// Const is: worked out again at the first read after any param was written.
  std::optional<int> follows = {};
};

struct Const {
  std::string name;
  Type type;
  std::optional<int> function;  // none if it is folded in
};

struct Ending {
  std::optional<Outcome> result;  // none for `end if`
  Function condition;
};

struct Program {
  std::vector<Param> params;
  std::vector<Const> consts;
  std::vector<Field> fields;
  std::deque<Function> helpers;  // what a Call or a Const runs
  std::vector<Ending> endings;
  /// In a game that does not score, it is the outcome for a player who is stuck, or zr::kAsUsual.
  std::optional<Function> final_points;
  std::vector<Function> moves;
  std::vector<Function> symmetries;
  std::optional<Function> main;
  std::vector<Function> claims;  // laws and conditions, which see the fields and the turn
  bool partizan = false;
  bool scoring = false;
  bool moves_again = false;
  bool splits = false;

  Expr field(std::size_t index) const { return named(Op::Field, static_cast<int>(index), fields[index].type); }
  /// Adds a const that `definition` works out when it is first used.
  Expr add_const(Function definition);
};

/// The endings, `final` and the moves.
template <class AnyProgram>
auto rules_of(AnyProgram& program) {
  std::vector<decltype(program.moves.data())> rules;
  for (auto& ending : program.endings) rules.push_back(&ending.condition);
  if (program.final_points) rules.push_back(&*program.final_points);
  for (auto& move : program.moves) rules.push_back(&move);
  return rules;
}

bool has_only_numbers(const Program& program);
/// Whether the int fields share what the others leave of a key's first word: see Packing.
bool ints_share_bits(const Program& program);
/// Whether a move is more than its child's key: see Expansion.
inline bool has_annotated_moves(const Program& program) {
  return program.scoring || program.moves_again || program.splits;
}
/// Whether a sequence of a move's header starts in this block.
bool has_header_loop(const Block& block);
/// Whether anything in it has Effect::Acts, the helpers that it calls included.
bool acts(const Program& program, const Expr& expr);

/// Visits each statement, outermost first.
void walk(const Block& block, const std::function<void(const Stmt&)>& visit);
void walk(Block& block, const std::function<void(Stmt&)>& visit);
bool any_within(const Stmt& stmt, const std::function<bool(const Stmt&)>& test);
bool contains(const Stmt& stmt, Stmt::Kind kind);
/// Whether it, or anything in it, has this Local, Field or Param in an expression.
bool mentions(const Stmt& stmt, const Expr& variable);
/// Visits each expression and everything in it.
void walk_expressions(const Block& block, const std::function<void(const Expr&)>& visit);
void rewrite(Block& block, const Rewriter& rewriter);
/// The Locals, Fields and Params that a statement or anything in it changes.
std::set<Expr> written_by(const Stmt& stmt);
/// Those of them whose change outlasts it: not its own variables, nor fields in a Try.
std::set<Expr> lasting_writes(const Stmt& stmt);
/// Whether a Return or an Exit in it can leave it.
bool exits_outward(const Stmt& stmt);
/// Whether it holds a Try, and makes no difference to what comes after it.
bool only_makes_moves(const Stmt& stmt);

}  // namespace zermelo::ir
