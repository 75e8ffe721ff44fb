#include "app/study/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/runtime/integers.hpp"
#include "base/text.hpp"

namespace zermelo {

std::string svg_text(const std::string& text) {
  std::string result;
  for (const char byte : printable(text)) {
    result += byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : std::string(1, byte);
  }
  return result;
}

namespace {

/// Multiples of 1, 2 or 5 times a power of ten.
std::vector<std::int64_t> ticks_of(const Canvas::Scale& scale, std::size_t room) {
  const std::size_t longest = std::max(scale.label(scale.low).size(), scale.label(scale.high).size());
  const std::uint64_t most = std::clamp<std::size_t>(room / (std::min<std::size_t>(longest, 20) + 2), 2, 10);
  std::int64_t step = 1;
  for (int i = 0; zr::span_of(scale.low, scale.high) / static_cast<std::uint64_t>(step) > most && step < INT64_MAX / 5;
       ++i) {
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  }
  std::vector<std::int64_t> ticks;
  for (std::int64_t tick = scale.low / step * step; tick <= scale.high;) {
    if (tick >= scale.low) ticks.push_back(tick);
    if (__builtin_add_overflow(tick, step, &tick)) break;
  }
  return ticks;
}

}  // namespace

Canvas::Canvas(const std::string& title, const Scale& x, const Scale& y) {
  text(0, -18, R"(font-size="16" font-weight="bold")", abbreviate(title, 80));
  for (const std::int64_t tick : ticks_of(x, 85)) {
    body_ += fmt::format("<path d=\"M{:.1f} {}v5\" stroke=\"#444\"/>\n", x.share(tick) * kWidth, kHeight);
    text(x.share(tick) * kWidth, kHeight + 20, R"(text-anchor="middle")", abbreviate(x.label(tick), 20));
  }
  for (const std::int64_t tick : ticks_of(y, 999)) {
    body_ += fmt::format("<path d=\"M0 {:.1f}h-5\" stroke=\"#444\"/>\n", (1 - y.share(tick)) * kHeight);
    text(-9, (1 - y.share(tick)) * kHeight + 4, R"(text-anchor="end")", abbreviate(y.label(tick), 12));
  }
  text(kWidth / 2, kHeight + 44, R"(text-anchor="middle" font-size="14")", x.name);
  text(-kHeight / 2, -84, R"x(text-anchor="middle" font-size="14" transform="rotate(-90)")x", y.name);
}

void Canvas::text(double x, double y, const char* attributes, const std::string& words) {
  body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, svg_text(words));
}

void Canvas::add_to_legend(const std::string& heading) {
  text(kWidth + 20, legend_y_ + 12, R"(font-weight="bold")", heading);
  legend_y_ += 22;
}

void Canvas::add_to_legend(const std::string& colour, const std::string& label) {
  body_ += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"14\" height=\"14\" fill=\"{}\" stroke=\"#444\"/>\n",
                       kWidth + 20, legend_y_, colour);
  text(kWidth + 40, legend_y_ + 12, "", label);
  legend_y_ += 20;
}

std::string Canvas::svg() const {
  return fmt::format(
      R"x(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 920 590" width="920" height="590" font-family="sans-serif" font-size="12" fill="#222">
<rect width="920" height="590" fill="#fff"/>
<g transform="translate(105 48)">
{}<rect class="area" width="{}" height="{}" fill="none" stroke="#444"/>
</g>
</svg>
)x",
      body_, kWidth, kHeight);
}

}  // namespace zermelo
