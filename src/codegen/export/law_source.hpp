#pragma once

#include "language/fragments.hpp"

namespace zermelo::standalone {

struct LawFunction {
  std::string code;
  std::string needs;  // names the helpers that must come before it
};

/// A function of these names that gives `formula`. It works in 128 bits, if 64 might not be enough.
LawFunction law_function(const lang::Program& source, const std::vector<lang::SweptName>& names,
                         const lang::Function& formula, const std::string& function);

/// The same, called `law`, with all that it needs, but for the standard headers.
std::string law_source(const lang::Program& source, const std::vector<lang::SweptName>& names,
                       const lang::Function& formula);

}  // namespace zermelo::standalone
