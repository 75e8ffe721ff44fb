#include "cli/explaining.hpp"

#include "cli/terminal.hpp"

namespace zermelo::cli {

int explaining(const Arguments& arguments, Budget& budget, const std::function<int()>& command) {
  Explanation explanation;
  if (arguments.explain) budget.explain_to(explanation);
  const auto explain = [&] {
    if (arguments.explain) print_notice("\n" + explanation.text(budget.memory_peak()));
  };
  try {
    const int code = command();
    explain();
    return code;
  } catch (Error& error) {
    if (error.kind() != ErrorKind::BadInput) explain();
    if (error.limit() != Limit::Size && !arguments.explain)
      error.note("hint",
                 "--explain says where the work went, and what in the rules stood in the way of a faster method");
    throw;
  }
}

}  // namespace zermelo::cli
