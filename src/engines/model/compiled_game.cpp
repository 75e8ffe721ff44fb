#include "engines/model/compiled_game.hpp"

#include "base/text.hpp"
#include "engines/game/numbering.hpp"
#include "engines/model/permutation.hpp"
#include "language/limits.hpp"

namespace zermelo::compile {
namespace {

/// Also checks a family's argument. A family with any other rule beside it is an ordinary game.
std::optional<HeapRule> heap_rule_of(const lang::Program& program, vm::Evaluator& evaluator) {
  std::vector<std::int64_t> numbers;
  if (program.family_const >= 0) {
    for (const Datum& item : evaluator.constant(static_cast<std::size_t>(program.family_const)).items())
      numbers.push_back(item.number());
  }
  if (program.family == lang::Family::None || program.fields.size() != 1 ||
      lang::rules_of(program).size() != program.family_moves)
    return std::nullopt;
  return program.family == lang::Family::Subtraction ? HeapRule::subtraction(numbers)
         : program.family == lang::Family::Octal     ? HeapRule::octal(numbers)
                                                     : HeapRule::unequal_split();
}

}  // namespace

CompiledGame::CompiledGame(Model& model, vm::Evaluator& evaluator)
    : Instance(model.program(), model.budget()),
      model_(model),
      packing_(std::make_shared<const Packing>(evaluator.fields(), model.traits().partizan)),
      params_(model.run_time_params(evaluator)),
      is_heap_game_(packing_->fields().size() == 1 && packing_->fields()[0].shape.kind == Shape::Kind::Int &&
                    traits().why_no_grundy.empty()) {
  heap_rule_ = heap_rule_of(program(), evaluator);
  setup().extents = packing_->extents().data();
  setup().stuck = static_cast<zr::i64>(traits().stuck);
}

CompiledGame::CompiledGame(const CompiledGame& other)
    : Ruleset(other),
      Instance(other.program(), other.budget()),
      model_(other.model_),
      packing_(other.packing_),
      proving_(other.proving_),
      heap_rule_(other.heap_rule_),
      params_(other.params_),
      is_heap_game_(other.is_heap_game_) {
  setup().extents = packing_->extents().data();
  setup().stuck = static_cast<zr::i64>(traits().stuck);
}

void CompiledGame::use_plain_form() {
  is_plain_ = true;
  start(model_.tiers(is_plain_).best(), params_);
}

void CompiledGame::worked(const vm::Site& /*site*/, std::uint64_t steps) {
  steps_on_the_vm_ += steps;
  if (model_.tiers(is_plain_).is_native_after(steps)) throw NativeIsReady{};
}

/// Leaves `out` as it was if the call fails.
template <class Call>
void CompiledGame::call_module(Buffer<Word>& out, Call call, std::size_t positions) {
  if (!is_started()) start(model_.tiers(is_plain_).best(), params_);
  const std::size_t words = out.size();
  for (;;) {
    try {
      const Active scope(*this);
      BufferSink sink(out, positions);
      sink.set_heap_game(is_heap_game_);
      return call(sink);
    } catch (const NativeIsReady&) {
      out.resize(words);
      start(model_.tiers(is_plain_).best(), params_);
    } catch (const vm::NeedsPlainForm&) {
      out.resize(words);
      use_plain_form();
    } catch (...) {
      out.resize(words);
      throw;
    }
  }
}

void CompiledGame::expand(const Word* keys, std::size_t count, Expansion& out) {
  const std::size_t first = out.nodes.size();
  const std::size_t words = out.words.size();
  const std::uint64_t steps = steps_on_the_vm_;
  out.nodes.reserve(first + count);
  try {
    call_module(
        out.words,
        [&](BufferSink& sink) {
          sink.allow(out.allowance);
          module().expand(data(), keys, count, sink, out.nodes.end());
          out.tries += sink.tries;
        },
        count);
  } catch (const Error& error) {
    if (!error.mark()) throw;
    // Go through the batch again, slowly, to find the position and the move.
    for (; count > 0; --count, keys += zr::key_length(*keys)) labels(KeyView(keys), 0, 0);
    throw;
  }
  out.nodes.resize(first + count);
  constexpr std::uint64_t kWordsForAPosition = 8;
  const bool is_on_the_vm = steps_on_the_vm_ != steps || !model_.tiers(is_plain_).is_native();
  if (is_on_the_vm) words_on_the_vm_ += kWordsForAPosition * count + out.words.size() - words;
}

bool CompiledGame::has_move(KeyView key, Expansion& scratch) {
  scratch.clear();
  zr::Node node{};
  call_module(scratch.words, [&](BufferSink& sink) {
    sink.tracing = sink.probing = true;
    module().expand(data(), key.begin(), 1, sink, &node);
  });
  return node.end > 0;
}

void CompiledGame::measure(const Word* keys, std::size_t count, zr::Measures* measures) {
  Buffer<Word> unused(budget());
  call_module(unused, [&](BufferSink&) { module().measure(data(), keys, count, measures); });
}

void CompiledGame::Trace::end_try() {
  if (trying && sink->size() > words_before) {
    if (to_skip == 0 && labels.size() < wanted) labels.push_back(std::move(*trying));
    if (to_skip > 0) --to_skip;
  }
  trying.reset();
  words_before = sink->size();
}

void CompiledGame::exchange(const vm::Site& site, const std::int64_t* wire, vm::Wire& /*reply*/) {
  trace_.end_try();
  if (site.index < 0) return;
  const auto rule = static_cast<std::size_t>(site.index);
  trace_.trying = MoveLabel{rule, program().moves[rule].name, {}};
  if (site.purpose == vm::Site::Purpose::Attempt)
    trace_.trying->variables = vm::receive(program(), site.type, wire).items();
}

std::vector<MoveLabel> CompiledGame::labels(KeyView key, std::size_t first, std::size_t count) {
  Buffer<Word> words(budget());
  zr::Node node{};
  trace_ = {};
  try {
    call_module(words, [&](BufferSink& sink) {
      trace_ = {&sink, first, count};
      sink.tracing = true;
      module().expand(data(), key.begin(), 1, sink, &node);
      trace_.end_try();
    });
  } catch (Error& error) {
    if (!error.mark()) throw;
    error.note("position", abbreviate(describe(key)));
    if (trace_.trying) error.note("move", abbreviate(trace_.trying->text()));
    throw;
  }
  if (!program().labels.empty()) add_labels(key, trace_.labels);
  return std::move(trace_.labels);
}

void CompiledGame::add_labels(KeyView key, std::vector<MoveLabel>& moves) {
  if (!labeller_) {
    labeller_.emplace(model_.evaluator());
    auto given = params_.begin();
    for (std::size_t i = 0; i < program().params.size(); ++i) {
      if (!model_.plan().known.params[i]) labeller_->set_param(i, *given++);
    }
  }
  give_position(*labeller_, key, traits().partizan ? turn_of(key) : 0);
  for (MoveLabel& move : moves) {
    const auto rule = program().labels.find(move.rule);
    if (rule == program().labels.end()) continue;
    try {
      labeller_->allow_steps(lang::kConstantSteps);
      move.label = labeller_->run_label(rule->second, move.variables).text();
    } catch (Error& error) {
      error.note("position", abbreviate(describe(key))).note("move", abbreviate(move.text()));
      throw;
    }
  }
}

void CompiledGame::give_position(vm::Evaluator& evaluator, KeyView part, int turn) const {
  evaluator.give({lang::Binding::Kind::Turn}, turn);
  int field = 0;
  for (Datum& value : packing_->decode(part)) evaluator.give({lang::Binding::Kind::Field, field++}, std::move(value));
}

void CompiledGame::transform(std::size_t symmetry, KeyView key, Buffer<Word>& out) {
  try {
    call_module(
        out, [&](BufferSink& sink) { module().transform(data(), static_cast<zr::u32>(symmetry), key.begin(), sink); });
  } catch (Error& error) {
    if (error.mark()) error.note("position", abbreviate(describe(key))).note("note", "this happened in a symmetry");
    throw;
  }
}

std::vector<Digit> CompiledGame::bits_as_digits(const std::vector<Digit>& digits) {
  std::vector<Digit> bits;
  for (unsigned bit = 0; !digits.empty() && bit < digits.back().shift + digits.back().bits; ++bit)
    bits.push_back({bit, 1, 2});
  return bits;
}

std::vector<Digit> CompiledGame::separate_digits() const {
  const std::vector<Digit>& digits = packing_->digits();
  if (digits.empty()) return {};
  const auto permutes = [&](const lang::Function& symmetry) {
    return only_moves_cells(program(), symmetry, *packing_);
  };
  if (std::ranges::all_of(program().symmetries, permutes)) return bits_as_digits(digits);
  const std::scoped_lock lock(*proving_);
  return model_.search_modules().are_symmetries_cell_by_cell() ? digits : std::vector<Digit>();
}

bool CompiledGame::proves_symmetries(symbolic::ProofEffort effort) const {
  const std::scoped_lock lock(*proving_);
  return !has_boards_of_any_size() && model_.search_modules().are_symmetries_proved(effort);
}

bool CompiledGame::are_symmetries_proved_for(KeyView board) {
  const BoardSize size = packing_->size_of_grid(board);
  if (const auto known = proved_sizes_.find(size); known != proved_sizes_.end()) return known->second;
  const std::scoped_lock lock(*proving_);
  BoardSizes* sizes = model_.board_sizes();
  const bool are_proved = sizes != nullptr && sizes->are_symmetries_proved(size);
  return proved_sizes_[size] = are_proved;
}

bool CompiledGame::symmetries_read_turn() const {
  return std::ranges::any_of(program().symmetries,
                             [](const lang::Function& symmetry) { return symmetry.effects.reads_turn; });
}

std::optional<Mark> CompiledGame::symmetry_mark(std::size_t symmetry) const {
  return lang::mark_of(program().symmetries[symmetry].at);
}

void CompiledGame::check_given(const Position& position) const {
  if (program().assertions.empty()) return;
  vm::Evaluator evaluator = model_.evaluator();
  for (const Key& part : position.parts) {
    give_position(evaluator, part, position.turn);
    try {
      evaluator.check_assertions();
    } catch (Error& error) {
      error.note("position", abbreviate(describe(part)));
      throw;
    }
  }
}

bool CompiledGame::is_finite() const { return has_finite_types(*packing_); }

const Numbering* CompiledGame::numbering() const {
  if (!numbering_) numbering_ = make_numbering(*packing_);
  return numbering_->get();
}

}  // namespace zermelo::compile
