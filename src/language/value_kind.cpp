#include "language/value_kind.hpp"

#include <algorithm>

#include "base/runtime/abi.hpp"

namespace zermelo {
namespace {

std::string why_no_smith_values(const Traits& game) {
  return game.why_no_grundy.empty() ? "" : "this game has no generalised nim-values: " + game.why_no_grundy;
}

/// One that is shown, and that the rules language cannot ask for.
constexpr ValueKind shown_kind(Query query, const char* name, std::string (*why_absent)(const Traits&)) {
  return {.query = query, .name = name, .why_absent = why_absent, .is_built_in = false, .is_number = false};
}

constexpr ValueKind kValueKinds[] = {
    {.query = Query::Outcome,
     .name = "outcome",
     .member = nullptr,
     .why_absent = [](const Traits&) { return std::string(); },
     .is_loss = [](std::int64_t outcome) { return outcome < 0; },
     .marked = static_cast<std::int64_t>(Outcome::Lose),
     .is_number = false},
    {.query = Query::Distance,
     .name = "distance",
     .member = &Value::distance,
     .why_absent =
         [](const Traits& game) {
           return std::string(game.scoring ? "a scoring game has no distances: ask for the margin" : "");
         },
     .is_loss = nullptr,
     .marked = -1},
    {.query = Query::Grundy,
     .name = "grundy",
     .member = &Value::grundy,
     .why_absent =
         [](const Traits& game) {
           return game.why_no_grundy.empty() ? "" : "this game has no Grundy values: " + game.why_no_grundy;
         },
     .is_loss = [](std::int64_t grundy) { return grundy == 0; },
     .marked = 0},
    {.query = Query::Margin,
     .name = "margin",
     .member = &Value::margin,
     .why_absent =
         [](const Traits& game) {
           return std::string(game.scoring ? "" : "this game has no margins: it has no 'score' or 'final'");
         },
     .is_loss = [](std::int64_t margin) { return margin < 0; },
     .marked = 0},
    {.query = Query::MisereGrundy, .name = "misere_grundy", .why_absent = why_no_misere_values},
    {.query = Query::Value, .name = "value", .why_absent = why_no_values, .is_number = false},
    shown_kind(Query::Class, "class", why_no_values),
    shown_kind(Query::Temperature, "temperature", why_no_values),
    shown_kind(Query::Genus, "genus", why_no_misere_values),
    shown_kind(Query::Smith, "smith", why_no_smith_values),
    shown_kind(Query::MisereValue, "misere_value", why_no_misere_values),
};
static_assert(std::size(kValueKinds) <= zr::kMostValueKinds);
static_assert(std::ranges::is_sorted(kValueKinds, {}, &ValueKind::query) &&
              std::size(kValueKinds) == static_cast<std::size_t>(std::end(kValueKinds)[-1].query) + 1);

}  // namespace

bool can_have_laws(Query query, const Traits& traits) { return is_held_in_value(query) && !traits.may_be_endless; }

std::string why_no_values(const Traits& traits) {
  const std::string reason = traits.scoring                  ? "it is a scoring game ('score' or 'final')"
                             : traits.moves_again            ? "a move says 'again'"
                             : traits.stuck == Outcome::Win  ? "it is misère ('stuck wins')"
                             : traits.stuck == Outcome::Draw ? "it has 'stuck draws'"
                             : traits.why_no_sums.empty()    ? ""
                                                             : "it has " + traits.why_no_sums;
  return reason.empty() ? "" : "this game has no values: " + reason;
}

std::string why_no_misere_values(const Traits& traits) {
  const bool is_plain_misere =
      traits.stuck == Outcome::Win && !traits.partizan && !traits.scoring && !traits.moves_again;
  const std::string reason = !is_plain_misere             ? traits.why_no_grundy
                             : traits.why_no_sums.empty() ? ""
                                                          : "it has " + traits.why_no_sums;
  return reason.empty() ? "" : "misère nim-values need an impartial game with Grundy values, but " + reason;
}

std::span<const ValueKind> value_kinds() { return kValueKinds; }

const ValueKind& kind_of(Query query) { return kValueKinds[static_cast<std::size_t>(query)]; }

std::optional<Query> query_named(std::string_view name) {
  const auto* found = std::ranges::find(kValueKinds, name, &ValueKind::name);
  return found == std::end(kValueKinds) ? std::nullopt : std::optional(found->query);
}

}  // namespace zermelo
