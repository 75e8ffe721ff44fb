#include "engines/cgt/misere_reading.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/platform/machine.hpp"

namespace zermelo::cgt {
namespace {

class MisereReader {
 public:
  using Form = MisereForms::Form;

  MisereReader(MisereForms& forms, std::string_view text) : forms_(forms), text_(text), rest_(text) {}

  MisereExpression expression() {
    MisereExpression read{sum()};
    if (const bool is_equal = accept("=="); is_equal || accept("!=")) read.holds = (sum() == read.total) == is_equal;
    if (accept(""); !rest_.empty()) throw expected("'+', '==' or '!='");
    return read;
  }

 private:
  Mark here() const { return {"expression", 1, static_cast<int>(text_.size() - rest_.size()) + 1, std::string(text_)}; }

  Error expected(const char* wanted) const {
    return {ErrorKind::BadInput, fmt::format("expected {} in a misère form", wanted), here()};
  }

  bool accept(std::string_view token) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  Form sum() {
    Form total = MisereForms::kEndgame;
    do {
      if (!accept("*[")) throw expected("'*['");
      total = forms_.sum(total, options("]"));
    } while (accept("+"));
    return total;
  }

  /// One game stands for itself, since `#` says that it is an only option.
  Form options(std::string_view close) {
    if (stack_is_low()) throw limit_reached("this misère form is nested too deeply");
    std::vector<Form> all{subscripted()};
    while (!accept(close)) all.push_back(subscripted());
    return all.size() == 1 ? all[0] : forms_.game(std::move(all));
  }

  Form subscripted() {
    Form game = accept("(") ? options(")") : forms_.heap(heap_size());
    while (accept("#")) game = forms_.game({game});
    for (bool is_open = accept("["); is_open && !accept("]");) game = with_subscript(game);
    return game;
  }

  Form with_subscript(Form game) {
    if (accept("#")) return forms_.game({game});
    if (!accept("-")) return forms_.sum(game, forms_.heap(heap_size()));
    const Mark mark = here();
    const std::uint32_t size = heap_size();
    if (const std::optional<Form> rest = forms_.difference(game, size)) return *rest;
    throw Error(ErrorKind::BadInput, fmt::format("no misère form makes this one with a heap of {}", size), mark);
  }

  /// A digit, or more between `&` and `;`.
  std::uint32_t heap_size() {
    const bool is_long = accept("&");
    const std::string_view digits = is_long ? rest_ : rest_.substr(0, 1);
    std::uint32_t size = 0;
    const auto [stop, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), size);
    if (problem != std::errc() || size > MisereForms::kLatestBirthday) throw expected("a heap of at most 4,096");
    rest_.remove_prefix(static_cast<std::size_t>(stop - digits.data()));
    if (is_long && !accept(";")) throw expected("';'");
    return size;
  }

  MisereForms& forms_;
  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

bool is_misere_expression(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size())).starts_with("*[");
}

MisereExpression read_misere_expression(MisereForms& forms, std::string_view text) {
  return MisereReader(forms, text).expression();
}

}  // namespace zermelo::cgt
