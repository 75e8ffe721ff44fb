#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/program.hpp"

// tests/released/ holds the first release's own files, and what its program made of them.
namespace zermelo::test {
namespace {

using nlohmann::json;

std::string released(const std::string& name) { return source_path("tests/released/" + name); }

TEST(Released, CheckpointsResume) {
  const Files files;
  for (const auto& [name, game] :
       {std::pair<std::string, std::string>("octal-0.16", "octal:0.16"), {"kayles", released("games/kayles.game")}}) {
    const std::string bytes = contents(released("checkpoints/" + name));
    const std::string path = files.write(name, bytes);
    json_from({"sequence", game, "--count", "10", "--checkpoint", path});
    EXPECT_EQ(contents(path), bytes) << "a shorter run keeps every value";
    EXPECT_EQ(json_from({"sequence", game, "--count", "2500", "--values", "--checkpoint", path}),
              json_from({"sequence", game, "--count", "2500", "--values"}));
  }
}

TEST(Released, RulesGiveTheSameAnswers) {
  for (const std::string& line : split(contents(released("answers.jsonl")), '\n')) {
    if (line.empty()) continue;
    const json expected = json::parse(line);
    std::vector<std::string> arguments = expected["args"];
    arguments[1] = released(arguments[1]);
    const json got = json_from(arguments);
    for (const json& change : json::diff(expected["json"], got))
      EXPECT_TRUE(change["op"] == "add" && !change["path"].get<std::string>().ends_with("-"))
          << arguments[1] << ": " << change;
  }
}

TEST(Released, ATableOpensThoughItsRulesWouldNowBeRefused) {
  // Its move changes a copy of the hand, and so passes for ever.
  const std::string table = released("second-name.ztb");
  EXPECT_EQ(json_from({"solve", table})["outcome"], "draw");
  EXPECT_EQ(zermelo({"verify", table}).code, 0);
}

}  // namespace
}  // namespace zermelo::test
