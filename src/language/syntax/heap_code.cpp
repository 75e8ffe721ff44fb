#include "language/syntax/heap_code.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

namespace zermelo::lang {

bool is_beyond_octal(std::string_view code) { return code.find_first_of("89abcdefABCDEF[") != std::string_view::npos; }

HeapCode read_heap_code(std::string_view code, const Location& at) {
  constexpr std::string_view kHexadecimal = "0123456789abcdef";
  const auto malformed = [&] {
    return error_at(at, "a code is 0, 4, 8 or C, a point, and digits from 0 to F; those in [] at its end repeat");
  };
  const std::size_t point = code.find('.');
  if (point > 1) throw malformed();
  std::vector<std::size_t> digits(point == 0 ? 1 : 0);
  std::size_t tail = 0;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const std::size_t digit = kHexadecimal.find(static_cast<char>(std::tolower(static_cast<unsigned char>(code[i]))));
    if (digit != std::string_view::npos) {
      digits.push_back(digit);
    } else if (code[i] == '[' && i > point && tail == 0 && code.back() == ']' && i + 2 < code.size()) {
      tail = digits.size();
    } else if (i != point && (tail == 0 || i + 1 < code.size())) {
      throw malformed();
    }
  }
  if (digits[0] % 4 != 0) throw malformed();
  return {digits, tail};
}

std::string rules_of_code(const HeapCode& code) {
  const auto& [digits, tail] = code;
  const std::string most = tail == 0 ? fmt::format("$min(n, {})", digits.size() - 1) : "n";
  const std::string index =
      tail == 0 ? "k" : fmt::format("k if k < {0} else {0} + (k - {0}) % {1}", tail, digits.size() - tail);
  return fmt::format(
      "state n: int\n"
      "const $digits = [{0}]\n"
      "move take(k in 1..{1}) if $digits[{2}] & (1 if k == n else 2): n -= k\n"
      "move cut(k in 0..{1}, left in 1..((n - k) // 2 if $digits[{2}] & 4 else 0)):\n"
      "    split left, n - k - left\n"
      "move cut_twice(k in 0..{1}, left in 1..((n - k) // 3 if $digits[{2}] & 8 else 0),\n"
      "               middle in left..(n - k - left) // 2):\n"
      "    split left, middle, n - k - left - middle\n",
      fmt::join(digits, ", "), most, index);
}

}  // namespace zermelo::lang
