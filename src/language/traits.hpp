#pragma once

#include <optional>
#include <string>

#include "zermelo/values.hpp"

namespace zermelo {

/// What kind of game it is. These hold for every position.
struct Traits {
  bool partizan = false;
  bool scoring = false;
  bool moves_again = false;
  bool splits = false;
  Outcome stuck = Outcome::Lose;
  std::string why_no_sums;           // empty if positions can be added
  std::string why_no_grundy;         // empty if a position with no cycle under it has a Grundy value
  bool may_be_endless = false;       // a scoring game that says what endless play is worth
  std::optional<int> favoured = {};  // the player for whom that is better than any margin; otherwise it adds nothing

  bool annotated() const { return scoring || moves_again || splits; }
};

}  // namespace zermelo
