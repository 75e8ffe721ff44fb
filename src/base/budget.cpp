#include "base/budget.hpp"

#include <fmt/format.h>

#include <cmath>
#include <mutex>
#include <utility>

#include "base/platform/machine.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

constexpr std::uint64_t kProgramMemory = 6 << 20;  // code, stacks and small objects, which nobody charges

}  // namespace

Budget::Budget(const Limits& limits) : limits_(limits), used_(kProgramMemory) {
  limits_.memory = limits.memory == 0 ? default_memory() : std::min(limits.memory, usable_memory() / 20 * 19);
  ceiling_ = limits_.memory;
  if (limits_.threads == 0) limits_.threads = usable_cores();
  restart();
}

void Budget::restart() {
  timer_.reset();
  stop(StopReason::None);
  has_thrown_timeout_ = false;
  done_ = 0;
  peak_ = 0;
  began_ = std::chrono::steady_clock::now();
  if (limits_.seconds > 0) timer_.emplace(limits_.seconds, [this] { stop(StopReason::Time); });
}

void Budget::end_an_overdue_trial() {
  const std::scoped_lock lock(trial_mutex_);
  int running = 0;
  if (trial_deadline_ && std::chrono::steady_clock::now() > *trial_deadline_)
    stop_.compare_exchange_strong(running, static_cast<int>(StopReason::Trial));
}

bool Budget::attempt(const Allowance& allowance, const std::function<void()>& work) {
  if (!trial_timer_) trial_timer_.emplace(0.05, [this] { end_an_overdue_trial(); });
  const auto set_deadline = [this](std::optional<std::chrono::steady_clock::time_point> deadline) {
    const std::scoped_lock lock(trial_mutex_);
    trial_deadline_ = deadline;
    int trial = static_cast<int>(StopReason::Trial);
    stop_.compare_exchange_strong(trial, 0);
  };
  bool finished = false;
  {
    const std::shared_ptr<void> end_of_trial(nullptr, [&](void*) {
      set_deadline({});
      work_left_ = UINT64_MAX;
      ceiling_ = limits_.memory;
    });
    set_deadline(std::chrono::steady_clock::now() + std::chrono::milliseconds(std::llround(1000 * allowance.seconds)));
    work_left_ = std::min<std::uint64_t>(allowance.work, UINT64_MAX - 1);
    ceiling_ = used_ + std::min(allowance.memory, memory_left());
    finished = !until_limit(work);
  }
  if (!finished) poll();
  return finished;
}

void Budget::untimed(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock lock(trial_mutex_);
  const auto deadline = std::exchange(trial_deadline_, std::nullopt);
  lock.unlock();
  work();
  lock.lock();
  if (deadline) trial_deadline_ = *deadline + (std::chrono::steady_clock::now() - start);
}

void Budget::spend_on_trial(std::uint64_t work) {
  work = std::min(work, work_left_);
  work_done_ += work;
  work_left_ -= work;
  if (work_left_ == 0) throw limit_reached("the work that a trial is allowed has been done");
}

void Budget::charge(std::uint64_t bytes) {
  if (bytes > limits_.memory) throw out_of_memory();
  const std::uint64_t used = used_.fetch_add(bytes) + bytes;
  if (used > ceiling_.load(std::memory_order_relaxed)) {
    refund(bytes);
    throw out_of_memory();
  }
  for (std::uint64_t seen = peak_; used > seen && !peak_.compare_exchange_weak(seen, used);) {
  }
}

Error Budget::out_of_memory() const {
  return limit_reached(fmt::format("the memory limit of {} was reached", memory_text(limits_.memory)))
      .about(Limit::Memory)
      .hint("raise --memory, ask about a smaller position, or check that the game has finitely many positions");
}

void Budget::throw_stop() const {
  const auto reason = static_cast<StopReason>(stop_.load());
  if (reason == StopReason::Memory) throw out_of_memory();
  if (reason == StopReason::Cancel) throw cancelled();
  if (reason == StopReason::Interrupt) throw Error(ErrorKind::Interrupted, "interrupted");
  if (reason == StopReason::Time) has_thrown_timeout_ = true;
  throw out_of_time();
}

Error Budget::out_of_time() const {
  return limit_reached(fmt::format("the time limit of {} s was reached", limits_.seconds))
      .about(Limit::Time)
      .hint("raise --time-limit, ask about a smaller position, or check that every loop ends");
}

Budget::Activity::Activity(Budget& budget, const char* name, const char* unit)
    : budget_(budget),
      outer_name_(budget.activity_.exchange(name)),
      outer_unit_(budget.unit_.exchange(unit)),
      outer_done_(budget.done_.exchange(0)),
      outer_began_(budget.began_.exchange(std::chrono::steady_clock::now())) {}

Budget::Activity::~Activity() {
  budget_.activity_ = outer_name_;
  budget_.unit_ = outer_unit_;
  budget_.done_ = outer_done_;
  budget_.began_ = outer_began_;
}

std::string Budget::progress() const {
  const std::uint64_t done = done_;
  if (done == 0) return activity_.load();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began_.load();
  const auto rate = static_cast<std::uint64_t>(static_cast<double>(done) / std::max(elapsed.count(), 1e-3));
  return fmt::format("{}: {} {}, {} a second, {}", activity_.load(), with_commas(done), unit_.load(), with_commas(rate),
                     memory_text(used_));
}

}  // namespace zermelo
