#pragma once

#include <fstream>

#include "engines/bulk/evaluation.hpp"

namespace zermelo::bulk {

/// The moves inside the open tier, on disk, for outcomes in one process. A sweep reads them in order, and writes back
/// only those from an unsolved position to another. So each move is made and looked up once, and the files soon shrink.
class MoveFiles {
 public:
  /// Is given a position's best code so far, and whether it waits for a child. Returns whether it is now solved.
  using Settle = std::function<bool(std::uint32_t index, Code best, bool waits)>;

  /// Expands the whole tier. Nothing if the disk under `folder` has too little room; "" is the temporary folder.
  static std::optional<MoveFiles> write(Context& context, Evaluation& evaluation, const Column& column,
                                        const std::string& folder);

  /// Returns how many positions it solved.
  std::uint64_t sweep(const Column& column, const Settle& settle);

 private:
  /// One thread's. It is blocks of records, each of which is the position's index, its number of moves, two halves of
  /// its best code, and for each move the child's index << 1 | whether the mover moves again.
  struct File {
    std::fstream stream;
    std::vector<std::size_t> blocks = {};  // their lengths
    std::vector<std::uint32_t> records = {};

    void flush();
  };

  explicit MoveFiles(Context& context) : context_(&context) {}

  std::uint64_t sweep(File& file, const Column& column, const Settle& settle) const;

  Context* context_;
  std::vector<File> files_;
};

}  // namespace zermelo::bulk
