#pragma once

#include "engines/cgt/loopy/onsides.hpp"

namespace zermelo::cgt {

/// Values that may be loopy, endless play being a draw. A loopy one is its two sides, and has a Form from kFirstLoopy
/// on. Equal values have one Form. One object serves one thread.
class Values {
 public:
  /// For each player, the game as that player sees it if endless play is their win: for Left the onside, and for Right
  /// the negative of the offside.
  using Sides = std::array<Node, 2>;

  explicit Values(Arithmetic& arithmetic)
      : arithmetic_(arithmetic),
        onsides_(arithmetic),
        sides_(arithmetic.store().budget()),
        forms_(arithmetic.store().budget(), PairCache::Forgets::Never) {}

  Onsides& onsides() { return onsides_; }
  Sides sides(Form g) { return is_short(g) ? Sides{g, arithmetic_.negative(g)} : sides_[place_of(g)]; }
  Form with_sides(Sides sides);
  Form of_stopper(Node g) { return with_sides({g, onsides_.negative(g)}); }
  bool has_stopper_sides(Form g);
  bool is_stopper(Form g);
  /// The onside for Left, and the offside for Right. It is an error if that is no stopper.
  Form side(Form g, Side side);
  /// It is an error unless it is a stopper.
  std::vector<Form> options(Form g, Side side);

  /// Of each position. The options that are not open are values.
  std::vector<Form> of(const Graph& graph);
  Form game(Options options);
  /// The same value, from another store.
  Form copy(Values& from, Form g);

  bool at_most(Form g, Form h);
  /// Outright: a draw is not enough.
  bool wins_moving_second(Side side, Form g);
  bool survives_moving_second(Side side, Form g);
  OutcomeClass outcome(Form g);

  Form negative(Form g);
  Form sum(Form g, Form h);
  Form difference(Form g, Form h) { return sum(g, negative(h)); }
  Form multiple(Form g, std::int64_t times);

 private:
  std::vector<Form> of_component(Graph graph);

  Arithmetic& arithmetic_;
  Onsides onsides_;
  Buffer<Sides> sides_;
  PairCache forms_;              // by their sides
  std::vector<Form> irregular_;  // those with a side that is no stopper, and so has no canonical form
};

/// For a loopy value that is asked for what only a short one has.
Error only_for_short_games(const std::string& what);

}  // namespace zermelo::cgt
