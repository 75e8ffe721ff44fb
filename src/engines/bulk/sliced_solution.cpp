#include "engines/bulk/sliced_solution.hpp"

#include <numeric>

namespace zermelo::bulk {

std::unique_ptr<SlicedSolution> SlicedSolution::solve(const Ruleset& rules, Budget& budget) {
  std::unique_ptr<Slices> slices = Slices::guess(rules, budget);
  if (!slices || 3 * slices->count() * slices->size() > budget.memory_left()) return nullptr;
  std::unique_ptr<SlicedSolution> solution(new SlicedSolution(std::move(slices), budget));
  return solution->run() ? std::move(solution) : nullptr;
}

SlicedSolution::SlicedSolution(std::unique_ptr<Slices> slices, Budget& budget)
    : slices_(std::move(slices)),
      budget_(budget),
      workers_(budget),
      cells_(budget, slices_->count() * slices_->size()),
      runs_(slices_->count()),
      children_(budget) {
  while (decided_.size() < workers_.count()) decided_.emplace_back(budget);
}

Value SlicedSolution::value(KeyView key) const {
  const Cell cell = cells_[slices_->place_of(key)];
  if (cell < kDecided) return {Outcome::Draw, -1};
  return {cell % 2 == 1 ? Outcome::Win : Outcome::Lose, (cell - kDecided) / 2};
}

bool SlicedSolution::count_moves() {
  std::atomic<bool> has_too_many = false;
  const auto count = [&](std::size_t slice, std::size_t worker, const Expansion& expansion) {
    Cell* const cells = &cells_[slice * slices_->size()];
    Buffer<std::uint32_t>& decided = decided_[worker];
    const std::size_t first = decided.size();
    for (std::uint32_t index = 0; index < expansion.nodes.size(); ++index) {
      const std::size_t moves = expansion.words_of(index).size();
      const std::int64_t result = expansion.nodes[index].result;
      if (moves >= kDecided) has_too_many = true;
      cells[index] = static_cast<Cell>(moves > 0 || result == 0 ? moves : kDecided + (result > 0 ? 1 : 0));
      if (cells[index] >= kDecided) decided.push_back(2 * index + cells[index] % 2);
    }
    runs_[slice] = {worker, first, decided.size()};
    budget_.advance(expansion.nodes.size());
  };
  return slices_->find_unmoves(workers_, count) && !has_too_many;
}

bool SlicedSolution::gather_children(std::int64_t distance) {
  const bool swaps = slices_->swaps();
  const auto for_each = [&](auto visit) {
    for (std::uint32_t slice = 0; slice < runs_.size(); ++slice) {
      const auto [worker, first, end] = runs_[slice];
      for (const std::uint32_t entry : std::span(decided_[worker].data() + first, end - first))
        swaps ? visit(entry / 2, 2 * slice + entry % 2) : visit(slice, entry);
    }
  };
  starts_.assign(runs_.size() + 1, 0);
  std::uint64_t wins = 0;
  for_each([&](std::uint32_t slice, std::uint32_t child) {
    ++starts_[slice];
    wins += child % 2;
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  children_.resize(starts_.back());
  for_each([&](std::uint32_t slice, std::uint32_t child) { children_[--starts_[slice]] = child; });
  for (Buffer<std::uint32_t>& decided : decided_) decided.clear();
  if (children_.empty()) return false;
  tally(totals_, {Outcome::Win, distance}, wins);
  tally(totals_, {Outcome::Lose, distance}, children_.size() - wins);
  return true;
}

void SlicedSolution::back_up(std::size_t slice, std::size_t worker, Cell distance) {
  const Slices::Unmoves& unmoves = slices_->unmoves(slice);
  const std::span children(children_.data() + starts_[slice], children_.data() + starts_[slice + 1]);
  Cell* const cells = &cells_[slice * slices_->size()];
  Buffer<std::uint32_t>& decided = decided_[worker];
  const std::size_t first = decided.size();
  decided.reserve(first + slices_->size() + 1);
  std::uint32_t* out = decided.end();
  for (const std::uint32_t child : children) {
    const std::uint32_t wins = 1 - child % 2;
    const auto value = static_cast<Cell>(kDecided + 2 * distance + wins);
    // Without branches, since whether a parent is still open is a coin's toss.
    for (const std::uint32_t parent : std::span(unmoves.parents.data() + unmoves.starts[child / 2],
                                                unmoves.parents.data() + unmoves.starts[child / 2 + 1])) {
      const std::uint32_t cell = cells[parent];
      const std::uint32_t is_open = 1 - cell / kDecided;
      const std::uint32_t closes = is_open & (wins | static_cast<std::uint32_t>(cell == 1));
      cells[parent] = static_cast<Cell>((cell - is_open) ^ (((cell - is_open) ^ value) & (0 - closes)));
      *out = 2 * parent + wins;
      out += closes;
    }
  }
  decided.set_size(static_cast<std::size_t>(out - decided.data()));
  runs_[slice] = {worker, first, decided.size()};
}

bool SlicedSolution::run() {
  constexpr std::size_t kPieces = 64;
  const Budget::Activity activity(budget_, "solving");
  if (!count_moves()) return false;
  for (Cell distance = 0; gather_children(distance); ++distance) {
    if (2 * (distance + 1) >= kDecided) return false;
    const std::size_t pieces = std::min(kPieces * workers_.count(), children_.size() / kPieces + 1);
    workers_.run(pieces, [&](std::size_t piece, std::size_t worker) {
      for (std::size_t slice = runs_.size() * piece / pieces; slice < runs_.size() * (piece + 1) / pieces; ++slice)
        back_up(slice, worker, static_cast<Cell>(distance + 1));
    });
  }
  tally(totals_, {Outcome::Draw, -1}, cells_.size() - totals_.positions);
  budget_.explain("whole-game solving by un-moves that slices share", cells_.size());
  decided_.clear();
  children_.release();
  return true;
}

}  // namespace zermelo::bulk
