#pragma once

#include "engines/oracle.hpp"

namespace zermelo {

/// The misère quotient of a game whose state is one integer, in words.
struct HeapQuotient {
  std::size_t order = 0;
  std::uint64_t heaps = 0;
  std::optional<heaps::Period> period;  // if it is complete
  std::vector<std::string> generators;
  std::vector<std::string> relations;
  std::vector<std::string> losing;
  std::vector<std::string> map;  // from the heap of 0
};

/// Over the heaps up to `most`; or without that, until it is complete.
HeapQuotient quotient_of(Oracle& oracle, std::optional<std::uint64_t> most);

}  // namespace zermelo
