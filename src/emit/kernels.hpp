#pragma once

#include "analysis/analysis.hpp"
#include "emit/translate.hpp"

namespace zermelo::emit {

/// What a module of kernels works out: see runtime/values.hpp.
enum class KernelValue : std::uint8_t { Outcome, Distance, Grundy, Margin, Longest };

/// The module that solves the reduced rules for one kind of value. `layout` is that of their fields.
Translation translate_kernels(const lang::Program& source, const analysis::Analysis& analysis, const Layout& layout,
                              KernelValue value);

/// The axes of a flat array, outermost first.
std::vector<analysis::Order::Axis> axes_of(const analysis::DensePlan& plan);

}  // namespace zermelo::emit
