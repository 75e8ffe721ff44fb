#include <fmt/format.h>

#include "base/file.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/listing.hpp"
#include "cli/loading.hpp"
#include "runtime/numbers.hpp"
#include "study/plot.hpp"

namespace zermelo::cli {
namespace {

/// Written row by row: a tree of a million rows would take longer than solving them.
std::string json_text(const ValueTable& table) {
  std::string text = "{\"rows\":[";
  std::vector<std::string> keys;
  for (const std::string& name : table.names) keys.push_back(dump(name) + ":");
  for (std::size_t row = 0; row < table.size(); ++row) {
    text += row == 0 ? "{" : ",{";
    for (std::size_t name = 0; name < keys.size(); ++name) {
      const Datum& value = table.point(row)[name];
      text +=
          keys[name] + (value.kind() == Datum::Kind::Int ? std::to_string(value.number()) : dump(json_of(value))) + ",";
    }
    text += fmt::format("\"{0}\":{1}{2}{1}}}", name_of(table.query), table.query == Query::Outcome ? "\"" : "",
                        value_text(table.query, table.values[row]));
  }
  return text + fmt::format("],\"complete\":{}}}\n", !table.stopped);
}

RowFilter filter_of(const std::string& word, Query shown) {
  for (const Outcome outcome : {Outcome::Lose, Outcome::Draw, Outcome::Win}) {
    if (word == name_of(outcome)) return {Query::Outcome, static_cast<std::int64_t>(outcome)};
  }
  std::int64_t number = 0;
  if (shown != Query::Outcome && zr::try_parse(word, 10, number)) return {shown, number};
  throw bad_input(fmt::format("--only takes win, lose or draw, or a number if the value shown is one, but got '{}'",
                              abbreviate(word)));
}

}  // namespace

int table_command(const Arguments& arguments, Budget& budget) {
  const OpenedGame opened = open_game(arguments, budget);
  Survey survey(opened.program, arguments.words, opened.model, opened.solver, budget);
  if (!arguments.plot.empty() && survey.names().size() > 2) {
    throw bad_input(fmt::format("--plot draws one or two swept names, but this sweep has {}", survey.names().size()))
        .hint("fix a param with -p NAME=VALUE");
  }
  const Query query = arguments.show.value_or(survey.usual_query());
  const std::optional<RowFilter> only =
      arguments.only.empty() ? std::nullopt : std::optional(filter_of(arguments.only, query));
  const ValueTable table = tabulate(survey, query, only);
  print(arguments.json || arguments.format == "json" ? json_text(table)
        : arguments.format == "csv"                  ? csv_of(table)
        : only                                       ? points_text(table, only->query != query)
                                                     : table_text(table));
  if (!arguments.plot.empty() && table.size() == 0) print_notice("warning: there is no point to plot");
  if (!arguments.plot.empty() && table.size() > 0)
    replace_file(arguments.plot, svg_of(table, arguments.game + ": " + arguments.words));
  if (table.stopped) throw Error(*table.stopped);
  return 0;
}

}  // namespace zermelo::cli
