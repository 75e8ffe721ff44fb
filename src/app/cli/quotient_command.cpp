#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/loading.hpp"
#include "app/study/heap_quotient.hpp"
#include "base/text.hpp"

namespace zermelo::cli {
namespace {

/// Under one heading, in lines that fit a terminal.
void add_wrapped(Rows& rows, const std::string& heading, const std::vector<std::string>& words) {
  constexpr std::size_t kWidth = 88;
  rows.push_back({heading, words.empty() ? "none" : ""});
  for (const std::string& word : words) {
    if (!rows.back()[1].empty()) rows.back()[1] += ",";
    if (rows.back()[1].size() + word.size() > kWidth) rows.push_back({"", ""});
    rows.back()[1] += (rows.back()[1].empty() ? "" : " ") + word;
  }
}

void print_quotient(const HeapQuotient& quotient) {
  const std::optional<heaps::Period>& period = quotient.period;
  Rows rows{
      {"Order", fmt::format("{}, of which {} lose for the player to move", quotient.order, quotient.losing.size())},
      {"Heaps", period ? fmt::format("all: the map has period {} from heap {}, proved and verified", period->period,
                                     period->preperiod)
                       : fmt::format("up to {}; larger ones may add elements", quotient.heaps)}};
  if (!quotient.positions.empty())
    rows.back() = {"Positions", counted(quotient.positions.size(), "position") + ": all that play can reach, verified"};
  add_wrapped(rows, "Generators", quotient.generators);
  add_wrapped(rows, "Relations", quotient.relations);
  add_wrapped(rows, "Losing", quotient.losing);
  if (!quotient.positions.empty()) {
    Rows elements;
    for (std::size_t i = 0; i < quotient.map.size(); ++i)
      elements.push_back({quotient.map[i], printable(quotient.positions[i])});
    return print(aligned(rows) + "\nMap\n" + aligned(elements, "  "));
  }
  std::vector<std::string> map;
  for (std::size_t heap = 1; heap < (period ? period->preperiod + period->period : quotient.map.size()); ++heap)
    map.push_back(fmt::format("{}: {}", heap, quotient.map[heap]));
  add_wrapped(rows, "Map", map);
  print(aligned(rows));
}

}  // namespace

int quotient_command(const Arguments& arguments, Budget& budget) {
  const OpenedGame opened = open_game(arguments, budget);
  compile::Model model(opened.program, opened.model, budget);
  vm::Evaluator params = model.evaluator();
  Oracle oracle(model, params, opened.solver);
  const bool is_of_heaps = is_a_heap_game(oracle);
  if (is_of_heaps && !arguments.words.empty())
    throw bad_input("the quotient of a heap game takes no position").hint("--heaps N ends it at heap N");
  const HeapQuotient quotient =
      is_of_heaps
          ? quotient_of(oracle, arguments.limits.heaps == 0 ? std::nullopt : std::optional(arguments.limits.heaps))
          : quotient_from(oracle, opened.start(*oracle.game, arguments.words));
  if (!arguments.json) return print_quotient(quotient), 0;
  Json json{{"order", quotient.order},
            {"losing", quotient.losing.size()},
            {"heaps", is_of_heaps ? Json(quotient.heaps) : Json()},
            {"complete", !is_of_heaps || quotient.period.has_value()},
            {"period", quotient.period ? Json(quotient.period->period) : Json()},
            {"preperiod", quotient.period ? Json(quotient.period->preperiod) : Json()},
            {"generators", quotient.generators},
            {"relations", quotient.relations},
            {"losing_elements", quotient.losing},
            {"map", quotient.map}};
  if (!is_of_heaps) json["positions"] = quotient.positions;
  print_json(with_trust(json, opened));
  return 0;
}

}  // namespace zermelo::cli
