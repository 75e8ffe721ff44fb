#pragma once

#include "base/kept_input.hpp"
#include "engines/opening.hpp"

namespace zermelo {

struct GuessInput {
  ReadBytes read;
  bool is_typed = false;  // so its end is not waited for
};

struct GuessOutput {
  std::function<void(std::string_view)> print;
  std::function<void(const std::string&)> notice;  // gets the description of each law that is used
};

/// Runs the rules' `main` on an input. What the solver cannot answer in a moment is answered by laws,
/// which are found over `sweep`, or if that is empty on small cases like the input.
void run_guessing(const OpenedGame& game, const std::string& sweep, const GuessInput& input, const GuessOutput& output,
                  Budget& budget);

}  // namespace zermelo
