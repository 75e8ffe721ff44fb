#include "base/budget.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>

#include "base/machine.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

constexpr std::uint64_t kProgramMemory = 6 << 20;  // code, stacks and small objects, which nobody charges
constexpr double kLongestWait = 1e9;               // seconds; more would overflow the clock

}  // namespace

Budget::Budget(const Limits& limits) : limits_(limits), used_(kProgramMemory) {
  limits_.memory = limits.memory == 0 ? default_memory() : std::min(limits.memory, usable_memory() / 20 * 19);
  if (limits_.threads == 0) limits_.threads = usable_cores();
  restart();
}

void Budget::restart() {
  timer_ = {};
  stop(StopReason::None);
  has_thrown_timeout_ = false;
  done_ = 0;
  began_ = std::chrono::steady_clock::now();
  if (limits_.seconds > 0) timer_ = stop_after(limits_.seconds, StopReason::Time);
}

std::jthread Budget::stop_after(double seconds, StopReason reason) {
  return std::jthread([this, seconds, reason](const std::stop_token& finished) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    const std::chrono::duration<double> wait(std::min(seconds, kLongestWait));
    std::condition_variable_any().wait_for(lock, finished, wait, [] { return false; });
    if (finished.stop_requested()) return;
    if (reason != StopReason::Trial) return stop(reason);
    int running = 0;
    stop_.compare_exchange_strong(running, static_cast<int>(reason));
  });
}

bool Budget::attempt(double seconds, const std::function<void()>& work) {
  const auto end_trial = [this] {
    int trial = static_cast<int>(StopReason::Trial);
    stop_.compare_exchange_strong(trial, 0);
  };
  bool finished = false;
  try {
    const std::jthread timer = stop_after(seconds, StopReason::Trial);
    work();
    finished = true;
  } catch (const Error& error) {
    end_trial();
    if (error.kind() != ErrorKind::Limit) throw;
  }
  end_trial();
  if (!finished) poll();
  return finished;
}

void Budget::charge(std::uint64_t bytes) {
  if (bytes > limits_.memory) throw out_of_memory();
  const std::uint64_t used = used_.fetch_add(bytes) + bytes;
  if (used > limits_.memory) {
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
