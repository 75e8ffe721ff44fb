#include "laws/law.hpp"

#include <fmt/format.h>

namespace zermelo::guess {

namespace {

lang::Function changed(lang::Function formula, const std::function<void(lang::Function&)>& change) {
  if (change) change(formula);
  return formula;
}

}  // namespace

Law::Law(SweepRunner& runner, Query query, std::string text, const std::function<void(lang::Function&)>& change)
    : names_(runner.sweep().names),
      query_(query),
      text_(std::move(text)),
      formula_(changed(lang::read_expression(runner.program(), "formula", text_), change)),
      compiled_(runner.program(), formula_, runner.budget()) {}

std::vector<std::int64_t> Law::constants() const {
  std::vector<std::int64_t> found;
  lang::walk_expressions(formula_, [&](const lang::Expr& expr) {
    if (expr.is(lang::Expr::Kind::Number)) found.push_back(expr.number);
  });
  return found;
}

std::optional<std::int64_t> Law::at(std::span<const Datum> point) {
  return compiled_.at([&](const lang::Binding& variable) {
    const auto name = std::ranges::find(names_, variable, &lang::SweptName::binding);
    return name == names_.end() ? nullptr : &point[static_cast<std::size_t>(name - names_.begin())];
  });
}

std::string claim_text(Query query, const std::string& formula) {
  return fmt::format("{} == ({})", name_of(query), formula);
}

}  // namespace zermelo::guess
