#pragma once

#include "engines/game/value_encoding.hpp"
#include "engines/table/table.hpp"

namespace zermelo {

/// A whole game that is solved already, as a source of positions' values.
class TableLookup {
 public:
  using Finder = std::function<std::optional<Value>(KeyView)>;

  TableLookup(const Ruleset& rules, const ValueEncoding& encoding, SymmetryUse symmetry, Finder find, Budget& budget)
      : encoding_(encoding), game_(rules, encoding, symmetry, budget), find_(std::move(find)) {}

  const ValueEncoding& encoding() const { return encoding_; }
  /// Nothing if the position is not among those solved.
  std::optional<Value> value(const Position& position) const;

 private:
  ValueEncoding encoding_;
  CanonicalGame game_;
  Finder find_;
};

/// Unless its symmetries are trusted, a table that only sampled them has them proved or checked now.
std::unique_ptr<TableLookup> lookup_in(std::shared_ptr<const table::Table> table, const Ruleset& rules,
                                       bool trusts_symmetry, Budget& budget);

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
