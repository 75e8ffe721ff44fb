#include "engines/bulk/propagation.hpp"

namespace zermelo::bulk {
namespace {

constexpr std::size_t kUpdatesInARound = 1 << 15;  // for each shard

}  // namespace

Propagation::Propagation(Context& context, Evaluation& evaluation, ReverseEdges& edges)
    : context_(context),
      evaluation_(evaluation),
      edges_(edges),
      has_outcomes_(context.encoding.algebra().survives_cycles),
      updates_(context, context.shards),
      queues_(context.shards) {}

bool Propagation::run(Column& column) {
  column_ = &column;
  context_.for_each_shard(column.size(), [&](std::size_t shard, std::size_t) { seed(shard); });
  for (;;) {
    std::uint64_t depth = UINT64_MAX;
    for (const Queue& queue : queues_)
      depth = std::min(depth, queue.by_depth.empty() ? UINT64_MAX : queue.by_depth.begin()->first);
    depth = context_.cluster.min(depth);
    if (depth == UINT64_MAX) break;
    step(depth);
  }
  if (!has_outcomes_)
    return !context_.cluster.any(std::ranges::any_of(edges_.open, [](std::uint16_t moves) { return moves != 0; }));
  context_.for_each_shard(column.size(), [&](std::size_t shard, std::size_t) {
    for (std::size_t index = column.size() * shard / context_.shards;
         index < column.size() * (shard + 1) / context_.shards; ++index) {
      if (edges_.open[index] != 0 && column.get(index) < OutcomeAlgebra::kDraw)
        column.set(index, OutcomeAlgebra::kDraw);
    }
  });
  return true;
}

/// A win by a move out of the tier is queued too, although a nearer one may yet replace it.
void Propagation::seed(std::size_t shard) {
  std::array<std::vector<std::uint32_t>*, 256> lists{};
  for (std::size_t first = shard << kRunBits; first < column_->size(); first += context_.shards << kRunBits) {
    for (auto index = static_cast<std::uint32_t>(first); index < std::min(column_->size(), first + (1 << kRunBits));
         ++index) {
      const Code code = column_->get(index);
      const bool is_known =
          has_outcomes_ ? code > OutcomeAlgebra::kDraw || (code < OutcomeAlgebra::kDraw && edges_.open[index] == 0)
                        : code != kUnseen;
      if (!is_known || edges_.parents.count_of(index) == 0) continue;
      const std::uint64_t depth = has_outcomes_ ? OutcomeAlgebra::distance_of(code) : 0;
      if (depth < lists.size() && lists[depth] == nullptr) lists[depth] = &queues_[shard].by_depth[depth];
      (depth < lists.size() ? *lists[depth] : queues_[shard].by_depth[depth]).push_back(index);
    }
  }
}

void Propagation::step(std::uint64_t depth) {
  for (Queue& queue : queues_) {
    auto entry = queue.by_depth.extract(depth);
    queue.due = entry ? std::move(entry.mapped()) : std::vector<std::uint32_t>();
    queue.notified = 0;
  }
  const auto unnotified = [&] {
    std::uint64_t count = 0;
    for (const Queue& queue : queues_) count += queue.due.size() - queue.notified;
    return count;
  };
  do {
    context_.for_each_shard(4 * unnotified(), [&](std::size_t shard, std::size_t worker) {
      notify_parents(queues_[shard], depth, worker);
    });
    updates_.send([&](std::span<const Word> updates, std::size_t worker) {
      ShardQueues::Outbox* const outboxes = updates_.outboxes(worker);
      for (const Word word : updates)
        *outboxes[shard_of(static_cast<std::uint32_t>(word >> 1))].room_for(1, updates_) = word;
    });
    context_.for_each_shard(updates_.words() / 4, [&](std::size_t shard, std::size_t) {
      updates_.read(shard, [&](std::span<const Word> updates) { apply_updates(updates, queues_[shard], depth); });
      updates_.clear(shard);
    });
    column_->tidy();
  } while (context_.cluster.any(unnotified() > 0));
  if (!has_outcomes_) work_out_ready(depth + 1);
}

void Propagation::notify_parents(Queue& queue, std::uint64_t depth, std::size_t worker) {
  ShardQueues::Outbox* const outboxes = updates_.outboxes(worker);
  const unsigned process_bits = evaluation_.process_bits();
  const std::size_t owner_mask = zr::low_bits(process_bits);
  const std::size_t shard_mask = context_.shards - 1;
  const std::size_t process = context_.cluster.process();
  const std::span<const std::uint32_t> due = queue.due;
  std::size_t at = queue.notified;
  for (std::size_t sent = 0; at < due.size() && sent < kUpdatesInARound; ++at) {
    if (at + 16 < due.size()) {
      edges_.parents.prefetch_start(due[at + 16]);
      column_->prefetch(due[at + 16]);
      edges_.parents.prefetch(due[at + 8]);
    }
    const Code code = column_->get(due[at]);
    if (has_outcomes_ && OutcomeAlgebra::distance_of(code) != depth) continue;
    const Word is_lost = code < OutcomeAlgebra::kDraw ? 1 : 0;
    edges_.parents.for_each(due[at], [&](std::uint32_t parent) {
      const std::size_t owner = parent >> 1 & owner_mask;
      const Word index = parent >> 1 >> process_bits;
      const std::size_t is_local = 0 - std::size_t{owner == process};
      *outboxes[(index >> kRunBits & shard_mask & is_local) | ((shard_mask + 1 + owner) & ~is_local)].room_for(
          1, updates_) = index << 1 | (is_lost ^ (parent & 1));
    });
    sent += edges_.parents.count_of(due[at]);
  }
  queue.notified = at;
}

void Propagation::apply_updates(std::span<const Word> updates, Queue& queue, std::uint64_t depth) {
  std::uint16_t* const open = edges_.open.data();
  const Word wins_count = has_outcomes_ ? 1 : 0;
  std::array<Word, 1024> decided;
  for (; !updates.empty(); updates = updates.subspan(std::min(updates.size(), decided.size()))) {
    std::size_t count = 0;
    for (const Word word : updates.first(std::min(updates.size(), decided.size()))) {
      const std::uint32_t before = open[word >> 1];
      const auto after = static_cast<std::uint16_t>((before - (before != 0 ? 1 : 0)) & ((word & wins_count) - 1));
      open[word >> 1] = after;
      decided[count] = word;
      count += static_cast<std::size_t>(before != 0) & static_cast<std::size_t>(after == 0);
    }
    if (count == 0) continue;
    std::vector<std::uint32_t>& next = queue.by_depth[depth + 1];
    for (const Word word : std::span(decided.data(), count)) {
      const auto index = static_cast<std::uint32_t>(word >> 1);
      const Code code =
          OutcomeAlgebra::code_of((word & 1) != 0 ? Outcome::Win : Outcome::Lose, static_cast<std::int64_t>(depth) + 1);
      const Code outside = has_outcomes_ ? column_->get(index) : kUnseen;
      if (code > outside) {
        if (has_outcomes_) column_->set(index, code);
        next.push_back(index);
      } else if (outside < OutcomeAlgebra::kDraw) {  // a move out of the tier loses more slowly
        queue.by_depth[OutcomeAlgebra::distance_of(outside)].push_back(index);
      }
    }
  }
}

void Propagation::work_out_ready(std::uint64_t depth) {
  std::vector<std::uint32_t> ready;
  for (const Queue& queue : queues_) {
    if (const auto found = queue.by_depth.find(depth); found != queue.by_depth.end())
      ready.insert(ready.end(), found->second.begin(), found->second.end());
  }
  std::ranges::sort(ready);
  Evaluation::Pass pass{.count = ready.size()};
  pass.select = [&](std::size_t first, std::size_t end, std::vector<std::uint32_t>& indices) {
    indices.assign(ready.data() + first, ready.data() + end);
  };
  pass.visit = [&](const Batch& batch, Code* codes, std::size_t worker) {
    for (std::size_t node = 0; node < batch.indices.size(); ++node)
      column_->set(batch.indices[node], edges_.backups[worker].fold(batch, node, codes));
  };
  pass.between = [&] {
    column_->tidy();
    return true;
  };
  evaluation_.run(pass);
}

}  // namespace zermelo::bulk
