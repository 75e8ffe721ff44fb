#include "base/text.hpp"

#include <gmock/gmock.h>

#include "ir/print.hpp"
#include "support/loaded.hpp"
#include "support/program.hpp"

// Each file in cases/ is rules, and then what must become of them:
//   #: lowered    the IR as it is lowered      #: reduced    after the analyses
//   #: dense      as the flat array's kernels have it, with any un-moves
//   #: findings   what the analyses say, with + for found and - for an obstacle and its line
// Each is followed by the exact text, in lines that start with "#|".
namespace zermelo::test {
namespace {

std::string stage_text(compile::Model& model, const std::string& stage) {
  if (stage == "lowered")
    return ir::text_of(lower::lower(model.program(), model.plan().known, model.program().main.has_value()));
  const analysis::Analysis& analysis = model.analysis();
  if (stage == "reduced") return ir::text_of(analysis.program);
  std::string text;
  if (stage == "findings") {
    for (const analysis::Finding& finding : analysis.findings.all)
      text += (finding.is_obstacle ? "- line " + std::to_string(finding.at.line) + ": " : "+ ") + finding.text + "\n";
    return text;
  }
  const ir::Program& dense = analysis.dense.value().program;
  for (const ir::Function& move : analysis.dense->order ? dense.moves : analysis.dense->unmoves)
    text += ir::text_of(dense, move);
  return text;
}

class IrText : public testing::TestWithParam<std::string> {};

TEST_P(IrText, IsWhatTheFileExpects) {
  const std::string rules = contents(source_path("tests/analysis/cases/" + GetParam() + ".game"));
  std::vector<std::pair<std::string, std::string>> stages;
  for (const std::string& line : split(rules, '\n')) {
    if (line.starts_with("#: ")) stages.emplace_back(line.substr(3), "");
    if (line.starts_with("#| ")) stages.back().second += line.substr(3) + "\n";
  }
  ASSERT_FALSE(stages.empty());
  Loaded loaded(rules);
  for (const auto& [stage, expected] : stages) EXPECT_EQ(stage_text(loaded.model, stage), expected) << stage;
}

INSTANTIATE_TEST_SUITE_P(Passes, IrText, testing::ValuesIn(stems_in("tests/analysis/cases", ".game")),
                         [](const auto& entry) { return identifier(entry.param); });

}  // namespace
}  // namespace zermelo::test
