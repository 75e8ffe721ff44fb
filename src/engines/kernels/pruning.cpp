#include "engines/kernels/pruning.hpp"

#include "engines/game/symmetric_game.hpp"
#include "engines/kernels/parallel_search.hpp"

namespace zermelo::kernel {
namespace {

constexpr unsigned kMostKeyWords = 32;
/// A score that is this far from a win now, or further, is no distance that the kernel can reach.
constexpr Score kFar = 4 * zr::kDeepestSearch;

/// Turns keys and scores into a module's, and chooses the module.
class Pruning : public SearchKernel {
 public:
  Pruning(compile::CompiledGame& game, SymmetryUse symmetry)
      : game_(game), is_scoring_(game.traits().scoring), symmetry_(symmetry) {}

  std::optional<Score> test(KeyView key, Score goal, Meter& meter) override {
    if (is_scoring_ && std::abs(goal) >= zr::kLargestMargin) return std::nullopt;
    std::optional<Score> bound;
    unless_unfit([&] {
      while (ParallelSearch* search = search_for(key)) {
        const ParallelSearch::Result result = search->test(position_, in_kernel(goal), meter);
        if (result.status == zr::Probe::Status::Decided) {
          bound = outside_kernel(result.bound);
          return;
        }
        is_unfit_ = result.status == zr::Probe::Status::Unfit;
        key_words_ += (key_words_ + 1) / 2;
        packed_.reset();
      }
    });
    return bound;
  }

  Bounds bounds(KeyView key) override {
    Bounds known;
    unless_unfit([&] {
      ParallelSearch* search = search_for(key);
      if (search == nullptr) return;
      const zr::ScoreRange range = search->bounds(position_);
      known = {outside_kernel(range.lower).value_or(-kWin), outside_kernel(range.upper).value_or(kWin)};
    });
    return known;
  }

  std::optional<unsigned> empty_cells(KeyView key) override {
    const auto stones = stones_of(key);
    if (!stones) return std::nullopt;
    return (modules().placement()->playable & ~(*stones)[0] & ~(*stones)[1]).count();
  }

  bool is_thriving() const override {
    const ParallelSearch* search = placing_ ? placing_.get() : packed_.get();
    return search != nullptr && search->positions() < 4 * search->distinct_positions() + 10'000;
  }

  void forget() override {
    placing_.reset();
    packed_.reset();
  }

 private:
  compile::SearchModules& modules() { return game_.model().search_modules(); }

  int in_kernel(Score goal) const {
    if (is_scoring_) return goal;
    const Score distance = kWin - std::abs(goal);
    const int size = distance < kFar ? zr::kWonNow - distance : std::min(std::abs(goal), kFar);
    return goal < 0 ? -size : size;
  }

  std::optional<Score> outside_kernel(int score) const {
    if (is_scoring_) return std::abs(score) < zr::kLargestMargin ? std::optional(score) : std::nullopt;
    return score == 0 ? 0 : score > 0 ? score + (kWin - zr::kWonNow) : score - (kWin - zr::kWonNow);
  }

  /// After a fault the general search takes over: if it meets the same one, it can name the position and the move.
  void unless_unfit(const std::function<void()>& work) {
    try {
      work();
    } catch (const vm::NeedsPlainForm&) {
      is_unfit_ = true;
    } catch (const Error& error) {
      if (!is_fault(error) && !game_.model().budget().is_out_of_memory(error)) throw;
      is_unfit_ = true;
    }
    if (is_unfit_) forget();
  }

  std::optional<std::array<symbolic::CellSet, 2>> stones_of(KeyView key) {
    const symbolic::Placement* placement = modules().placement();
    return placement != nullptr ? placement->stones_of(game_.packing().decode(key)) : std::nullopt;
  }

  /// Also sets `position_`.
  ParallelSearch* search_for(KeyView key) {
    if (is_unfit_) return nullptr;
    if (const auto stones = stones_of(key)) {
      position_.assign(1, static_cast<Word>(turn_of(key)));
      for (const symbolic::CellSet& held : *stones) {
        for (std::size_t first = 0; first < modules().placement()->cells; first += 64)
          position_.push_back((held >> first & symbolic::CellSet(~0ULL)).to_ullong());
      }
      // A placement game holds only the symmetries that keep its winning sets.
      if (!placing_) placing_ = start(modules().for_placement(), symmetry_ != SymmetryUse::None);
      return placing_.get();
    }
    position_.assign(key.begin() + (key.is_short() ? 0 : 1), key.end());
    // The last bits of a key of no fixed length may be zeros that belong to it.
    const std::uint64_t bits = game_.packing().fixed_length().value_or(64 * position_.size());
    if (const auto words = static_cast<unsigned>((bits + zr::kSpareKeyBits + 63) / 64); words > key_words_) {
      key_words_ = words;
      packed_.reset();
    }
    if (key_words_ > kMostKeyWords) return nullptr;
    position_.resize(key_words_);
    if (!packed_) packed_ = start(modules().for_keys(key_words_), merges_images(game_, symmetry_));
    return packed_.get();
  }

  std::unique_ptr<ParallelSearch> start(std::shared_ptr<const vm::Binary> binary, bool uses_symmetry) {
    is_unfit_ = binary == nullptr;
    if (is_unfit_) return nullptr;
    compile::Model& model = game_.model();
    return std::make_unique<ParallelSearch>(ModuleSpec{model.program(), std::move(binary), game_.packing(),
                                                       game_.params(), game_.traits().stuck, model.budget()},
                                            game_.traits(), uses_symmetry);
  }

  compile::CompiledGame& game_;
  bool is_scoring_;
  SymmetryUse symmetry_;
  bool is_unfit_ = false;
  unsigned key_words_ = 0;
  std::vector<Word> position_;
  std::unique_ptr<ParallelSearch> placing_;
  std::unique_ptr<ParallelSearch> packed_;
};

}  // namespace

std::unique_ptr<SearchKernel> search_kernel_for(compile::CompiledGame& game, SymmetryUse symmetry) {
  return game.model().can_compile() ? std::make_unique<Pruning>(game, symmetry) : nullptr;
}

}  // namespace zermelo::kernel
