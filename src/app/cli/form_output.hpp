#pragma once

#include "app/cli/arguments.hpp"
#include "app/cli/terminal.hpp"
#include "engines/cgt/summary.hpp"

namespace zermelo::cli {

/// `players` may be empty.
Rows summary_rows(const cgt::Summary& summary, const std::vector<std::string>& players);
/// If --plot was given.
void plot_thermograph(const Arguments& arguments, const cgt::Summary& summary);

}  // namespace zermelo::cli
