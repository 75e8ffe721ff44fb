#include "engines/bulk/column.hpp"

namespace zermelo::bulk {

Column::Column(Budget& budget, std::size_t size) : Column(budget, size, size < 256 ? sizeof(Code) : 1) {}

Column::Column(Budget& budget, std::size_t size, std::size_t width)
    : size_(size),
      width_(width),
      escape_(width == sizeof(Code) ? 0 : (1U << 8 * width) - 1),
      cells_(budget, size * width),
      palette_(budget, escape_),
      guesses_(budget, 8 * (std::size_t{escape_} + 1)),
      shared_(std::make_unique<Shared>(budget)) {}

std::uint32_t Column::entry_for(std::size_t index, Code code) {
  const std::scoped_lock lock(shared_->mutex);
  auto known = shared_->entries.find(code);
  if (known == shared_->entries.end()) {
    const Word key = index;
    const auto entry = static_cast<std::uint32_t>(shared_->entries.size());
    if (entry == escape_) {
      shared_->overflow[KeyView(&key)] = code;
      return escape_;
    }
    palette_[entry] = code;
    known = shared_->entries.emplace(code, entry).first;
  }
  std::atomic_ref(guesses_[guess_for(code)])
      .store(static_cast<std::uint16_t>(known->second), std::memory_order_release);
  return known->second;
}

Code Column::escaped(std::size_t index) const {
  const std::scoped_lock lock(shared_->mutex);
  const Word key = index;
  return shared_->overflow.find(KeyView(&key));
}

void Column::tidy() {
  while (shared_->overflow.size() > 0) {
    Column wider(cells_.budget(), size_, width_ == 1 && size_ > 1 << 18 ? 2 : sizeof(Code));
    for (std::size_t index = 0; index < size_; ++index) wider.set(index, get(index));
    *this = std::move(wider);
  }
}

void Column::count(std::size_t first, std::size_t end, const std::function<void(Code, std::uint64_t)>& visit) const {
  std::array<std::uint64_t, 256> counts{};
  for (std::size_t index = first; index < end; ++index)
    width_ == 1 && cells_[index] != escape_ ? void(++counts[cells_[index]]) : visit(get(index), 1);
  for (std::size_t entry = 0; entry < counts.size(); ++entry) {
    if (counts[entry] > 0) visit(palette_[entry], counts[entry]);
  }
}

}  // namespace zermelo::bulk
