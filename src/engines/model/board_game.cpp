#include "engines/model/board_game.hpp"

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/sorting.hpp"

namespace zermelo::compile {
namespace {

/// Times the work that calls for a kernel: about as long as it takes to derive the bitboards and to compile them.
constexpr std::uint64_t kPatienceForBitboards = 32;

/// Numbers that are mostly wide, such as the squares of a list of pieces, seldom become bitboards, and it takes a
/// second to find that out.
bool has_mostly_wide_digits(const std::vector<Digit>& digits) {
  return 2 * std::ranges::count_if(digits, [](const Digit& digit) { return digit.bits > 4; }) > std::ssize(digits);
}

/// A position's distinct moves in order, and then how it ends if it has none.
std::vector<Key> behaviour_of(const Game& game, const Expansion& moves, std::size_t node) {
  std::vector<Key> all;
  for (const Edge edge : game.edges(moves, node)) {
    Key& move = all.emplace_back(edge.child().copy());
    move.insert(move.end(), {static_cast<Word>(edge.points), edge.again ? 1U : 0U});
  }
  sort_distinct(all);
  if (all.empty()) all.push_back({static_cast<Word>(moves.nodes[node].result)});
  return all;
}

}  // namespace

std::unique_ptr<Ruleset> CompiledGame::for_bulk() const { return BoardGame(*this).for_bulk(); }

std::unique_ptr<Ruleset> CompiledGame::with_found_symmetries(bool keeps_declared) const {
  auto game = std::make_unique<BoardGame>(*this);
  return game->find_symmetries(keeps_declared) ? std::move(game) : nullptr;
}

std::unique_ptr<Ruleset> BoardGame::for_bulk() const {
  auto game = std::make_unique<BoardGame>(*this);
  game->wants_quick_moves_ = !has_mostly_wide_digits(packing().digits());
  return game;
}

bool BoardGame::find_symmetries(bool keeps_declared) {
  if (packing().fixed_length().value_or(64) >= 64 || (keeps_declared && separate_digits().empty())) return false;
  if (has_mostly_wide_digits(packing().digits())) return false;
  const std::scoped_lock lock(analysing());
  const SearchModules::Board* board = model().search_modules().board();
  if (board == nullptr || board->symmetries.generators.empty()) return false;
  found_ = board->symmetries.generators;
  if (!keeps_declared) declared_ = 0;
  if (Explanation* explanation = model().budget().explanation())
    explanation->add_finding(fmt::format("the board has {} proved symmetries", board->symmetries.group.size() + 1));
  return true;
}

/// A key is the turn, if the game is partizan, and then the bitboards' bits in their own order.
void BoardGame::transform(std::size_t symmetry, KeyView key, Buffer<Word>& out) {
  if (symmetry < declared_) return CompiledGame::transform(symmetry, key, out);
  const unsigned first = traits().partizan ? 1 : 0;
  Word image = key.head() & first;
  for (Word rest = key.head() >> first; const std::uint32_t target : found_[symmetry - declared_])
    image |= (std::exchange(rest, rest >> 1) & 1) << (first + target);
  out.push_back(image);
}

std::vector<Digit> BoardGame::separate_digits() const {
  if (declared_ > 0 || found_.empty()) return CompiledGame::separate_digits();
  return bits_as_digits(packing().digits());
}

// One position by itself is never worth it, and so its moves keep the order in which the rules name them.
void BoardGame::expand(const Word* keys, std::size_t count, Expansion& out) {
  const bool was_checked = quick_moves_ != nullptr;
  if (const zr::BoardModule* moves = wants_quick_moves_ && count > 1 ? quick_moves() : nullptr) {
    if (!was_checked) check_quick_moves(*moves, keys, count);
    if (expand_quickly(*moves, keys, count, out)) return;
  }
  const std::size_t before = out.words.size();
  CompiledGame::expand(keys, count, out);
  words_as_written_ += out.words.size() - before;
}

const zr::BoardModule* BoardGame::quick_moves() {
  const ModelOptions& options = model().options();
  if (!quick_moves_ && !has_no_quick_moves_ &&
      words_as_written_ / kPatienceForBitboards >= options.work_before_kernels / model().budget().threads()) {
    // The other threads go on meanwhile.
    const std::unique_lock lock(analysing(), std::try_to_lock);
    if (!lock) return nullptr;
    NativeModule* module = model().can_compile() ? model().search_modules().for_moves() : nullptr;
    has_no_quick_moves_ = module == nullptr;
    if (module != nullptr) quick_moves_ = options.compiling == Compiling::Always ? module->wait() : module->find();
  }
  return quick_moves_ ? static_cast<const zr::BoardModule*>(quick_moves_->module.get()) : nullptr;
}

/// False, with `out` as it was, if a move may fault. The rules as they are written then say how.
bool BoardGame::expand_quickly(const zr::BoardModule& moves, const Word* keys, std::size_t count, Expansion& out) {
  const std::size_t first = out.nodes.size();
  out.nodes.reserve(first + count);
  bool is_done = false;
  {
    BufferSink sink(out.words, count);
    is_done = moves.expand(keys, count, sink, out.nodes.end());
  }
  is_done ? out.nodes.resize(first + count) : out.truncate(first);
  return is_done;
}

void BoardGame::check_quick_moves(const zr::BoardModule& moves, const Word* keys, std::size_t count) {
  Expansion quick(model().budget());
  Expansion as_written(model().budget());
  if (!expand_quickly(moves, keys, count, quick)) return;
  CompiledGame::expand(keys, count, as_written);
  for (std::size_t node = 0; node < count; ++node) {
    assert_that(behaviour_of(*this, quick, node) == behaviour_of(*this, as_written, node),
                "the bitboards give the same moves as the rules as written");
  }
}

}  // namespace zermelo::compile
