#pragma once

#include "laws/cases/probe.hpp"

namespace zermelo::guess {

/// All that `main` read from some inputs, call by call.
struct Trace {
  struct Call {
    std::uint32_t site = 0;
    std::uint32_t first = 0;  // of its tokens
    std::uint32_t count = 0;
    bool starts_an_input = false;
    bool follows_a_query = false;
  };
  struct Token {
    std::int64_t value = 0;  // a number, or the place of a word
    bool is_word = false;
  };

  std::vector<Reading> sites;             // in the order that they were first reached
  std::set<std::uint32_t> reach_the_end;  // those that have met the end of an input
  std::vector<Call> calls;
  std::vector<Token> tokens;
  std::vector<std::string> words;
  bool has_long_numbers = false;  // past 64 bits; each is held as some large number
  bool has_a_query = false;
  /// The first that ended `main` before any query. One after that may come of a made-up answer.
  std::optional<Error> fault;
};

Trace trace_of(compile::Model& model, const std::vector<std::string_view>& inputs);

}  // namespace zermelo::guess
