#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "language/builtins.hpp"
#include "language/source.hpp"
#include "language/type.hpp"
#include "language/value_kind.hpp"

// The syntax tree. The parser builds it, and later passes fill in bindings, types and effects.
namespace zermelo::lang {

// clang-format off
enum class Op : std::uint8_t {
  Add, Subtract, Multiply, Divide, Modulo, Power, And, Or, Xor, ShiftLeft, ShiftRight,
  Negate, Plus, Invert,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, In, NotIn,
};
// clang-format on

std::string_view symbol_of(Op op);
inline bool is_membership(Op op) { return op == Op::In || op == Op::NotIn; }

/// What a name, or the name in a call, stands for.
struct Binding {
  enum class Kind : std::uint8_t { None, Local, Field, Param, Const, Turn, Discard, Helper, Library };

  Kind kind = Kind::None;
  int index = 0;

  bool is(Kind wanted) const { return kind == wanted; }
  bool operator==(const Binding& other) const = default;
  bool operator<(const Binding& other) const { return kind != other.kind ? kind < other.kind : index < other.index; }
};

enum class StmtKind : std::uint8_t {
  Assign,    // the targets, then the value
  Let,       // target, value; in a Block, to the end of which the target's names are visible
  Update,    // op; target, value
  Evaluate,  // the expression
  If,        // condition; body, otherwise
  While,     // condition; body, otherwise
  For,       // target, sequence; body, otherwise
  Break,
  Continue,
  Pass,     // maybe a Number, for an evaluator's watcher
  Return,   // the value, if any
  Assert,   // condition, then the message if any
  Check,    // the library's assertion: condition, and the whole message
  Require,  // condition
  Score,    // points
  Again,
  Prefer,    // the preference
  Split,     // the parts
  Def,       // `helper` is declared here. Once resolved, this and the next do nothing.
  Nonlocal,  // the names
  Invalid,   // an error has been reported here; body
};

/// A template only because statements and expressions hold each other.
template <class Expression>
struct Statement {
  using Kind = StmtKind;

  Kind kind = Kind::Pass;
  Location at;
  std::vector<Expression> exprs = {};
  std::vector<Statement> body = {};
  std::vector<Statement> otherwise = {};
  Op op = Op::Add;
  std::optional<Type> annotation = {};
  int helper = 0;

  bool is(Kind wanted) const { return kind == wanted; }
  bool has_targets() const { return is(Kind::Assign) || is(Kind::Let) || is(Kind::For); }
};

/// What Python would give in the place of a library function's result, where its type does not say.
enum class InPython : std::uint8_t {
  Same,
  ShallowCopy,
  DeepCopy,
  Iterator,
  Groups,  // an iterator of pairs, whose second members are iterators too
  Keys,    // this and the next two are views of a dict
  Values,
  Items,
};

struct Expr;
using Stmt = Statement<Expr>;

struct Expr {
  enum class Kind : std::uint8_t {
    Number,         // number
    Truth,          // number
    Outcome,        // number
    Text,           // text
    Name,           // text, binding
    List,           // the elements
    Tuple,          // the members
    Unary,          // op; the operand
    Binary,         // op; left, right
    Compare,        // comparisons; the chained operands
    Not,            // the operand
    And,            // left, right
    Or,             // left, right
    Conditional,    // condition, value if true, value if false
    Range,          // first, last
    Index,          // sequence, index, and the default of `setdefault`; for a tuple, number is the member or -1
    Slice,          // sequence, start, stop, step; as a target, number is 1 for `del`
    Omitted,        // a missing part of a slice
    Call,           // text, then builtin or binding and version; the arguments
    Method,         // text; receiver, arguments. The resolver turns it into a Call.
    Attribute,      // text; the object
    Comprehension,  // element, then clauses; lazy if it is a generator
    Clause,         // target, sequence. Any other expression among clauses is a filter.
    Star,           // the list that is spread, or the target that takes the rest
    Block,          // body, then the result if any: a `:=`, or a library function written out
    Lambda,         // the result, then the parameters; only as an argument of a library function
    Invalid,        // an error has been reported here
  };

  Kind kind = Kind::Omitted;
  Location at;
  std::vector<Expr> operands = {};
  std::string text = {};
  std::int64_t number = 0;
  Op op = Op::Add;
  std::vector<Op> comparisons = {};
  std::string keyword = {};  // set on an argument that is passed by name
  bool lazy = false;
  int height = 1;

  Binding binding = {};
  Builtin builtin = Builtin::None;
  int version = -1;  // of the helper that is called: an index into Program::versions
  Type type = {};
  bool may_be_unset = false;
  bool over_bag = false;   // on a header's clause: it takes each distinct value once
  bool is_method = false;  // a Call that was written as a Method
  bool is_pure = false;    // on a list comprehension that neither faults nor acts, and so need not be built
  // On an operand that is a place, which the call or the Index around it writes.
  bool is_changed = false;
  bool is_rebound = false;
  bool is_inlined = false;  // it was a call of a library function
  InPython in_python = InPython::Same;
  bool is_read_late = false;  // on an argument of such a call, which Python would read only as the result is read
  std::vector<Stmt> body = {};
  std::vector<int> locals = {};  // that a Block declares as it starts

  bool is(Kind wanted) const { return kind == wanted; }
  bool calls(Builtin wanted) const { return kind == Kind::Call && builtin == wanted; }
  bool is_pattern() const { return is(Kind::Tuple) || is(Kind::List); }
  bool is_literal() const { return is(Kind::Number) || is(Kind::Truth) || is(Kind::Text); }
  bool is_written() const { return is_changed || is_rebound; }
  const Expr& operator[](std::size_t index) const { return operands[index]; }
  Expr& operator[](std::size_t index) { return operands[index]; }
  /// Of a call of Builtin::Ask.
  Query query() const { return query_named(text).value(); }
  std::size_t positional_count() const;
  /// The index of the argument passed as `name=`, or else at `position`.
  std::optional<std::size_t> argument(std::string_view name, std::size_t position = SIZE_MAX) const;
};

/// A type as it is written. Its bounds are expressions: a range's ends, or a collection's sizes.
struct TypeExpr {
  Shape::Kind kind = Shape::Kind::Int;
  Location at;
  std::vector<Expr> bounds = {};
  std::vector<TypeExpr> items = {};
};

Type type_of(const TypeExpr& declared);

struct Local {
  std::string name;
  Location at;
  Type type = {};
  bool scoped = false;       // bound by a clause, and visible only under it
  bool is_in_block = false;  // a Block or a Let declares it
  bool is_loop_variable = false;
  bool is_captured = false;  // a parameter that stands for a variable of the function around this one
  bool is_kept = false;      // it keeps its value from one call to the next, until a param changes
  bool is_changed = false;   // in place
  bool is_rebound = false;
  bool assigned = false;  // an assignment or a method changes it
  bool read = false;
  bool read_outside_loop = false;
  bool may_be_unset = false;

  bool is_given_back() const { return is_captured && (is_changed || is_rebound); }
};

/// How a helper or a library function takes one of its arguments. All but `fallback` are for the library alone.
struct Parameter {
  std::optional<Expr> fallback = {};
  std::string kind = {};    // what the argument must be: see library.hpp
  int function_arity = -1;  // of an argument that is a function
  bool gathers = false;     // *items
  bool is_named_only = false;
};

/// What a function touches, through its helpers and consts too.
struct Effects {
  std::set<int> params;
  std::set<int> fields;
  bool reads_turn = false;
  Location state_read;  // the first place, if any
  std::string hidden_field;
  Location state_hidden;  // a helper's assignment to a field's name, which is its own variable if no rule calls it
  Location query;
  Location input_output;
};

/// A number that no other has, a copy included.
class Identity {
 public:
  Identity() = default;
  Identity(const Identity& /*other*/) noexcept {}
  Identity& operator=(const Identity& other) noexcept;
  std::uint64_t number() const { return number_; }

 private:
  static std::uint64_t fresh();
  std::uint64_t number_ = fresh();
};

/// Everything that runs is a function: a const is one that returns its value, an ending one that returns its condition.
struct Function {
  enum class Role : std::uint8_t { Constant, Helper, Ending, Move, Symmetry, Main, Claim, Library };

  Role role = Role::Constant;
  std::string name = {};
  Location at = {};
  int order = 0;  // of its declaration: it sees the names declared earlier
  int arity = 0;  // the first locals are a helper's arguments
  std::vector<Local> locals = {};
  std::vector<Expr> header = {};  // clauses
  std::vector<Stmt> body = {};
  Type result = {};
  Effects effects = {};
  bool recursive = false;
  std::vector<Parameter> parameters = {};  // the variables that a nested helper captures follow these
  bool is_nested = false;
  bool is_cached = false;
  std::vector<Error> errors = {};  // that the last pass over it found
  Identity identity = {};          // its bytecode is kept under this, so it must not change once it has run

  Local& local(const Expr& name) { return locals[static_cast<std::size_t>(name.binding.index)]; }
  const Local& local(const Expr& name) const { return locals[static_cast<std::size_t>(name.binding.index)]; }
};

/// A function that returns `value`.
Function returning(Expr value, Function::Role role, int order);

/// Visits `expr` and everything in it, outermost first. These all go into the statements of a Block.
void walk(const Expr& expr, const std::function<void(const Expr&)>& visit);
void walk(const std::vector<Stmt>& body, const std::function<void(const Stmt&)>& visit);
void walk_blocks(const Expr& expr, const std::function<void(const Stmt&)>& visit);
void walk_expressions(const Stmt& stmt, const std::function<void(const Expr&)>& visit);
void walk_expressions(const Function& function, const std::function<void(const Expr&)>& visit);
bool any_within(const Expr& expr, const std::function<bool(const Expr&)>& test);
/// Visits each expression, innermost first, and may replace it.
void rewrite(Expr& expr, const std::function<void(Expr&)>& change);
void rewrite(std::vector<Stmt>& body, const std::function<void(Expr&)>& change);
void rewrite(Function& function, const std::function<void(Expr&)>& change);
/// Visits the names that a target binds.
void for_each_name(const Expr& target, const std::function<void(const Expr&)>& visit);

/// The variable at the bottom of `a[i][j]`, or null if `expr` is not such a place.
const Expr* root_of(const Expr& expr);

}  // namespace zermelo::lang
