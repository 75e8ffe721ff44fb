#include "lang/warnings.hpp"

#include <fmt/format.h>

#include <set>

#include "lang/writes.hpp"

namespace zermelo::lang {
namespace {

/// A default is worked out once, before `main` runs.
void check_param_writes(Program& program, const Function& main) {
  std::set<int> seen;
  walk(main.body, [&](const Stmt& stmt) {
    if (!stmt.body.empty()) return;  // the write is one of the statements inside
    const Writes writes = writes_of(stmt);
    for (int written = 0; written < std::ssize(program.params); ++written) {
      if (!writes.touches({Binding::Kind::Param, written}) || !seen.insert(written).second) continue;
      for (const Global& param : program.params) {
        if (!param.value || !param.value->effects.params.contains(written)) continue;
        program.warn(stmt.at, fmt::format("this leaves the param '{0}' as it was, though its default uses '{1}'; "
                                          "to make it follow, declare it as 'const {0}'",
                                          param.name, program.params[static_cast<std::size_t>(written)].name));
      }
    }
  });
}

}  // namespace

void add_warnings(Program& program) {
  if (program.main) check_param_writes(program, *program.main);
}

}  // namespace zermelo::lang
