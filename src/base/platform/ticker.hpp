#pragma once

#include <functional>
#include <memory>

#include "base/platform/machine.hpp"

namespace zermelo {

/// Calls `tick`, which must not throw, every so many seconds while it lives. It does so on a thread of its own, or,
/// where there are no threads, from `let_tickers_run`.
class Ticker {
 public:
  Ticker(double seconds, std::function<void()> tick);
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  ~Ticker();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

void run_due_tickers();

/// Long work calls this often.
inline void let_tickers_run() {
  if constexpr (kIsWebAssembly) {
    constexpr unsigned kCallsForALook = 32;  // at the clock
    static unsigned calls = 0;
    if (++calls % kCallsForALook == 0) run_due_tickers();
  }
}

}  // namespace zermelo
