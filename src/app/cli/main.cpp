#include <map>

#include "app/cli/commands.hpp"
#include "app/cli/explaining.hpp"
#include "app/cli/process_shell.hpp"
#include "app/cli/terminal.hpp"
#include "base/platform/streams.hpp"

namespace zermelo::cli {
namespace {

int dispatch(const std::vector<std::string>& words) {
  const std::optional<Arguments> arguments = parse_arguments(words);
  if (!arguments) return 0;
  const std::map<std::string, int (*)(const Arguments&, Budget&)> commands{
      {"solve", solve_command},       {"run", run_command},         {"table", table_command},
      {"check", check_command},       {"pattern", pattern_command}, {"stress", stress_command},
      {"sequence", sequence_command}, {"build", build_command},     {"verify", verify_command},
      {"play", play_command},         {"explore", explore_command}, {"games", games_command},
      {"export", export_command},     {"prove", prove_command},     {"calc", calc_command},
      {"quotient", quotient_command}};
  for (const std::string native : {"build", "verify", "stress", "prove", "explore"}) {
    if (kIsWebAssembly && arguments->command == native) throw not_in_web_assembly("'" + native + "'");
  }
  Budget budget(arguments->limits);
  budget.on_warning(print_notice);
  const Interruptible interruptible(budget);
  const std::string& command = arguments->command;
  const bool waits_for_the_user =
      command == "play" || command == "explore" || (command == "run" && is_terminal(kStandardInput));
  const Monitor monitor(budget, !waits_for_the_user,
                        waits_for_the_user ? Monitor::Overrun::Wait : Monitor::Overrun::Exit,
                        [&](Error& error) { add_hints(*arguments, error); });
  return explaining(*arguments, budget, [&] { return commands.at(command)(*arguments, budget); });
}

}  // namespace
}  // namespace zermelo::cli

int main(int count, char** words) {
  return zermelo::cli::run_guarded([&] { return zermelo::cli::dispatch({words + 1, words + count}); });
}
