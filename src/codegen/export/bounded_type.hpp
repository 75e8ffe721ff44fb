#pragma once

#include "codegen/native/code.hpp"
#include "ir/program.hpp"
#include "language/program.hpp"

namespace zermelo::standalone {

class Unit;

/// A declared type, as an exported file enforces it.
struct BoundedType {
  Shape::Kind kind = Shape::Kind::Int;
  std::vector<ir::Expr> bounds = {};  // a range's ends, or a collection's sizes: each a number, a param or a const
  std::vector<BoundedType> items = {};
  bool keeps_order = false;  // of a dict that is a param

  /// Whether a value of it is sorted or rotated, anywhere within.
  bool has_normal_form() const;
  bool has_limits() const;
};

/// The functions that give the bounds of `type`, to be lowered as claims.
void list_bounds(const lang::DeclaredType& type, std::vector<const lang::Function*>& bounds);
/// Takes the bounds from the end of `program.claims`, where those that `list_bounds` gave last must be.
BoundedType take_bounded_type(const lang::DeclaredType& type, ir::Program& program, bool is_param);

/// Statements that put `place` in its normal form, with bags sorted and rings rotated, and fail if it is outside
/// `type`. `owner` names the field or param in that message; without one, nothing is checked.
void write_settling(Unit& unit, emit::Code& code, const std::string& place, const BoundedType& type,
                    const std::string& owner);

/// A bound as C++.
std::string bound_text(Unit& unit, const ir::Expr& bound);

}  // namespace zermelo::standalone
