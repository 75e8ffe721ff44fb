#pragma once

#include <memory>

#include "engines/game/search_checkpoint.hpp"
#include "engines/game/search_kernel.hpp"
#include "engines/game/symmetry_use.hpp"
#include "language/value.hpp"

namespace zermelo {

/// Engines that are compiled together with one game's rules, and so need no moves written out. Compiling takes a
/// moment, so the general engines go first, and these take over once enough work has gone by.
class Kernels {
 public:
  struct Request {
    Query query;
    bool has_met_cycle = false;
    /// Whether a plain search is welcome, with nothing that the analyses found to help it.
    bool takes_plain_search = true;
    /// Whether anything but a sweep is: a symmetry that is in use would make the general engines' search smaller.
    bool takes_search = true;
    /// What is likely to be asked next, so that its kernel can be compiled meanwhile.
    std::optional<Query> next = {};
  };

  virtual ~Kernels() = default;

  /// How much more work the general engines should do before `solve` is tried again; UINT64_MAX if it need not be.
  virtual std::uint64_t patience() const = 0;
  virtual void note_general_work(std::uint64_t work) = 0;

  /// A value that is solved already. Only the quickest look is taken.
  virtual std::optional<std::int64_t> known(Query query, KeyView part) = 0;
  /// The same for the short keys from `first` on, as far as they are solved in a flat array. Returns how many it gave.
  virtual std::size_t known_run(Query query, Word first, std::span<std::int64_t> values) = 0;
  /// The outcomes that `main` may read without a call. It stays where it is, and up to date.
  virtual const zr::OutcomeBits& outcomes() const = 0;
  /// Most positions between two are about to be asked for. `ends` has the fields of one, and then of the other.
  virtual void expect(std::vector<std::int64_t> ends) = 0;
  /// One value of one part, as in a Value; with Query::Distance, the outcome too. Nothing if the general engines must
  /// find it. A fault in the rules is thrown as they would throw it.
  virtual std::optional<Value> solve(const Request& request, KeyView part, Meter& meter) = 0;

  /// Whether the last `solve` worked on fewer positions than the game has, or on a flat array, or the first will; then
  /// pruning is unlikely to do better.
  virtual bool is_specialised() = 0;
  /// Whether the last position is really a sum. If so, a number of moves that searching one whole must exceed.
  virtual bool is_a_sum() = 0;
  virtual double moves_to_search(KeyView part, double enough) = 0;

  /// Null if the game can have none. `checkpoint` may be null.
  virtual std::unique_ptr<SearchKernel> search_kernel(SymmetryUse symmetry, SearchCheckpoint* checkpoint) = 0;

  /// Gives the memory back.
  virtual void forget() = 0;
};

/// The size of the box that Kernels::expect is told of, as far as 2^32.
inline std::uint64_t positions_between(std::span<const std::int64_t> ends) {
  constexpr std::uint64_t kMost = UINT32_MAX;
  std::uint64_t count = 1;
  for (std::size_t i = 0; i < ends.size() / 2; ++i) {
    const auto [low, high] = std::minmax(ends[i], ends[i + ends.size() / 2]);
    count = std::min(kMost, count * (std::min(kMost, zr::span_of(low, high)) + 1));
  }
  return count;
}

}  // namespace zermelo
