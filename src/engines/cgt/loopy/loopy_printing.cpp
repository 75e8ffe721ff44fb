// A graph is written as a tree. A move from a position to itself is `pass`, and one to a position further up is that
// position's label.
#include "engines/cgt/loopy/loopy_printing.hpp"

#include "base/text.hpp"
#include "engines/cgt/printing.hpp"

namespace zermelo::cgt {
namespace {

class LoopyPrinter {
 public:
  LoopyPrinter(Calculator& calculator, std::size_t most)
      : calculator_(calculator), values_(calculator.values), nodes_(values_.onsides().nodes()), most_(most) {}

  /// With `is_negated`, the players are swapped.
  std::string text(Node g, bool is_negated) {
    is_negated_ = is_negated;
    labels_ = 0;
    return written(g).whole();
  }

 private:
  Written written(Node g) {
    calculator_.arithmetic.step();
    if (length_ > most_) return {"..."};
    if (is_negated_ && nodes_.is_stopper(g)) {
      is_negated_ = false;
      Written mirrored = written(values_.onsides().negative(g));
      is_negated_ = true;
      return mirrored;
    }
    if (is_short(g)) return counted(written_form(calculator_, g, most_ - length_));
    if (const auto above = path_.find(g); above != path_.end()) {
      if (above->second.empty()) above->second = next_label();
      return counted({above->second});
    }
    if (std::optional<Written> name = nodes_.is_stopper(g) ? named(g) : std::nullopt) {
      ++length_;  // what is inside it has been counted
      return std::move(*name);
    }
    return with_bars(g);
  }

  Written counted(Written made) {
    length_ += made.text.size();
    return made;
  }

  /// A `v` would be read as down.
  std::string next_label() {
    constexpr std::string_view kLetters = "abcdefghijklmnopqrstuwxyz";
    const std::size_t number = labels_++;
    return kLetters[number % kLetters.size()] +
           (number < kLetters.size() ? "" : std::to_string(number / kLetters.size()));
  }

  Written with_bars(Node g) {
    path_[g] = "";
    std::array<std::string, 2> lists;
    int bars = 1;
    for (const Side side : kSides) {
      const std::vector<Written> options = written_options(g, is_negated_ ? other(side) : side);
      lists[side] = options.size() == 1 ? options[0].text : listed(options);
      if (options.size() == 1) bars = std::max(bars, options[0].bars + 1);
    }
    const std::string label = path_.extract(g).mapped();
    const std::string inside = lists[kLeft] + std::string(static_cast<std::size_t>(bars), '|') + lists[kRight];
    length_ += static_cast<std::size_t>(bars);
    return label.empty() && bars < kMostBars ? Written{inside, bars} : Written{label + "{" + inside + "}"};
  }

  static std::string listed(const std::vector<Written>& options) {
    std::vector<std::string> texts;
    std::ranges::transform(options, std::back_inserter(texts), &Written::whole);
    return join(texts, ",");
  }

  /// The short ones come first, then the others by their length, and then a pass.
  std::vector<Written> written_options(Node g, Side side) {
    std::vector<Form> short_ones;
    std::vector<Written> loopy;
    bool can_pass = false;
    for (const Node option : nodes_.options(g, side)) {
      can_pass = can_pass || option == g;
      if (is_short(option)) short_ones.push_back(is_negated_ ? calculator_.arithmetic.negative(option) : option);
      if (!is_short(option) && option != g) loopy.push_back(written(option));
    }
    std::ranges::sort(loopy, {},
                      [](const Written& each) { return std::pair(each.text.size(), std::string_view(each.text)); });
    std::vector<Written> all;
    for (const Form option : in_printed_order(calculator_, std::move(short_ones)))
      all.push_back(counted(written_form(calculator_, option, most_ - std::min(most_, length_))));
    std::ranges::move(loopy, std::back_inserter(all));
    if (can_pass) all.push_back({"pass"});
    return all;
  }

  bool has_options(Node g, Side side, std::vector<Node> own, std::vector<Node> others) const {
    std::ranges::sort(own);
    std::ranges::sort(others);
    return !is_short(g) && nodes_[g].options[side] == own && nodes_[g].options[other(side)] == others;
  }

  /// The name of g - x, if that is an infinitesimal which has one and which favours `side`.
  std::string infinitesimal_name(Node g, Side side, Dyadic number) {
    const Form x = calculator_.arithmetic.number(number);
    const Form star = calculator_.store.intern({number, 0, 1});
    const std::string arrow = side == kLeft ? "^" : "v";
    if (has_options(g, side, {x}, {g})) return side == kLeft ? "over" : "under";
    if (has_options(g, side, {g}, {star})) return arrow + "[on]";
    if (has_options(g, side, {x, g}, {x})) return arrow + "[on]*";
    const std::span replies = nodes_.options(g, other(side));
    if (replies.size() != 1) return "";
    const Node reply = replies[0];
    if (has_options(g, side, {x}, {reply}) && has_options(reply, side, {x}, {x, reply})) return arrow + "<on>";
    if (has_options(g, side, {x, star}, {reply}) && has_options(reply, side, {star}, {reply})) return arrow + "<on>*";
    return "";
  }

  /// {x||x|y} is x plus a tiny, and {y|x||x} is x plus a miny.
  std::optional<Written> as_tiny(Node g, Side side, Dyadic number) {
    const Form x = calculator_.arithmetic.number(number);
    const std::span threats = nodes_.options(g, other(side));
    if (threats.size() != 1 || is_short(threats[0]) || !has_options(g, side, {x}, {threats[0]})) return std::nullopt;
    const std::span ends = nodes_.options(threats[0], other(side));
    if (ends.size() != 1 || ends[0] == threats[0] || !has_options(threats[0], side, {x}, {ends[0]}))
      return std::nullopt;
    const Form size = values_.multiple(values_.difference(x, values_.of_stopper(ends[0])), side == kLeft ? 1 : -1);
    const Form over = values_.of({{{{kZero}, {open_form(0)}}}})[0];
    if (!values_.at_most(over, size)) return std::nullopt;
    return Written{(number == 0 ? "" : number.text()) + (side == kLeft ? "Tiny(" : "Miny(") +
                   written(values_.sides(size)[kLeft]).whole() + ")"};
  }

  std::optional<Written> named(Node g) {
    if (nodes_[g].has_long_cycle) return std::nullopt;
    for (const Side side : kSides) {
      if (has_options(g, side, {g}, {})) return Written{side == kLeft ? "on" : "off", 0, true};
      for (const Side holder : kSides) {
        const std::span options = nodes_.options(g, holder);
        if (options.empty() || !is_short(options[0])) continue;
        const Dyadic x = calculator_.store[options[0]].stops[kLeft];
        if (const std::string name = infinitesimal_name(g, side, x); !name.empty())
          return Written{(x == 0 ? "" : x.text()) + name, 0, x == 0 && !name.ends_with('*')};
        if (std::optional<Written> tiny = holder == side ? as_tiny(g, side, x) : std::nullopt) return tiny;
      }
    }
    if (std::ranges::count(nodes_.options(g, kLeft), g) > 0 || values_.onsides().negative(g) != g) return std::nullopt;
    const std::vector<Written> options = written_options(g, kLeft);
    if (options.size() > 1) return Written{"+-{" + listed(options) + "}"};
    const std::string option = options[0].whole();
    return Written{"+-" + (options[0].is_word || option.starts_with('{') ? option : "(" + option + ")")};
  }

  Calculator& calculator_;
  Values& values_;
  const Nodes& nodes_;
  std::size_t most_;
  std::size_t length_ = 0;
  bool is_negated_ = false;
  std::map<Node, std::string> path_;  // with the labels of those that have been come back to
  std::size_t labels_ = 0;
};

}  // namespace

std::string loopy_text_of(Calculator& calculator, Form g, std::size_t most) {
  LoopyPrinter printer(calculator, most);
  const Values::Sides sides = calculator.values.sides(g);
  std::string onside = printer.text(sides[kLeft], false);
  if (calculator.values.is_stopper(g)) return onside;
  const std::string both = onside + " & " + printer.text(sides[kRight], true);
  return both == "on & off" ? "dud" : both;
}

}  // namespace zermelo::cgt
