#include "engines/bulk/evaluation.hpp"

namespace zermelo::bulk {
namespace {

// In a round, for each thread. A round that involves other processes has to stay in the cache.
constexpr std::size_t kPiecesAlone = 512;
constexpr std::size_t kRunsAlone = 32;
constexpr std::size_t kWordsShared = 1 << 15;
constexpr std::size_t kMostPiecesShared = 64;
constexpr std::size_t kKeysAnsweredTogether = 4096;

}  // namespace

Evaluation::Evaluation(Context& context, Store& store)
    : context_(context), store_(store), annotated_(context.threads[0].canonical.game().traits().annotated()) {
  for (auto* buffers : {&requests_, &asked_, &answers_, &replies_}) {
    while (buffers->size() < context.cluster.size()) buffers->emplace_back(context.budget);
  }
}

void Evaluation::prepare(const Pass& pass, std::size_t piece, Batch& batch, std::size_t worker) {
  batch.indices.clear();
  batch.parents.clear();
  pass.select(piece * context_.batch_size, std::min(pass.count, (piece + 1) * context_.batch_size), batch.indices);
  store_.append_keys(batch.indices, batch.parents);
  batch.expand(context_.threads[worker].canonical.game(), batch.parents.data(), batch.indices.size());
  batch.found.resize(batch.child_count);
}

bool Evaluation::run(const Pass& pass) {
  const bool is_alone = context_.cluster.size() == 1 || (store_.has_copies() && (pass.refer || pass.may_miss));
  const std::size_t pieces = (pass.count + context_.batch_size - 1) / context_.batch_size;
  for (std::size_t first = 0; context_.cluster.any(first < pieces);) {
    const std::size_t most = std::min(
        (context_.cluster.size() == 1 ? kPiecesAlone : kMostPiecesShared) * context_.workers.count(), pieces - first);
    if (is_alone) run_alone(pass, first, most);
    first += is_alone ? most : run_shared(pass, first, most);
    if (!pass.between()) return false;
    if (is_alone) context_.check_tiering();
  }
  context_.check_tiering();
  return true;
}

/// A thread takes several batches in a row, because neighbours have children in common.
void Evaluation::run_alone(const Pass& pass, std::size_t first, std::size_t count) {
  const std::size_t runs = std::min(count, kRunsAlone * context_.workers.count());
  context_.workers.run(runs, [&](std::size_t run, std::size_t worker) {
    Batch& batch = context_.threads[worker].batch;
    for (std::size_t piece = count * run / runs; piece < count * (run + 1) / runs; ++piece) {
      prepare(pass, first + piece, batch, worker);
      (store_.*(store_.has_copies() ? &Store::find_in_copies : &Store::find))(batch.children.data(), batch.child_count,
                                                                              pass.refer, batch.found.data(), worker);
      pass.visit(batch, batch.codes(annotated_), worker);
    }
  });
}

void Evaluation::route(Waiting& waiting) const {
  waiting.routes.resize(waiting.batch.child_count);
  const std::span routes(waiting.routes.data(), waiting.routes.size());
  store_.route(waiting.batch.children.data(), routes.size(), routes.data());
  // Four counts for each process, since one would make each addition wait for the last.
  waiting.words.assign(4 * requests_.size(), 0);
  std::size_t* const counts = waiting.words.data();
  for (std::size_t i = 0; i < routes.size(); ++i) ++counts[4 * owner_in(routes[i]) + i % 4];
  waiting.keys.resize(requests_.size());
  for (std::size_t process = 0; process < requests_.size(); ++process)
    waiting.keys[process] = std::accumulate(counts + 4 * process, counts + 4 * process + 4, std::size_t{0});
  waiting.words = waiting.keys;
  if (waiting.batch.children.size() == routes.size()) return;
  const Word* route = routes.data();
  for (const KeyView key : KeyRun(waiting.batch.children)) waiting.words[owner_in(*route++)] += key.size() - 1;
}

/// Returns how many pieces it took. It goes by moves, not positions, so that every process has as much to do.
std::size_t Evaluation::run_shared(const Pass& pass, std::size_t first, std::size_t most) {
  const std::size_t threads = context_.workers.count();
  std::size_t count = 0;
  for (std::size_t words = 0; count < most && words < kWordsShared * threads;) {
    const std::size_t more = std::min(threads == 1 ? 1 : 4 * threads, most - count);
    while (waiting_.size() < count + more) waiting_.emplace_back(context_.budget);
    context_.workers.run(more, [&](std::size_t piece, std::size_t worker) {
      prepare(pass, first + count + piece, waiting_[count + piece].batch, worker);
      route(waiting_[count + piece]);
    });
    for (const std::size_t end = count + more; count < end; ++count) words += waiting_[count].batch.children.size();
  }
  send_requests(count);
  answer(pass.refer);
  context_.workers.run(count, [&](std::size_t piece, std::size_t worker) {
    Waiting& waiting = waiting_[piece];
    std::vector<const Code*> next;
    for (std::size_t process = 0; process < replies_.size(); ++process)
      next.push_back(replies_[process].data() + waiting.keys[process]);
    Code* found = waiting.batch.found.data();
    for (const Word route : waiting.routes) *found++ = *next[owner_in(route)]++;
    pass.visit(waiting.batch, waiting.batch.codes(annotated_), worker);
  });
  return count;
}

void Evaluation::send_requests(std::size_t count) {
  for (std::size_t process = 0; process < requests_.size(); ++process) {
    std::size_t words = 0;
    std::size_t keys = 0;
    for (std::size_t piece = 0; piece < count; ++piece) {
      words += std::exchange(waiting_[piece].words[process], words);
      keys += std::exchange(waiting_[piece].keys[process], keys);
    }
    requests_[process].resize(words);
  }
  context_.workers.run(count, [&](std::size_t piece, std::size_t) {
    const Waiting& waiting = waiting_[piece];
    std::vector<Word*> next;
    for (std::size_t process = 0; process < requests_.size(); ++process)
      next.push_back(requests_[process].data() + waiting.words[process]);
    if (store_.finds_by_route()) {
      for (const Word route : waiting.routes) *next[owner_in(route)]++ = route;
      return;
    }
    const Word* route = waiting.routes.data();
    for (const KeyView key : KeyRun(waiting.batch.children)) {
      Word*& out = next[owner_in(*route++)];
      key.is_short() ? void(*out++ = key.head()) : void(out = std::copy(key.begin(), key.end(), out));
    }
  });
  context_.cluster.exchange(requests_, asked_);
  std::swap(requests_[context_.cluster.process()], asked_[context_.cluster.process()]);
}

void Evaluation::answer(bool refer) {
  struct Piece {
    const Word* keys;
    std::size_t count;
    Code* codes;
  };
  std::vector<Piece> pieces;
  for (std::size_t process = 0; process < asked_.size(); ++process) {
    const Word* keys = asked_[process].data();
    answers_[process].resize(count_keys({keys, asked_[process].size()}));
    for (std::size_t first = 0; first < answers_[process].size(); first += kKeysAnsweredTogether) {
      pieces.push_back(
          {keys, std::min(kKeysAnsweredTogether, answers_[process].size() - first), answers_[process].data() + first});
      if (answers_[process].size() == asked_[process].size()) keys += pieces.back().count;
      for (std::size_t i = 0; answers_[process].size() != asked_[process].size() && i < pieces.back().count; ++i)
        keys += zr::key_length(*keys);
    }
  }
  const unsigned bits = process_bits();
  const std::size_t process = context_.cluster.process();
  context_.workers.run(pieces.size(), [&](std::size_t number, std::size_t worker) {
    const Piece& piece = pieces[number];
    store_.find(piece.keys, piece.count, refer, piece.codes, worker);
    for (Code& code : std::span(piece.codes, refer ? piece.count : 0)) {
      const Code is_reference = 0 - Code{code >= kReference};
      code ^= is_reference & (code ^ (kReference | code << bits | process));
    }
  });
  context_.cluster.exchange(answers_, replies_);
  std::swap(answers_[process], replies_[process]);
}

}  // namespace zermelo::bulk
