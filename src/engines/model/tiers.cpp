#include "engines/model/tiers.hpp"

#include <charconv>

#include "engines/model/module_cache.hpp"

namespace zermelo::compile {
namespace {

constexpr std::uint64_t kStepsBeforeLooking = 1 << 17;
constexpr std::uint64_t kStepsOfALongRun = 1 << 27;
constexpr std::uint64_t kStepsWorthAWait = 1 << 24;

}  // namespace

Tiers::~Tiers() {
  if (native_.is_compiling()) store_steps(earlier_steps_ + steps_);
}

void Tiers::store_steps(std::uint64_t steps) { cache_text("steps " + native_.name(), std::to_string(steps)); }

void Tiers::count_earlier_runs() {
  const std::string stored = cached_text("steps " + native_.name()).value_or("");
  std::from_chars(stored.data(), stored.data() + stored.size(), earlier_steps_);
  if (earlier_steps_ < kStepsWorthAWait) return;
  store_steps(earlier_steps_ = 0);  // in case the compiler fails
  native_.wait();
}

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
  if (total >= kStepsBeforeCompiling && toolchain_.running == 0) {
    native_.start();
    if (native_.is_compiling() && !has_counted_earlier_runs_.test_and_set()) count_earlier_runs();
  }
  if (total >= kStepsOfALongRun) toolchain_.warn_of_obstacle();
  return native_.find() != nullptr;
}

}  // namespace zermelo::compile
