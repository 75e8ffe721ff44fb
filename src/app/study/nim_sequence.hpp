#pragma once

#include "engines/heaps/sequence.hpp"
#include "engines/oracle.hpp"

namespace zermelo {

struct SequenceOptions {
  std::optional<std::uint64_t> count = {};
  std::string checkpoint = {};
  /// Gets every value in turn, soon after it is confirmed.
  std::function<void(std::int64_t heap, std::uint32_t value)> on_value = {};
  std::function<void()> on_pause = [] {};
};

struct SequenceSummary {
  std::uint32_t max = 0;
  std::int64_t max_at = 0;
  std::uint64_t zero_count = 0;
  std::vector<std::int64_t> first_zeros;
  std::int64_t last_zero = 0;
};

/// The Grundy values of a game whose state is one integer, from its smallest heap up.
class NimSequence {
 public:
  /// Works them out. A limit or an interrupt ends that early, and is kept in `stopped`.
  NimSequence(compile::Model& model, const SolverOptions& solving, const SequenceOptions& options);

  std::int64_t first() const { return first_; }
  std::uint64_t count() const { return count_; }
  /// Of the heap `first() + index`.
  std::uint32_t value(std::uint64_t index) const {
    return family_ != nullptr ? family_->grundy(index) : own_values_[index];
  }
  /// Its preperiod is an index too.
  const std::optional<heaps::Period>& period() const { return period_; }
  /// Sought only where there is no plain period.
  const std::optional<heaps::ArithmeticPeriod>& arithmetic_period() const { return arithmetic_period_; }
  /// Null unless one of those periods is proved.
  const char* theorem() const {
    if (is_proved_by_automaton_) return "an automaton over every heap";
    return family_ != nullptr && family_->period() ? heaps::theorem_for(family_->rule()) : nullptr;
  }
  SequenceSummary summary() const;

  std::optional<Error> stopped;

 private:
  heaps::Values& values() { return family_ != nullptr ? family_->values() : own_values_; }
  std::uint64_t wanted_count(const SequenceOptions& options);
  void advance(std::uint64_t wanted, const SequenceOptions& options);
  void prove_period_of_code(const lang::Program& rules, Budget& budget);
  Key key_of(std::uint64_t index) const;

  vm::Evaluator params_;
  Oracle oracle_;
  heaps::Sequence* family_;
  heaps::Values own_values_;
  std::int64_t first_ = 0;
  std::uint64_t count_ = 0;
  std::optional<heaps::Period> period_;
  std::optional<heaps::ArithmeticPeriod> arithmetic_period_;
  bool is_proved_by_automaton_ = false;
};

}  // namespace zermelo
