#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/form_output.hpp"
#include "app/cli/json.hpp"
#include "app/cli/loading.hpp"
#include "app/study/calculation.hpp"
#include "base/text.hpp"
#include "engines/cgt/misere_printing.hpp"
#include "engines/cgt/misere_reading.hpp"
#include "engines/reading.hpp"

namespace zermelo::cli {
namespace {

Json winning_moves_json(const std::vector<Calculation::WinningMove>& moves) {
  Json list = Json::array();
  for (const auto& [term, move, label] : moves) {
    list.push_back({{"term", term}, {"move", move}});
    if (label) list.back()["label"] = *label;
  }
  return list;
}

std::string winning_moves_text(const char* player, const std::vector<Calculation::WinningMove>& moves) {
  Rows rows;
  for (const auto& [term, move, label] : moves)
    rows.push_back(
        {fmt::format("in term {}", term + 1), bold(printable(move)) + (label ? " as " + bold(printable(*label)) : "")});
  return rows.empty() ? fmt::format("\n{} has no winning move.\n", player)
                      : fmt::format("\n{}'s winning moves\n{}", player, aligned(rows, "  "));
}

void print_misere_form(const Arguments& arguments, Budget& budget) {
  if (arguments.moves || !arguments.plot.empty()) throw bad_input("a misère form has no --moves and no --plot");
  cgt::MisereForms forms(budget);
  const auto [total, holds] = cgt::read_misere_expression(forms, arguments.words);
  if (holds) return arguments.json ? print_json({{"holds", *holds}}) : print(*holds ? "True\n" : "False\n");
  const cgt::MisereValue value = cgt::misere_value_of(forms, total, arguments.json);
  if (arguments.json)
    return print_json({{"value", value.text}, {"tame", value.is_tame}, {"class", forms.is_won(total) ? "N" : "P"}});
  print(aligned({{"Value", reading_text(value)},
                 {"Class", forms.is_won(total) ? "N: whoever starts wins" : "P: whoever starts loses"}}));
}

}  // namespace

int calc_command(const Arguments& arguments, Budget& budget) {
  if (cgt::is_misere_expression(arguments.words)) {
    print_misere_form(arguments, budget);
    return 0;
  }
  const Calculation calculation(arguments.words, flags_of(arguments), budget);
  if (const std::optional<bool> holds = calculation.holds()) {
    if (arguments.moves || !arguments.plot.empty())
      throw bad_input("a comparison has no moves and no thermograph").hint("subtract one side from the other");
    arguments.json ? print_json(with_trust({{"holds", *holds}}, calculation)) : print(*holds ? "True\n" : "False\n");
    return 0;
  }
  const cgt::Summary summary = cgt::summary_of(calculation.calculator(), calculation.total(), arguments.json);
  plot_thermograph(arguments, summary);
  Json json = json_of(summary);
  std::string text = aligned(summary_rows(summary, {}));
  for (const cgt::Side side : cgt::kSides) {
    if (!arguments.moves) break;
    const std::vector<Calculation::WinningMove> moves = calculation.winning_moves(side, arguments.json);
    json[side == cgt::kLeft ? "left" : "right"] = winning_moves_json(moves);
    text += winning_moves_text(side == cgt::kLeft ? "Left" : "Right", moves);
  }
  arguments.json ? print_json(with_trust(json, calculation)) : print(text);
  return 0;
}

}  // namespace zermelo::cli
