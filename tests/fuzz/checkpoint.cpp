// A sequence's checkpoint: as it is, and as values under a header whose checksums are right.
#include "engines/heaps/checkpoint.hpp"

#include <cstring>

#include "base/digest.hpp"
#include "engines/heaps/sequence.hpp"
#include "fuzz/fuzzing.hpp"

namespace zermelo::fuzz {
namespace {

constexpr std::size_t kWidthAt = 12;
constexpr std::size_t kCountAt = 32;
constexpr std::size_t kHeaderSize = 56;

/// What a real checkpoint of this game starts with.
std::string real_header(const HeapRule& rule) {
  Budget budget({.threads = 1});
  const TemporaryFolder folder;
  heaps::Sequence sequence(rule, budget);
  sequence.advance_to(4);
  heaps::Checkpoint(folder.file("real"), rule.identity()).save(sequence.values());
  return read_file(folder.file("real"), 1 << 20).substr(0, kHeaderSize);
}

std::string sealed(std::string header, std::uint32_t width, std::string_view values) {
  const std::uint64_t words[] = {values.size() / std::max(width, 1U), checksum_of(values)};
  std::memcpy(&header[kWidthAt], &width, sizeof width);
  std::memcpy(&header[kCountAt], words, sizeof words);
  const std::uint64_t checksum = checksum_of(header.substr(0, kHeaderSize - 8));
  std::memcpy(&header[kHeaderSize - 8], &checksum, sizeof checksum);
  return header.append(values);
}

}  // namespace

void try_input(std::string_view bytes, Budget& budget) {
  static const HeapRule rules[] = {HeapRule::octal({0, 6}), HeapRule::subtraction({2, 5, 70}),
                                   HeapRule::unequal_split()};
  static const std::string headers[] = {real_header(rules[0]), real_header(rules[1]), real_header(rules[2])};
  const std::size_t game = take_choice(bytes, std::size(rules));
  const auto width = static_cast<std::uint32_t>(take_choice(bytes, 6));
  const MemoryFile file(width == 5 ? std::string(bytes) : sealed(headers[game], width, bytes));
  heaps::Sequence sequence(rules[game], budget);
  heaps::Checkpoint(file.path(), rules[game].identity()).load(sequence.values(), &rules[game]);
  const std::uint64_t wanted = sequence.values().size() + 300;
  sequence.advance_to(wanted);
  expect(sequence.knows(wanted - 1), "it goes on from a checkpoint");
}

}  // namespace zermelo::fuzz
