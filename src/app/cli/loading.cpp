#include "app/cli/loading.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "app/cli/terminal.hpp"
#include "base/text.hpp"
#include "laws/cases/automatic_sweep.hpp"

namespace zermelo::cli {

GameFlags flags_of(const Arguments& arguments) {
  GameFlags flags{{},
                  arguments.misere,
                  arguments.no_symmetry,
                  arguments.all,
                  arguments.no_analyses,
                  arguments.after,
                  arguments.trust_symmetry};
  if (arguments.compiling == "always") flags.compiling = compile::Compiling::Always;
  if (arguments.compiling == "never") flags.compiling = compile::Compiling::Never;
  for (const std::string& setting : arguments.params) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw bad_input(fmt::format("-p takes NAME=VALUE, but got '{}'", abbreviate(setting)));
    flags.params.push_back({setting.substr(0, equals), setting.substr(equals + 1)});
  }
  return flags;
}

void check_is_not_the_game(const Arguments& arguments, const std::string& output) {
  std::error_code ignored;
  if (std::filesystem::equivalent(arguments.game, output, ignored))
    throw bad_input(fmt::format("{} is the game itself, so it is left as it is", printable(output)))
        .hint("give another name");
}

std::unique_ptr<SweepRunner> open_sweep(const Arguments& arguments, const OpenedGame& opened, double points,
                                        Budget& budget) {
  std::string sweep = arguments.words;
  if (sweep.empty()) {
    compile::Model model(opened.program, opened.model, budget);
    sweep = guess::automatic_sweep(model, {.points = points});
    print_notice("Sweep: " + printable(sweep));
  }
  auto runner = std::make_unique<SweepRunner>(opened.program, sweep, opened.model, opened.solver, budget);
  if (arguments.words.empty()) runner->skip_invalid_points();
  return runner;
}

}  // namespace zermelo::cli
