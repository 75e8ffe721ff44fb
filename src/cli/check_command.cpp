#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/loading.hpp"
#include "cli/narration.hpp"
#include "study/claim.hpp"

namespace zermelo::cli {
namespace {

void print_counterexample(Survey& survey, const Counterexample& found, std::uint64_t checked) {
  const Narrator narrator(*survey.oracle().game, survey.program().players, found.position);
  print(fmt::format("The claim is false at {}, after it held at {}.\n\n", bold(printable(survey.text_of(found.point))),
                    counted(checked - 1, "point")));
  Rows rows;
  for (const std::string& side : found.sides)
    rows.push_back({rows.empty() ? "Left side" : "Right side", abbreviate(side)});
  std::ranges::move(narrator.summary(found.value), std::back_inserter(rows));
  print(aligned(rows));
  const Line line = best_line(survey.oracle().solver, found.position, kLongestLineShown);
  if (!line.moves.empty()) print("\nBest play\n" + narrator.line(line));
}

}  // namespace

int check_command(const Arguments& arguments, Budget& budget) {
  if (arguments.claim.empty())
    throw bad_input("no claim was given").hint("add --claim 'outcome == (LOSE if n % 3 == 0 else WIN)'");
  const OpenedGame opened = open_game(arguments, budget);
  Survey survey(opened.program, arguments.words, opened.model, opened.solver, budget);
  const Verdict verdict = check_claim(survey, arguments.claim);
  if (arguments.json) {
    print_json(json_of(survey, verdict));
  } else if (verdict.counterexample && verdict.stopped) {
    print(fmt::format("The claim is false at {}.\n", printable(survey.text_of(verdict.counterexample->point))));
  } else if (verdict.counterexample) {
    print_counterexample(survey, *verdict.counterexample, verdict.checked);
  } else {
    print(fmt::format("The claim holds at {} {}.\n", verdict.stopped ? "the first" : "all",
                      counted(verdict.checked, "point")));
  }
  if (verdict.stopped && !verdict.counterexample) throw Error(*verdict.stopped);
  return verdict.counterexample ? 1 : 0;
}

}  // namespace zermelo::cli
