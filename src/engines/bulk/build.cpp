#include "engines/bulk/build.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/digest.hpp"
#include "base/text.hpp"
#include "engines/table/merge.hpp"

namespace zermelo::bulk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPiecesForEachThread = 4;

/// The folder of one build's checkpoints. Only files that a build makes are ever removed from it.
class WorkFolder {
 public:
  explicit WorkFolder(const std::string& table) : path_(table + ".work") {
    const AtomicFile trial(table);  // a name that cannot be written is better known now than after the work
    std::error_code ignored;        // if it fails, so does the lock
    fs::create_directory(path_, ignored);
    lock_ = lock_file(path_ + "/lock", path_);
    if (!lock_) throw bad_input(fmt::format("another process is building {}", printable(table)));
  }
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder() {
    std::error_code ignored;
    fs::remove(path_ + "/lock", ignored);
    lock_ = Descriptor();        // NFS keeps an open file in its folder
    fs::remove(path_, ignored);  // if it is empty
  }

  void clear() const {
    std::error_code ignored;
    for (fs::directory_iterator entry(path_, ignored), end; entry != end; entry.increment(ignored)) {
      const fs::path name = entry->path().extension() == ".part" ? entry->path().stem() : entry->path().filename();
      if (name.extension() == ".found" || name.extension() == ".solved" || name.extension() == ".piece")
        fs::remove(entry->path(), ignored);
    }
  }

 private:
  std::string path_;
  Descriptor lock_;
};

/// Also waits for the first process to make the folder.
void check_agreement(const std::string& identity, const std::string& table, Cluster& cluster) {
  const Word job = checksum_of(ZERMELO_VERSION + identity);
  if (cluster.max(job) != cluster.min(job))
    throw bad_input("the ranks have different rules, params, flags or versions of Zermelo");
  if (std::error_code ignored; !fs::is_directory(table + ".work", ignored)) {
    throw bad_input(fmt::format("rank {} cannot see {}.work", cluster.process(), printable(table)))
        .hint("put the table on a shared file system");
  }
}

std::string piece_path(const std::string& table, std::size_t piece) {
  return fmt::format("{}.work/{}.piece", table, piece);
}

/// Returns how many there are.
std::size_t write_pieces(const std::vector<std::string>& files, const std::string& table, Cluster& cluster,
                         Budget& budget) {
  const Budget::Activity activity(budget, "writing the table");
  const std::size_t wanted =
      kPiecesForEachThread * cluster.sum(budget.threads());  // also waits for every process's files
  std::deque<table::EntryFile> sources;
  for (const std::string& file : files) sources.emplace_back(file, table::EntryFile::Access::Reopen, budget);
  const table::Merge merge(sources, wanted, budget);
  Workers(budget).run(merge.piece_count(), [&](std::size_t piece, std::size_t) {
    if (piece % cluster.size() == cluster.process()) merge.write_piece(piece, piece_path(table, piece));
  });
  return cluster.max(merge.piece_count());
}

}  // namespace

std::string checkpoint_identity(const Job& job, const table::BuildSettings& settings) {
  const bool checks_all =
      job.symmetry == SymmetryUse::Checked && job.rules.symmetry_count() > 0 && !job.rules.are_symmetries_proved();
  return settings.bytes() + (checks_all ? "checked" : "");
}

Built build_table(const Job& job, const table::BuildSettings& settings, const std::string& path, Cluster& cluster,
                  Budget& budget, const Choices& choices) {
  std::optional<WorkFolder> folder;
  if (cluster.process() == 0) folder.emplace(path);
  const std::string identity = checkpoint_identity(job, settings);
  check_agreement(identity, path, cluster);
  table::Description description{settings, {}, {}};
  if (merges_images(job.rules, job.symmetry))
    description.symmetry = job.symmetry == SymmetryUse::Trusted ? table::Grounds::Trusted : table::Grounds::Sound;
  std::vector<std::string> files;
  Built built;
  {
    const Solution solution(job, cluster, budget, Checkpoints{path + ".work", identity}, choices);
    description.encoding = solution.encoding();
    description.totals = built.totals = solution.totals();
    built.resumed = solution.has_resumed();
    files = solution.files();
  }
  const std::size_t pieces = write_pieces(files, path, cluster, budget);
  built.traffic = {cluster.sum(cluster.traffic.bytes), cluster.sum(cluster.traffic.messages), cluster.traffic.rounds};
  if (!folder) return built;
  table::EntryWriter writer(path, table::Merge::kBlockSize, description.bytes());
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    const table::EntryFile file(piece_path(path, piece), table::EntryFile::Access::KeepOpen, budget);
    for (std::size_t block = 0; block < file.block_count(); ++block) writer.add(file.packed(block));
    budget.poll();
  }
  built.bytes = writer.commit(AtomicFile::Durability::OnDisk);
  folder->clear();
  return built;
}

}  // namespace zermelo::bulk
