#pragma once

#include <map>

#include "codegen/native/code.hpp"
#include "codegen/native/layout.hpp"
#include "ir/program.hpp"
#include "ir/vm/site.hpp"
#include "language/program.hpp"

namespace zermelo::emit {

using vm::Site;

/// What the functions of one module share while it is written.
class ModuleContext {
 public:
  ModuleContext(const lang::Program& source, const ir::Program& program, const Layout& layout)
      : source(source), program(program), layout(layout), sites(1) {}

  std::size_t add_site(Site site);
  std::size_t site_at(const lang::Location& at) { return add_site({.at = at}); }

  std::string cpp_type(const lang::Type& type) const;
  std::string field_type(std::size_t field) const;
  /// "const i64 turn, const F0& f0, ...", for every field; and "turn, f0, ...".
  std::string state_parameters() const;
  std::string state_arguments() const;

  /// An expression for a value whose type can be constant. Lists become static arrays.
  std::string constant(const Datum& value, const lang::Type& type);

  /// The value of an int expression that is known now.
  std::optional<std::int64_t> known_int(const ir::Expr& expr) const;
  /// The length of a sequence, if that is known now.
  std::optional<std::int64_t> known_length(const ir::Expr& sequence) const;
  bool has_one_word_field() const;
  Storage storage_of(const ir::Expr& expr) const;

  /// The member of the instance that holds a variable which is kept between calls.
  std::string kept(const ir::Variable& variable);
  /// Asks for a helper to be written, once, and returns its name.
  std::string require(int helper);
  /// The next helper that was asked for and is not written yet.
  std::optional<int> next_required();

  const lang::Program& source;
  const ir::Program& program;
  const Layout& layout;
  std::vector<Site> sites;  // site 0 is nowhere
  Code data;
  std::vector<const ir::Variable*> kept_variables;

 private:
  std::string constant_type(const lang::Type& type) const;

  std::vector<int> required_;
  std::set<int> is_required_;
  std::size_t written_ = 0;
  std::map<std::string, std::string> arrays_;  // the name of each definition
};

/// A zr::Tuple's initialiser, and the path to one of its members.
std::string tuple_initializer(const std::vector<std::string>& members);
std::string member_path(std::size_t index);

}  // namespace zermelo::emit
