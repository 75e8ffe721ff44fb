#include "laws/guesser.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engines/best_moves.hpp"
#include "laws/cases/automatic_sweep.hpp"
#include "laws/refutation/extension.hpp"
#include "laws/refutation/one_move.hpp"

namespace zermelo::guess {
namespace {

using lang::Binding;

constexpr std::uint64_t kWorkForAllQueries = 1 << 24;
constexpr std::uint64_t kWorkBesideAKnownLaw = 1 << 17;
constexpr std::uint64_t kLargestHarmlessParam = 300;
constexpr std::uint64_t kStepsToBuildAStart = 1 << 17;
constexpr std::uint64_t kWorkOfAQuery = 16;
constexpr std::uint64_t kLeastWorkWorthATrial = 1 << 10;
constexpr std::uint64_t kWorkOutsideADomain = 1 << 22;
constexpr Allowance kWithNoLaw{.work = 1 << 27, .memory = UINT64_MAX, .seconds = 8};
constexpr std::size_t kMostSweeps = 3;
constexpr std::size_t kMostAnswersKept = 200;
constexpr int kOneMoveTestsOfQueries = 4;

/// The value of `query`, from that of a law.
std::int64_t derived(Query query, Query known, std::int64_t value) {
  if (query == known) return value;
  return static_cast<std::int64_t>(known == Query::Grundy ? value_of_grundy(value).outcome : outcome_of_margin(value));
}

Point point_of(const FoundLaw& found, const Asked& asked) {
  Point point;
  for (const auto& [name, binding] : found.runner->variables()) {
    const auto index = static_cast<std::size_t>(binding.index);
    point.push_back(binding.is(Binding::Kind::Param)   ? asked.params[index]
                    : binding.is(Binding::Kind::Field) ? asked.fields[index]
                                                       : Datum(asked.turn));
  }
  return point;
}

}  // namespace

Guesser::Guesser(const OpenedGame& game, compile::Model& model, std::string sweep)
    : model_(model),
      sweep_(std::move(sweep)),
      finder_(game, model, true),
      work_left_(kWorkForAllQueries / weight_of_work(model.program())),
      checks_left_(kOneMoveTestsOfQueries) {
  if (!sweep_.empty()) finder_.check_sweep(sweep_);
  const auto note = [&](const lang::Expr& expr) {
    if (expr.calls(lang::Builtin::Ask) && (expr.operands.empty() || expr[0].type != lang::kPosition))
      queries_.push_back(&expr);
  };
  const lang::Program& program = model.program();
  if (program.main) lang::walk_expressions(*program.main, note);
  for (const lang::HelperVersion& helper : program.versions) lang::walk_expressions(helper.function, note);
}

void Guesser::learn_from(std::function<Examples()> examples) {
  if (!sweep_.empty()) return;
  examples_ = std::move(examples);
  expects_a_law_ = finder_.has_found_one_before();
  if (expects_a_law_) work_left_ = kWorkBesideAKnownLaw;
}

void Guesser::explain_failure(Error& error) const {
  for (const auto& [query, searches] : searches_) {
    if (searches.failure) error = Error(*searches.failure).note("query", "it is out of the solver's reach");
  }
}

void Guesser::use(const FoundLaw& found) {
  if (std::ranges::count(used_, &found) == 0) used_.push_back(&found);
  if (starts_again_) throw LawIsReady{};
}

/// Whether the start values that a query leaves to its fields are small.
bool Guesser::can_build_the_start(const lang::Expr& query) {
  const lang::Program& program = model_.program();
  for (std::size_t i = query.positional_count(); i < program.fields.size(); ++i) {
    const lang::Global& field = program.fields[i];
    if (field.type.is_scalar() || !field.value) continue;
    bool has_a_large_param = false;
    for (std::size_t param = 0; param < program.params.size(); ++param) {
      has_a_large_param = has_a_large_param || (program.params[param].type.is_number() &&
                                                zr::magnitude(params_->param(param).number()) > kLargestHarmlessParam);
    }
    bool is_built = !has_a_large_param;
    if (!is_built) {
      vm::Evaluator start = *params_;
      start.allow_steps(kStepsToBuildAStart);
      model_.budget().attempt(allowance_for(kStepsToBuildAStart),
                              [&] { is_built = unless_refused([&] { start.field(i); }); });
    }
    if (!is_built) return false;
  }
  return true;
}

void Guesser::note_new_params() {
  for (const lang::Expr* call : queries_) {
    const Query query = call->query();
    if (!starts_again_ || searches_[query].failure || !can_have_laws(query, model_.traits()) ||
        can_build_the_start(*call))
      continue;
    if (const FoundLaw* found = search(query, nullptr)) use(*found);
  }
}

bool Guesser::find_every_law() {
  return !queries_.empty() && std::ranges::all_of(queries_, [&](const lang::Expr* call) {
    const Query query = call->query();
    if (!can_have_laws(query, model_.traits())) return false;
    if (searches_[query].laws.empty() && search(query, nullptr) == nullptr) return false;
    use(*searches_[query].laws[0]);
    return true;
  });
}

Asked Guesser::asked_of(const Oracle& oracle, const Position& position) const {
  Asked asked{{}, oracle.game->packing().decode(position.parts[0]), position.turn};
  while (asked.params.size() < model_.program().params.size())
    asked.params.push_back(params_->param(asked.params.size()));
  return asked;
}

std::optional<std::int64_t> Guesser::solve(Oracle& oracle, Query query, const Position& position,
                                           const Allowance& allowance) {
  Budget& budget = model_.budget();
  const std::uint64_t before = budget.work_done();
  std::optional<std::int64_t> value;
  if (!budget.attempt(allowance, [&] { value = oracle.solver.ask(query, position); })) oracle.solver.forget();
  std::uint64_t work = kWorkOfAQuery + (value ? budget.work_done() - before : allowance.work);
  for (const Key& part : position.parts) work += part.size();
  work_left_ -= std::min(work_left_, work);
  if (!value || position.parts.size() != 1) return value;
  Searches& searches = searches_[query];
  for (const std::unique_ptr<FoundLaw>& found : searches.laws) check(*found, query, asked_of(oracle, position), *value);
  if (searches.laws.empty() && searches.unchecked.size() < kMostAnswersKept)
    searches.unchecked.emplace_back(asked_of(oracle, position), *value);
  return value;
}

Error Guesser::is_false(const FoundLaw& found, const Point& point, const char* how) {
  is_refuted_ = true;
  return false_law(found, how).note("point", printable(abbreviate(found.runner->text_of(point))));
}

void Guesser::check(FoundLaw& found, Query query, const Asked& asked, std::int64_t truth) {
  const Point point = point_of(found, asked);
  const std::optional<std::int64_t> value = found.domain.holds_at(point) ? found.law.at(point) : std::nullopt;
  if (value && derived(query, found.law.query(), *value) != truth)
    throw is_false(found, point, "is false at a query that was solved");
}

std::int64_t Guesser::ask(Oracle& oracle, Query query, const Position& position) {
  oracle.solver.check_askable(query);
  oracle.solver.check_sum(position);
  if (!can_have_laws(query, model_.traits())) return oracle.solver.ask(query, position);
  std::optional<std::int64_t> value;
  if (work_left_ / 2 >= kLeastWorkWorthATrial) value = solve(oracle, query, position, allowance_for(work_left_ / 2));
  if (value) return *value;
  // The examples show more of the problem than this one query does, and it need not be unpacked for them.
  if (examples_ && starts_again_ && !searches_[query].has_tried_the_examples) {
    const FoundLaw* found = search(query, nullptr);
    if (found != nullptr && (expects_a_law_ || position.parts.size() != 1)) use(*found);
  }

  const bool adds_up = model_.traits().why_no_grundy.empty() && (query == Query::Outcome || query == Query::Grundy);
  if (position.parts.size() != 1 && adds_up) {
    std::int64_t sum = 0;
    for (const Key& part : position.parts) sum ^= ask(oracle, Query::Grundy, {{part}});
    return derived(query, Query::Grundy, sum);
  }
  if (position.parts.size() == 1) {
    const Asked asked = asked_of(oracle, position);
    value = by_law(query, asked, false);
    if (!value && !searches_[query].laws.empty())
      value = solve(oracle, query, position, allowance_for(kWorkOutsideADomain));
    if (!value) value = by_law(query, asked, true);
  }
  if (!value)
    value = solve(oracle, query, position, {kWithNoLaw.work, model_.budget().memory_left() / 2, kWithNoLaw.seconds});
  if (value) return *value;
  if (position.parts.size() != 1)
    throw limit_reached("this sum is out of the solver's reach, and only sums with Grundy values have laws");
  throw Error(searches_[query].failure.value()).note("query", "it is out of the solver's reach");
}

std::optional<std::int64_t> Guesser::by_law(Query query, const Asked& asked, bool may_search) {
  for (const std::unique_ptr<FoundLaw>& found : searches_[query].laws) {
    if (const std::optional<std::int64_t> value = by_law(*found, query, asked, may_search)) return value;
  }
  FoundLaw* found = may_search ? search(query, &asked) : nullptr;
  return found == nullptr ? std::nullopt : by_law(*found, query, asked, true);
}

std::optional<std::int64_t> Guesser::by_law(FoundLaw& found, Query query, const Asked& asked, bool may_extend) {
  const auto refuse = [&](const std::string& reason) {
    searches_[query].failure =
        limit_reached(reason).note("law", printable(abbreviate(claim_text(found.law.query(), found.law.text()))));
    return std::nullopt;
  };
  const Point point = point_of(found, asked);
  if (const std::vector<std::string> broken = found.domain.broken_at(point); !broken.empty()) {
    if (!may_extend) return std::nullopt;
    Trials trials(*found.runner, found.law.query());
    if (not_extended_.contains({&found, broken}) || !extend_by_copies(trials, found.law, found.domain, point)) {
      not_extended_.emplace(&found, broken);
      return refuse(fmt::format("the law that was found needs {}, and it could not be confirmed without that",
                                printable(abbreviate(join(broken, " and ")))));
    }
    found.tried.proof.clear();
  }
  const std::optional<std::int64_t> value = found.law.at(point);
  if (!value) return refuse("the law that was found cannot be worked out at this size");
  if (found.tried.proof.empty() && checks_left_ > 0) {
    --checks_left_;
    if (test_one_move(*found.runner, found.law, found.domain, point).result == OneMoveTest::Result::Fails)
      throw is_false(found, point, "contradicts itself one move after a query");
  }
  use(found);
  return derived(query, found.law.query(), *value);
}

/// Null if none is found, and then the examples are dropped if they gave no case.
std::unique_ptr<FoundLaw> Guesser::law_of_the_examples(Query query) {
  if (!constraints_) constraints_ = constraints_of(model_, examples_());
  std::unique_ptr<FoundLaw> found = finder_.find_within(query, *constraints_);
  if (!found && !finder_.had_cases()) examples_ = nullptr;
  return found;
}

/// Without a query to go by, it searches only the examples or the user's sweep.
FoundLaw* Guesser::search(Query query, const Asked* asked) {
  Searches& searches = searches_[query];
  std::unique_ptr<FoundLaw> found;
  if (examples_ && !std::exchange(searches.has_tried_the_examples, true)) {
    found = law_of_the_examples(query);
  } else {
    const bool has_failed = examples_ && searches.laws.empty();
    if (has_failed || (asked == nullptr && sweep_.empty()) ||
        searches.sweeps.size() == (sweep_.empty() ? kMostSweeps : 1))
      return nullptr;
    std::string sweep = sweep_;
    if (sweep.empty()) {
      vm::Evaluator example = *params_;
      for (int i = 0; const Datum& field : asked->fields) example.give({Binding::Kind::Field, i++}, field);
      example.give({Binding::Kind::Turn}, asked->turn);
      sweep = automatic_sweep(model_, {.example = &example});
    }
    if (!searches.sweeps.insert(sweep).second) return nullptr;
    found = finder_.find(query, sweep, sweep_.empty());
  }
  if (!found) {
    searches.failure = finder_.no_law(query);
    return nullptr;
  }
  for (const auto& [earlier, truth] : searches.unchecked) check(*found, query, earlier, truth);
  return searches.laws.emplace_back(std::move(found)).get();
}

Value Guesser::result(Oracle& oracle, const Position& position) {
  if (!model_.traits().scoring) return {static_cast<Outcome>(ask(oracle, Query::Outcome, position))};
  const std::int64_t margin = ask(oracle, Query::Margin, position);
  return value_of_margin(margin, model_.traits().favoured.has_value());
}

void Guesser::for_each_move_that_keeps(Oracle& oracle, const Position& position,
                                       const std::function<void(Move, const Edge&)>& visit) {
  const Value before = result(oracle, position);
  rate_moves(oracle, position, [&](Move move, const Edge& edge, const Value& value) {
    if (keeps(value, before)) visit(std::move(move), edge);
  });
}

void Guesser::rate_moves(Oracle& oracle, const Position& position,
                         const std::function<void(Move, const Edge&, const Value&)>& visit) {
  // In a sum of many parts, a move's value follows from the part that it changes.
  const bool is_sum = position.parts.size() > 1 && model_.traits().why_no_grundy.empty() && !used_.empty();
  const std::int64_t total = is_sum ? ask(oracle, Query::Grundy, position) : 0;
  for_each_move(*oracle.game, position, model_.budget(), SIZE_MAX, [&](Move move, const Edge& edge) {
    std::int64_t grundy = is_sum ? total ^ ask(oracle, Query::Grundy, {{position.parts[move.part]}}) : 0;
    for (const KeyView piece : edge.parts) grundy ^= is_sum ? ask(oracle, Query::Grundy, {{piece.copy()}}) : 0;
    const Value after =
        is_sum ? value_of_grundy(grundy) : result(oracle, position_after(model_.traits(), position, move.part, edge));
    const Value value = for_mover(after, move.points, move.again);
    visit(std::move(move), edge, value);
  });
}

}  // namespace zermelo::guess
