#include "engines/kernels/kernels.hpp"

#include <bit>
#include <cmath>

#include "engines/kernels/engine.hpp"
#include "engines/kernels/pruning.hpp"
#include "engines/kernels/reduction.hpp"
#include "engines/kernels/sampling.hpp"

namespace zermelo::kernel {
namespace {

using emit::KernelValue;

constexpr std::uint64_t kCellsForEachWord = 16;   // that retrograde analysis may take on, for the general work so far
constexpr std::uint64_t kWorkWhileCompiling = 8;  // times what comes before it

Value value_from(KernelValue kind, std::int64_t number) {
  if (kind == KernelValue::Grundy) return value_of_grundy(number);
  Value value{outcome_of_margin(number)};
  if (kind == KernelValue::Margin) value.margin = number;
  if (kind == KernelValue::Distance) value.distance = number == 0 ? -1 : zr::kFarthest - std::abs(number);
  return value;
}

/// Bags of these parts can hold, for each part, any of its first `steps + 1` values; so the k with the most steps give
/// at least their product over k! positions.
double least_positions(std::vector<std::pair<std::int64_t, std::uint64_t>> steps_and_copies, double enough) {
  constexpr std::uint64_t kMostCounted = 1 << 16;
  std::sort(steps_and_copies.rbegin(), steps_and_copies.rend());
  double most = 1;
  double product = 1;
  double count = 0;
  for (const auto& [steps, copies] : steps_and_copies) {
    for (std::uint64_t i = 0; i < std::min(copies, kMostCounted) && most < enough; ++i) {
      product *= static_cast<double>(steps + 1) / ++count;
      // The same k may also each take any value that the least of them can: C(steps + k, k) ways.
      const double least = static_cast<double>(steps);
      const double choices = std::exp(std::lgamma(least + count + 1) - std::lgamma(least + 1) - std::lgamma(count + 1));
      most = std::max({most, product, choices});
    }
  }
  return most;
}

class GameKernels : public Kernels {
 public:
  explicit GameKernels(compile::CompiledGame& game) : game_(game), model_(game.model()), budget_(model_.budget()) {}

  std::uint64_t patience() const override {
    const std::uint64_t wanted = std::max(model_.options().work_before_kernels, work_wanted_);
    return wanted > model_.general_work ? wanted - model_.general_work : UINT64_MAX;
  }
  void note_general_work(std::uint64_t work) override { model_.general_work += work; }

  std::optional<std::int64_t> known(Query query, KeyView part) override {
    Engine* engine = query == last_query_ ? last_engine_ : nullptr;
    const std::optional<std::int64_t> number = engine != nullptr ? engine->known(part) : std::nullopt;
    if (!number) return std::nullopt;
    return last_kind_ == KernelValue::Outcome ? *number : part_of(value_from(last_kind_, *number), query);
  }

  std::size_t known_run(Query query, Word first, std::span<std::int64_t> values) override {
    const std::size_t count =
        query == last_query_ && last_engine_ != nullptr ? last_engine_->known_run(first, values) : 0;
    for (std::int64_t& value : values.first(last_kind_ == KernelValue::Outcome ? 0 : count))
      value = part_of(value_from(last_kind_, value), query).value();
    return count;
  }

  std::optional<Value> solve(const Request& request, KeyView part, Meter& meter) override {
    is_specialised_ = false;
    // A position of w words has some w moves of w words each. That is counted before they are made, since the analyses
    // may show that they need not be.
    const std::uint64_t work = model_.general_work + part.words().size() * part.words().size();
    const std::optional<KernelValue> kind =
        work >= model_.options().work_before_kernels ? kind_for(request) : std::nullopt;
    if (!kind || !has_module(*kind, request, work)) return std::nullopt;
    const std::optional<std::int64_t> number = solve(*kind, part, meter);
    Engine* engine = engines_[*kind].get();
    if (!number && engine != nullptr && engine->has_faulted()) report_fault(*kind, part);
    if (!number) return std::nullopt;
    if (std::has_single_bit(++answers_))
      check_sample(game_, *kind, part, answers_, [&](KeyView key) { return solved(*kind, key); });
    last_engine_ = analysis().changes_positions() ? nullptr : engine;
    last_kind_ = *kind;
    last_query_ = request.query;
    return value_from(*kind, *number);
  }

  bool is_specialised() override {
    const bool is_yet_to_run = !is_disabled_ && !has_run_ && model_.can_compile();
    return is_yet_to_run ? analysis().dense || analysis().is_reduced() : is_specialised_;
  }
  bool is_a_sum() override { return analysis().parts != analysis::Parts::None; }

  double moves_to_search(KeyView part, double enough) override {
    double moves = 0;
    // A part reaches as many positions as its Grundy value, which is at hand, and as its longest game has moves.
    for (const KernelValue kind : {KernelValue::Grundy, KernelValue::Longest}) {
      std::vector<std::pair<std::int64_t, std::uint64_t>> steps;
      Meter meter;
      const auto note = [&](std::int64_t value, std::uint64_t copies) { steps.emplace_back(value, copies); };
      if (moves >= enough || !for_each_part(kind, part, meter, note)) break;
      double width = 1;
      for (const auto& [grundy, copies] : steps)
        width += kind == KernelValue::Grundy ? static_cast<double>(grundy) / 2 : 0;
      moves = std::max(moves, width * least_positions(std::move(steps), enough));
    }
    return moves;
  }

  std::unique_ptr<SearchKernel> search_kernel(SymmetryUse symmetry) override {
    return game_.traits().splits ? nullptr : search_kernel_for(game_, symmetry);
  }

  void forget() override {
    engines_.clear();
    last_engine_ = nullptr;
  }

 private:
  const analysis::Analysis& analysis() { return model_.analysis(); }

  std::optional<KernelValue> kind_for(const Request& request) {
    const analysis::Analysis& found = analysis();
    const bool can_sweep = emit::has_sweep(found);
    const bool is_helped = found.dense || found.is_reduced();
    // A search that must see every move spends its time in making lists and in cache misses, which batches hide better.
    const bool has_only_numbers = ir::has_only_numbers(found.program);
    const bool stops_early = request.query == Query::Outcome && !game_.traits().scoring;
    if (is_disabled_ || (request.has_met_cycle && !found.dense) || (!request.takes_search && !can_sweep && !is_a_sum()))
      return std::nullopt;
    if (!is_helped && !has_only_numbers && !(stops_early && request.takes_plain_search)) return std::nullopt;
    if (is_a_sum() || found.program.splits) {
      const bool adds = game_.traits().why_no_grundy.empty() && request.query != Query::Distance;
      return adds ? std::optional(KernelValue::Grundy) : std::nullopt;
    }
    if (game_.traits().scoring) return KernelValue::Margin;
    switch (request.query) {
      case Query::Outcome: return KernelValue::Outcome;
      case Query::Distance: return KernelValue::Distance;
      case Query::Grundy: return KernelValue::Grundy;
      default: return std::nullopt;
    }
  }

  /// While a kernel is compiled, the general engines go on for a fixed amount of work, which is often all that is left.
  /// A trial waits at once, so that its work does not depend on what is in the cache.
  bool has_module(KernelValue kind, Request request, std::uint64_t work) {
    if (engines_[kind]) return true;
    is_disabled_ = !model_.can_compile();
    if (is_disabled_) return false;
    compile::NativeModule& module = model_.kernels(kind);
    if (module.find()) return true;
    module.start();
    request.query = request.next.value_or(request.query);
    // A second core compiles what is likely to be wanted next.
    if (const KernelValue next = kind_for(request).value_or(kind); next != kind) {
      model_.kernels(next).start();
    } else if (emit::has_sweep(analysis()) &&
               model_.toolchain().running < std::min(2, static_cast<int>(budget_.threads()))) {
      model_.kernels(kind, emit::KernelPart::SearchBesideSweep).start();
    }
    const std::uint64_t enough = model_.options().work_before_kernels * kWorkWhileCompiling;
    if (work < enough && !budget_.is_on_trial() && model_.options().compiling == compile::Compiling::Auto) {
      work_wanted_ = enough;
      return false;
    }
    is_disabled_ = module.wait() == nullptr;
    if (is_disabled_) model_.toolchain().warn_of_obstacle();
    return !is_disabled_;
  }

  Engine& engine_for(KernelValue kind) {
    std::unique_ptr<Engine>& engine = engines_[kind];
    if (engine) return *engine;
    if (!packing_)
      packing_.emplace(compile::reduced_fields(analysis(), game_.packing().fields()), game_.traits().partizan);
    std::vector<Datum> params = game_.params();
    if (reduction_) params.insert(params.end(), reduction_->context().begin(), reduction_->context().end());
    engine = std::make_unique<Engine>(
        ModuleSpec{model_.program(), model_.kernels(kind).loaded(), *packing_, params, game_.traits().stuck, budget_},
        analysis(), [this, kind] { return model_.kernels(kind, emit::KernelPart::SearchBesideSweep).wait(); });
    return *engine;
  }

  std::optional<std::int64_t> solve_reduced(Engine& engine, KeyView key, Meter& meter) {
    has_run_ = true;
    try {
      const Engine::Result result =
          engine.solve(key, std::max<std::uint64_t>(model_.general_work, 1 << 16) * kCellsForEachWord, meter);
      work_wanted_ = engine.cells_refused() / kCellsForEachWord + 1;
      is_disabled_ = result == Engine::Result::Unfit;
      return result == Engine::Result::Solved ? engine.known(key) : std::nullopt;
    } catch (const Meter::Spent&) {
      is_specialised_ = analysis().is_reduced() || engine.is_on_a_grid();
      throw;
    }
  }

  /// The parts of a position in the reduced rules, each with its number of copies. Nothing if it has no such form.
  std::optional<std::vector<std::pair<Key, std::uint64_t>>> reduce(Engine& engine, KeyView key,
                                                                   const std::vector<Datum>& fields) {
    std::vector<std::pair<Key, std::uint64_t>> parts;
    for (auto& [values, copies] : reduction_->parts_of(fields)) {
      for (std::size_t i = 0; i < analysis().residues.size(); ++i) {
        const std::size_t field = analysis().residues[i].field;
        const std::int64_t modulus = engine.instance().constant(analysis().moduli[i]).value_or(0);
        if (modulus == 0) return std::nullopt;
        values[field] = conform(residue_of(values[field], modulus), packing_->fields()[field].shape, {});
      }
      parts.emplace_back(packing_->encode(values, game_.traits().partizan ? turn_of(key) : 0), copies);
    }
    return parts;
  }

  /// Solves each part of the reduced position. False if one has no value that the kernels can find.
  bool for_each_part(KernelValue kind, KeyView key, Meter& meter,
                     const std::function<void(std::int64_t, std::uint64_t)>& visit) {
    if (!engines_[kind] && !model_.kernels(kind).wait()) return false;
    if (!analysis().changes_positions()) {
      const std::optional<std::int64_t> value = solve_reduced(engine_for(kind), key, meter);
      if (value) visit(*value, 1);
      return value.has_value();
    }
    if (!reduction_) reduction_.emplace(analysis());
    const std::vector<Datum> fields = game_.packing().decode(key);
    if (!reduction_->can_take(fields)) return false;
    if (reduction_->adapt_to(fields)) forget();
    Engine& engine = engine_for(kind);
    const auto parts = reduce(engine, key, fields);
    if (!parts) return false;
    for (const auto& [reduced, copies] : *parts) {
      const std::optional<std::int64_t> value = solve_reduced(engine, reduced, meter);
      if (!value) return false;
      visit(*value, copies);
    }
    return true;
  }

  /// What the kernel has found for one of the user's positions, with no more work.
  std::optional<std::int64_t> solved(KernelValue kind, KeyView key) {
    Engine& engine = engine_for(kind);
    if (!analysis().changes_positions()) return engine.known(key);
    const std::vector<Datum> fields = game_.packing().decode(key);
    const auto parts =
        reduction_->can_take(fields) && reduction_->holds(fields) ? reduce(engine, key, fields) : std::nullopt;
    if (!parts) return std::nullopt;
    std::int64_t sum = 0;
    for (const auto& [reduced, copies] : *parts) {
      const std::optional<std::int64_t> value = engine.known(reduced);
      if (!value) return std::nullopt;
      if (copies % 2 == 1) sum ^= *value;
    }
    return sum;
  }

  std::optional<std::int64_t> solve(KernelValue kind, KeyView key, Meter& meter) {
    std::int64_t sum = 0;
    const auto add = [&](std::int64_t value, std::uint64_t copies) { sum ^= copies % 2 == 1 ? value : 0; };
    return for_each_part(kind, key, meter, add) ? std::optional(sum) : std::nullopt;
  }

  /// A kernel knows only that the reduced rules fault. This follows the user's own moves towards the fault, until the
  /// rules as they are written meet it, and name the position and the move.
  void report_fault(KernelValue kind, KeyView start) {
    Meter meter;
    Expansion moves(budget_);
    KeyMap seen(budget_);
    for (Key key = start.copy(); !key.empty();) {
      budget_.poll();
      seen[key] = 1;
      moves.clear();
      game_.expand(key.data(), 1, moves);
      key.clear();
      for (const Edge edge : game_.edges(moves, 0)) {
        for (const KeyView part : edge.parts) {
          if (key.empty() && seen.find(part) == 0 && !solve(kind, part, meter)) key = part.copy();
        }
      }
    }
    is_disabled_ = true;
    forget();
  }

  compile::CompiledGame& game_;
  compile::Model& model_;
  Budget& budget_;
  std::optional<Reduction> reduction_;
  std::optional<Packing> packing_;
  std::map<KernelValue, std::unique_ptr<Engine>> engines_;

  // The engine that answered last, if it takes the user's keys as they are.
  Engine* last_engine_ = nullptr;
  KernelValue last_kind_ = KernelValue::Outcome;
  Query last_query_ = Query::Outcome;

  std::uint64_t work_wanted_ = 0;
  std::uint64_t answers_ = 0;
  bool has_run_ = false;
  bool is_specialised_ = false;
  bool is_disabled_ = false;
};

}  // namespace

std::unique_ptr<Kernels> kernels_for(compile::CompiledGame& game) { return std::make_unique<GameKernels>(game); }

}  // namespace zermelo::kernel
