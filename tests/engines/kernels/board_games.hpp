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
/// Random shapes go on the free cells of a board with holes. `flaw` ends the move, and may make it no packing game.
std::string random_packing(unsigned seed, bool is_partizan, const std::string& flaw = "pass");
/// Discs are placed and turned over along random rays, for points.
std::string random_turning(unsigned seed);
/// Stones join two sides, by a flood fill with a stack. `flaw` is a line of its loop, and may make it no fixed point.
std::string random_connection(unsigned seed, const std::string& flaw = "pass");
/// Pieces capture until one side cannot, and who then wins depends on the position.
std::string random_capturing(unsigned seed);

}  // namespace zermelo::test
