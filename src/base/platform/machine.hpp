#pragma once

#include <cstdint>
#include <string>

#include "base/error.hpp"

namespace zermelo {

/// That build has one thread, loads no code and starts no programs. A source in a folder `wasm` stands in for the one
/// of its name in the folder above.
#ifdef __EMSCRIPTEN__
constexpr bool kIsWebAssembly = true;
#else
constexpr bool kIsWebAssembly = false;
#endif

inline Error not_in_web_assembly(const std::string& what) {
  return bad_input("the WebAssembly build leaves out " + what)
      .hint("install Zermelo for Linux or WSL: './dev build' in its source, or its .deb package");
}

/// The memory that this process may really use: the least of what is free, its cgroups' limits and its rlimits.
std::uint64_t usable_memory();
/// The limit when none is given.
inline std::uint64_t default_memory() { return usable_memory() / 5 * 4; }

#ifdef ZERMELO_SANITIZED
constexpr bool kMemoryIsMeasurable = false;  // a sanitiser's own memory would count
constexpr int kSlowdown = 10;                // by which limits on time are stretched
#else
constexpr bool kMemoryIsMeasurable = true;
constexpr int kSlowdown = kIsWebAssembly ? 6 : 1;
#endif

/// The process's resident memory that no file backs.
std::uint64_t resident_memory();
/// The same for all the processes of a group together.
std::uint64_t resident_memory_of_group(int group);

/// The cores that the cgroups' CPU quotas allow, rounded up. /proc and /sys are read under `root`.
unsigned cores_in_quota(const std::string& root);
unsigned usable_cores();

/// Text that differs between processors with different instruction sets.
std::string processor_identity();

/// The lowest address that the calling thread's stack may safely reach.
std::uintptr_t stack_floor();
inline bool stack_is_low() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < stack_floor(); }

}  // namespace zermelo
