#include "engines/model/native_module.hpp"

#include "engines/model/module_cache.hpp"

namespace zermelo::compile {

const SystemCompiler* Toolchain::compiler() {
  std::call_once(looked_, [this] {
    try {
      compiler_.emplace();
    } catch (const Error& error) {
      note_obstacle(error);
    }
  });
  return compiler_ ? &*compiler_ : nullptr;
}

void Toolchain::note_obstacle(const Error& obstacle) {
  const std::scoped_lock lock(mutex_);
  if (!obstacle_) obstacle_ = obstacle;
}

std::optional<Error> Toolchain::obstacle() {
  const std::scoped_lock lock(mutex_);
  return obstacle_;
}

void Toolchain::warn_of_obstacle() {
  std::unique_lock lock(mutex_);
  if (!obstacle_ || std::exchange(has_warned_, true)) return;
  const std::string text =
      "note: native code would be several times faster, but " + obstacle_->message() + obstacle_->notes();
  lock.unlock();
  budget_.warn(text);
}

NativeModule::~NativeModule() {
  if (compiling_) compiling_->stop(StopReason::Cancel);
}

std::shared_ptr<const vm::Binary> NativeModule::loaded() {
  const std::scoped_lock lock(mutex_);
  return binary_;
}

std::shared_ptr<const vm::Binary> NativeModule::find() {
  const std::scoped_lock lock(mutex_);
  if (stage_ == Stage::New) look_in_cache();
  if (stage_ == Stage::Compiling && object_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) collect();
  return binary_;
}

void NativeModule::start() {
  const std::scoped_lock lock(mutex_);
  if (stage_ == Stage::New) look_in_cache();
  if (stage_ != Stage::Missing) return;
  const Budget& work = toolchain_.budget();
  compiling_.emplace(Limits{.memory = work.memory_limit(), .threads = 1});
  const auto compile = [this, &work, compiler = toolchain_.compiler(), log = compiler_log_path()] {
    const std::shared_ptr<void> counted(nullptr, [this](void*) { --toolchain_.running; });
    // The solver comes first: the compiler has what it leaves, and is stopped when that is too little.
    const auto room = [&work] { return work.memory_limit() - std::min(work.memory_limit(), work.memory_used()); };
    return compiler->compile(unit_, *compiling_, room, log);
  };
  ++toolchain_.running;
  object_ = std::async(std::launch::async, compile);
  stage_ = Stage::Compiling;
}

std::shared_ptr<const vm::Binary> NativeModule::wait() {
  start();
  Budget& budget = toolchain_.budget();
  const std::scoped_lock lock(mutex_);
  if (stage_ != Stage::Compiling) return binary_;
  const Budget::Activity activity(budget, "compiling the rules");
  budget.untimed([&] {
    while (object_.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) budget.poll();
  });
  collect();
  return binary_;
}

bool NativeModule::is_compiling() {
  const std::scoped_lock lock(mutex_);
  return stage_ == Stage::Compiling;
}

std::string NativeModule::name() {
  const std::scoped_lock lock(mutex_);
  return name_;
}

void NativeModule::look_in_cache() {
  const SystemCompiler* compiler = toolchain_.compiler();
  if (compiler == nullptr) return finish(nullptr);
  unit_ = translate_();
  name_ = module_name(compiler->identity(), unit_.source);
  stage_ = Stage::Missing;
  if (auto module = cached_module(name_, vm::Instance::host())) finish(std::move(module));
}

void NativeModule::collect() {
  std::shared_ptr<const zr::Module> module;
  try {
    module = load_and_cache(name_, object_.get(), vm::Instance::host(), toolchain_.budget());
  } catch (const Error& error) {
    toolchain_.note_obstacle(error);
  }
  finish(std::move(module));
}

void NativeModule::finish(std::shared_ptr<const zr::Module> module) {
  stage_ = module ? Stage::Loaded : Stage::Failed;
  if (module) binary_ = std::make_shared<const vm::Binary>(vm::Binary{std::move(module), std::move(unit_.sites)});
  unit_ = {};
}

}  // namespace zermelo::compile
