#include "base/platform/pages.hpp"

#include <cstdlib>
#include <cstring>

extern "C" void* realloc_in_place(void* block, std::size_t bytes);

namespace zermelo {

void* map_pages(std::size_t bytes) {
  constexpr std::size_t kPage = 4096;
  void* pages = std::aligned_alloc(kPage, (bytes + kPage - 1) / kPage * kPage);
  return pages == nullptr ? nullptr : std::memset(pages, 0, bytes);
}

void* grow_pages(void* old, std::size_t old_bytes, std::size_t bytes) {
  if (realloc_in_place(old, bytes) != nullptr) {
    std::memset(static_cast<char*>(old) + old_bytes, 0, bytes - old_bytes);
    return old;
  }
  void* pages = map_pages(bytes);
  if (pages == nullptr) return nullptr;
  std::memcpy(pages, old, old_bytes);
  std::free(old);
  return pages;
}

void unmap_pages(void* pages, std::size_t /*bytes*/) { std::free(pages); }
void prefer_huge_pages(void* /*pages*/, std::size_t /*bytes*/) {}

}  // namespace zermelo
