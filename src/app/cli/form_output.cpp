#include "app/cli/form_output.hpp"

#include <fmt/format.h>

#include "app/cli/loading.hpp"
#include "app/study/thermograph.hpp"
#include "base/platform/atomic_file.hpp"
#include "base/text.hpp"

namespace zermelo::cli {

Rows summary_rows(const cgt::Summary& summary, const std::vector<std::string>& players) {
  using cgt::OutcomeClass;
  const bool is_left = summary.outcome == OutcomeClass::Left;
  const std::string winner = players.empty() ? (is_left ? "Left" : "Right") : abbreviate(players[is_left ? 0 : 1], 40);
  const std::string meaning = summary.outcome == OutcomeClass::Next       ? "whoever starts wins"
                              : summary.outcome == OutcomeClass::Previous ? "whoever starts loses"
                                                                          : winning(winner) + ", whoever starts";
  Rows rows{{"Value", bold(summary.value)},
            {"Class", fmt::format("{}: {}", static_cast<char>(summary.outcome), meaning)},
            {"Temperature", summary.thermograph.temperature.text()},
            {"Mean", summary.thermograph.mean.text()},
            {"Stops", summary.stops[cgt::kLeft].text() + " and " + summary.stops[cgt::kRight].text()},
            {"Birthday", std::to_string(summary.birthday)}};
  if (summary.atomic_weight) rows.push_back({"Atomic weight", *summary.atomic_weight});
  return rows;
}

void plot_thermograph(const Arguments& arguments, const cgt::Summary& summary) {
  if (arguments.plot.empty()) return;
  check_is_not_the_game(arguments, arguments.plot);
  save_file(arguments.plot, svg_of(summary.thermograph, summary.value));
}

}  // namespace zermelo::cli
