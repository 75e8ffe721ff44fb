#pragma once

#include <vector>

#include "base/runtime/bits.hpp"
#include "ir/program.hpp"
#include "ir/vm/value.hpp"

namespace zermelo::vm {

/// The VM's positions as keys, in the format of Packing, and against their declared types. It knows the types'
/// outlines, and each call gives their bounds, since those may depend on params.
class KeyFormat {
 public:
  using Extents = const zr::Extent*;

  KeyFormat() = default;
  explicit KeyFormat(const ir::Program& program);

  std::size_t field_count() const { return fields_.size(); }

  /// `registers` names the turn and then each field, which is settled.
  zr::Writer pack(zr::Sink& sink, Extents extents, const Value* frame, const u32* registers) const;
  /// Gives the turn and then each field.
  void unpack(const u64* key, Extents extents, Value* state) const;
  /// Sorts its bags and rotates its rings. False if it is outside the field's type.
  bool settle(u32 field, Extents extents, Value& value) const;
  /// A single value, repeated through `depth` sized collections.
  Value fill(u32 field, Extents extents, const Value& value, u32 depth) const;
  zr::Measures measure(u32 field, const Value& value) const;

 private:
  /// One for each extent. Its first item is the next node.
  struct Node {
    Shape::Kind kind;
    bool is_sized;
    bool has_own_order = false;  // it is or holds a bag, a ring or a dict
    u32 members = 0;
    u32 end = 0;  // the node after all that are in it

    bool is_bounded() const { return kind == Shape::Kind::Bool || kind == Shape::Kind::Range; }
  };

  void add_nodes(const Shape& shape);
  bool shares_bits(u32 node) const { return ints_share_bits_ && nodes_[node].kind == Shape::Kind::Int; }
  bool is_of_range(u32 node, Shape::Kind kind) const {
    return nodes_[node].kind == kind && nodes_[node + 1].is_bounded();
  }
  u32 node_of_item(u32 node, u32 previous) const {
    return nodes_[node].kind == Shape::Kind::Tuple ? nodes_[previous].end : previous;
  }

  void put(zr::Writer& writer, u32 node, Extents extents, const Value& value) const;
  void put_elements(zr::Writer& writer, u32 element, Extents extents, const Value& list) const;
  Value get(zr::Reader& reader, u32 node, Extents extents) const;
  Value get_elements(zr::Reader& reader, u32 element, Extents extents, i64 count) const;
  bool fits(u32 node, Extents extents, const Value& value) const;
  bool elements_fit(u32 element, Extents extents, const Value& list) const;
  void put_in_order(u32 node, Value& value) const;
  void add_measures(u32 node, const Value& value, zr::Measures& total) const;

  std::vector<Node> nodes_;
  std::vector<u32> fields_;  // their nodes
  bool is_partizan_ = false;
  bool ints_share_bits_ = false;
};

}  // namespace zermelo::vm
