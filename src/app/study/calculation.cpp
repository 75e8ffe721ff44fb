#include "app/study/calculation.hpp"

#include "base/literal.hpp"
#include "base/text.hpp"
#include "engines/cgt/printing.hpp"

namespace zermelo {

std::vector<std::string> split_arguments(const std::string& text) {
  std::vector<std::string> arguments(1);
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char sign = text[at];
    if (quote == 0 && depth == 0 && sign == ',') {
      arguments.emplace_back();
      continue;
    }
    arguments.back() += sign;
    if (quote != 0 && sign == '\\' && at + 1 < text.size()) arguments.back() += text[++at];
    if (sign == '"' || sign == '\'') quote = quote == 0 ? sign : quote == sign ? '\0' : quote;
    if (quote == 0)
      depth += sign == '(' || sign == '[' || sign == '{' ? 1 : sign == ')' || sign == ']' || sign == '}' ? -1 : 0;
  }
  return arguments;
}

namespace {

SolverOptions with_calculator(SolverOptions options, const std::shared_ptr<cgt::Calculator>& calculator) {
  options.calculator = [calculator] { return calculator; };
  return options;
}

}  // namespace

Calculation::Rules::Rules(const GameSource& source, const GameFlags& flags,
                          const std::shared_ptr<cgt::Calculator>& calculator)
    : opened(source, flags, calculator->store.budget()),
      model(opened.program, opened.model, calculator->store.budget()),
      params(model.evaluator()),
      oracle(model, params, with_calculator(opened.solver, calculator)) {}

Calculation::Calculation(const std::string& text, const GameFlags& flags, Budget& budget)
    : flags_(flags), budget_(budget), calculator_(std::make_shared<cgt::Calculator>(budget)) {
  expression_ = cgt::read_expression(
      *calculator_, text, "expression",
      [this](const std::string& name, const std::string& arguments) { return read_position(name, arguments); });
}

cgt::Term Calculation::read_position(const std::string& name, const std::string& arguments) {
  if (!sources_.contains(name)) {
    const GameSource source = find_game(name, budget_);
    sources_.try_emplace(name, source,
                         lang::read_program(source.rules.name, source.rules.text, source.table != nullptr));
  }
  const auto& [source, program] = sources_.at(name);
  GameFlags flags = flags_;
  std::string identity = name;
  std::vector<std::string> fields;
  for (const std::string& argument : split_arguments(arguments)) {
    const std::string label = LiteralReader(argument, name).accept_label();
    const bool is_param = std::ranges::count(program.params, label, &lang::Global::name) > 0;
    if (is_param) flags.params.push_back({label, argument.substr(argument.find('=') + 1), false});
    is_param ? void(identity += "\n" + argument) : fields.push_back(argument);
  }
  Rules& rules = rules_.try_emplace(identity, source, flags, calculator_).first->second;
  const auto& [solver, position] =
      positions_.emplace_back(&rules.oracle.solver, rules.opened.start(*rules.oracle.game, join(fields, " ")));
  return {solver->form(position), false, positions_.size() - 1};
}

std::optional<bool> Calculation::holds() const {
  if (!expression_.comparison) return std::nullopt;
  return cgt::holds(calculator_->values, total(), *expression_.comparison,
                    cgt::total(calculator_->values, expression_.compared));
}

std::vector<Calculation::WinningMove> Calculation::winning_moves(cgt::Side side, bool is_whole) const {
  cgt::Values& values = calculator_->values;
  const cgt::Form whole = total();
  std::vector<WinningMove> moves;
  for (std::size_t number = 0; number < expression_.terms.size(); ++number) {
    const cgt::Term& term = expression_.terms[number];
    const cgt::Form own = cgt::signed_form(values, term);
    // A loopy value cannot be taken away again.
    const std::span terms(expression_.terms);
    const cgt::Form rest = cgt::is_short(own) ? values.difference(whole, own)
                                              : values.sum(cgt::total(values, terms.first(number)),
                                                           cgt::total(values, terms.subspan(number + 1)));
    const auto wins = [&](cgt::Form option) {
      return cgt::is_short(option) && cgt::is_short(rest)
                 ? calculator_->arithmetic.is_as_good(side, option, values.negative(rest))
                 : values.wins_moving_second(side, values.sum(option, rest));
    };
    if (!term.position) {
      for (const cgt::Form option : cgt::sorted_options(*calculator_, own, side)) {
        if (wins(option))
          moves.push_back(
              {number, is_whole ? cgt::text_of(*calculator_, option) : cgt::brief_text_of(*calculator_, option)});
      }
      continue;
    }
    auto [solver, position] = positions_[*term.position];
    if (solver->rules().traits().partizan) {
      position.turn = term.is_subtracted ? cgt::other(side) : side;
      for (Key& part : position.parts) set_turn(part.data(), position.turn);
    }
    for (const Move& move : moves_of(solver->rules(), position, budget_)) {
      if (wins(cgt::signed_form(values, {solver->form(move.after), term.is_subtracted})))
        moves.push_back({number, move.label.text(), move.label.label});
    }
  }
  return moves;
}

}  // namespace zermelo
