#include "app/cli/form_output.hpp"

#include <fmt/format.h>

#include "app/cli/loading.hpp"
#include "app/study/thermograph.hpp"
#include "base/platform/atomic_file.hpp"
#include "base/text.hpp"

namespace zermelo::cli {

namespace {

std::string meaning_of(cgt::OutcomeClass outcome, const std::vector<std::string>& players) {
  using cgt::OutcomeClass;
  const std::string left = winning(players.empty() ? "Left" : abbreviate(players[0], 40));
  const std::string right = winning(players.empty() ? "Right" : abbreviate(players[1], 40));
  switch (outcome) {
    case OutcomeClass::Left: return left + ", whoever starts";
    case OutcomeClass::Right: return right + ", whoever starts";
    case OutcomeClass::Next: return "whoever starts wins";
    case OutcomeClass::Previous: return "whoever starts loses";
    case OutcomeClass::NextHat: return left + " by moving first; otherwise it is a draw";
    case OutcomeClass::NextCheck: return right + " by moving first; otherwise it is a draw";
    case OutcomeClass::PreviousHat: return left + " by moving second; otherwise it is a draw";
    case OutcomeClass::PreviousCheck: return right + " by moving second; otherwise it is a draw";
    case OutcomeClass::Draw: break;
  }
  return "a draw, whoever starts";
}

}  // namespace

Rows summary_rows(const cgt::Summary& summary, const std::vector<std::string>& players) {
  Rows rows{{"Value", bold(summary.value)},
            {"Class", fmt::format("{}: {}", name_of(summary.outcome), meaning_of(summary.outcome, players))}};
  if (!summary.short_game) return rows;
  const auto& [thermograph, stops, birthday] = *summary.short_game;
  rows.insert(rows.end(), {{"Temperature", thermograph.temperature.text()},
                           {"Mean", thermograph.mean.text()},
                           {"Stops", stops[cgt::kLeft].text() + " and " + stops[cgt::kRight].text()},
                           {"Birthday", std::to_string(birthday)}});
  if (summary.atomic_weight) rows.push_back({"Atomic weight", *summary.atomic_weight});
  return rows;
}

void plot_thermograph(const Arguments& arguments, const cgt::Summary& summary) {
  if (arguments.plot.empty()) return;
  check_is_not_the_game(arguments, arguments.plot);
  if (!summary.short_game) throw cgt::only_for_short_games("a thermograph");
  save_file(arguments.plot, svg_of(summary.short_game->thermograph, summary.value));
}

}  // namespace zermelo::cli
