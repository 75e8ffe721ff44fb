#pragma once

#include "base/budget.hpp"

namespace zermelo {

/// The one parallel loop. It runs pieces of work on a budget's threads. None is started until there is work
/// to share.
class Workers {
 public:
  /// Gets the number of a piece, and that of the thread, which is below `count()`.
  using Piece = std::function<void(std::size_t piece, std::size_t worker)>;

  explicit Workers(const Budget& budget) : budget_(budget) {}

  std::size_t count() const { return budget_.threads(); }

  /// Starts the pieces in order and waits for them. If some throw, the lowest one's exception is thrown, so that a
  /// fault is reported the same way on any number of threads.
  void run(std::size_t pieces, const Piece& piece);

 private:
  const Budget& budget_;
};

/// Makes a shared number no greater than `value`.
inline void lower_to(std::atomic<std::uint64_t>& shared, std::uint64_t value) {
  for (std::uint64_t seen = shared; value < seen && !shared.compare_exchange_weak(seen, value);) {
  }
}

}  // namespace zermelo
