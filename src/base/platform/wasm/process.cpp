// A module starts no programs.
#include "base/platform/process.hpp"

#include "base/platform/wasm/host.hpp"

namespace zermelo {

Exit run_command(const Command& /*command*/, const Budget& /*budget*/) {
  throw not_in_web_assembly("running other programs");
}

void start_detached(const std::vector<std::string>& /*words*/) { throw not_in_web_assembly("running other programs"); }
std::optional<std::string> find_program(const std::string& /*name*/) { return std::nullopt; }

}  // namespace zermelo

// Emscripten's own says that every user is root, who would then not own the cache.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is Emscripten's
extern "C" int __syscall_geteuid32() { return zermelo::host::user_number(); }
