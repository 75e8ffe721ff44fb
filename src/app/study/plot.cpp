#include "app/study/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "app/study/canvas.hpp"

namespace zermelo {
namespace {

using Scale = Canvas::Scale;

/// Sorts values into a few classes, whose colours differ in lightness and not only in hue.
class Palette {
 public:
  Palette(Query query, std::int64_t low, std::int64_t high)
      : query_(query), low_(low), high_(high), width_(zr::span_of(low, high) / kMostClasses + 1) {}

  std::size_t size() const { return class_of(high_) + 1; }
  std::size_t class_of(std::int64_t value) const { return zr::span_of(low_, value) / width_; }

  std::string colour(std::size_t index) const {
    constexpr const char* kOutcomes[] = {"#7a1022", "#e9a23b", "#d5e6f2"};
    if (!is_numeric(query_)) return kOutcomes[first_of(index) + 1];
    constexpr double kRamp[][3] = {{38, 12, 82}, {49, 104, 142}, {53, 183, 121}, {250, 235, 110}};
    const double at = 3 * static_cast<double>(index) / static_cast<double>(std::max<std::size_t>(size() - 1, 1));
    const std::size_t stop = std::min<std::size_t>(static_cast<std::size_t>(at), 2);
    const auto channel = [&](int i) {
      return std::lround(std::lerp(kRamp[stop][i], kRamp[stop + 1][i], at - static_cast<double>(stop)));
    };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
  }

  bool is_dark(std::size_t index) const {
    return is_numeric(query_) ? 2 * index + 1 < size() || index == 0 : first_of(index) < 0;
  }

  std::string label(std::size_t index) const {
    const std::int64_t last = index + 1 == size() ? high_ : first_of(index + 1) - 1;
    return value_text(query_, first_of(index)) + (last == first_of(index) ? "" : fmt::format(" to {}", last));
  }

 private:
  static constexpr std::uint64_t kMostClasses = 20;

  std::int64_t first_of(std::size_t index) const {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low_) + index * width_);
  }

  Query query_;
  std::int64_t low_;
  std::int64_t high_;
  std::uint64_t width_;
};

std::string scatter_svg(const Scatter& scatter, Scale x) {
  const Query query = scatter.query;
  Scale y{name_of(query), INT64_MAX, INT64_MIN, [=](std::int64_t value) { return value_text(query, value); }};
  x.low = INT64_MAX;
  x.high = INT64_MIN;
  for (std::uint64_t i = 0; i < scatter.count; ++i) {
    const auto [number, value] = scatter.sample(i);
    x.low = std::min(x.low, number);
    x.high = std::max(x.high, number);
    y.low = std::min(y.low, value);
    y.high = std::max(y.high, value);
  }
  // One dot for each pixel, however many points there are.
  constexpr auto kColumns = static_cast<std::size_t>(Canvas::kWidth) + 1;
  std::vector<std::uint8_t> dots(kColumns * (static_cast<std::size_t>(Canvas::kHeight) + 1));
  const std::int64_t marked = kind_of(query).marked;
  for (std::uint64_t i = 0; i < scatter.count; ++i) {
    const auto [number, value] = scatter.sample(i);
    dots[static_cast<std::size_t>((1 - y.share(value)) * Canvas::kHeight) * kColumns +
         static_cast<std::size_t>(x.share(number) * Canvas::kWidth)] |= value == marked ? 2 : 1;
  }
  Canvas canvas(scatter.title, x, y);
  canvas.add_to_legend(name_of(query));
  for (const int kind : {1, 2}) {
    std::string path;
    for (std::size_t at = 0; at < dots.size(); ++at) {
      if ((dots[at] & kind) != 0) path += fmt::format("M{} {}h0", at % kColumns, at / kColumns);
    }
    if (path.empty()) continue;
    const char* colour = kind == 1 ? "#4f94c4" : "#7a1022";
    canvas.draw(fmt::format("<path d=\"{}\" stroke=\"{}\" stroke-width=\"{}\" stroke-linecap=\"{}\"/>\n", path, colour,
                            scatter.count <= 200    ? 6
                            : scatter.count <= 5000 ? 3
                                                    : 1.5,
                            kind == 1 ? "round" : "square"));
    canvas.add_to_legend(colour, (kind == 1 ? "not " : "") + value_text(query, marked));
  }
  return canvas.svg();
}

Scale scale_of(const std::string& name, const Axis& axis) {
  return {name, 0, std::ssize(axis.values) - 1,
          [&](std::int64_t index) { return literal_text(axis.values[static_cast<std::size_t>(index)]); }};
}

/// Where there is room, so that colour is not the only sign of a value.
void label_cells(const ValueTable& table, const Axis& across, const Axis& up, const Palette& palette, Canvas& canvas) {
  const double width = Canvas::kWidth / static_cast<double>(across.values.size());
  const double height = Canvas::kHeight / static_cast<double>(up.values.size());
  for (std::size_t i = 0; height >= 14 && i < table.size(); ++i) {
    const std::int64_t value = table.values[i];
    const std::string label = is_numeric(table.query) ? std::to_string(value) : std::string(1, "LD."[value + 1]);
    if (7.0 * static_cast<double>(label.size() + 1) > width) continue;
    canvas.draw(fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"middle\" fill=\"{}\">{}</text>\n",
                            (static_cast<double>(across.index_of_row[i]) + 0.5) * width,
                            Canvas::kHeight - (static_cast<double>(up.index_of_row[i]) + 0.5) * height + 4,
                            palette.is_dark(palette.class_of(value)) ? "#fff" : "#111", label));
  }
}

std::string heat_map(const ValueTable& table, const std::string& title) {
  const Axis across = axis_of(table, 0);
  const Axis up = axis_of(table, 1);
  const auto [low, high] = std::ranges::minmax(table.values);
  const Palette palette(table.query, low, high);
  std::vector<std::size_t> counts(palette.size());
  for (const std::int64_t value : table.values) ++counts[palette.class_of(value)];

  // Where points share a pixel, the rarest class shows: it is the one that people look for.
  const std::size_t columns = std::min(across.values.size(), static_cast<std::size_t>(Canvas::kWidth));
  const std::size_t rows = std::min(up.values.size(), static_cast<std::size_t>(Canvas::kHeight));
  std::vector<std::size_t> cells(rows * columns, SIZE_MAX);
  for (std::size_t i = 0; i < table.size(); ++i) {
    std::size_t& cell = cells[(rows - 1 - up.index_of_row[i] * rows / up.values.size()) * columns +
                              across.index_of_row[i] * columns / across.values.size()];
    const std::size_t shown = palette.class_of(table.values[i]);
    if (cell == SIZE_MAX || counts[shown] < counts[cell]) cell = shown;
  }
  std::map<std::size_t, std::string> paths;
  for (std::size_t at = 0, end = 1; at < cells.size(); at = end++) {
    while (end % columns != 0 && cells[end] == cells[at]) ++end;
    if (cells[at] != SIZE_MAX)
      paths[cells[at]] += fmt::format("M{0} {1}h{2}v1h-{2}", at % columns, at / columns, end - at);
  }
  Canvas canvas(title, scale_of(table.names[0], across), scale_of(table.names[1], up));
  canvas.add_to_legend(name_of(table.query));
  for (const auto& [index, path] : paths) {
    canvas.draw(fmt::format("<path transform=\"scale({} {})\" shape-rendering=\"crispEdges\" fill=\"{}\" d=\"{}\"/>\n",
                            Canvas::kWidth / static_cast<double>(columns), Canvas::kHeight / static_cast<double>(rows),
                            palette.colour(index), path));
    canvas.add_to_legend(palette.colour(index), palette.label(index));
  }
  label_cells(table, across, up, palette, canvas);
  return canvas.svg();
}

}  // namespace

std::string svg_of(const Scatter& scatter) { return scatter_svg(scatter, {scatter.x_name}); }

std::string svg_of(const ValueTable& table, const std::string& title, Spacing spacing) {
  if (table.names.size() == 2) return heat_map(table, title);
  Scatter scatter{title, table.names[0], table.query, table.size(),
                  [&](std::uint64_t row) { return std::pair(table.cells[row].number(), table.values[row]); }};
  if (table.cells[0].is_scalar() && spacing == Spacing::ToScale) return svg_of(scatter);
  const Axis axis = axis_of(table, 0);
  scatter.sample = [&](std::uint64_t row) {
    return std::pair(static_cast<std::int64_t>(axis.index_of_row[row]), table.values[row]);
  };
  return scatter_svg(scatter, scale_of(table.names[0], axis));
}

}  // namespace zermelo
