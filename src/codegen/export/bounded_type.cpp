#include "codegen/export/bounded_type.hpp"

#include <algorithm>
#include <cassert>

#include "base/text.hpp"
#include "codegen/export/expression_printer.hpp"

namespace zermelo::standalone {
namespace {

/// One that takes work is worked out once for each set of params.
ir::Expr take_bound(ir::Program& program) {
  assert(!program.claims.empty());
  ir::Function function = std::move(program.claims.back());
  program.claims.pop_back();
  if (function.body.size() == 1 && function.body[0].exprs[0].operands.empty()) return function.body[0].exprs[0];
  function.name = "bound";
  return program.add_const(std::move(function));
}

class SettlingWriter {
 public:
  SettlingWriter(Unit& unit, emit::Code& code, const BoundedType& whole, const std::string& owner)
      : unit_(unit), code_(code), whole_(whole), owner_(owner) {}

  void settle(const std::string& place, const BoundedType& type, int depth) {
    using Kind = Shape::Kind;
    if (!has_work(type)) return;
    if (type.kind == Kind::Tuple) {
      for (std::size_t i = 0; i < type.items.size(); ++i)
        settle(fmt::format("std::get<{}>({})", i, place), type.items[i], depth);
      return;
    }
    if (type.items.empty()) {
      const std::string low = type.kind == Kind::Bool ? "0" : bound_text(unit_, type.bounds[0]);
      const std::string high = type.kind == Kind::Bool ? "1" : bound_text(unit_, type.bounds[1]);
      return refuse_if(fmt::format("!between({}, {}, {})", place, low, high), "{0} is outside {1}..{2}",
                       {place, low, high});
    }
    if (!type.bounds.empty()) demand_length(place, bound_text(unit_, type.bounds[0]));
    const std::string item = fmt::format("item{}_", depth);
    if (type.kind == Kind::Grid) {
      const auto rows = code_.block(fmt::format("for ([[maybe_unused]] auto& {} : {})", item, place));
      demand_length(item, type.bounds.empty() ? "len(" + place + "[0])" : bound_text(unit_, type.bounds[1]));
      settle(item, {Kind::List, {}, type.items}, depth + 1);
    } else if (has_work(type.items[0])) {
      const auto items =
          code_.block(fmt::format("for (auto& {} : {}{})", item, place, type.kind == Kind::Dict ? ".pairs" : ""));
      settle(item, type.items[0], depth + 1);
    }
    if (type.kind == Kind::Bag) code_.line("std::sort({0}.begin(), {0}.end());", place);
    if (type.kind == Kind::Ring) code_.line("{0} = least_rotation({0});", place);
    if (type.kind == Kind::Dict && !type.keeps_order) code_.line("{}.sort_by_key();", place);
  }

 private:
  bool is_checked() const { return unit_.numbers == Numbers::Checked && !owner_.empty(); }
  bool has_work(const BoundedType& type) const { return type.has_normal_form() || (is_checked() && type.has_limits()); }

  void demand_length(const std::string& list, const std::string& length) {
    refuse_if(fmt::format("len({}) != {}", list, length), "a list has {0} elements instead of {1}",
              {"len(" + list + ")", length});
  }

  void refuse_if(const std::string& condition, const std::string& pattern, std::vector<std::string> numbers) {
    if (!is_checked()) return;
    const std::string declaration = declared(whole_, numbers);
    code_.line("if ({}) fail({}, {});", condition,
               string_literal(fmt::format("{}, and {} is declared as {}", pattern, owner_, declaration)),
               join(numbers, ", "));
  }

  /// As `shape_text` has it. A bound that is known only at run time joins `numbers`.
  std::string declared(const BoundedType& type, std::vector<std::string>& numbers) {
    std::vector<std::string> bounds;
    for (const ir::Expr& bound : type.bounds) {
      bounds.push_back(bound.is_number() ? std::to_string(bound.number()) : fmt::format("{{{}}}", numbers.size()));
      if (!bound.is_number()) numbers.push_back(bound_text(unit_, bound));
    }
    if (type.kind == Shape::Kind::Range) return join(bounds, "..");
    std::vector<std::string> items;
    for (const BoundedType& item : type.items) items.push_back(declared(item, numbers));
    if (type.kind == Shape::Kind::Tuple) return "(" + join(items, ", ") + ")";
    return name_of(type.kind) + (bounds.empty() ? "" : "[" + join(bounds, ", ") + "]") +
           (items.empty() ? "" : " of " + items[0]);
  }

  Unit& unit_;
  emit::Code& code_;
  const BoundedType& whole_;
  const std::string& owner_;
};

}  // namespace

bool BoundedType::has_normal_form() const {
  return kind == Shape::Kind::Bag || kind == Shape::Kind::Ring || (kind == Shape::Kind::Dict && !keeps_order) ||
         std::ranges::any_of(items, &BoundedType::has_normal_form);
}

bool BoundedType::has_limits() const {
  return kind == Shape::Kind::Bool || kind == Shape::Kind::Grid || !bounds.empty() ||
         std::ranges::any_of(items, &BoundedType::has_limits);
}

void list_bounds(const lang::DeclaredType& type, std::vector<const lang::Function*>& bounds) {
  for (const lang::Function& bound : type.bounds) bounds.push_back(&bound);
  for (const lang::DeclaredType& item : type.items) list_bounds(item, bounds);
}

BoundedType take_bounded_type(const lang::DeclaredType& type, ir::Program& program, bool is_param) {
  BoundedType taken{type.kind, std::vector<ir::Expr>(type.bounds.size()), std::vector<BoundedType>(type.items.size()),
                    is_param};
  for (std::size_t i = type.items.size(); i-- > 0;)
    taken.items[i] = take_bounded_type(type.items[i], program, is_param);
  for (std::size_t i = type.bounds.size(); i-- > 0;) taken.bounds[i] = take_bound(program);
  return taken;
}

void write_settling(Unit& unit, emit::Code& code, const std::string& place, const BoundedType& type,
                    const std::string& owner) {
  SettlingWriter(unit, code, type, owner).settle(place, type, 1);
}

std::string bound_text(Unit& unit, const ir::Expr& bound) {
  const ir::Function none;
  return ExpressionPrinter(unit, none).text(bound);
}

}  // namespace zermelo::standalone
