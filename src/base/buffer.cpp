#include "base/buffer.hpp"

#include <cstdlib>
#include <cstring>

#include "base/platform/pages.hpp"

namespace zermelo {
namespace {

constexpr std::size_t kMappedFrom = 128 << 10;
constexpr std::size_t kHugePage = 2 << 20;

std::size_t rounded(std::size_t bytes) {
  const std::size_t unit = bytes >= kHugePage ? kHugePage : bytes >= kMappedFrom ? 64 << 10 : 64;
  return (bytes + unit - 1) / unit * unit;
}

/// Returns null if the system refuses, and then leaves the old block alone.
void* reallocate(void* old, std::size_t old_bytes, std::size_t bytes) {
  if (bytes < kMappedFrom) {
    auto* block = static_cast<char*>(std::realloc(old, bytes));
    if (block != nullptr) std::memset(block + old_bytes, 0, bytes - old_bytes);
    return block;
  }
  const bool was_mapped = old_bytes >= kMappedFrom;
  void* block = was_mapped ? grow_pages(old, old_bytes, bytes) : map_pages(bytes);
  if (block == nullptr) return nullptr;
  if (bytes >= kHugePage) prefer_huge_pages(block, bytes);  // tables are probed at random: spare the TLB
  if (!was_mapped && old != nullptr) {
    std::memcpy(block, old, old_bytes);
    std::free(old);
  }
  return block;
}

}  // namespace

Block::~Block() {
  if (bytes_ == 0) return;
  if (bytes_ >= kMappedFrom) {
    unmap_pages(data_, bytes_);
  } else {
    std::free(data_);
  }
  budget_->refund(bytes_);
}

void Block::grow(std::size_t bytes) {
  if (bytes <= bytes_) return;
  bytes = rounded(std::max(bytes, bytes_ + (bytes_ < kHugePage ? bytes_ : bytes_ / 8)));
  budget_->charge(bytes - bytes_);
  void* block = reallocate(data_, bytes_, bytes);
  if (block == nullptr) {
    budget_->refund(bytes - bytes_);
    throw budget_->out_of_memory();
  }
  data_ = block;
  bytes_ = bytes;
}

}  // namespace zermelo
