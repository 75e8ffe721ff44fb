#include "app/study/drawing.hpp"

#include <fmt/format.h>

#include "app/study/boards.hpp"
#include "base/layout.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

using Lines = std::vector<std::string>;

constexpr std::int64_t kTallestHeap = 60;

std::string heap_text(std::int64_t size) {
  std::string tokens;
  for (std::int64_t i = 0; size <= kTallestHeap && i < size; ++i) tokens += i % 5 == 0 ? "  o" : "o";
  return fmt::format("{:>2}{}", size, tokens);
}

Lines lines_of(const Rows& rows) {
  Lines lines = split(aligned(rows), '\n');
  std::erase(lines, "");
  return lines;
}

Lines field_lines(const Datum& value, const Shape& shape) {
  if (shape.kind == Shape::Kind::Int || shape.kind == Shape::Kind::Range) return {heap_text(value.number())};
  if (!shape.is_collection() || shape.is_keyed() || value.size() == 0) return {cell_text(value)};
  Lines items;
  if (shape.kind == Shape::Kind::Bag && shape.element().kind == Shape::Kind::Int) {
    for (const Datum& heap : value.items()) items.push_back(heap_text(heap.number()));
    return items;
  }
  std::ranges::transform(value.items(), std::back_inserter(items), cell_text);
  if (shape.kind == Shape::Kind::Bag) return {"[" + join(items, "] [") + "]"};
  if (shape.kind == Shape::Kind::Ring) {
    const std::string top = ".- " + join(items, " - ") + " -.";
    return {top, "'" + std::string(character_count(top) - 2, '-') + "'"};
  }
  Rows rows{{}, items};
  while (rows[0].size() < items.size()) rows[0].push_back(faint(std::to_string(rows[0].size())));
  return lines_of(rows);
}

std::vector<lang::Look> boards_of(const lang::Program& program, const Packing& packing) {
  std::vector<lang::Look> looks = lang::looks_of(program, packing.fields());
  std::erase_if(looks, [](const lang::Look& look) { return !look.is_board(); });
  return looks;
}

}  // namespace

bool has_board(const lang::Program& program, const Packing& packing) { return !boards_of(program, packing).empty(); }

std::string drawing_of(const lang::Program& program, const Packing& packing, const Position& position) {
  const std::vector<lang::Look> looks = boards_of(program, packing);
  const std::vector<Field>& fields = packing.fields();
  Rows rows;
  for (std::size_t part = 0; part < position.parts.size(); ++part) {
    std::string heading = position.parts.size() > 1 ? fmt::format("part {}", part + 1) : "";
    const std::vector<Datum> values = packing.decode(position.parts[part]);
    for (std::size_t field = 0; field < values.size(); ++field) {
      const auto look =
          std::ranges::find_if(looks, [&](const lang::Look& one) { return std::ranges::count(one.fields, field) > 0; });
      const bool has_look = look != looks.end();
      if (has_look && look->fields[0] != field) continue;
      const Lines lines =
          has_look ? board_lines(*look, fields, values) : field_lines(values[field], fields[field].shape);
      Lines names{fields[field].name};
      if (has_look && look->style == lang::Look::Style::Pits) names.insert(names.begin(), fields[look->fields[1]].name);
      if (has_look && look->style == lang::Look::Style::Lines) names.clear();
      names.resize(lines.size());
      for (std::size_t i = 0; i < lines.size(); ++i) rows.push_back({std::exchange(heading, ""), names[i], lines[i]});
    }
  }
  for (const lang::Look& look : looks) {
    for (std::size_t player = 0; player < look.sides.size() && !rows.empty(); ++player) {
      const std::string name = program.players.empty() ? fmt::format("player {}", player) : program.players[player];
      rows.push_back({"", "", faint(abbreviate(name, 40) + ": " + abbreviate(look.sides[player]))});
    }
  }
  return rows.empty() ? "  nothing is left\n" : aligned(rows, "  ");
}

}  // namespace zermelo
