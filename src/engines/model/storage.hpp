#pragma once

#include "engines/model/constants.hpp"

namespace zermelo::compile {

/// A field is held in one word if its type fits and no rule could tell the difference, or would always outgrow it.
std::vector<Storage> choose_storage(const lang::Program& program, const std::vector<Field>& fields);

}  // namespace zermelo::compile
