#pragma once

#include <optional>

#include "engines/cgt/misere_forms.hpp"

namespace zermelo::cgt {

/// A sum of misère forms, as they are printed, and perhaps another that it is compared with.
struct MisereExpression {
  MisereForms::Form total = MisereForms::kEndgame;
  std::optional<bool> holds = {};  // of `==` or `!=`
};

/// Whether it starts with `*[`, as no value of normal play does.
bool is_misere_expression(std::string_view text);
MisereExpression read_misere_expression(MisereForms& forms, std::string_view text);

}  // namespace zermelo::cgt
