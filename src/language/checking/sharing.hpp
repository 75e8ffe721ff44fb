#pragma once

#include <compare>

#include "language/terms.hpp"

// What may be so of Python's objects at one point of a function: which places hold the same one, and which no longer
// hold here what they would in Python.
namespace zermelo::lang {

/// Where a value is kept.
struct Holder {
  enum class Kind : std::uint8_t {
    Local,
    Field,
    Param,
    Const,
    Cache,      // of a helper version
    Given,      // the caller's side of an argument
    Result,     // what the function returns
    Temporary,  // the value of an expression
  };

  Kind kind = Kind::Local;
  int index = 0;

  bool is(Kind wanted) const { return kind == wanted; }
  bool is_global() const { return is(Kind::Field) || is(Kind::Param) || is(Kind::Const) || is(Kind::Cache); }
  auto operator<=>(const Holder& other) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// One step into a value. A dict is a list of pairs, each under its key.
struct Step {
  enum class Kind : std::uint8_t {
    Any,       // some item
    At,        // the item under `term`
    Earlier,   // an item that `term`, the counter of a loop, has already passed
    Source,    // what an iterator or a view has yet to look at
    Variable,  // not the value, but the variable that holds it
  };

  Kind kind = Kind::Any;
  Terms::Id term = 0;

  auto operator<=>(const Step& other) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

struct Path {
  Holder holder;
  std::vector<Step> steps = {};

  Path then(Step step) const;
  Path item() const { return then({}); }
  bool operator==(const Path& other) const = default;
  bool operator<(const Path& other) const { return std::tie(holder, steps) < std::tie(other.holder, other.steps); }
};

struct Fact {
  enum class Kind : std::uint8_t {
    Same,      // in Python, `path` and `other` hold one object. It is recorded both ways round.
    Changed,   // Python has changed the collection at `path`, and we have not
    Stored,    // the same, for the one item at `path`
    NewKey,    // the same, for which keys the dict at `path` has
    Spent,     // Python's iterator at `path` has been read
    Iterator,  // in Python, `path` holds an iterator
    View,      // or a range, or a view of a dict
  };

  Kind kind = Kind::Same;
  Path path;
  Path other = {};

  bool is(Kind wanted) const { return kind == wanted; }
  bool is_change() const { return is(Kind::Changed) || is(Kind::Stored) || is(Kind::NewKey); }
  bool operator<(const Fact& fact) const {
    return std::tie(path, kind, other) < std::tie(fact.path, fact.kind, fact.other);
  }
};

enum class Strength : std::uint8_t {
  Excused,  // it comes of a helper that returns the argument that it changed, which is taken to make a copy
  Perhaps,  // it was found by way of two items that need not be the same one
  Direct,
};

/// The change or the read that made a fact so.
struct Cause {
  Location at = {};
  std::string name = {};    // of the variable, if it was made through one
  std::string helper = {};  // that was called to make it
};

struct Grounds {
  Strength strength = Strength::Direct;
  Cause cause = {};
  std::set<Terms::Literal> conditions = {};  // the fact can be so only while all of these hold
};

/// How much of a value is looked at.
enum class Reading : std::uint8_t {
  Whole,
  Compared,  // the same, by an operator that can tell a list from an iterator
  Handed,    // it is given another name: all of it but which keys it has, for that goes with it
  Size,      // its length and its keys
  Through,   // only to reach one item
};

class Sharing {
 public:
  /// At first it stands for a point that is not reached.
  explicit Sharing(const Terms& terms) : terms_(&terms) {}

  bool is_reached() const { return is_reached_; }
  void start() { is_reached_ = true; }
  void stop() { *this = Sharing(*terms_); }
  /// Adds what may be so on another way to this point, and says whether that is news.
  bool join(const Sharing& other);
  void assume(const Terms::Literal& literal);
  bool knows(const Terms::Literal& literal) const { return known_.contains(literal); }

  const std::map<Fact, Grounds>& facts() const { return facts_; }
  void add(Fact fact, Grounds grounds = {});
  void erase_if(const std::function<bool(const Fact&)>& test);
  bool has(Fact::Kind kind, const Path& path) const;
  /// A fact by which this reading would give something else in Python.
  const std::pair<const Fact, Grounds>* difference(const Path& path, Reading how) const;

  /// `to` now holds the object at `from`, which keeps it too unless it is `moved`.
  void share(const Path& to, const Path& from, const Grounds& grounds = {}, bool moved = false);
  /// Marks the other places that hold the object at `path`. For Stored, `path` is the item of that object.
  void change(Fact::Kind kind, const Path& path, const Cause& cause);
  /// `path` no longer holds what it did.
  void clear(const Path& path);
  /// The list at `path` is given all new items, so the changes that it has missed no longer matter.
  void refill(const Path& path);
  /// The items of the list at `path` have changed places.
  void shift(const Path& path);
  /// The variables that pass `test` are written. With `counts`, each is given a value that it has not had in this loop.
  void forget(const std::function<bool(const Binding&)>& test, bool counts = false);
  /// Whether they may be the same place, or one may lie in the other.
  bool may_overlap(const Path& a, const Path& b) const;

 private:
  bool may_meet(const Step& a, const Step& b) const;
  bool merge(const Fact& fact, const Grounds& grounds);
  void rewrite_paths(const std::function<void(Path&)>& change);

  const Terms* terms_;
  bool is_reached_ = false;
  std::set<Terms::Literal> known_;
  std::map<Fact, Grounds> facts_;
};

}  // namespace zermelo::lang
