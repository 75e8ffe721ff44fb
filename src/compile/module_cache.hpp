#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/budget.hpp"
#include "emit/translate.hpp"
#include "runtime/abi.hpp"

namespace zermelo::compile {

/// Loads the module that `unit` compiles to, and compiles it only if the cache lacks a sound copy.
/// A cache that cannot be used costs a warning and the time to compile. It unloads when the last owner is gone.
std::shared_ptr<const zr::Module> load_module(const emit::Translation& unit, const zr::Host& host, Budget& budget);

/// Text that took long to work out is kept beside the modules, if the cache can be used. Only the build that stored
/// it finds it again.
std::optional<std::string> cached_text(const std::string& key);
void cache_text(const std::string& key, const std::string& text);

}  // namespace zermelo::compile
