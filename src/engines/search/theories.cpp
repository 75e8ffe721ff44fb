#include "engines/search/theories.hpp"

#include "base/text.hpp"
#include "engines/search/canonical.hpp"
#include "engines/search/depth_first.hpp"
#include "engines/search/metered_game.hpp"
#include "engines/search/misere_heaps.hpp"
#include "engines/search/smith.hpp"
#include "engines/solved_values.hpp"

namespace zermelo {

struct Theories::GenusSearch {
  explicit GenusSearch(SolvedValues& values)
      : game(values.sums(), values.meter()), solved(values.budget()), search(game, {}, solved, values.budget()) {}

  MeteredGame game;
  KeyMap solved;
  DepthFirst<GenusAlgebra> search;
  bool tries_quotient = true;
};

Theories::Theories(SolvedValues& values) : values_(values) {}
Theories::~Theories() = default;

cgt::Calculator& Theories::calculator() {
  if (calculator_) return *calculator_;
  const auto& shared = values_.options().calculator;
  return *(calculator_ = shared ? shared() : std::make_shared<cgt::Calculator>(values_.budget()));
}

cgt::Form Theories::form(const Position& position) {
  cgt::Arithmetic& arithmetic = calculator().arithmetic;
  if (!canonical_)
    canonical_ = std::make_unique<CanonicalEngine>(values_.rules(), values_.options().symmetry_for_values(), arithmetic,
                                                   values_.meter());
  std::vector<cgt::Form> forms;
  forms.reserve(position.parts.size());
  for (const Key& part : position.parts) forms.push_back(canonical_->solve(part));
  arithmetic.on_work = [this] { values_.meter().spend(cgt::Arithmetic::kStepsForACall); };
  const std::unique_ptr<cgt::Arithmetic, void (*)(cgt::Arithmetic*)> unmetered(
      &arithmetic, [](cgt::Arithmetic* used) { used->on_work = {}; });
  cgt::Form total = cgt::kZero;
  for (const cgt::Form each : forms) total = arithmetic.sum(total, each);
  return total;
}

cgt::SmithValue Theories::smith(const Position& position) {
  if (!metered_parts_) metered_parts_ = std::make_unique<MeteredGame>(values_.parts(), values_.meter());
  if (!smith_) smith_ = std::make_unique<SmithEngine>(*metered_parts_, values_.budget());
  cgt::SmithValue total;
  for (const Key& part : position.parts) total = total + smith_->solve(values_.canonical(part));
  return total;
}

std::vector<std::uint64_t> Theories::smith_ranks(const Position& position) {
  std::vector<std::uint64_t> ranks;
  ranks.reserve(position.parts.size());
  for (const Key& part : position.parts) ranks.push_back(smith_->rank(values_.canonical(part)));
  std::ranges::sort(ranks, std::greater<>());
  return ranks;
}

MisereHeaps& Theories::misere_heaps() {
  if (!misere_)
    misere_ = std::make_unique<MisereHeaps>(values_.rules(), values_.parts(), values_.meter(), values_.budget());
  return *misere_;
}

std::optional<heaps::Period> Theories::misere_period() const { return misere_ ? misere_->period() : std::nullopt; }

cgt::MisereTerms Theories::misere_terms(const Position& position) {
  if (!genus_) genus_ = std::make_unique<GenusSearch>(values_);
  const bool can_search = !is_past_search(values_.rules(), position);
  for (std::uint64_t share = 1 << 16;; share = std::min(share, UINT64_MAX / 4) * 2) {
    try {
      values_.meter().allow(share);
      if (can_search) {
        const Code code = genus_->search.solve(values_.sums().key_of(position));
        if (code >= kFirstSolved) return genus_->search.algebra().terms_of(code);
        throw bad_input("this position has no misère nim-value: play from it can go round a cycle");
      }
    } catch (const Meter::Spent&) {  // it keeps what it has solved
    }
    try {
      values_.meter().allow(share);
      if (genus_->tries_quotient || !can_search)
        return misere_heaps().sums().misere_terms(misere_heaps().sum_of(position.parts));
    } catch (const Meter::Spent&) {
    } catch (const Error& error) {
      if (error.limit() != Limit::Size || error.kind() == ErrorKind::Interrupted || !can_search) throw;
      genus_->tries_quotient = false;
    }
  }
}

bool Theories::apply(bool has_met_cycle) const {
  const Traits& traits = values_.rules().traits();
  if (traits.partizan) return why_no_values(traits).empty();
  return traits.stuck == Outcome::Win ? why_no_misere_values(traits).empty()
                                      : traits.why_no_grundy.empty() && has_met_cycle;
}

Value Theories::outcome(const Position& position) {
  const Traits& traits = values_.rules().traits();
  if (traits.partizan) {
    const cgt::Form total = form(position);
    return {calculator().arithmetic.wins_moving_second(position.turn == 0 ? cgt::kRight : cgt::kLeft, total)
                ? Outcome::Lose
                : Outcome::Win};
  }
  if (traits.stuck == Outcome::Win)
    return {misere_heaps().sums().is_lost(misere_heaps().sum_of(position.parts)) ? Outcome::Lose : Outcome::Win};
  const Outcome result = smith(position).outcome();
  return {result, result == Outcome::Draw ? std::optional(-1) : std::nullopt};
}

void Theories::forget() {
  canonical_.reset();
  smith_.reset();
  misere_.reset();
  genus_.reset();
}

}  // namespace zermelo
