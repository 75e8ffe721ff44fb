#include "engines/bulk/solution.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engines/bulk/propagation.hpp"
#include "engines/bulk/sweeps.hpp"

namespace zermelo::bulk {
namespace {

using Stage = TierFiles::Stage;

constexpr std::uint64_t kLargestUnfilledArray = 1 << 28;  // for positions that play may not reach
constexpr std::size_t kMostHashedTiers = 512;

}  // namespace

Solution::Solution(const Job& job, Cluster& cluster, Budget& budget, std::optional<Checkpoints> checkpoints,
                   const Choices& choices)
    : rules_(job.rules.for_bulk()),
      job_{*rules_, job.symmetry, job.root, job.all},
      checkpoints_(std::move(checkpoints)),
      choices_(choices) {
  for (const ValueEncoding& encoding : ValueEncoding::of(job_.rules.traits(), job_.root, job_.all)) {
    store_.reset();
    files_.reset();
    context_.emplace(job_, encoding, cluster, budget);
    if (solve()) return;
  }
}

bool Solution::is_dense() const {
  const Budget& budget = context_->budget;
  const Numbering* numbering = job_.rules.numbering();
  const bool has_ranks = numbering != nullptr && !context_->encoding.bags && !job_.rules.digits().empty();
  if (choices_.dense || numbering == nullptr) return has_ranks && choices_.dense.value_or(false);
  const double share = static_cast<double>(numbering->count()) / static_cast<double>(context_->cluster.size());
  const auto room = static_cast<double>(context_->cluster.min(budget.memory_left()));
  if (job_.all && share * kBytesForEachRank > room) {
    throw too_large_for_memory(share * (has_ranks ? kBytesForEachRank + 1 : 24),
                               fmt::format("it has {} positions", with_commas(numbering->count())), budget);
  }
  return has_ranks &&
         (job_.all || (numbering->count() <= kLargestUnfilledArray && 2 * share * kBytesForEachRank < room));
}

/// False if a cycle rules this encoding out.
bool Solution::solve() {
  const bool dense = is_dense();
  for (;;) {
    context_->tiering.choose(dense ? kMostDenseTiers * 2 / 3 : kMostHashedTiers);
    if (!dense && !checkpoints_ && !temporary_) temporary_.emplace();
    if (checkpoints_ || !dense)
      files_.emplace(*context_, checkpoints_ ? checkpoints_->folder : temporary_->path(),
                     (checkpoints_ ? checkpoints_->identity : "") + (dense ? "dense" : "hashed"));
    try {
      store_ = dense ? make_dense_store(*context_) : make_hashed_store(*context_, *files_);
      {
        const Budget::Activity activity(context_->budget, "finding positions");
        tiers_ = store_->discover();
      }
      return solve_tiers();
    } catch (const Context::WrongTiering& mistake) {
      store_.reset();
      context_->tiering.distrust(mistake.axes);
    }
  }
}

bool Solution::solve_tiers() {
  const Budget::Activity activity(context_->budget, "solving");
  Context& context = *context_;
  Evaluation evaluation(context, *store_);
  std::optional<ReverseEdges> edges;
  std::optional<Propagation> propagation;
  const auto solve_tier = [&](Column& column) {
    if (context.tiering.inner_moves() == 0) return solve_by_sweeps(context, evaluation, column);
    if (choices_.keeps_moves_in_memory) {
      if (!edges) propagation.emplace(context, evaluation, edges.emplace(context, evaluation));
      if (edges->build(column)) return propagation->run(column);
      propagation.reset();
      edges.reset();
      const std::size_t size = std::exchange(column, Column(context.budget, 0)).size();
      column = Column(context.budget, size);
    }
    const std::string folder = checkpoints_ ? checkpoints_->folder : "";
    return solve_by_sweeps(
        context, evaluation, column,
        choices_.keeps_moves_on_disk ? MoveFiles::write(context, evaluation, column, folder) : std::nullopt);
  };
  totals_ = {};
  for (auto tier = tiers_.rbegin(); tier != tiers_.rend(); ++tier) {
    if (context.cluster.any(context.budget.memory_left() <
                            context.budget.memory_limit() / 2)) {  // the next tier may need the room
      propagation.reset();
      edges.reset();
    }
    Column& column = store_->open(*tier);
    if (checkpoints_ && files_->look_for(Stage::Solved, *tier)) {
      files_->load(Stage::Solved, *tier, [&](std::size_t first, const Entries& entries) {
        if (first + entries.size() > column.size())
          throw table::Damage(checkpoints_->folder, "a checkpoint has too many positions");
        for (const std::uint64_t stored : entries.values)
          column.set(first++, context.encoding.algebra().code_of(stored));
        column.tidy();
      });
    } else if (solve_tier(column)) {
      if (files_) save(*tier, column);
    } else if (context.job.rules.traits().scoring) {
      report_cycle(column);
    } else {
      return false;
    }
    count(column);
    store_->close();
  }
  add_up_totals();
  return true;
}

void Solution::save(TierId tier, const Column& column) {
  files_->save(Stage::Solved, tier, column.size(),
               [&](std::size_t first, std::size_t end, Entries& out, std::size_t worker) {
                 Batch& batch = context_->threads[worker].batch;
                 batch.indices.resize(end - first);
                 std::iota(batch.indices.begin(), batch.indices.end(), first);
                 batch.parents.clear();
                 store_->append_keys(batch.indices, batch.parents);
                 for (const KeyView key : KeyRun({batch.parents.data(), batch.parents.size()}))
                   out.push_back(key, context_->encoding.algebra().stored(column.get(first++)));
               });
}

void Solution::count(const Column& column) {
  std::vector<Totals> shares(context_->shards);
  context_->for_each_shard(column.size() / 64, [&](std::size_t shard, std::size_t) {
    Totals share;
    column.count(column.size() * shard / shares.size(), column.size() * (shard + 1) / shares.size(),
                 [&](Code code, std::uint64_t times) {
                   tally(share, encoding().algebra().value_of(encoding().algebra().stored(code)), times);
                 });
    shares[shard] = share;
  });
  for (const Totals& share : shares) tally(totals_, share);
}

void Solution::add_up_totals() {
  Cluster& cluster = context_->cluster;
  for (std::uint64_t* number : {&totals_.positions, &totals_.win, &totals_.lose, &totals_.draw})
    *number = cluster.sum(*number);
  if (const Word longest = cluster.max(totals_.longest ? static_cast<Word>(*totals_.longest + 2) : 0))
    totals_.longest = static_cast<std::int64_t>(longest) - 2;
}

void Solution::report_cycle(const Column& column) {
  std::uint32_t index = 0;
  while (index < column.size() && column.get(index) != kUnseen) ++index;
  Buffer<Word> key(context_->budget);
  if (index < column.size()) store_->append_keys({&index, 1}, key);
  const std::vector<Word> keys = context_->cluster.gather({key.begin(), key.end()});
  throw ScoringCycle{context_->threads[0].canonical.position_of(KeyView(keys.data()))};
}

std::vector<std::string> Solution::files() const {
  std::vector<std::string> paths;
  for (const TierId tier : tiers_) {
    for (std::size_t process = 0; process < context_->cluster.size(); ++process)
      paths.push_back(files_->path(Stage::Solved, tier, process));
  }
  return paths;
}

}  // namespace zermelo::bulk
