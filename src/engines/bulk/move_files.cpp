#include "engines/bulk/move_files.hpp"

#include <filesystem>
#include <numeric>

#include "engines/bulk/value_backup.hpp"

namespace zermelo::bulk {
namespace {

constexpr std::size_t kHeading = 4;
constexpr std::size_t kNumbersInABlock = 1 << 16;

void write_heading(std::uint32_t* record, std::uint32_t index, std::size_t moves, Code best) {
  record[0] = index;
  record[1] = static_cast<std::uint32_t>(moves);
  record[2] = static_cast<std::uint32_t>(best);
  record[3] = static_cast<std::uint32_t>(best >> 32);
}

std::streamsize bytes_in(std::size_t numbers) { return static_cast<std::streamsize>(numbers * sizeof(std::uint32_t)); }

/// Drops the solved positions, and the moves to them. Returns how many positions those are.
std::uint64_t thin_out(std::vector<std::uint32_t>& records, const Column& column, const MoveFiles::Settle& settle) {
  std::uint64_t solved = 0;
  std::uint32_t* out = records.data();
  for (const std::uint32_t *at = out, *const end = at + records.size(); at != end;) {
    const std::uint32_t index = at[0];
    const std::span moves(at + kHeading, at[1]);
    Code best = at[2] | Code{at[3]} << 32;
    at += kHeading + moves.size();
    std::size_t kept = 0;
    for (const std::uint32_t& move : moves) {
      constexpr std::ptrdiff_t kAhead = 48;
      if (end - &move > kAhead) column.prefetch(std::min<std::size_t>((&move)[kAhead] >> 1, column.size()));
      if (const Code child = column.get(move >> 1); child != kUnseen) {
        best = std::max(best, OutcomeAlgebra::before((move & 1) != 0 ? child : OutcomeAlgebra::opposite(child)));
      } else {
        out[kHeading + kept++] = move;
      }
    }
    if ((kept == 0 || best > OutcomeAlgebra::kDraw) && settle(index, best, kept > 0)) {
      ++solved;
      continue;
    }
    write_heading(out, index, kept, best);
    out += kHeading + kept;
  }
  records.resize(static_cast<std::size_t>(out - records.data()));
  return solved;
}

}  // namespace

void MoveFiles::File::flush() {
  if (records.empty()) return;
  stream.write(reinterpret_cast<const char*>(records.data()), bytes_in(records.size())).flush();
  blocks.push_back(records.size());
  records.clear();
}

std::optional<MoveFiles> MoveFiles::write(Context& context, Evaluation& evaluation, const Column& column,
                                          const std::string& folder) {
  if (context.cluster.size() > 1 || !context.encoding.algebra().survives_cycles || column.size() >= 1U << 31)
    return std::nullopt;
  MoveFiles made(context);
  std::deque<ValueBackup> backups;
  {
    // The files lose their names at once, so that nothing is left if the program is killed.
    const TemporaryFolder named(folder);
    std::error_code unknown;
    const auto room = static_cast<double>(std::filesystem::space(named.path(), unknown).available);
    const double wanted = (context.tiering.inner_moves() + kHeading) * static_cast<double>(bytes_in(column.size()));
    if (unknown || 2 * wanted > room) return std::nullopt;
    for (; backups.size() < context.workers.count(); backups.emplace_back(context)) {
      made.files_.push_back({std::fstream(named.file(std::to_string(backups.size())),
                                          std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary)});
    }
  }
  const auto are_sound = [&] {
    return std::ranges::all_of(made.files_, [](const File& file) { return file.stream.good(); });
  };
  Evaluation::Pass pass{.count = column.size(), .refer = true, .between = are_sound};
  pass.select = [](std::size_t first, std::size_t end, std::vector<std::uint32_t>& indices) {
    indices.resize(end - first);
    std::iota(indices.begin(), indices.end(), first);
  };
  pass.visit = [&](const Batch& batch, Code* codes, std::size_t worker) {
    std::vector<std::uint32_t>& records = made.files_[worker].records;
    for (std::size_t node = 0; node < batch.indices.size(); ++node) {
      const std::size_t start = records.size();
      records.resize(start + kHeading);
      backups[worker].for_each_child(batch, node, codes, [&](Code& code, bool again) {
        if (code < kReference) return;
        records.push_back(static_cast<std::uint32_t>(code << 1) | (again ? 1 : 0));
        code = ValueBackup::worst(again);
      });
      write_heading(&records[start], batch.indices[node], records.size() - start - kHeading,
                    backups[worker].fold(batch, node, codes));
    }
    if (records.size() >= kNumbersInABlock) made.files_[worker].flush();
  };
  if (!evaluation.run(pass)) return std::nullopt;
  for (File& file : made.files_) file.flush();
  return are_sound() ? std::optional(std::move(made)) : std::nullopt;
}

std::uint64_t MoveFiles::sweep(const Column& column, const Settle& settle) {
  std::atomic<std::uint64_t> solved = 0;
  context_->workers.run(files_.size(),
                        [&](std::size_t file, std::size_t) { solved += sweep(files_[file], column, settle); });
  context_->budget.advance(solved);
  return solved;
}

/// It writes over what it has read.
std::uint64_t MoveFiles::sweep(File& file, const Column& column, const Settle& settle) const {
  std::uint64_t solved = 0;
  std::streamoff read = 0;
  std::streamoff written = 0;
  for (const std::size_t length : std::exchange(file.blocks, {})) {
    context_->budget.poll();
    file.records.resize(length);
    if (!file.stream.seekg(read).read(reinterpret_cast<char*>(file.records.data()), bytes_in(length)))
      throw read_failure("a temporary file of moves");
    read += bytes_in(length);
    solved += thin_out(file.records, column, settle);
    file.stream.seekp(written);
    written += bytes_in(file.records.size());
    file.flush();
    if (!file.stream) throw write_failure("a temporary file of moves");
  }
  return solved;
}

}  // namespace zermelo::bulk
