#include "base/platform/ticker.hpp"

#include <chrono>
#include <map>

namespace zermelo {
namespace {

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Alarm {
  double period;
  double due;
  std::function<void()> tick;
};

std::map<const Ticker*, Alarm> alarms;

}  // namespace

struct Ticker::State {};

Ticker::Ticker(double seconds, std::function<void()> tick) {
  alarms.emplace(this, Alarm{seconds, seconds_now() + seconds, std::move(tick)});
}

Ticker::~Ticker() { alarms.erase(this); }

void run_due_tickers() {
  const double now = seconds_now();
  for (auto& [owner, alarm] : alarms) {
    if (now < alarm.due) continue;
    alarm.due = now + alarm.period;
    alarm.tick();
  }
}

}  // namespace zermelo
