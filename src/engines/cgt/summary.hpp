#pragma once

#include "engines/cgt/calculator.hpp"

namespace zermelo::cgt {

/// All that is shown of a value.
struct Summary {
  /// What a loopy value lacks.
  struct OfShortGame {
    Thermograph thermograph;
    std::array<Dyadic, 2> stops;
    std::uint64_t birthday;
  };

  std::string value;
  OutcomeClass outcome;
  std::optional<OfShortGame> short_game = {};
  std::optional<std::string> atomic_weight = {};
  // Only a whole summary has these.
  std::optional<std::string> uptimal = {};
  // They take sums of the game with itself, so each is also left out if it would be long work.
  std::optional<std::string> reduced = {};
  std::array<std::optional<std::vector<std::string>>, 2> incentives = {};
};

/// Unless it `is_whole`, a long value is cut short.
Summary summary_of(Calculator& calculator, Form g, bool is_whole);

}  // namespace zermelo::cgt
