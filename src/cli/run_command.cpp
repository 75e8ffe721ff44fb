#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/loading.hpp"
#include "cli/terminal.hpp"
#include "study/main_runner.hpp"

namespace zermelo::cli {

int run_command(const Arguments& arguments, Budget& budget) {
  OpenedGame opened = open_game(arguments, budget);
  opened.model.with_main = true;
  compile::Model model(opened.program, opened.model, budget);
  Oracles oracles(model, opened.solver);
  run_main(oracles, STDIN_FILENO, print);
  return 0;
}

}  // namespace zermelo::cli
