#include "engines/table/frames.hpp"

#include <zstd.h>

namespace zermelo::table {

struct Frames::Contexts {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer{nullptr, ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker{nullptr, ZSTD_freeDCtx};
};

Frames::Frames() : contexts_(std::make_unique<Contexts>()) {}
Frames::~Frames() = default;

void Frames::append(std::string_view plain, int level, std::string& out) {
  if (!contexts_->packer) contexts_->packer.reset(ZSTD_createCCtx());
  if (!contexts_->packer) throw std::bad_alloc();
  const std::size_t start = out.size();
  out.resize(start + ZSTD_compressBound(plain.size()));
  const std::size_t size =
      ZSTD_compressCCtx(contexts_->packer.get(), &out[start], out.size() - start, plain.data(), plain.size(), level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  out.resize(start + size);
}

std::optional<std::string_view> Frames::next(std::string_view& bytes, Buffer<char>& room) {
  const std::size_t packed = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
  const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (ZSTD_isError(packed) != 0 || size == 0 || size > kLargest) return std::nullopt;
  if (!contexts_->unpacker) contexts_->unpacker.reset(ZSTD_createDCtx());
  if (!contexts_->unpacker) throw std::bad_alloc();
  room.reserve(size);
  if (ZSTD_decompressDCtx(contexts_->unpacker.get(), room.data(), size, bytes.data(), packed) != size)
    return std::nullopt;
  bytes.remove_prefix(packed);
  return std::string_view(room.data(), size);
}

}  // namespace zermelo::table
