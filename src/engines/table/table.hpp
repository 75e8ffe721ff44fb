#pragma once

#include "engines/game/value_encoding.hpp"
#include "engines/table/entry_file.hpp"

namespace zermelo::table {

/// All that decides a table's entries.
struct BuildSettings {
  std::string rules;
  std::vector<std::pair<std::string, std::string>> params;  // every one, as a literal
  std::optional<std::string> root;
  bool misere = false;
  bool no_symmetry = false;
  bool all = false;

  std::string bytes() const;
};

/// Why the positions of a symmetry class were taken to be alike. A file holds these numbers.
enum class Grounds : std::uint8_t {
  Unstated = 0,  // there are no classes, or the table is from a release that only sampled them
  Sound = 1,     // by a proof, or a check of every class
  Trusted = 2,
};

/// What a table says of itself.
struct Description {
  BuildSettings settings;
  ValueEncoding encoding;
  Totals totals;
  Grounds symmetry = Grounds::Unstated;

  std::string bytes() const;
};

/// A solved game on disk.
class Table {
 public:
  Table(const std::string& path, Budget& budget);

  const EntryFile& file() const { return file_; }
  const Description& description() const { return description_; }

 private:
  EntryFile file_;
  Description description_;
};

}  // namespace zermelo::table
