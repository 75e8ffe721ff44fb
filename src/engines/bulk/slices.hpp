#pragma once

#include <map>
#include <mutex>

#include "base/workers.hpp"
#include "engines/game/digit_numbering.hpp"

namespace zermelo::bulk {

/// The un-moves of a game of two fields, of which every move keeps one, in its own place or the other's. The positions
/// with one value of the kept field are a slice. Many slices often have the same moves, and each such graph is stored
/// once. Nothing is assumed: every position is expanded.
class Slices {
 public:
  /// Within a slice: for each value that a move gives the changed field, the values that it may have had.
  struct Unmoves {
    Buffer<std::uint32_t> starts;
    Buffer<std::uint32_t> parents;
  };
  /// Gets a slice's number, a thread's, and what `expand` says of each of its positions. It runs on all threads.
  using Visit = std::function<void(std::size_t slice, std::size_t worker, const Expansion&)>;

  /// Null unless some sampled moves suggest such a game.
  static std::unique_ptr<Slices> guess(const Ruleset& rules, Budget& budget);

  /// False if a move does not keep the field after all, or too few slices are alike.
  bool find_unmoves(Workers& workers, const Visit& visit);

  std::size_t count() const { return fields_[kept_].numbering.count(); }
  std::size_t size() const { return fields_[1 - kept_].numbering.count(); }
  /// Whether the fields change places, so that a position is a child in the slice that its own index numbers.
  bool swaps() const { return swaps_; }
  const Unmoves& unmoves(std::size_t slice) const { return *unmoves_[slice]; }
  /// Its slice times `size`, plus its index there.
  std::size_t place_of(KeyView key) const;

 private:
  struct Field {
    DigitNumbering numbering;  // of its bits, moved to the lowest
    unsigned shift;
    Word mask;

    Word bits_in(Word key) const { return key >> shift & mask; }
  };

  Slices(const Ruleset& rules, std::array<Field, 2> fields, Budget& budget)
      : rules_(rules), budget_(budget), fields_(std::move(fields)) {}

  bool keeps(Word parent, Word child) const;
  /// `moves` is where each position's moves end, and then each move's changed bits. Null if there is no room.
  const Unmoves* unmoves_for(const std::vector<std::uint32_t>& moves);

  const Ruleset& rules_;
  Budget& budget_;
  std::array<Field, 2> fields_;
  std::size_t kept_ = 0;
  bool swaps_ = false;
  std::vector<const Unmoves*> unmoves_;

  std::mutex mutex_;
  std::map<std::string, Unmoves, std::less<>> graphs_;  // by the bytes of their moves
  std::size_t graph_bytes_ = 0;
};

}  // namespace zermelo::bulk
