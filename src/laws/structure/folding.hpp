#pragma once

#include "laws/structure/reduction.hpp"

namespace zermelo::guess {

/// The value at a point like those of a table, if it is within reach.
using ValueAt = std::function<std::optional<std::int64_t>(const Point&)>;

/// The value of a list follows from its first or its last item, and the value of the rest. Then only that step is
/// sought, and the law folds it over the list.
std::optional<Reduction> fold_of(SweepRunner& runner, const ValueTable& table, const ValueAt& value_at);

/// What was `found` and the laws of the fold, simplest first.
laws::Findings with_folds(laws::Findings found, const std::optional<Reduction>& fold,
                          const laws::SearchOptions& options);

}  // namespace zermelo::guess
