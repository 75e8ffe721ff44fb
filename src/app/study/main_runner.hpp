#pragma once

#include <functional>
#include <string_view>

#include "engines/oracle.hpp"

namespace zermelo {

/// Runs the `main` of a model that was made with `with_main`, on the input at `descriptor`. Whatever it printed has
/// reached `output` when this returns or throws.
void run_main(Oracles& oracles, int descriptor, const std::function<void(std::string_view)>& output,
              Guesses* guesses = nullptr);

}  // namespace zermelo
