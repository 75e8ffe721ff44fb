// Angluin's L*, as Maler and Pnueli changed it. Two beginnings are one state if no known ending tells them apart. The
// solver answers for any short word, and the table stands in for the teacher: where the automaton is wrong about a
// word, that word's endings become known.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "base/text.hpp"
#include "laws/conditions.hpp"
#include "laws/structure/reduction.hpp"

namespace zermelo::guess {
namespace {

constexpr std::size_t kMostLettersRead = 4;
constexpr std::size_t kMostStates = 12;
constexpr std::size_t kMostEndings = 60;
constexpr std::uint64_t kWorkForAWord = 1 << 17;
constexpr std::uint64_t kWorkForAnAutomaton = 1 << 22;

using Letters = std::vector<std::size_t>;

struct Automaton {
  std::vector<Letters> next;  // by state, and then by letter
  std::vector<std::int64_t> values;
};

class Learner {
 public:
  Learner(Trials& trials, const ValueTable& table, const std::vector<Datum>& alphabet, bool reads_backwards)
      : trials_(trials), table_(table), alphabet_(alphabet), reads_backwards_(reads_backwards) {}

  std::optional<Automaton> run() {
    while (endings_.size() <= kMostEndings) {
      std::optional<Automaton> guess = hypothesis();
      const std::optional<Letters> wrong = guess ? shortest_mistake(*guess) : std::nullopt;
      if (!wrong) return guess;
      const std::size_t known = endings_.size();
      for (auto start = wrong->begin(); start != wrong->end(); ++start) endings_.emplace(start, wrong->end());
      if (endings_.size() == known) break;
    }
    return std::nullopt;
  }

 private:
  /// The empty word may be no position at all, and then any value will do for it.
  std::optional<std::int64_t> value_of(Letters word) {
    const auto [entry, is_new] = values_.try_emplace(word);
    if (!is_new || trials_.work_done() > end_) return entry->second;
    if (reads_backwards_) std::ranges::reverse(word);
    std::vector<Datum> items;
    std::string text;
    const bool is_text = table_.point(0)[0].is_text();
    for (const std::size_t letter : word)
      is_text ? void(text += alphabet_[letter].text()) : items.push_back(alphabet_[letter]);
    entry->second = trials_.value_at({is_text ? Datum::of(text) : Datum::list(items)}, kWorkForAWord);
    if (word.empty() && !entry->second) entry->second = table_.values[0];
    return entry->second;
  }

  std::optional<Automaton> hypothesis() {
    std::vector<Letters> beginnings;
    std::map<std::vector<std::int64_t>, std::size_t> states;
    Automaton made;
    const auto state_of = [&](const Letters& beginning) -> std::optional<std::size_t> {
      std::vector<std::int64_t> row;
      for (const Letters& ending : endings_) {
        Letters word = beginning;
        word.insert(word.end(), ending.begin(), ending.end());
        const std::optional<std::int64_t> value = value_of(std::move(word));
        if (!value) return std::nullopt;
        row.push_back(*value);
      }
      const auto [entry, is_new] = states.emplace(row, states.size());
      if (is_new) beginnings.push_back(beginning);
      if (is_new) made.values.push_back(row[0]);
      return entry->second;
    };
    if (!state_of({})) return std::nullopt;
    while (made.next.size() < beginnings.size()) {
      Letters word = beginnings[made.next.size()];
      Letters& next = made.next.emplace_back();
      for (word.push_back(0); word.back() < alphabet_.size(); ++word.back()) {
        const std::optional<std::size_t> state = state_of(word);
        if (!state || states.size() > kMostStates) return std::nullopt;
        next.push_back(*state);
      }
    }
    return made;
  }

  std::optional<Letters> shortest_mistake(const Automaton& guess) const {
    std::optional<Letters> shortest;
    for (std::size_t row = 0; row < table_.size(); ++row) {
      Letters word;
      for (const Datum& each : elements_of(table_.point(row)[0]))
        word.push_back(static_cast<std::size_t>(std::ranges::find(alphabet_, each) - alphabet_.begin()));
      if (reads_backwards_) std::ranges::reverse(word);
      std::size_t state = 0;
      for (const std::size_t letter : word) state = guess.next[state][letter];
      if (guess.values[state] != table_.values[row] && (!shortest || word.size() < shortest->size())) shortest = word;
    }
    return shortest;
  }

  Trials& trials_;
  const ValueTable& table_;
  const std::vector<Datum>& alphabet_;
  bool reads_backwards_;
  std::uint64_t end_ = trials_.work_done() + kWorkForAnAutomaton;
  std::set<Letters> endings_{Letters()};
  std::map<Letters, std::optional<std::int64_t>> values_;
};

laws::Fit law_of(const Automaton& automaton, const ValueTable& table, const std::vector<Datum>& alphabet,
                 bool reads_backwards, const lang::Program& program) {
  std::vector<std::string> rows;
  std::vector<std::string> values;
  for (std::size_t state = 0; state < automaton.next.size(); ++state) {
    rows.push_back(fmt::format("[{}]", fmt::join(automaton.next[state], ", ")));
    const std::int64_t value = automaton.values[state];
    values.push_back(is_numeric(table.query) ? std::to_string(value) : value > 0 ? "WIN" : value < 0 ? "LOSE" : "DRAW");
  }
  const std::string step =
      fmt::format("reduce(lambda {0}, {1}: {{0}}[{0}][{{1}}.index({1})], {2}{3}, 0)", unused_name(program, "q"),
                  unused_name(program, "c"), table.names[0], reads_backwards ? "[::-1]" : "");
  const laws::Spelling last = laws::spell(
      {step}, {laws::as_step("steps", {"[" + join(rows, ", ") + "]"}), {literal_text(Datum::list(alphabet))}});
  const auto states = static_cast<double>(rows.size());
  const double bits = states * (1 + static_cast<double>(alphabet.size()) * std::log2(states));
  return {laws::spell({"{0}[{1}]"}, {{"[" + join(values, ", ") + "]"}, laws::as_step("reached", last)}),
          static_cast<int>(laws::kCostOfABit * bits)};
}

}  // namespace

std::optional<Reduction> automaton_of(Trials& trials, const ValueTable& table) {
  if (table.names.size() != 1 || !(table.point(0)[0].is_text() || table.point(0)[0].is_list())) return std::nullopt;
  std::set<Datum> letters;
  for (const Datum& word : table.cells) {
    for (const Datum& each : elements_of(word)) letters.insert(each);
    if (letters.size() > kMostLettersRead) return std::nullopt;
  }
  const std::vector<Datum> alphabet(letters.begin(), letters.end());
  std::optional<laws::Fit> best;
  for (const bool reads_backwards : {false, true}) {
    const std::optional<Automaton> automaton = Learner(trials, table, alphabet, reads_backwards).run();
    if (!automaton) continue;
    laws::Fit law = law_of(*automaton, table, alphabet, reads_backwards, trials.runner().program());
    if (law.cost < (best ? best->cost : laws::cost_of_no_law(table.values))) best = std::move(law);
  }
  if (!best) return std::nullopt;
  return Reduction{fmt::format("a small automaton reads {}", table.names[0]),
                   [law = *best](const laws::SearchOptions&) {
                     return laws::Findings{{law}, {}};
                   }};
}

}  // namespace zermelo::guess
