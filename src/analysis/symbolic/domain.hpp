#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "ir/program.hpp"
#include "ir/wide.hpp"

namespace zermelo::symbolic {

/// The rules do something that cannot be followed on symbols, or following it takes too long.
struct Unsupported {
  std::string construct = "the rules";  // for a message
  lang::Location at = {};
};

/// A constant, or a term that a Domain holds. A condition is 0 or 1.
struct Number {
  std::int64_t value = 0;  // or the term's index
  bool is_term = false;

  bool is(std::int64_t constant) const { return !is_term && value == constant; }
  bool operator==(const Number& other) const = default;
};

class OpaqueDomain;

/// What the unknown numbers of a position stand for while the rules run on them. A domain may answer a comparison with
/// a term, and then both branches are run and merged; or with a constant, and then `explore` comes back for the other
/// case.
///
///   Circuit       wires over a board's cells, for decision diagrams
///   CaseNumbers   a wire for each value, in analysis/circuits/
///   LinearCases   linear forms, over boxes that comparisons split
///   Formulas      terms for Z3, in proof/
///   Paths         expressions of the IR, with what is known on each path, in analysis/numbers/transitions.cpp
class Domain {
 public:
  virtual ~Domain() = default;

  /// An operation on one number or two, but no comparison other than Equal and Less. At least one operand is a term.
  virtual Number apply(ir::Op op, Number a, Number b) = 0;
  virtual Number select(Number condition, Number a, Number b) = 0;
  /// Bounds on a term, which need not be tight.
  virtual std::pair<std::int64_t, std::int64_t> range(Number term) = 0;
  /// False only if the conditions cannot all hold.
  virtual bool is_possible(std::span<const Number> conditions) = 0;
  /// Calls `run` once for each case. What `run` tells the domain is forgotten afterwards.
  virtual void explore(const std::function<void()>& run) = 0;
  /// The values that a term may have, if a move is to be followed once for each value of its variables.
  virtual std::vector<std::int64_t> values_of(Number /*term*/) { return {}; }
  /// A new condition, which is independent of all others.
  virtual Number any_condition() { throw Unsupported{"a flood fill"}; }

  // The rest is for a domain that is not confined to a finite board. With none of it, the executor unrolls every loop,
  // and refuses rules that split or that may fault.
  virtual bool is_unbounded() const { return false; }
  /// The rules fault if they get here, which they do when `is_reached`, and `holds` is false.
  virtual void require(Number /*holds*/, Number /*is_reached*/) {}
  /// What must hold for `apply` to be right.
  virtual Number precondition(ir::Op /*op*/, Number /*a*/, Number /*b*/) { return {1}; }
  virtual std::optional<Number> past_64_bits(ir::Wide /*constant*/) { return std::nullopt; }
  /// A term that stands for every item of a loop, in one pass. `sequence` is a range's two ends, or one opaque term.
  virtual Number any_item(const ir::Stmt& /*loop*/, const ir::Expr& /*variable*/,
                          std::span<const Number> /*sequence*/) {
    throw Unsupported{};
  }
  /// What a query gives about a turn and fields.
  virtual Number ask(const ir::Expr& query, std::span<const Number> /*state*/) {
    throw Unsupported{"a query", query.at};
  }
  virtual OpaqueDomain* as_opaque() { return nullptr; }
};

/// A domain in which any value is one term, a list too, and any operation makes one. So it can follow all rules, but it
/// knows nothing of what a loop leaves behind. It never merges: each `if` is two cases.
class OpaqueDomain : public Domain {
 public:
  virtual Number term_for(const ir::Expr& expr, std::span<const Number> operands) = 0;
  /// Works out an operand that is reached only if `condition` has this truth.
  virtual Number assuming(Number condition, bool truth, const std::function<Number()>& work_out) = 0;
  virtual bool decide(Number condition) = 0;
  virtual Number unknown(const ir::Type& type) = 0;
  /// From here on, the path is no longer all that the rules do.
  virtual void lose_track() = 0;
  /// Comes before the `require` that a place is in its field's range.
  virtual void note_settling(const ir::Expr& place, Number fits) = 0;

  bool is_unbounded() const final { return true; }
  OpaqueDomain* as_opaque() final { return this; }
  Number apply(ir::Op /*op*/, Number /*a*/, Number /*b*/) final { throw Unsupported{}; }
  Number select(Number /*condition*/, Number /*a*/, Number /*b*/) final { throw Unsupported{}; }
  std::pair<std::int64_t, std::int64_t> range(Number /*term*/) final { throw Unsupported{}; }
  bool is_possible(std::span<const Number> /*conditions*/) final { return true; }
};

}  // namespace zermelo::symbolic
