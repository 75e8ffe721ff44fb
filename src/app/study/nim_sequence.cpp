#include "app/study/nim_sequence.hpp"

#include <fmt/format.h>

#include "engines/heaps/checkpoint.hpp"
#include "engines/heaps/period_proof.hpp"

namespace zermelo {
namespace {

// Where no proof can end the work.
constexpr std::uint64_t kUsualFamilyCount = 1 << 20;
constexpr std::uint64_t kUsualCount = 1 << 12;
constexpr std::uint64_t kUsualSequenceWork = 1 << 30;
constexpr std::size_t kZerosListed = 100;

}  // namespace

NimSequence::NimSequence(compile::Model& model, const SolverOptions& solving, const SequenceOptions& options)
    : params_(model.evaluator()),
      oracle_(model, params_, solving),
      family_(oracle_.solver.solved().heaps()),
      own_values_(model.budget()) {
  std::uint64_t wanted = wanted_count(options);
  std::optional<heaps::Checkpoint> checkpoint;
  if (!options.checkpoint.empty()) {
    checkpoint.emplace(options.checkpoint, family_ != nullptr ? family_->rule().identity() : model.identity());
    checkpoint->load(values(), family_ != nullptr ? &family_->rule() : nullptr);
    for (std::uint64_t i = 0; i < own_values_.size(); ++i)
      oracle_.solver.solved().assume_grundy(key_of(i), own_values_[i]);
  }
  const Budget::Activity activity(model.budget(), "finding nim-values", "heaps");
  try {
    while (count_ < wanted && (options.count || theorem() == nullptr)) {
      model.budget().poll();
      advance(wanted, options);
      // Where the moves are many, as in a hexadecimal game, the usual count would take hours.
      if (!options.count && family_ == nullptr && oracle_.solver.solved().meter().total() > kUsualSequenceWork)
        wanted = count_;
      options.on_pause();
      if (checkpoint && checkpoint->is_due()) checkpoint->save(values());
    }
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::BadInput) throw;
    stopped = error;
  }
  if (checkpoint) checkpoint->save(values());
  if (family_ != nullptr) family_->seek_period();
  period_ = theorem() != nullptr ? family_->period() : heaps::observed_period(values(), count_);
  if (!period_ && family_ == nullptr)
    until_limit([&] { arithmetic_period_ = heaps::observed_arithmetic_period(values(), count_, model.budget()); });
  if (!stopped) stopped = until_limit([&] { prove_period_of_code(model.program(), model.budget()); });
}

void NimSequence::prove_period_of_code(const lang::Program& rules, Budget& budget) {
  if (!rules.heap_code || rules.fields.size() != 1 || lang::rules_of(rules).size() != rules.family_moves ||
      (!period_ && !arithmetic_period_))
    return;
  heaps::Period& period = period_ ? *period_ : arithmetic_period_->period;
  is_proved_by_automaton_ =
      heaps::holds_for_ever(*rules.heap_code, own_values_, {period, period_ ? 0 : arithmetic_period_->saltus}, budget);
  if (is_proved_by_automaton_) period.proof_length = std::max<std::uint64_t>(period.preperiod, 1) + period.period;
}

std::uint64_t NimSequence::wanted_count(const SequenceOptions& options) {
  const std::vector<Field>& fields = oracle_.game->packing().fields();
  if (fields.size() != 1 || (fields[0].shape.kind != Shape::Kind::Int && fields[0].shape.kind != Shape::Kind::Range)) {
    throw bad_input("a sequence needs a game whose state is one integer").hint("'zermelo table' sweeps any state");
  }
  oracle_.solver.check_askable(Query::Grundy);
  if (family_ != nullptr)
    return options.count.value_or(heaps::theorem_for(family_->rule()) == nullptr ? kUsualFamilyCount : UINT64_MAX);
  const Shape& shape = fields[0].shape;
  if (shape.kind == Shape::Kind::Int) return options.count.value_or(kUsualCount);
  first_ = std::max<std::int64_t>(shape.low, 0);
  if (shape.high < first_) throw bad_input(fmt::format("the field '{}' has no value from 0 up", fields[0].name));
  return std::min(options.count.value_or(kUsualCount), zr::span_of(first_, shape.high) + 1);
}

Key NimSequence::key_of(std::uint64_t index) const {
  return oracle_.game->packing().encode({first_ + static_cast<std::int64_t>(index)}, 0);
}

void NimSequence::advance(std::uint64_t wanted, const SequenceOptions& options) {
  std::uint64_t end =
      std::min(wanted, count_ + (family_ == nullptr ? 1 : std::clamp<std::uint64_t>(count_ / 16, 1, 1 << 17)));
  if (theorem() != nullptr && !options.on_value) {
    end = wanted;
  } else if (family_ != nullptr) {
    family_->advance_to(end);
    if (!options.count) end = family_->count();
  } else if (count_ == own_values_.size()) {
    own_values_.push_back(static_cast<std::uint32_t>(oracle_.solver.ask(Query::Grundy, KeyView(key_of(count_)))));
  }
  for (; options.on_value && count_ < end; ++count_)
    options.on_value(first_ + static_cast<std::int64_t>(count_), value(count_));
  count_ = end;
}

SequenceSummary NimSequence::summary() const {
  SequenceSummary summary{.max_at = first_};
  const bool repeats = period_ && theorem() != nullptr;
  const std::uint64_t distinct = repeats ? std::min(count_, period_->preperiod + period_->period) : count_;
  for (std::uint64_t index = 0; index < distinct; ++index) {
    const std::uint32_t grundy = value(index);
    if (grundy > summary.max) summary.max_at = first_ + static_cast<std::int64_t>(index);
    summary.max = std::max(summary.max, grundy);
    if (grundy != 0) continue;
    const std::uint64_t again = repeats && index >= period_->preperiod ? (count_ - 1 - index) / period_->period : 0;
    summary.zero_count += 1 + again;
    summary.last_zero = std::max(
        summary.last_zero, first_ + static_cast<std::int64_t>(index + (again == 0 ? 0 : again * period_->period)));
  }
  for (std::uint64_t index = 0; summary.first_zeros.size() < std::min<std::uint64_t>(summary.zero_count, kZerosListed);
       ++index) {
    if (value(index) == 0) summary.first_zeros.push_back(first_ + static_cast<std::int64_t>(index));
  }
  return summary;
}

}  // namespace zermelo
