#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "base/text.hpp"
#include "engines/catalog.hpp"
#include "language/program.hpp"

namespace zermelo::cli {

int games_command(const Arguments& arguments, Budget& /*budget*/) {
  const auto description = [](const std::string& name) {
    return lang::read_program(name, bundled_rules(name).text).description;
  };
  if (const std::string& name = arguments.game; !name.empty()) {
    const std::string source = bundled_rules(name).text;
    arguments.json ? print_json({{"name", name}, {"description", description(name)}, {"source", source}})
                   : print(source);
    return 0;
  }
  Rows rows;
  Json games = Json::array();
  for (const EmbeddedFile& game : bundled_games()) {
    const std::string name(game.name);
    rows.push_back({bold(name), description(name)});
    games.push_back({{"name", name}, {"description", rows.back()[1]}});
  }
  arguments.json ? print_json({{"games", games}}) : print(aligned(rows));
  return 0;
}

}  // namespace zermelo::cli
