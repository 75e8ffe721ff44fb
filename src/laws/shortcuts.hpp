#pragma once

#include <deque>

#include "laws/law_finder.hpp"

namespace zermelo::guess {

/// Laws as `main` takes them in place of its queries. Each was read into a program of its own, so it is read again.
class Shortcuts {
 public:
  enum class Use : std::uint8_t { ToSaveBuildingLists, Always, EvenForLongNumbers };

  Shortcuts(lang::Program& program, const std::vector<const FoundLaw*>& laws, Use use);
  Shortcuts(const Shortcuts&) = delete;
  Shortcuts& operator=(const Shortcuts&) = delete;

  const std::map<Query, lower::Shortcut>& by_query() const { return by_query_; }

 private:
  std::deque<lang::Function> functions_;
  std::map<Query, lower::Shortcut> by_query_;
};

}  // namespace zermelo::guess
