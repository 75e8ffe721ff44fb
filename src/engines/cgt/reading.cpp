#include "engines/cgt/reading.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/text.hpp"
#include "engines/cgt/operators.hpp"

namespace zermelo::cgt {
namespace {

constexpr Form kPass = UINT32_MAX;  // until the game that it is an option of is known
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kNameLetters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-";

/// The signs of a printed page, as they are typed.
std::string in_ascii(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kSigns[] = {
      {"↑", "^"}, {"↓", "v"},  {"⇑", "^^"}, {"⇓", "vv"}, {"±", "+-"}, {"∗", "*"},
      {"−", "-"}, {"≤", "<="}, {"≥", ">="}, {"\n", " "}, {"\r", " "}, {"\t", " "}};
  std::string result;
  while (!text.empty()) {
    const auto* sign = std::ranges::find_if(kSigns, [&](const auto& each) { return text.starts_with(each.first); });
    const std::size_t space = unicode_space_length(text);
    result += sign != std::end(kSigns) ? sign->second : space > 0 ? " " : text.substr(0, 1);
    text.remove_prefix(sign != std::end(kSigns) ? sign->first.size() : std::max<std::size_t>(space, 1));
  }
  return result;
}

class ValueReader {
 public:
  ValueReader(Calculator& calculator, std::string_view text, std::string origin, PositionReader read_position)
      : calculator_(calculator),
        arithmetic_(calculator.arithmetic),
        values_(calculator.values),
        text_(in_ascii(text)),
        origin_(std::move(origin)),
        read_position_(std::move(read_position)) {}

  Expression expression(bool may_compare) {
    constexpr std::pair<std::string_view, Comparison> kComparisons[] = {
        {"==", Comparison::Equal},  {"!=", Comparison::NotEqual}, {"<>", Comparison::Confused},
        {"<=", Comparison::AtMost}, {">=", Comparison::AtLeast},  {"<", Comparison::Less},
        {">", Comparison::Greater}};
    Expression result{terms()};
    for (const auto& [symbol, comparison] : kComparisons) {
      if (may_compare && !result.comparison && accept(symbol)) result.comparison = comparison;
    }
    if (result.comparison) result.compared = terms();
    if (!at("") || at_ < text_.size()) throw unexpected(at("=") && may_compare ? "'=='" : "'+', '-' or the end");
    return result;
  }

 private:
  /// What stands between two runs of bars, and the run after it.
  struct Stretch {
    std::vector<Form> options;
    std::size_t bars = 0;
    std::size_t at = 0;
  };

  std::string_view rest() const { return std::string_view(text_).substr(at_); }
  std::string_view run_of(std::string_view letters) const {
    return rest().substr(0, rest().find_first_not_of(letters));
  }
  bool at(std::string_view symbol) {
    at_ += run_of(" ").size();
    return rest().starts_with(symbol);
  }
  bool accept_joined(std::string_view symbol) {
    const bool is_there = rest().starts_with(symbol);
    at_ += is_there ? symbol.size() : 0;
    return is_there;
  }
  bool accept(std::string_view symbol) { return at(symbol) && accept_joined(symbol); }
  void expect(std::string_view symbol) {
    if (!accept(symbol)) throw unexpected(fmt::format("'{}'", symbol));
  }
  Error error_at(std::size_t place, const std::string& message) const {
    return {ErrorKind::BadInput, message, Mark{origin_, 1, static_cast<int>(place + 1), text_}};
  }
  Error unexpected(const std::string& wanted) const {
    return error_at(at_, fmt::format("expected {}, but found {}", wanted,
                                     rest().empty() ? "the end" : "'" + abbreviate(rest(), 20) + "'"));
  }

  std::int64_t integer() {
    std::int64_t number = 0;
    const auto [end, fault] = std::from_chars(rest().data(), text_.data() + text_.size(), number);
    if (fault == std::errc::result_out_of_range) throw Dyadic::out_of_range();
    if (fault != std::errc()) throw unexpected("a number");
    at_ = static_cast<std::size_t>(end - text_.data());
    return number;
  }

  Dyadic fraction() {
    const std::size_t start = at_;
    const std::int64_t numerator = integer();
    if (rest().starts_with('.')) throw error_at(at_, "a number is written as a fraction, such as 1/2");
    const std::size_t end = at_;
    if (!accept("/")) return at_ = end, numerator;
    if (at("-")) throw unexpected("a power of two");
    const std::int64_t denominator = integer();
    const int halvings = std::countr_zero(static_cast<std::uint64_t>(denominator));
    if (denominator == 0 || numerator % (denominator >> halvings) != 0)
      throw error_at(start, text_.substr(start, at_ - start) +
                                " is not the value of a short game: a denominator is a power of two");
    return {numerator / (denominator >> halvings), halvings};
  }

  /// `^<2>` is a power, but `^<2` is a comparison.
  bool accept_exponent(char open, char close) {
    const std::size_t end = rest().find_first_not_of(kDigits, 1);
    return rest().starts_with(open) && end > 1 && end < rest().size() && rest()[end] == close &&
           accept_joined({&open, 1});
  }

  Form arrow() {
    const std::int64_t sign = text_[at_++] == '^' ? 1 : -1;
    const bool is_upon = accept_joined("[on]");
    if (is_upon || accept_joined("<on>")) {
      const Options upon{{{open_form(0)}, {arithmetic_.nimber(1)}}};
      const Graph uponth{{{{kZero}, {open_form(1)}}}, {{{kZero}, {kZero, open_form(1)}}}};
      return values_.multiple(values_.of(is_upon ? Graph{upon} : uponth)[0], sign);
    }
    const bool is_power = accept_exponent('<', '>');
    if (!is_power && !accept_exponent('[', ']'))
      return calculator_.store.intern({0, sign * (run_of(kDigits).empty() ? 1 : integer())});
    const std::int64_t exponent = integer();
    if (is_power && exponent == 0) throw error_at(at_ - 1, "the powers of up start at 1");
    ++at_;
    return arithmetic_.multiple(
        is_power ? calculator_.uptimals.power(exponent) : calculator_.uptimals.first_powers(exponent), sign);
  }

  bool at_number() const {
    return rest().size() > 1 && rest()[0] == '-' ? kDigits.find(rest()[1]) != std::string_view::npos
                                                 : !run_of(kDigits).empty();
  }

  /// The options of a loopy value whose name starts here, if one does, with the name's length.
  std::optional<std::pair<Options, std::size_t>> loopy_name() const {
    const Form pass = open_form(0);
    const std::pair<std::string_view, Options> names[] = {{"on", {{{pass}, {}}}},
                                                          {"off", {{{}, {pass}}}},
                                                          {"over", {{{kZero}, {pass}}}},
                                                          {"under", {{{pass}, {kZero}}}},
                                                          {"dud", {{{pass}, {pass}}}}};
    for (const auto& [name, options] : names) {
      if (identifier() == name) return std::pair(options, name.size());
    }
    return std::nullopt;
  }

  std::string_view identifier() const { return run_of(kNameLetters.substr(0, kNameLetters.size() - 1)); }

  /// A number, a loopy name, arrows, a star and a tiny or miny, side by side.
  Form word() {
    const std::size_t start = at_;
    Form form = at_number() ? arithmetic_.number(fraction()) : kZero;
    if (const auto named = loopy_name()) {
      at_ += named->second;
      form = values_.sum(form, values_.of({named->first})[0]);
    }
    while (!run_of("^v").empty()) form = values_.sum(form, arrow());
    if (accept_joined("*")) {
      if (at_ > start + 1 && !run_of("^v{(").empty())
        throw error_at(at_ - 1, "'*' is the nimber star, and does not multiply").hint("write times(2, ^)");
      form = values_.sum(form, arithmetic_.nimber(run_of(kDigits).empty() ? 1 : integer()));
    }
    if (const bool is_tiny = accept_joined("Tiny"); is_tiny || accept_joined("Miny")) {
      expect("(");
      const Form threat = values_.game({{{kZero}, {values_.negative(closed(value()))}}});
      expect(")");
      form = values_.sum(form, values_.multiple(values_.game({{{kZero}, {threat}}}), is_tiny ? 1 : -1));
    }
    if (at_ == start) throw unexpected("a value, such as 1/2, ^*, {1|0} or +-1");
    return form;
  }

  Form closed(Form g) const {
    if (is_open(g)) throw error_at(at_ - 1, "'pass' and a label can only be whole options, and not parts of a sum");
    return g;
  }

  /// After the opening brace.
  std::vector<Stretch> stretches() {
    std::vector<Stretch> all;
    do {
      Stretch stretch;
      if (!at("|") && !at("}")) do {
          stretch.options.push_back(value());
        } while (accept(","));
      if (!at("|") && !at("}")) throw unexpected("',', '|' or '}'");
      stretch.bars = run_of("|").size();
      stretch.at = std::exchange(at_, at_ + std::max<std::size_t>(stretch.bars, 1));
      all.push_back(std::move(stretch));
    } while (all.back().bars > 0);
    return all;
  }

  /// The longest run of bars is the main split.
  std::vector<Form> options_in(std::span<const Stretch> all) {
    if (all.size() == 1) return all[0].options;
    arithmetic_.step();
    const std::span runs = all.first(all.size() - 1);
    const auto split = std::ranges::max_element(runs, {}, &Stretch::bars);
    if (const auto rival = std::ranges::find(split + 1, runs.end(), split->bars, &Stretch::bars); rival != runs.end())
      throw error_at(rival->at, "two runs of '|' are equally long, so neither is the main one")
          .hint("write {3||2|1} or {3|{2|1}}");
    const auto before = static_cast<std::size_t>(split - runs.begin()) + 1;
    Options options{options_in(all.first(before)), options_in(all.subspan(before))};
    if (!has_open_option(options)) return {values_.game(std::move(options))};
    change_options(options, [&](Form g) { return g == kPass ? open_form(open_.size()) : g; });
    open_.push_back(std::move(options));
    return {open_form(open_.size() - 1)};
  }

  /// After the opening brace. It stays open if it refers to a game around it.
  Form braces(const std::string& label) {
    const std::size_t first = open_.size();
    open_.emplace_back();
    labels_.emplace_back(label, open_form(first));
    const std::vector<Stretch> all = stretches();
    labels_.pop_back();
    if (all.size() == 1) throw error_at(at_ - 1, "a game needs a '|' between Left's options and Right's");
    Form form = options_in(all)[0];
    if (is_open(form)) {
      open_[first] = std::move(open_.back());
      open_.pop_back();
      change_options(open_[first], [&](Form g) { return g == form ? open_form(first) : g; });
      Graph inner(open_.begin() + static_cast<std::ptrdiff_t>(first), open_.end());
      bool refers_outside = false;
      for (Options& options : inner) {
        change_options(options, [&](Form g) {
          refers_outside = refers_outside || (is_open(g) && place_of(g) < first);
          return is_open(g) ? g - static_cast<Form>(first) : g;
        });
      }
      if (refers_outside) return open_form(first);
      form = values_.of(inner)[0];
    }
    open_.resize(first);
    return form;
  }

  /// `pass`, a label, or a game with its label; nothing if none of those starts here.
  std::optional<Form> labelled() {
    const std::string name(identifier());
    if (name.empty() || !run_of(kDigits).empty() || rest().substr(name.size()).starts_with('(')) return std::nullopt;
    if (rest().substr(name.size()).starts_with('{')) {
      at_ += name.size() + 1;
      return braces(name);
    }
    const auto found =
        std::find_if(labels_.rbegin(), labels_.rend(), [&](const auto& each) { return each.first == name; });
    if (name == "pass" && labels_.empty()) throw error_at(at_, "'pass' is an option, as in {0|pass}");
    if (name != "pass" && found == labels_.rend()) return std::nullopt;
    at_ += name.size();
    return name == "pass" ? kPass : found->second;
  }

  /// Whether the braces that start here hold a game, and not just a list of options.
  bool at_game_in_braces() const {
    int depth = 0;
    for (const char sign : rest()) {
      depth += sign == '{' ? 1 : sign == '}' ? -1 : 0;
      if (depth == 0 || (depth == 1 && sign == '|')) break;
    }
    return depth == 1;
  }

  Form plus_minus() {
    const bool is_list = at("{") && !at_game_in_braces() && accept("{");
    Options options{is_list ? options_in(stretches()) : std::vector{summed(operand())}};
    for (const Form option : options[kLeft]) options[kRight].push_back(values_.negative(closed(option)));
    return values_.game(std::move(options));
  }

  /// After the opening bracket.
  Form applied(const Operator& function, std::size_t start) {
    std::vector<Form> arguments;
    while (arguments.size() < function.arity) {
      arguments.push_back(closed(value()));
      expect(arguments.size() < function.arity ? "," : ")");
    }
    try {
      return function.apply(calculator_, arguments);
    } catch (Error& error) {
      if (error.kind() == ErrorKind::BadInput) error.place_at(*error_at(start, "").mark());
      throw;
    }
  }

  void skip_quoted() {
    const std::size_t start = at_++;
    while (at_ < text_.size() && text_[at_] != text_[start]) at_ += text_[at_] == '\\' ? 2U : 1U;
    if (at_++ >= text_.size()) throw error_at(start, "this quote is never closed");
  }

  Term call() {
    const std::size_t start = at_;
    const bool is_quoted = !run_of("\"'").empty();
    is_quoted ? skip_quoted() : void(at_ += run_of(kNameLetters).size());
    const std::string name = is_quoted ? text_.substr(start + 1, at_ - start - 2) : text_.substr(start, at_ - start);
    const Operator* function = is_quoted ? nullptr : find_operator(name);
    if (function == nullptr && !read_position_)
      throw error_at(start, fmt::format("'{}' is not a value", abbreviate(name)));
    if (!accept("(")) throw unexpected("'('").hint("a position is written kayles(7), or \"mine.game\"(3, 5)");
    if (function != nullptr) return {applied(*function, start)};
    const std::size_t first = at_;
    for (int depth = 1; depth > 0;) {
      if (at_ == text_.size()) throw unexpected("')'");
      depth += text_[at_] == '(' ? 1 : text_[at_] == ')' ? -1 : 0;
      text_[at_] == '"' || text_[at_] == '\'' ? skip_quoted() : void(++at_);
    }
    return read_position_(name, text_.substr(first, at_ - first - 1));
  }

  bool at_call() const {
    if (loopy_name() && !rest().substr(run_of(kNameLetters).size()).starts_with('(')) return false;
    const std::string_view after_downs = rest().substr(run_of("v").size());
    if (after_downs.empty() || after_downs.starts_with("Tiny") || after_downs.starts_with("Miny")) return false;
    return std::isalpha(static_cast<unsigned char>(after_downs[0])) != 0 || rest()[0] == '"' || rest()[0] == '\'';
  }

  std::vector<Term> subtracted(std::vector<Term> terms) {
    for (Term& term : terms) term.is_subtracted = !term.is_subtracted;
    return terms;
  }

  std::vector<Term> operand() {
    if (++depth_ > 2 * std::size_t{FormStore::kMostLevels}) throw FormStore::too_deep();
    arithmetic_.step();
    std::vector<Term> result;
    if (accept("+-")) {
      result = {{plus_minus()}};
    } else if (accept("(")) {
      result = terms();
      expect(")");
    } else if (accept("{")) {
      result = {{braces("")}};
    } else if (const std::optional<Form> form = labelled()) {
      result = {{*form}};
    } else if (!at_number() && accept("-")) {
      result = subtracted(operand());
    } else {
      result = accept("+") ? operand() : std::vector{at_call() ? call() : Term{word()}};
    }
    --depth_;
    return result;
  }

  std::vector<Term> summands() {
    std::vector<Term> all = operand();
    while (at("+") || at("-"))
      std::ranges::copy(accept("-") ? subtracted(operand()) : operand(), std::back_inserter(all));
    return all;
  }

  /// A sum, or `ONSIDE & OFFSIDE`.
  std::vector<Term> terms() {
    std::vector<Term> all = summands();
    if (!accept("&")) return all;
    const std::size_t sign = at_ - 1;
    const Form onside = closed(summed(all));
    const Form form =
        values_.with_sides({values_.sides(onside)[kLeft], values_.sides(closed(summed(summands())))[kRight]});
    if (values_.has_stopper_sides(form) && !values_.at_most(values_.side(form, kRight), values_.side(form, kLeft)))
      throw error_at(sign, "an onside is at least its offside");
    return {{form}};
  }

  /// A single term may be open.
  Form summed(const std::vector<Term>& all) {
    if (all.size() == 1 && !all[0].is_subtracted) return all[0].form;
    for (const Term& term : all) closed(term.form);
    return total(values_, all);
  }

  Form value() { return summed(terms()); }

  Calculator& calculator_;
  Arithmetic& arithmetic_;
  Values& values_;
  std::string text_;
  std::string origin_;
  PositionReader read_position_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  Graph open_;  // the games in braces that are still being read, or that refer to one that is
  std::vector<std::pair<std::string, Form>> labels_;  // of those that are being read
};

}  // namespace

Expression read_expression(Calculator& calculator, std::string_view text, const std::string& origin,
                           const PositionReader& read_position) {
  return ValueReader(calculator, text, origin, read_position).expression(true);
}

Form read_value(Calculator& calculator, std::string_view text) {
  return total(calculator.values, ValueReader(calculator, text, "value", {}).expression(false).terms);
}

}  // namespace zermelo::cgt
