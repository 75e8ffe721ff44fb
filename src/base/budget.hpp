#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "base/explanation.hpp"
#include "base/platform/ticker.hpp"

namespace zermelo {

/// Zero means the default: most of the usable memory, no time limit, all cores.
struct Limits {
  std::uint64_t memory = 0;
  double seconds = 0;
  unsigned threads = 0;
  /// How many heaps of a heap game may be worked out before a larger one is called out of reach.
  std::uint64_t heaps = 0;
};

/// What work that may be given up is allowed. The first two are counted, so it ends alike on every machine; the clock
/// only catches a loop in the rules that makes no move.
struct Allowance {
  std::uint64_t work = 0;  // as a Meter counts it
  std::uint64_t memory = 64 << 20;
  double seconds = 5;
};

enum class StopReason : int { None, Time, Memory, Interrupt, Cancel, Trial };

inline Error cancelled() { return {ErrorKind::Interrupted, "cancelled"}; }

/// What one piece of work may spend, the flag that stops it, and what it has to tell. Safe to share among threads.
class Budget {
 public:
  explicit Budget(const Limits& limits = {});

  /// Accounts for memory about to be allocated; throws if that would pass the limit.
  void charge(std::uint64_t bytes);
  void refund(std::uint64_t bytes) { used_ -= bytes; }
  std::uint64_t memory_limit() const { return limits_.memory; }
  std::uint64_t memory_used() const { return used_; }
  std::uint64_t memory_left() const { return ceiling_ - std::min(ceiling_.load(), used_.load()); }
  std::uint64_t memory_peak() const { return std::max(peak_.load(), used_.load()); }
  Error out_of_memory() const;
  Error out_of_time() const;
  /// Whether the time is up, and no work has polled since.
  bool is_timeout_unheeded() const { return stop_ == static_cast<int>(StopReason::Time) && !has_thrown_timeout_; }
  /// Whether this is the memory error, and work that needs less memory may go on.
  bool is_out_of_memory(const Error& error) const { return stop_ == 0 && error.limit() == Limit::Memory; }

  unsigned threads() const { return limits_.threads; }
  std::uint64_t heaps() const { return limits_.heaps; }

  /// Safe in a signal handler. An interrupt is final.
  void stop(StopReason reason) {
    for (int seen = stop_; seen != static_cast<int>(StopReason::Interrupt) &&
                           !stop_.compare_exchange_weak(seen, static_cast<int>(reason));) {
    }
  }
  bool is_interrupted() const { return stop_ == static_cast<int>(StopReason::Interrupt); }
  /// For the next piece of work: forgets a stop, and gives the whole time limit again.
  void restart();
  /// Throws if the work has been told to stop.
  void poll() const {
    let_tickers_run();
    if (stop_.load(std::memory_order_relaxed) != 0) throw_stop();
  }
  /// The flag behind `poll`, for generated code.
  const int* stop_flag() const { return reinterpret_cast<const int*>(&stop_); }

  /// Runs a trial: work that may be given up. False if it passed its allowance, or a limit of memory or size.
  bool attempt(const Allowance& allowance, const std::function<void()>& work);
  /// Runs work that a trial is not to be timed for, such as compiling.
  void untimed(const std::function<void()>& work);
  bool is_on_trial() const { return work_left_ != UINT64_MAX; }
  std::uint64_t work_left() const { return work_left_; }
  /// That trials have done.
  std::uint64_t work_done() const { return work_done_; }
  /// In a trial, counts work, and throws when none is left. Only the thread that began the trial may call it.
  void spend(std::uint64_t work) {
    if (is_on_trial()) spend_on_trial(work);
  }

  /// Names, while it lives, the work that `advance` counts. Both texts must be literals.
  class Activity {
   public:
    Activity(Budget& budget, const char* name, const char* unit = "positions");
    Activity(const Activity&) = delete;
    Activity& operator=(const Activity&) = delete;
    ~Activity();

   private:
    Budget& budget_;
    const char* outer_name_;
    const char* outer_unit_;
    std::uint64_t outer_done_;
    std::chrono::steady_clock::time_point outer_began_;
  };
  void advance(std::uint64_t count) { done_.fetch_add(count, std::memory_order_relaxed); }
  std::string progress() const;

  void on_warning(std::function<void(const std::string&)> listener) { listener_ = std::move(listener); }
  void warn(const std::string& text) const {
    if (listener_) listener_(text);
  }

  /// From now on, the work says how it is done. `explanation` outlives it; null ends that.
  void explain_to(Explanation* explanation) { explanation_ = explanation; }
  /// Null if nobody wants to know.
  Explanation* explanation() const { return explanation_; }
  void explain(const char* engine, std::uint64_t amount, const char* unit = "position") const noexcept {
    if (explanation_ != nullptr && amount > 0) explanation_->count(engine, amount, unit);
  }

 private:
  [[noreturn]] void throw_stop() const;
  void spend_on_trial(std::uint64_t work);
  void end_an_overdue_trial();

  Limits limits_;
  std::atomic<std::uint64_t> used_;
  std::atomic<std::uint64_t> ceiling_ = 0;  // the memory limit, or less during a trial
  std::atomic<std::uint64_t> peak_ = 0;
  std::uint64_t work_left_ = UINT64_MAX;
  std::uint64_t work_done_ = 0;
  std::mutex trial_mutex_;
  std::optional<std::chrono::steady_clock::time_point> trial_deadline_;
  Explanation* explanation_ = nullptr;
  std::atomic<int> stop_ = 0;
  mutable std::atomic<bool> has_thrown_timeout_ = false;
  std::atomic<const char*> activity_ = "solving";
  std::atomic<const char*> unit_ = "positions";
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<std::chrono::steady_clock::time_point> began_ = std::chrono::steady_clock::now();
  std::function<void(const std::string&)> listener_;
  std::optional<Ticker> timer_;
  std::optional<Ticker> trial_timer_;  // one serves every trial, since there may be thousands a second
};

}  // namespace zermelo
