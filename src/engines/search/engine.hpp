#pragma once

#include <memory>

#include "engines/game/algebras.hpp"
#include "engines/game/key_map.hpp"
#include "engines/game/value_encoding.hpp"

namespace zermelo {

/// Gives the values of one game's canonical keys on demand, and keeps all that it solves on the way.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Nothing if the position has no value of this kind, because play from it can go round a cycle.
  virtual std::optional<Value> solve(KeyView key) = 0;
  /// The same for many; false if one of them has no value.
  virtual bool solve_all(KeyRun keys);
  /// The last cycle that it met, as "a -> b -> a"; empty if there was none.
  virtual std::string cycle_text() const = 0;
  virtual bool has_met_cycle() const = 0;

  /// Where play may be endless: when the value was found. Best moves to earlier positions lead to an end.
  virtual std::uint64_t rank(KeyView /*key*/) { return 0; }

  /// Takes a code as solved.
  virtual void assume(KeyView key, Code code) = 0;

  /// Over every position solved so far.
  virtual Totals totals() = 0;
};

/// Depth first. For outcomes, that is only until it meets a cycle, and by retrograde analysis from then on. Only for
/// Grundy values may `game` split.
std::unique_ptr<Engine> make_engine(Query kind, Game& game, Budget& budget);

/// For a scoring game's engine that has given no value.
Error scoring_cycle(const Engine& engine);

}  // namespace zermelo
