#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/loading.hpp"
#include "app/cli/terminal.hpp"
#include "app/web/server.hpp"
#include "base/platform/process.hpp"
#include "base/platform/signals.hpp"

namespace zermelo::cli {
namespace {

void open_browser(web::Server& server) {
  const auto is_set = [](const char* name) { return std::getenv(name) != nullptr && *std::getenv(name) != 0; };
  if (!is_set("BROWSER") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WSL_DISTRO_NAME")) return;
  for (const char* name : {is_set("BROWSER") ? std::getenv("BROWSER") : "xdg-open", "wslview", "sensible-browser"}) {
    if (const std::optional<std::string> program = find_program(name))
      return start_detached({*program, server.address_for_one_visit()});
  }
}

/// The page starts from a position, and reads others that the moves must not be played from.
std::string position_after_moves(const GameSource& source, const Arguments& arguments, Budget& budget) {
  const OpenedGame opened(source, flags_of(arguments), budget);
  compile::Model model(opened.program, opened.model, budget);
  const std::unique_ptr<compile::CompiledGame> game = model.game();
  return position_text(*game, opened.start(*game, arguments.words));
}

}  // namespace

int explore_command(const Arguments& arguments, Budget& budget) {
  budget.on_warning({});  // the page shows the rules' warnings
  web::JobQueue job_queue(budget);
  const GameSource source = find_game(arguments.game.empty() ? "tic-tac-toe" : arguments.game, budget);
  GameFlags flags = flags_of(arguments);
  const std::string start = flags.after.empty() ? arguments.words : position_after_moves(source, arguments, budget);
  flags.after.clear();
  web::Explorer explorer(source, flags, start, job_queue, budget);
  ignore_closed_pipes();  // a browser may hang up at any time
  web::Server server(explorer, arguments.port);
  print(fmt::format("The explorer is at {}\nPress Ctrl-C to stop it.\n", bold(server.address())));
  if (!arguments.no_browser) open_browser(server);
  job_queue.serve();
  return 0;
}

}  // namespace zermelo::cli
