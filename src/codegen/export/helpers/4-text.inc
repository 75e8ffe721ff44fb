//: letter
inline std::string letter(const std::string& text, Int index) { return std::string(1, at(text, index)); }

//: letters
inline std::vector<std::string> letters(const std::string& text) {
  return collect<std::vector<std::string>>(text, [](char byte) { return std::string(1, byte); });
}

//: ord
inline Int ord(const std::string& text) {
  check(text.size() == 1, "ord needs text of length 1, but got {0} bytes", text.size());
  return static_cast<unsigned char>(text[0]);
}

//: chr
inline std::string chr(Int code) {
  check(code >= 0 && code <= 255, "chr needs a byte, 0 to 255, but got {0}", code);
  return std::string(1, char(code));
}

//: words
inline std::vector<std::string> words(const std::string& text) {
  const char* spaces = " \t\n\v\f\r\x1C\x1D\x1E\x1F";
  std::vector<std::string> all;
  for (std::size_t start = 0, end = 0; (start = text.find_first_not_of(spaces, end)) != text.npos;)
    all.push_back(text.substr(start, (end = text.find_first_of(spaces, start)) - start));
  return all;
}

//: join
inline std::string join(const std::string& separator, const std::vector<std::string>& pieces) {
  std::string text;
  for (const std::string& piece : pieces) text.append(&piece == pieces.data() ? "" : separator).append(piece);
  return text;
}

//: find_text
inline Int find_text(std::string_view text, std::string_view part, Int start = 0, Int stop = LLONG_MAX) {
  if (start > len(text)) return -1;
  const std::size_t place = text.substr(0, std::size_t(clamp_index(stop, len(text)))).find(part, std::size_t(clamp_index(start, len(text))));
  return place == text.npos ? -1 : Int(place);
}

//: count_text
inline Int count_text(std::string_view text, std::string_view part, Int start = 0, Int stop = LLONG_MAX) {
  Int count = 0;
  for (; (start = find_text(text, part, start, stop)) >= 0; start += std::max<Int>(len(part), 1)) ++count;
  return count;
}

//: starts_with
inline bool starts_with(std::string_view text, std::string_view part) { return text.substr(0, part.size()) == part; }

//: ends_with
inline bool ends_with(std::string_view text, std::string_view part) {
  return text.size() >= part.size() && text.substr(text.size() - part.size()) == part;
}

//: replace_text
inline std::string replace_text(std::string text, const std::string& old, const std::string& fresh, Int most = -1) {
  for (Int place = 0, done = 0; done != most && (place = find_text(text, old, place)) >= 0; ++done) {
    text.replace(place, old.size(), fresh);
    place += len(fresh) + old.empty();
  }
  return text;
}

//: bin
inline std::string bin(Int n) {
  std::string bits;
  for (Int rest = n; rest != 0 || bits.empty(); rest /= 2) bits += rest % 2 == 0 ? '0' : '1';
  return (n < 0 ? "-0b" : "0b") + reversed(bits);
}

//: parse_number
// Python's int(text, base).
inline Int parse_number(std::string_view text, Int base) {
  const auto demand = [&](bool holds) {
    if (!holds) fail("this text is not a 64-bit integer in base {0}", base);
  };
  while (!text.empty() && (text.front() & 255) <= ' ') text.remove_prefix(1);
  while (!text.empty() && (text.back() & 255) <= ' ') text.remove_suffix(1);
  const bool is_negative = !text.empty() && text[0] == '-';
  if (is_negative || (!text.empty() && text[0] == '+')) text.remove_prefix(1);
  if (text.size() > 2 && text[0] == '0' && (text[1] | 32) == (base == 2 ? 'b' : base == 8 ? 'o' : base == 16 ? 'x' : 0)) text.remove_prefix(2);
  demand(!text.empty() && base >= 2 && base <= 36);
  long long number = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '_' && i > 0 && i + 1 < text.size() && text[i - 1] != '_') continue;
    const int lower = text[i] | 32, digit = text[i] >= '0' && text[i] <= '9' ? text[i] - '0' : lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : 36;
    demand(digit < base && !__builtin_mul_overflow(number, int(base), &number));
    demand(!__builtin_add_overflow(number, is_negative ? -digit : digit, &number));
  }
  return number;
}

//: octal_digits
inline List octal_digits(const std::string& code) {
  const std::size_t point = code.find('.');
  if (point > 1 || (point == 1 && code[0] != '0' && code[0] != '4') || code == "." || code == "0.")
    fail("an octal code starts with '0.' or '4.', and has at least one digit after that");
  List all{code[0] == '4' ? 4 : 0};
  for (const char digit : code.substr(point + 1)) {
    if (digit < '0' || digit > '7') fail("an octal code's digits are 0 to 7");
    all.push_back(digit - '0');
  }
  return all;
}

//: quoted_text
// Bytes that are no printable UTF-8 are written as escapes.
inline std::string quoted_text(const std::string& text, char quote = '\'') {
  if (text.find('\'') != text.npos && text.find('"') == text.npos) quote = '"';
  const auto byte = [&](std::size_t i) { return i < text.size() ? text[i] & 255 : 0; };
  std::string all(1, quote);
  for (std::size_t i = 0, length = 0; i < text.size(); i += length) {
    const int lead = byte(i);
    bool is_plain = (lead >= ' ' && lead < 0x7F) || (lead >= 0xC2 && lead < 0xF5 && (lead != 0xC2 || byte(i + 1) >= 0xA0));
    length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (std::size_t k = 1; k < length; ++k) is_plain = is_plain && byte(i + k) >> 6 == 2;
    if (!is_plain || lead == quote || lead == '\\') all += '\\', length = 1;
    if (is_plain) all.append(text, i, length);
    else if (lead == '\n' || lead == '\t' || lead == '\r') all += lead == '\n' ? 'n' : lead == '\t' ? 't' : 'r';
    else all += {'x', "0123456789abcdef"[lead >> 4], "0123456789abcdef"[lead & 15]};
  }
  return all + quote;
}

//: outcome_text
inline std::string outcome_text(Int result) { return result == WIN ? "win" : result == LOSE ? "lose" : "draw"; }

//: commonest_first
template <class Counts>
auto commonest_first(const Counts& counts) {
  auto pairs = counts.pairs;
  std::stable_sort(pairs.begin(), pairs.end(), [](const auto& a, const auto& b) { return std::get<1>(a) > std::get<1>(b); });
  return pairs;
}
