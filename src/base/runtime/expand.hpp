#pragma once

#include "base/runtime/bits.hpp"
#include "base/runtime/measures.hpp"
#include "base/runtime/wire.hpp"

// The entry points that write out every child, for the engines that work on batches of keys.
//
// `Game` is what the compiler makes of the rules. Its `for_each_move(g, visit, turn, fields...)` calls
//   visit.move(points, again, turn, fields...)                                  for a move, or
//   visit.open(points), visit.part(turn, fields...)..., visit.close(points, again)   for a split,
// and stops as soon as one of those returns true. Before each candidate, whether or not it is a move, comes
// visit.attempt().
namespace zr {

/// The visitor that writes moves in the format of ir/keys/expansion.hpp.
template <class Game, bool kAnnotated>
struct Expander {
  typename Game::Data& g;
  Sink& out;
  const bool tracing = out.tracing;
  i64 opened = 0;
  u64 tries = 0;

  ZR_INLINE void attempt() { ++tries; }
  ZR_INLINE void open(i64 points) {
    if constexpr (kAnnotated) {
      out.push(0);
      out.push(static_cast<u64>(points));
      opened = out.at - out.begin;
    }
  }
  ZR_INLINE bool part(const auto&... state) {
    Game::pack(g, out, state...).finish();
    return false;
  }
  ZR_INLINE bool close(i64 /*points*/, i64 again) {
    if constexpr (kAnnotated) out.begin[opened - 2] = static_cast<u64>((out.at - out.begin - opened) << 1 | again);
    return false;
  }
  ZR_INLINE bool move(i64 points, i64 again, const auto&... state) {
    open(points);
    return part(state...) || close(points, again);
  }

  /// Tells the program what is tried next, if it wants to know. Returns true if it only wants one move, and has it.
  ZR_INLINE bool trace(u32 site, const auto&... variables) {
    if (!ZR_RARELY(tracing)) return false;
    if (!out.probing) report(site, view(variables)...);
    return out.probing && out.at != out.begin;
  }
};

template <class Game>
void expand(void* data, const u64* keys, u64 count, Sink& out, Node* nodes) {
  auto& g = *static_cast<typename Game::Data*>(data);
  for (u64 i = 0; i < count; ++i, keys += key_length(*keys)) {
    nodes[i].result = Game::unpack(g, keys, [&](const auto&... state) {
      if (i64 result = 0; Game::is_over(g, result, state...)) return result;
      const i64 before = out.at - out.begin;
      Expander<Game, Game::kAnnotated> visit{g, out};
      Game::for_each_move(g, visit, state...);
      out.tries += visit.tries;
      if (out.at - out.begin != before) return i64{0};
      visit.trace(Game::kAfterMoves);
      return Game::stuck(g, state...);
    });
    nodes[i].end = static_cast<u64>(out.at - out.begin);
  }
}

template <class Game>
void transform(void* data, u32 symmetry, const u64* key, Sink& out) {
  auto& g = *static_cast<typename Game::Data*>(data);
  Expander<Game, false> visit{g, out};
  Game::unpack(g, key, [&](const auto&... state) { return Game::apply_symmetry(g, visit, symmetry, state...); });
}

template <class Game>
void measure_keys(void* data, const u64* key, u64 count, Measures* out) {
  for (; count > 0; --count, key += key_length(*key)) {
    Game::unpack(*static_cast<typename Game::Data*>(data), key, [&](i64 /*turn*/, const auto&... fields) {
      (measure(*out++ = {}, fields), ...);
      return 0;
    });
  }
}

}  // namespace zr
