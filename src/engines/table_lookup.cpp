#include "engines/table_lookup.hpp"

namespace zermelo {
namespace {

void check_every_class(const table::Table& table, const Ruleset& rules, Budget& budget) {
  const Budget::Activity activity(budget, "checking the table's symmetries");
  const CanonicalGame checked(rules, table.description().encoding, SymmetryUse::Checked, budget);
  table::BlockCodec codec(budget);
  table::Entries entries(budget);
  Expansion moves(budget);
  for (std::size_t block = 0; block < table.file().block_count(); ++block) {
    table.file().read(block, codec, entries);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (!checked.is_position(entries.keys[i]))
        throw table::Damage(table.file().path(), "an entry is no position of its game");
      moves.clear();
      checked.game().expand(entries.keys[i].begin(), 1, moves);
    }
    budget.advance(entries.size());
  }
}

}  // namespace

std::optional<Value> TableLookup::value(const Position& position) const {
  if (!encoding_.algebra().adds_parts && !encoding_.bags && position.parts.size() != 1) return std::nullopt;
  return sum_of(game_.keys_of(position), find_);
}

std::unique_ptr<TableLookup> lookup_in(std::shared_ptr<const table::Table> table, const Ruleset& rules,
                                       bool trusts_symmetry, Budget& budget) {
  const table::Description& description = table->description();
  const std::vector<ValueEncoding> encodings =
      ValueEncoding::of(rules.traits(), {description.encoding.bags ? std::vector<Key>() : std::vector<Key>(1)}, false);
  if (std::ranges::count(encodings, description.encoding) == 0)
    throw table::Damage(table->file().path(), "its kind of value does not suit its rules");
  const SymmetryUse symmetry = description.settings.no_symmetry ? SymmetryUse::None
                               : trusts_symmetry                ? SymmetryUse::Trusted
                                                                : SymmetryUse::Checked;
  if (symmetry == SymmetryUse::Checked && rules.symmetry_count() > 0 && description.symmetry != table::Grounds::Sound &&
      !rules.are_symmetries_proved())
    check_every_class(*table, rules, budget);
  const auto find = [table = std::move(table), prober = std::make_shared<table::Prober>(budget)](KeyView key) {
    const std::optional<std::uint64_t> stored = prober->find(table->file(), key);
    return stored ? std::optional(table->description().encoding.algebra().value_of(*stored)) : std::nullopt;
  };
  return std::make_unique<TableLookup>(rules, description.encoding, symmetry, find, budget);
}

}  // namespace zermelo
