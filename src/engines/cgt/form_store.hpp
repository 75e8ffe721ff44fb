#pragma once

#include <array>
#include <bit>
#include <deque>
#include <mutex>

#include "base/buffer.hpp"
#include "engines/cgt/dyadic.hpp"

// The theory of short games under normal play. It knows nothing of rules or engines. Theorems go by their names in
// Siegel's "Combinatorial Game Theory".
namespace zermelo::cgt {

/// A canonical form in some FormStore. Two games are equal exactly if their forms are.
using Form = std::uint32_t;
constexpr Form kZero = 0;

enum Side : std::uint8_t { kLeft, kRight };
constexpr std::array kSides{kLeft, kRight};
inline Side other(Side side) { return side == kLeft ? kRight : kLeft; }

/// By Side.
using Options = std::array<std::vector<Form>, 2>;

/// A number, plus a multiple of up, plus a nimber. These are closed under addition, and need no options to be compared.
struct NumberUpStar {
  Dyadic number;
  std::int64_t ups = 0;
  std::int64_t nimber = 0;

  bool operator==(const NumberUpStar& other) const = default;
};

/// Holds each canonical form once. All threads may use it.
class FormStore {
 public:
  /// No form has more levels of options above its numbers, ups and nimbers. That bounds every recursion here.
  static constexpr std::uint32_t kMostLevels = 4096;

  struct Node {
    std::array<Dyadic, 2> stops;  // by Side
    std::int64_t ups;
    std::int64_t nimber;  // of a NumberUpStar; otherwise the greatest in any of its positions
    std::uint64_t birthday;
    const Form* options;  // Left's and then Right's; those of a NumberUpStar are made when they are first wanted
    std::array<std::uint32_t, 2> counts;
    std::uint32_t levels;  // 0 for a NumberUpStar
    bool is_all_small;

    bool is_number_up_star() const { return levels == 0; }
    bool is_number() const { return levels == 0 && ups == 0 && nimber == 0; }
    NumberUpStar parts() const { return {stops[kLeft], ups, nimber}; }
  };

  explicit FormStore(Budget& budget);

  Budget& budget() const { return budget_; }
  std::uint32_t size() const { return size_; }
  const Node& operator[](Form form) const { return node(form); }
  std::span<const Form> options(Form form, Side side);

  Form intern(const NumberUpStar& parts);
  /// The options are those of a canonical form that is not a number. They are left sorted.
  Form intern(Options& options);

  static Error too_deep();

 private:
  static constexpr unsigned kFirstChunkBits = 6;
  static constexpr std::size_t kShards = 16;

  struct Shard {
    struct Slot {
      std::uint32_t hash;
      Form form;  // plus 1
    };

    explicit Shard(Budget& budget) : slots(budget) {}
    const Form* keep(const Options& options);
    void grow();

    std::mutex mutex;
    Buffer<Slot> slots;
    std::size_t count = 0;
    std::vector<Buffer<Form>> lists;  // never moved, so that other threads may read them
  };

  /// Each chunk is twice the size of the one before.
  Node& node(Form form) const {
    const std::uint64_t place = std::uint64_t{form} + (1U << kFirstChunkBits);
    return chunks_[std::bit_width(place) - kFirstChunkBits - 1][place - std::bit_floor(place)];
  }
  template <class Matches, class Make>
  Form find_or_add(std::uint64_t hash, Matches matches, Make make);
  Form add(const Node& made);
  Options options_of(const NumberUpStar& parts);
  std::optional<NumberUpStar> recognise(const Options& options) const;

  Budget& budget_;
  std::deque<Shard> shards_;
  std::mutex growing_;
  std::vector<Buffer<Node>> owned_;
  std::array<Node*, 32> chunks_{};
  std::atomic<std::uint32_t> size_ = 0;
};

}  // namespace zermelo::cgt
