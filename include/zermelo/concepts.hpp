#pragma once

#include <concepts>

#include "zermelo/detail/numbers.hpp"

namespace zermelo {

/// A whole number, bool or enum; a struct of those with no padding and no pointer; or an array, pair, tuple, vector,
/// string or set of any of these.
template <class T>
concept PositionType = std::copyable<T> && std::default_initializable<T> && detail::is_packable<T>();

/// The next position itself; or a struct with that as `after`, or with the `parts` of a sum. A struct may also have
/// `points` and `again`, and anything else, such as a name.
template <class M, class Position>
concept MoveType = std::copyable<M> &&(std::same_as<M, Position> || std::same_as<decltype(M::after), Position> ||
                                       std::same_as<std::ranges::range_value_t<decltype(M::parts)>, Position>);

namespace detail {

template <class G>
struct MoveTraits {
  using Move = typename G::Position;
};

template <class G>
requires requires { typename G::Move; }
struct MoveTraits<G> {
  using Move = typename G::Move;
};

template <class G>
using MoveOf = typename MoveTraits<G>::Move;

template <class G>
concept ListsMoves = requires(const G& game, const typename G::Position& position, std::vector<MoveOf<G>>& moves) {
  game.moves(position, moves);
};

template <class G>
concept ListsMovesByTurn = requires(const G& game, const typename G::Position& position,
                                    std::vector<MoveOf<G>>& moves) {
  game.moves(position, 0, moves);
};

}  // namespace detail

/// A type `Position`, perhaps a type `Move`, and `moves(position, out)`, which appends to a vector. If the players have
/// different moves, it is `moves(position, turn, out)`. docs/library.md gives the optional members.
template <class G>
concept TwoPlayerGame = requires {
  requires std::copy_constructible<G>;
  requires PositionType<typename G::Position>;
  requires MoveType < detail::MoveOf<G>,
  typename G::Position > ;
  requires detail::ListsMoves<G> || detail::ListsMovesByTurn<G>;
};

}  // namespace zermelo
