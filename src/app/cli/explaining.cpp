#include "app/cli/explaining.hpp"

#include "app/cli/terminal.hpp"

namespace zermelo::cli {

void add_hints(const Arguments& arguments, Error& error) {
  const bool may_guess =
      arguments.command == "run" || (arguments.command == "solve" && !arguments.totals && !arguments.all);
  if (error.kind() == ErrorKind::Limit && may_guess && !arguments.guess)
    error.note("hint", "--guess was not tried: it answers by a law that it finds from small positions");
  if (error.limit() != Limit::Size && !arguments.explain)
    error.note("hint", "--explain says where the work went, and what in the rules stood in the way of a faster method");
}

int explaining(const Arguments& arguments, Budget& budget, const std::function<int()>& command) {
  Explanation explanation;
  if (arguments.explain) budget.explain_to(&explanation);
  const auto explain = [&] {
    if (arguments.explain) print_notice("\n" + explanation.text(budget.memory_peak()));
  };
  try {
    const int code = command();
    explain();
    return code;
  } catch (Error& error) {
    if (error.kind() != ErrorKind::BadInput) explain();
    add_hints(arguments, error);
    throw;
  }
}

}  // namespace zermelo::cli
