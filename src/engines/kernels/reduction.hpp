#pragma once

#include "analysis/reductions/analysis.hpp"

namespace zermelo::kernel {

/// Takes the user's positions to those of the reduced rules. Some of a position becomes params of those rules: the
/// lists that windows look into, or the number of squares. That is the context.
class Reduction {
 public:
  /// Some number of equal parts.
  struct Part {
    std::vector<Datum> fields;
    std::uint64_t copies = 1;
  };

  explicit Reduction(const analysis::Analysis& analysis) : analysis_(analysis) {}

  /// Whether the position is the sum of its parts. It is not if a count of tokens is negative.
  bool can_take(const std::vector<Datum>& fields) const;
  /// Whether the position lies within the context.
  bool holds(const std::vector<Datum>& fields) const;
  /// Changes the context if the position lies outside it, and says whether it did.
  bool adapt_to(const std::vector<Datum>& fields);
  const std::vector<Datum>& context() const { return context_; }
  /// For a position within the context, before residues are taken.
  std::vector<Part> parts_of(std::vector<Datum> fields) const;

 private:
  std::optional<std::size_t> start_of(std::size_t window, const Datum& items) const;

  const analysis::Analysis& analysis_;
  std::vector<Datum> context_;
};

/// A number, or each number of a list, modulo another.
Datum residue_of(const Datum& value, std::int64_t modulus);

}  // namespace zermelo::kernel
