#pragma once

#include "laws/refutation/tester.hpp"

namespace zermelo::guess {

/// Tests a law where the rules take each of their ways, however rare it is, until it is refuted. Returns, as words for
/// a message, a way at which it could not be tested and that was not shown impossible. What was solved says nothing of
/// such a way. `constants` are those of the rules.
std::optional<std::string> test_each_way(Tester& tester, const std::vector<std::int64_t>& constants);

}  // namespace zermelo::guess
