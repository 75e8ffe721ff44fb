#pragma once

#include "ir/vm/wide_formula.hpp"
#include "laws/cases/sweep_runner.hpp"

namespace zermelo::guess {

/// A formula of a runner's swept names, as a tree. It is worked out on the VM, in 128 bits.
class Law {
 public:
  /// Throws if `text` cannot be read, as when a name of the rules hides a built-in that it uses.
  /// With `change`, it is worked out as that leaves its tree.
  Law(SweepRunner& runner, Query query, std::string text, const std::function<void(lang::Function&)>& change = {});
  Law(const Law&) = delete;
  Law& operator=(const Law&) = delete;

  Query query() const { return query_; }
  const std::string& text() const { return text_; }
  const lang::Function& formula() const { return formula_; }
  bool is_recurrence() const { return formula_.effects.query.is_known(); }
  /// The numbers that are written in it.
  std::vector<std::int64_t> constants() const;

  /// Nothing if it faults there, or its value passes 64 bits.
  std::optional<std::int64_t> at(std::span<const Datum> point);
  /// The same for any two points at which its tests came out alike.
  std::uint64_t last_branch() const { return compiled_.path(); }

 private:
  const std::vector<lang::SweptName>& names_;
  Query query_;
  std::string text_;
  lang::Function formula_;
  vm::WideFormula compiled_;
};

/// "outcome == (FORMULA)".
std::string claim_text(Query query, const std::string& formula);

}  // namespace zermelo::guess
