#include "base/datum.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace zermelo {

namespace {

std::vector<std::string> literal_texts(const std::vector<Datum>& values, char quote) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const Datum& value : values) texts.push_back(literal_text(value, quote));
  return texts;
}

}  // namespace

struct Datum::Contents {
  std::string text;
  std::vector<Datum> items;
};

const char* name_of(Outcome outcome) {
  return outcome == Outcome::Win ? "win" : outcome == Outcome::Lose ? "lose" : "draw";
}

Datum Datum::of(std::string text) {
  Datum datum(0, Kind::Text);
  datum.contents_ = std::make_shared<Contents>(Contents{std::move(text), {}});
  return datum;
}

Datum Datum::list(std::vector<Datum> items, Kind kind) {
  Datum datum(0, kind);
  datum.contents_ = std::make_shared<Contents>(Contents{{}, std::move(items)});
  return datum;
}

const std::string& Datum::text() const {
  static const std::string none;
  return contents_ ? contents_->text : none;
}

const std::vector<Datum>& Datum::items() const {
  static const std::vector<Datum> none;
  return contents_ ? contents_->items : none;
}

std::vector<Datum>& Datum::edit_items() {
  if (contents_.use_count() != 1) contents_ = std::make_shared<Contents>(Contents{{}, items()});
  return contents_->items;
}

std::strong_ordering Datum::operator<=>(const Datum& other) const {
  if (is_scalar()) return number_ <=> other.number_;
  if (is_text()) return text().compare(other.text()) <=> 0;
  return std::lexicographical_compare_three_way(items().begin(), items().end(), other.items().begin(),
                                                other.items().end());
}

std::string quoted(const std::string& text, char quote) {
  if (quote == '\'' && text.find('\'') != std::string::npos && text.find('"') == std::string::npos) quote = '"';
  std::string result(1, quote);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view character = rest.substr(0, std::max<std::size_t>(utf8_length(rest), 1));
    const char first = character[0];
    if (first == quote || first == '\\') {
      result += {'\\', first};
    } else if (first == '\n' || first == '\t' || first == '\r') {
      result += first == '\n' ? "\\n" : first == '\t' ? "\\t" : "\\r";
    } else if (printable(character) == character) {
      result += character;
    } else {
      for (const char byte : character) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    rest.remove_prefix(character.size());
  }
  return result + quote;
}

std::string literal_text(const Datum& datum, char quote) {
  using Kind = Datum::Kind;
  if (datum.kind() == Kind::Int || (datum.kind() == Kind::Bool && datum.number() >> 1 != 0))
    return std::to_string(datum.number());
  if (datum.kind() == Kind::Bool) return datum.number() != 0 ? "True" : "False";
  if (datum.kind() == Kind::Outcome) return name_of(static_cast<Outcome>(datum.number()));
  if (datum.is_text()) return quoted(datum.text(), quote);
  return bracketed(literal_texts(datum.items(), quote), datum.is_list());
}

std::string bracketed(const std::vector<std::string>& items, bool is_list) {
  return is_list ? "[" + join(items, ", ") + "]" : "(" + join(items, ", ") + (items.size() == 1 ? ",)" : ")");
}

std::string call_text(const std::string& name, const std::vector<Datum>& values) {
  return values.empty() ? name : name + "(" + join(literal_texts(values, '"'), ", ") + ")";
}

std::string fields_text(const std::vector<Datum>& values) { return join(literal_texts(values, '"'), " "); }

std::string sum_text(const std::vector<std::string>& parts, std::int64_t turn) {
  return (parts.empty() ? "none" : join(parts, " + ")) + (turn == 1 ? " turn=1" : "");
}

}  // namespace zermelo
