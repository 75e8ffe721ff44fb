#include "app/study/boards.hpp"

#include <fmt/format.h>

#include "base/layout.hpp"
#include "base/runtime/integers.hpp"

namespace zermelo {
namespace {

using Style = lang::Look::Style;

/// The name of a row or a column, counting on from `first`: 0, 1, 2 or a, b, ..., z, aa.
std::string axis_name(const std::string& first, std::size_t index) {
  if (first.empty() || first == "0" || first == "1")
    return first.empty() ? "" : std::to_string(index + (first[0] - '0'));
  return (index < 26 ? "" : axis_name(first, index / 26 - 1)) + static_cast<char>(first[0] + index % 26);
}

std::string centred(const std::string& text, std::size_t width) {
  const std::size_t spare = width - std::min(width, character_count(text));
  return std::string(spare - spare / 2, ' ') + text + std::string(spare / 2, ' ');
}

class BoardDrawer {
 public:
  BoardDrawer(const lang::Look& look, const Shape& shape) : look_(look) {
    const Shape* cell = &shape;
    while (cell->is_collection()) cell = &cell->element();
    lowest_ = cell->is_bounded() ? cell->low : 0;
  }

  /// In hexagons, each row lies half a cell to the right of the one above.
  std::vector<std::string> cells(const std::vector<Datum>& rows, bool names_rows) const {
    std::size_t columns = 0;
    std::size_t width = 1;
    for (const Datum& row : rows) {
      columns = std::max(columns, row.size());
      for (const Datum& cell : row.items()) width = std::max(width, character_count(piece(cell)));
    }
    if (columns > 0) width = std::max(width, axis_name(look_.columns, columns - 1).size());
    const std::size_t pitch = look_.style == Style::Hexagons ? (width + 3) / 2 * 2
                              : look_.style == Style::Cells  ? width + 2
                                                             : width + 1;
    const std::size_t margin = names_rows && !rows.empty() ? axis_name(look_.rows, rows.size() - 1).size() : 0;
    const std::size_t slant = look_.style == Style::Hexagons ? pitch / 2 : 0;
    const auto line = [&](std::size_t indent, const std::string& name, std::size_t count, const auto& text_of) {
      std::string text = std::string(indent + margin - name.size(), ' ') + (name.empty() ? "" : faint(name));
      for (std::size_t i = 0; i < count; ++i)
        text += std::string(i > 0 || margin > 0 ? pitch - width : 0, ' ') + text_of(i);
      return text;
    };
    std::vector<std::string> lines;
    const auto heading = [&](std::size_t i) { return faint(centred(axis_name(look_.columns, i), width)); };
    if (!look_.columns.empty()) lines.push_back(line(0, "", columns, heading));
    for (std::size_t r = 0; r < rows.size(); ++r) {
      lines.push_back(line(r * slant, margin > 0 ? axis_name(look_.rows, r) : "", rows[r].size(), [&](std::size_t i) {
        const bool is_poison = look_.has_poison && r + i == 0 && rows[r][i] != Datum(lowest_);
        const std::string text = centred(is_poison ? "><" : piece(rows[r][i]), width);
        return rows[r][i] == Datum(0) ? text : bold(text);
      }));
    }
    return lines;
  }

  /// A list gives the length of each row.
  std::vector<std::string> bar(const Datum& lengths) const {
    constexpr std::int64_t kWidest = 200;
    std::vector<Datum> rows;
    for (const Datum& length : lengths.items()) {
      if (length.number() < 0 || length.number() > kWidest) return {cell_text(lengths)};
      rows.push_back(Datum::list(std::vector(static_cast<std::size_t>(length.number()), Datum(lowest_ + 1))));
    }
    return cells(rows, true);
  }

  /// Dots, with the lines that are drawn between them.
  static std::vector<std::string> lines(const Datum& across, const Datum& down) {
    std::vector<std::string> lines;
    for (std::size_t r = 0; r < std::max(across.size(), down.size()); ++r) {
      std::string dots = "+";
      std::string walls;
      for (std::size_t c = 0; r < across.size() && c < across[r].size(); ++c)
        dots += across[r][c].number() != 0 ? bold("---") + "+" : "   +";
      for (std::size_t c = 0; r < down.size() && c < down[r].size(); ++c)
        walls += (c > 0 ? "   " : "") + (down[r][c].number() != 0 ? bold("|") : " ");
      lines.push_back(dots);
      if (r < down.size()) lines.push_back(walls);
    }
    return lines;
  }

  /// Sowing goes to the right on the near side, and back along the far one.
  std::vector<std::string> pits(const Datum& near, const Datum& far) const {
    Rows rows(3);
    for (std::size_t i = far.size(); i-- > 0;) rows[0].push_back(fmt::format("({:>2})", far[i].number()));
    for (std::size_t i = 0; i < near.size(); ++i) {
      rows[1].push_back(bold(fmt::format("({:>2})", near[i].number())));
      rows[2].push_back(faint(centred(axis_name(look_.columns, i), 4)));
    }
    return {join(rows[0], " "), join(rows[1], " "), join(rows[2], " ")};
  }

 private:
  std::string piece(const Datum& cell) const {
    if (cell.is_text()) return printable(cell.text());
    if (!cell.is_scalar()) return cell_text(cell);
    if (const std::uint64_t index = zr::span_of(lowest_, cell.number()); index < look_.pieces.size())
      return abbreviate(look_.pieces[index], 8);
    if (look_.style == Style::Bar) return cell.number() == lowest_ ? "  " : "[]";
    if (look_.style == Style::Dominoes) return cell.number() == 0 ? "[]" : "##";
    return cell.number() == 0 ? "." : cell.kind() == Datum::Kind::Bool ? "#" : cell_text(cell);
  }

  const lang::Look& look_;
  std::int64_t lowest_;
};

}  // namespace

std::vector<std::string> board_lines(const lang::Look& look, const std::vector<Field>& fields,
                                     const std::vector<Datum>& values) {
  const Shape& shape = fields[look.fields[0]].shape;
  const Datum& first = values[look.fields[0]];
  const BoardDrawer drawer(look, shape);
  if (look.style == Style::Lines) return BoardDrawer::lines(first, values[look.fields[1]]);
  if (look.style == Style::Pits) return drawer.pits(first, values[look.fields[1]]);
  if (first.is_text()) return drawer.cells({Datum::list(elements_of(first))}, false);
  if (shape.kind == Shape::Kind::Grid || shape.element().is_collection()) return drawer.cells(first.items(), true);
  return look.style == Style::Bar ? drawer.bar(first) : drawer.cells({first}, false);
}

}  // namespace zermelo
