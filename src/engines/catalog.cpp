#include "engines/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/literal.hpp"
#include "base/platform/file.hpp"
#include "base/text.hpp"
#include "language/limits.hpp"
#include "language/syntax/heap_code.hpp"

namespace zermelo {
namespace {

std::string family_rules(const char* family, const char* type, const Datum& argument) {
  return fmt::format("param rule: {} = {}\nfamily {}(rule)\nassert n >= 0, \"a heap cannot be negative\"\n", type,
                     literal_text(argument), family);
}

const EmbeddedFile* find_bundled(std::string_view name) {
  const auto found = std::ranges::find(bundled_games(), name, &EmbeddedFile::name);
  return found == bundled_games().end() ? nullptr : &*found;
}

}  // namespace

RulesText bundled_rules(const std::string& name) {
  if (const EmbeddedFile* game = find_bundled(name)) return {name + ".game", std::string(game->source)};
  std::vector<std::string> names;
  for (const EmbeddedFile& game : bundled_games()) names.emplace_back(game.name);
  const std::string hint = suggest(name, names);
  throw bad_input(fmt::format("there is no file or bundled game called '{}'", abbreviate(name)))
      .hint(hint.empty() ? "'zermelo games' lists the bundled games" : hint);
}

RulesText find_rules(const std::string& game) {
  if (game.starts_with("subtract:")) {
    const Shape numbers{.kind = Shape::Kind::List, .items = {Shape()}};
    const std::string list = game.substr(game.find(':') + 1);
    const Datum set = read_literal(list.starts_with('[') ? list : "[" + list + "]", numbers, "subtract");
    return {game, family_rules("subtraction", "list of int", set)};
  }
  if (const std::string code = game.substr(game.find(':') + 1);
      game.starts_with("octal:") && lang::is_beyond_octal(code))
    return {game, fmt::format("family octal({})\nassert n >= 0, \"a heap cannot be negative\"\n",
                              literal_text(Datum::of(code)))};
  if (game.starts_with("octal:"))
    return {game, family_rules("octal", "str", Datum::of(game.substr(game.find(':') + 1)))};
  std::error_code ignored;
  const bool is_path = game.find_first_of("/.") != std::string::npos;
  if (is_path || (find_bundled(game) == nullptr && std::filesystem::exists(game, ignored))) {
    return {game, read_file(game, lang::kLargestRulesFile),
            std::filesystem::is_regular_file(game, ignored) ? game : ""};
  }
  if (find_bundled(game) == nullptr && std::filesystem::exists(game + ".game", ignored))
    return find_rules(game + ".game");
  return bundled_rules(game);
}

}  // namespace zermelo
