#pragma once

#include <string>

// Seeded rules of small board games with no cycles.
namespace zermelo::test {

/// Stones go on cells, with random winning sets and, for some seeds, random supports.
std::string random_placement(unsigned seed);
/// The first player joins two vertices of a random graph, and the second cuts them apart.
std::string random_switching_game(unsigned seed);
/// Sowing with random captures. For some seeds the points are more than the seeds that leave the board.
std::string random_sowing(unsigned seed);
/// Pieces that move forwards, on a board that is held in a random way.
std::string random_race(unsigned seed);

}  // namespace zermelo::test
