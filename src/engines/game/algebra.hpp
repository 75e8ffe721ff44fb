#pragma once

#include "base/budget.hpp"
#include "language/value_kind.hpp"

namespace zermelo {

/// A Value as one word, while it is being solved: see algebras.hpp.
using Code = std::uint64_t;

/// How the values of a whole game are worked out and kept.
struct Algebra {
  /// A position's code from its moves and their children's codes, or from `result` if it has no move.
  using Backup = std::function<Code(std::span<const std::uint64_t> moves, const Code* children, std::int64_t result)>;

  std::uint64_t file_id;  // released: see docs/tables.md
  bool survives_cycles;
  bool adds_parts;  // a sum's value follows from its parts' values
  /// The result serves one thread.
  Backup (*make_backup)(const Traits& traits, Budget& budget);
  /// A code as files hold it, and back. The last two accept any number.
  std::uint64_t (*stored)(Code code);
  Code (*code_of)(std::uint64_t stored);
  Value (*value_of)(std::uint64_t stored);
};

/// Null for a kind that only comes along with another, or is never stored.
const Algebra* algebra_of(Query query);

}  // namespace zermelo
