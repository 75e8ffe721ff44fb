#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace zermelo {

/// Escaped, so that it stays text.
std::string svg_text(const std::string& text);

/// An SVG picture: a title, a rectangle for the data, two axes and a legend.
class Canvas {
 public:
  static constexpr double kWidth = 640;
  static constexpr double kHeight = 480;

  /// A linear scale over whole numbers, each of which gets a band of equal width.
  struct Scale {
    std::string name;
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::function<std::string(std::int64_t)> label = [](std::int64_t value) { return std::to_string(value); };

    double bands() const { return static_cast<double>(high) - static_cast<double>(low) + 1; }
    /// The middle of a number's band, from 0 to 1.
    double share(std::int64_t value) const {
      return (static_cast<double>(static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(low)) + 0.5) / bands();
    }
  };

  Canvas(const std::string& title, const Scale& x, const Scale& y);

  /// Adds SVG elements, in pixels from the data's top left corner.
  void draw(const std::string& elements) { body_ += elements; }
  void add_to_legend(const std::string& colour, const std::string& label);
  void add_to_legend(const std::string& heading);
  std::string svg() const;

 private:
  void text(double x, double y, const char* attributes, const std::string& words);

  std::string body_;
  double legend_y_ = 0;
};

}  // namespace zermelo
