#pragma once

#include "engines/model/native_module.hpp"

namespace zermelo::compile {

/// When rules become native code.
enum class Compiling : std::uint8_t {
  Auto,    // once the work calls for it
  Always,  // before anything runs; it is an error if they cannot
  Never,
};

/// Thrown through the VM when the native code is ready, so that the call starts again in that.
struct NativeIsReady {};

/// The two forms of a game's module. The bytecode is there at once. When it has done about as much work as it takes to
/// look in the cache, that is done; and after some tens of milliseconds more, the compiler starts. Runs that each end
/// just before the compiler does would stay slow for ever, so the cache counts their steps, and once those are about
/// what compiling costs, the next run waits for it. Safe to share among threads.
class Tiers {
 public:
  Tiers(Toolchain& toolchain, Compiling when, std::function<vm::Binary()> assemble,
        std::function<emit::Translation()> translate)
      : toolchain_(toolchain), when_(when), assemble_(std::move(assemble)), native_(toolchain, std::move(translate)) {}
  Tiers(const Tiers&) = delete;
  Tiers& operator=(const Tiers&) = delete;
  ~Tiers();

  /// The fastest that is at hand.
  std::shared_ptr<const vm::Binary> best();
  bool is_native() { return native_.loaded() != nullptr; }
  /// Counts work on the VM. True if `best` now gives native code.
  bool is_native_after(std::uint64_t steps);
  /// The same, but it waits for the compiler.
  bool wait_for_native() { return when_ != Compiling::Never && native_.wait() != nullptr; }

  /// What the VM does in about the time that makes compiling worth while.
  static constexpr std::uint64_t kStepsBeforeCompiling = 1 << 22;

 private:
  void count_earlier_runs();
  void store_steps(std::uint64_t steps);

  Toolchain& toolchain_;
  Compiling when_;
  std::function<vm::Binary()> assemble_;
  std::once_flag assembled_;
  std::shared_ptr<const vm::Binary> bytecode_;
  NativeModule native_;
  std::atomic<std::uint64_t> steps_ = 0;
  std::atomic_flag has_counted_earlier_runs_;
  std::uint64_t earlier_steps_ = 0;
};

}  // namespace zermelo::compile
