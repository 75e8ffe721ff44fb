#include "engines/table/verify.hpp"

#include <fmt/format.h>

#include <deque>
#include <mutex>
#include <numeric>

#include "base/text.hpp"
#include "base/workers.hpp"

namespace zermelo::table {
namespace {

struct Fault {
  std::string text;
};

std::string text_of(const Value& value) {
  if (value.margin) return fmt::format("a margin of {}", *value.margin);
  return name_of(value.outcome) + (value.distance >= 0 ? fmt::format(" in {}", *value.distance) : "") +
         (value.grundy ? fmt::format(", Grundy {}", *value.grundy) : "");
}

/// What a position's value must be, given its moves' stored values, straight from the definitions. It shares no
/// logic with engines/game/algebras.hpp, so that a fault there cannot certify itself.
///
/// A win or a loss is one move further than the move that decides it, so by induction on the distance both are true. A
/// draw has a move to a draw and none to a loss. Grundy values and margins are true if the game has no cycle.
class ExpectedValue {
 public:
  void add_move(const Edge& edge, std::span<const Value> parts) {
    if (!parts.empty() && parts[0].margin) {
      margin_ = std::max(margin_, edge.points + (edge.again ? 1 : -1) * static_cast<__int128_t>(*parts[0].margin));
      return;
    }
    std::int64_t grundy = 0;
    for (const Value& part : parts) grundy ^= part.grundy.value_or(0);
    if (parts.size() != 1 || parts[0].grundy) reached_.push_back(grundy);
    if (parts.size() != 1 || !parts[0].distance) return;
    const Outcome outcome = edge.again ? parts[0].outcome : -parts[0].outcome;
    if (outcome == Outcome::Win) nearest_win_ = std::min(nearest_win_, *parts[0].distance);
    if (outcome == Outcome::Lose) farthest_loss_ = std::max(farthest_loss_, *parts[0].distance);
    can_draw_ = can_draw_ || outcome == Outcome::Draw;
  }

  /// `result` is the node's, for a position with no move.
  Value value(Query kind, bool splits, std::optional<std::int64_t> result) {
    if (kind == Query::Margin) {
      const auto margin =
          result.value_or(static_cast<std::int64_t>(std::clamp<__int128_t>(margin_, INT64_MIN, INT64_MAX)));
      return {.outcome = outcome_of_margin(margin), .margin = margin};
    }
    Value value{Outcome::Draw, -1};
    if (result) {
      value = {static_cast<Outcome>(*result), *result == 0 ? -1 : 0};
    } else if (nearest_win_ != INT64_MAX) {
      value = {Outcome::Win, nearest_win_ + 1};
    } else if (!can_draw_) {
      value = {Outcome::Lose, farthest_loss_ + 1};
    }
    if (kind == Query::Outcome) return value;
    std::ranges::sort(reached_);
    std::int64_t mex = 0;
    for (const std::int64_t grundy : reached_) mex += grundy == mex ? 1 : 0;
    return {mex == 0 ? Outcome::Lose : Outcome::Win, splits ? std::nullopt : value.distance, mex};
  }

 private:
  __int128_t margin_ = -(__int128_t{1} << 100);
  std::int64_t nearest_win_ = INT64_MAX;
  std::int64_t farthest_loss_ = -1;
  bool can_draw_ = false;
  std::vector<std::int64_t> reached_;
};

/// Checks a stretch of the table. Children are looked up many at a time, block by block, so memory stays small.
class BlockVerifier {
 public:
  BlockVerifier(const Table& table, const Ruleset& rules, Budget& budget)
      : file_(table.file()),
        encoding_(table.description().encoding),
        budget_(budget),
        read_(rules, encoding_, table.description().settings.no_symmetry ? SymmetryUse::None : SymmetryUse::Audited,
              budget),
        codec_(budget),
        block_(budget),
        parents_(budget),
        moves_(budget),
        wanted_(budget),
        found_(budget),
        most_words_(std::min<std::uint64_t>(budget.memory_limit() / budget.threads() / 128, 1 << 22)) {}

  void check_blocks(std::size_t first, std::size_t end) {
    Entries entries(budget_);
    for (std::size_t block = first; block < end; ++block) {
      file_.read(block, codec_, entries);
      for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!read_.is_position(entries.keys[i]))
          throw Fault{fmt::format("entry {} of block {} is no position of this game", i, block)};
        parents_.push_back(entries.keys[i], entries.values[i]);
        read_.game().expand(entries.keys[i].begin(), 1, moves_);
        if (moves_.words.size() + 2 * parents_.size() >= most_words_) check_parents();
      }
      budget_.advance(entries.size());
      budget_.explain("verifier", entries.size());
    }
    check_parents();
  }

  void check_present(const Position& root) {
    for (const Key& key : read_.keys_of(root)) wanted_.push_back(key);
    look_up();
  }

  void check_present(std::uint64_t first, std::uint64_t end) {
    Buffer<Word> keys(budget_);
    for (const std::uint64_t step = most_words_ / 8; first < end; first += step) {
      keys.clear();
      read_.append_numbered(first, std::min(step, end - first), keys);
      for (const KeyView key : KeyRun({keys.data(), keys.size()})) wanted_.push_back(key);
      look_up();
    }
  }

  Totals totals;

 private:
  std::string describe(KeyView key) const { return abbreviate(read_.game().describe(key)); }

  /// Fills `found_` for `wanted_`, and empties that.
  void look_up() {
    if (wanted_.size() > 0 && file_.count() == 0) throw Fault{"it has no positions"};
    Buffer<std::uint32_t> blocks(budget_, wanted_.size());
    Buffer<std::uint32_t> order(budget_, wanted_.size());
    std::vector<std::size_t> ends(file_.block_count() + 1);
    for (std::size_t i = 0; i < blocks.size(); ++i)
      ++ends[1 + (blocks[i] = static_cast<std::uint32_t>(file_.block_of(wanted_[i])))];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (std::size_t i = 0; i < blocks.size(); ++i) order[ends[blocks[i]]++] = static_cast<std::uint32_t>(i);
    found_.resize(wanted_.size());
    for (std::size_t block = 0, at = 0; block < file_.block_count(); ++block) {
      budget_.poll();
      if (at < ends[block]) file_.read(block, codec_, block_);
      for (; at < ends[block]; ++at) {
        const std::optional<std::uint64_t> stored = block_.find(wanted_[order[at]]);
        if (!stored) throw Fault{fmt::format("the position {} is missing", describe(wanted_[order[at]]))};
        found_[order[at]] = *stored;
      }
    }
    wanted_.clear();
  }

  void check_parents() {
    const Game& game = read_.game();
    for (const Edge edge : EdgeRun({moves_.words.data(), moves_.words.size()}, game.traits().annotated())) {
      for (const KeyView part : edge.parts) wanted_.push_back(part);
    }
    look_up();
    const std::uint64_t* next = found_.data();
    std::vector<Value> parts;
    for (std::size_t node = 0; node < parents_.size(); ++node) {
      ExpectedValue expected_value;
      for (const Edge edge : game.edges(moves_, node)) {
        parts.clear();
        for ([[maybe_unused]] const KeyView part : edge.parts) parts.push_back(encoding_.algebra().value_of(*next++));
        expected_value.add_move(edge, parts);
      }
      const Value demanded =
          expected_value.value(encoding_.kind, game.traits().splits,
                               moves_.words_of(node).empty() ? std::optional(moves_.nodes[node].result) : std::nullopt);
      const Value stored = encoding_.algebra().value_of(parents_.values[node]);
      if (stored != demanded)
        throw Fault{fmt::format("the position {} is stored as {}, but its moves give {}", describe(parents_.keys[node]),
                                text_of(stored), text_of(demanded))};
      tally(totals, stored);
    }
    parents_.clear();
    moves_.clear();
  }

  const EntryFile& file_;
  ValueEncoding encoding_;
  Budget& budget_;
  CanonicalGame read_;
  BlockCodec codec_;
  Entries block_;
  Entries parents_;
  Expansion moves_;
  KeyList wanted_;
  Buffer<std::uint64_t> found_;
  std::uint64_t most_words_;
};

}  // namespace

std::optional<std::string> find_fault(const Table& table, const Ruleset& rules, const std::optional<Position>& root,
                                      Budget& budget) {
  const Budget::Activity activity(budget, "verifying");
  const EntryFile& file = table.file();
  Workers workers(budget);
  std::deque<BlockVerifier> verifiers;
  while (verifiers.size() < workers.count()) verifiers.emplace_back(table, rules, budget);
  const std::size_t pieces = 8 * workers.count();
  try {
    workers.run(file.block_count(), [&](std::size_t block, std::size_t) { file.packed(block); });
    if (root) verifiers[0].check_present(*root);
    if (table.description().settings.all) {
      const std::uint64_t count = numbering_of(rules).count();
      const std::uint64_t share = count / pieces + 1;
      workers.run(pieces, [&](std::size_t piece, std::size_t worker) {
        verifiers[worker].check_present(piece * share, std::min(count, (piece + 1) * share));
      });
    }
    workers.run(pieces, [&](std::size_t piece, std::size_t worker) {
      verifiers[worker].check_blocks(piece * file.block_count() / pieces, (piece + 1) * file.block_count() / pieces);
    });
  } catch (const Fault& fault) {
    return fault.text;
  } catch (const FalseSymmetry& error) {
    return fmt::format("it rests on a false symmetry\n{}", error.what());
  }
  Totals totals;
  for (const BlockVerifier& verifier : verifiers) tally(totals, verifier.totals);
  if (totals != table.description().totals) return "its totals are not those of its positions";
  return std::nullopt;
}

}  // namespace zermelo::table
