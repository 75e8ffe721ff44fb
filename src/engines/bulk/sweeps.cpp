#include "engines/bulk/sweeps.hpp"

#include "engines/bulk/value_backup.hpp"

namespace zermelo::bulk {

// A position is settled once all its children are. Also, before the sweep with horizon d every outcome at a distance
// below d is settled, so a win in d or fewer can no longer be bettered. What is left when nothing changes is drawn.
bool solve_by_sweeps(Context& context, Evaluation& evaluation, Column& column, std::optional<MoveFiles> files) {
  const bool has_outcomes = context.encoding.algebra().survives_cycles;
  std::deque<ValueBackup> backups;
  while (backups.size() < context.workers.count()) backups.emplace_back(context);
  std::uint64_t horizon = 0;
  std::atomic<std::uint64_t> settled = 0;
  std::atomic<std::uint64_t> nearest_win = UINT64_MAX;
  const auto settle = [&](std::uint32_t index, Code best, bool waits) {
    if (waits && best <= OutcomeAlgebra::kDraw) return false;
    if (waits && OutcomeAlgebra::distance_of(best) > horizon) {
      lower_to(nearest_win, OutcomeAlgebra::distance_of(best));
      return false;
    }
    column.set(index, best);
    return true;
  };
  Evaluation::Pass pass{.count = column.size()};
  pass.select = [&](std::size_t first, std::size_t end, std::vector<std::uint32_t>& indices) {
    for (std::size_t index = first; index < end; ++index) {
      if (column.get(index) == kUnseen) indices.push_back(static_cast<std::uint32_t>(index));
    }
  };
  pass.visit = [&](const Batch& batch, Code* codes, std::size_t worker) {
    std::uint64_t count = 0;
    const bool has_unseen = std::ranges::find(batch.found, kUnseen) != batch.found.end();
    for (std::size_t node = 0; node < batch.indices.size(); ++node) {
      bool waits = false;
      if (has_unseen) {
        backups[worker].for_each_child(batch, node, codes, [&](Code& code, bool again) {
          waits |= code == kUnseen;
          code = code == kUnseen ? ValueBackup::worst(again) : code;
        });
      }
      if (waits && !has_outcomes) continue;
      if (settle(batch.indices[node], backups[worker].fold(batch, node, codes), waits)) ++count;
    }
    settled += count;
    context.budget.advance(count);
  };
  pass.between = [&] {
    column.tidy();
    return true;
  };
  // Most such tiers have no move inside them, and so need nothing from another process's open tier.
  pass.may_miss = !files && evaluation.has_copies();
  if (pass.may_miss) evaluation.run(pass);
  if (std::exchange(pass.may_miss, false) && !context.cluster.any(settled < column.size())) return true;
  for (;;) {
    const std::uint64_t before = settled;
    nearest_win = UINT64_MAX;
    if (files) {
      settled += files->sweep(column, settle);
      column.tidy();
    } else {
      evaluation.run(pass);
    }
    if (!context.cluster.any(settled < column.size())) return true;
    horizon = context.cluster.any(settled > before) ? horizon + 1 : context.cluster.min(nearest_win);
    if (horizon == UINT64_MAX) break;
  }
  for (std::size_t index = 0; has_outcomes && index < column.size(); ++index) {
    if (column.get(index) == kUnseen) column.set(index, OutcomeAlgebra::kDraw);
  }
  return has_outcomes;
}

}  // namespace zermelo::bulk
