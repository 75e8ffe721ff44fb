#pragma once

#include <string>

#include "analysis/circuits/bitboards.hpp"

namespace zermelo::emit {

/// Where generated code keeps a position's bits: plane after plane, each with a bit for every cell from the first that
/// has it to the last.
struct BitLayout {
  explicit BitLayout(const symbolic::Bitboards& rules);

  struct Plane {
    std::uint32_t start = 0;
    std::uint32_t first_cell = 0;
  };

  std::vector<Plane> planes;
  std::vector<std::uint32_t> places;  // by bit
  std::uint32_t size = 0;
};

/// A set of numbers as the words of a bit set, of which there are enough for `size`.
std::vector<std::uint64_t> words_of(const std::vector<std::uint32_t>& members, std::size_t size);
/// The same as a literal of `type`.
std::string bits_literal(const std::string& type, const std::vector<std::uint32_t>& members, std::size_t size);
/// The constants kSymmetries and kImages.
std::string images_source(const std::vector<symbolic::Bitboards::Permutation>& symmetries, std::size_t size);

}  // namespace zermelo::emit
