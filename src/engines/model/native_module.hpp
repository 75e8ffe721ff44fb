#pragma once

#include <atomic>
#include <future>
#include <mutex>

#include "engines/model/system_compiler.hpp"
#include "ir/vm/instance.hpp"

namespace zermelo::compile {

/// The system's compiler, as the modules of one model share it. Without one, everything runs on the VM.
class Toolchain {
 public:
  explicit Toolchain(Budget& budget) : budget_(budget) {}

  Budget& budget() const { return budget_; }
  /// Null if there is none.
  const SystemCompiler* compiler();
  /// Notes why a module cannot be had.
  void note_obstacle(const Error& obstacle);
  std::optional<Error> obstacle();
  /// For a run that has turned out long: says what keeps it on the VM, if anything does, and only once.
  void warn_of_obstacle();

  std::atomic<int> running = 0;  // compilers

 private:
  Budget& budget_;
  std::once_flag looked_;
  std::optional<SystemCompiler> compiler_;
  std::mutex mutex_;
  std::optional<Error> obstacle_;
  bool has_warned_ = false;
};

/// A module that is found in the cache, or compiled in the background. Safe to share among threads. A compiler that is
/// still running when this goes is stopped.
class NativeModule {
 public:
  NativeModule(Toolchain& toolchain, std::function<emit::Translation()> translate)
      : toolchain_(toolchain), translate_(std::move(translate)) {}
  NativeModule(const NativeModule&) = delete;
  NativeModule& operator=(const NativeModule&) = delete;
  ~NativeModule();

  /// Null unless `find` or `wait` has given it.
  std::shared_ptr<const vm::Binary> loaded();
  /// Null unless it is in the cache, or has been compiled. It never waits for the compiler.
  std::shared_ptr<const vm::Binary> find();
  /// Starts the compiler, if that is needed.
  void start();
  /// Null if it cannot be had: see Toolchain::obstacle.
  std::shared_ptr<const vm::Binary> wait();
  bool is_compiling();
  /// What it is cached under; empty until it has been looked for.
  std::string name();

 private:
  enum class Stage : std::uint8_t { New, Missing, Compiling, Loaded, Failed };

  void look_in_cache();
  void collect();
  void finish(std::shared_ptr<const zr::Module> module);

  Toolchain& toolchain_;
  std::function<emit::Translation()> translate_;
  std::mutex mutex_;
  Stage stage_ = Stage::New;
  emit::Translation unit_;
  std::string name_;                 // in the cache
  std::optional<Budget> compiling_;  // stops the compiler, and is not stopped when a trial is
  std::future<std::string> object_;
  std::shared_ptr<const vm::Binary> binary_;
};

}  // namespace zermelo::compile
