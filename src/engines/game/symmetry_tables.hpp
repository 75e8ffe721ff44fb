#pragma once

#include <optional>
#include <vector>

#include "base/simd/loops.hpp"
#include "engines/game/ruleset.hpp"

namespace zermelo {

/// Every member of a small group of symmetries, as tables of what a few digits of a short key add to its image.
class SymmetryTables {
 public:
  /// Nothing unless the rules have `separate_digits`, and their symmetries make a small group.
  static std::optional<SymmetryTables> of(Ruleset& rules, Budget& budget);

  std::size_t order() const { return order_; }
  /// Replaces each key by the least of its images.
  void take_least(Word* keys, std::size_t count) const {
    if (images_ > 0)
      simd::loops_for(count * chunks_.size() * images_)
          .take_least_images(tables_.data() + padding_, chunks_.data(), chunks_.size(), images_, keys, count);
  }

 private:
  std::size_t order_ = 0;
  std::vector<simd::Chunk> chunks_;
  std::size_t images_ = 0;
  std::size_t padding_ = 0;  // before the tables, so that they start a cache line
  std::vector<Word> tables_;
};

}  // namespace zermelo
