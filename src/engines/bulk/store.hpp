#pragma once

#include "engines/bulk/column.hpp"
#include "engines/bulk/tier_files.hpp"

namespace zermelo::bulk {

/// Codes from this one up stand for a position of the open tier: they hold its index, not its value.
constexpr Code kReference = ~Code{0} << 32;

constexpr std::size_t kLargestTier = (std::size_t{1} << 32) - 2;  // in one process
constexpr unsigned kOwnerBits = 20;

inline std::size_t owner_in(Word route) { return route & zr::low_bits(kOwnerBits); }

inline void check_tier_size(std::size_t size) {
  if (size > kLargestTier)
    throw limit_reached("a tier of this game is over the size limit of 2^32 positions for one process");
}

/// Holds this process's positions. It first finds them all; then one tier at a time is open, from the last to the
/// first. The open tier's positions are numbered in key order.
class Store {
 public:
  virtual ~Store() = default;

  /// Returns the tiers, ascending.
  virtual std::vector<TierId> discover() = 0;
  /// For each key, a word whose low kOwnerBits number the process that holds it.
  virtual void route(const Word* keys, std::size_t count, Word* routes) const = 0;
  /// Whether the rest of a route says where the key is. Then, among several processes, `find` takes routes for keys.
  virtual bool finds_by_route() const { return false; }

  /// Returns the column for its values.
  virtual Column& open(TierId tier) = 0;
  /// `indices` had best ascend.
  virtual void append_keys(std::span<const std::uint32_t> indices, Buffer<Word>& keys) const = 0;
  /// The codes of keys of the open tier or later ones. With `refer`, the former get references.
  virtual void find(const Word* keys, std::size_t count, bool refer, Code* codes, std::size_t worker) = 0;
  /// Whether this process has a copy of every other's solved tiers, and knows the indices in their open ones.
  virtual bool has_copies() const { return false; }
  /// If so: `find` for any keys, with references as in Evaluation::Pass. Without `refer`, the open tier is all kUnseen.
  virtual void find_in_copies(const Word* /*keys*/, std::size_t /*count*/, bool /*refer*/, Code* /*codes*/,
                              std::size_t /*worker*/) {}
  virtual void close() = 0;

  /// Once all is solved: a stored value, or nothing if the key was not found.
  virtual std::optional<std::uint64_t> look_up(KeyView key) = 0;
};

/// Flat arrays over the ranks of a game's digits: a little over two bytes for each, reachable or not.
std::unique_ptr<Store> make_dense_store(Context& context);
constexpr double kBytesForEachRank = 2.25;
constexpr std::size_t kMostDenseTiers = 255;

/// Sorted keys with a hash index, about 16 bytes for each short one, for only the tiers that are in use. The others are
/// on disk.
std::unique_ptr<Store> make_hashed_store(Context& context, TierFiles& files);

}  // namespace zermelo::bulk
