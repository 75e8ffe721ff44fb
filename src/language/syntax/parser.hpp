#pragma once

#include <memory>

#include "language/program.hpp"

namespace zermelo::lang {

/// The declarations of a rules file, with a `family` expanded into its state and moves.
Program parse_program(const std::shared_ptr<const Source>& source);

}  // namespace zermelo::lang
