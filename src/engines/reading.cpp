#include "engines/reading.hpp"

#include "engines/cgt/printing.hpp"

namespace zermelo {

Reading reading_of(Solver& solver, Query query, const Position& position, bool is_whole) {
  solver.check_askable(query);
  if (query == Query::Genus) return solver.genus(position);
  if (query == Query::Smith) return solver.smith(position);
  if (query == Query::MisereValue) return solver.misere_value(position, is_whole);
  if (shows_form(query)) {
    const cgt::Form form = solver.form(position);
    cgt::Calculator& calculator = solver.calculator();
    if (query == Query::Class) return std::string(name_of(calculator.values.outcome(form)));
    if (query == Query::Temperature && !cgt::is_short(form)) return std::monostate();
    if (query == Query::Temperature) return calculator.thermography.temperature(form).text();
    return is_whole ? cgt::text_of(calculator, form) : cgt::brief_text_of(calculator, form);
  }
  const std::int64_t number = solver.ask(query, position);
  if (query == Query::Outcome) return value_text(query, number);
  const Value margin = value_of_margin(number, query == Query::Margin && solver.rules().traits().favoured);
  return is_infinite(margin) ? Reading(margin_text(margin)) : Reading(number);
}

std::string reading_text(const Reading& reading) {
  if (const auto* number = std::get_if<std::int64_t>(&reading)) return std::to_string(*number);
  if (const auto* genus = std::get_if<cgt::Genus>(&reading)) return genus->text();
  if (const auto* smith = std::get_if<cgt::SmithValue>(&reading)) return smith->text();
  if (const auto* misere = std::get_if<cgt::MisereValue>(&reading))
    return misere->text + (misere->is_tame ? ", tame" : ", wild");
  if (std::holds_alternative<std::monostate>(reading)) return "none";
  return std::get<std::string>(reading);
}

}  // namespace zermelo
