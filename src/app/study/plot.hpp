#pragma once

#include "app/study/tabulate.hpp"

namespace zermelo {

/// Values against one number, as SVG. `sample` gives the number and the value of each of `count` points.
struct Scatter {
  std::string title;
  std::string x_name;
  Query query = Query::Grundy;
  std::uint64_t count = 0;
  std::function<std::pair<std::int64_t, std::int64_t>(std::uint64_t)> sample;
};
std::string svg_of(const Scatter& scatter);

/// Where a scatter plot puts the numbers that are swept: by their size, or each one step after the last.
enum class Spacing : std::uint8_t { ToScale, Even };

/// A scatter plot for one swept name, and a heat map for two. The explorer shows the same picture.
std::string svg_of(const ValueTable& table, const std::string& title, Spacing spacing = Spacing::ToScale);

}  // namespace zermelo
