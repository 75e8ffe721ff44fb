#include "engines/heaps/checkpoint.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <bit>
#include <filesystem>

#include "base/digest.hpp"
#include "base/platform/atomic_file.hpp"
#include "base/platform/input_file.hpp"
#include "base/text.hpp"
#include "engines/game/search_checkpoint.hpp"

namespace zermelo::heaps {
namespace {

static_assert(std::endian::native == std::endian::little, "the file formats are little-endian");

struct Header {
  std::array<char, 8> magic = {'Z', 'E', 'R', 'M', 'S', 'E', 'Q', '\n'};
  std::uint32_t version = 1;
  std::uint32_t width = 0;
  std::array<std::uint64_t, 2> game = {};
  std::uint64_t count = 0;
  std::uint64_t values_checksum = 0;
  std::uint64_t checksum = 0;

  std::uint64_t own_checksum() const { return checksum_of(bytes_of(this, 1).substr(0, offsetof(Header, checksum))); }
};

}  // namespace

Checkpoint::Checkpoint(std::string path, const std::string& game) : path_(std::move(path)) {
  const XXH128_hash_t hash = XXH3_128bits(game.data(), game.size());
  game_ = {hash.low64, hash.high64};
}

void Checkpoint::load(Values& values, const HeapRule* rule) {
  if (std::error_code ignored; !std::filesystem::exists(path_, ignored)) return;
  const auto refusal = [&](const char* reason) { return checkpoint_refusal(path_, reason); };
  const InputFile file(path_);
  Header header;
  if (!file.read(0, &header, 1) || header.magic != Header().magic)
    throw refusal("is damaged, or is no checkpoint of a sequence");
  if (header.checksum != header.own_checksum()) throw refusal("is damaged");
  if (header.version != Header().version) throw refusal("is in a newer format");
  if (header.game != game_) throw refusal("is from another game");
  if (header.width == sizeof(Values::Wide)) values.widen();
  if (header.width != values.width() || header.count > file.size() ||
      file.size() != sizeof header + header.count * header.width)
    throw refusal("is damaged: it has the wrong length");
  values.reserve(header.count);
  const std::size_t bytes = header.count * header.width;
  if (!file.read(sizeof header, values.data<char>(), bytes) ||
      checksum_of({values.data<char>(), bytes}) != header.values_checksum)
    throw refusal("is damaged");
  for (std::uint64_t heap = 0; rule != nullptr && heap < header.count; ++heap) {
    if (values[heap] > rule->most_moves(heap)) throw refusal("is damaged: it has an impossible value");
  }
  values.set_size(saved_ = header.count);
}

void Checkpoint::save(const Values& values) {
  if (values.size() <= saved_) return;
  const auto start = std::chrono::steady_clock::now();
  const std::string_view bytes = bytes_of(values.data<char>(), values.size() * values.width());
  Header header{.width = static_cast<std::uint32_t>(values.width()),
                .game = game_,
                .count = values.size(),
                .values_checksum = checksum_of(bytes)};
  header.checksum = header.own_checksum();
  AtomicFile file(path_);
  file.write(bytes_of(&header, 1));
  file.write(bytes);
  file.commit();
  saved_ = values.size();
  const auto now = std::chrono::steady_clock::now();
  due_ = now + std::max<std::chrono::steady_clock::duration>(std::chrono::milliseconds(500), 20 * (now - start));
}

}  // namespace zermelo::heaps
