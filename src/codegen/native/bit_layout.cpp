#include "codegen/native/bit_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace zermelo::emit {

BitLayout::BitLayout(const symbolic::Bitboards& rules) : places(rules.bits.size()) {
  for (std::uint32_t plane = 0;; ++plane) {
    const auto first = std::ranges::find(rules.bits, plane, &symbolic::Bitboards::Bit::plane);
    if (first == rules.bits.end()) return;
    const Plane added = planes.emplace_back(Plane{size, first->cell});
    for (std::size_t bit = 0; bit < rules.bits.size(); ++bit) {
      if (rules.bits[bit].plane == plane)
        size = 1 + (places[bit] = added.start + rules.bits[bit].cell - added.first_cell);
    }
  }
}

std::vector<std::uint64_t> words_of(const std::vector<std::uint32_t>& members, std::size_t size) {
  std::vector<std::uint64_t> words((size + 63) / 64);
  for (const std::uint32_t member : members) words[member / 64] |= std::uint64_t{1} << member % 64;
  return words;
}

std::string bits_literal(const std::string& type, const std::vector<std::uint32_t>& members, std::size_t size) {
  return fmt::format("{}{{{:#x}U}}", type, fmt::join(words_of(members, size), "U, "));
}

std::string images_source(const std::vector<symbolic::Bitboards::Permutation>& symmetries, std::size_t size) {
  std::string images;
  for (const symbolic::Bitboards::Permutation& targets : symmetries)
    images += fmt::format("{{{}}}, ", fmt::join(targets, ", "));
  return fmt::format("static constexpr u32 kSymmetries = {}; static constexpr u32 kImages[][{}] = {{{}{{}}}};",
                     symmetries.size(), size, images);
}

}  // namespace zermelo::emit
