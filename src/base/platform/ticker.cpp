#include "base/platform/ticker.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace zermelo {

struct Ticker::State {
  std::jthread thread;
};

Ticker::Ticker(double seconds, std::function<void()> tick) : state_(std::make_unique<State>()) {
  constexpr double kLongestWait = 1e9;  // more would overflow the clock
  const std::chrono::duration<double> period(std::min(seconds, kLongestWait));
  state_->thread = std::jthread([period, tick = std::move(tick)](const std::stop_token& finished) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    while (!sleeper.wait_for(lock, finished, period, [&] { return finished.stop_requested(); })) tick();
  });
}

Ticker::~Ticker() = default;

}  // namespace zermelo
