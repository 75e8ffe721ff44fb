#pragma once

#include "zermelo/concepts.hpp"
#include "zermelo/detail/bridge.hpp"

namespace zermelo::detail {

template <class G>
void list_moves_of(const G& game, const typename G::Position& position, int turn, std::vector<MoveOf<G>>& moves) {
  if constexpr (ListsMovesByTurn<G>) {
    game.moves(position, turn, moves);
  } else {
    game.moves(position, moves);
  }
}

/// A user's game as a Rulebook. A member that is there but of the wrong form fails to compile, and is never ignored.
template <class G>
class Adapter final : public Rulebook {
  using Position = typename G::Position;
  using Move = MoveOf<G>;

  static constexpr bool kIsPlain = std::same_as<Move, Position>;
  static constexpr bool kScores = !kIsPlain && requires(Move move) { move.points; };
  static constexpr bool kRepeats = !kIsPlain && requires(Move move) { move.again; };
  static constexpr bool kSplits = !kIsPlain && requires(Move move) { move.parts; };
  static constexpr bool kEnds = requires { &G::ending; };
  static constexpr bool kHasFinalPoints = requires { &G::final_points; };
  static constexpr bool kSaysStuck = requires { &G::stuck; };
  static constexpr bool kIsSymmetric = requires { &G::images; };

  static_assert(!kHasFinalPoints || kScores, "final_points needs a Move with points");
  static_assert(!kScores || !(kEnds || kSaysStuck), "points decide a scoring game: it has no ending or stuck");
  static_assert(!kSplits || !(kEnds || kHasFinalPoints), "a sum has no safe reading with ending or final_points");

 public:
  explicit Adapter(G game) : game_(std::move(game)) {}

  static constexpr Features features() {
    Features features{ListsMovesByTurn<G>, kScores, kRepeats, kSplits, kEnds, kHasFinalPoints, Outcome::Lose, 0};
    if constexpr (kSaysStuck) features.stuck = G::stuck;
    if constexpr (kIsSymmetric)
      features.symmetries =
          std::tuple_size_v<decltype(std::declval<const G&>().images(std::declval<const Position&>()))>;
    return features;
  }

  std::unique_ptr<Rulebook> clone() const override { return std::make_unique<Adapter>(game_); }

  std::int64_t list_moves(const std::int64_t* numbers, int turn, Numbers& out) override {
    const auto position = unpack<Position>(numbers);
    if constexpr (kEnds) {
      if (const std::optional<Outcome> result = ask(&G::ending, position, turn))
        return static_cast<std::int64_t>(*result);
    }
    moves_.clear();
    list_moves_of(game_, position, turn, moves_);
    for (const Move& move : moves_) append(move, out);
    if constexpr (kHasFinalPoints) {
      if (moves_.empty()) return ask(&G::final_points, position, turn);
    }
    return kScores || !moves_.empty() ? 0 : static_cast<std::int64_t>(features().stuck);
  }

  void transform(std::size_t symmetry, const std::int64_t* numbers, Numbers& out) override {
    if constexpr (kIsSymmetric) pack<Position>(game_.images(unpack<Position>(numbers))[symmetry], out);
  }

 private:
  /// The member may be static, and in a partizan game may take the turn.
  template <class Member>
  auto ask(Member member, const Position& position, int turn) const {
    const auto call = [&](const auto&... arguments) {
      if constexpr (std::is_member_pointer_v<Member>) {
        return (game_.*member)(arguments...);
      } else {
        return member(arguments...);
      }
    };
    if constexpr (ListsMovesByTurn<G> &&
                  (std::invocable<Member, const G&, Position, int> || std::invocable<Member, Position, int>)) {
      return call(position, turn);
    } else {
      return call(position);
    }
  }

  static void append_part(const Position& part, Numbers& out) {
    const std::size_t start = out.size();
    out.push_back(0);
    pack(part, out);
    out[start] = static_cast<std::int64_t>(out.size() - start - 1);
  }

  static void append(const Move& move, Numbers& out) {
    std::int64_t head[] = {0, 0, 1};
    if constexpr (kScores) head[0] = std::int64_t{move.points};
    if constexpr (kRepeats) head[1] = move.again ? 1 : 0;
    if constexpr (kSplits) head[2] = std::ranges::ssize(move.parts);
    for (const std::int64_t number : head) out.push_back(number);
    if constexpr (kIsPlain) {
      append_part(move, out);
    } else if constexpr (kSplits) {
      for (const Position& part : move.parts) append_part(part, out);
    } else {
      append_part(move.after, out);
    }
  }

  G game_;
  std::vector<Move> moves_;
};

}  // namespace zermelo::detail
