#include "engines/game/move_text.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <map>

#include "base/text.hpp"

namespace zermelo {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::string_view kSeparators = " \t\r\n,;";

bool is_alike_but_for_case(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// The first place from `offset` that is no separator.
std::size_t next_move(std::string_view text, std::size_t offset) {
  while (offset < text.size()) {
    const bool is_plain = kSeparators.find(text[offset]) != std::string_view::npos;
    const std::size_t length = is_plain ? 1 : unicode_space_length(text.substr(offset));
    if (length == 0) break;
    offset += length;
  }
  return offset;
}

/// Those inside a move's brackets do not count, nor do spaces around the whole.
bool has_separators(std::string_view text) {
  const std::size_t end = text.find_last_not_of(kSpaces) + 1;
  int depth = 0;
  for (std::size_t at = text.find_first_not_of(kSpaces); at < end; ++at) {
    if (text[at] == '(') ++depth;
    if (text[at] == ')') --depth;
    if (depth <= 0 && next_move(text, at) > at) return true;
  }
  return false;
}

/// Blanks out the "1.", "2)" or "2..." of a numbered list of moves. Each number must be the last one or one more, and
/// have a move after it. Nothing if the text does not start with one.
std::optional<std::string> without_move_numbers(std::string text) {
  std::optional<std::uint32_t> last;
  for (std::size_t at = next_move(text, 0); at < text.size();) {
    std::uint32_t number = 0;
    const auto [stop, problem] = std::from_chars(&text[at], text.data() + text.size(), number);
    const auto digits_end = static_cast<std::size_t>(stop - text.data());
    const std::size_t end = std::min(text.find_first_not_of(".)", digits_end), text.size());
    // "4.5" is no way to start a list, and may be two moves.
    const bool is_apart = std::isdigit(static_cast<unsigned char>(text[end])) == 0;
    const bool is_in_order = last ? number == *last || number == *last + 1 : number == 1 || is_apart;
    if (problem == std::errc() && end > digits_end && is_in_order && next_move(text, end) < text.size()) {
      last = number;
      text.replace(at, end - at, end - at, ' ');
    }
    if (!last) break;
    at = next_move(text, std::min(text.find_first_of(kSeparators, next_move(text, at)), text.size()));
  }
  return last ? std::optional(text) : std::nullopt;
}

/// Reads every legal way at once, from left to right.
class MoveReader {
 public:
  MoveReader(Ruleset& rules, std::string_view text, Budget& budget) : rules_(rules), text_(text), budget_(budget) {}

  /// Nothing if no reading is legal.
  std::optional<Position> read(const Position& start, bool may_run_together) {
    std::map<std::size_t, std::vector<Reading>> readings{{next_move(text_, 0), {{start}}}};  // by where each goes on
    while (!readings.empty()) {
      const auto [offset, here] = std::move(*readings.begin());
      readings.erase(readings.begin());
      if (here.size() > (offset == text_.size() ? 1 : kMostReadings)) throw ambiguous(here[0], here[1]);
      if (offset == text_.size()) return here[0].position;
      furthest_ = {offset, here[0]};
      for (const Reading& reading : here) {
        for (Match& match : matches(reading, offset, may_run_together)) {
          Reading& next = match.reading;
          std::vector<Reading>& there = readings[next_move(text_, match.end)];
          const auto is_same = [&](const Reading& other) {
            return other.position.parts == next.position.parts && other.position.turn == next.position.turn;
          };
          if (std::ranges::none_of(there, is_same)) there.push_back(std::move(next));
        }
      }
    }
    return std::nullopt;
  }

  /// For the reading that got furthest.
  Error illegal() const {
    constexpr std::size_t kMostListed = 64;
    const auto& [offset, reading] = furthest_.value();
    std::vector<std::string> legal;
    for (const Move& move : moves_of(rules_, reading.position, budget_, kMostListed + 1))
      legal.push_back(legal.size() == kMostListed ? "..." : abbreviate(move.label.shortest_text(), 40));
    return bad_input(fmt::format("move {} of --after is not legal, at '{}'", reading.count + 1,
                                 abbreviate(std::string(text_.substr(offset)), 20)))
        .note("position", abbreviate(position_text(rules_, reading.position)))
        .hint(legal.empty() ? "the game is over by then" : "the legal moves are " + join(legal, ", "));
  }

 private:
  static constexpr std::size_t kMostReadings = 256;
  static constexpr std::size_t kMostMoves = 1 << 22;

  struct Reading {
    Position position;
    std::size_t count = 0;
    std::string first_moves = {};
  };

  struct Match {
    std::size_t end;
    Reading reading;
  };

  /// Where `name` ends, if it stands at `offset`. Within brackets, spaces beside punctuation do not matter.
  std::optional<std::size_t> end_of(std::string_view name, std::size_t offset, bool minds_case) const {
    bool is_inside = false;
    bool follows_punctuation = false;
    for (const char letter : name) {
      if (is_inside && letter == ' ' && follows_punctuation) continue;
      const bool is_punctuation = std::string_view("()[],").find(letter) != std::string_view::npos;
      if (is_inside && (is_punctuation || follows_punctuation)) offset = text_.find_first_not_of(kSpaces, offset);
      if (offset >= text_.size()) return std::nullopt;
      const char typed = text_[offset++];
      if (minds_case ? typed != letter : !is_alike_but_for_case(typed, letter)) return std::nullopt;
      is_inside = is_inside || letter == '(';
      follows_punctuation = is_punctuation;
    }
    return name.empty() ? std::nullopt : std::optional(offset);
  }

  /// The moves that may be meant at `offset`. Case is ignored if none is written exactly so, unless the labels have
  /// both capitals and small letters, and so may mean something by them.
  std::vector<Match> matches(const Reading& from, std::size_t offset, bool may_run_together) {
    std::vector<Match> exact;
    std::vector<Match> alike;
    bool has_capitals = false;
    bool has_small_letters = false;
    std::size_t count = 0;
    for_each_move(rules_, from.position, budget_, kMostMoves + 1, [&](const Move& move, const Edge& edge) {
      if (++count > kMostMoves) throw limit_reached("--after takes positions of at most 4,194,304 moves");
      const std::string label = move.label.label.value_or("");
      for (const char letter : label) {
        has_capitals = has_capitals || (letter >= 'A' && letter <= 'Z');
        has_small_letters = has_small_letters || (letter >= 'a' && letter <= 'z');
      }
      for (const std::string& name : {label, move.label.text()}) {
        const std::optional<std::size_t> end = end_of(name, offset, false);
        if (!end || (!may_run_together && *end < text_.size() && next_move(text_, *end) == *end)) continue;
        (end_of(name, offset, true) ? exact : alike).push_back({*end, followed(from, move, edge)});
      }
    });
    return exact.empty() && !(has_capitals && has_small_letters) ? alike : exact;
  }

  Reading followed(const Reading& from, const Move& move, const Edge& edge) const {
    constexpr std::size_t kLongestShown = 120;
    const std::string part = from.position.parts.size() > 1 ? fmt::format(" in part {}", move.part + 1) : "";
    return {position_after(rules_.traits(), from.position, move.part, edge), from.count + 1,
            from.first_moves.size() > kLongestShown
                ? from.first_moves
                : from.first_moves + (from.count > 0 ? " " : "") + move.label.text() + part};
  }

  static Error ambiguous(const Reading& one, const Reading& other) {
    return bad_input("the moves of --after can be read in more than one way")
        .note("one", abbreviate(one.first_moves))
        .note("another", abbreviate(other.first_moves))
        .hint("put a comma after each move, or write it as it is printed; in a sum, give the position itself");
  }

  Ruleset& rules_;
  std::string_view text_;
  Budget& budget_;
  std::optional<std::pair<std::size_t, Reading>> furthest_;
};

}  // namespace

Position after_moves(Ruleset& rules, const Position& start, std::string_view text, Budget& budget) {
  MoveReader reader(rules, text, budget);
  const bool is_parted = has_separators(text);
  // One move with a space beside it is that move, even if it could be read as several.
  const bool has_any_separator = text.find_first_of(kSeparators) != std::string_view::npos;
  std::optional<Position> end = is_parted || has_any_separator ? reader.read(start, false) : std::nullopt;
  if (!end && !is_parted) end = reader.read(start, true);
  if (end) return std::move(*end);
  const std::optional<std::string> unnumbered = without_move_numbers(std::string(text));
  if (!unnumbered) throw reader.illegal();
  MoveReader second_reader(rules, *unnumbered, budget);
  end = second_reader.read(start, false);
  return end ? std::move(*end) : throw second_reader.illegal();
}

}  // namespace zermelo
