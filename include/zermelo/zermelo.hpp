#pragma once

// The whole library. docs/library.md is its manual.
#include "zermelo/game_solver.hpp"
#include "zermelo/rules_solver.hpp"
