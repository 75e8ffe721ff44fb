#pragma once

#include "laws/synthesis/features.hpp"

namespace zermelo::laws {

/// A few features, ascending.
using Shortlist = std::vector<std::size_t>;

struct Selected {
  Shortlist features;
  Shortlist by_parity;  // those of them of which only the parity is needed
};

struct Selection {
  std::vector<std::vector<Selected>> sets;  // for each target
  Shortlist promising;                      // those that told most, whether or not any set determines the value
};

/// For each of some targets, which have a value for each row of the table: sets of `candidates` that determine it at
/// `rows`, so that two rows which agree on a set agree on the value. The most promising come first. `breadth` is how
/// many sets are built upon at each size.
Selection select_features(const Features& features, const Shortlist& candidates, std::span<const std::size_t> rows,
                          const std::vector<List>& targets, std::size_t breadth, Budget& budget);

/// A feature and a multiple of it that leave far less to explain, once they are taken from the value.
std::optional<std::pair<std::size_t, Int>> main_term_of(const Features& features, const List& values);

/// Sets of two or three features of which, on the features' own sample, the value is a signed sum; or if there are only
/// two values, the parity of their sum. No part of such a set need show any sign of it.
std::vector<Shortlist> summands_of(const Features& features, const List& values);

}  // namespace zermelo::laws
