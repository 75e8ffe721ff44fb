#pragma once

#include "ir/program.hpp"

namespace zermelo::standalone {

/// Whether `main`, or anything that it calls, may be able to tell in what order a param has its items.
bool main_sees_order_of(const ir::Program& program, int param);

}  // namespace zermelo::standalone
