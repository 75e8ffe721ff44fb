#pragma once

#include "engines/bulk/solution.hpp"
#include "engines/table/table.hpp"

namespace zermelo::bulk {

struct Built {
  Totals totals;
  std::uint64_t bytes = 0;  // known only to the first process
  bool resumed = false;
  Traffic traffic = {};  // of all processes
};

/// What the checkpoints are of. Tiers whose symmetries were only sampled are no use to a build that must check them.
std::string checkpoint_identity(const Job& job, const table::BuildSettings& settings);

/// Solves a job, and puts its table at `path`, whole or not at all. Until then the work is kept in PATH.work, from
/// which the same job resumes.
Built build_table(const Job& job, const table::BuildSettings& settings, const std::string& path, Cluster& cluster,
                  Budget& budget, const Choices& choices = {});

}  // namespace zermelo::bulk
