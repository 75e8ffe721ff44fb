#include "bulk/evaluation.hpp"

namespace zermelo::bulk {
namespace {

// In a round, for each thread. A round that involves other processes has to stay in the cache.
constexpr std::size_t kPiecesAlone = 512;
constexpr std::size_t kRunsAlone = 32;
constexpr std::size_t kPiecesShared = 8;
constexpr std::size_t kKeysAnsweredTogether = 4096;

}  // namespace

Evaluation::Evaluation(Crew& crew, Store& store)
    : crew_(crew), store_(store), annotated_(crew.hands[0].read.game().traits().annotated()) {
  for (auto* buffers : {&requests_, &asked_, &answers_, &replies_}) {
    while (buffers->size() < crew.cluster.size()) buffers->emplace_back(crew.budget);
  }
}

void Evaluation::prepare(const Pass& pass, std::size_t piece, Batch& batch, std::size_t worker) {
  batch.indices.clear();
  batch.parents.clear();
  pass.select(piece * crew_.batch_size, std::min(pass.count, (piece + 1) * crew_.batch_size), batch.indices);
  store_.append_keys(batch.indices, batch.parents);
  batch.expand(crew_.hands[worker].read.game(), batch.parents.data(), batch.indices.size());
  batch.found.resize(batch.child_count);
}

bool Evaluation::run(const Pass& pass) {
  const bool is_alone = crew_.cluster.size() == 1;
  const std::size_t pieces = (pass.count + crew_.batch_size - 1) / crew_.batch_size;
  const std::size_t together = (is_alone ? kPiecesAlone : kPiecesShared) * crew_.workers.count();
  for (std::size_t round = 0, rounds = crew_.cluster.max((pieces + together - 1) / together); round < rounds; ++round) {
    const std::size_t first = std::min(pieces, round * together);
    const std::size_t count = std::min(together, pieces - first);
    if (!is_alone) run_shared(pass, first, count);
    if (is_alone) run_alone(pass, first, count);
    if (!pass.between()) return false;
    if (is_alone) crew_.check_tiering();
  }
  crew_.check_tiering();
  return true;
}

/// A thread takes several batches in a row, because neighbours have children in common.
void Evaluation::run_alone(const Pass& pass, std::size_t first, std::size_t count) {
  const std::size_t runs = std::min(count, kRunsAlone * crew_.workers.count());
  crew_.workers.run(runs, [&](std::size_t run, std::size_t worker) {
    Batch& batch = crew_.hands[worker].batch;
    for (std::size_t piece = count * run / runs; piece < count * (run + 1) / runs; ++piece) {
      prepare(pass, first + piece, batch, worker);
      store_.find(batch.children.data(), batch.child_count, pass.refer, batch.found.data(), worker);
      pass.visit(batch, batch.codes(annotated_), worker);
    }
  });
}

void Evaluation::run_shared(const Pass& pass, std::size_t first, std::size_t count) {
  while (waiting_.size() < count) waiting_.emplace_back(crew_.budget);
  crew_.workers.run(count, [&](std::size_t piece, std::size_t worker) {
    Waiting& waiting = waiting_[piece];
    prepare(pass, first + piece, waiting.batch, worker);
    waiting.owners.resize(waiting.batch.child_count);
    store_.owners(waiting.batch.children.data(), waiting.owners.size(), waiting.owners.data());
    waiting.keys.assign(requests_.size(), 0);
    for (const std::uint64_t owner : waiting.owners) ++waiting.keys[owner];
    waiting.words = waiting.keys;
    if (waiting.batch.children.size() == waiting.owners.size()) return;
    const std::uint64_t* owner = waiting.owners.data();
    for (const KeyView key : KeyRun(waiting.batch.children)) waiting.words[*owner++] += key.size() - 1;
  });
  send_requests(count);
  answer(pass.refer);
  crew_.workers.run(count, [&](std::size_t piece, std::size_t worker) {
    Waiting& waiting = waiting_[piece];
    std::vector<const Code*> next;
    for (std::size_t rank = 0; rank < replies_.size(); ++rank)
      next.push_back(replies_[rank].data() + waiting.keys[rank]);
    Code* found = waiting.batch.found.data();
    for (const std::uint64_t owner : waiting.owners) *found++ = *next[owner]++;
    pass.visit(waiting.batch, waiting.batch.codes(annotated_), worker);
  });
}

void Evaluation::send_requests(std::size_t count) {
  for (std::size_t rank = 0; rank < requests_.size(); ++rank) {
    std::size_t words = 0;
    std::size_t keys = 0;
    for (std::size_t piece = 0; piece < count; ++piece) {
      words += std::exchange(waiting_[piece].words[rank], words);
      keys += std::exchange(waiting_[piece].keys[rank], keys);
    }
    requests_[rank].resize(words);
  }
  crew_.workers.run(count, [&](std::size_t piece, std::size_t) {
    const Waiting& waiting = waiting_[piece];
    std::vector<Word*> next;
    for (std::size_t rank = 0; rank < requests_.size(); ++rank)
      next.push_back(requests_[rank].data() + waiting.words[rank]);
    const std::uint64_t* owner = waiting.owners.data();
    for (const KeyView key : KeyRun(waiting.batch.children)) {
      Word*& out = next[*owner++];
      key.is_short() ? void(*out++ = key.head()) : void(out = std::copy(key.begin(), key.end(), out));
    }
  });
  crew_.cluster.exchange(requests_, asked_);
  std::swap(requests_[crew_.cluster.rank()], asked_[crew_.cluster.rank()]);
}

void Evaluation::answer(bool refer) {
  struct Piece {
    const Word* keys;
    std::size_t count;
    Code* codes;
  };
  std::vector<Piece> pieces;
  for (std::size_t rank = 0; rank < asked_.size(); ++rank) {
    const Word* keys = asked_[rank].data();
    answers_[rank].resize(count_keys({keys, asked_[rank].size()}));
    for (std::size_t first = 0; first < answers_[rank].size(); first += kKeysAnsweredTogether) {
      pieces.push_back(
          {keys, std::min(kKeysAnsweredTogether, answers_[rank].size() - first), answers_[rank].data() + first});
      if (answers_[rank].size() == asked_[rank].size()) keys += pieces.back().count;
      for (std::size_t i = 0; answers_[rank].size() != asked_[rank].size() && i < pieces.back().count; ++i)
        keys += zr::key_length(*keys);
    }
  }
  const unsigned bits = rank_bits();
  const std::size_t process = crew_.cluster.rank();
  crew_.workers.run(pieces.size(), [&](std::size_t number, std::size_t worker) {
    const Piece& piece = pieces[number];
    store_.find(piece.keys, piece.count, refer, piece.codes, worker);
    for (Code& code : std::span(piece.codes, refer ? piece.count : 0)) {
      const Code is_reference = 0 - Code{code >= kReference};
      code ^= is_reference & (code ^ (kReference | code << bits | process));
    }
  });
  crew_.cluster.exchange(answers_, replies_);
  std::swap(answers_[process], replies_[process]);
}

}  // namespace zermelo::bulk
