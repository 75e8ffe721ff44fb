#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/embedded.hpp"

namespace zermelo {

/// The files of games/, by name. The build embeds them.
std::span<const EmbeddedFile> bundled_games();

/// A game's rules, and what errors call them.
struct RulesText {
  std::string name;
  std::string text;
  std::string path = {};  // if they are from a file
};

RulesText bundled_rules(const std::string& name);

/// The rules that a GAME argument stands for: a path, a bundled game's name, "subtract:1,3,7" or "octal:0.77".
RulesText find_rules(const std::string& game);

}  // namespace zermelo
