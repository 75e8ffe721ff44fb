#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Sequence, AProofTakesExactlyTheValuesThatTheTheoremAsks) {
  // Kayles: 2 * (71 + 12) + 2.
  EXPECT_EQ(json_from({"sequence", "octal:0.77", "--count", "168"})["proof"],
            json::parse(R"({"by":"the Guy-Smith theorem","values":168})"));
  EXPECT_EQ(json_from({"sequence", "octal:0.77", "--count", "167"})["proved"], false);
}

TEST(Sequence, ACountPastTheProofIsAnsweredByThePeriod) {
  const json found = json_from({"sequence", "subtract:1,2", "--count", "10**18"});
  EXPECT_EQ(found["last"], 0);
  EXPECT_EQ(found["zero_count"], 333'333'333'333'333'334);
}

TEST(Sequence, GrundysGameHasItsPublishedZeros) {
  const json found = json_from({"sequence", "grundys-game", "--count", "100000"});  // OEIS A036685
  EXPECT_EQ(found["zero_count"], 42);
  EXPECT_EQ(found["zeros"].back(), 1222);
  EXPECT_EQ(found["period"], nullptr);
}

TEST(Sequence, APeriodOfOrdinaryRulesIsOnlyObservedAndNeverUsed) {
  const json found = json_from({"sequence", "kayles", "--count", "300"});
  EXPECT_EQ(found["period"], 12);
  EXPECT_EQ(found["preperiod"], 71);
  EXPECT_EQ(found["proved"], false);
  EXPECT_THAT(zermelo({"solve", "kayles", "10**18", "--memory", "100M"}).err, HasSubstr("limit"));
  const Files files;
  const std::string game = files.write("g.game", "family subtraction([1])\nmove leap if n == 5000: n = 0\n");
  EXPECT_EQ(json_from({"sequence", game})["proved"], false);
  EXPECT_EQ(json_from({"solve", game, "5000"})["grundy"], 2);
}

TEST(Sequence, StreamsValuesAndBFiles) {
  EXPECT_EQ(zermelo({"sequence", "dawsons-chess", "--count", "6", "--values"}).out, "0\n1\n1\n2\n0\n3\n");
  EXPECT_EQ(zermelo({"sequence", "officers", "--count", "4", "--values", "--format", "bfile"}).out,
            "0 0\n1 0\n2 1\n3 2\n");
  EXPECT_EQ(json_from({"sequence", "subtract:2", "--count", "41", "--values"})["values"].at(38), 1);
}

TEST(Sequence, BadGamesNameTheCause) {
  const std::pair<const char*, const char*> cases[] = {{"octal:0.G", "G"},
                                                       {"octal:3.7", "4."},
                                                       {"subtract:", "empty"},
                                                       {"subtract:0,1", "0"},
                                                       {"subtract:-2", "-2"},
                                                       {"wythoff", "one integer"},
                                                       {"octal:0.7 --misere", "no Grundy"}};
  for (const auto& [words, cause] : cases) {
    const Ran ran = zermelo(split(std::string("sequence ") + words, ' '));
    EXPECT_EQ(ran.code, 2) << words;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

TEST(HugeHeaps, AWinningMoveInASumLeadsToALoss) {
  for (const char* game : {"octal:0.77", "dawsons-kayles", "octal:4.12", "subtract:1,3,4"}) {
    const json found = json_from({"solve", game, "10**18 + 999999999999999989 + 13"});
    ASSERT_EQ(found["outcome"], "win") << game;
    for (const json& move : found["best"]) EXPECT_EQ(json_from({"solve", game, move["position"]})["grundy"], 0);
    EXPECT_THAT(zermelo({"solve", game, "10**18"}).out, HasSubstr("Best play"));
  }
}

TEST(HugeHeaps, MovesAreNamedAsTheRulesNameThem) {
  for (const char* game : {"octal:0.137", "grundys-game", "octal:4.304"}) {
    const json all = json_from({"solve", game, "9 + 24", "--moves"})["best"];
    const json some = json_from({"solve", game, "9 + 24"})["best"];
    ASSERT_FALSE(some.empty());
    for (const json& move : some) {
      EXPECT_TRUE(std::ranges::any_of(all, [&](const json& other) {
        return other["move"] == move["move"] && other["position"] == move["position"];
      })) << move;
    }
  }
}

TEST(HugeHeaps, TablesPatternsAndMainUseTheProof) {
  EXPECT_EQ(json_from({"table", "octal:0.77", "n in [10**18]", "--show", "grundy"})["rows"][0]["grundy"],
            1);  // 10^18 = 4 mod 12
  EXPECT_EQ(zermelo({"run", "happy-face"}, "Bruce 1 2 3 2 1 1000000000000000000 1 999999999999999999").out,
            "Sad Arthur\nHappy Bruce\n");
  const json law = json_from({"pattern", "dawsons-kayles", "n in 0..9"})["laws"].at(0);
  EXPECT_EQ(law["status"], "proved");
  EXPECT_EQ(zermelo({"check", "dawsons-kayles", "n in list(0..300) + list(10**18..10**18 + 99)", "--claim",
                     "outcome == (" + law["formula"].get<std::string>() + ")"})
                .code,
            0);
}

TEST(HugeHeaps, MainFoldsByThePeriodExactly) {
  const Files files;
  const std::string game = files.write("g.game",
                                       "family octal('0.77')\nmain:\n    for start in [0, 2 ** 32 - 500, 10 ** 18]:\n"
                                       "        print(all(grundy(n) == [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][n % 12] "
                                       "for n in start + 71..start + 999), grundy(70))\n");
  EXPECT_EQ(zermelo({"run", game}).out, "True 6\nTrue 6\nTrue 6\n");
}

TEST(HugeHeaps, WithoutAPeriodTheyAreRefused) {
  const Ran ran = zermelo({"solve", "grundys-game", "10**18"});
  EXPECT_EQ(ran.code, 3);
  EXPECT_THAT(ran.err, HasSubstr("out of reach"));
  EXPECT_EQ(json_from({"solve", "subtract:100000000000000000", "10**18"})["distance"], 10);
}

TEST(Checkpoint, AKilledRunResumesWithTheSameResult) {
  const Files files;
  const std::string path = files.file("c");
  EXPECT_EQ(shell("$Z sequence octal:0.56 --count 10**18 --values --checkpoint " + path + " >/dev/null & until [ -e " +
                  path + " ]; do :; done; kill -9 $!; wait $!")
                .code,
            137);
  const json whole = json_from({"sequence", "octal:0.56"});
  EXPECT_EQ(json_from({"sequence", "octal:0.56", "--count", "200000", "--checkpoint", path})["period"], nullptr);
  for (int again = 0; again < 2; ++again) EXPECT_EQ(json_from({"sequence", "octal:0.56", "--checkpoint", path}), whole);
  json_from({"sequence", "kayles", "--count", "50", "--checkpoint", files.file("k")});
  EXPECT_EQ(json_from({"sequence", "kayles", "--count", "200", "--values", "--checkpoint", files.file("k")}),
            json_from({"sequence", "kayles", "--count", "200", "--values"}));
}

TEST(Checkpoint, ADamagedOrForeignOneIsRefusedAndKept) {
  const Files files;
  json_from({"sequence", "officers", "--count", "500", "--checkpoint", files.file("c")});
  const std::string good = contents(files.file("c"));
  EXPECT_THAT(zermelo({"sequence", "octal:0.16", "--checkpoint", files.file("c")}).err, HasSubstr("another game"));
  std::vector<std::string> damaged{"", good.substr(0, 20), good.substr(0, good.size() - 2), good + "xx"};
  for (std::size_t at = 0; at < good.size(); at += at < 60 ? 4 : 301) damaged.emplace_back(good)[at] ^= 1;
  for (const std::string& bytes : damaged) {
    const Ran ran = zermelo({"sequence", "officers", "--count", "900", "--checkpoint", files.write("c", bytes)});
    EXPECT_EQ(ran.code, 2);
    EXPECT_THAT(ran.err, HasSubstr("damaged"));
    EXPECT_EQ(contents(files.file("c")), bytes);
  }
}

}  // namespace

}  // namespace zermelo::test
