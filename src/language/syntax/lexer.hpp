#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "language/source.hpp"

namespace zermelo::lang {

struct Token {
  enum class Kind : std::uint8_t { Word, Number, Text, FormatText, Symbol, Newline, Indent, Dedent, End, Bad };

  Kind kind = Kind::End;
  std::string text;
  std::uint64_t number = 0;  // at most 2^63, which is valid only after a minus sign
  Location at;
  std::shared_ptr<const Error> error = {};  // of a Bad one
};

enum class LexMode {
  File,      // lines and indentation count
  Fragment,  // one expression or sweep
  Expansion  // a file that the language wrote itself, where names may start with $
};

/// What cannot be read becomes a Bad token in a file, and is thrown otherwise.
std::vector<Token> tokenize(const Source& source, LexMode mode);

}  // namespace zermelo::lang
