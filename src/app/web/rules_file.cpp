#include "app/web/rules_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "base/platform/atomic_file.hpp"
#include "base/text.hpp"
#include "language/limits.hpp"

namespace zermelo::web {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// From 1, or 0 if there is none.
std::size_t first_line_not_in_utf8(std::string_view bytes) {
  if (has_utf16_mark(bytes)) return 1;
  for (std::size_t line = 1; !bytes.empty(); bytes.remove_prefix(utf8_length(bytes))) {
    if (utf8_length(bytes) == 0) return line;
    line += bytes[0] == '\n' ? 1U : 0U;
  }
  return 0;
}

/// A line that `old` has keeps its end, and any other gets that of the line before.
std::string with_line_ends_of(std::string_view old, const std::string& text) {
  std::string bytes(old.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  old.remove_prefix(bytes.size());
  std::multimap<std::string_view, std::string_view> ends;
  std::string_view end = "\n";
  for (std::size_t at = 0; (at = old.find_first_of("\r\n")) != std::string_view::npos;) {
    const std::string_view own = old.substr(at, old.substr(at).starts_with("\r\n") ? 2 : 1);
    if (ends.empty()) end = own;
    ends.emplace(old.substr(0, at), own);
    old.remove_prefix(at + own.size());
  }
  std::string_view rest = text;
  for (std::size_t at = 0; (at = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(at + 1)) {
    if (const auto known = ends.lower_bound(rest.substr(0, at));
        known != ends.end() && known->first == rest.substr(0, at)) {
      end = known->second;
      ends.erase(known);
    }
    (bytes += rest.substr(0, at)) += end;
  }
  return bytes += rest;
}

}  // namespace

std::string RulesFile::read(std::string& problem) {
  const std::scoped_lock lock(mutex_);
  try {
    bytes_ = read_file(path_, lang::kLargestRulesFile);
  } catch (const Error& error) {
    problem = error.message() + ". These are the rules as they were last read; Write puts them back.";
  }
  return decode_text(bytes_);
}

std::optional<std::string> RulesFile::write(const std::string& text, const std::string& base) {
  const std::scoped_lock lock(mutex_);
  std::error_code ignored;
  const bool exists = std::filesystem::exists(path_, ignored);
  if (exists) bytes_ = read_file(path_, lang::kLargestRulesFile);
  if (const std::size_t line = first_line_not_in_utf8(bytes_); exists && line != 0) {
    throw bad_input(
        fmt::format("line {} of {} is not UTF-8, and writing would change its bytes, so it is left as it is", line,
                    printable(path_)))
        .hint("save the file as UTF-8, or download your rules");
  }
  if (const std::string held = decode_text(bytes_); exists && held != base && held != text) return held;
  std::string bytes = with_line_ends_of(bytes_, text);
  save_file(path_, bytes);
  bytes_ = std::move(bytes);
  return std::nullopt;
}

}  // namespace zermelo::web
