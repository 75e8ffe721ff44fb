#include <gtest/gtest.h>

#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

TEST(Oracles, ASweptSizeGetsTheCodeThatAParamGives) {
  Loaded swept(bundled("chomp"), {.varying = {0, 1}});
  Oracles oracles(swept.model, {});
  for (const auto& [rows, cols] : {std::pair(2, 3), std::pair(4, 2), std::pair(2, 3)}) {
    vm::Evaluator params = swept.model.evaluator();
    params.set_param(0, std::int64_t{rows});
    params.set_param(1, std::int64_t{cols});
    const Loaded given(bundled("chomp"), {.params = {{"rows", std::to_string(rows)}, {"cols", std::to_string(cols)}}});
    EXPECT_EQ(oracles.under(params).game->model().translation().source, given.model.translation().source);
    EXPECT_NE(swept.model.translation().source, given.model.translation().source);
  }
}

}  // namespace
}  // namespace zermelo::test
