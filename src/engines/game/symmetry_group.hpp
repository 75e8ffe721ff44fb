#pragma once

#include <array>
#include <vector>

#include "engines/game/key_map.hpp"
#include "engines/game/symmetry_tables.hpp"

namespace zermelo {

/// The group that a ruleset's symmetries generate. A class of positions is represented by its least key.
class SymmetryGroup {
 public:
  SymmetryGroup(Ruleset& rules, Budget& budget);

  /// True if the group is held as tables, which makes `least` available.
  bool is_tabulated() const { return tables_.has_value(); }
  static constexpr std::size_t kSmallOrder = 8;
  bool is_small() const { return tables_ && tables_->order() <= kSmallOrder; }
  /// Replaces short keys by their representatives.
  void least(Word* keys, std::size_t count) const {
    if (tables_) tables_->take_least(keys, count);
  }

  /// Appends the representative of `key`, which lies outside `out`.
  void append_representative(KeyView key, Buffer<Word>& out);
  /// Every position that the symmetries reach from `key`, itself first. Valid until the next call.
  KeyRun orbit(KeyView key);
  /// Whether some orbit so far had a map that is not one-to-one, so that a representative may not lead back.
  bool has_met_one_way_map() const { return has_met_one_way_map_; }

 private:
  KeyView walk_to_representative(KeyView key);
  std::size_t find_or_add_last_image(std::size_t start);

  Ruleset& rules_;
  Budget& budget_;
  std::optional<SymmetryTables> tables_;
  KeyMap recent_;  // short keys' representatives plus 1, where orbits must be walked

  Buffer<Word> orbit_;
  Buffer<std::size_t> starts_;
  Buffer<std::size_t> slots_;     // a hash table over a large orbit: a member's number plus 1
  Buffer<std::size_t> arrivals_;  // for each member, how many images it is
  Key current_;
  bool reversible_ = true;
  bool has_met_one_way_map_ = false;
};

}  // namespace zermelo
