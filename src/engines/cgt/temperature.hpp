#pragma once

#include "engines/cgt/arithmetic.hpp"

namespace zermelo::cgt {

/// A game's stops after it is cooled by t, for t from 0.
struct Thermograph {
  struct Corner {
    Dyadic t;
    Dyadic stop;
  };

  /// By Side, from t = 0 to where they meet. From there up, both are the mean.
  std::array<std::vector<Corner>, 2> walls;
  /// Negative for a number: -1 over its denominator.
  Dyadic temperature;
  Dyadic mean;
};

/// Temperature theory. One object serves one thread, and remembers the thermographs.
class Thermography {
 public:
  explicit Thermography(Arithmetic& arithmetic);

  Thermograph thermograph(Form g);
  Dyadic temperature(Form g);
  Dyadic mean(Form g);
  /// By a number above -1.
  Form cooled(Form g, Dyadic t);
  Form heated(Form g, Form t);

 private:
  /// A piece of a wall as its own player sees it, so that Right's is negated. It is level, or falls as fast as t rises.
  struct Piece {
    Dyadic t;
    Dyadic stop;
    bool falls;

    Dyadic at(Dyadic later) const { return falls ? stop - (later - t) : stop; }
  };
  using Wall = std::vector<Piece>;

  Wall wall(Form g, Side side);
  Wall scaffold(Form g, Side side);
  static Wall higher_of(const Wall& a, const Wall& b);
  static Dyadic meeting(const std::array<Wall, 2>& scaffolds);

  Arithmetic& arithmetic_;
  FormStore& store_;
  PairCache places_;      // by form and side, in `pieces_`
  Buffer<Piece> pieces_;  // each wall starts at t = 0, and ends with its mast
};

}  // namespace zermelo::cgt
