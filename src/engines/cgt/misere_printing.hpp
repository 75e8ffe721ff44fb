#pragma once

#include "engines/cgt/misere_forms.hpp"

namespace zermelo::cgt {

/// What is shown of an impartial game's misère canonical form.
struct MisereValue {
  std::string text;  // such as "*[(2#1)2##]"
  bool is_tame = false;
};

/// Unless it `is_whole`, a long text is cut short.
MisereValue misere_value_of(MisereForms& forms, MisereForms::Form g, bool is_whole);

}  // namespace zermelo::cgt
