#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "base/buffer.hpp"

namespace zermelo::vm {

/// Where generated code keeps its lists. Freed blocks are reused, so trying a move calls no system allocator.
/// Everything goes when the allocator does, which is why a fault can leave a module without any clean-up.
class ListAllocator {
 public:
  explicit ListAllocator(Budget& budget) : budget_(budget) {}

  void* allocate(unsigned size_class) {
    Free* block = free_[size_class];
    if (block == nullptr) return fresh(size_class);
    free_[size_class] = block->next;
    return block;
  }
  void release(void* block, unsigned size_class) {
    if (size_class >= kLargeClass) return release_large(block);
    free_[size_class] = new (block) Free{free_[size_class]};
  }

 private:
  static constexpr unsigned kLargeClass = 18;
  struct Free {
    Free* next;
  };

  void* fresh(unsigned size_class);
  void release_large(void* block);

  Budget& budget_;
  std::array<Free*, 64> free_{};
  std::vector<Block> chunks_;
  std::size_t used_ = 0;  // of the last chunk
  std::unordered_map<void*, Block> large_;
};

}  // namespace zermelo::vm
