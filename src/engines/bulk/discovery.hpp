#pragma once

#include <map>

#include "engines/bulk/tier_files.hpp"

namespace zermelo::bulk {

/// For each tier, those to which its moves lead, ascending. It may be among them itself.
using TierGraph = std::map<TierId, std::vector<TierId>>;

/// The process that holds a key with this hash.
inline std::uint64_t owner_by_hash(std::uint64_t hash, std::uint64_t processes) {
  return (hash >> 8 & 0xFFFF) * processes >> 16;
}

/// Finds a job's positions tier by tier, and leaves each tier's sorted keys in the tier files. Only the tiers that have
/// been reached and not yet expanded are in memory.
TierGraph discover_by_hashing(Context& context, TierFiles& files);

}  // namespace zermelo::bulk
