#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/loading.hpp"
#include "base/text.hpp"
#include "engines/table/verify.hpp"

namespace zermelo::cli {

int verify_command(const Arguments& arguments, Budget& budget) {
  std::optional<std::string> fault;
  std::uint64_t positions = 0;
  const auto not_a_table = [&] {
    return bad_input(fmt::format("{} is not a table", printable(arguments.game)))
        .hint("'zermelo build GAME -o FILE.ztb' makes one");
  };
  try {
    const OpenedGame opened = open_game(arguments, budget);
    if (!opened.solver.table) throw not_a_table();
    compile::Model model(opened.program, opened.model, budget);
    const std::unique_ptr<compile::CompiledGame> game = model.game();
    lookup_in(opened.solver.table, *game, true, budget);  // checks that its values suit its rules
    positions = opened.solver.table->file().count();
    fault = table::find_fault(*opened.solver.table, *game, opened.position(*game, arguments.words), budget);
    if (fault) fault = fmt::format("the table {} is wrong: {}", printable(arguments.game), *fault);
  } catch (const table::Damage& damage) {
    if (!table::EntryFile::has_magic(arguments.game)) throw;
    fault = damage.message();
  }
  if (fault) print_notice("error: " + *fault);
  if (arguments.json) {
    print_json({{"sound", !fault}, {"positions", positions}, {"fault", or_null(fault)}});
  } else if (!fault) {
    print(fmt::format("The table is sound: its checksums are right, and {} agree with their moves.\n",
                      counted(positions, "position")));
  }
  return fault ? 1 : 0;
}

}  // namespace zermelo::cli
