#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/budget.hpp"
#include "base/runtime/abi.hpp"
#include "codegen/native/translate.hpp"

namespace zermelo::compile {

/// What a module is cached under. `compiler` differs between compilers that may build it differently.
std::string module_name(const std::string& compiler, const std::string& source);
/// Where a compiler that fails may leave its output; empty if the cache cannot be used.
std::string compiler_log_path();

// A module unloads when its last owner is gone.
/// Null if it is not there.
std::shared_ptr<const zr::Module> cached_module(const std::string& name, const zr::Host& host);
/// A cache that cannot be used costs a warning.
std::shared_ptr<const zr::Module> load_and_cache(const std::string& name, const std::string& object,
                                                 const zr::Host& host, const Budget& budget);

/// Text that took long to work out is kept beside the modules, if the cache can be used. Only the build that stored
/// it finds it again.
std::optional<std::string> cached_text(const std::string& key);
void cache_text(const std::string& key, const std::string& text);

}  // namespace zermelo::compile
