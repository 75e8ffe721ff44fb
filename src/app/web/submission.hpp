#pragma once

#include "app/report/json.hpp"
#include "engines/opening.hpp"

// What the Run view asks: the rules' `main` on an input, and as a file to submit.
namespace zermelo::web {

/// Its output, how that was worked out, and the laws that it rests on. If it stops early, `stopped` says why.
Json run_input(const OpenedGame& game, const std::string& input, bool may_guess, Budget& budget);

/// With `by_law`, it answers by laws that are found from cases like the input; otherwise it searches.
Json program_for(const OpenedGame& game, const std::string& input, bool by_law, Budget& budget);

/// `main` as it answers by a law over this sweep. If the sweep does not cover what `main` asks, `left_out` says so.
Json program_over(const OpenedGame& game, const SweepRunner& sweep, const std::string& text, Budget& budget);

/// A law alone, as a file that compiles.
std::string law_file(const guess::TriedLaw& law, Query query);

}  // namespace zermelo::web
