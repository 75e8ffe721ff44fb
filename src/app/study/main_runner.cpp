#include "app/study/main_runner.hpp"

#include "base/judge_input.hpp"
#include "engines/oracle.hpp"
#include "language/limits.hpp"

namespace zermelo {
namespace {

using vm::Site;
using vm::Wire;

constexpr std::size_t kOutputBlock = 1 << 16;
constexpr zr::OutcomeBits kNoOutcomes;

/// Answers to one kind of query, by key, for generated code to look up without a call.
class AnswerTable {
 public:
  explicit AnswerTable(Budget& budget) : values_(budget) {}

  zr::Answers view() const {
    return {values_.data(), values_.size(), period_, period_ == 0 ? 0 : UINT64_MAX / period_ + 1};
  }

  void remember(Word key, std::int64_t value) {
    ++misses_;
    if (value > 255 - zr::kAnswerBias || value <= -zr::kAnswerBias) return;
    if (key >= values_.size()) {
      if (period_ != 0 || key >= std::min({kLargest, misses_ * kBytesPerMiss, values_.budget().memory_left() / 8}))
        return;
      values_.resize(std::bit_ceil(key + 1));
    }
    values_[key] = static_cast<std::uint8_t>(value + zr::kAnswerBias);
  }

  /// Copies the answers from `first` on that the solver has in a table, to save a call for each.
  void fill(Solver& solver, Query query, Word first) {
    std::array<std::int64_t, 256> run;
    first = std::max(first, filled_);
    for (std::size_t count = run.size(); count == run.size() && first < values_.size(); filled_ = first) {
      count = solver.solved().known_run(query, first,
                                        std::span(run).first(std::min<std::uint64_t>(count, values_.size() - first)));
      for (const std::int64_t value : std::span(run).first(count)) remember(first++, value);
    }
  }

  /// Once there have been enough misses to pay for it, shrinks or grows the table to end with the first period.
  void fold(const heaps::Period& period) {
    const std::uint64_t size = period.preperiod + period.period;
    if (period_ != 0 || size > std::min(kLargest, misses_ * kBytesPerMiss)) return;
    values_ = Buffer<std::uint8_t>(values_.budget(), size);
    period_ = period.period;
    filled_ = 0;
  }

  void clear() {
    values_.release();
    misses_ = period_ = filled_ = 0;
  }

 private:
  static constexpr std::uint64_t kBytesPerMiss = 1024;  // so that a few queries never pay for a large table
  static constexpr std::uint64_t kLargest = 1 << 26;

  Buffer<std::uint8_t> values_;
  std::uint64_t period_ = 0;
  std::uint64_t misses_ = 0;
  Word filled_ = 0;
};

/// Whether `main` can tell where a move leads: by its `after`, or by anything that looks at a move whole.
bool reads_positions_of_moves(const lang::Program& program) {
  bool reads = false;
  const auto examine = [&](const lang::Expr& expr) {
    using Kind = lang::Expr::Kind;
    const bool takes_a_move = std::ranges::any_of(
        expr.operands, [](const lang::Expr& operand) { return lang::mentions(operand.type, lang::Type::Kind::Move); });
    const bool only_passes = expr.is(Kind::Call)    ? expr.calls(lang::Builtin::Len)
                             : expr.is(Kind::Index) ? !expr[0].type.is_dict()
                                                    : !expr.is(Kind::Compare);
    reads = reads || (takes_a_move && (expr.is(Kind::Attribute) ? expr.text == "after" : !only_passes));
  };
  lang::walk_expressions(*program.main, examine);
  for (const lang::HelperVersion& helper : program.versions) lang::walk_expressions(helper.function, examine);
  return reads;
}

class MainRunner : public vm::Instance {
 public:
  MainRunner(Oracles& oracles, ReadBytes input, const std::function<void(std::string_view)>& output, Guesses* guesses)
      : Instance(oracles.model().program(), oracles.model().budget()),
        model_(oracles.model()),
        params_(model_.evaluator()),
        oracles_(oracles),
        guesses_(guesses),
        output_(output),
        input_(std::move(input), console_.numbers, budget(), [this] { flush(); }) {
    for (std::size_t i = 0; i < std::size(console_.answers); ++i) answers_.emplace_back(budget());
    if (guesses_ != nullptr) guesses_->read_params_from(params_);
  }

  /// `main` starts on the VM. If it is still working when the native code is ready, it starts again in that, on the
  /// same input. It then finds its queries solved, and what it has printed is not printed again.
  void run() {
    const std::vector<Datum> params = model_.run_time_params(params_);
    if (model_.options().compiling == compile::Compiling::Auto) {
      input_.record([this] {
        if (tiers().wait_for_native()) throw compile::NativeIsReady{};
      });
    }
    try {
      try {
        run_from_the_start(params);
      } catch (const compile::NativeIsReady&) {
        input_.rewind();
        to_skip_ = written_;
        run_from_the_start(params);
      }
    } catch (Error& error) {
      if (error.kind() != ErrorKind::Interrupted) error.note("input last read", input_.last_line());
      flush();
      throw;
    }
    flush();
  }

 private:
  compile::Tiers& tiers() { return model_.tiers(false); }

  void run_from_the_start(const std::vector<Datum>& params) {
    start(tiers().best(), params);
    const Active scope(*this);
    module().run_main(data(), console_);
  }

  /// A guess counts the work of all queries, so under one the new start comes at a fixed point.
  void worked(const Site& /*site*/, std::uint64_t steps) override {
    steps_ += steps;
    const bool is_ready = guesses_ == nullptr
                              ? tiers().is_native_after(steps)
                              : steps_ >= compile::Tiers::kStepsBeforeCompiling && tiers().wait_for_native();
    if (is_ready && input_.is_recording()) throw compile::NativeIsReady{};
  }

  const std::vector<Field>& fields() override { return oracle_->game->packing().fields(); }
  lang::GameValues* values() override { return &model_.values(); }
  std::int64_t read_int(const Site& /*site*/) override { return input_.read_int(); }

  zr::Numbers read_line_numbers(const Site& site) override {
    return input_.read_line_numbers(site.builtin == lang::Builtin::ReadLineNumbers);
  }

  void write(std::string_view text) override {
    const std::size_t repeated = std::min<std::uint64_t>(to_skip_, text.size());
    to_skip_ -= repeated;
    written_ += text.size();
    printed_ += text.substr(repeated);
    if (printed_.size() >= kOutputBlock) flush();
  }

  void flush() {
    if (!printed_.empty()) output_(std::exchange(printed_, ""));
  }

  std::int64_t ask(const Site& site, Word head) override {
    const Query query = site.query;
    const KeyView key(head < zr::kLongKey ? &head : key_sink_.begin);
    if (query == Query::Value) return model_.values().word_of(static_cast<cgt::Form>(oracle_->solver.ask(query, key)));
    if (Kernels* kernels = oracle_->solver.solved().kernels(); kernels != nullptr && !foretold_.empty())
      kernels->expect(std::exchange(foretold_, {}));
    if (guesses_ != nullptr && !oracle_->solver.solved().known(query, key))
      return guesses_->ask(*oracle_, query, {{key.copy()}, program().partizan ? turn_of(key) : 0});
    const std::int64_t value = oracle_->solver.ask(query, key);
    const auto kind = static_cast<std::size_t>(query);
    const heaps::Sequence* heaps =
        oracle_->solver.solved().is_tabulated(query, head) ? oracle_->solver.solved().heaps() : nullptr;
    if (heaps != nullptr && heaps->period()) answers_[kind].fold(*heaps->period());
    answers_[kind].remember(head, value);
    if (heaps != nullptr || head == last_miss_ + 1)
      answers_[kind].fill(oracle_->solver, query, heaps != nullptr ? 0 : head);
    last_miss_ = head;
    console_.answers[kind] = answers_[kind].view();
    return value;
  }

  /// So many queries call for native code now, and not only once the VM has made them.
  void foresee_work() {
    constexpr std::uint64_t kStepsOfAQuery = 4;
    constexpr std::uint64_t kSteps = compile::Tiers::kStepsBeforeCompiling;
    if (positions_between(foretold_) >= kSteps / kStepsOfAQuery && tiers().is_native_after(kSteps))
      throw compile::NativeIsReady{};
  }

  void exchange(const Site& site, const std::int64_t* wire, Wire& reply) override {
    if (site.purpose == Site::Purpose::SetParams) return set_params(wire);
    if (site.builtin == lang::Builtin::None) {  // see ir/passes/foresight.hpp
      foretold_.assign(wire, wire + site.type.items.size());
      if (guesses_ == nullptr && !tiers().is_native()) foresee_work();
      return reply.push_back(0);
    }
    if (site.builtin == lang::Builtin::AtEnd) return reply.push_back(input_.at_end() ? 1 : 0);
    if (site.builtin == lang::Builtin::ReadWord) return vm::flatten(Datum::of(input_.read_word()), reply);
    if (site.builtin == lang::Builtin::ReadLine) return vm::flatten(Datum::of(input_.read_line()), reply);
    const Datum position = vm::receive(program(), lang::kPosition, wire);
    vm::flatten(site.builtin == lang::Builtin::Ask
                    ? oracle_->value(site.query, position, guesses_)
                    : oracle_->answer(site.builtin, position, reads_positions_of_moves_, guesses_),
                reply);
  }

  void set_params(const std::int64_t* wire) {
    for (std::size_t i = 0; i < program().params.size(); ++i) {
      if (!model_.plan().known.params[i]) params_.set_param(i, vm::receive(program(), program().params[i].type, wire));
    }
    params_.allow_steps(lang::kConstantSteps);
    std::vector<Datum> params = model_.rule_params(params_);
    if (guesses_ != nullptr) guesses_->note_new_params();
    if (oracle_ != nullptr && params == current_params_) return;
    for (std::size_t kind = 0; kind < answers_.size(); ++kind) {
      answers_[kind].clear();
      console_.answers[kind] = {};
    }
    oracle_ = &oracles_.under(params_);
    const Kernels* kernels = oracle_->solver.solved().kernels();
    console_.outcomes = kernels != nullptr ? &kernels->outcomes() : &kNoOutcomes;
    current_params_ = std::move(params);
    setup().extents = oracle_->game->packing().extents().data();
  }

  compile::Model& model_;
  vm::Evaluator params_;
  std::vector<Datum> current_params_;
  Oracles& oracles_;
  Oracle* oracle_ = nullptr;
  Guesses* guesses_;
  const std::function<void(std::string_view)>& output_;
  bool reads_positions_of_moves_ = reads_positions_of_moves(program());
  std::string printed_;
  std::uint64_t written_ = 0;
  std::uint64_t to_skip_ = 0;
  std::uint64_t steps_ = 0;  // on the VM
  Buffer<Word> key_{budget()};
  BufferSink key_sink_{key_};
  zr::Console console_{{}, {}, &key_sink_, &kNoOutcomes};
  JudgeInput input_;
  std::vector<AnswerTable> answers_;
  std::vector<std::int64_t> foretold_;
  Word last_miss_ = 0;  // two misses in a row suggest that `main` is going through the keys in order
};

}  // namespace

void run_main(Oracles& oracles, ReadBytes input, const std::function<void(std::string_view)>& output,
              Guesses* guesses) {
  MainRunner(oracles, std::move(input), output, guesses).run();
}

}  // namespace zermelo
