#pragma once

#include <string>

#include "base/error.hpp"

namespace zermelo::lang {

/// A rules file, or a piece of the language given on the command line.
struct Source {
  std::string name;
  std::string text;
  bool is_rules = false;
};

struct Location {
  const Source* source = nullptr;
  int line = 0;
  int column = 0;

  bool is_known() const { return source != nullptr; }
};

Mark mark_of(const Location& location);

inline Error error_at(const Location& location, std::string message, ErrorKind kind = ErrorKind::BadInput) {
  return {kind, std::move(message), location.is_known() ? std::optional(mark_of(location)) : std::nullopt};
}

}  // namespace zermelo::lang
