#include "base/platform/plugin.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/mman.h>

#include <algorithm>
#include <span>

#include "base/digest.hpp"
#include "base/platform/file.hpp"

namespace zermelo {

void* load_plugin(const char* name, std::string_view bytes) {
  const int file = memfd_create(name, MFD_CLOEXEC);  // never closed, since the loader knows it by its number
  write_all(file, bytes, name);
  void* library = dlopen(fmt::format("/proc/self/fd/{}", file).c_str(), RTLD_NOW);
  if (library == nullptr) throw limit_reached(fmt::format("{} could not be loaded: {}", name, dlerror()));
  return dlsym(library, "zermelo_plugin");
}

std::shared_ptr<void> load_library(const std::string& path) {
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  return handle == nullptr ? nullptr : std::shared_ptr<void>(handle, dlclose);
}

void* symbol_in(const std::shared_ptr<void>& library, const char* name) { return dlsym(library.get(), name); }

std::string build_identity() {
  const auto add_if_own = [](dl_phdr_info* object, std::size_t, void* result) {
    const std::span segments(object->dlpi_phdr, object->dlpi_phnum);
    const std::uintptr_t own = reinterpret_cast<std::uintptr_t>(&build_identity) - object->dlpi_addr;
    if (std::ranges::none_of(segments, [&](const auto& segment) {
          return segment.p_type == PT_LOAD && own >= segment.p_vaddr && own - segment.p_vaddr < segment.p_memsz;
        }))
      return 0;
    for (const auto& segment : segments) {
      if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
      const auto* start = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
      *static_cast<std::string*>(result) += digest({start, segment.p_filesz});
    }
    return 1;
  };
  std::string identity;
  dl_iterate_phdr(add_if_own, &identity);
  return identity;
}

}  // namespace zermelo
