#include "base/platform/pages.hpp"

#include <sys/mman.h>

namespace zermelo {

void* map_pages(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? nullptr : pages;
}

void* grow_pages(void* old, std::size_t old_bytes, std::size_t bytes) {
  void* pages = mremap(old, old_bytes, bytes, MREMAP_MAYMOVE);
  return pages == MAP_FAILED ? nullptr : pages;
}

void unmap_pages(void* pages, std::size_t bytes) { munmap(pages, bytes); }
void prefer_huge_pages(void* pages, std::size_t bytes) { madvise(pages, bytes, MADV_HUGEPAGE); }

}  // namespace zermelo
