#include "base/judge_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "base/platform/file.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

constexpr std::size_t kBlock = 1 << 16;
constexpr std::size_t kMostRecorded = 8 << 20;
constexpr std::size_t kPadding = NumberRun::kPadding;  // after the last byte: neither digits nor spaces
constexpr std::size_t kContext = 200;                  // kept before the cursor, to show the line last read

std::size_t space_length(std::string_view rest) {
  const auto byte = static_cast<unsigned char>(rest[0]);
  if (byte == ' ' || (byte >= '\t' && byte <= '\r') || byte == 0x1A) return 1;
  return byte < 0x80 ? 0 : rest.starts_with("\uFEFF") ? 3 : unicode_space_length(rest);
}

bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

std::uint64_t count_lines(std::string_view text) {
  using Lanes [[gnu::vector_size(16)]] = signed char;
  std::uint64_t lines = 0;
  while (text.size() >= sizeof(Lanes)) {
    Lanes counts{};
    for (int round = 0; round < 127 && text.size() >= sizeof(Lanes); ++round, text.remove_prefix(sizeof(Lanes))) {
      Lanes bytes;
      std::memcpy(&bytes, text.data(), sizeof bytes);
      counts -= bytes == '\n';
    }
    for (std::size_t lane = 0; lane < sizeof(Lanes); ++lane) lines += static_cast<std::uint64_t>(counts[lane]);
  }
  return lines + static_cast<std::uint64_t>(std::ranges::count(text, '\n'));
}

}  // namespace

JudgeInput::JudgeInput(ReadBytes read, zr::Numbers& ahead, Budget& budget, std::function<void()> before_waiting)
    : read_(std::move(read)),
      ahead_(ahead),
      budget_(budget),
      before_waiting_(std::move(before_waiting)),
      recorded_(budget),
      bytes_(budget),
      line_numbers_(budget) {
  bytes_.reserve(2 * kBlock);
  bytes_.push_back(' ');
  cursor_ = bytes_.data();
}

void JudgeInput::rewind() {
  when_full_ = nullptr;
  replayed_ = lines_dropped_ = 0;
  bytes_.resize(1);
  bytes_[0] = ' ';
  cursor_ = bytes_.data();
  ahead_ = {};
  run_length_ = 1;
  is_in_line_ = started_ = ended_ = false;
}

std::size_t JudgeInput::read_some(char* into, std::size_t room) {
  if (replayed_ < recorded_.size()) {
    const std::size_t count = std::min(room, recorded_.size() - replayed_);
    std::memcpy(into, recorded_.data() + std::exchange(replayed_, replayed_ + count), count);
    return count;
  }
  if (is_recording() && recorded_.size() > std::min<std::uint64_t>(kMostRecorded, budget_.memory_limit() / 64)) {
    when_full_();
    when_full_ = nullptr;
  }
  const std::size_t count = read_fresh(into, room);
  is_recording() ? recorded_.append({into, count}) : recorded_.release();
  replayed_ = recorded_.size();
  return count;
}

std::size_t JudgeInput::read_fresh(char* into, std::size_t room) {
  for (int wait = 0;; wait = 50) {
    budget_.poll();
    if (const std::optional<std::size_t> count = read_(into, room, wait)) return *count;
    before_waiting_();
  }
}

/// Reads more, and drops what is well before the cursor. `keep` is an offset that follows the bytes when they move.
bool JudgeInput::refill(std::size_t& keep) {
  if (ended_) return false;
  const std::size_t dropped = offset() - std::min(offset(), kContext);
  const std::size_t cursor = offset() - dropped;
  const std::size_t kept = bytes_.size() - dropped;
  lines_dropped_ += count_lines(text().substr(0, dropped));
  std::memmove(bytes_.data(), bytes_.data() + dropped, kept);
  keep -= dropped;
  bytes_.resize(kept);
  const auto read_block = [&] {
    bytes_.reserve(bytes_.size() + kBlock + kPadding);
    cursor_ = bytes_.data() + cursor;
    const std::size_t count = read_some(bytes_.end(), kBlock);
    bytes_.resize(bytes_.size() + count);
    ended_ = count == 0;
  };
  read_block();
  if (!std::exchange(started_, true) && has_utf16_mark(text().substr(kept))) {
    while (!ended_) read_block();
    const std::string decoded = decode_text(text().substr(kept));
    bytes_.resize(kept);
    bytes_.reserve(kept + decoded.size() + kPadding);
    bytes_.append(decoded);
    cursor_ = bytes_.data() + cursor;
  }
  std::memset(bytes_.end(), 0, kPadding);
  return bytes_.size() > kept;
}

/// The offset of the next token, or of the end; or of the line's end, if that comes first and `within_line` is set.
std::size_t JudgeInput::skip_space(bool within_line) {
  for (std::size_t at = offset();;) {
    const bool may_be_cut = at < bytes_.size() && (bytes_[at] & 0x80) != 0 && bytes_.size() - at < 3;
    if ((at == bytes_.size() || may_be_cut) && refill(at)) continue;
    const std::size_t length = at == bytes_.size() ? 0 : space_length(text().substr(at));
    if (length == 0 || (within_line && is_line_end(bytes_[at]))) return at;
    at += length;
  }
}

/// Moves the cursor past the numbers that were taken, and forgets the others.
void JudgeInput::catch_up() {
  if (ahead_.next == nullptr) return;
  if (ahead_.next != run_.numbers.data())
    cursor_ += run_.ends[static_cast<std::size_t>(ahead_.next - run_.numbers.data() - 1)];
  run_length_ = ahead_.next == ahead_.end ? std::min(2 * run_length_, NumberRun::kLongest) : 1;
  ahead_ = {};
}

bool JudgeInput::at_end() {
  if (ahead_.next != ahead_.end) return false;
  catch_up();
  return skip_space() == bytes_.size();
}

std::string_view JudgeInput::token(const char* wanted) {
  catch_up();
  std::size_t start = skip_space();
  if (start == bytes_.size()) {
    const std::string where = offset() == 0 ? "is empty" : fmt::format("ends after line {}", line_at(offset()));
    throw bad_input(fmt::format("the input {}, but {} is still to be read", where, wanted));
  }
  std::size_t length = 0;
  do {
    while (start + length < bytes_.size() && space_length(text().substr(start + length)) == 0) ++length;
  } while (start + length == bytes_.size() && refill(start));
  cursor_ = bytes_.data() + start + length;
  is_in_line_ = true;
  return text().substr(start, length);
}

std::int64_t JudgeInput::read_int() {
  const std::string_view word = token("a number");
  const bool plus = word.size() > 1 && word[0] == '+' && word[1] != '-';
  std::int64_t number = 0;
  const char* const end = word.data() + word.size();
  const auto [stop, problem] = std::from_chars(word.data() + (plus ? 1 : 0), end, number);
  if (problem == std::errc() && stop == end) {
    ahead_ = {run_.numbers.data(), run_.numbers.data() + run_.parse(cursor_, run_length_)};
    return number;
  }
  const std::string subject = fmt::format("input line {}: '{}'", line_at(offset()), abbreviate(word, 60));
  if (stop == end) throw LongNumber(bad_input(subject + " does not fit in 64 bits"));
  throw bad_input(subject + " is not a number");
}

/// Moves the cursor past the line end at `at`, if there is one.
void JudgeInput::end_line(std::size_t at) {
  if (at + 1 == bytes_.size() && bytes_[at] == '\r') refill(at);
  cursor_ = bytes_.data() + at + (text().substr(at).starts_with("\r\n") ? 2 : at < bytes_.size() ? 1 : 0);
  is_in_line_ = false;
}

/// Moves the cursor to the start of the next line's text, and says whether there is such a line.
bool JudgeInput::start_line() {
  catch_up();
  if (is_in_line_) {
    const std::size_t at = skip_space(true);
    at == bytes_.size() || is_line_end(bytes_[at]) ? end_line(at) : void(cursor_ = bytes_.data() + at);
  }
  std::size_t at = std::max<std::size_t>(offset(), 1);
  const auto may_be_cut = [&] { return std::string_view("\uFEFF").starts_with(text().substr(at)); };
  while (may_be_cut() && refill(at)) {
  }
  if (text().substr(at).starts_with("\uFEFF")) at += 3;
  cursor_ = bytes_.data() + at;
  if (at == bytes_.size()) refill(at);
  return at < bytes_.size() && text().substr(at) != "\x1A";
}

std::string JudgeInput::read_line() {
  if (!start_line()) return "";
  std::size_t end = offset();
  do {
    while (end < bytes_.size() && !is_line_end(bytes_[end])) ++end;
  } while (end == bytes_.size() && refill(end));
  std::string line(text().substr(offset(), end - offset()));
  if (end < bytes_.size()) line += '\n';
  end_line(end);
  return line;
}

/// Where the next line starts, if numbers are parsed ahead and the last one taken ended its line. Otherwise null.
const char* JudgeInput::parsed_line_start() const {
  if (ahead_.next == ahead_.end) return nullptr;
  const auto taken = static_cast<std::size_t>(ahead_.next - run_.numbers.data());
  const char* at = cursor_ + (taken == 0 ? 0 : run_.ends[taken - 1]);
  while (*at == ' ') ++at;
  if (*at == '\r') ++at;
  return *at == '\n' ? at + 1 : nullptr;
}

/// Takes the numbers parsed ahead that are on the same line as `from`, and says whether the line ends after them.
bool JudgeInput::take_parsed_line(const char* from) {
  if (ahead_.next == ahead_.end) return false;
  const std::uint32_t* first = run_.ends.data() + (ahead_.next - run_.numbers.data());
  const std::uint32_t* last = first + (ahead_.end - ahead_.next);
  const std::string_view parsed(from, cursor_ + last[-1] + 1);
  std::string_view line = parsed.substr(0, parsed.find('\n'));
  line = line.substr(0, line.find('\r'));
  ahead_.next += std::upper_bound(first, last, from + line.size() - cursor_) - first;
  return line.size() < parsed.size();
}

zr::Numbers JudgeInput::read_line_numbers(bool must_be_there) {
  const std::int64_t* first = ahead_.next;
  const char* start = parsed_line_start();
  if (start != nullptr && take_parsed_line(start) && ahead_.next != first) return {first, ahead_.next};
  line_numbers_.resize(0);
  line_numbers_.append(std::span(first, ahead_.next));
  if (line_numbers_.size() == 0 && !start_line())
    return must_be_there ? throw bad_input("the input has ended, but a line is still to be read") : zr::Numbers{};
  for (bool has_ended = false; !has_ended;) {
    catch_up();
    const std::size_t at = skip_space(true);
    if (at == bytes_.size() || is_line_end(bytes_[at])) {
      end_line(at);
      break;
    }
    line_numbers_.push_back(read_int());
    first = ahead_.next;
    has_ended = take_parsed_line(cursor_);
    line_numbers_.append(std::span(first, ahead_.next));
  }
  return {line_numbers_.begin(), line_numbers_.end()};
}

std::uint64_t JudgeInput::line_at(std::size_t offset) const {
  return 1 + lines_dropped_ + count_lines(text().substr(0, offset));
}

std::string JudgeInput::last_line() {
  catch_up();
  if (offset() == 0) return "";
  const std::size_t start = text().rfind('\n', offset() - 1) + 1;
  const std::size_t end = std::min(text().find_first_of("\r\n", offset()), bytes_.size());
  const std::size_t from = std::max({start, offset() - std::min<std::size_t>(offset(), 80), std::size_t{1}});
  const std::size_t to = std::min(end, offset() + 40);
  return fmt::format("line {}: {}{}{}", line_at(offset()), from > start + 1 ? "... " : "",
                     printable(text().substr(from, to - from)), to < end ? " ..." : "");
}

}  // namespace zermelo
