#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace zermelo {

/// Loads a shared object that the program carries inside itself, for good, and gives its symbol `zermelo_plugin`.
/// Libraries that are slow to start are behind one, so that only the runs that need them pay.
void* load_plugin(const char* name, std::string_view bytes);

/// A shared object from a file, which stays loaded while the result lives. Null if it cannot be loaded.
std::shared_ptr<void> load_library(const std::string& path);
void* symbol_in(const std::shared_ptr<void>& library, const char* name);

/// A digest of the code and constants of the program or library that this is part of, as they are loaded. So a fix
/// changes it even if the version stays.
std::string build_identity();

}  // namespace zermelo
