#include "engines/table/merge.hpp"

namespace zermelo::table {
namespace {

class Cursor {
 public:
  /// At the first entry that is not below `from`.
  Cursor(const EntryFile& file, KeyView from, BlockCodec& codec, Budget& budget)
      : file_(file), codec_(codec), entries_(budget), block_(file.block_of(from)) {
    file.read(block_, codec, entries_);
    at_ = entries_.keys.count_below(from);
    settle();
  }

  std::uint64_t passed() const { return block_ * file_.block_size() + at_; }
  bool is_done() const { return at_ == entries_.size(); }
  KeyView key() const { return entries_.keys[at_]; }
  std::uint64_t value() const { return entries_.values[at_]; }
  void advance() {
    ++at_;
    settle();
  }

 private:
  void settle() {
    if (!is_done() || block_ + 1 == file_.block_count()) return;
    file_.read(++block_, codec_, entries_);
    at_ = 0;
  }

  const EntryFile& file_;
  BlockCodec& codec_;
  Entries entries_;
  std::size_t block_;
  std::size_t at_ = 0;
};

/// A heap of cursors, least key first. Neighbouring keys tend to come from a few files, which then stay near its top.
class Front {
 public:
  void add(Cursor& cursor) {
    if (cursor.is_done()) return;
    heap_.push_back({cursor.key().head(), &cursor});
    std::ranges::push_heap(heap_, [](const Item& a, const Item& b) { return b < a; });
  }
  bool empty() const { return heap_.empty(); }
  const Cursor& least() const { return *heap_[0].cursor; }

  void advance() {
    Item moved = heap_[0];
    moved.cursor->advance();
    if (moved.cursor->is_done()) {
      moved = heap_.back();
      heap_.pop_back();
      if (heap_.empty()) return;
    }
    moved.head = moved.cursor->key().head();
    std::size_t at = 0;
    for (std::size_t child = 1; child < heap_.size(); at = child, child = 2 * at + 1) {
      child += child + 1 < heap_.size() && heap_[child + 1] < heap_[child] ? 1 : 0;
      if (moved < heap_[child]) break;
      heap_[at] = heap_[child];
    }
    heap_[at] = moved;
  }

 private:
  struct Item {
    Word head;
    Cursor* cursor;

    bool operator<(const Item& other) const {
      return head != other.head ? head < other.head : cursor->key() < other.cursor->key();
    }
  };

  std::vector<Item> heap_;
};

}  // namespace

Merge::Merge(const std::deque<EntryFile>& sources, std::size_t pieces, Budget& budget)
    : sources_(sources), budget_(budget), bounds_{{0}} {
  KeyList firsts(budget);
  for (const EntryFile& source : sources) {
    for (std::size_t block = 1; block < source.block_count(); ++block) firsts.push_back(source.first_key(block));
  }
  firsts.sort();
  pieces = std::min(pieces, firsts.size() / 8);
  for (std::size_t piece = 1; piece < pieces; ++piece) bounds_.push_back(firsts[piece * firsts.size() / pieces].copy());
}

void Merge::write_piece(std::size_t piece, const std::string& path) const {
  BlockCodec codec(budget_);
  std::deque<Cursor> cursors;
  Front front;
  std::uint64_t number = 0;
  for (const EntryFile& source : sources_) {
    if (source.count() == 0) continue;
    front.add(cursors.emplace_back(source, bounds_[piece], codec, budget_));
    number += cursors.back().passed();
  }
  for (; number % kBlockSize != 0 && !front.empty(); ++number) front.advance();  // these end the piece before

  EntryWriter writer(path, kBlockSize, "");
  Entries block(budget_);
  while (!front.empty() && (piece + 1 == bounds_.size() || front.least().key() < bounds_[piece + 1])) {
    budget_.poll();
    for (block.clear(); block.size() < kBlockSize && !front.empty(); front.advance())
      block.push_back(front.least().key(), front.least().value());
    writer.add(codec.pack(block, BlockCodec::Effort::Thorough));
    budget_.advance(block.size());
  }
  writer.commit(AtomicFile::Durability::Cached);
}

}  // namespace zermelo::table
