#pragma once

#include "engines/solver.hpp"
#include "zermelo/canonical_form.hpp"

namespace zermelo::detail {

/// The store that a CanonicalForm shares with those that are worked out from it.
struct Forms {
  static CanonicalForm make(const std::function<cgt::Form(cgt::Calculator&)>& work);
  static CanonicalForm of(Solver& solver, const Position& position);
  /// Runs `work(calculator, form)`, one thread at a time.
  template <class Work>
  static auto with(const CanonicalForm& g, Work work) {
    const std::scoped_lock lock(g.forms_->mutex);
    return work(g.forms_->calculator, g.form_);
  }
  /// The same, where that gives a form.
  template <class Work>
  static CanonicalForm derived(const CanonicalForm& g, Work work) {
    return {g.forms_, with(g, work)};
  }
  /// The number of `h` in the store of `g`.
  static cgt::Form beside(const CanonicalForm& g, const CanonicalForm& h);

  std::mutex mutex;
  Budget budget{{.threads = 1}};
  cgt::Calculator calculator{budget};
};

}  // namespace zermelo::detail
