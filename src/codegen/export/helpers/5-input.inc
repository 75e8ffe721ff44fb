//: Input input
// Standard input, as tokens and as lines. It may be UTF-16, have byte order marks, and end its lines in any way.
class Input {
 public:
  bool at_end() { return peek(spaces(false)) < 0; }

  // It lasts until the next call.
  std::string_view token(const char* wanted) {
    const std::size_t start = spaces(false);
    if (peek(start) < 0) throw Fault{std::string("the input has ended, but ") + wanted + " is still to be read"};
    at_ += start;
    std::size_t length = 1;
    while (peek(length) >= 0 && space_length(length) == 0) ++length;
    is_in_line_ = true;
    return std::string_view(bytes_).substr(std::exchange(at_, at_ + length), length);
  }

  long long number() {
    const std::string_view word = token("a number");
    const std::size_t first = word.size() > 1 && (word[0] == '+' || word[0] == '-');
    long long number = 0;
    bool overflows = false;
    for (const char digit : word.substr(first)) {
      if (digit < '0' || digit > '9') refuse(word, "is not a number");
      overflows |= __builtin_mul_overflow(number, 10, &number);
      overflows |= __builtin_add_overflow(number, word[0] == '-' ? '0' - digit : digit - '0', &number);
    }
    if (overflows) refuse(word, "does not fit in 64 bits");
    return number;
  }

  // Goes to the next line, if there is one. After a token, that is the rest of its line, unless the rest is blank.
  bool start_line() {
    if (is_in_line_) end_line_if_blank();
    if (has(0, "\xEF\xBB\xBF")) at_ += 3;
    return peek(0) >= 0 && (peek(0) != 0x1A || peek(1) >= 0);
  }

  // With "\n" for its end, if it has one.
  std::string rest_of_line() {
    std::size_t length = 0;
    while (!is_line_end(peek(length))) ++length;
    std::string line = bytes_.substr(std::exchange(at_, at_ + length), length);
    if (peek(0) >= 0) line += '\n';
    end_line_if_blank();
    return line;
  }

  bool end_line_if_blank() {
    const std::size_t blank = spaces(true);
    at_ += blank;
    if (!is_line_end(peek(0))) return false;
    const std::size_t length = has(0, "\r\n") ? 2 : peek(0) >= 0;
    at_ += length;
    is_in_line_ = false;
    return true;
  }

 private:
  static bool is_line_end(int byte) { return byte < 0 || byte == '\n' || byte == '\r'; }

  // The byte so far ahead, or -1. It may move the bytes, and `at_` with them.
  int peek(std::size_t ahead) { return at_ + ahead < bytes_.size() || refill(ahead) ? bytes_[at_ + ahead] & 255 : -1; }

  bool has(std::size_t ahead, std::string_view text) {
    return std::all_of(text.begin(), text.end(), [&](char byte) { return peek(ahead++) == (byte & 255); });
  }

  std::size_t space_length(std::size_t ahead) {
    const int byte = peek(ahead);
    return byte < 0x80 ? byte == ' ' || (byte >= '\t' && byte <= '\r') || byte == 0x1A : wide_space_length(ahead);
  }

  [[gnu::cold]] std::size_t wide_space_length(std::size_t ahead) {
    for (const std::string_view space : {"\xEF\xBB\xBF", "\xC2\xA0", "\xE2\x80\x82", "\xE2\x80\x83", "\xE2\x80\x87", "\xE2\x80\x89", "\xE2\x80\xAF", "\xE3\x80\x80"}) {
      if (has(ahead, space)) return space.size();
    }
    return 0;
  }

  std::size_t spaces(bool within_line) {
    std::size_t ahead = 0;
    for (std::size_t length = 0; !(within_line && is_line_end(peek(ahead))) && (length = space_length(ahead)) > 0;) ahead += length;
    return ahead;
  }

  [[gnu::cold]] bool refill(std::size_t ahead) {
    lines_dropped_ += std::count(bytes_.begin(), bytes_.begin() + at_, '\n');
    bytes_.erase(0, std::exchange(at_, 0));
    while (ahead >= bytes_.size() && read_more()) {
      if (!std::exchange(has_started_, true)) decode_utf16();
    }
    return ahead < bytes_.size();
  }

  // Takes what is there, and prints what is pending before it waits.
  bool read_more() {
    std::streambuf& source = *std::cin.rdbuf();
    if (source.in_avail() <= 0) std::cout.flush();
    if (has_ended_ || (has_ended_ = source.sgetc() < 0)) return false;
    char block[8192];
    bytes_.append(block, source.sgetn(block, std::clamp<std::streamsize>(source.in_avail(), 1, sizeof block)));
    return true;
  }

  void decode_utf16() {
    if (bytes_.compare(0, 2, "\xFF\xFE") != 0 && bytes_.compare(0, 2, "\xFE\xFF") != 0) return;
    while (read_more()) continue;
    const std::string pairs = std::exchange(bytes_, "");
    const bool is_big_endian = pairs[0] == '\xFE';
    const auto unit = [&](std::size_t i) { return i + 1 < pairs.size() ? (pairs[i + !is_big_endian] & 255) << 8 | (pairs[i + is_big_endian] & 255) : 0; };
    for (std::size_t i = 2; i + 1 < pairs.size(); i += 2) {
      int code = unit(i);
      if (code >> 10 == 0x36 && unit(i + 2) >> 10 == 0x37) code = 0x10000 + ((code & 1023) << 10 | (unit(i += 2) & 1023));
      if (code >> 11 == 0x1B) fail("this text starts as UTF-16, but is damaged at byte {0}", i);
      int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
      bytes_ += char((more == 0 ? 0 : 0xFF80 >> more) | code >> 6 * more);
      while (more-- > 0) bytes_ += char(0x80 | (code >> 6 * more & 63));
    }
    if (!bytes_.empty() && bytes_.back() == 0x1A) bytes_.pop_back();
  }

  [[noreturn]] void refuse(std::string_view word, const char* reason) const {
    const long long line = 1 + lines_dropped_ + std::count(bytes_.begin(), bytes_.begin() + at_, '\n');
    throw Fault{"input line " + std::to_string(line) + ": '" + std::string(word.substr(0, 60)) + "' " + reason};
  }

  std::string bytes_;
  std::size_t at_ = 0;
  long long lines_dropped_ = 0;
  bool is_in_line_ = false, has_started_ = false, has_ended_ = false;
};
Input input;

//: read_int
inline Int read_int() { return input.number(); }

//: read_ints
inline List read_ints(Int count) {
  List numbers;
  while (len(numbers) < count) numbers.push_back(read_int());
  return numbers;
}

//: read_word
inline std::string read_word() { return std::string(input.token("a word")); }

//: at_end
inline bool at_end() { return input.at_end(); }

//: read_line
inline std::string read_line() { return input.start_line() ? input.rest_of_line() : ""; }

//: read_line_numbers
inline List read_line_numbers(bool must_be_there) {
  List numbers;
  if (input.start_line()) {
    while (!input.end_line_if_blank()) numbers.push_back(read_int());
  } else if (must_be_there) {
    fail("the input has ended, but a line is still to be read");
  }
  return numbers;
}
