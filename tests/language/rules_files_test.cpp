#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/program.hpp"

// Each file in features/ and errors/ ends in its expectations:
//   #> ARGS    starts a case; {} is the file       #= TEXT    a line of the exact output
//   #< TEXT    a line of input                     #~ TEXT    in the output
//   #exit N    the exit code, if not 0             #! TEXT    in the errors
namespace zermelo::test {
namespace {

struct Case {
  std::vector<std::string> arguments;
  std::string input = {};
  std::optional<std::string> output = {};
  std::vector<std::string> in_output = {};
  std::vector<std::string> in_errors = {};
  int code = 0;
};

std::vector<Case> cases_in(const std::string& path) {
  std::vector<Case> cases;
  for (const std::string& line : split(contents(path), '\n')) {
    const std::string text = line.substr(std::min<std::size_t>(3, line.size()));
    if (line.starts_with("#> ")) {
      cases.push_back({split(text, ' ')});
      std::ranges::replace(cases.back().arguments, std::string("{}"), path);
    }
    if (cases.empty()) continue;
    Case& last = cases.back();
    if (line.starts_with("#<")) last.input += text + "\n";
    if (line.starts_with("#=")) last.output = last.output.value_or("") + text + "\n";
    if (line.starts_with("#~")) last.in_output.push_back(text);
    if (line.starts_with("#!")) last.in_errors.push_back(text);
    if (line.starts_with("#exit ")) last.code = std::stoi(line.substr(6));
  }
  return cases;
}

std::vector<std::string> files() {
  std::vector<std::string> names;
  for (const std::string folder : {"features/", "errors/"}) {
    for (const std::string& stem : stems_in("tests/language/" + folder, ".game")) names.push_back(folder + stem);
  }
  return names;
}

class RulesFiles : public testing::TestWithParam<std::string> {};

TEST_P(RulesFiles, BehaveAsTheirCommentsSay) {
  const std::vector<Case> cases = cases_in(source_path("tests/language/" + GetParam() + ".game"));
  ASSERT_FALSE(cases.empty());
  for (const Case& expected : cases) {
    SCOPED_TRACE(join(expected.arguments, " "));
    const Ran ran = zermelo(expected.arguments, expected.input);
    if (expected.arguments[0] == "run" || expected.arguments[0] == "solve") {
      std::vector<std::string> arguments = expected.arguments;
      arguments.insert(arguments.begin() + 1, {"--compile", "always"});
      const Ran native = zermelo(arguments, expected.input);
      EXPECT_EQ(std::tie(native.code, native.out, native.err), std::tie(ran.code, ran.out, ran.err));
    }
    EXPECT_EQ(ran.code, expected.code) << ran.err;
    EXPECT_TRUE(expected.output || !expected.in_output.empty() || !expected.in_errors.empty());
    EXPECT_EQ(ran.out, expected.output.value_or(ran.out));
    for (const std::string& text : expected.in_output) EXPECT_THAT(ran.out, testing::HasSubstr(text));
    for (const std::string& text : expected.in_errors) EXPECT_THAT(ran.err, testing::HasSubstr(text));
  }
}

TEST(SlowExport, EachMainPrintsWhatItsCommentsSayOrIsRefused) {
  int compared = 0;
  for (const std::string& name : files()) {
    for (const Case& expected : cases_in(source_path("tests/language/" + name + ".game"))) {
      if (expected.arguments[0] != "run" || (expected.code != 0 && expected.code != 2)) continue;
      const Ran ran = exported({expected.arguments.begin() + 1, expected.arguments.end()}, expected.input);
      if (ran.code == 2 && ran.err.find("cannot be exported") != std::string::npos) continue;
      EXPECT_EQ(ran.code, expected.code) << name << "\n" << ran.err;
      EXPECT_EQ(ran.out, expected.output.value_or(ran.out)) << name << "\n" << ran.err;
      ++compared;
    }
  }
  EXPECT_GT(compared, 25);
}

INSTANTIATE_TEST_SUITE_P(Language, RulesFiles, testing::ValuesIn(files()),
                         [](const auto& entry) { return identifier(entry.param); });

}  // namespace
}  // namespace zermelo::test
