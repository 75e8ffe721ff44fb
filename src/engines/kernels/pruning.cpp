#include "engines/kernels/pruning.hpp"

#include "codegen/native/bit_layout.hpp"
#include "engines/game/sum_game.hpp"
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
  Pruning(compile::CompiledGame& game, SymmetryUse symmetry, SearchCheckpoint* checkpoint)
      : game_(game), is_scoring_(game.traits().scoring), symmetry_(symmetry), checkpoint_(checkpoint) {}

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
        searches_[static_cast<std::size_t>(Kind::Packed)].reset();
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

  bool is_for_a_specialist(KeyView key) override {
    constexpr std::size_t kManyToPlace = 20;
    constexpr int kManyToPack = 26;
    if (is_unfit_ || !look_at(key)) return false;
    if (const auto stones = stones_of_board())
      return (modules().placement()->playable & ~(*stones)[0] & ~(*stones)[1]).count() >= kManyToPlace;
    const bool may_be_large = is_sized_ || game_.packing().fixed_length().value_or(0) >= kManyToPack;
    if (!may_be_large || modules().packing() == nullptr) return false;
    set_free_places();
    int free = 0;
    for (const Word word : std::span(position_).subspan(1)) free += std::popcount(word);
    return free >= kManyToPack;
  }

  std::optional<std::int64_t> grundy(KeyView key, bool is_exact, Meter& meter) override {
    std::optional<std::int64_t> value;
    unless_unfit([&] {
      if (!look_at(key) || modules().packing() == nullptr) return;
      ParallelSearch* search = started(Kind::Couples, [&] { return modules().for_couples(); });
      if (search == nullptr) return;
      set_free_places();
      const ParallelSearch::Result result = search->test(position_, is_exact ? zr::kAnyNimber : 0, meter);
      if (result.status == zr::Probe::Status::Decided) value = is_exact ? result.bound : 1 - result.bound;
    });
    return value;
  }

  bool is_thriving() const override {
    const auto search = std::ranges::find_if(searches_, [](const auto& each) { return each != nullptr; });
    // On bitboards most positions are only glanced at, and never stored.
    const std::uint64_t times = search == searches_.begin() + static_cast<int>(Kind::Bitboards) ? 64 : 4;
    return search != searches_.end() && (*search)->positions() < times * (*search)->distinct_positions() + 10'000;
  }

  void forget() override { searches_ = {}; }

 private:
  enum class Kind : std::uint8_t { Placement, Packing, Bitboards, Packed, Couples };
  /// A checkpoint knows each kind's records by these, so a kind whose keys change their layout needs a new one.
  static constexpr const char* kNames[] = {"placement", "packing", "bitboards", "packed", "couples"};

  compile::SearchModules& modules() { return is_sized_ ? *sized_modules_ : game_.model().search_modules(); }

  /// Sets `fields_` and `turn_`, and says which modules are for them. False if none is.
  bool look_at(KeyView key) {
    const bool splits = game_.traits().splits;
    turn_ = game_.traits().partizan ? static_cast<Word>(turn_of(key)) : 0;
    fields_.clear();
    for (const KeyView part : splits ? SumGame::parts_of(key) : KeyRun(key.words()))
      std::ranges::move(game_.packing().decode(part), std::back_inserter(fields_));
    compile::BoardSizes* sizes = game_.model().board_sizes();
    if (sizes == nullptr) return !splits;
    const auto fits = [&] {
      if (sized_modules_ == nullptr || !splits) return sized_modules_ != nullptr && size_of(fields_[0]) == size_;
      std::optional<Datum> board = sizes->laid_out(fields_, size_);
      if (board) fields_ = {std::move(*board)};
      return board.has_value();
    };
    is_sized_ = fits() || (fields_.size() == 1 && turn_to_size(*sizes, size_of(fields_[0])));
    return is_sized_ || !splits;
  }

  static compile::BoardSize size_of(const Datum& board) {
    return {board.size(), board.size() == 0 ? 0 : board[0].size()};
  }

  /// Each size takes an analysis and a compiler's run, so only a few large ones get modules of their own.
  bool turn_to_size(compile::BoardSizes& sizes, compile::BoardSize size) {
    constexpr std::int64_t kFewestCells = 12;
    constexpr std::size_t kMostSizes = 4;
    if (size.first * size.second < kFewestCells || sizes_tried_.size() == kMostSizes ||
        !sizes_tried_.insert(size).second)
      return false;
    compile::SearchModules* found = sizes.modules_for(size);
    if (found == nullptr) return false;
    forget();
    sized_modules_ = found;
    size_ = size;
    return true;
  }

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

  std::optional<std::array<symbolic::CellSet, 2>> stones_of_board() {
    const symbolic::Placement* placement = modules().placement();
    return placement != nullptr ? placement->stones_of(fields_) : std::nullopt;
  }

  /// Also sets `position_`.
  ParallelSearch* search_for(KeyView key) {
    if (is_unfit_ || !look_at(key)) return nullptr;
    if (const auto stones = stones_of_board()) {
      position_.assign(1, turn_);
      for (const symbolic::CellSet& held : *stones) {
        for (std::size_t first = 0; first < modules().placement()->cells; first += 64)
          position_.push_back((held >> first & symbolic::CellSet(~0ULL)).to_ullong());
      }
      return started(Kind::Placement, [&] { return modules().for_placement(); });
    }
    if (modules().packing() != nullptr) {
      set_free_places();
      return started(Kind::Packing, [&] { return modules().for_packing(); });
    }
    if (const compile::SearchModules::Board* board = modules().board(); board != nullptr && board->source) {
      set_bitboards(board->rules);
      return started(Kind::Bitboards, [&] { return modules().for_bitboards(); });
    }
    if (game_.traits().splits) return nullptr;
    position_.assign(key.begin() + (key.is_short() ? 0 : 1), key.end());
    // The last bits of a key of no fixed length may be zeros that belong to it.
    const std::uint64_t bits = game_.packing().fixed_length().value_or(64 * position_.size());
    if (const auto words = static_cast<unsigned>((bits + zr::kSpareKeyBits + 63) / 64); words > key_words_) {
      key_words_ = words;
      searches_[static_cast<std::size_t>(Kind::Packed)].reset();
    }
    if (key_words_ > kMostKeyWords) return nullptr;
    position_.resize(key_words_);
    return started(Kind::Packed, [&] { return game_.model().search_modules().for_keys(key_words_); });
  }

  void set_free_places() {
    const std::vector<bool> is_free = modules().packing()->free_places(modules().board()->rules.bits_of(fields_));
    position_.assign(1 + (is_free.size() + 63) / 64, 0);
    position_[0] = turn_;
    for (std::size_t place = 0; place < is_free.size(); ++place)
      position_[1 + place / 64] |= Word{is_free[place]} << place % 64;
  }

  void set_bitboards(const symbolic::Bitboards& rules) {
    const emit::BitLayout layout(rules);
    std::vector<std::uint32_t> set(turn_, layout.size);
    for (std::size_t bit = 0; const bool is_set : rules.bits_of(fields_)) {
      if (is_set) set.push_back(layout.places[bit]);
      ++bit;
    }
    position_ = emit::words_of(set, layout.size + 1 + zr::kSpareKeyBits);
  }

  /// Null if its module cannot be had.
  ParallelSearch* started(Kind kind, const std::function<std::shared_ptr<const vm::Binary>()>& module) {
    std::unique_ptr<ParallelSearch>& search = searches_[static_cast<std::size_t>(kind)];
    if (search) return search.get();
    std::shared_ptr<const vm::Binary> binary = module();
    is_unfit_ = binary == nullptr;
    if (is_unfit_) return nullptr;
    // All but the rules' own code hold only the symmetries that are proved of them.
    if (kind == Kind::Packed && symmetry_ == SymmetryUse::IfProved && game_.symmetry_count() > 0)
      game_.prove_symmetries_at_length();
    const bool uses_symmetry = kind == Kind::Packed ? merges_images(game_, symmetry_) : symmetry_ != SymmetryUse::None;
    compile::Model& model = game_.model();
    search = std::make_unique<ParallelSearch>(
        ModuleSpec{model.program(), std::move(binary), game_.packing(), game_.params(), game_.traits().stuck,
                   model.budget()},
        game_.traits(), uses_symmetry,
        kind == Kind::Couples ? "search by couples of a part and a nimber" : "alpha-beta kernel");
    const compile::BoardSize size = is_sized_ && kind != Kind::Packed ? size_ : compile::BoardSize();
    if (checkpoint_ != nullptr)
      search->resume_from(*checkpoint_,
                          fmt::format("{} {}x{}", kNames[static_cast<std::size_t>(kind)], size.first, size.second));
    return search.get();
  }

  compile::CompiledGame& game_;
  bool is_scoring_;
  SymmetryUse symmetry_;
  SearchCheckpoint* checkpoint_;
  bool is_unfit_ = false;
  // The position at hand.
  std::vector<Datum> fields_;
  Word turn_ = 0;
  bool is_sized_ = false;  // it is a board for `sized_modules_`
  // If a board may have any size, the one that the searches are for.
  compile::BoardSize size_;
  compile::SearchModules* sized_modules_ = nullptr;
  std::set<compile::BoardSize> sizes_tried_;
  unsigned key_words_ = 0;
  std::vector<Word> position_;
  std::array<std::unique_ptr<ParallelSearch>, static_cast<std::size_t>(Kind::Couples) + 1> searches_;
};

}  // namespace

std::unique_ptr<SearchKernel> search_kernel_for(compile::CompiledGame& game, SymmetryUse symmetry,
                                                SearchCheckpoint* checkpoint) {
  if ((game.traits().splits && !game.has_boards_of_any_size()) || !game.model().can_compile()) return nullptr;
  return std::make_unique<Pruning>(game, symmetry, checkpoint);
}

}  // namespace zermelo::kernel
