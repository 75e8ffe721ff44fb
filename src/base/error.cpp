#include "base/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "base/text.hpp"

namespace zermelo {

std::string render_at(const Mark& mark, const std::string& label, const std::string& message) {
  constexpr std::size_t kContext = 100;  // bytes shown on each side of the caret
  const std::string_view line = mark.line_text;
  const std::size_t caret = std::min(line.size(), static_cast<std::size_t>(std::max(mark.column, 1) - 1));
  const std::size_t start = caret > kContext ? caret - kContext : 0;
  const std::string before = (start > 0 ? "..." : "") + printable(line.substr(start, caret - start));
  const std::string after = printable(line.substr(caret, kContext)) + (line.size() > caret + kContext ? "..." : "");
  return fmt::format("{}:{}:{}: {}: {}\n    {}{}\n    {}^", printable(mark.file), mark.line,
                     character_count(line.substr(0, caret)) + 1, label, message, before, after,
                     std::string(character_count(before), ' '));
}

Error::Error(ErrorKind kind, std::string message, std::optional<Mark> mark)
    : kind_(kind), message_(std::move(message)), mark_(std::move(mark)) {
  render();
}

Error& Error::note(const std::string& label, const std::string& text) & {
  if (!text.empty()) notes_.push_back(label + ": " + text);
  render();
  return *this;
}

Error Error::note(const std::string& label, const std::string& text) && { return std::move(note(label, text)); }

void Error::place_at(Mark mark) {
  if (!mark_) mark_ = std::move(mark);
  render();
}

Error& Error::move_to(Mark mark) {
  mark_ = std::move(mark);
  render();
  return *this;
}

std::string Error::notes() const {
  std::string text;
  for (const std::string& line : notes_) text += "\n  " + line;
  return text;
}

void Error::render() {
  rendered_ = mark_ ? render_at(*mark_, "error", message_) : "error: " + message_;
  rendered_ += notes();
  own_length_ = rendered_.size();
  for (const auto& [line, text] : others_) rendered_ += "\n" + text;
}

void Error::follow_with(const Error& other) {
  for (auto& each : other.each()) others_.push_back(std::move(each));
  render();
}

std::vector<std::pair<int, std::string>> Error::each() const {
  std::vector<std::pair<int, std::string>> all = others_;
  all.emplace(all.begin(), mark_ ? mark_->line : 0, rendered_.substr(0, own_length_));
  return all;
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return limit_reached("the system has no more memory to give").hint("free some, or ask about a smaller position");
  } catch (const std::system_error& error) {
    return limit_reached(std::string("the system refused memory or a thread: ") + error.what());
  } catch (const std::exception& error) {
    return limit_reached(std::string("the work failed, through a fault in Zermelo or a lack of resources: ") +
                         error.what());
  }
}

}  // namespace zermelo
