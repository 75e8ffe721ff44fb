#include "engines/bulk/context.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace zermelo::bulk {
namespace {

constexpr double kWordsInABatch = 4096;
constexpr std::uint64_t kAmountWorthSharing = 512;

std::deque<ThreadState> thread_states_for(const Job& job, const ValueEncoding& encoding, Budget& budget) {
  std::deque<ThreadState> threads;
  while (threads.size() < budget.threads()) threads.emplace_back(job, encoding, budget);
  return threads;
}

}  // namespace

void Batch::expand(Game& game, const Word* keys, std::size_t count) {
  moves.clear();
  game.expand(keys, count, moves);
  children = {moves.words.data(), moves.words.size()};
  if (game.traits().annotated()) {
    gathered.clear();
    gathered.reserve(children.size());
    Word* out = gathered.data();
    for (const Edge edge : EdgeRun(children, true)) {
      for (const Word word : edge.parts.words()) *out++ = word;
    }
    children = {gathered.data(), out};
  }
  child_count = count_keys(children);
}

Code* Batch::codes(bool annotated) {
  if (child_count == moves.words.size()) return found.data();
  spread.resize(moves.words.size());
  const Code* next = found.data();
  for (const Edge edge : EdgeRun({moves.words.data(), moves.words.size()}, annotated)) {
    for (const KeyView part : edge.parts) spread[static_cast<std::size_t>(part.begin() - moves.words.data())] = *next++;
  }
  return spread.data();
}

Context::Context(const Job& job, const ValueEncoding& encoding, Cluster& cluster, Budget& budget)
    : job(job),
      encoding(encoding),
      cluster(cluster),
      budget(budget),
      workers(budget),
      threads(thread_states_for(job, encoding, budget)),
      roots(job.all ? std::vector<Key>() : threads[0].canonical.keys_of(job.root)),
      tiering(threads[0].canonical, roots, job.all ? numbering_of(job.rules).count() : 0, budget),
      shards(std::bit_ceil(workers.count())),
      batch_size(static_cast<std::size_t>(std::max(1.0, kWordsInABatch / (tiering.words_for_each_position() + 2)))) {}

const TierId* Context::tiers_of(const Word* keys, std::size_t count, std::size_t worker) {
  ThreadState& state = threads[worker];
  state.tiers.resize(count);
  tiering.find(state.canonical.game(), keys, count, state.measures, state.tiers.data());
  return state.tiers.data();
}

void Context::for_each_root(const std::function<void(std::span<const Word>, std::size_t)>& visit,
                            const std::function<void()>& between) {
  for (std::size_t i = cluster.process(); i < roots.size(); i += cluster.size()) visit(roots[i], 0);
  between();
  constexpr std::uint64_t kPiece = 4096;
  const std::uint64_t count = job.all ? numbering_of(job.rules).count() : 0;
  const std::uint64_t pieces = 16 * cluster.min(workers.count());
  for (std::uint64_t round = 0; round < count; round += pieces * cluster.size() * kPiece) {
    workers.run(pieces, [&](std::size_t piece, std::size_t worker) {
      const std::uint64_t first = round + (piece * cluster.size() + cluster.process()) * kPiece;
      Buffer<Word>& keys = threads[worker].batch.parents;
      keys.clear();
      if (first < count) threads[worker].canonical.append_numbered(first, std::min(kPiece, count - first), keys);
      visit({keys.data(), keys.size()}, worker);
    });
    between();
  }
}

void Context::for_each_shard(std::uint64_t amount, const Workers::Piece& work) {
  if (amount >= kAmountWorthSharing) return workers.run(shards, work);
  budget.poll();
  for (std::size_t shard = 0; shard < shards; ++shard) work(shard, 0);
}

void Context::check_tiering() {
  if (const auto axes = static_cast<unsigned>(cluster.max(blamed_.exchange(0)))) throw WrongTiering{axes};
}

Error too_large_for_memory(double bytes, const std::string& reason, const Budget& budget) {
  return limit_reached(fmt::format("this game needs an estimated {} of memory, over the memory limit of {}: {}",
                                   memory_text(static_cast<std::uint64_t>(std::min(bytes, 1e19))),
                                   memory_text(budget.memory_limit()), reason))
      .hint("raise --memory, choose smaller params, or ask 'solve' about one position without --totals");
}

}  // namespace zermelo::bulk
