#pragma once

#include <functional>
#include <mutex>
#include <random>
#include <vector>

#include "codegen/runtime/search_abi.hpp"
#include "engines/game/game.hpp"

namespace zermelo::kernel {

/// Which moves are best tried first differs from game to game, and can change the work tenfold. This keeps a sample of
/// small searches from within the large one, and from time to time finds the weights under which those take least.
class OrderingTuner {
 public:
  struct Sample {
    std::vector<Word> position;
    int goal;
    int depth;
  };
  /// The work of a search from an empty table, which may stop at `most`.
  using Trial = std::function<std::uint64_t(const zr::Ordering&, const Sample&, std::uint64_t most)>;

  /// `is_about_mobility` is a first guess: that moves which leave few replies are good.
  OrderingTuner(const Traits& traits, bool is_about_mobility);

  const zr::Ordering& ordering() const { return ordering_; }
  /// How many positions the whole search is to have reached at the next tuning.
  std::uint64_t due_at() const { return due_at_; }
  /// About how many positions a sample should have.
  std::uint64_t sample_size() const;
  /// Safe on any thread.
  void offer(Sample sample);
  void tune(const Trial& trial);

 private:
  std::vector<std::vector<std::pair<zr::Ordering::Feature, int>>> changes_;  // that are tried, in turn
  zr::Ordering ordering_{};
  std::uint64_t due_at_;
  std::mutex offering_;
  std::vector<Sample> samples_;
  std::uint64_t offered_ = 0;
  std::minstd_rand random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

}  // namespace zermelo::kernel
