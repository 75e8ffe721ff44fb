#include "engines/kernels/kernels.hpp"

#include <bit>

#include "engines/kernels/conflicts.hpp"
#include "engines/kernels/pruning.hpp"
#include "engines/kernels/route.hpp"
#include "engines/kernels/sampling.hpp"

namespace zermelo::kernel {
namespace {

class GameKernels : public Kernels {
 public:
  explicit GameKernels(compile::CompiledGame& game) : game_(game), model_(game.model()) {}

  std::uint64_t patience() const override {
    const std::uint64_t wanted =
        std::max(model_.options().work_before_kernels, last_ != nullptr ? last_->work_wanted() : 0);
    if (wanted <= model_.general_work) return UINT64_MAX;
    constexpr std::uint64_t kWorkToWeigh = 1 << 12;
    return model_.general_work < kWorkToWeigh && !model_.budget().is_on_trial()
               ? std::min(wanted, kWorkToWeigh)
               : (wanted - model_.general_work - 1) / weight() + 1;
  }
  void note_general_work(std::uint64_t work) override { model_.general_work += work * weight(); }

  std::optional<std::int64_t> known(Query query, KeyView part) override {
    return last_ != nullptr ? last_->known(query, part) : std::nullopt;
  }
  std::size_t known_run(Query query, Word first, std::span<std::int64_t> values) override {
    return last_ != nullptr ? last_->known_run(query, first, values) : 0;
  }
  const zr::OutcomeBits& outcomes() const override { return outcomes_; }
  void expect(std::vector<std::int64_t> ends) override {
    const std::uint64_t enough = model_.options().work_before_kernels;
    if (positions_between(ends) >= enough) model_.general_work = std::max(model_.general_work, enough);
    expected_ = std::move(ends);
  }

  std::optional<Value> solve(const Request& request, KeyView part, Meter& meter) override {
    is_by_conflicts_ = false;
    // A position of w words has some w moves of w words each. That is counted before they are made, since the analyses
    // may show that they need not be.
    const std::uint64_t work = model_.general_work + part.words().size() * part.words().size();
    if (work < model_.options().work_before_kernels) return std::nullopt;
    const bool may_use_conflicts = !has_refused_conflicts_ && model_.analysis().probe && !request.has_met_cycle &&
                                   (request.query == Query::Outcome || request.query == Query::Grundy);
    return may_use_conflicts ? race(request, part, work, meter) : by_a_route(request, part, work, meter);
  }

  bool is_specialised() override { return (last_ != nullptr ? *last_ : route(true)).is_specialised(); }
  bool is_a_sum() override { return is_by_conflicts_ || model_.analysis().is_a_sum(); }
  double moves_to_search(KeyView part, double enough) override {
    return is_by_conflicts_ ? least_positions_ : route(true).moves_to_search(part, enough);
  }

  std::unique_ptr<SearchKernel> search_kernel(SymmetryUse symmetry, SearchCheckpoint* checkpoint) override {
    return search_kernel_for(game_, symmetry, checkpoint);
  }

  void forget() override {
    for (auto& [is_first, each] : routes_) each.forget();
    conflicts_.reset();
    is_by_conflicts_ = false;
  }

 private:
  /// Moves that are slow to make call for a kernel sooner. A trial's work must not depend on what ran on the VM.
  std::uint64_t weight() const {
    constexpr std::uint64_t kUsualSteps = 8;
    constexpr std::uint64_t kHeaviest = 64;
    return model_.budget().is_on_trial()
               ? 1
               : std::clamp<std::uint64_t>(game_.steps_for_a_word() / kUsualSteps, 1, kHeaviest);
  }

  Route& route(bool may_be_tentative) {
    return routes_.try_emplace(may_be_tentative, game_, model_.reduced(may_be_tentative), outcomes_).first->second;
  }

  std::optional<Value> by_a_route(const Request& request, KeyView part, std::uint64_t work, Meter& meter) {
    for (const bool may_be_tentative : {true, false}) {
      last_ = &route(may_be_tentative);
      if (!expected_.empty()) last_->expect(std::exchange(expected_, {}));
      const std::optional<Value> value = last_->solve(request, part, work, meter);
      if (value || last_->work_wanted() > 0 || !model_.analysis().is_tentative()) return value;
    }
    return std::nullopt;
  }

  /// Runs `work` for at most `share`, and adds what it does to `total`. False if that was too little.
  static bool run_for(std::uint64_t share, std::uint64_t& total, Meter& meter,
                      const std::function<void(Meter&)>& work) {
    Meter own;
    own.allow(std::min(share, meter.left()));
    bool is_done = true;
    try {
      work(own);
    } catch (const Meter::Spent&) {
      is_done = false;
    }
    total += own.total();
    meter.spend(is_done ? std::min(own.total(), meter.left()) : own.total() + 1);
    return is_done;
  }

  /// The parts of a position win by far if it falls apart; if it does not, a search that stops at the first winning
  /// move does. So they take turns, and the parts have a head start, which saves the wait for a compiler.
  std::optional<Value> race(const Request& request, KeyView part, std::uint64_t work, Meter& meter) {
    constexpr std::uint64_t kHeadStart = 1 << 21;
    constexpr std::uint64_t kPatience = 32;  // for the compiler, against that of the general engines
    std::optional<Value> value;
    for (bool has_rival = true; !value && !has_refused_conflicts_;) {
      if (has_rival && conflict_work_ >= kHeadStart + route_work_) {
        const std::uint64_t done = std::max(work, conflict_work_ / kPatience);
        const auto search = [&](Meter& own) { value = by_a_route(request, part, done, own); };
        const bool has_ended = run_for(kHeadStart + route_work_, route_work_, meter, search);
        const bool is_compiling = has_ended && !value && last_->work_wanted() > done;
        if (is_compiling) route_work_ = conflict_work_;
        has_rival = !has_ended || is_compiling;
      } else {
        run_for(kHeadStart + route_work_, conflict_work_, meter, [&](Meter& own) { value = by_conflicts(part, own); });
      }
    }
    return value ? value : by_a_route(request, part, work, meter);
  }

  std::optional<Value> by_conflicts(KeyView part, Meter& meter) {
    std::optional<std::int64_t> grundy;
    Budget& budget = model_.budget();
    try {
      if (!conflicts_) conflicts_.emplace(game_, model_.reduced(true));
      grundy = conflicts_->grundy(part, meter);
    } catch (const Error& error) {
      if (!budget.is_out_of_memory(error) || budget.is_on_trial()) throw;
    }
    has_refused_conflicts_ = !grundy;
    is_by_conflicts_ = grundy.has_value();
    if (!grundy) conflicts_.reset();
    if (grundy) least_positions_ = conflicts_->least_positions();
    if (grundy && std::has_single_bit(++model_.kernel_answers)) check_conflicts(part, *grundy);
    return grundy ? std::optional(value_of_grundy(*grundy)) : std::nullopt;
  }

  /// Each child needs a probe of its own, so only a few are compared.
  void check_conflicts(KeyView part, std::int64_t grundy) {
    constexpr std::uint64_t kWorkOfASample = 1 << 15;
    Meter meter;
    meter.allow(kWorkOfASample);
    ConflictEngine& engine = *conflicts_;
    check_sample(game_, emit::KernelValue::Grundy, part, model_.kernel_answers,
                 [&](KeyView key) -> std::optional<std::int64_t> {
                   if (std::ranges::equal(key.words(), part.words())) return grundy;
                   try {
                     return meter.left() > 0 ? engine.grundy(key, meter) : std::nullopt;
                   } catch (const Meter::Spent&) {
                     return std::nullopt;
                   }
                 });
  }

  compile::CompiledGame& game_;
  compile::Model& model_;
  zr::OutcomeBits outcomes_;
  std::map<bool, Route> routes_;  // by whether they may be tentative
  Route* last_ = nullptr;
  std::vector<std::int64_t> expected_;

  std::optional<ConflictEngine> conflicts_;
  std::uint64_t conflict_work_ = 0;
  std::uint64_t route_work_ = 0;
  double least_positions_ = 0;  // of the last position that they solved
  bool has_refused_conflicts_ = false;
  bool is_by_conflicts_ = false;
};

}  // namespace

std::unique_ptr<Kernels> kernels_for(compile::CompiledGame& game) { return std::make_unique<GameKernels>(game); }

}  // namespace zermelo::kernel
