#pragma once

#include "engines/opening.hpp"

namespace zermelo::guess {

struct Export {
  std::string source;
  std::vector<std::string> laws;  // the descriptions of those that it answers by
};

/// The rules' `main` as one C++ file. With a `sweep`, which may be empty, it answers by laws; without, it searches.
/// Unless it `is_checked`, it trusts that the rules will not fault.
Export export_main(const OpenedGame& game, const std::optional<std::string>& sweep, Budget& budget,
                   bool is_checked = true);

}  // namespace zermelo::guess
