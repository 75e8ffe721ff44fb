#include "table/table.hpp"

#include "table/bytes.hpp"

namespace zermelo::table {

std::string Recipe::bytes() const {
  ByteWriter out;
  out.text(rules);
  out.number(params.size());
  for (const auto& [name, literal] : params) {
    out.text(name);
    out.text(literal);
  }
  out.text(root.value_or(""));
  for (const bool flag : {misere, no_symmetry, all}) out.number(flag ? 1 : 0);
  return out.bytes;
}

std::string Description::bytes() const {
  ByteWriter out{recipe.bytes()};
  out.number(static_cast<std::uint64_t>(reading.kind));
  out.number(reading.bags ? 1 : 0);
  for (const std::uint64_t count : {totals.win, totals.lose, totals.draw}) out.number(count);
  out.number(totals.longest ? static_cast<std::uint64_t>(*totals.longest + 2) : 0);
  return out.bytes;
}

Table::Table(const std::string& path, Budget& budget) : file_(path, EntryFile::Access::KeepOpen, budget) {
  ByteReader in(file_.description());
  auto& [recipe, reading, totals] = description_;
  recipe.rules = in.text();
  for (std::uint64_t count = in.number(); count > 0 && in.is_sound(); --count) {
    const std::string_view name = in.text();
    recipe.params.emplace_back(name, in.text());
  }
  if (const std::string_view root = in.text(); !root.empty()) recipe.root = root;
  for (bool* flag : {&recipe.misere, &recipe.no_symmetry, &recipe.all}) *flag = in.number() != 0;
  const std::uint64_t kind = in.number();
  reading = {static_cast<Reading::Kind>(kind), in.number() != 0};
  for (std::uint64_t* count : {&totals.win, &totals.lose, &totals.draw}) totals.positions += * count = in.number();
  if (const std::uint64_t longest = in.number(); longest != 0) totals.longest = static_cast<std::int64_t>(longest - 2);
  if (!in.is_done() || kind > static_cast<std::uint64_t>(Reading::Kind::Margin) || totals.positions != file_.count() ||
      (!recipe.root && !recipe.all)) {
    throw Damage(path, "its description makes no sense");
  }
}

}  // namespace zermelo::table
