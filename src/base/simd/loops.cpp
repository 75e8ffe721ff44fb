#include "base/simd/loops.hpp"

#include "base/platform/machine.hpp"
#include "base/platform/plugin.hpp"

namespace zermelo::simd {

const Loops& loops_after_counting(std::uint64_t work) {
  constexpr std::uint64_t kWorkThatPays = 4'000'000;
  static std::atomic<std::uint64_t> done = 0;
  if (kIsWebAssembly || (done += work) < kWorkThatPays) return kPlainLoops;
  static const auto* const best = static_cast<const Loops*>(load_plugin("the SIMD loops", plugin_bytes()));
  loaded_loops = best;
  return *best;
}

}  // namespace zermelo::simd
