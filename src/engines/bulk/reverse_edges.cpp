#include "engines/bulk/reverse_edges.hpp"

namespace zermelo::bulk {
namespace {

constexpr std::uint64_t kBytesForEachPosition = 12;  // `open`, the start of its list and a place in a queue

}  // namespace

ReverseEdges::ReverseEdges(Context& context, Evaluation& evaluation)
    : parents(context), open(context.budget), context_(context), evaluation_(evaluation), updates_(context, 0) {
  while (backups.size() < context.workers.count()) backups.emplace_back(context);
}

void ReverseEdges::add(std::span<const Word> edges, std::size_t worker) {
  ParentLists::Writer writer = parents.writer(worker);
  for (const Word edge : edges) writer.add(static_cast<std::uint32_t>(edge >> 32), static_cast<std::uint32_t>(edge));
}

void ReverseEdges::record(const Batch& batch, Code* codes, std::size_t worker, Column& column) {
  ShardQueues::Outbox* const outboxes = updates_.outboxes(worker);
  const unsigned process_bits = evaluation_.process_bits();
  const auto process = static_cast<std::uint32_t>(context_.cluster.process());
  const bool has_outcomes = context_.encoding.algebra().survives_cycles;
  // The edges are first gathered without a branch, since whether a move stays in the tier is a coin's toss.
  Buffer<std::uint64_t>& edges = context_.threads[worker].numbers;
  edges.resize(batch.child_count + 1);
  Word* out = edges.data();
  for (std::size_t node = 0; node < batch.indices.size(); ++node) {
    const std::uint32_t index = batch.indices[node];
    const Word parent = (index << process_bits | process) << 1;
    const Word* const first = out;
    backups[worker].for_each_child(batch, node, codes, [&](Code& code, bool again) {
      const Code is_inside = code >= kReference ? 1 : 0;
      *out = code << 32 | parent | (again ? 1 : 0);
      out += is_inside;
      code ^= (0 - is_inside) & (code ^ ValueBackup::worst(again));
    });
    if (out - first >= kMostOpen) has_too_many_moves_ = true;
    open[index] = static_cast<std::uint16_t>(out - first);
    if (out != first && !has_outcomes) continue;
    const Code code = backups[worker].fold(batch, node, codes);
    column.set(index, code);
    if (out != first && code >= OutcomeAlgebra::kDraw) open[index] = kMostOpen;  // it can never be lost
  }
  const Word owner_mask = zr::low_bits(process_bits);
  Word* local = process_bits == 0 ? out : edges.data();
  for (const Word edge : std::span(local, out)) {
    const std::size_t owner = edge >> 32 & owner_mask;
    const Word for_owner = edge >> 32 >> process_bits << 32 | (edge & UINT32_MAX);
    *(owner == process ? local++ : outboxes[owner].room_for(1, updates_)) = for_owner;
  }
  add({edges.data(), local}, worker);
  context_.budget.advance(batch.indices.size());
}

bool ReverseEdges::build(Column& column) {
  const std::size_t size = column.size();
  const Budget& budget = context_.budget;
  const std::uint64_t held = parents.bytes_held() + 2 * open.capacity();
  const std::uint64_t room = (budget.memory_left() + held) / 8 * 7;
  const auto fits = [&](double edge_bytes) {
    return static_cast<double>(kBytesForEachPosition * size) + edge_bytes * 1.2 < static_cast<double>(room) &&
           edge_bytes < 3.0 * UINT32_MAX;
  };
  if (context_.cluster.any(size << evaluation_.process_bits() >= 1U << 31 ||
                           !fits(4 * context_.tiering.inner_moves() * static_cast<double>(size))))
    return false;

  parents.start(size);
  open.resize(size);
  std::atomic<bool> is_over = false;
  Evaluation::Pass pass{.count = size, .refer = true};
  pass.select = [](std::size_t first, std::size_t end, std::vector<std::uint32_t>& indices) {
    indices.resize(end - first);
    std::iota(indices.begin(), indices.end(), first);
  };
  pass.visit = [&](const Batch& batch, Code* codes, std::size_t worker) {
    if (!fits(static_cast<double>(parents.bytes_in_use()))) is_over = true;
    if (!is_over) record(batch, codes, worker, column);
  };
  pass.between = [&] {
    updates_.send([&](std::span<const Word> edges, std::size_t worker) { add(edges, worker); });
    column.tidy();
    return !context_.cluster.any(is_over || has_too_many_moves_);
  };
  if (!evaluation_.run(pass)) return false;
  parents.sort();
  return true;
}

}  // namespace zermelo::bulk
