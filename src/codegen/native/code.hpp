#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace zermelo::emit {

/// C++ text under construction.
class Code {
 public:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    text_.append(2 * depth_, ' ');
    text_ += fmt::format(pattern, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  /// Writes `head {`. The closing brace is written when the result is gone.
  [[nodiscard]] auto block(const std::string& head = "", const char* after = "") {
    line("{}{{", head.empty() ? "" : head + " ");
    ++depth_;
    struct Closer {
      Code& code;
      const char* after;
      ~Closer() { code.close(after); }
    };
    return Closer{*this, after};
  }

  /// A name that nothing else has. The underscore keeps the 64th from being `i64`.
  std::string fresh(std::string_view prefix) { return fmt::format("{}_{}", prefix, ++names_); }
  const std::string& text() const { return text_; }

 private:
  void close(const char* after) {
    text_.append(2 * --depth_, ' ');
    text_.append("}").append(after).append("\n");
  }

  std::string text_;
  std::size_t depth_ = 0;
  std::size_t names_ = 0;
};

inline std::string int_literal(std::int64_t value) {
  return value == INT64_MIN ? "(-kLargest - 1)" : fmt::format("i64{{{}}}", value);
}

}  // namespace zermelo::emit
