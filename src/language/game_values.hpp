#pragma once

#include "language/tree.hpp"

namespace zermelo::lang {

/// What the language needs of canonical forms, which it holds as one word each. The theory is the engines'.
class GameValues {
 public:
  virtual ~GameValues() = default;

  virtual std::string text(std::int64_t word) = 0;
  /// Any built-in of Group::Value, on arguments of these types.
  virtual Datum apply(Builtin builtin, const std::vector<Datum>& arguments, const std::vector<Type>& types) = 0;
};

}  // namespace zermelo::lang
