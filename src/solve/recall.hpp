#pragma once

#include "game/reading.hpp"
#include "table/table.hpp"

namespace zermelo {

/// A whole game that is solved already, as a source of positions' values.
class Recall {
 public:
  using Finder = std::function<std::optional<Value>(KeyView)>;

  Recall(const Ruleset& rules, const Reading& reading, bool use_symmetry, Finder find, Budget& budget)
      : reading_(reading), read_(rules, reading, use_symmetry, budget), find_(std::move(find)) {}

  const Reading& reading() const { return reading_; }
  /// Nothing if the position is not among those solved.
  std::optional<Value> value(const Position& position) const;

 private:
  Reading reading_;
  ReadGame read_;
  Finder find_;
};

std::unique_ptr<Recall> recall_from(std::shared_ptr<const table::Table> table, const Ruleset& rules, Budget& budget);

/// A sum's value from its parts' Grundy values; nothing if one has none.
template <class PartValue>
std::optional<Value> sum_of(const std::vector<Key>& parts, PartValue value_of) {
  std::int64_t sum = 0;
  for (const Key& part : parts) {
    const std::optional<Value> value = value_of(part);
    if (!value || parts.size() == 1) return value;
    sum ^= value->grundy.value();
  }
  return value_of_grundy(sum);
}

}  // namespace zermelo
