#pragma once

#include <memory>
#include <vector>

#include "base/datum.hpp"
#include "base/shape.hpp"
#include "ir/keys/bag_table.hpp"
#include "ir/keys/digit.hpp"
#include "ir/keys/expansion.hpp"

namespace zermelo {

/// How positions become keys. For speed, codegen/native/key_writer.hpp writes the same format into generated code,
/// specialised to the fields' types; tests/engines/model/random_rules_test.cpp holds the two together.
///
/// A key is a stream of bits: the turn if the game is partizan, then each field.
///   range, bool         its value less the lowest, in as few bits as the range needs
///   size                a 6-bit width (63 stands for 64), then the number in that width
///   int                 its zigzag code, as a size
///   str                 its length as a size, then 8 bits a byte
///   tuple               its members
///   list, bag, ring     its length as a size unless that is declared, then its elements
///   grid                its height and width as sizes unless they are declared, then its rows' elements
///   elements of int     one width for them all, then their zigzag codes in that width
///   bag[N] of a range   its rank, if BagTables::is_ranked
///   set, dict           as a list, ascending; but a set of a range of up to 64 values has a bit for each
/// If every field is an int or has a fixed width, which any set of a range counts as having, the int
/// fields share the bits that are left of 63. Each stores its low bits in place. If the key is long, which it is made
/// when one of them does not fit, their high parts follow the last field as ints.
class Packing {
 public:
  Packing(std::vector<Field> fields, bool partizan);

  const std::vector<Field>& fields() const { return fields_; }
  bool partizan() const { return partizan_; }

  /// `values` conform to the fields' shapes.
  Key encode(const std::vector<Datum>& values, int turn) const;
  std::vector<Datum> decode(KeyView key) const;

  /// The rows and columns of the first field, which is a grid of any size.
  std::pair<std::int64_t, std::int64_t> size_of_grid(KeyView key) const;

  /// Whether any words are a key that `encode` gives.
  bool is_key(KeyView key) const;

  /// One for each node of the fields' shapes, parents before their items.
  const std::vector<zr::Extent>& extents() const { return extents_; }
  /// In bits, if every key has the same.
  std::optional<std::uint64_t> fixed_length() const { return fixed_length_; }
  /// Whether int fields are stored as low bits and high parts.
  bool ints_share_bits() const { return ints_share_bits_; }
  /// The digits of a key, if every key is one word and every combination of digits is a position; else none.
  const std::vector<Digit>& digits() const { return digits_; }

 private:
  class Reader;

  void add_extents(const Shape& shape);
  std::optional<std::uint64_t> fixed_bits(const Shape& shape, std::size_t extent) const;
  bool add_digits(const Shape& shape, std::size_t extent, int field);
  void put(zr::Writer& writer, const Datum& value, const Shape& shape, std::size_t extent) const;
  void put_elements(zr::Writer& writer, const Datum& list, const Shape& element, std::size_t extent) const;
  std::vector<Datum> decode(Reader reader, KeyView key) const;
  Datum get(Reader& reader, const Shape& shape, std::size_t extent) const;
  Datum get_elements(Reader& reader, std::uint64_t count, const Shape& element, std::size_t extent) const;

  std::vector<Field> fields_;
  bool partizan_;
  std::vector<zr::Extent> extents_;
  std::vector<std::size_t> first_extents_;
  std::vector<std::shared_ptr<const BagTables>> bag_tables_;
  std::vector<Digit> digits_;
  std::optional<std::uint64_t> fixed_length_;
  bool ints_share_bits_ = false;
};

/// How many extents a shape has: itself and everything in it.
template <class AnyShape>
std::size_t extent_count(const AnyShape& shape) {
  std::size_t count = 1;
  for (const AnyShape& item : shape.items) count += extent_count(item);
  return count;
}

}  // namespace zermelo
