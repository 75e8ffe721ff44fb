#include "ir/vm/list_allocator.hpp"

namespace zermelo::vm {

void* ListAllocator::fresh(unsigned size_class) {
  const std::size_t bytes = std::size_t{1} << size_class;
  Block block(budget_);
  if (size_class >= kLargeClass) {
    block.grow(bytes);
    void* address = block.data();
    large_.emplace(address, std::move(block));
    return address;
  }
  if (chunks_.empty() || used_ + bytes > chunks_.back().bytes()) {
    block.grow(std::max(bytes, std::size_t{1024} << std::min<std::size_t>(chunks_.size(), 11)));
    chunks_.push_back(std::move(block));
    used_ = 0;
  }
  return static_cast<char*>(chunks_.back().data()) + std::exchange(used_, used_ + bytes);
}

void ListAllocator::release_large(void* block) { large_.erase(block); }

}  // namespace zermelo::vm
