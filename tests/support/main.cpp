#include <gtest/gtest.h>

#include <cstdlib>

#include "ir/verifier.hpp"

int main(int count, char** words) {
  setenv("XDG_CACHE_HOME", ZERMELO_TEST_CACHE, 1);  // the user's own cache is left alone
  zermelo::ir::is_verifying = true;
  testing::InitGoogleTest(&count, words);
  return RUN_ALL_TESTS();
}
