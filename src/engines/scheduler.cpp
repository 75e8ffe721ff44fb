// Each method has a clock that runs with its counted work, and the one whose clock is earliest has the next turn. A
// turn at least doubles the method's work, so that little is lost by stopping and going on.
//
// The exhaustive engines start first, since they finish most games at once. A method that the game's shape favours
// then gets most of the work, so the whole is within 3 times the work of the favourite alone, plus twice the head
// start. The others still get a fraction, unless they are known to do worse: a wrong estimate is a delay, and not a
// failure.

#include "engines/scheduler.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

// What a unit of work costs on a method's clock.
constexpr std::uint64_t kFavoured = 1;
constexpr std::uint64_t kSecond = 8;
constexpr std::uint64_t kUnlikely = 16;
constexpr std::uint64_t kLongShot = 64;
constexpr std::uint64_t kBesideAKernel = 256;  // whose units of work are much shorter

// Head starts, against SolverOptions::first_share.
constexpr std::uint64_t kGlimpse = 64;           // a share divided by this is enough for a small game
constexpr std::uint64_t kPlayouts = 8;           // and divided by this, it is what an estimate by playouts costs
constexpr std::uint64_t kSharesForGrundy = 256;  // pruning gives no Grundy value, which is worth some seconds

constexpr int kMostWholeSolves = 4;
constexpr std::uint64_t kNever = UINT64_MAX;

bool meets(const std::optional<Value>& value, Request request) {
  return value && (request != Request::SearchedDistance || value->distance);
}

}  // namespace

// Of two clocks that agree, the method that has done less goes first, and then the earlier row.
const std::array<Scheduler::Row, kMethodCount> Scheduler::kRows = {{
    {Method::Theory, "the values of the parts", &Scheduler::claim_theory, &Scheduler::run_theory},
    {Method::Couples, "a search by couples", &Scheduler::claim_couples, &Scheduler::run_couples},
    {Method::Exhaustive, "solving every position", &Scheduler::claim_exhaustive, &Scheduler::run_exhaustive},
    {Method::AlphaBeta, "alpha-beta", &Scheduler::claim_alpha_beta, &Scheduler::run_alpha_beta},
    {Method::ShortSearch, "a search for a quick end", &Scheduler::claim_short_search, &Scheduler::run_short_search},
    {Method::LastResort, "solving the whole game", &Scheduler::claim_last_resort, &Scheduler::run_last_resort},
}};

Scheduler::Scheduler(SolvedValues& values) : values_(values), exhaustive_(values, plan_) {
  plan_.tries_grundy = values.rules().traits().why_no_grundy.empty();
  plan_.tries_alpha_beta = values.options().only_method.value_or(Method::AlphaBeta) == Method::AlphaBeta;
}

const Vastness& Scheduler::vastness_of(const Position& position) {
  if (vastness_) return *vastness_;
  // What the reductions have left has nothing to do with the number of the game's own positions.
  if (position.parts.empty() || is_specialised()) return vastness_.emplace();
  return vastness_.emplace(
      estimate_vastness(values_.rules(), *std::ranges::max_element(position.parts, {}, &Key::size)));
}

/// A search that prunes may finish however vast the game is, so this only warns, after about a second's work.
template <class Work>
auto Scheduler::while_watched(const Position& position, Work work) {
  constexpr std::uint64_t kWorkBeforeWarning = 1 << 25;
  constexpr double kBitsPastAnySearch = 128;
  constexpr double kBitsPastAnyMemory = 44;
  const Budget& budget = values_.budget();
  const std::uint64_t start = values_.meter().total();
  vastness_.reset();
  try {
    for (;;) {
      const std::uint64_t done = values_.meter().total() - start;
      if (!vastness_ && !budget.is_on_trial() && done >= kWorkBeforeWarning &&
          vastness_of(position).bits >= kBitsPastAnySearch)
        budget.warn("this search is unlikely to finish: " + vastness_->text() +
                    ". 'run --guess' and 'pattern' look for a law instead");
      if (const auto answer = work(vastness_ || budget.is_on_trial() ? kNever : kWorkBeforeWarning - done))
        return *answer;
    }
  } catch (const Error& error) {
    if (budget.is_on_trial() || !budget.is_out_of_memory(error)) throw;
    if (!is_specialised()) values_.forget_exhaustive();  // to make room for the estimate
    if (vastness_of(position).bits < kBitsPastAnyMemory) throw;
    throw limit_reached(error.message())
        .about(Limit::Memory)
        .note("size", vastness_->text())
        .hint("no memory is enough for that: ask about a smaller position");
  }
}

Value Scheduler::solve(const Position& position, Request request) {
  // A table of whole sums has no Grundy values, so it is passed over if those may be had.
  const bool tries_grundy = plan_.tries_grundy && request != Request::SearchedDistance;
  if (!tries_grundy || !values_.looks_up_sums() || values_.options().table) {
    if (const std::optional<Value> value = values_.look_up(position); meets(value, request)) return *value;
  }
  const Question question{position, request};
  return while_watched(position, [&](std::uint64_t most) {
    const Turn turn = next_turn(question);
    const std::optional<Value> value = take({turn.row, std::min(turn.share, most)}, question);
    if (value) note_winner(*turn.row);
    return value;
  });
}

Scheduler::Turn Scheduler::next_turn(const Question& question) {
  const Row* first = nullptr;
  Claim first_claim;
  std::uint64_t earliest = kNever;
  std::uint64_t second_earliest = kNever;
  for (const Row& row : kRows) {
    const bool is_allowed =
        row.method == Method::LastResort || values_.options().only_method.value_or(row.method) == row.method;
    const std::optional<Claim> claim = is_allowed ? (this->*row.claim)(question) : std::nullopt;
    if (!claim) continue;
    const std::uint64_t clock = claim->start + work(row.method) * claim->cost;
    second_earliest = std::min(second_earliest, std::max(clock, earliest));
    if (first != nullptr && std::pair(clock, work(row.method)) >= std::pair(earliest, work(first->method))) continue;
    first = &row;
    first_claim = *claim;
    earliest = clock;
  }
  const std::uint64_t done = work(first->method);
  const std::uint64_t most = first_claim.most == kNever ? kNever : first_claim.most - done;
  if (second_earliest == kNever || first_claim.cost == 0) return {first, most};
  const std::uint64_t until_second = (second_earliest - earliest) / first_claim.cost;
  const std::uint64_t least = 1 + first_share() / kGlimpse / first_claim.cost;
  return {first, std::min(most, std::max({done, until_second, least}))};
}

std::optional<Value> Scheduler::take(const Turn& turn, const Question& question) {
  Meter& meter = values_.meter();
  meter.allow(turn.share);
  const std::uint64_t before = meter.total();
  try {
    const std::optional<Value> value = (this->*turn.row->run)(question);
    work(turn.row->method) += meter.total() - before;
    return value;
  } catch (const Meter::Spent&) {
    assert_that(turn.share != kNever, "only a share that has an end is used up");
    work(turn.row->method) += turn.share;
    return std::nullopt;
  }
}

/// A search that prunes leaves little for the next question, so the clocks run on until the exhaustive engines have had
/// their chance to solve everything. After a large search they have had it.
void Scheduler::note_winner(const Row& row) {
  if (Explanation* explanation = values_.budget().explanation(); explanation != nullptr && plan_.winner != row.method) {
    std::vector<std::string> rivals;
    for (const Row& other : kRows) {
      if (other.method != row.method && work(other.method) > 0) rivals.emplace_back(other.name);
    }
    if (!rivals.empty()) explanation->add_choice(std::string(row.name) + " finished before " + join(rivals, " and "));
  }
  plan_.winner = row.method;
  if (!is_pruning()) work_ = {};
  if (row.method == Method::ShortSearch) work(Method::ShortSearch) = 0;
  const bool was_large = work(Method::AlphaBeta) + work(Method::Exhaustive) >= first_share();
  if (row.method == Method::AlphaBeta && was_large && !may_find_grundy() && plan_.tries_exhaustive)
    give_up_exhaustive();
}

void Scheduler::give_up_exhaustive() {
  plan_.tries_exhaustive = false;
  values_.forget_exhaustive();
}

// The claims.

std::optional<Scheduler::Claim> Scheduler::claim_theory(const Question& question) {
  const Position& position = question.position;
  if (question.request == Request::SearchedDistance) return std::nullopt;
  const bool is_only_way = needs_theory(question);
  if (!is_only_way && (!plan_.tries_theory || values_.is_single(position))) return std::nullopt;
  if (!values_.theories().apply(exhaustive_.has_met_cycle())) return std::nullopt;
  if (plan_.winner == Method::Theory || is_only_way) return Claim{0, kFavoured};
  // It gives no distance, so the exhaustive engines get longer if one is wanted.
  const bool is_enough = question.request <= Request::Result || values_.theories().has_forms();
  // One part's canonical form takes every position under it, where its outcome takes few.
  const bool is_one_partizan_part = position.parts.size() == 1 && values_.rules().traits().partizan;
  if (!is_one_partizan_part) return Claim{is_enough ? first_share() / kGlimpse : first_share(), kFavoured};
  const bool has_a_quick_rival = work(Method::AlphaBeta) > 0 && values_.alpha_beta(position).is_thriving_in_kernel();
  return Claim{is_enough ? first_share() / kGlimpse : first_share(), has_a_quick_rival ? kBesideAKernel : kSecond};
}

/// It gives no distance, so the exhaustive engines get longer if one is wanted.
std::optional<Scheduler::Claim> Scheduler::claim_couples(const Question& question) {
  if (!plan_.tries_couples || !plan_.tries_grundy || question.request == Request::SearchedDistance) return std::nullopt;
  const std::uint64_t start = question.request <= Request::Result ? first_share() / kGlimpse : first_share();
  if (plan_.winner == Method::Couples)
    return values_.may_suit_search_kernel(question.position) ? std::optional(Claim{0, 0}) : std::nullopt;
  if ((work(Method::Exhaustive) < start && !values_.options().only_method) || !is_for_couples(question.position))
    return std::nullopt;
  return Claim{0, 0};
}

std::optional<Scheduler::Claim> Scheduler::claim_exhaustive(const Question& question) {
  if (!plan_.tries_exhaustive || needs_theory(question)) return std::nullopt;
  const std::uint64_t done = work(Method::Exhaustive);
  // A large game with cycles is left to Smith's rule or to the last resort.
  if (done >= first_share() && exhaustive_.has_met_cycle()) return std::nullopt;
  if (!is_pruning_likelier(question)) return Claim{0, plan_.winner == Method::Theory ? kSecond : kFavoured};
  // The kernel's table holds only positions that the exhaustive engines would have to solve too, and more slowly.
  if (values_.alpha_beta(question.position).is_thriving_in_kernel()) return std::nullopt;
  return Claim{0, kSecond};
}

std::optional<Scheduler::Claim> Scheduler::claim_alpha_beta(const Question& question) {
  if (!may_prune(question) || !plan_.tries_alpha_beta || exhaustive_.has_met_cycle()) return std::nullopt;
  if (!plan_.tries_exhaustive || is_pruning_likelier(question)) return Claim{0, kFavoured};
  // It looks again at each point where more may be known.
  for (const std::uint64_t start : {first_share() / kGlimpse, first_share() / kPlayouts, first_share()}) {
    if (work(Method::Exhaustive) < start) return Claim{start, kUnlikely};
  }
  return Claim{wants_grundy(question) ? kSharesForGrundy * first_share() : first_share(), kUnlikely};
}

/// Even a huge game may end soon, and a search to the end can go far astray where a win is only a few moves off.
std::optional<Scheduler::Claim> Scheduler::claim_short_search(const Question& question) {
  if (!may_prune(question) || values_.rules().traits().scoring) return std::nullopt;
  const bool has_had_a_share = work(Method::ShortSearch) >= first_share();
  if (!has_had_a_share && wants_grundy(question))
    return Claim{kSharesForGrundy * first_share(), kSecond, first_share()};
  if (!has_had_a_share && plan_.winner == Method::ShortSearch) return Claim{0, kFavoured, first_share()};
  if (!has_had_a_share) return Claim{first_share(), kSecond, first_share()};
  const bool has_rival = plan_.tries_alpha_beta && !exhaustive_.has_met_cycle() && !wants_grundy(question) &&
                         !values_.options().only_method;
  return has_rival ? std::optional(Claim{0, kLongShot}) : std::nullopt;
}

std::optional<Scheduler::Claim> Scheduler::claim_last_resort(const Question& /*question*/) { return Claim{kNever, 0}; }

/// Only its quotient can settle a misère heap that is too large to search.
bool Scheduler::needs_theory(const Question& question) {
  return values_.rules().traits().stuck == Outcome::Win && is_past_search(values_.rules(), question.position);
}

bool Scheduler::may_prune(const Question& question) {
  return !values_.rules().traits().may_be_endless && values_.heaps() == nullptr && !needs_theory(question);
}

bool Scheduler::may_find_grundy() {
  return plan_.tries_grundy && plan_.tries_exhaustive && work(Method::Exhaustive) < kSharesForGrundy * first_share();
}

bool Scheduler::wants_grundy(const Question& question) {
  const bool does_without = values_.options().is_weak && question.request <= Request::Result &&
                            values_.is_single(question.position) && !values_.rules().traits().splits;
  return question.request != Request::SearchedDistance && !does_without && may_find_grundy();
}

/// An estimate costs work too, so each waits until the exhaustive engines have done as much.
bool Scheduler::is_pruning_likelier(const Question& question) {
  if (!plan_.tries_alpha_beta || !may_prune(question) || exhaustive_.has_met_cycle()) return false;
  if (wants_grundy(question)) return false;
  if (plan_.winner == Method::AlphaBeta) return true;
  const std::uint64_t done = work(Method::Exhaustive);
  if (done < (values_.budget().is_on_trial() ? first_share() : first_share() / kGlimpse)) return false;
  const Position& position = question.position;
  if (values_.rules().traits().partizan && is_for_a_specialist(position)) return true;
  return done >= first_share() / kPlayouts && !is_specialised() &&
         values_.alpha_beta(position).is_promising(values_.search_key(position));
}

bool Scheduler::is_for_a_specialist(const Position& position) {
  return values_.may_suit_search_kernel(position) && position.parts.size() == 1 && !values_.budget().is_on_trial() &&
         values_.search_kernel()->is_for_a_specialist(values_.search_key(position));
}

bool Scheduler::is_for_couples(const Position& position) {
  return plan_.tries_couples && plan_.tries_grundy && is_for_a_specialist(position);
}

// The runs.

/// A fault, a cycle or a limit among the parts' values need not stand in the way of a search.
std::optional<Value> Scheduler::run_theory(const Question& question) {
  const Budget& budget = values_.budget();
  try {
    return values_.theories().outcome(question.position);
  } catch (const Meter::Spent&) {
    if (budget.memory_used() < budget.memory_limit() / 2) throw;
  } catch (const Error& error) {
    budget.poll();
    if (error.kind() == ErrorKind::Interrupted || budget.is_on_trial() || needs_theory(question)) throw;
  }
  plan_.tries_theory = false;
  values_.theories().forget();
  return std::nullopt;
}

std::optional<Value> Scheduler::run_couples(const Question& question) {
  const Budget::Activity activity(values_.budget(), "searching");
  if (plan_.winner != Method::Couples) values_.forget_exhaustive();
  const bool is_exact = question.request > Request::Result;
  const std::optional<std::int64_t> grundy =
      values_.search_kernel()->grundy(values_.search_key(question.position), is_exact, values_.meter());
  plan_.tries_couples = grundy.has_value();
  if (!grundy) return std::nullopt;
  return is_exact ? value_of_grundy(*grundy) : Value{value_of_grundy(*grundy).outcome};
}

/// It leaves alpha-beta half of the memory.
std::optional<Value> Scheduler::run_exhaustive(const Question& question) {
  const Budget& budget = values_.budget();
  const auto has_rival = [&] { return plan_.tries_alpha_beta && may_prune(question); };
  try {
    return exhaustive_.solve(question.position, std::max(question.request, Request::Result));
  } catch (const Meter::Spent&) {
    const bool is_crowding = budget.memory_used() > budget.memory_limit() / 2 && !is_specialised();
    const bool has_had_its_chance = work(Method::Exhaustive) >= first_share() && !wants_grundy(question);
    if (!is_crowding || !has_had_its_chance || !has_rival() || exhaustive_.has_met_cycle()) throw;
  } catch (const Error& error) {
    if (!has_rival() || !budget.is_out_of_memory(error)) throw;
  }
  give_up_exhaustive();
  return std::nullopt;
}

std::optional<Value> Scheduler::run_alpha_beta(const Question& question) {
  const Position& position = question.position;
  const Budget::Activity activity(values_.budget(), "searching");
  const bool has_distance = question.request == Request::SearchedDistance || values_.is_single(position);
  AlphaBeta& search = values_.alpha_beta(position);
  if (!search.has_turned_to_kernel() && values_.rules().traits().partizan && is_for_a_specialist(position)) {
    search.use_kernel(*values_.search_kernel(), 0);
    give_up_exhaustive();
  }
  const Key key = values_.search_key(position);
  try {
    return search.solve(key, has_distance ? question.request : std::min(question.request, Request::Result));
  } catch (const AlphaBeta::Unfit&) {
    unfinished_ = {position, search.proved(key)};
  } catch (...) {
    unfinished_ = {position, search.proved(key)};
    throw;
  }
  plan_.tries_alpha_beta = false;
  plan_.tries_exhaustive = true;
  return std::nullopt;
}

std::optional<Value> Scheduler::run_short_search(const Question& question) {
  try {
    AlphaBeta& search = values_.alpha_beta(question.position);
    if (std::optional<Value> value = search.solve_if_near(values_.search_key(question.position))) return value;
  } catch (const AlphaBeta::Unfit&) {  // no nearer end can be shown
  }
  work(Method::ShortSearch) = 2 * work(Method::ShortSearch) + first_share();
  return std::nullopt;
}

/// A large game with cycles is solved whole, on all threads. That is done again for a position that it did not reach,
/// but not for ever, since each starts afresh.
std::optional<Value> Scheduler::run_last_resort(const Question& question) {
  const Position& position = question.position;
  values_.forget_alpha_beta();
  const bool must_be_counted = values_.budget().is_on_trial();
  if (exhaustive_.has_met_cycle() && !values_.options().table && plan_.whole_solves < kMostWholeSolves &&
      !values_.look_up(position) && !values_.rules().traits().scoring && !is_specialised() && !must_be_counted) {
    values_.forget_exhaustive();
    ++plan_.whole_solves;
    values_.solve_all_under(position);
    if (const std::optional<Value> value = values_.look_up(position); meets(value, question.request)) return value;
  }
  return exhaustive_.solve(position, std::max(question.request, Request::Result));
}

std::int64_t Scheduler::solve(const Position& position, Query query) {
  if (query == Query::Grundy) {
    if (const std::optional<std::int64_t> known = grundy(position)) return *known;
    throw bad_input("this position has no Grundy value: play from it can go round a cycle")
        .note("cycle", values_.grundy_cycle());
  }
  Request request = Request::Result;
  if (query == Query::Distance) request = Request::Distance;
  if (query == Query::Outcome) request = Request::Outcome;
  const std::optional<std::int64_t> known = part_of(solve(position, request), query);
  return known ? *known : solve(position, Request::SearchedDistance).distance.value();
}

std::optional<std::int64_t> Scheduler::grundy(const Position& position) {
  if (const std::optional<Value> value = values_.look_up(position); value && value->grundy) return value->grundy;
  const Question question{position, Request::Everything};
  bool has_had_a_glimpse = plan_.winner == Method::Couples;
  const Value value = while_watched(position, [&](std::uint64_t most) -> std::optional<Value> {
    if (has_had_a_glimpse &&
        (plan_.winner == Method::Couples ? plan_.tries_couples && values_.may_suit_search_kernel(position)
                                         : is_for_couples(position))) {
      values_.meter().allow_any();
      const std::optional<Value> found = run_couples(question);
      if (found) plan_.winner = Method::Couples;
      return found;
    }
    values_.meter().allow(std::exchange(has_had_a_glimpse, true) ? most : std::min(most, first_share() / kGlimpse));
    try {
      return exhaustive_.grundy(position).value_or(Value{});
    } catch (const Meter::Spent&) {
      return std::nullopt;
    }
  });
  values_.meter().allow_any();
  return value.grundy;
}

Bounds Scheduler::proved(const Position& position) const {
  const auto& [searched, bounds] = unfinished_;
  return searched.parts == position.parts && searched.turn == position.turn ? bounds : Bounds{};
}

}  // namespace zermelo
