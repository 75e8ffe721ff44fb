#include <utility>

#include "app/cli/commands.hpp"
#include "app/cli/loading.hpp"
#include "app/cli/terminal.hpp"
#include "app/study/guessing.hpp"
#include "app/study/main_runner.hpp"
#include "base/platform/streams.hpp"
#include "laws/guesser.hpp"

namespace zermelo::cli {

int run_command(const Arguments& arguments, Budget& budget) {
  OpenedGame opened = open_game(arguments, budget);
  opened.model.with_main = true;
  if (arguments.guess) {
    run_guessing(opened, *arguments.guess, {reader_of(kStandardInput), is_terminal(kStandardInput)},
                 {print, print_notice}, budget);
  } else {
    compile::Model model(opened.program, opened.model, budget);
    Oracles oracles(model, opened.solver);
    run_main(oracles, reader_of(kStandardInput), print);
  }
  return 0;
}

}  // namespace zermelo::cli
