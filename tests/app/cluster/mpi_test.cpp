#include <gmock/gmock.h>

#include <filesystem>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

/// All traffic stays on loopback and in shared memory. Open MPI keeps memory until it exits.
const std::string kSetUp =
    "export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader "
    "OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_mpi_yield_when_idle=1 "
    "OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none HWLOC_COMPONENTS=-gl "
    "ASAN_OPTIONS=detect_leaks=0; M=$Z-mpi; ";

class Mpi : public testing::Test {
 protected:
  Ran in_folder(const std::string& script) const { return shell("cd '" + files.path() + "'; " + kSetUp + script); }
  std::string bytes(const std::string& name) const { return contents(files.file(name)); }

  /// An older table must outlive the failure, and there must be just one message.
  void expect_failure(const std::string& launch, int code, const std::string& message) const {
    files.write("t.ztb", "older");
    const Ran ran = in_folder("mpirun " + launch);
    EXPECT_EQ(ran.code, code);
    EXPECT_THAT(ran.err, HasSubstr(message));
    EXPECT_EQ(ran.err.find("error: "), ran.err.rfind("error: ")) << ran.err;
    EXPECT_EQ(bytes("t.ztb"), "older");
  }

  Files files;
};

class MpiGames : public Mpi, public testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(MpiGames, AnyNumberOfRanksGivesTheSameTable) {
  const std::string job = std::string(" build ") + GetParam().second + " --json";
  const nlohmann::json alone = nlohmann::json::parse(in_folder("$Z" + job + " -o alone.ztb").out);
  for (const std::string launch : {"-n 1 $M", "-n 2 $M", "-n 3 $M"}) {
    std::string script = "rm -f t.ztb; mpirun " + launch;
    const Ran ran = in_folder(script += job + (launch[3] == '2' ? " --threads 2 -o t.ztb" : " -o t.ztb"));
    ASSERT_EQ(ran.code, 0) << ran.err;
    EXPECT_EQ(nlohmann::json::parse(ran.out)["totals"], alone["totals"]);
    EXPECT_TRUE(bytes("t.ztb") == bytes("alone.ztb")) << launch;
    EXPECT_FALSE(std::filesystem::exists(files.file("t.ztb.work")));
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, MpiGames,
                         testing::Values(std::pair("AcyclicDense", "connect -p cols=4"),
                                         std::pair("AcyclicHashed", "connect -p rows=3 -p cols=6 -p k=3"),
                                         std::pair("CyclesDense", "game-with-numbers -p cards=6 --all"),
                                         std::pair("CyclesHashed", "l-game"),
                                         std::pair("ScoringDense", "dots-and-boxes"),
                                         std::pair("ScoringHashed", "stupid-game -p n=21"),
                                         std::pair("Grundy", "kayles 90 + 7")),
                         [](const auto& entry) { return entry.param.first; });

TEST_F(Mpi, ResumesAfterARankIsKilled) {
  const std::string job = " build connect --no-symmetry --json -o ";
  files.write("t.ztb", "older");
  files.write("rank", "echo $$ > pid$OMPI_COMM_WORLD_RANK; exec \"$@\"");
  const std::string launch = "mpirun -n 2 sh rank $M" + job + "t.ztb";
  const Ran killed = in_folder(
      launch +
      " & until compgen -G 't.ztb.work/*-1.solved' || ! kill -0 $!; do sleep 0.01; done; kill -9 $(cat pid1); wait $!");
  ASSERT_NE(killed.code, 0);
  EXPECT_EQ(bytes("t.ztb"), "older");
  EXPECT_EQ(nlohmann::json::parse(in_folder(launch).out)["resumed"], true);
  in_folder("$Z" + job + "alone.ztb");
  EXPECT_TRUE(bytes("t.ztb") == bytes("alone.ztb"));
}

TEST_F(Mpi, AFaultAtOnePositionEndsEveryRank) {
  files.write("t.game",
              "state x: int = 300\nstate y: int = 300\nmove left if x > 0: x -= 1\nmove down if y > 0:\n    assert (x, "
              "y) != (299, 7), 'rare'\n    y -= 1\n");
  expect_failure("-n 3 $M build t.game -o t.ztb", 2, "position: 299 7");
}

TEST_F(Mpi, ALimitOnOneRankEndsEveryRank) {
  expect_failure("-n 2 $M build connect -o t.ztb : -n 1 $M build connect -o t.ztb --memory 8M", 3, "rank: 2 of 3");
}

TEST_F(Mpi, ARankInAnEndlessLoopDoesNotHoldUpTheOthers) {
  files.write("t.game", "state n: int = 1\nmove spin:\n    while n > 0: n = n % 5 + 1\n");
  expect_failure("-n 1 $M build t.game -o t.ztb : -n 1 $M build t.game -o t.ztb --time-limit 1", 3, "time limit");
}

TEST_F(Mpi, RanksThatDisagreeOrShareNoFolderAreRefused) {
  expect_failure("-n 1 $M build nim [3] -o t.ztb : -n 1 $M build nim [4] -o t.ztb", 2, "different rules");
  expect_failure("-n 1 $M build nim [3] -o t.ztb : -n 1 $M build nim [3] -o u.ztb", 2, "shared file system");
  expect_failure("-n 3 $M solve nim", 2, "there is no command 'solve'");
}

TEST_F(Mpi, ThePlainProgramDoesNotLinkIt) {
  EXPECT_THAT(in_folder("ldd $M").out, HasSubstr("libmpi"));
  EXPECT_THAT(in_folder("ldd $Z").out, testing::Not(HasSubstr("libmpi")));
}

}  // namespace

}  // namespace zermelo::test
