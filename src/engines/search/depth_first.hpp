#pragma once

#include <vector>

#include "engines/game/algebras.hpp"
#include "engines/game/key_map.hpp"
#include "engines/search/genus_algebra.hpp"

namespace zermelo {

/// Solves everything under a position, children first, and keeps every value. Its stack is on the heap, and when that
/// grows large it keeps only the path and makes the moves again on the way back.
template <class Algebra>
class DepthFirst {
 public:
  DepthFirst(Game& game, Algebra algebra, KeyMap& solved, Budget& budget);

  DepthFirst(const DepthFirst&) = delete;
  DepthFirst& operator=(const DepthFirst&) = delete;
  ~DepthFirst() { budget_.explain("general depth-first search", opened_); }

  /// The code of a canonical key, or kReachesCycle.
  Code solve(KeyView root);
  /// The last cycle that was met: positions in order of play, the first repeated at the end; an empty key stands for
  /// those left out. Empty if the search stopped at a position that was already known to lead to a cycle.
  const std::vector<Key>& cycle() const { return cycle_; }
  const Algebra& algebra() const { return algebra_; }

 private:
  bool search(KeyView root);
  void descend(KeyView key);
  void open();
  void close();
  void leave_path(Code mark);
  void record_cycle(KeyView repeated);
  KeyView top() const { return KeyView(path_.end() - 1 - path_.back()); }

  Game& game_;
  Algebra algebra_;
  KeyMap& solved_;
  Budget& budget_;
  bool annotated_;

  Buffer<Word> path_;             // each key, followed by its length
  Expansion moves_;               // of the last positions on the path
  Buffer<Code> codes_;            // beside `moves_.words`
  Buffer<std::size_t> unsolved_;  // offsets in `moves_.words`
  std::size_t stack_limit_;
  std::uint64_t opened_ = 0;
  std::vector<Key> cycle_;
};

extern template class DepthFirst<OutcomeAlgebra>;
extern template class DepthFirst<GrundyAlgebra>;
extern template class DepthFirst<MarginAlgebra>;
extern template class DepthFirst<GenusAlgebra>;

}  // namespace zermelo
