#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lang/source.hpp"

namespace zermelo::lang {

struct Token {
  enum class Kind : std::uint8_t { Word, Number, Text, Symbol, Newline, Indent, Dedent, End };

  Kind kind = Kind::End;
  std::string text;
  std::uint64_t number = 0;  // at most 2^63, which is valid only after a minus sign
  Location at;
};

enum class LexMode {
  File,      // lines and indentation count
  Fragment,  // one expression or sweep
  Expansion  // a file that the language wrote itself, where names may start with $
};

std::vector<Token> tokenize(const Source& source, LexMode mode);

}  // namespace zermelo::lang
