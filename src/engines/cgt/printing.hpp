#pragma once

#include "engines/cgt/calculator.hpp"

// CGSuite's notation, which docs/values.md describes.
namespace zermelo::cgt {

/// A text of over 64 MiB is a limit error.
std::string text_of(Calculator& calculator, Form g);
/// For people: after `most` characters it ends with "...".
std::string brief_text_of(Calculator& calculator, Form g, std::size_t most = 400);
/// In the order in which they are printed.
std::vector<Form> sorted_options(Calculator& calculator, Form g, Side side);
/// Short games, in that order.
std::vector<Form> in_printed_order(Calculator& calculator, std::vector<Form> forms);

/// A run of this many bars is always in braces.
constexpr int kMostBars = 4;

/// A game as it stands when it is another's only option.
struct Written {
  std::string text;
  int bars = 0;          // the longest run outside braces
  bool is_word = false;  // it needs no brackets after a sign

  std::string whole() const { return bars > 0 ? "{" + text + "}" : text; }
};

/// Of a short game. It stops soon after `most` characters.
Written written_form(Calculator& calculator, Form g, std::size_t most);
/// Such as "*.12": a number and a nimber, and after the point the digits, of which a negative one ends in "-".
std::string uptimal_text(const Uptimal& uptimal);

}  // namespace zermelo::cgt
