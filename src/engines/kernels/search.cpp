#include "engines/kernels/search.hpp"

#include "ir/keys/expansion.hpp"

namespace zermelo::kernel {

std::optional<std::int64_t> KernelSearch::known(KeyView key) const {
  const std::uint64_t code = table_.find(key);
  return code >= zr::kFirstSolved ? std::optional(static_cast<std::int64_t>(code ^ zr::kLongKey)) : std::nullopt;
}

/// Solves the last position on the path, or makes the path longer.
zr::Search::Status KernelSearch::resume(std::int64_t& fuel) {
  struct Call : zr::Search {
    KernelSearch* owner;
  };
  const auto store = [](zr::Search& search, const zr::u64* key, zr::u64 code) {
    KernelSearch& self = *static_cast<Call&>(search).owner;
    self.table_[KeyView(key)] = code;
    if (code == zr::kOnPath && ++self.positions_ % 1024 == 0) self.budget_.advance(1024);
  };
  Call search{{&table_.index(), store, nullptr, fuel}, this};
  {
    BufferSink path(path_, std::size_t{1} << 30);
    search.path = &path;
    instance_.call(&zr::KernelModule::search, search, starts_.back());
  }
  fuel = search.fuel;
  std::size_t offset = starts_.back();
  for (starts_.pop_back(); offset < path_.size(); offset += zr::key_length(path_[offset])) starts_.push_back(offset);
  return search.status;
}

/// Marks the path that the last search left. That waits for the next search, since a limit must not wait for it.
/// After a fault the path may end in a key that is half written, or that is not in the table.
void KernelSearch::leave_path() {
  for (std::size_t& at = left_; at < path_.size() && at + zr::key_length(path_[at]) <= path_.size();
       at += zr::key_length(path_[at])) {
    budget_.poll();
    if (table_.find(KeyView(&path_[at])) != zr::kOnPath) break;
    table_[KeyView(&path_[at])] = path_mark_;
  }
  left_ = 0;
  path_mark_ = zr::kAbandoned;
  path_.clear();
  starts_.clear();
}

KernelSearch::Result KernelSearch::solve(KeyView root, std::int64_t& fuel) {
  using Status = zr::Search::Status;
  leave_path();
  if (const std::uint64_t code = table_.find(root); code >= zr::kReachesCycle)
    return code == zr::kReachesCycle ? Result::Blocked : Result::Solved;
  Status status = Status::Solved;
  try {
    starts_.push_back(0);
    path_.append(root.words());
    table_[root] = zr::kOnPath;
    ++positions_;
    while (!starts_.empty() && (status == Status::Solved || status == Status::TooDeep)) status = resume(fuel);
  } catch (const vm::NeedsPlainForm&) {
    status = Status::TooWide;
  } catch (const Error& error) {
    if (!is_fault(error)) throw;
    path_mark_ = zr::kReachesCycle;
    has_faulted_ = true;
    return Result::Blocked;
  }
  if (status == Status::Blocked) path_mark_ = zr::kReachesCycle;
  if (status == Status::TooWide || table_.size() >= zr::kFarthest) return Result::Unfit;
  return status == Status::Solved ? Result::Solved : status == Status::Blocked ? Result::Blocked : Result::OutOfFuel;
}

}  // namespace zermelo::kernel
