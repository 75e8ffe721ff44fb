#pragma once

#include "ir/vm/fragment.hpp"

namespace zermelo::vm {

/// Works out a law in 128 bits. A query in it is a recurrence: it calls the law again.
class WideFormula : private FragmentRun {
 public:
  /// Gives a param, a field or the turn, or null for one that the law does not depend on.
  using Variables = std::function<const Datum*(const lang::Binding&)>;

  WideFormula(const lang::Program& source, const lang::Function& formula, Budget& budget);

  /// Nothing if it faults, recurs too often, or gives a number past 64 bits.
  std::optional<std::int64_t> at(const Variables& variables);
  /// A hash of how the last run's comparisons came out, but for those in loops.
  std::uint64_t path() const;

 private:
  const std::vector<Field>& fields() override;
  void exchange(const Site& site, const std::int64_t* wire, Wire& reply) override;

  const Variables* variables_ = nullptr;
};

}  // namespace zermelo::vm
