#include "engines/cgt/printing.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engines/cgt/loopy/loopy_printing.hpp"

namespace zermelo::cgt {
namespace {

constexpr std::size_t kLongestText = 64 << 20;

/// Empty if that mixture of powers has no short name.
std::string ups_text(const std::vector<std::int64_t>& digits) {
  const std::int64_t last = digits.back();
  const std::string arrow = last > 0 ? "^" : "v";
  const std::int64_t size = std::abs(last);
  if (digits.size() == 1) return size == 1 ? arrow : size == 2 ? arrow + arrow : arrow + std::to_string(size);
  if (size != 1) return "";
  if (std::ranges::count(digits, 0) + 1 == std::ssize(digits)) return fmt::format("{}<{}>", arrow, digits.size());
  return std::ranges::count(digits, last) == std::ssize(digits) ? fmt::format("{}[{}]", arrow, digits.size()) : "";
}

class Printer {
 public:
  Printer(Calculator& calculator, std::size_t most)
      : calculator_(calculator), store_(calculator.store), arithmetic_(calculator.arithmetic), most_(most) {}
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  ~Printer() { store_.budget().refund(kBytesForAForm * (sorted_.size() + styles_.size())); }

  /// It stops soon after the limit.
  Written written(Form g) {
    write(g, false);
    return {std::move(text_), style(g).bars_when_alone(), style(g).kind == Style::Kind::Word};
  }

  void sort(std::vector<Form>& forms) {
    std::ranges::sort(forms, [&](Form a, Form b) { return std::is_lt(order(a, b)); });
  }

  const std::vector<Form>& sorted(Form g, Side side) {
    const std::uint64_t key = 2 * std::uint64_t{g} + side;
    if (const auto known = sorted_.find(key); known != sorted_.end()) return known->second;
    const std::span given = store_.options(g, side);
    std::vector<Form> options(given.begin(), given.end());
    sort(options);
    store_.budget().charge(kBytesForAForm);
    return sorted_[key] = std::move(options);
  }

 private:
  static constexpr std::size_t kBytesForAForm = 128;

  struct Style {
    enum class Kind : std::uint8_t { Word, Sum, Switch, Tiny, Bars };  // a Word is one of number, ups and nimber

    Kind kind = Kind::Bars;
    std::string name = {};  // of a Tiny, up to its bracket
    Form argument = kZero;
    int bars = 0;

    int bars_when_alone() const { return bars == kMostBars ? 0 : bars; }
  };

  std::strong_ordering order(Form a, Form b) {
    if (a == b) return std::strong_ordering::equal;
    arithmetic_.step();
    const auto key_of = [&](Form g) {
      std::optional<Uptimal> expansion = calculator_.uptimals.expansion(g);
      const int rank = !expansion                                            ? 3
                       : store_[g].is_number()                               ? 0
                       : expansion->number == 0 && expansion->digits.empty() ? 1
                                                                             : 2;
      return std::pair(rank, std::move(expansion).value_or(Uptimal{}));
    };
    std::strong_ordering result = key_of(a) <=> key_of(b);
    for (const Side side : kSides) {
      if (std::is_neq(result)) break;
      const std::vector<Form>& first = sorted(a, side);
      const std::vector<Form>& second = sorted(b, side);
      result = std::lexicographical_compare_three_way(first.begin(), first.end(), second.begin(), second.end(),
                                                      [&](Form g, Form h) { return order(g, h); });
    }
    return result;
  }

  std::optional<Style> as_uptimal(Form g) {
    const std::optional<Uptimal> expansion = calculator_.uptimals.expansion(g);
    if (!expansion) return std::nullopt;
    const auto& [x, digits, nimber] = *expansion;
    const std::array parts{x != 0 || g == kZero ? x.text() : "", digits.empty() ? "" : ups_text(digits),
                           nimber == 0   ? ""
                           : nimber == 1 ? "*"
                                         : fmt::format("*{}", nimber)};
    if (!digits.empty() && parts[1].empty()) return std::nullopt;
    return Style{std::ranges::count(parts, "") == 2 ? Style::Kind::Word : Style::Kind::Sum,
                 parts[0] + parts[1] + parts[2]};
  }

  /// {x||x|y} is x plus a tiny, and {y|x||x} is x plus a miny.
  std::optional<Style> as_tiny(Form g, Side side) {
    const auto is_simple = [&](Form form) {
      return !store_[form].is_number_up_star() && store_[form].counts == std::array{1U, 1U};
    };
    if (!is_simple(g)) return std::nullopt;
    const Form x = store_.options(g, side)[0];
    const Form threat = store_.options(g, other(side))[0];
    if (!store_[x].is_number() || !is_simple(threat) || store_.options(threat, side)[0] != x) return std::nullopt;
    const Form y = store_.options(threat, other(side))[0];
    const Form size = side == kLeft ? arithmetic_.difference(x, y) : arithmetic_.difference(y, x);
    if (calculator_.thermography.mean(size) <= 0) return std::nullopt;
    return Style{Style::Kind::Tiny,
                 (x == kZero ? "" : store_[x].stops[kLeft].text()) + (side == kLeft ? "Tiny(" : "Miny("), size};
  }

  const Style& style(Form g) {
    if (const auto known = styles_.find(g); known != styles_.end()) return known->second;
    arithmetic_.step();
    std::optional<Style> found = as_uptimal(g);
    const std::array<Dyadic, 2>& stops = store_[g].stops;
    if (!found && stops[kLeft] >= 0 && -stops[kLeft] == stops[kRight] && arithmetic_.negative(g) == g)
      found = {Style::Kind::Switch};
    for (const Side side : kSides) found = found ? found : as_tiny(g, side);
    if (!found) {
      found = {.bars = 1};
      for (const Side side : kSides) {
        if (store_[g].counts[side] == 1)
          found->bars = std::max(found->bars, 1 + style(store_.options(g, side)[0]).bars_when_alone());
      }
    }
    store_.budget().charge(kBytesForAForm);
    return styles_[g] = std::move(*found);
  }

  void write_list(const std::vector<Form>& options) {
    for (const Form& option : options) {
      if (&option != options.data()) text_ += ',';
      write(option, options.size() > 1);
    }
  }

  void write_switch(const std::vector<Form>& options) {
    const Style::Kind kind = style(options[0]).kind;
    const std::string_view brackets = options.size() > 1                                       ? "{}"
                                      : kind == Style::Kind::Word || kind == Style::Kind::Bars ? ""
                                                                                               : "()";
    (text_ += "+-") += brackets.substr(0, 1);
    options.size() > 1 ? write_list(options) : write(options[0], true);
    text_ += brackets.substr(brackets.size() / 2);
  }

  void write(Form g, bool needs_braces) {
    if (text_.size() > most_) return;
    arithmetic_.step();
    const Style& chosen = style(g);
    text_ += chosen.name;
    if (chosen.kind == Style::Kind::Switch) write_switch(sorted(g, kLeft));
    if (chosen.kind == Style::Kind::Tiny) {
      write(chosen.argument, true);
      text_ += ')';
    }
    if (chosen.kind != Style::Kind::Bars) return;
    const bool has_braces = needs_braces || chosen.bars == kMostBars;
    if (has_braces) text_ += '{';
    write_list(sorted(g, kLeft));
    text_.append(static_cast<std::size_t>(chosen.bars), '|');
    write_list(sorted(g, kRight));
    if (has_braces) text_ += '}';
  }

  Calculator& calculator_;
  FormStore& store_;
  Arithmetic& arithmetic_;
  std::size_t most_;
  std::string text_;
  std::unordered_map<Form, Style> styles_;
  std::unordered_map<std::uint64_t, std::vector<Form>> sorted_;  // by form and side
};

std::string text_within(Calculator& calculator, Form g, std::size_t most) {
  return is_short(g) ? written_form(calculator, g, most).whole() : loopy_text_of(calculator, g, most);
}

}  // namespace

Written written_form(Calculator& calculator, Form g, std::size_t most) { return Printer(calculator, most).written(g); }

std::string text_of(Calculator& calculator, Form g) {
  constexpr std::size_t kCopies = 8;  // that the text may have on its way out
  const Budget& budget = calculator.store.budget();
  const std::size_t most = std::min<std::uint64_t>(kLongestText, budget.memory_left() / kCopies);
  std::string text = text_within(calculator, g, most);
  if (text.size() <= most) return text;
  if (most < kLongestText) throw budget.out_of_memory();
  throw limit_reached(fmt::format("a value is too long to write out: the size limit is {}", memory_text(kLongestText)))
      .hint("without --json, 'solve' and 'calc' show how it starts, with its temperature and mean");
}

std::string brief_text_of(Calculator& calculator, Form g, std::size_t most) {
  const std::string text = text_within(calculator, g, most);
  return text.size() <= most ? text : text.substr(0, most) + "...";
}

std::vector<Form> sorted_options(Calculator& calculator, Form g, Side side) {
  std::vector<Form> options = calculator.values.options(g, side);
  std::vector<Form> loopy;
  std::ranges::copy_if(options, std::back_inserter(loopy), std::not_fn(is_short));
  std::erase_if(options, std::not_fn(is_short));
  options = in_printed_order(calculator, std::move(options));
  options.insert(options.end(), loopy.begin(), loopy.end());
  return options;
}

std::vector<Form> in_printed_order(Calculator& calculator, std::vector<Form> forms) {
  Printer(calculator, 0).sort(forms);
  return forms;
}

std::string uptimal_text(const Uptimal& uptimal) {
  const auto& [x, digits, nimber] = uptimal;
  std::string text = (x != 0 || nimber == 0 ? x.text() : "") + (nimber > 0 ? "*" : "") +
                     (nimber > 1 ? std::to_string(nimber) : "") + ".";
  for (const std::int64_t digit : digits) {
    const std::string size = std::to_string(std::abs(digit));
    text += (size.size() > 1 ? "(" + size + ")" : size) + (digit < 0 ? "-" : "");
  }
  return digits.empty() ? text + "0" : text;
}

}  // namespace zermelo::cgt
