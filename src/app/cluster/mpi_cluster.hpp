#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <vector>

#include "base/error.hpp"
#include "engines/bulk/cluster.hpp"

namespace zermelo::cluster {

/// The ranks of an MPI job. Every call starts with the same roll call, which a rank that has failed answers too: so
/// the others learn of a failure at their next call, whichever that is. Only one thread may use it.
class MpiCluster : public bulk::Cluster {
 public:
  /// Thrown on every other rank once some rank has called `fail`.
  struct Failed {};

  MpiCluster();
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;
  ~MpiCluster() override;

  std::size_t size() const override { return size_; }
  std::size_t process() const override { return rank_; }
  std::size_t ranks_on_this_machine() const { return neighbours_; }
  void exchange(const std::vector<Buffer<Word>>& out, std::vector<Buffer<Word>>& in) override;
  std::vector<Word> gather(const std::vector<Word>& words) override;

  /// Tells the others that this rank has failed. False if some do not answer within `patience`.
  bool fail(std::chrono::duration<double> patience);
  /// After `fail` or Failed: the lowest rank that failed.
  std::size_t first_failure() const { return first_failure_; }
  /// Ends every rank at once.
  [[noreturn]] static void abort(int code);

 private:
  /// What a rank says to each other one in a roll call.
  struct Status {
    Word count;
    Word first;  // one word needs no second step
  };

  bool roll_call(std::optional<std::chrono::duration<double>> patience = {});
  void meet();

  std::size_t size_ = 0;
  std::size_t rank_ = 0;
  std::size_t neighbours_ = 0;
  std::size_t first_failure_ = 0;
  std::vector<Status> sent_;
  std::vector<Status> received_;
};

}  // namespace zermelo::cluster
