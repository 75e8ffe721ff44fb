#pragma once

#include <numeric>

#include "base/buffer.hpp"
#include "ir/keys/key.hpp"

namespace zermelo::bulk {

/// What a process has sent to others.
struct Traffic {
  std::uint64_t bytes = 0;
  std::uint64_t messages = 0;
  std::uint64_t rounds = 0;  // in which all processes wait for one another
};

/// The processes that solve a game together, each owning some of its positions. This base class is one process alone.
/// Every member makes the same calls in the same order.
class Cluster {
 public:
  virtual ~Cluster() = default;

  virtual std::size_t size() const { return 1; }
  virtual std::size_t process() const { return 0; }
  /// Sends `out[r]` to member r, and fills `in[r]` with what that one sent. Neither is used for this member itself.
  virtual void exchange(const std::vector<Buffer<Word>>& /*out*/, std::vector<Buffer<Word>>& /*in*/) {}
  /// Every member's words, one after another.
  virtual std::vector<Word> gather(const std::vector<Word>& words) { return words; }

  Word max(Word number) { return size() == 1 ? number : std::ranges::max(gather({number})); }
  Word min(Word number) { return ~max(~number); }
  bool any(bool truth) { return max(truth ? 1 : 0) != 0; }
  Word sum(Word number) {
    const std::vector<Word> all = gather({number});
    return std::accumulate(all.begin(), all.end(), Word{0});
  }

  Traffic traffic;
};

}  // namespace zermelo::bulk
