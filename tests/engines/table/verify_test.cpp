#include "engines/table/verify.hpp"

#include <gmock/gmock.h>

#include <random>

#include "engines/table/merge.hpp"
#include "support/loaded.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

/// Verifies a table whose entries were changed, and whose checksums are right.
std::string fault_after(const std::string& rules, const std::function<void(table::Entries&, Loaded&)>& change) {
  const Files files;
  EXPECT_EQ(zermelo({"build", files.write("g.game", rules), "-o", files.file("t.ztb")}).code, 0);
  Loaded loaded(rules);
  const table::Table good(files.file("t.ztb"), loaded.budget);
  table::BlockCodec codec(loaded.budget);
  table::Entries entries(loaded.budget);
  good.file().read(0, codec, entries);
  change(entries, loaded);
  table::Description description = good.description();
  description.totals = {};
  for (const std::uint64_t stored : entries.values)
    tally(description.totals, description.encoding.algebra().value_of(stored));
  table::EntryWriter writer(files.file("t.ztb"), table::Merge::kBlockSize, description.bytes());
  writer.add(codec.pack(entries, table::BlockCodec::Effort::Quick));
  writer.commit(AtomicFile::Durability::Cached);
  const Ran ran = zermelo({"verify", files.file("t.ztb")});
  EXPECT_EQ(ran.code, ran.err.empty() ? 0 : 1);
  return ran.err;
}

TEST(Verify, CatchesAnyOneWrongValue) {
  for (const std::string& rules : {bundled("chopsticks"), bundled("chomp"), bundled("dots-and-boxes"),
                                   std::string("state n: int = 30\nmove cut(k in 0..n - 2): split k, n - 2 - k\n")}) {
    EXPECT_EQ(fault_after(rules, [](table::Entries&, Loaded&) {}), "");
    for (std::size_t i = 0; i < 4; ++i) {
      EXPECT_THAT(fault_after(rules, [&](table::Entries& entries,
                                         Loaded&) { entries.values[i * (entries.size() - 1) / 3] += 1 + i % 2; }),
                  HasSubstr("its moves give"));
    }
  }
}

TEST(Verify, CatchesWinsThatOnlyAgreeWithEachOtherRoundACycle) {
  const auto pretend = [](table::Entries& entries, Loaded&) {
    entries.values[0] = 2 * 5 + 2;
    entries.values[1] = 2 * 4 + 1;
  };
  EXPECT_THAT(fault_after("state n: 0..1 = 0\nmove flip: n = 1 - n\n", pretend),
              HasSubstr("lose in 4, but its moves give lose in 6"));
}

TEST(Verify, CatchesAMissingPositionAndOneThatIsNone) {
  const auto drop_first = [](table::Entries& entries, Loaded& loaded) {
    table::Entries rest(loaded.budget);
    for (std::size_t i = 1; i < entries.size(); ++i) rest.push_back(entries.keys[i], entries.values[i]);
    entries = std::move(rest);
  };
  EXPECT_THAT(fault_after(bundled("chomp"), drop_first), HasSubstr("[1, 0, 0, 0] is missing"));
  for (const char* game : {"chomp", "stupid-game", "domineering"}) {
    const auto add_junk = [](table::Entries& entries, Loaded&) {
      entries.push_back(Key{zr::kLongKey + 40,
                            ~Word{0},
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7,
                            7},
                        1);
    };
    EXPECT_THAT(fault_after(bundled(game), add_junk), HasSubstr("no position"));
  }
}

TEST(Merge, ItsBlocksDoNotDependOnHowItIsCut) {
  const Files files;
  Budget budget;
  table::BlockCodec codec(budget);
  std::mt19937_64 random(3);
  std::vector<std::vector<Key>> keys(3);
  std::vector<Key> all;
  for (Word i = 0; i < 70'000; ++i)
    all.push_back(i < 50'000 ? Key{i * 9 + random() % 9} : Key{zr::kLongKey + 2, i / 5, i * 7});
  for (const Key& key : all) keys[random() % 3].push_back(key);
  std::deque<table::EntryFile> sources;
  for (const std::vector<Key>& own : keys) {
    const std::string path = files.file(std::to_string(sources.size()));
    table::EntryWriter writer(path, 100, "");
    for (std::size_t first = 0; first < own.size(); first += 100) {
      table::Entries block(budget);
      for (std::size_t i = first; i < std::min(own.size(), first + 100); ++i)
        block.push_back(own[i], own[i].back() % 1000);
      writer.add(codec.pack(block, table::BlockCodec::Effort::Quick));
    }
    writer.commit(AtomicFile::Durability::Cached);
    sources.emplace_back(path, table::EntryFile::Access::Reopen, budget);
  }
  for (const std::size_t pieces : {1, 2, 11}) {
    const table::Merge merge(sources, pieces, budget);
    ASSERT_EQ(merge.piece_count(), pieces);
    std::size_t next = 0;
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      merge.write_piece(piece, files.file("piece"));
      const table::EntryFile file(files.file("piece"), table::EntryFile::Access::KeepOpen, budget);
      table::Entries block(budget);
      for (std::size_t number = 0; number < file.block_count(); ++number) {
        ASSERT_EQ(next % table::Merge::kBlockSize, 0);
        file.read(number, codec, block);
        for (std::size_t i = 0; i < block.size(); ++i, ++next)
          ASSERT_TRUE(block.keys[i] == KeyView(all[next]) && block.values[i] == all[next].back() % 1000);
      }
    }
    EXPECT_EQ(next, all.size());
  }
}

}  // namespace

}  // namespace zermelo::test
