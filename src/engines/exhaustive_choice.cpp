#include "engines/exhaustive_choice.hpp"

namespace zermelo {
namespace {

constexpr std::uint64_t kCheapMoves = 1 << 24;
constexpr std::uint64_t kShortGame = 16;

// A search for the distance in a sum is tried only if it may take fewer moves than this; and once one has been given
// up, only if it is quick, so that following a line of play never stalls.
constexpr double kMovesWithinReach = 2e9;
constexpr double kMovesOfAQuickSearch = 1e5;

}  // namespace

/// The general engines work until the kernels are worth compiling, and again whenever those have no answer.
template <class Kernel, class General>
std::optional<Value> ExhaustiveChoice::by_kernel_or_general(Kernel kernel, General general) {
  Meter& meter = values_.meter();
  while (Kernels* kernels = values_.kernels()) {
    if (std::optional<Value> value = kernel()) return value;
    const std::uint64_t left = meter.left();
    const std::uint64_t share = std::min(left, kernels->patience());
    const auto account = [&] {
      const std::uint64_t used = share - meter.left();
      kernels->note_general_work(used);
      meter.allow(left - used);
    };
    meter.allow(share);
    try {
      std::optional<Value> value = general();
      account();
      return value;
    } catch (const Meter::Spent&) {
      account();
      if (share == left) throw;
    }
  }
  return general();
}

Value ExhaustiveChoice::solve(const Position& position, Request request) {
  const auto general = [&] {
    const bool by_mex = may_have_grundy() && request != Request::SearchedDistance;
    const std::optional<Value> value = by_mex ? by_parts(position, request != Request::Result) : std::nullopt;
    return value ? *value : values_.by_minimax(position);
  };
  return by_kernel_or_general([&] { return by_kernels(position, request); }, general).value();
}

std::optional<Value> ExhaustiveChoice::grundy(const Position& position) {
  return by_kernel_or_general([&] { return by_kernel(position, Query::Grundy, true); },
                              [&] { return by_parts(position, false); });
}

/// A kernel works out one kind of value, so everything may take two.
std::optional<Value> ExhaustiveChoice::by_kernels(const Position& position, Request request) {
  if (request != Request::Everything || values_.rules().traits().scoring)
    return by_kernel(position, request == Request::Result ? Query::Outcome : Query::Distance, true);
  std::optional<Value> grundy;
  if (may_have_grundy()) {
    grundy = by_kernel(position, Query::Grundy, false, Query::Distance);
    if (!grundy && plan_.tries_grundy) return std::nullopt;
    if (grundy && !values_.is_single(position)) return grundy;
    if (grundy && values_.kernels()->is_a_sum()) return unless_distance_is_in_reach(position, *grundy);
  }
  std::optional<Value> value = by_kernel(position, Query::Distance, false);
  // Without a Grundy value from the kernel, only the general search can tell whether this position has one.
  if (value && may_have_grundy() && !grundy) grundy = by_parts(position, false);
  if (value && grundy) value->grundy = grundy->grundy;
  return value;
}

std::optional<Value> ExhaustiveChoice::by_kernel(const Position& position, Query query, bool takes_plain_search,
                                                 std::optional<Query> next) {
  const bool is_sum = position.parts.size() != 1;
  if (is_sum && (!may_have_grundy() || query == Query::Distance)) return std::nullopt;
  const Kernels::Request request{is_sum ? Query::Grundy : query, has_met_cycle(), takes_plain_search,
                                 !values_.merges_images(),
                                 is_sum || values_.rules().traits().splits ? std::nullopt : next};
  return sum_of(position.parts, [&](const Key& part) { return values_.by_kernel(request, part); });
}

/// The rules have turned out to be a sum, and only a search of it whole gives its distance. Nothing if that is to be
/// done.
std::optional<Value> ExhaustiveChoice::unless_distance_is_in_reach(const Position& position, Value value) {
  const double most = plan_.searches_large_sums ? kMovesWithinReach : kMovesOfAQuickSearch;
  if (values_.kernels()->moves_to_search(position.parts[0], most) < most) return std::nullopt;
  plan_.searches_large_sums = false;
  return value;
}

/// Sprague-Grundy: each part by itself.
std::optional<Value> ExhaustiveChoice::by_parts(const Position& position, bool wants_distance) {
  return sum_of(position.parts, [&](const Key& part) {
    std::optional<Value> value = by_heap_sequence(part, wants_distance && position.parts.size() == 1);
    if (!value) value = values_.by_mex(part);
    plan_.tries_grundy = plan_.tries_grundy && value;
    return value;
  });
}

/// Nothing if following the moves is the better way: it finds the distance too, and skips heaps that play cannot reach.
std::optional<Value> ExhaustiveChoice::by_heap_sequence(KeyView part, bool wants_distance) {
  heaps::Sequence* heaps = values_.heaps();
  if (heaps == nullptr || !part.is_short()) return std::nullopt;
  const std::uint64_t heap = part.head();
  const HeapRule& rule = heaps->rule();
  const bool is_subtraction = rule.family == HeapRule::Family::Subtraction;
  const std::uint64_t longest_game = is_subtraction ? heap / rule.takes[0] : UINT64_MAX;
  const bool is_cheap = is_subtraction && heap <= kCheapMoves / rule.takes.size();
  if (is_cheap ? wants_distance : longest_game <= kShortGame && !heaps->knows(heap)) return std::nullopt;
  if (!heaps->reach(heap) && longest_game > kCheapMoves) throw heaps->out_of_reach(heap);
  if (!heaps->knows(heap) || (wants_distance && is_subtraction && !heaps->period())) return std::nullopt;
  return value_of_grundy(heaps->grundy(heap));
}

}  // namespace zermelo
