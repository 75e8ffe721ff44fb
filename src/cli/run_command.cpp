#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/loading.hpp"
#include "cli/terminal.hpp"
#include "study/main_runner.hpp"

namespace zermelo::cli {

int run_command(const Arguments& arguments, Budget& budget) {
  Loading loading(arguments, budget);
  loading.model.with_main = true;
  compile::Model model(loading.program, loading.model, budget);
  Oracles oracles(model, loading.solver);
  run_main(oracles, STDIN_FILENO, print);
  return 0;
}

}  // namespace zermelo::cli
