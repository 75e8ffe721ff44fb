#pragma once

#include <map>
#include <set>

#include "codegen/export/bounded_type.hpp"
#include "ir/lowering/lower.hpp"
#include "ir/program.hpp"
#include "language/program.hpp"

namespace zermelo::standalone {

/// The error for rules that one file cannot hold.
Error cannot_export(const std::string& reason, const lang::Location& at = {});

/// As a C++ literal, and as the text of a comment.
std::string string_literal(std::string_view text);
std::string comment_text(std::string_view text);

/// Gives the rules' own names, as far as C++ allows, and each only once.
class Names {
 public:
  Names();
  std::string fresh(std::string_view wanted);

 private:
  std::set<std::string> taken_;
};

/// What a file's numbers are. Checked ones fault as `run`'s do, and bring the other checks with them. Wide ones have
/// 128 bits, and operators that check for themselves.
enum class Numbers : std::uint8_t { Checked, Unchecked, Wide };

/// What the functions of one exported file share.
class Unit {
 public:
  Unit(const lang::Program& source, const ir::Program& program, const lower::Known& known, Numbers numbers);

  std::string type_text(const lang::Type& type) const;
  /// A value where it stands, and one that is defined once if it is a collection.
  std::string literal(const Datum& value, const lang::Type& type) const;
  std::string constant(const Datum& value, const lang::Type& type);
  /// The name of a param, or of the function that gives a const or runs a helper. The file must then define it.
  std::string param(int id);
  /// A param that follows its default is read by a call. These name what holds its value, and whether it still follows.
  std::string param_variable(int id);
  std::string follows_flag(int id) { return param_variable(id) + "follows_"; }
  std::string lazy_const(int id);
  std::string helper(int id);
  /// A variable that keeps its value until a param changes.
  std::string kept(const ir::Variable& variable);

  const lang::Program& source;
  const ir::Program& program;
  const Numbers numbers;
  Names names;
  std::vector<std::string> field_names = {};  // as the rules have them
  std::vector<BoundedType> field_types = {};  // likewise; a law has none
  bool announces = false;                     // whether the params are looked at before a query

  // What has been asked for.
  std::string constants = {};
  std::map<int, std::string> params = {};
  std::map<int, std::string> consts = {};
  std::map<int, std::string> helpers = {};
  std::vector<std::pair<std::string, std::string>> caches = {};  // their types and names

 private:
  const lower::Known& known_;
  std::vector<std::string> param_names_;
  std::vector<std::string> const_names_;
  std::vector<std::string> helper_names_;
  std::map<std::string, std::string> constant_names_;
};

}  // namespace zermelo::standalone
