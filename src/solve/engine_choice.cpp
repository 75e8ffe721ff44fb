#include "solve/engine_choice.hpp"

namespace zermelo {
namespace {

using Method = Plan::Method;

constexpr std::uint64_t kSharesForGrundy = 256;  // a Grundy value is worth waiting some seconds for
constexpr std::uint64_t kFavour = 8;             // how many times the other's share the likelier method gets
constexpr std::uint64_t kFavouredShares = 16;
constexpr std::uint64_t kGlimpse = 64;  // a share divided by this is enough for a small game
constexpr int kMostWholeSolves = 4;
constexpr std::uint64_t kUnlimited = UINT64_MAX;

bool meets(const std::optional<Value>& value, Request request) {
  return value && (request != Request::SearchedDistance || value->distance);
}

}  // namespace

Value EngineChoice::solve(const Position& position, Request request) {
  const auto tries_grundy = [&] { return plan_.tries_grundy && request != Request::SearchedDistance; };
  const auto tries_exhaustive = [&] { return plan_.method != Method::AlphaBeta; };
  const std::uint64_t share = values_.options().first_share;
  const bool starts_with_short_search = std::exchange(plan_.starts_with_short_search, false);

  // 1. A table. One of whole sums has no Grundy values, so it is passed over if those may be had.
  if (!tries_grundy() || !values_.looks_up_sums() || values_.options().table) {
    if (const std::optional<Value> value = values_.look_up(position); meets(value, request)) return *value;
  }
  if (values_.rules().traits().may_be_endless) return try_exhaustive(position, request, kUnlimited).value();
  // 2. The parts' values or a search of bounded depth, if that gave the last answer.
  const bool needs_theory = values_.rules().traits().stuck == Outcome::Win && is_past_search(values_.rules(), position);
  std::optional<Value> value;
  if (std::exchange(plan_.starts_with_theory, false) || needs_theory)
    value = try_theory(position, request, needs_theory ? kUnlimited : share);
  if (!value && starts_with_short_search) value = try_short_search(position, share);
  if (!value && tries_exhaustive()) {
    // 3. One share for the exhaustive engines, which is enough for most games; many more for a Grundy value.
    value = try_exhaustive(position, request, share / kGlimpse);
    if (!value && (request <= Request::Result || values_.theories().has_forms()))
      value = try_theory(position, request, share / kFavour);
    if (!value && is_large_placement(position)) return race(position, request);
    if (!value && tries_exhaustive()) value = try_exhaustive(position, request, share - share / kGlimpse);
    if (!value && tries_exhaustive() && tries_grundy())
      value = try_exhaustive(position, request, kSharesForGrundy * share);
    // 4. A search of bounded depth: even a huge game may end soon.
    if (!value && !tries_grundy()) value = try_short_search(position, share);
  }
  // 5. A race.
  return value ? *value : race(position, request);
}

std::int64_t EngineChoice::solve(const Position& position, Query query) {
  if (query != Query::Grundy) {
    const Request request = query == Query::Distance  ? Request::Distance
                            : query == Query::Outcome ? Request::Outcome
                                                      : Request::Result;
    const std::optional<std::int64_t> known = part_of(solve(position, request), query);
    return known ? *known : solve(position, Request::SearchedDistance).distance.value();
  }
  if (const std::optional<std::int64_t> known = grundy(position)) return *known;
  throw bad_input("this position has no Grundy value: play from it can go round a cycle")
      .note("cycle", values_.grundy_cycle());
}

std::optional<std::int64_t> EngineChoice::grundy(const Position& position) {
  if (const std::optional<Value> value = values_.look_up(position); value && value->grundy) return value->grundy;
  values_.meter().allow_any();
  const std::optional<Value> value = exhaustive_.grundy(position);
  return value ? value->grundy : std::nullopt;
}

Bounds EngineChoice::proved(const Position& position) const {
  const auto& [searched, bounds] = unfinished_;
  return searched.parts == position.parts && searched.turn == position.turn ? bounds : Bounds{};
}

/// If so, it settles on the kernel, which is then far quicker than any other engine.
bool EngineChoice::is_large_placement(const Position& position) {
  constexpr unsigned kManyCells = 20;
  SearchKernel* kernel = values_.search_kernel();
  if (kernel == nullptr || !values_.is_single(position) || !values_.rules().traits().partizan ||
      values_.budget().is_on_trial() || kernel->empty_cells(position.parts[0]).value_or(0) < kManyCells)
    return false;
  values_.alpha_beta(position).use_kernel(*kernel, 0);
  plan_.method = Method::AlphaBeta;
  return true;
}

/// Whether solving everything or pruning is faster cannot be told beforehand, so they take turns, with growing shares.
Value EngineChoice::race(const Position& position, Request request) {
  const Budget& budget = values_.budget();
  const std::uint64_t first_share = values_.options().first_share;
  for (std::uint64_t share = first_share;; share *= 2) {
    const bool is_last_turn =
        plan_.method == Method::Exhaustive || values_.heaps() != nullptr || exhaustive_.has_met_cycle();
    // One part's canonical form takes every position under it, where its outcome takes few.
    const bool is_one_partizan_part = position.parts.size() == 1 && values_.rules().traits().partizan;
    if (const std::optional<Value> value = try_theory(position, request,
                                                      is_last_turn           ? kUnlimited
                                                      : is_one_partizan_part ? share / kFavour
                                                                             : share))
      return *value;
    if (is_last_turn) return without_alpha_beta(position, request);
    if (budget.memory_used() > budget.memory_limit() / 2 && !is_specialised()) plan_.method = Method::AlphaBeta;
    const bool is_unopposed = plan_.method == Method::AlphaBeta;
    if (is_unopposed) values_.forget_exhaustive();
    const bool is_promising =
        !is_unopposed && !is_specialised() && values_.alpha_beta(position).is_promising(values_.search_key(position));
    const std::uint64_t favour = share <= kFavouredShares * first_share ? kFavour : 2;  // the estimate may be wrong
    const auto is_in_kernel = [&] { return values_.alpha_beta(position).has_turned_to_kernel(); };
    std::optional<Value> value =
        try_alpha_beta(position, request,
                       is_unopposed   ? (is_in_kernel() || has_theory(position, request) ? share : kUnlimited)
                       : is_promising ? share * favour
                                      : share / kFavour);
    // A search to the end can go far astray where a win is only a few moves off.
    if (!value && plan_.method != Method::Exhaustive && is_in_kernel())
      value = try_short_search(position, share / kGlimpse);
    // The kernel's table holds only positions that the exhaustive engines would have to solve too, and more slowly.
    if (!value && (is_unopposed || (is_promising && values_.alpha_beta(position).is_thriving_in_kernel()))) continue;
    if (!value) value = try_exhaustive(position, request, is_promising ? share : 2 * share);
    if (value) return *value;
  }
}

std::optional<Value> EngineChoice::try_exhaustive(const Position& position, Request request, std::uint64_t share) {
  values_.meter().allow(share);
  try {
    return exhaustive_.solve(position, std::max(request, Request::Result));
  } catch (const Meter::Spent&) {
    return std::nullopt;
  } catch (const Error& error) {
    if (share == kUnlimited || values_.heaps() != nullptr || !values_.budget().is_out_of_memory(error)) throw;
    if (plan_.method == Method::Race) plan_.method = Method::AlphaBeta;
    return std::nullopt;
  }
}

std::optional<Value> EngineChoice::try_alpha_beta(const Position& position, Request request, std::uint64_t share) {
  const Budget::Activity activity(values_.budget(), "searching");
  if (request != Request::SearchedDistance && !values_.is_single(position))
    request = std::min(request, Request::Result);
  values_.meter().allow(share);
  AlphaBeta& search = values_.alpha_beta(position);
  const Key key = values_.search_key(position);
  try {
    const Value value = search.solve(key, request);
    plan_.method = Method::AlphaBeta;
    return value;
  } catch (const AlphaBeta::Unfit&) {
    plan_.method = Method::Exhaustive;
  } catch (const Meter::Spent&) {  // it keeps what it has proved, for its next turn
  } catch (const Error&) {
    unfinished_ = {position, search.proved(key)};
    throw;
  }
  unfinished_ = {position, search.proved(key)};
  return std::nullopt;
}

bool EngineChoice::has_theory(const Position& position, Request request) {
  return plan_.tries_theory && request != Request::SearchedDistance &&
         (!values_.is_single(position) || is_past_search(values_.rules(), position)) &&
         values_.theories().apply(exhaustive_.has_met_cycle());
}

/// A fault, a cycle or a limit among the parts' values need not stand in the way of a search.
std::optional<Value> EngineChoice::try_theory(const Position& position, Request request, std::uint64_t share) {
  if (!has_theory(position, request)) return std::nullopt;
  const Budget& budget = values_.budget();
  values_.meter().allow(share);
  try {
    const Value value = values_.theories().outcome(position);
    plan_.starts_with_theory = true;
    return value;
  } catch (const Meter::Spent&) {
    if (budget.memory_used() < budget.memory_limit() / 2) return std::nullopt;
  } catch (const Error& error) {
    budget.poll();
    if (error.kind() == ErrorKind::Interrupted || budget.is_on_trial() || is_past_search(values_.rules(), position))
      throw;
  }
  plan_.tries_theory = false;
  values_.theories().forget();
  return std::nullopt;
}

std::optional<Value> EngineChoice::try_short_search(const Position& position, std::uint64_t share) {
  if (values_.rules().traits().scoring || values_.heaps() != nullptr) return std::nullopt;
  std::optional<Value> value;
  values_.meter().allow(share);
  try {
    value = values_.alpha_beta(position).solve_if_near(values_.search_key(position));
  } catch (const Meter::Spent&) {
  } catch (const AlphaBeta::Unfit&) {
  }
  plan_.starts_with_short_search = value.has_value();
  return value;
}

/// A large game with cycles is solved whole, on all threads. That is done again for a position that it did not reach,
/// but not for ever, since each starts afresh.
Value EngineChoice::without_alpha_beta(const Position& position, Request request) {
  plan_.method = Method::Exhaustive;
  values_.forget_alpha_beta();
  const bool must_be_counted = values_.budget().is_on_trial();
  if (exhaustive_.has_met_cycle() && !values_.options().table && plan_.whole_solves < kMostWholeSolves &&
      !values_.look_up(position) && !values_.rules().traits().scoring && !is_specialised() && !must_be_counted) {
    values_.forget_exhaustive();
    ++plan_.whole_solves;
    values_.solve_whole(position, false,
                        values_.merges_images() ? values_.options().symmetry_for_values() : SymmetryUse::None);
    if (const std::optional<Value> value = values_.look_up(position); meets(value, request)) return *value;
  }
  return try_exhaustive(position, request, kUnlimited).value();
}

}  // namespace zermelo
