#include "app/web/submission.hpp"

#include "app/study/guessing.hpp"
#include "app/study/main_runner.hpp"
#include "base/text.hpp"
#include "codegen/export/helpers.hpp"
#include "codegen/export/unit.hpp"
#include "laws/conditions.hpp"
#include "laws/exporting.hpp"

namespace zermelo::web {
namespace {

constexpr std::size_t kLongestOutput = 16 << 20;

OpenedGame with_main(const OpenedGame& game) {
  OpenedGame copy = game.reopened();
  copy.model.with_main = true;
  return copy;
}

/// Whether `main` asks about positions of its own making, and not just about the start.
bool gives_positions(const lang::Program& program) {
  bool gives = false;
  const auto examine = [&](const lang::Expr& expr) {
    gives = gives || (lang::is_query(expr.builtin) && !expr.operands.empty());
  };
  lang::walk_expressions(*program.main, examine);
  for (const lang::HelperVersion& helper : program.versions) lang::walk_expressions(helper.function, examine);
  return gives;
}

Json export_json(const guess::Export& made) { return {{"source", made.source}, {"laws", made.laws}}; }

}  // namespace

Json run_input(const OpenedGame& game, const std::string& input, bool may_guess, Budget& budget) {
  Explanation explanation;
  budget.explain_to(&explanation);
  const std::shared_ptr<void> explained(nullptr, [&](void*) { budget.explain_to(nullptr); });
  std::string output;
  Json answer{{"laws", Json::array()}, {"stopped", nullptr}};
  const GuessOutput collected{[&](std::string_view text) {
                                if (output.size() + text.size() > kLongestOutput)
                                  throw limit_reached("the output is over the page's size limit of 16 MiB");
                                output += text;
                              },
                              [&](const std::string& law) { answer["laws"].push_back(law); }};
  const OpenedGame opened = with_main(game);
  try {
    if (may_guess) {
      run_guessing(opened, "", {reader_of(input)}, collected, budget);
    } else {
      compile::Model model(opened.program, opened.model, budget);
      Oracles oracles(model, opened.solver);
      run_main(oracles, reader_of(input), collected.print);
    }
  } catch (const std::exception&) {
    const Error error = current_error();
    if (error.kind() == ErrorKind::Interrupted) throw;
    const bool is_limit = error.kind() == ErrorKind::Limit;
    // The hints of these two name flags.
    answer["stopped"] = {{"text", is_limit && error.limit() != Limit::Size ? error.message() : error.what()},
                         {"is_limit", is_limit}};
  }
  answer.update({{"output", output}, {"explanation", explanation.text(budget.memory_peak())}});
  return answer;
}

Json program_for(const OpenedGame& game, const std::string& input, bool by_law, Budget& budget) {
  if (!by_law) return export_json(guess::export_main(with_main(game), std::nullopt, {}, budget));
  return export_json(guess::export_main(with_main(game), "", {{input}}, budget));
}

Json program_over(const OpenedGame& game, const SweepRunner& sweep, const std::string& text, Budget& budget) {
  const OpenedGame opened = with_main(game);
  const compile::Model model(opened.program, opened.model, budget);
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < opened.program->params.size(); ++i) {
    const std::string& name = opened.program->params[i].name;
    if (!model.plan().known.params[i] && model.is_read_by_rules(static_cast<int>(i)) &&
        std::ranges::count(sweep.names(), name) == 0)
      missing.push_back(name);
  }
  for (const lang::Global& field : opened.program->fields) {
    if (std::ranges::count(sweep.names(), field.name) == 0 && gives_positions(*opened.program))
      missing.push_back(field.name);
  }
  if (!missing.empty())
    return {{"left_out", "main sets " + join(missing, " and ") + ", which this sweep does not range over"}};
  try {
    return export_json(guess::export_main(opened, text, {}, budget));
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::Interrupted || error.limit() != Limit::Size) throw;
    return {{"left_out", "this sweep gives no law for the positions that main asks about"}};
  }
}

std::string law_file(const guess::TriedLaw& law, Query query) {
  std::string text = "// " + standalone::comment_text(std::string(name_of(query)) + " == (" + law.formula + ")") + "\n";
  for (const std::string& condition : guess::without_implied(law.domain))
    text += "// Only where " + standalone::comment_text(condition) + ".\n";
  text += law.proof.empty() ? "// A conjecture.\n" : "// Proved.\n";
  return text + standalone::includes_for(law.cpp) + "\n" + law.cpp;
}

}  // namespace zermelo::web
