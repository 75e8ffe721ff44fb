#pragma once

#include <memory>
#include <string>

#include "base/budget.hpp"
#include "emit/translate.hpp"
#include "runtime/abi.hpp"

namespace zermelo::compile {

/// Loads the module that `unit` compiles to, and compiles it only if the cache lacks a sound copy.
/// A cache that cannot be used costs a warning and the time to compile. It unloads when the last owner is gone.
std::shared_ptr<const zr::Module> load_module(const emit::Translation& unit, const zr::Host& host, Budget& budget);

}  // namespace zermelo::compile
