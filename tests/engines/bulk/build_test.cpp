#include <gmock/gmock.h>

#include <barrier>
#include <filesystem>
#include <thread>

#include "base/platform/atomic_file.hpp"
#include "base/workers.hpp"
#include "engines/search/engine.hpp"
#include "engines/table/verify.hpp"
#include "engines/tables.hpp"
#include "support/loaded.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

/// Its measures are monotone but for one move, which random games seldom find.
constexpr const char* kTrapdoor = R"(
state x: 0..90 = 90
state y: 0..90 = 90
move left(k in 1..2) if k <= x: x -= k
move down(k in [1, 3]) if k <= y: y -= k
move up if x == 88 and y == 2: x, y = 89, 40
)";
/// More distinct values than a byte can number.
constexpr const char* kLongPath =
    "state n: 0..1500 = 1500\nstate side: 0..2 = 0\nmove on if n > 0: n -= 1\nmove round if n % 50 == 9: side = (side "
    "+ 1) % 3\n";

struct Case {
  const char* name;
  std::string rules;
  std::vector<compile::ParamSetting> params = {};
  std::string root = {};
  bool all = false;
};

std::vector<Case> cases() {
  return {{"Layers", bundled("connect"), {{"rows", "3"}, {"cols", "4"}, {"k", "3"}}},
          {"TiersWithCycles", bundled("quixo"), {{"n", "3"}}},
          {"AllPositions", bundled("game-with-numbers"), {{"cards", "5"}}, "", true},
          {"Margins", bundled("kalah"), {{"pits", "2"}, {"seeds", "6"}}},
          {"LongKeys", bundled("stupid-game"), {{"n", "21"}}},
          {"GrundyParts", bundled("kayles"), {}, "90 + 7"},
          {"BagsOfParts", bundled("domineering"), {{"rows", "3"}}},
          {"AWrongGuessAtTiers", kTrapdoor},
          {"ManyValues", kLongPath}};
}

class Build : public testing::TestWithParam<Case> {};

TEST_P(Build, EveryMethodGivesTheSameSoundTable) {
  const Case& game = GetParam();
  const Files files;
  std::string first;
  for (unsigned way = 0; way < 5; ++way) {
    Loaded loaded(game.rules, {game.params}, {.threads = 1 + way % 3});
    const bulk::Job job{*loaded.game, SymmetryUse::Checked, loaded.position(game.root), game.all};
    bulk::Cluster alone;
    const std::string path = files.file("t.ztb");
    const Totals totals = bulk::build_table(job, settings_of(loaded.model, job, true), path, alone, loaded.budget,
                                            {way % 2 == 0, way / 2 == 1})
                              .totals;
    EXPECT_FALSE(std::filesystem::exists(path + ".work"));
    if (way > 0) {
      EXPECT_TRUE(contents(path) == first) << way;
      continue;
    }
    first = contents(path);
    const table::Table table(path, loaded.budget);
    EXPECT_EQ(table::find_fault(table, *loaded.game, job.root, loaded.budget), std::nullopt);
    CanonicalGame read(*loaded.game, table.description().encoding, SymmetryUse::Checked, loaded.budget);
    Buffer<Word> roots(loaded.budget);
    if (game.all) read.append_numbered(0, loaded.game->numbering()->count(), roots);
    for (const Key& key : read.keys_of(job.root)) roots.append(key);
    const std::unique_ptr<Engine> simple = make_engine(table.description().encoding.kind, read.game(), loaded.budget);
    simple->solve_all(KeyRun({roots.data(), roots.size()}));
    EXPECT_EQ(totals, simple->totals());
  }
}

/// Threads that stand in for processes.
class Member : public bulk::Cluster {
 public:
  struct Meeting {
    explicit Meeting(std::size_t size) : barrier(static_cast<std::ptrdiff_t>(size)), sent(size), said(size) {}

    std::barrier<> barrier;
    std::vector<const std::vector<Buffer<Word>>*> sent;
    std::vector<std::vector<Word>> said;
  };

  Member(Meeting& meeting, std::size_t process) : meeting_(meeting), process_(process) {}

  std::size_t size() const override { return meeting_.sent.size(); }
  std::size_t process() const override { return process_; }
  void exchange(const std::vector<Buffer<Word>>& out, std::vector<Buffer<Word>>& in) override {
    meeting_.sent[process_] = &out;
    meeting_.barrier.arrive_and_wait();
    for (std::size_t other = 0; other < size(); ++other) {
      in[other].clear();
      if (other != process_) in[other].append((*meeting_.sent[other])[process_]);
    }
    meeting_.barrier.arrive_and_wait();
  }
  std::vector<Word> gather(const std::vector<Word>& words) override {
    meeting_.said[process_] = words;
    meeting_.barrier.arrive_and_wait();
    std::vector<Word> all;
    for (const std::vector<Word>& some : meeting_.said) all.insert(all.end(), some.begin(), some.end());
    meeting_.barrier.arrive_and_wait();
    return all;
  }

 private:
  Meeting& meeting_;
  std::size_t process_;
};

TEST_P(Build, SeveralOwnersGiveTheSameTable) {
  const Case& game = GetParam();
  const Files files;
  for (const std::size_t size : {1, 2, 3}) {
    Member::Meeting meeting(size);
    const std::string path = files.file(std::to_string(size));
    std::vector<std::jthread> members;
    for (std::size_t process = 0; process < size; ++process) {
      members.emplace_back([&, process] {
        Loaded loaded(game.rules, {game.params}, {.threads = 1});
        const bulk::Job job{*loaded.game, SymmetryUse::Checked, loaded.position(game.root), game.all};
        Member member(meeting, process);
        bulk::build_table(job, settings_of(loaded.model, job, true), path, member, loaded.budget, {size == 2});
      });
    }
    members.clear();
    EXPECT_TRUE(contents(path) == contents(files.file("1"))) << size;
  }
}

TEST(Checkpoints, ThoseOfATrustedSymmetryResumeOnlyIfItIsProved) {
  for (const auto& [name, is_proved] : {std::pair("tic-tac-toe", true), std::pair("domineering", false)}) {
    Loaded loaded(bundled(name));
    const bulk::Job trusting{*loaded.game, SymmetryUse::Trusted, loaded.position()};
    const bulk::Job checking{*loaded.game, SymmetryUse::Checked, loaded.position()};
    const table::BuildSettings settings = settings_of(loaded.model, trusting, true);
    const Files files;
    const std::string path = files.file("t.ztb");
    std::filesystem::create_directory(path + ".work");
    bulk::Cluster alone;
    const bulk::Solution earlier(trusting, alone, loaded.budget,
                                 bulk::Checkpoints{path + ".work", bulk::checkpoint_identity(trusting, settings)});
    EXPECT_EQ(bulk::build_table(checking, settings, path, alone, loaded.budget).resumed, is_proved) << name;
  }
}

/// Leaves the checkpoints of a whole run, takes away or damages some, and builds from what is left.
TEST_P(Build, ResumesFromAnyCheckpoints) {
  const Case& game = GetParam();
  Loaded loaded(game.rules, {game.params});
  const bulk::Job job{*loaded.game, SymmetryUse::Checked, loaded.position(game.root), game.all};
  const table::BuildSettings settings = settings_of(loaded.model, job, true);
  const Files files;
  bulk::Cluster alone;
  bulk::build_table(job, settings, files.file("fresh.ztb"), alone, loaded.budget);
  for (unsigned way = 0; way < 3; ++way) {
    const bulk::Choices choices{way == 0};
    const std::string path = files.file("t.ztb");
    std::filesystem::create_directory(path + ".work");
    const bulk::Solution earlier(job, alone, loaded.budget,
                                 bulk::Checkpoints{path + ".work", bulk::checkpoint_identity(job, settings)}, choices);
    const std::vector<std::string> solved = earlier.files();
    for (std::size_t i = 0; i < solved.size(); ++i) {
      const std::string found = std::filesystem::path(solved[i]).replace_extension(".found");
      if (way == 2 || i < solved.size() / 2) std::filesystem::remove(solved[i]);
      if (way == 2 && i > solved.size() / 2) std::filesystem::remove(found);
      if (way < 2 && i > 0 && i + 2 == solved.size())
        replace_file(solved[i], contents(solved[i]).replace(30, 1, "\x7F"));
    }
    EXPECT_TRUE(bulk::build_table(job, settings, path, alone, loaded.budget, choices).resumed);
    EXPECT_TRUE(contents(path) == contents(files.file("fresh.ztb"))) << way;
  }
}

INSTANTIATE_TEST_SUITE_P(Games, Build, testing::ValuesIn(cases()), [](const auto& entry) { return entry.param.name; });

}  // namespace

}  // namespace zermelo::test
