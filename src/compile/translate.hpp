#pragma once

#include <string>
#include <vector>

#include "compile/plan.hpp"
#include "compile/site.hpp"

namespace zermelo::compile {

struct Translation {
  std::string source;  // a whole translation unit, which exports `zermelo_module`
  std::vector<Site> sites;
};

Translation translate(const lang::Program& program, const Plan& plan);

/// The headers of src/runtime as one text. The build embeds them.
std::string_view runtime_source();

}  // namespace zermelo::compile
