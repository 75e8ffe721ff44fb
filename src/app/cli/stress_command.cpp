#include <fmt/format.h>

#include <filesystem>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/loading.hpp"
#include "app/cli/process_shell.hpp"
#include "app/study/stress.hpp"
#include "base/platform/atomic_file.hpp"
#include "base/text.hpp"

namespace zermelo::cli {
namespace {

constexpr std::size_t kInputLinesShown = 10;

const char* text_of(StressFailure::Kind kind) {
  switch (kind) {
    case StressFailure::Kind::WrongAnswer: return "wrong answer";
    case StressFailure::Kind::Crash: return "crash";
    case StressFailure::Kind::TimeOut: return "time-out";
  }
  return "";
}

/// An earlier failure's file is kept.
std::string unused_name() {
  std::error_code ignored;
  std::string name = "failure.in";
  for (int number = 2; std::filesystem::exists(name, ignored); ++number) name = fmt::format("failure-{}.in", number);
  return name;
}

void print_failure(const StressReport& report, const std::string& saved) {
  const StressFailure& failure = *report.failure;
  print(fmt::format("Found a {} after {} passed. The shortest is from {}.\n\n", bold(text_of(failure.kind)),
                    counted(report.passed, "input"), printable(failure.source)));
  Rows rows{{"Saved as", printable(saved)}};
  std::vector<std::string> lines = split(decode_text(failure.input), '\n');
  if (!lines.empty() && lines.back().empty()) lines.pop_back();
  for (std::size_t i = 0; i < std::min(lines.size(), kInputLinesShown + 1); ++i)
    rows.push_back({i == 0 ? "Input" : "", i == kInputLinesShown ? "..." : abbreviate(lines[i], 100)});
  if (failure.line > 0) {
    rows.push_back({"Output line", std::to_string(failure.line)});
    rows.push_back({"Expected", printable(failure.expected.value_or("(the end of the output)"))});
    rows.push_back({"Got", printable(failure.got.value_or("(the end of the output)"))});
  } else {
    rows.push_back({"The program", failure.detail});
  }
  print(aligned(rows));
}

Json report_json(const StressReport& report, const std::string& saved) {
  Json json{{"agrees", report.failure   ? Json(false)
                       : report.stopped ? Json()
                                        : Json(true)},
            {"passed", report.passed},
            {"failure", nullptr}};
  if (const std::optional<StressFailure>& failure = report.failure) {
    json["failure"] = {{"kind", text_of(failure->kind)},
                       {"source", failure->source},
                       {"saved", saved},
                       {"line", failure->line > 0 ? Json(failure->line) : Json()},
                       {"expected", or_null(failure->expected)},
                       {"got", or_null(failure->got)},
                       {"detail", failure->detail}};
  }
  return json;
}

}  // namespace

int stress_command(const Arguments& arguments, Budget& budget) {
  StressOptions options = arguments.stress;
  if (options.program.empty() || options.generator.empty() == options.inputs.empty()) {
    throw bad_input("stress needs --program, and one of --gen and --inputs")
        .note("usage", "zermelo stress GAME --gen ./gen --program ./solution");
  }
  OpenedGame opened = open_game(arguments, budget);
  opened.model.with_main = true;
  compile::Model model(opened.program, opened.model, budget);
  Oracles oracles(model, opened.solver);
  const Subreaper subreaper;
  options.after_each_run = [&] { subreaper.end_children(); };
  const StressReport report = stress(oracles, options);

  std::string saved = arguments.output.empty() ? unused_name() : arguments.output;
  try {
    if (report.failure) save_file(saved, report.failure->input);
  } catch (const Error& error) {
    print_notice("warning: " + error.message());
    saved = "";
  }
  if (arguments.json) {
    print_json(with_trust(report_json(report, saved), opened));
  } else if (report.failure) {
    print_failure(report, saved.empty() ? "(not saved)" : saved);
  } else {
    print(fmt::format("The program agrees with the rules on {}.\n", counted(report.passed, "input")));
  }
  if (report.stopped && !report.failure) throw Error(*report.stopped);
  return report.failure ? 1 : 0;
}

}  // namespace zermelo::cli
