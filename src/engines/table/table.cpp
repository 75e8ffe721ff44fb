#include "engines/table/table.hpp"

#include "engines/table/bytes.hpp"

namespace zermelo::table {

std::string BuildSettings::bytes() const {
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
  ByteWriter out{settings.bytes()};
  out.number(encoding.algebra().file_id);
  out.number(encoding.bags ? 1 : 0);
  for (const std::uint64_t count : {totals.win, totals.lose, totals.draw}) out.number(count);
  out.number(totals.longest ? static_cast<std::uint64_t>(*totals.longest + 2) : 0);
  if (symmetry != Grounds::Unstated) out.number(static_cast<std::uint64_t>(symmetry));
  return out.bytes;
}

Table::Table(const std::string& path, Budget& budget) : file_(path, EntryFile::Access::KeepOpen, budget) {
  ByteReader in(file_.description());
  auto& [settings, encoding, totals, symmetry] = description_;
  settings.rules = in.text();
  for (std::uint64_t count = in.number(); count > 0 && in.is_sound(); --count) {
    const std::string_view name = in.text();
    settings.params.emplace_back(name, in.text());
  }
  if (const std::string_view root = in.text(); !root.empty()) settings.root = root;
  for (bool* flag : {&settings.misere, &settings.no_symmetry, &settings.all}) *flag = in.number() != 0;
  const auto kind = std::ranges::find_if(value_kinds(), [id = in.number()](const ValueKind& candidate) {
    return algebra_of(candidate.query) != nullptr && algebra_of(candidate.query)->file_id == id;
  });
  encoding.bags = in.number() != 0;
  for (std::uint64_t* count : {&totals.win, &totals.lose, &totals.draw}) totals.positions += * count = in.number();
  if (const std::uint64_t longest = in.number(); longest != 0) totals.longest = static_cast<std::int64_t>(longest - 2);
  const std::uint64_t grounds = in.left() > 0 ? in.number() : 0;
  if (!in.is_done() || grounds > static_cast<std::uint64_t>(Grounds::Trusted) || kind == value_kinds().end() ||
      totals.positions != file_.count() || (!settings.root && !settings.all)) {
    throw Damage(path, "its description makes no sense");
  }
  encoding.kind = kind->query;
  symmetry = static_cast<Grounds>(grounds);
}

}  // namespace zermelo::table
