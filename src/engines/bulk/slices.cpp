#include "engines/bulk/slices.hpp"

#include <numeric>

namespace zermelo::bulk {

std::unique_ptr<Slices> Slices::guess(const Ruleset& rules, Budget& budget) {
  constexpr unsigned kWidestField = 20;
  constexpr std::uint64_t kSamples = 64;
  const std::vector<Digit> digits = rules.digits();
  if (rules.field_count() != 2 || rules.traits().partizan || rules.traits().annotated()) return nullptr;
  std::vector<Field> fields;
  std::vector<std::vector<std::uint64_t>> radices;
  for (const int number : {0, 1}) {
    std::vector<Digit> own;
    std::ranges::copy_if(digits, std::back_inserter(own), [&](const Digit& digit) { return digit.field == number; });
    if (own.empty()) return nullptr;
    const unsigned shift = own[0].shift;
    radices.emplace_back();
    for (Digit& digit : own) {
      digit.shift -= shift;
      radices.back().push_back(digit.radix);
    }
    if (own.back().shift + own.back().bits > kWidestField) return nullptr;
    fields.push_back({DigitNumbering(own), shift, zr::low_bits(own.back().shift + own.back().bits)});
  }
  std::unique_ptr<Slices> slices(new Slices(rules, {fields[0], fields[1]}, budget));
  const DigitNumbering numbering(digits);
  std::vector<Word> keys(kSamples);
  for (std::uint64_t i = 0; i < kSamples; ++i) keys[i] = numbering.unrank(mix(i) % numbering.count());
  Expansion moves(budget);
  rules.clone()->expand(keys.data(), keys.size(), moves);
  const auto fits_samples = [&] {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (!std::ranges::all_of(moves.words_of(i), [&](Word child) { return slices->keeps(keys[i], child); }))
        return false;
    }
    return true;
  };
  for (const std::size_t way : {0UL, 1UL, 2UL, 3UL}) {
    slices->kept_ = way % 2;
    slices->swaps_ = way >= 2;
    if (slices->swaps_ && radices[0] != radices[1]) break;
    if (fits_samples()) return slices;
  }
  return nullptr;
}

bool Slices::keeps(Word parent, Word child) const {
  return fields_[kept_].bits_in(parent) == fields_[swaps_ ? 1 - kept_ : kept_].bits_in(child);
}

std::size_t Slices::place_of(KeyView key) const {
  const auto rank = [&](const Field& field) {
    const Word bits = field.bits_in(key.head());
    return field.numbering.rank(KeyView(&bits));
  };
  return rank(fields_[kept_]) * size() + rank(fields_[1 - kept_]);
}

const Slices::Unmoves* Slices::unmoves_for(const std::vector<std::uint32_t>& moves) {
  const std::string_view bytes(reinterpret_cast<const char*>(moves.data()), moves.size() * sizeof moves[0]);
  const std::scoped_lock lock(mutex_);
  if (const auto known = graphs_.find(bytes); known != graphs_.end()) return &known->second;
  graph_bytes_ += 2 * bytes.size();
  // Past this, the tiers do as well.
  if (graph_bytes_ > std::min<std::uint64_t>(budget_.memory_left() / 4, 2 * count() * size() + (8 << 20)))
    return nullptr;
  const std::vector<Word> changed(moves.begin() + static_cast<std::ptrdiff_t>(size()), moves.end());
  std::vector<std::uint64_t> children(changed.size());
  fields_[1 - kept_].numbering.rank(changed.data(), changed.size(), children.data());
  Unmoves made{Buffer<std::uint32_t>(budget_, size() + 1), Buffer<std::uint32_t>(budget_, children.size())};
  for (const std::uint64_t child : children) ++made.starts[child];
  std::partial_sum(made.starts.begin(), made.starts.end(), made.starts.begin());
  for (std::uint32_t parent = 0, move = 0; parent < size(); ++parent) {
    for (; move < moves[parent]; ++move) made.parents[--made.starts[children[move]]] = parent;
  }
  return &graphs_.emplace(bytes, std::move(made)).first->second;
}

bool Slices::find_unmoves(Workers& workers, const Visit& visit) {
  struct alignas(128) Thread {
    std::unique_ptr<Ruleset> rules;
    Expansion expansion;
    std::vector<Word> keys = {};
    std::vector<std::uint32_t> moves = {};
  };
  std::vector<Thread> threads;
  while (threads.size() < workers.count()) threads.push_back({rules_.clone(), Expansion(budget_)});
  Buffer<Word> changing(budget_);
  fields_[1 - kept_].numbering.unrank(0, size(), changing);
  unmoves_.assign(count(), nullptr);
  std::atomic<bool> has_failed = false;
  workers.run(count(), [&](std::size_t slice, std::size_t worker) {
    if (has_failed) return;
    auto& [rules, expansion, keys, moves] = threads[worker];
    const Word kept = fields_[kept_].numbering.unrank(slice);
    keys.resize(size());
    for (std::size_t i = 0; i < keys.size(); ++i)
      keys[i] = kept << fields_[kept_].shift | changing[i] << fields_[1 - kept_].shift;
    expansion.clear();
    rules->expand(keys.data(), keys.size(), expansion);
    moves.resize(size() + expansion.words.size());
    std::uint32_t* out = moves.data();
    for (const zr::Node& node : expansion.nodes) *out++ = static_cast<std::uint32_t>(node.end);
    const Field& kept_in = fields_[swaps_ ? 1 - kept_ : kept_];
    const Word expected = kept << kept_in.shift;
    const Word kept_mask = kept_in.mask << kept_in.shift;
    const unsigned shift = fields_[swaps_ ? kept_ : 1 - kept_].shift;
    Word differences = 0;
    for (const Word child : expansion.words) {
      differences |= child ^ expected;
      *out++ = static_cast<std::uint32_t>((child ^ expected) >> shift);
    }
    unmoves_[slice] = (differences & kept_mask) == 0 && moves.size() < UINT32_MAX ? unmoves_for(moves) : nullptr;
    unmoves_[slice] != nullptr ? visit(slice, worker, expansion) : void(has_failed = true);
  });
  return !has_failed;
}

}  // namespace zermelo::bulk
