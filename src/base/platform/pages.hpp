#pragma once

#include <cstddef>

// Zeroed memory straight from the system. It takes no room until it is touched, and grows without being copied.
namespace zermelo {

/// Each gives null if the system refuses, and then leaves the old pages alone.
void* map_pages(std::size_t bytes);
void* grow_pages(void* old, std::size_t old_bytes, std::size_t bytes);
void unmap_pages(void* pages, std::size_t bytes);
void prefer_huge_pages(void* pages, std::size_t bytes);

}  // namespace zermelo
