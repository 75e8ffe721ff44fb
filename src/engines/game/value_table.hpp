#pragma once

#include <span>

#include "base/error.hpp"
#include "language/value.hpp"

namespace zermelo {

/// Points and one value at each.
struct ValueTable {
  std::vector<std::string> names;
  Query query = Query::Outcome;
  std::vector<Datum> cells = {};  // the points, one after another
  std::vector<std::int64_t> values = {};
  std::optional<Error> stopped = {};     // the limit that ended the sweep early
  std::vector<std::string> labels = {};  // if there are any, the values index them

  std::string text(std::int64_t value) const {
    return labels.empty() ? value_text(query, value) : labels[static_cast<std::size_t>(value)];
  }
  std::size_t size() const { return values.size(); }
  std::span<const Datum> point(std::size_t row) const { return {cells.data() + row * names.size(), names.size()}; }
  void add(std::span<const Datum> point, std::int64_t value) {
    cells.insert(cells.end(), point.begin(), point.end());
    values.push_back(value);
  }
};

}  // namespace zermelo
