#pragma once

#include <map>
#include <set>

#include "compile/code.hpp"
#include "compile/plan.hpp"
#include "compile/site.hpp"

namespace zermelo::compile {

/// What the functions of one module share while it is written.
class ModuleContext {
 public:
  ModuleContext(const lang::Program& program, const Plan& plan) : program(program), plan(plan), sites(1) {}

  std::size_t add_site(Site site);
  std::size_t site_at(const lang::Location& at) { return add_site({.at = at}); }

  std::string cpp_type(const lang::Type& type) const;
  std::string field_type(std::size_t field) const;
  /// "i64 turn, const F0& f0, ...", for every field.
  std::string state_parameters() const;

  /// An expression for a value whose type can be constant. Lists become static arrays.
  std::string constant(const Datum& value, const lang::Type& type);
  /// The value of an int expression that is known now.
  std::optional<std::int64_t> known_int(const lang::Expr& expr) const;
  /// The length of a sequence, if that is known now.
  std::optional<std::int64_t> known_length(const lang::Expr& sequence) const;
  Storage storage_of(const lang::Expr& name) const;

  /// Asks for a function to be written, once, and returns its name.
  std::string require(const lang::Function& function);
  /// The next function that was asked for and is not written yet.
  const lang::Function* next_required() { return written_ < required_.size() ? required_[written_++] : nullptr; }

  const lang::Program& program;
  const Plan& plan;
  std::vector<Site> sites;  // site 0 is nowhere
  Code data;

 private:
  std::string constant_type(const lang::Type& type) const;
  const std::optional<Datum>& known_value(const lang::Expr& name) const;

  std::vector<const lang::Function*> required_;
  std::map<const lang::Function*, std::size_t> numbers_;
  std::size_t written_ = 0;
};

/// A zr::Tuple's initialiser, and the path to one of its members.
std::string tuple_initializer(const std::vector<std::string>& members);
std::string member_path(std::size_t index);

}  // namespace zermelo::compile
