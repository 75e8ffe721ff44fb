#include "base/platform/machine.hpp"

#include "base/platform/wasm/host.hpp"

extern "C" std::uintptr_t emscripten_stack_get_base();

namespace zermelo {

/// Half of what a module can address, since a block that grows is copied.
std::uint64_t usable_memory() { return std::uint64_t{2} << 30; }

// Memory is never given back to the host, so its size says nothing of what is in use.
std::uint64_t resident_memory() { return 0; }

unsigned usable_cores() { return 1; }
std::string processor_identity() { return "wasm"; }

/// The host keeps a call stack of its own, which cannot be looked at. So it says how much of ours goes with that.
std::uintptr_t stack_floor() {
  static const std::uintptr_t floor = emscripten_stack_get_base() - static_cast<std::uintptr_t>(host::stack_bytes());
  return floor;
}

}  // namespace zermelo
