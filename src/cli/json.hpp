#pragma once

#include "cli/terminal.hpp"
#include "report/json.hpp"

namespace zermelo::cli {

inline void print_json(const Json& json) { print(dump(json) + "\n"); }

}  // namespace zermelo::cli
