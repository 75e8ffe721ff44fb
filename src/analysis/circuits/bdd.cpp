#include "analysis/circuits/bdd.hpp"

#include "analysis/symbolic/domain.hpp"

namespace zermelo::symbolic {
namespace {

constexpr std::uint32_t kNoVariable = UINT32_MAX;
constexpr std::size_t kFirstSlots = 1 << 10;

std::size_t mixed(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  return (a * 0x9e3779b97f4a7c15 + b * 0xc2b2ae3d27d4eb4f + c * 0x165667b19e3779f9) >> 32;
}

}  // namespace

Bdds::Bdds(Budget& budget, std::uint64_t most_choices)
    : nodes_(budget), slots_(budget, kFirstSlots), recent_(budget, kFirstSlots / 4), most_choices_(most_choices) {
  nodes_.push_back({kNoVariable, kFalse, kFalse});
  nodes_.push_back({kNoVariable, kTrue, kTrue});
}

Bdds::Id& Bdds::slot_of(Node node) {
  for (std::size_t at = mixed(node.variable, node.low, node.high);; ++at) {
    Id& slot = slots_[at & (slots_.size() - 1)];
    const Node& held = nodes_[slot];
    if (slot == 0 || (held.variable == node.variable && held.low == node.low && held.high == node.high)) return slot;
  }
}

Bdds::Id Bdds::make(Node node) {
  if (node.low == node.high) return node.low;
  if (2 * nodes_.size() > slots_.size()) {
    slots_ = Buffer<Id>(nodes_.budget(), 2 * slots_.size());
    recent_ = Buffer<Choice>(nodes_.budget(), slots_.size() / 4);
    for (Id id = kTrue + 1; id < nodes_.size(); ++id) slot_of(nodes_[id]) = id;
  }
  Id& slot = slot_of(node);
  if (slot != 0) return slot;
  nodes_.push_back(node);
  return slot = static_cast<Id>(nodes_.size() - 1);
}

bool Bdds::attempt(std::uint64_t steps, const std::function<void()>& work) {
  const std::uint64_t most = std::exchange(most_choices_, std::min(most_choices_, steps_ + steps));
  bool has_finished = true;
  try {
    work();
  } catch (const Unsupported&) {
    has_finished = false;
  }
  most_choices_ = most;
  return steps_ > most ? throw Unsupported{"so large a function"} : has_finished;
}

Bdds::Id Bdds::choose(Id condition, Id then, Id otherwise) {
  if (then == condition) then = kTrue;
  if (otherwise == condition) otherwise = kFalse;
  if (condition == kTrue || then == otherwise) return then;
  if (condition == kFalse) return otherwise;
  if (then == kTrue && otherwise == kFalse) return condition;
  const auto recent = [&]() -> Choice& { return recent_[mixed(condition, then, otherwise) & (recent_.size() - 1)]; };
  if (const Choice& last = recent(); last.condition == condition && last.then == then && last.otherwise == otherwise)
    return last.result;
  if (++steps_ > most_choices_) throw Unsupported{};
  nodes_.budget().poll();
  const std::uint32_t top = std::min({nodes_[condition].variable, nodes_[then].variable, nodes_[otherwise].variable});
  const auto side = [&](Id Node::*child) {
    const auto of = [&](Id id) { return nodes_[id].variable == top ? nodes_[id].*child : id; };
    return choose(of(condition), of(then), of(otherwise));
  };
  const Id result = make({top, side(&Node::low), side(&Node::high)});
  recent() = {condition, then, otherwise, result};
  return result;
}

}  // namespace zermelo::symbolic
