#include "fuzz/fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  zermelo::Budget budget({.memory = 256 << 20, .seconds = 0.25, .threads = 1});
  try {
    zermelo::fuzz::try_input({reinterpret_cast<const char*>(bytes), size}, budget);
  } catch (const zermelo::Error& error) {
    zermelo::fuzz::expect(!error.message().empty(), "an error has a message");
  }
  return 0;
}
