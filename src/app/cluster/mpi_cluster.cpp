#include "app/cluster/mpi_cluster.hpp"

#include <mpi.h>

#include <thread>

namespace zermelo::cluster {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Word kFailed = ~Word{0};
constexpr std::size_t kLongestMessage = 1 << 27;  // words; MPI counts in ints

int number_from(int (*ask)(MPI_Comm, int*), MPI_Comm ranks) {
  int number = 0;
  ask(ranks, &number);
  return number;
}

/// Spins at first, and then leaves the core to others.
bool wait_for(std::vector<MPI_Request>& requests, std::optional<std::chrono::duration<double>> patience = {}) {
  const Clock::time_point start = Clock::now();
  for (int is_done = 0;;) {
    MPI_Testall(static_cast<int>(requests.size()), requests.data(), &is_done, MPI_STATUSES_IGNORE);
    if (is_done != 0) return true;
    const Clock::duration waited = Clock::now() - start;
    if (patience && waited > *patience) return false;
    if (waited > std::chrono::milliseconds(50)) std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

}  // namespace

MpiCluster::MpiCluster() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  size_ = static_cast<std::size_t>(number_from(MPI_Comm_size, MPI_COMM_WORLD));
  rank_ = static_cast<std::size_t>(number_from(MPI_Comm_rank, MPI_COMM_WORLD));
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  neighbours_ = static_cast<std::size_t>(number_from(MPI_Comm_size, machine));
  MPI_Comm_free(&machine);
  sent_.resize(size_);
  received_.resize(size_);
}

MpiCluster::~MpiCluster() { MPI_Finalize(); }

bool MpiCluster::roll_call(std::optional<std::chrono::duration<double>> patience) {
  std::vector<MPI_Request> request(1);
  MPI_Ialltoall(sent_.data(), 2, MPI_UINT64_T, received_.data(), 2, MPI_UINT64_T, MPI_COMM_WORLD, request.data());
  if (!wait_for(request, patience)) return false;
  first_failure_ = static_cast<std::size_t>(std::ranges::find(received_, kFailed, &Status::count) - received_.begin());
  ++traffic.rounds;
  return true;
}

void MpiCluster::meet() {
  roll_call();
  if (first_failure_ < size_) throw Failed{};
}

bool MpiCluster::fail(std::chrono::duration<double> patience) {
  sent_.assign(size_, {kFailed, 0});
  return roll_call(patience);
}

void MpiCluster::abort(int code) {
  MPI_Abort(MPI_COMM_WORLD, code);
  std::_Exit(code);
}

void MpiCluster::exchange(const std::vector<Buffer<Word>>& out, std::vector<Buffer<Word>>& in) {
  for (std::size_t other = 0; other < size_; ++other) sent_[other] = {other == rank_ ? 0 : out[other].size(), 0};
  meet();
  for (std::size_t other = 0; other < size_; ++other) in[other].resize(received_[other].count);
  meet();  // a rank may have had no room
  std::vector<MPI_Request> requests;
  const auto post = [&](auto start, const Buffer<Word>& words, std::size_t other) {
    for (std::size_t at = 0; at < words.size(); at += kLongestMessage) {
      start(words.data() + at, static_cast<int>(std::min(kLongestMessage, words.size() - at)), MPI_UINT64_T,
            static_cast<int>(other), 0, MPI_COMM_WORLD, &requests.emplace_back());
    }
  };
  for (std::size_t step = 1; step < size_; ++step) {
    const std::size_t other = (rank_ + step) % size_;
    post(MPI_Irecv, in[other], other);
    post(MPI_Isend, out[other], other);
    traffic.bytes += sizeof(Word) * out[other].size();
    traffic.messages += out[other].empty() ? 0 : 1;
  }
  wait_for(requests);
}

std::vector<Word> MpiCluster::gather(const std::vector<Word>& words) {
  sent_.assign(size_, {words.size(), words.empty() ? 0 : words[0]});
  meet();
  std::vector<Word> all;
  std::vector<int> counts;
  std::vector<int> starts;
  for (const Status& status : received_) {
    starts.push_back(static_cast<int>(all.size()));
    counts.push_back(static_cast<int>(status.count));
    all.resize(all.size() + status.count, status.first);
  }
  if (std::ranges::max(counts) > 1)
    MPI_Allgatherv(words.data(), counts[rank_], MPI_UINT64_T, all.data(), counts.data(), starts.data(), MPI_UINT64_T,
                   MPI_COMM_WORLD);
  return all;
}

}  // namespace zermelo::cluster
