#include "app/cli/value_formatter.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace zermelo::cli {

ValueFormatter::ValueFormatter(const Ruleset& rules, std::vector<std::string> players, const Position& position)
    : rules_(rules), players_(std::move(players)), start_(position) {
  if (players_.empty() && rules.traits().partizan) players_ = {"player 0", "player 1"};
}

std::string ValueFormatter::player(bool is_mover) const {
  if (players_.empty()) return is_mover ? "first" : "second";
  return abbreviate(players_[(start_.turn == 0) == is_mover ? 0 : 1], 40);
}

std::string ValueFormatter::result(const Value& value) const {
  if (value.outcome == Outcome::Draw)
    return coloured(value.margin ? "a tie: the margin is 0" : "a draw", value.outcome);
  const bool wins = value.outcome == Outcome::Win;
  std::string text =
      players_.empty() ? fmt::format("the player to move {}", wins ? "wins" : "loses") : winning(player(wins));
  if (is_infinite(value))
    return coloured(text + " by endless play: the margin is " + margin_text(value), value.outcome);
  if (value.margin) text += " by " + counted(zr::magnitude(*value.margin), "point");
  if (value.distance)
    text += *value.distance == 0 ? ": the game is over"
                                 : " in " + counted(static_cast<std::uint64_t>(*value.distance), "move");
  return coloured(text, value.outcome);
}

Rows ValueFormatter::summary(const Value& value) const {
  Rows rows{{"Position", position(start_)}};
  if (!players_.empty()) rows.push_back({"To move", player(true)});
  rows.push_back({"Result", result(value)});
  if (value.grundy) rows.push_back({"Grundy", std::to_string(*value.grundy)});
  return rows;
}

Rows ValueFormatter::summary(const Proved& proved) const {
  Rows rows = summary(Value{});
  std::vector<std::string> possible;
  for (const Outcome outcome : proved.outcomes) possible.push_back(result({outcome}));
  rows.back() = {"So far", possible.size() == 3 ? "any outcome is still possible" : join(possible, ", or ")};
  std::vector<std::string> bounds;
  if (proved.least_margin) bounds.push_back(fmt::format("at least {}", *proved.least_margin));
  if (proved.greatest_margin) bounds.push_back(fmt::format("at most {}", *proved.greatest_margin));
  if (!bounds.empty()) rows.push_back({"Margin", join(bounds, " and ") + " for the player to move"});
  return rows;
}

std::string ValueFormatter::brief(const Value& value) {
  if (is_infinite(value)) return coloured(margin_text(value), value.outcome);
  std::string text = !value.margin        ? name_of(value.outcome)
                     : *value.margin == 0 ? "0"
                                          : fmt::format("{:+}", *value.margin);
  if (value.distance && value.outcome != Outcome::Draw) text += fmt::format(" in {}", *value.distance);
  return coloured(text, value.outcome);
}

std::string ValueFormatter::grundy(const Value& value) {
  return value.grundy ? fmt::format("Grundy {}", *value.grundy) : "";
}

std::string ValueFormatter::position(const Position& position) const {
  return printable(position_text(rules_, position));
}

std::vector<std::string> ValueFormatter::move_cells(const Move& move, const Position& before) const {
  std::string text = bold(printable(move.label.text()));
  if (move.label.label) text += " as " + bold(printable(*move.label.label));
  if (before.parts.size() > 1) text += fmt::format(" in part {}", move.part + 1);
  if (move.points != 0) text += fmt::format(", scores {}", move.points);
  if (move.again) text += ", again";
  return {text, faint("->"), position(move.after)};
}

std::string ValueFormatter::line(const Line& line) const {
  Rows rows;
  bool is_mover = true;
  const Position* before = &start_;
  for (const RatedMove& step : line.moves) {
    rows.push_back({faint(fmt::format("{:>2}.", rows.size() + 1)), player(is_mover)});
    std::ranges::move(move_cells(step.move, *before), std::back_inserter(rows.back()));
    is_mover = is_mover == step.move.again;
    before = &step.move.after;
  }
  const char* end = line.end == Line::End::Repeats    ? "      ... and play repeats\n"
                    : line.end == Line::End::CutShort ? "      ... and so on\n"
                                                      : "";
  return aligned(rows, " ") + end;
}

std::string heading_of(Query query) {
  std::string heading = name_of(query);
  std::ranges::replace(heading, '_', ' ');
  heading[0] = static_cast<char>(std::toupper(heading[0]));
  return heading;
}

Rows totals_rows(const Totals& totals) {
  Rows rows{{"Positions", fmt::format("{}: {} won, {} lost, {} drawn", with_commas(totals.positions),
                                      with_commas(totals.win), with_commas(totals.lose), with_commas(totals.draw))}};
  if (totals.longest >= 0) rows.push_back({"Longest", counted(static_cast<std::uint64_t>(*totals.longest), "move")});
  return rows;
}

}  // namespace zermelo::cli
