#pragma once

#include "language/checking/sharing.hpp"

// Follows a function as Python would run it, along all its ways at once, and keeps a Sharing for the point reached.
// A loop is followed until its start learns nothing new. A helper is followed once, by itself, and what is so when it
// returns is put into each call. second_names.cpp has the calls and the errors; follow_*.cpp have the rest.
namespace zermelo::lang {

/// What a call of a helper does, in terms of what it is Given, its Result, the variables that it captures, and globals.
struct CallSummary {
  Sharing at_return;
  std::set<Holder> globals_read = {};
  int round = 0;  // in which it was last worked out
  bool is_open = false;
};

/// What all the functions of a program share.
struct Following {
  /// What a call's arguments are, by their places: Iterator, View or NewKey.
  using Entry = std::set<std::pair<int, Fact::Kind>>;

  Program& program;
  Terms terms{program};
  std::map<std::pair<int, Entry>, CallSummary> summaries = {};  // by helper version
  int round = 0;
  bool met_recursion = false;
  bool grew = false;
};

/// Whether Python could change a value of this type, or a part of one.
bool holds_mutable(const Type& type);

/// Whether a list is no selection, such as a slice, which may leave out the very item that is put beside it.
inline bool is_whole(const Expr& list) {
  if (list.calls(Builtin::List)) return !list.operands.empty() && is_whole(list[0]);
  return list.is_pattern() || root_of(list) != nullptr;
}

class NameFollower {
 public:
  NameFollower(Following& following, const Function& function, int version = -1)
      : following_(following),
        terms_(following.terms),
        function_(function),
        version_(version),
        now_(terms_),
        returned_(terms_) {}

  void run(const Following::Entry& entry = {}, const Cause& cause = {});

 private:
  /// Where the value of an expression is. Nothing, if it is new and shares no part.
  using Held = std::optional<Path>;
  using Action = std::function<void()>;

  struct Loop {
    Sharing broken;
    Sharing continued;
  };

  // follow_statements.cpp
  void block(const std::vector<Stmt>& body);
  void statement(const Stmt& stmt);
  void loop(const Stmt& stmt);
  void repeat(const Expr& head, const Action& pass);
  /// With `is_in_place`, our loop reads the collection itself as it goes, and not a copy.
  void each(const Expr& target, const Expr& sequence, const Action& pass, bool is_in_place = false);
  void clauses(const std::vector<Expr>& list, std::size_t first, const Action& pass);
  void branch(const Expr& condition, const Action& if_true, const Action& if_false);
  void assume(const Expr& condition, bool truth);
  void assume_unequal(const Expr& a, const Expr& b);
  void assume_within(const Expr& counter, const Expr& range);
  void assign(const Expr& target, const Held& value);
  void update(const Stmt& stmt);
  void store(const Expr& target, const Path& item);
  void edit(const Expr& place, const Path& path);
  void rebind(const Expr& name);
  void note_write(const Expr& place);

  // follow_expressions.cpp
  Held value(const Expr& expr, Reading how = Reading::Whole);
  Held evaluated(const Expr& expr, Reading how);
  Held block_value(const Expr& expr, Reading how);
  Held collection(const Expr& expr);
  Held as_python_gives(const Expr& expr, Held held);
  void add_sources(const Path& iterator, const Expr& source);
  void test(const Expr& condition);
  void compare(const Expr& chain);
  std::vector<Held> operands(const Expr& expr, Reading how);
  Held locate(const Expr& expr, bool is_target);
  Held builtin(const Expr& call);
  Held edit_call(const Expr& call);
  Step step_for(const Expr& index);
  Step member(std::int64_t index) { return {Step::Kind::At, terms_.of_number(index)}; }
  Path item_of(const Path& whole, const Expr& index);
  /// `to` takes each item of `from`, which is of `type`.
  void share_items(const Path& to, const Held& from, const Type& type);

  /// Links the items of `joined` to each other, if the two lists that make it may have one in common.
  void note_repeats(const Path& joined, const Path& first, const Path& second);

  // second_names.cpp
  Holder holder_of(const Expr& name) const;
  Path temporary();
  /// A temporary that holds the same object.
  Path hold(const Held& held);
  /// Drops the temporaries that `action` makes.
  void with_temporaries(const Action& action);
  void read(const Path& path, Reading how, const Location& at);
  void read_globals(const Location& at, bool with_fields);
  void report(const Fact& fact, const Cause& cause, const Location& read_at);
  std::string name_of(const Holder& holder) const;
  Cause cause_of(const Expr& place) const;
  void leave(const Held& result, const Location& at, bool keeps_state = true);
  const CallSummary& summary_of(const Expr& call, const std::vector<Held>& arguments);
  Held helper_call(const Expr& call);

  Following& following_;
  Terms& terms_;
  const Function& function_;
  int version_;
  Sharing now_;
  Sharing returned_;
  std::set<Holder> globals_read_;
  std::set<Binding> assigned_;  // by anything but a loop that it is the variable of
  std::vector<Loop> loops_;
  std::map<const Expr*, Sharing> loop_starts_;  // kept, so that a loop within loops does not start afresh each time
  int temporaries_ = 0;
  const Expr* discarded_ = nullptr;  // the expression that is a whole statement
  // The library may read an argument many times, where Python's function reads it once.
  int library_depth_ = 0;
  std::map<Holder, Location> read_by_library_;
};

}  // namespace zermelo::lang
