#include <utility>

#include "app/cli/commands.hpp"
#include "app/cli/loading.hpp"
#include "app/cli/terminal.hpp"
#include "app/study/main_runner.hpp"
#include "base/platform/streams.hpp"
#include "laws/guesser.hpp"

namespace zermelo::cli {
namespace {

/// A later query may yet refute a law, so what follows from one is printed only at the end, unless a person is waiting.
void run_guessing(Oracles& oracles, guess::Guesser& guesser) {
  const bool is_interactive = is_terminal(kStandardInput);
  std::string held;
  std::size_t named = 0;
  const auto release = [&] {
    for (; named < guesser.laws_used().size(); ++named) print_notice(guesser.laws_used()[named]->description());
    print(std::exchange(held, ""));
  };
  const auto output = [&](std::string_view text) {
    held += text;
    if (is_interactive || guesser.laws_used().empty()) release();
  };
  run_main(oracles, kStandardInput, output, &guesser);
  release();
}

}  // namespace

int run_command(const Arguments& arguments, Budget& budget) {
  OpenedGame opened = open_game(arguments, budget);
  opened.model.with_main = true;
  compile::Model model(opened.program, opened.model, budget);
  Oracles oracles(model, opened.solver);
  if (arguments.guess) {
    guess::Guesser guesser(opened, model, *arguments.guess);
    run_guessing(oracles, guesser);
  } else {
    run_main(oracles, kStandardInput, print);
  }
  return 0;
}

}  // namespace zermelo::cli
