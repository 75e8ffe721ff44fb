#pragma once

#include "engines/oracle.hpp"

namespace zermelo {

/// The misère quotient of an impartial game, in words.
struct HeapQuotient {
  std::size_t order = 0;
  std::uint64_t heaps = 0;
  std::optional<heaps::Period> period;  // if it is complete
  std::vector<std::string> generators;
  std::vector<std::string> relations;
  std::vector<std::string> losing;
  std::vector<std::string> map;             // from the heap of 0; or else beside `positions`
  std::vector<std::string> positions = {};  // if the quotient is not of heaps
};

/// Whether its state is one integer.
bool is_a_heap_game(const Oracle& oracle);
/// That of all the parts which play from `start` can reach.
HeapQuotient quotient_from(Oracle& oracle, const Position& start);

/// Over the heaps up to `most`; or without that, until it is complete.
HeapQuotient quotient_of(Oracle& oracle, std::optional<std::uint64_t> most);

}  // namespace zermelo
