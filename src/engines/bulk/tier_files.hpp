#pragma once

#include "engines/bulk/context.hpp"
#include "engines/table/entry_file.hpp"

namespace zermelo::bulk {

using table::Entries;
using table::EntryFile;

/// The files of one attempt at a job: each tier's keys, and each solved tier's entries. A later run of the same job
/// finds them there and takes up where this one stopped. Nothing in them is used unless its checksums are right.
class TierFiles {
 public:
  enum class Stage { Found, Solved };
  /// Appends entries number `first` up to `end`.
  using Source = std::function<void(std::size_t first, std::size_t end, Entries& out, std::size_t worker)>;

  /// `identity` differs between jobs.
  TierFiles(Context& context, const std::string& folder, const std::string& identity);

  std::string path(Stage stage, TierId tier, std::size_t process) const;
  /// `successors` are the tiers to which this one's moves lead.
  void save(Stage stage, TierId tier, std::size_t count, const Source& source,
            const std::vector<TierId>& successors = {});
  /// The successors, if every process has a sound file for this tier.
  std::optional<std::vector<TierId>> look_for(Stage stage, TierId tier);
  /// Gives this process's entries a block at a time, in order, with the number of each block's first.
  void load(Stage stage, TierId tier, const std::function<void(std::size_t first, const Entries&)>& visit);

  bool has_found_any() const { return has_found_any_; }

 private:
  Context& context_;
  std::string stem_;
  std::deque<table::BlockCodec> codecs_;
  bool has_found_any_ = false;
};

}  // namespace zermelo::bulk
