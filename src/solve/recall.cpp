#include "solve/recall.hpp"

namespace zermelo {

std::optional<Value> Recall::value(const Position& position) const {
  if (reading_.kind != Reading::Kind::Grundy && !reading_.bags && position.parts.size() != 1) return std::nullopt;
  return sum_of(read_.keys_of(position), find_);
}

std::unique_ptr<Recall> recall_from(std::shared_ptr<const table::Table> table, const Ruleset& rules, Budget& budget) {
  const table::Description& description = table->description();
  const std::vector<Reading> readings =
      Reading::of(rules.traits(), {description.reading.bags ? std::vector<Key>() : std::vector<Key>(1)}, false);
  if (std::ranges::count(readings, description.reading) == 0)
    throw table::Damage(table->file().path(), "its kind of value does not suit its rules");
  const auto find = [table = std::move(table), prober = std::make_shared<table::Prober>(budget)](KeyView key) {
    const std::optional<std::uint64_t> stored = prober->find(table->file(), key);
    return stored ? std::optional(table->description().reading.value_of(*stored)) : std::nullopt;
  };
  return std::make_unique<Recall>(rules, description.reading, !description.recipe.no_symmetry, find, budget);
}

}  // namespace zermelo
