#include <fmt/format.h>

#include <set>
#include <sstream>

#include "app/cli/commands.hpp"
#include "app/cli/loading.hpp"
#include "app/cli/value_formatter.hpp"
#include "app/study/drawing.hpp"
#include "base/text.hpp"
#include "engines/oracle.hpp"

namespace zermelo::cli {
namespace {

constexpr std::size_t kMovesShown = 60;
constexpr std::size_t kMostMoves = 1 << 20;
constexpr const char* kHelp =
    "Type a move's number, label or text, or one of:\n"
    "  hint   every move's value, best first\n"
    "  moves  list every move\n"
    "  undo   take back your last move\n"
    "  swap   change sides\n"
    "  quit\n";

/// All but those between digits, so that "1 2" is not taken for 12.
std::string without_spaces(const std::string& text) {
  std::string kept;
  std::istringstream words(text);
  for (std::string word; words >> word; kept += word) {
    if (!kept.empty() && std::isdigit(kept.back() & 0xFF) != 0 && std::isdigit(word[0] & 0xFF) != 0) kept += ' ';
  }
  return kept;
}

bool has_numeric_labels(const std::vector<Move>& moves) {
  std::set<std::string> seen;
  return std::ranges::all_of(moves, [&](const Move& move) {
    const std::string label = move.label.label.value_or("");
    return !label.empty() && label.find_first_not_of("0123456789") == std::string::npos && seen.insert(label).second;
  });
}

/// What is typed for each move: its place in the list, unless the labels are numbers themselves.
std::vector<std::string> numbers_of(const std::vector<Move>& moves) {
  const bool uses_labels = has_numeric_labels(moves);
  std::vector<std::string> numbers(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i)
    numbers[i] = uses_labels ? moves[i].label.shortest_text() : std::to_string(i + 1);
  return numbers;
}

/// A game between the user and the solver. Side 0 is the one that moves first.
class Match {
 public:
  Match(Oracle& oracle, const Position& start, Sides users)
      : oracle_(oracle), budget_(oracle.solver.budget()), users_(users), turns_{{start}} {}

  void play() {
    print(faint("Type a move's number, or hint, undo, swap, help or quit.") + "\n");
    while (play_turn()) {
    }
  }

 private:
  struct Turn {
    Position position;
    int side = 0;
    std::array<zr::i128, 2> points = {};
  };

  bool is_user(int side) const { return users_ == Sides::Both || (side == 0) == (users_ == Sides::First); }
  ValueFormatter formatter() const { return {*oracle_.game, oracle_.program.players, turns_[0].position}; }
  std::string name_of_side(int side) const {
    const std::string name = formatter().player(side == 0);
    return users_ == Sides::Both ? name : fmt::format("{} ({})", is_user(side) ? "You" : "Zermelo", name);
  }
  std::string move_text(const Move& move) const { return formatter().move_cells(move, turns_.back().position)[0]; }

  std::string listed(const std::string& number, Move move) const {
    if (move.label.label == number) move.label.label.reset();
    return fmt::format("{:>2}. {}", number, move_text(move));
  }

  /// Runs work that the solver may take long over, with the whole time limit to itself.
  template <class Work>
  auto think(Work work) {
    budget_.restart();
    const Monitor monitor(budget_, true);
    return work();
  }

  /// False when the match is over.
  bool play_turn() {
    const Turn& now = turns_.back();
    print("\n" + drawing_of(oracle_.program, oracle_.game->packing(), now.position));
    if (oracle_.program.scoring)
      print(fmt::format("  Score: {} {}, {} {}\n", name_of_side(0), now.points[0], name_of_side(1), now.points[1]));
    if (!is_user(now.side)) {
      const std::vector<RatedMove> best = think([&] { return optimal_moves(oracle_.solver, now.position, 1); });
      if (!best.empty()) return make(best[0].move);
    }
    const std::vector<Move> moves = think([&] { return moves_of(*oracle_.game, now.position, budget_, kMostMoves); });
    moves.empty() ? print_result() : print_moves(moves, kMovesShown);
    for (;;) {
      const std::optional<std::string> line =
          read_line(moves.empty() ? "undo or quit> " : name_of_side(now.side) + "> ", budget_);
      const std::string word = without_spaces(line.value_or("quit"));
      if (word == "quit" || word == "q" || word == "exit" || (word.empty() && moves.empty())) return false;
      if (obey(word, moves)) return true;
    }
  }

  /// Whether the turn has changed.
  bool obey(const std::string& word, const std::vector<Move>& moves) {
    if (word == "undo" || word == "u") return undo();
    if (word == "swap" && !moves.empty()) {
      users_ = turns_.back().side == 0 ? Sides::Second : Sides::First;
      return true;
    }
    const std::vector<std::string> numbers = numbers_of(moves);
    if (const auto found = std::ranges::find(numbers, word); found != numbers.end())
      return make(moves[static_cast<std::size_t>(found - numbers.begin())]);
    const auto is_named = [&](const Move& move) {
      return word == without_spaces(move.label.text()) || word == without_spaces(move.label.shortest_text());
    };
    const auto named = std::ranges::count_if(moves, is_named);
    if (named == 1) return make(*std::ranges::find_if(moves, is_named));
    const auto is_alike = [&](const Move& move) {
      const auto lower = [](unsigned char letter) { return std::tolower(letter); };
      return std::ranges::equal(word, without_spaces(move.label.shortest_text()), {}, lower, lower);
    };
    if (word == "hint" || word == "h") {
      if (const std::optional<Error> limit = until_limit([&] { print_hint(moves); })) print_notice(limit->what());
    } else if (word == "moves") {
      print_moves(moves, moves.size());
    } else if (std::ranges::count_if(moves, is_alike) == 1) {
      return make(*std::ranges::find_if(moves, is_alike));
    } else if (named > 1) {
      print("More than one move is written like that: type its number.\n");
    } else if (!word.empty()) {
      print((word == "help" || word == "?" ? "" : fmt::format("There is no move '{}'. ", abbreviate(word, 40))) +
            kHelp);
    }
    return false;
  }

  bool make(const Move& move) {
    Turn next = turns_.back();
    print(fmt::format("\n{}: {}\n", name_of_side(next.side), move_text(move)));
    next.position = move.after;
    next.points[static_cast<std::size_t>(next.side)] += move.points;
    if (!move.again) next.side = 1 - next.side;
    turns_.push_back(std::move(next));
    return true;
  }

  bool undo() {
    for (std::size_t kept = turns_.size() - 1; kept > 0; --kept) {
      if (!is_user(turns_[kept - 1].side)) continue;
      turns_.resize(kept);
      return true;
    }
    print("You have made no move to take back.\n");
    return false;
  }

  void print_moves(const std::vector<Move>& moves, std::size_t most) const {
    const std::size_t shown = std::min(most, moves.size());
    const std::size_t columns = shown > 8 ? 3 : 1;
    const std::vector<std::string> numbers = numbers_of(moves);
    Rows rows((shown + columns - 1) / columns);
    for (std::size_t i = 0; i < shown; ++i) rows[i % rows.size()].push_back(listed(numbers[i], moves[i]));
    print("\n" + aligned(rows, "  "));
    if (shown < moves.size())
      print(fmt::format("  ... and {} more: 'moves' lists them\n", with_commas(moves.size() - shown)));
  }

  void print_hint(const std::vector<Move>& moves) {
    std::vector<std::pair<Value, std::size_t>> rated;
    think([&] {
      for (const Move& move : moves) rated.emplace_back(value_of_move(oracle_.solver, move), rated.size());
    });
    std::ranges::stable_sort(rated, is_better, &std::pair<Value, std::size_t>::first);
    rated.resize(std::min(rated.size(), kMovesShown));
    const std::vector<std::string> numbers = numbers_of(moves);
    Rows rows;
    for (const auto& [value, i] : rated)
      rows.push_back({listed(numbers[i], moves[i]), ValueFormatter::brief(value), ValueFormatter::grundy(value)});
    print(aligned(rows, "  "));
  }

  void print_result() {
    const Turn& last = turns_.back();
    const Value value = think([&] { return oracle_.solver.value(last.position); });
    const auto mover = static_cast<std::size_t>(last.side);
    const zr::i128 lead =
        value.margin ? *value.margin + last.points[mover] - last.points[1 - mover] : static_cast<int>(value.outcome);
    const std::string by = value.margin ? fmt::format(", by {}", lead < 0 ? -lead : lead) : "";
    print(lead == 0
              ? "\nThe game is a draw.\n"
              : fmt::format("\nThe winner: {}{}.\n", bold(name_of_side(lead > 0 ? last.side : 1 - last.side)), by));
  }

  Oracle& oracle_;
  Budget& budget_;
  Sides users_;
  std::vector<Turn> turns_;
};

}  // namespace

int play_command(const Arguments& arguments, Budget& budget) {
  const OpenedGame opened = open_game(arguments, budget);
  compile::Model model(opened.program, opened.model, budget);
  vm::Evaluator params = model.evaluator();
  Oracle oracle(model, params, opened.solver);
  const Position start = opened.start(*oracle.game, arguments.words);
  oracle.solver.check_sum(start);
  if (!opened.program->description.empty()) print(printable(opened.program->description) + "\n");
  Match(oracle, start, arguments.sides).play();
  return 0;
}

}  // namespace zermelo::cli
