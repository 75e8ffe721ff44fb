#pragma once

#include <cstddef>
#include <cstdint>

// Set well above real use. They keep every pass, and the C++ compiler, within its stack and a sensible time.
// docs/language.md states them.
namespace zermelo::lang {

constexpr std::size_t kLargestRulesFile = 4 << 20;
constexpr std::size_t kLargestLiteralFile = 64 << 20;
constexpr int kDeepestNesting = 200;  // of blocks, brackets and chained operators together
constexpr int kDeepestType = 16;
constexpr int kLargestType = 200;        // members, counted through every level
constexpr std::size_t kMostErrors = 20;  // that one run reports
constexpr int kMostHelperVersions = 64;
constexpr std::int64_t kLargestSizedType = 1 << 24;  // cells
constexpr std::uint64_t kConstantSteps = 30'000'000;

}  // namespace zermelo::lang
