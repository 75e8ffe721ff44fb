#include "engines/search/theories.hpp"

#include "base/text.hpp"
#include "engines/search/canonical.hpp"
#include "engines/search/depth_first.hpp"
#include "engines/search/loopy_engine.hpp"
#include "engines/search/metered_game.hpp"
#include "engines/search/misere_form_engine.hpp"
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

cgt::Form Theories::form(const Position& position, bool may_be_loopy) {
  cgt::Arithmetic& arithmetic = calculator().arithmetic;
  if (!canonical_)
    canonical_ = std::make_unique<CanonicalEngine>(values_.rules(), values_.options().symmetry_for_values(), arithmetic,
                                                   values_.meter());
  arithmetic.on_work = [this] { values_.meter().spend(cgt::Arithmetic::kStepsForACall); };
  const std::unique_ptr<cgt::Arithmetic, void (*)(cgt::Arithmetic*)> unmetered(
      &arithmetic, [](cgt::Arithmetic* used) { used->on_work = {}; });
  cgt::Form total = cgt::kZero;
  for (const Key& part : position.parts) {
    std::optional<cgt::Form> form = loopy_ ? std::nullopt : canonical_->solve(part);
    if (!form && !may_be_loopy) throw bad_input("play from this position can go round a cycle");
    total = calculator().values.sum(total, form ? *form : loopy().solve(part));
  }
  return total;
}

LoopyEngine& Theories::loopy() {
  if (loopy_) return *loopy_;
  metered_rules_ = std::make_unique<MeteredGame>(values_.rules(), values_.meter());
  return *(loopy_ = std::make_unique<LoopyEngine>(*metered_rules_, calculator()));
}

std::uint32_t Theories::component_of(KeyView part) { return loopy().component_of(part); }

Game& Theories::metered_parts() {
  if (!metered_parts_) metered_parts_ = std::make_unique<MeteredGame>(values_.parts(), values_.meter());
  return *metered_parts_;
}

cgt::MisereValue Theories::misere_value(const Position& position, bool is_whole) {
  if (!misere_forms_) misere_forms_ = std::make_unique<MisereFormEngine>(metered_parts(), values_.budget());
  cgt::MisereForms& forms = misere_forms_->forms();
  cgt::MisereForms::Form total = cgt::MisereForms::kEndgame;
  for (const Key& part : position.parts) total = forms.sum(total, misere_forms_->solve(values_.canonical(part)));
  return cgt::misere_value_of(forms, total, is_whole);
}

cgt::SmithValue Theories::smith(const Position& position) {
  if (!smith_) smith_ = std::make_unique<SmithEngine>(metered_parts(), values_.budget());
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
  for (std::uint64_t share = 1 << 16;; share = std::min<std::uint64_t>(share, UINT64_MAX / 4) * 2) {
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
    // One part with cycles is quicker to search than to evaluate.
    const cgt::Form total = form(position, position.parts.size() > 1);
    const cgt::Side waiting = position.turn == 0 ? cgt::kRight : cgt::kLeft;
    if (calculator().values.wins_moving_second(waiting, total)) return {Outcome::Lose};
    return calculator().values.survives_moving_second(waiting, total) ? Value{Outcome::Draw, -1} : Value{Outcome::Win};
  }
  if (traits.stuck == Outcome::Win)
    return {misere_heaps().sums().is_lost(misere_heaps().sum_of(position.parts)) ? Outcome::Lose : Outcome::Win};
  const Outcome result = smith(position).outcome();
  return {result, result == Outcome::Draw ? std::optional(-1) : std::nullopt};
}

void Theories::forget() {
  canonical_.reset();
  loopy_.reset();
  misere_forms_.reset();
  smith_.reset();
  misere_.reset();
  genus_.reset();
}

}  // namespace zermelo
