#include "laws/cases/input_cases.hpp"

#include "language/limits.hpp"
#include "language/writes.hpp"
#include "laws/cases/trials.hpp"

namespace zermelo::guess {
namespace {

using lang::Binding;

constexpr std::uint64_t kStepsOfAnInput = 1 << 17;
constexpr std::uint64_t kMostQueriesOfAnInput = 12;
constexpr int kDrawsToNameVariables = 100;
constexpr std::size_t kFewestLettersToCut = 6;
constexpr std::size_t kLongestTapeKept = 400;

/// Keeps one of the first queries, each as likely as the others.
class QueryPicker : public ProbeListener {
 public:
  QueryPicker(const Constraints& constraints, const Scale& scale, Dice& dice)
      : maker_(constraints, scale, dice), dice_(dice), wanted_(1 + dice.below(kMostQueriesOfAnInput)) {}

  std::vector<std::int64_t> numbers(const Reading& reading) override { return maker_.numbers(reading); }
  std::string text(const Reading& reading) override { return maker_.text(reading); }
  bool is_at_end() override { return count_ > 0; }

  void asked(const std::vector<Datum>& given, const std::map<int, Datum>& written) override {
    if (++count_ == wanted_ || dice_.one_in(count_)) std::tie(part, params) = std::tie(given, written);
    if (count_ == wanted_) throw Probe::Enough{};
  }

  std::vector<Datum> part;
  std::map<int, Datum> params;

 private:
  InputMaker maker_;
  Dice& dice_;
  std::uint64_t wanted_;
  std::uint64_t count_ = 0;
};

}  // namespace

InputCases::InputCases(compile::Model& model, Constraints constraints)
    : program_(model.program()),
      budget_(model.budget()),
      constraints_(std::move(constraints)),
      probe_(model, lower::Probe::Queries),
      evaluator_(model.evaluator()) {
  find_an_alphabet(model);
  std::set<Binding> varied;
  bool has_asked = false;
  for (int draw = 0; draw < kDrawsToNameVariables; ++draw) {
    Dice dice(random_, {});
    if (!go_to_a_query({2 + draw % 5, 2 + draw}, dice)) continue;
    has_asked = true;
    if (evaluator_.turn().number() != 0) varied.insert({Binding::Kind::Turn});
    for (std::size_t i = 0; i < given_fields_; ++i) {
      const Binding field{Binding::Kind::Field, static_cast<int>(i)};
      vm::Evaluator at_the_start = evaluator_;
      at_the_start.give(field, std::nullopt);
      bool is_start = false;
      if (program_.fields[i].value) unless_refused([&] { is_start = at_the_start.field(i) == evaluator_.field(i); });
      if (!is_start) varied.insert(field);
    }
  }
  if (!has_asked) return;
  std::set<int> needed = params_that_queries_set(model);
  for (int i = 0; const lang::Global& field : program_.fields) {
    if (field.value && !varied.contains({Binding::Kind::Field, i}))
      needed.insert(field.value->effects.params.begin(), field.value->effects.params.end());
    ++i;
  }
  for (int i = std::ssize(program_.params) - 1; i >= 0; --i) {  // a default reads only earlier params
    const std::set<int>& read = program_.global({Binding::Kind::Param, i}).value->effects.params;
    if (needed.contains(i)) needed.insert(read.begin(), read.end());
  }
  for (const int param : lang::params_that_main_writes(program_)) {
    const Binding binding{Binding::Kind::Param, param};
    if (needed.contains(param)) names_.push_back({program_.global(binding).name, binding});
  }
  if (alphabet_) names_.push_back({program_.global(*alphabet_).name, *alphabet_});
  for (const Binding& variable : varied) {
    if (variable.is(Binding::Kind::Field)) names_.push_back({program_.global(variable).name, variable});
  }
  if (varied.contains({Binding::Kind::Turn})) names_.push_back({"turn", {Binding::Kind::Turn}});
}

void InputCases::find_an_alphabet(const compile::Model& model) {
  std::string read;
  for (const PlaceConstraints& place : constraints_.places) read += place.letters + place.rare_letters;
  const std::set<int> written = lang::params_that_main_writes(program_);
  for (int i = 0; i < std::ssize(program_.params) && !read.empty() && !alphabet_; ++i) {
    const Binding binding{Binding::Kind::Param, i};
    const lang::Global& param = program_.global(binding);
    if (!param.type.is_text() || written.contains(i) || !model.is_read_by_rules(i) ||
        !param.value->effects.params.empty())
      continue;
    letters_ = evaluator_.value_of(binding).text();
    if (letters_.size() >= kFewestLettersToCut && read.find_first_not_of(letters_) == std::string::npos)
      alphabet_ = binding;
  }
  // An input that has only some of the letters most likely has them by chance.
  for (PlaceConstraints& place : constraints_.places) {
    if (alphabet_ && !place.letters.empty() && place.rare_letters.empty()) place.letters = letters_;
  }
}

std::pair<std::string, Constraints> InputCases::with_fewer_letters(std::size_t count) const {
  const auto is_read = [&](char letter) {
    return std::ranges::any_of(constraints_.places, [&](const PlaceConstraints& place) {
      return place.letters.find(letter) != std::string::npos;
    });
  };
  std::string kept = letters_;
  std::stable_partition(kept.begin(), kept.end(), is_read);
  kept.resize(std::min(count, kept.size()));
  const auto is_cut = [&](char letter) { return kept.find(letter) == std::string::npos; };
  std::pair fewer(letters_, constraints_);
  std::erase_if(fewer.first, is_cut);
  for (PlaceConstraints& place : fewer.second.places) {
    std::erase_if(place.letters, is_cut);
    std::erase_if(place.rare_letters, is_cut);
  }
  return fewer;
}

bool InputCases::is_plain() const {
  return std::ranges::none_of(constraints_.places, [](const PlaceConstraints& place) {
    const PairConstraints pairs = place.pairs.value_or(PairConstraints());
    return pairs.tree || pairs.is_simple || pairs.is_acyclic || place.past_its_index;
  });
}

bool InputCases::has_lengths() const {
  // The number of cases is a length only if each adds to one list.
  const bool has_lists = std::ranges::any_of(names_, [&](const lang::SweptName& name) {
    return !name.binding.is(Binding::Kind::Turn) && !program_.global(name.binding).type.is_scalar();
  });
  const auto is_a_length = [&](const PlaceConstraints& place) {
    return place.is_text || (place.is_count && (has_lists || !place.counts_the_cases));
  };
  return std::ranges::any_of(constraints_.places, is_a_length) ||
         std::ranges::any_of(constraints_.sites, [](const SiteConstraints& site) { return site.columns == 0; });
}

bool InputCases::has_numbers() const {
  return alphabet_ || std::ranges::any_of(constraints_.places, [](const PlaceConstraints& place) {
           return !place.is_count && !place.is_text && !place.greatest && place.at_most.empty() &&
                  !place.past_its_index;
         });
}

bool InputCases::go_to_a_query(const Scale& scale, Dice& dice) {
  std::optional<std::pair<std::string, Constraints>> fewer;
  if (alphabet_) fewer = with_fewer_letters(static_cast<std::size_t>(scale.number));
  QueryPicker picker(fewer ? fewer->second : constraints_, scale, dice);
  bool is_valid = false;
  budget_.attempt(allowance_for(kStepsOfAnInput), [&] {
    probe_.run(picker, kStepsOfAnInput);
    if (picker.part.empty()) return;
    given_fields_ = picker.part.size() - 1;
    evaluator_.allow_steps(kStepsOfAnInput);
    for (const auto& [param, value] : picker.params) evaluator_.give({Binding::Kind::Param, param}, value);
    if (alphabet_ && fewer) evaluator_.give(*alphabet_, Datum::of(fewer->first));
    evaluator_.give({Binding::Kind::Turn}, picker.part[0]);
    for (std::size_t i = 0; i < program_.fields.size(); ++i)
      evaluator_.give({Binding::Kind::Field, static_cast<int>(i)},
                      i < given_fields_ ? std::optional(picker.part[i + 1]) : std::nullopt);
    is_valid = unless_refused([&] {
      for (const auto& [param, value] : picker.params) evaluator_.param(static_cast<std::size_t>(param));
      for (std::size_t i = 0; i < given_fields_; ++i) evaluator_.field(i);
      for (const lang::SweptName& name : names_) evaluator_.value_of(name.binding);
    });
  });
  return is_valid;
}

std::optional<Point> InputCases::made(const Scale& scale, Dice::Tape tape) {
  Dice dice(random_, std::move(tape));
  if (!go_to_a_query(scale, dice)) return std::nullopt;
  Point point;
  for (const lang::SweptName& name : names_) point.push_back(evaluator_.value_of(name.binding));
  if (Dice::Tape used = dice.tape(); used.size() <= kLongestTapeKept)
    origins_.try_emplace(point, scale, std::move(used));
  return point;
}

std::optional<Point> InputCases::like(const Point& point) {
  const auto origin = origins_.find(Point(point.begin(), point.begin() + std::ssize(names_)));
  if (origin == origins_.end()) return std::nullopt;
  auto [scale, tape] = origin->second;
  // The later choices are those of the query that was kept.
  do {
    std::uint64_t& choice = tape[std::max(random_() % tape.size(), random_() % tape.size())];
    choice = random_() % 2 == 0 ? random_() : choice + 1;
  } while (random_() % 4 > 0);
  if (random_() % 4 == 0) scale.number = std::min<std::int64_t>(scale.number, INT64_MAX / 4) * 2;
  if (random_() % 4 == 0) scale.length += 1 + scale.length / 4;
  return made(scale, std::move(tape));
}

std::vector<Constraints> constraints_of(compile::Model& model, const Examples& examples) {
  const Trace trace = trace_of(model, examples.inputs);
  if (trace.fault) throw Error(*trace.fault);
  return trace.has_a_query && !trace.calls.empty() ? constraints_of(trace, examples.are_small)
                                                   : std::vector<Constraints>();
}

std::unique_ptr<SweepRunner> runner_over(const OpenedGame& game, compile::Model& model,
                                         const Constraints& constraints) {
  auto cases = std::make_shared<InputCases>(model, constraints);
  if (cases->names().empty()) return nullptr;
  std::unique_ptr<SweepRunner> runner = runner_of(game, cases->names(), model.budget());
  runner->draw_cases_from(std::move(cases));
  return runner;
}

}  // namespace zermelo::guess
