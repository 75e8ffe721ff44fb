#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/datum.hpp"
#include "ir/keys/expansion.hpp"
#include "language/traits.hpp"

namespace zermelo {

/// All that an engine knows of a game. One object serves one thread.
class Game {
 public:
  virtual ~Game() = default;

  virtual const Traits& traits() const = 0;
  /// Appends a node and its moves to `out` for each of `count` keys, which lie one after another outside `out`.
  virtual void expand(const Word* keys, std::size_t count, Expansion& out) = 0;
  /// Replaces `key` by the one that stands for its class. `expand` gives only such keys.
  virtual void canonicalize(Key& /*key*/) {}
  /// Writes `field_count()` measures for each key. A game with none has no tiers.
  virtual void measure(const Word* /*keys*/, std::size_t /*count*/, zr::Measures* /*measures*/) {}
  virtual std::size_t field_count() const { return 0; }

  /// As a position that can be pasted back.
  virtual std::string describe(KeyView key) const = 0;
  /// For errors: a move, by its place among those that `expand` gives.
  virtual std::string describe_move(KeyView /*key*/, std::size_t number) {
    return "number " + std::to_string(number + 1);
  }

  EdgeRun edges(const Expansion& expansion, std::size_t node) const {
    return {expansion.words_of(node), traits().annotated()};
  }
};

}  // namespace zermelo
