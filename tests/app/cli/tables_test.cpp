#include <gmock/gmock.h>

#include <filesystem>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Tables : public testing::Test {
 protected:
  json build(const std::string& words) { return json_from(split("build " + words + " -o " + path_, ' ')); }
  Ran with_table(const std::string& command, const std::string& words = "") {
    return zermelo(split(command + " " + path_ + (words.empty() ? "" : " " + words), ' '));
  }

  Files files_;
  std::string path_ = files_.file("t.ztb");
};

TEST_F(Tables, AreAcceptedWhereverAGameIs) {
  EXPECT_EQ(build("game-with-numbers -p cards=2 --all")["totals"]["positions"], 225);
  const std::string input = "2\n0\n1 4\n0 1\n1\n2 2\n3 0\n";
  EXPECT_EQ(zermelo({"run", path_}, input).out, zermelo({"run", "game-with-numbers", "-p", "cards=2"}, input).out);
  for (const char* command : {"table", "check"}) {
    const std::string rest =
        std::string("mine in bags(0..4,2), theirs in bags(0..4,2)") + (command[0] == 'c' ? " --claim distance<9" : "");
    EXPECT_EQ(with_table(command, rest).out,
              zermelo(split(command + (" game-with-numbers -p cards=2 " + rest), ' ')).out);
  }
  EXPECT_EQ(json_from({"solve", path_, "--totals", "--moves"}),
            json_from({"solve", "game-with-numbers", "-p", "cards=2", "--all", "--moves"}));
}

TEST_F(Tables, CarryTheirRootParamsAndFlags) {
  build("nim [1,1] --misere");
  EXPECT_EQ(json_from({"solve", path_})["outcome"], "win");
  EXPECT_EQ(with_table("solve", "--misere").code, 0);
  build("chomp -p cols=5");
  const std::string bytes = contents(path_);
  EXPECT_EQ(with_table("solve", "-p cols=5").code, 0);
  for (const char* flag : {"-p cols=6", "--misere", "--no-symmetry", "--all"}) {
    const Ran ran = with_table("solve", flag);
    EXPECT_EQ(ran.code, 2);
    EXPECT_THAT(ran.err, HasSubstr("conflicts"));
  }
  files_.write("renamed.game", zermelo({"games", "chomp"}).out);
  build(files_.file("renamed.game") + " -p rows=4 -p cols=5 [5,5,5,5] --threads 3 --memory 100M");
  EXPECT_TRUE(contents(path_) == bytes);
}

TEST_F(Tables, SayThatAPositionIsMissing) {
  build("kayles 20");
  EXPECT_EQ(json_from({"solve", path_, "4 + 5 + 20"})["grundy"], 1 ^ 4 ^ 1);
  const Ran ran = with_table("solve", "4 + 21");
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.err, HasSubstr("missing"));
  build("chomp");
  EXPECT_THAT(with_table("table", "cols in 6..7").err, HasSubstr("missing"));
}

TEST_F(Tables, DamageIsReportedAndNeverAnswered) {
  build("tic-tac-toe");
  const std::string good = contents(path_);
  std::vector<std::string> damaged{"", good.substr(0, 30), good.substr(0, good.size() / 2),
                                   good.substr(0, good.size() - 1), good + "x"};
  for (std::size_t at = 0; at < good.size(); at += at < 24 || at + 48 > good.size() ? 4 : 97)
    damaged.emplace_back(good)[at] ^= 1;
  for (const std::string& bytes : damaged) {
    files_.write("t.ztb", bytes);
    const Ran ran = with_table("solve");
    EXPECT_EQ(ran.code, 2);
    EXPECT_THAT(ran.err, HasSubstr("damaged"));
    EXPECT_EQ(with_table("verify").code, bytes.starts_with("ZERMTAB\n") ? 1 : 2);
  }
  files_.write("t.ztb", std::string(good).replace(8, 1, "\x02"));
  EXPECT_THAT(with_table("solve").err, HasSubstr("newer"));
}

TEST_F(Tables, AFullDiskOrAKillLeavesTheOldTableAndTheBuildResumes) {
  const std::string command = "$Z build connect -p cols=4 --no-symmetry -o ";
  ASSERT_EQ(shell(command + files_.file("fresh.ztb")).code, 0);
  build("tic-tac-toe");
  const std::string old = contents(path_);
  const Ran full = shell("ulimit -f 60; " + command + path_);  // the tiers fit, and the table does not
  EXPECT_EQ(full.code, 3);
  EXPECT_THAT(full.err, HasSubstr("disk"));
  EXPECT_TRUE(contents(path_) == old);
  std::filesystem::remove_all(path_ + ".work");
  for (const char* stage : {"found", "solved"}) {
    shell(command + path_ + " & until compgen -G '" + path_ + ".work/*." + stage +
          "' || ! kill -0 $!; do :; done; kill -9 $!; wait");
    EXPECT_TRUE(contents(path_) == old || contents(path_) == contents(files_.file("fresh.ztb")));
  }
  build("connect -p cols=4 --no-symmetry");
  EXPECT_TRUE(contents(path_) == contents(files_.file("fresh.ztb")));
}

TEST_F(Tables, NeverReplaceAnotherKindOfFile) {
  const std::string rules = files_.write("g.game", "state n: int = 1\nmove go if n: n = 0\n");
  EXPECT_EQ(zermelo({"build", rules, "-o", rules}).code, 2);
  EXPECT_THAT(contents(rules), HasSubstr("state"));
}

TEST_F(Tables, AFaultOrAScoringCycleIsShown) {
  const auto error_of = [&](const std::string& rules) {
    return zermelo({"build", files_.write("g.game", rules), "-o", path_}).err;
  };
  EXPECT_THAT(error_of("state n: 0..9 = 9\nmove go if n:\n    score 1\n    n = 4 if n == 2 else n - 1\n"),
              HasSubstr("4 -> 3 -> 2"));
  EXPECT_THAT(error_of("state n: int = 9\nmove go(k in 1..2): n = n - k + 0 // (n - 3)\nlose if n < 0\n"),
              HasSubstr("position: 3"));
  EXPECT_FALSE(std::filesystem::exists(path_));
}

TEST(Format1, TheFixturesStillOpenWhole) {
  const auto fixture = [](const char* name) { return source_path("tests/engines/table/format-1/") + name + ".ztb"; };
  EXPECT_EQ(json_from({"solve", fixture("tic-tac-toe"), "--totals"})["totals"]["positions"], 765);
  EXPECT_EQ(json_from({"solve", fixture("kayles"), "28"})["grundy"], 5);
  EXPECT_EQ(json_from({"solve", fixture("stupid-game")})["margin"], -1);
  EXPECT_EQ(json_from({"solve", fixture("domineering")})["outcome"], "win");
  for (const char* name : {"tic-tac-toe", "kayles", "stupid-game", "domineering"})
    EXPECT_EQ(json_from({"verify", fixture(name)})["sound"], true);
}

TEST(LargeGames, TotalsDoNotDependOnMemory) {
  const json ample = json_from({"solve", "game-with-numbers", "-p", "cards=9", "--all"});
  EXPECT_EQ(json_from({"solve", "game-with-numbers", "-p", "cards=9", "--all", "--memory", "16M"}), ample);
}

TEST(LargeGames, OneThatCannotFitIsRefusedWithAnEstimate) {
  const Ran ran = zermelo({"solve", "game-with-numbers", "-p", "cards=40", "--all", "--memory", "1G"});
  EXPECT_EQ(ran.code, 3);
  EXPECT_THAT(ran.err, HasSubstr("estimated"));
}

TEST(LargeGames, PruningAnswersWhatCannotBeSolvedWhole) {
  json_from({"solve", "connect", "-p", "cols=6"});  // the compiler would not fit, so this fills the cache
  const json found = json_from({"solve", "connect", "-p", "cols=6", "--memory", "40M"});  // 94,910,577 positions
  EXPECT_EQ(found["outcome"], "lose");
  EXPECT_EQ(found["distance"], 24);
  EXPECT_EQ(json_from({"solve", "quixo", "-p", "n=5", "--time-limit", "60",
                       "[[1,1,1,1,0],[0,0,0,1,0],[2,2,0,0,1],[0,2,0,0,0],[2,0,0,2,0]]"})["distance"],
            1);
}

}  // namespace

}  // namespace zermelo::test
