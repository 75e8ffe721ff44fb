#include "engines/cgt/genus.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace zermelo::cgt {

/// A move in an added heap of two leaves one fewer, and perhaps a heap of one, which flips the lowest bit.
MisereTerms misere_mex(const std::vector<const MisereTerms*>& options) {
  std::size_t settled = 1;
  for (const MisereTerms* option : options) settled = std::max(settled, option->terms.size());
  MisereTerms result;
  std::vector<std::int64_t>& terms = result.terms;
  std::vector<bool> reached;
  for (std::size_t twos = 0; twos < settled + 2 || terms[twos - 1] != terms[twos - 3]; ++twos) {
    reached.assign(options.size() + 3, false);
    const auto reach = [&](std::int64_t value) {
      if (value < std::ssize(reached)) reached[static_cast<std::size_t>(value)] = true;
    };
    for (const MisereTerms* option : options) reach((*option)[twos]);
    reach(twos > 0 ? terms.back() : options.empty() ? 0 : INT64_MAX);
    if (twos > 0) reach(terms.back() ^ 1);
    terms.push_back(std::find(reached.begin(), reached.end(), false) - reached.begin());
  }
  result.shorten();
  return result;
}

std::string Genus::text() const {
  std::vector<std::int64_t> shown = misere.terms;
  shown.push_back(misere[shown.size()]);
  return std::ranges::max(shown) < 10 ? fmt::format("{}^{}", normal, fmt::join(shown, ""))
                                      : fmt::format("{}^({})", normal, fmt::join(shown, ","));
}

}  // namespace zermelo::cgt
