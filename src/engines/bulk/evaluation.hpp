#pragma once

#include "engines/bulk/store.hpp"

namespace zermelo::bulk {

/// Expands positions of the open tier and finds their children's codes, wherever those are held.
class Evaluation {
 public:
  struct Pass {
    std::size_t count = 0;
    /// Appends the indices of the positions that candidates `first` up to `end` stand for.
    std::function<void(std::size_t first, std::size_t end, std::vector<std::uint32_t>& indices)> select;
    /// Children in the open tier come as references: kReference + (their index << process_bits() | their process).
    bool refer = false;
    /// Without `refer`: those children may come as kUnseen, whether or not they are solved.
    bool may_miss = false;
    /// `codes` lie beside the batch's words. It runs on all threads.
    std::function<void(const Batch&, Code* codes, std::size_t worker)> visit;
    /// Runs between rounds, on every process equally often. False gives the pass up.
    std::function<bool()> between;
  };

  Evaluation(Context& context, Store& store);

  bool run(const Pass& pass);
  bool has_copies() const { return store_.has_copies(); }
  unsigned process_bits() const { return zr::bit_width(context_.cluster.size() - 1); }

 private:
  /// A batch that waits for other processes.
  struct Waiting {
    explicit Waiting(Budget& budget) : batch(budget), routes(budget) {}

    Batch batch;
    Buffer<Word> routes;
    std::vector<std::size_t> words;  // by process: where its requests start
    std::vector<std::size_t> keys;   // and where their answers do
  };

  void prepare(const Pass& pass, std::size_t piece, Batch& batch, std::size_t worker);
  void run_alone(const Pass& pass, std::size_t first, std::size_t count);
  std::size_t run_shared(const Pass& pass, std::size_t first, std::size_t most);
  void route(Waiting& waiting) const;
  void send_requests(std::size_t count);
  void answer(bool refer);

  Context& context_;
  Store& store_;
  bool annotated_;
  std::deque<Waiting> waiting_;
  std::vector<Buffer<Word>> requests_;
  std::vector<Buffer<Word>> asked_;
  std::vector<Buffer<Word>> answers_;
  std::vector<Buffer<Word>> replies_;
};

}  // namespace zermelo::bulk
