#include "app/study/thermograph.hpp"

#include <fmt/format.h>

#include <set>

#include "app/study/canvas.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

constexpr double kGraphWidth = 400;
constexpr double kGraphHeight = 240;

std::string label(double x, double y, const char* anchor, const std::string& words) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor, svg_text(words));
}

}  // namespace

std::string svg_of(const cgt::Thermograph& graph, const std::string& title) {
  const double middle =
      (graph.walls[cgt::kLeft][0].stop.approximately() + graph.walls[cgt::kRight][0].stop.approximately()) / 2;
  const double scale = kGraphHeight * 0.75 / (graph.temperature > 0 ? graph.temperature.approximately() : 1);
  const auto x_of = [&](cgt::Dyadic stop) { return kGraphWidth / 2 - (stop.approximately() - middle) * scale; };
  const auto y_of = [&](cgt::Dyadic t) { return kGraphHeight - t.approximately() * scale; };

  std::string body = label(kGraphWidth / 2, -28, "middle", abbreviate(title, 64)) +
                     label(kGraphWidth / 2, -10, "middle",
                           fmt::format("mean {}, temperature {}", graph.mean.text(), graph.temperature.text()));
  std::set<cgt::Dyadic> stops;
  std::set<cgt::Dyadic> heights;
  std::string walls;
  for (const std::vector<cgt::Thermograph::Corner>& wall : graph.walls) {
    for (const auto& [t, stop] : wall) {
      walls += fmt::format("{}{:.1f} {:.1f}", t == 0 ? 'M' : 'L', x_of(stop), y_of(t));
      stops.insert(stop);
      heights.insert(t);
    }
    walls += "V0";
  }
  // A label that would touch the one before it is left out.
  double taken = 2 * kGraphWidth;
  for (const cgt::Dyadic stop : stops) {
    const double room = 4.0 * static_cast<double>(stop.text().size()) + 2;
    if (x_of(stop) + room > taken) continue;
    taken = x_of(stop) - room;
    body += fmt::format("<path d=\"M{:.1f} {}v5\" stroke=\"#444\"/>\n", x_of(stop), kGraphHeight) +
            label(x_of(stop), kGraphHeight + 19, "middle", stop.text());
  }
  taken = 2 * kGraphHeight;
  for (const cgt::Dyadic t : heights) {
    if (y_of(t) + 12 > taken) continue;
    taken = y_of(t);
    body += fmt::format("<path d=\"M0 {:.1f}h{}\" stroke=\"{}\"/>\n", taken, kGraphWidth, t == 0 ? "#444" : "#ddd") +
            label(-8, taken + 4, "end", t.text());
  }
  return fmt::format(
      R"x(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 500 320" width="500" height="320" font-family="sans-serif" font-size="12" fill="#222">
<rect width="500" height="320" fill="#fff"/>
<g transform="translate(70 48)">
{}<path class="walls" d="{}" fill="none" stroke="#1f5f94" stroke-width="2.5" stroke-linejoin="round"/>
</g>
</svg>
)x",
      body, walls);
}

}  // namespace zermelo
