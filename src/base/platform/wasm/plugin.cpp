#include "base/platform/plugin.hpp"

#include "base/platform/machine.hpp"
#include "base/platform/wasm/host.hpp"

namespace zermelo {

void* load_plugin(const char* name, std::string_view /*bytes*/) { throw not_in_web_assembly(name); }
std::shared_ptr<void> load_library(const std::string& /*path*/) { return nullptr; }
void* symbol_in(const std::shared_ptr<void>& /*library*/, const char* /*name*/) { return nullptr; }
std::string build_identity() { return std::to_string(host::build_number()); }

}  // namespace zermelo
