// Moves and params, as people type and save them.
#include <gmock/gmock.h>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

Ran played(const std::string& game, const std::string& moves) {
  return zermelo({"solve", game, "--weak", "--json", "--after", moves});
}

std::string position_after(const std::string& game, const std::string& moves) {
  const Ran ran = played(game, moves);
  return ran.code == 0 ? nlohmann::json::parse(ran.out)["position"].get<std::string>() : ran.err;
}

TEST(After, NeverRunsTogetherTextThatHasSeparators) {
  for (const char* moves : {"3, 12, 4", "3 12 4", "3;12", "3\n12\n", "1. 3 12 2. 4"}) {
    const Ran ran = played("connect", moves);
    EXPECT_EQ(ran.code, 2) << moves;
    EXPECT_THAT(ran.err, HasSubstr("move 2 of --after is not legal, at '12")) << moves;
  }
  EXPECT_EQ(played("tic-tac-toe", "a1b2 c3").code, 2);
}

TEST(After, ReadsCapitalsAndMoveNumbers) {
  for (const char* moves : {"A3 B2 c3", "A3B2C3", "1. a3 b2 2. c3", "1.a3 b2 2.C3", "1) a3 2) b2 3) c3",
                            "7. a3\n7... b2\n8. c3\n", "a3\u00A0b2\u00A0c3", "MARK(2, 0) b2 c3"})
    EXPECT_EQ(position_after("tic-tac-toe", moves), "[[0, 0, 0], [0, 2, 0], [1, 0, 1]] turn=1") << moves;
  for (const char* moves : {"1. 1 2 2. 2", "1.1 2 2.2", " 122\n"})
    EXPECT_EQ(position_after("connect", moves),
              "[[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 1, 0, 0, 0], [1, 2, 0, 0, 0]] turn=1")
        << moves;
  for (const char* moves : {"4.4.5.3", "1.2.3", "4.5", "1. 2. 3. 4.", "1. 4 4 5. 3"})
    EXPECT_EQ(played("connect", moves).code, 2) << moves;
}

TEST(After, KeepsLabelsApartThatDifferInCase) {
  const Files files;
  const std::string game =
      files.write("t.game", "state n: int = 9\nmove m(k in 1..3) if k <= n as \"aAb\"[k - 1]: n -= k\n");
  EXPECT_EQ(position_after(game, "a A A"), "4");
  EXPECT_EQ(played(game, "B").code, 2);
}

/// What `main` prints of a param of this type that a file gives.
std::string read_back(const std::string& type, const std::string& bytes) {
  const Files files;
  const std::string game =
      files.write("t.game", "param p: " + type + " = []\nstate n: int\nmain:\n    p = p[:]\n    print(*p, sep='|')\n");
  const Ran ran = zermelo({"run", game, "-p", "p=@" + files.write("p.txt", bytes)});
  return ran.out + ran.err;
}

TEST(ParamFiles, MayHaveComments) {
  EXPECT_EQ(read_back("list of str", "// hosts\n[\"a//b\", // one\n \"c\"]\n"), "a//b|c\n");
  EXPECT_EQ(read_back("list of int", "# Bob's sizes\n[1, # one\n #2,\n 3#three\n] # end"), "1|3\n");
  EXPECT_EQ(read_back("list of str", "#names\n[\"a # b\", #first\n #\"c\",\n 'd',\n #last\n]\n"), "a # b|d\n");
  EXPECT_EQ(read_back("list of str", "# a maze\n[#.#, # top row\n ..#,\n #]\n"), "#.#|..#|#\n");
}

TEST(ParamFiles, MayHaveJsonsSurrogatePairs) {
  EXPECT_EQ(read_back("list of str", R"(["\ud83d\ude00", "\u00e9\uD834\uDD1E!", "\U0001F600"])"),
            "\U0001F600|\u00E9\U0001D11E!|\U0001F600\n");
}

}  // namespace
}  // namespace zermelo::test
