#include "engines/bulk/tier_files.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/digest.hpp"
#include "engines/table/bytes.hpp"

namespace zermelo::bulk {
namespace {

using namespace table;

constexpr std::uint32_t kBlockSize = 1 << 12;  // a merge holds a block of every file
constexpr std::size_t kBlocksForEachThread = 16;
// The version that last changed what these files mean. An unfinished build resumes in every later one.
constexpr const char* kTierFormat = "1.0.0";

}  // namespace

TierFiles::TierFiles(Context& context, const std::string& folder, const std::string& identity) : context_(context) {
  const std::string whole = fmt::format("{} {} {} {} {} {}", kTierFormat, identity, context.encoding.algebra().file_id,
                                        context.encoding.bags, context.tiering.signature(), context.cluster.size());
  stem_ = folder + "/" + digest(whole);
  while (codecs_.size() < context.workers.count()) codecs_.emplace_back(context.budget);
}

std::string TierFiles::path(Stage stage, TierId tier, std::size_t process) const {
  return fmt::format("{}-{:x}-{}.{}", stem_, tier, process, stage == Stage::Found ? "found" : "solved");
}

void TierFiles::save(Stage stage, TierId tier, std::size_t count, const Source& source,
                     const std::vector<TierId>& successors) {
  ByteWriter description;
  for (const TierId successor : successors) description.number(successor);
  EntryWriter writer(path(stage, tier, context_.cluster.process()), kBlockSize, description.bytes);
  std::vector<PackedBlock> blocks;
  for (std::size_t first = 0; first < count; first += blocks.size() * kBlockSize) {
    blocks.resize(std::min(kBlocksForEachThread * codecs_.size(), (count - first + kBlockSize - 1) / kBlockSize));
    context_.workers.run(blocks.size(), [&](std::size_t block, std::size_t worker) {
      Entries entries(context_.budget);
      source(first + block * kBlockSize, std::min(count, first + (block + 1) * kBlockSize), entries, worker);
      blocks[block] = codecs_[worker].pack(entries, BlockCodec::Effort::Quick);
    });
    for (const PackedBlock& block : blocks) writer.add(block);
  }
  writer.commit(AtomicFile::Durability::OnDisk);
}

std::optional<std::vector<TierId>> TierFiles::look_for(Stage stage, TierId tier) {
  std::optional<std::vector<TierId>> successors;
  const std::string name = path(stage, tier, context_.cluster.process());
  try {
    if (std::error_code ignored; std::filesystem::exists(name, ignored)) {
      const EntryFile file(name, EntryFile::Access::KeepOpen, context_.budget);
      for (std::size_t block = 0; block < file.block_count(); ++block) file.packed(block);
      successors.emplace();
      for (ByteReader reader(file.description()); reader.left() > 0;) successors->push_back(reader.number());
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::BadInput) throw;  // a damaged file is simply made again
  }
  if (context_.cluster.any(!successors)) return std::nullopt;
  has_found_any_ = true;
  return successors;
}

void TierFiles::load(Stage stage, TierId tier, const std::function<void(std::size_t, const Entries&)>& visit) {
  const EntryFile file(path(stage, tier, context_.cluster.process()), EntryFile::Access::KeepOpen, context_.budget);
  std::vector<Entries> blocks;
  while (blocks.size() < std::min(kBlocksForEachThread * codecs_.size(), file.block_count()))
    blocks.emplace_back(context_.budget);
  for (std::size_t first = 0; first < file.block_count(); first += blocks.size()) {
    const std::size_t count = std::min(blocks.size(), file.block_count() - first);
    context_.workers.run(count,
                         [&](std::size_t i, std::size_t worker) { file.read(first + i, codecs_[worker], blocks[i]); });
    for (std::size_t i = 0; i < count; ++i) visit((first + i) * file.block_size(), blocks[i]);
  }
}

}  // namespace zermelo::bulk
