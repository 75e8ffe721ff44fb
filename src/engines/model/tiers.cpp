#include "engines/model/tiers.hpp"

namespace zermelo::compile {
namespace {

constexpr std::uint64_t kStepsBeforeLooking = 1 << 17;
constexpr std::uint64_t kStepsOfALongRun = 1 << 27;

}  // namespace

std::shared_ptr<const vm::Binary> Tiers::best() {
  if (when_ == Compiling::Always && !native_.wait()) throw toolchain_.obstacle().value();
  if (std::shared_ptr<const vm::Binary> native = native_.loaded()) return native;
  std::call_once(assembled_, [this] { bytecode_ = std::make_shared<const vm::Binary>(assemble_()); });
  return bytecode_;
}

bool Tiers::is_native_after(std::uint64_t steps) {
  const std::uint64_t total = steps_ += steps;
  if (when_ == Compiling::Never || total < kStepsBeforeLooking) return false;
  // A kernel that is being compiled is likely to take this work over.
  if (total >= kStepsBeforeCompiling && toolchain_.running == 0) native_.start();
  if (total >= kStepsOfALongRun) toolchain_.warn_of_obstacle();
  return native_.find() != nullptr;
}

}  // namespace zermelo::compile
