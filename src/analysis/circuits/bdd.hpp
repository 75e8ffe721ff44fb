#pragma once

#include <functional>

#include "base/buffer.hpp"

namespace zermelo::symbolic {

/// Reduced ordered binary decision diagrams: equal functions are the same node. Past a limit on their number it throws
/// Unsupported.
class Bdds {
 public:
  using Id = std::uint32_t;
  static constexpr Id kFalse = 0;
  static constexpr Id kTrue = 1;

  struct Node {
    std::uint32_t variable;
    Id low;
    Id high;
  };

  static constexpr std::uint64_t kMostChoices = 1 << 25;

  explicit Bdds(Budget& budget, std::uint64_t most_choices = kMostChoices);

  Id variable(std::uint32_t index) { return make({index, kFalse, kTrue}); }
  Id choose(Id condition, Id then, Id otherwise);
  Id both(Id a, Id b) { return choose(a, b, kFalse); }
  Id either(Id a, Id b) { return choose(a, kTrue, b); }
  Id negation(Id a) { return choose(a, kFalse, kTrue); }
  bool implies(Id a, Id b) { return choose(a, b, kTrue) == kTrue; }
  /// False if `work` would take more than this many steps, or finds something Unsupported.
  bool attempt(std::uint64_t steps, const std::function<void()>& work);
  Node operator[](Id id) const { return nodes_[id]; }

 private:
  struct Choice {
    Id condition;
    Id then;
    Id otherwise;
    Id result;
  };

  Id make(Node node);
  Id& slot_of(Node node);

  Buffer<Node> nodes_;
  Buffer<Id> slots_;
  Buffer<Choice> recent_;
  std::uint64_t most_choices_;
  std::uint64_t steps_ = 0;
};

}  // namespace zermelo::symbolic
