#include "language/checking/error_list.hpp"

#include <algorithm>
#include <utility>

#include "language/limits.hpp"

namespace zermelo::lang {
namespace {

std::pair<int, int> place_of(const Error& error) {
  return error.mark() ? std::pair(error.mark()->line, error.mark()->column) : std::pair(0, 0);
}

}  // namespace

void ErrorList::add(const Error& error) {
  constexpr std::size_t kWorthReadingOn = 10 * kMostErrors;
  if (error.kind() != ErrorKind::BadInput || is_full_) throw Error(error);
  const auto later = std::ranges::lower_bound(errors_, place_of(error), {}, place_of);
  if (later == errors_.end() || place_of(*later) != place_of(error)) errors_.insert(later, error);
  is_full_ = errors_.size() >= kWorthReadingOn;
  if (is_full_) throw_if_any();
}

void ErrorList::throw_if_any() {
  if (errors_.empty()) return;
  const std::vector<Error> errors = std::exchange(errors_, {});
  Error all = errors[0];
  for (std::size_t i = 1; i < std::min(errors.size(), kMostErrors); ++i) all.follow_with(errors[i]);
  throw std::move(all);
}

}  // namespace zermelo::lang
