#pragma once

#include "codegen/native/module_context.hpp"

namespace zermelo::emit {

/// A field's value in generated code.
struct FieldCode {
  std::string code;
  Storage storage = Storage::Plain;
};

/// Writes the code that checks, packs and unpacks fields, in the format of ir/keys/packing.hpp.
/// Bounds are literals if the plan knows them, and are read from the setup's extents if not.
class KeyWriter {
 public:
  KeyWriter(ModuleContext& module, Code& code) : module_(module), code_(code) {}

  /// Checks a plain variable against the field's type, then sorts its bags and rotates its rings.
  void settle(std::size_t field, const std::string& variable, const lang::Location& at);
  /// Repeats a single value through `depth` sized collections, and returns the new variable.
  std::string fill(std::size_t field, const std::string& value, int depth);
  /// Packs settled fields, and returns the name of the unfinished zr::Writer.
  std::string pack(const std::string& sink, const std::string& turn, const std::vector<FieldCode>& fields);
  /// The condition under which these fields' ints all fit the bits that they share.
  std::string ints_fit(const std::vector<std::string>& fields) const;
  /// Declares `turn` and f0, f1, ... from `key`, and returns them as arguments.
  std::string unpack();

 private:
  /// A node of a field's type.
  struct Node {
    const Shape& type;
    std::size_t extent;

    Shape::Kind kind() const { return type.kind; }
    bool is_sized() const { return type.is_sized(); }
    bool is_bounded() const { return kind() == Shape::Kind::Bool || kind() == Shape::Kind::Range; }
    bool is_bag_of_range() const { return kind() == Shape::Kind::Bag && is_sized() && item(0).is_bounded(); }
    bool is_set_of_range() const { return kind() == Shape::Kind::Set && item(0).is_bounded(); }
    Node item(std::size_t index) const;
  };

  Node node_of(std::size_t field) const;
  bool shares_bits(std::size_t field) const {
    return node_of(field).kind() == Shape::Kind::Int && ir::ints_share_bits(module_.program);
  }
  std::string extent(const Node& node) const { return fmt::format("g.setup->extents[{}]", node.extent); }
  std::string bound(const Node& node, const char* name, std::int64_t zr::Extent::*member) const;
  std::string low(const Node& node) const { return bound(node, "low", &zr::Extent::low); }
  std::string size(const Node& node) const { return bound(node, "size", &zr::Extent::size); }
  std::string columns(const Node& node) const { return bound(node, "columns", &zr::Extent::columns); }
  std::string bits(const Node& node) const;
  std::string compact_bits(std::size_t field) const;
  void each(const std::string& count, const std::function<void(const std::string&)>& body);

  void settle(const Node& node, const std::string& value, const std::string& refusal);
  std::string fill(const Node& node, const lang::Type& type, const std::string& value, int depth);
  void put(const Node& node, const std::string& writer, const std::string& value);
  void put_elements(const Node& element, const std::string& writer, const std::string& list);
  void get(const Node& node, const std::string& value);
  void get_elements(const Node& element, const std::string& list, const std::string& count);

  ModuleContext& module_;
  Code& code_;
};

}  // namespace zermelo::emit
