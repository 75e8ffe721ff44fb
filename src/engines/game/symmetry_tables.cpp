// If each digit of an image depends on one digit of the key, the image is that of 0, XORed with the change that each
// digit makes by itself. So a map is known from the keys that have one digit set, and so is the product of two.
#include "engines/game/symmetry_tables.hpp"

#include <set>

#include "base/runtime/words.hpp"

namespace zermelo {
namespace {

constexpr std::size_t kLargestTabulatedGroup = 1024;
constexpr unsigned kBitsOfAChunk = 8;

/// The image of each probe.
using KeyMapping = std::vector<Word>;

class Probes {
 public:
  explicit Probes(std::vector<Digit> digits) : digits_(std::move(digits)) {
    for (const Digit& digit : digits_) {
      for (Word value = 0; value < digit.radix; ++value) identity.push_back(value << digit.shift);
    }
  }

  /// A digit that is past its radix counts as 0.
  Word image(const KeyMapping& map, Word key) const {
    Word found = map[0];
    for (std::size_t first = 0; const Digit& digit : digits_) {
      const Word value = key >> digit.shift & zr::low_bits(digit.bits);
      if (value < digit.radix) found ^= map[first + value] ^ map[0];
      first += digit.radix;
    }
    return found;
  }

  KeyMapping identity;

 private:
  std::vector<Digit> digits_;
};

/// Empty if it is large, or if some map cannot be undone.
std::vector<KeyMapping> group_of(const std::vector<KeyMapping>& generators, const Probes& probes) {
  std::vector<KeyMapping> group{probes.identity};
  std::set<KeyMapping> known{probes.identity};
  std::size_t undone = 0;
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const KeyMapping& generator : generators) {
      KeyMapping product = group[i];
      for (Word& key : product) key = probes.image(generator, key);
      if (product == probes.identity) ++undone;
      if (known.insert(product).second) group.push_back(std::move(product));
    }
    if (group.size() > kLargestTabulatedGroup) return {};
  }
  return undone == generators.size() ? group : std::vector<KeyMapping>();
}

std::vector<simd::Chunk> chunks_of(const std::vector<Digit>& digits) {
  std::vector<simd::Chunk> chunks;
  for (const Digit& digit : digits) {
    if (chunks.empty() || digit.shift + digit.bits - chunks.back().shift > kBitsOfAChunk)
      chunks.push_back({digit.shift, 0});
    chunks.back().mask = (1U << (digit.shift + digit.bits - chunks.back().shift)) - 1;
  }
  return chunks;
}

}  // namespace

std::optional<SymmetryTables> SymmetryTables::of(Ruleset& rules, Budget& budget) {
  const std::vector<Digit> digits = rules.separate_digits();
  if (digits.empty() || std::ranges::max(digits, {}, &Digit::bits).bits > kBitsOfAChunk) return std::nullopt;
  const Probes probes(digits);
  std::vector<KeyMapping> generators;
  try {
    while (generators.size() < rules.symmetry_count()) {
      Buffer<Word> images(budget);
      for (const Word& probe : probes.identity) rules.transform(generators.size(), KeyView(&probe), images);
      generators.emplace_back(images.begin(), images.end());
    }
  } catch (const Error& error) {
    if (!is_fault(error)) throw;
    return std::nullopt;  // play may never reach a position at which it faults
  }
  const std::vector<KeyMapping> group = group_of(generators, probes);
  if (group.empty()) return std::nullopt;

  constexpr std::size_t kLanes = simd::kImageLanes;
  SymmetryTables made;
  made.order_ = group.size();
  made.chunks_ = chunks_of(digits);
  made.images_ = made.order_ <= 2 ? made.order_ - 1 : (made.order_ - 2 + kLanes) / kLanes * kLanes;
  made.tables_.resize((made.chunks_.size() << kBitsOfAChunk) * made.images_ + kLanes);
  made.padding_ = -reinterpret_cast<std::uintptr_t>(made.tables_.data()) / sizeof(Word) % kLanes;
  for (std::size_t image = 0; image < made.images_; ++image) {
    const KeyMapping& map = group[(image + 1) % made.order_];
    for (std::size_t chunk = 0; chunk < made.chunks_.size(); ++chunk) {
      for (Word value = 0; value <= made.chunks_[chunk].mask; ++value) {
        made.tables_[made.padding_ + ((chunk << kBitsOfAChunk) + value) * made.images_ + image] =
            probes.image(map, value << made.chunks_[chunk].shift) ^ (chunk == 0 ? 0 : map[0]);
      }
    }
  }
  return made;
}

}  // namespace zermelo
