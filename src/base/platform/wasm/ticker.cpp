#include "base/platform/ticker.hpp"

#include <emscripten.h>

#include <map>

namespace zermelo {
namespace {

struct Alarm {
  double period;  // in milliseconds
  double due;
  std::function<void()> tick;
};

std::map<const Ticker*, Alarm> alarms;

}  // namespace

struct Ticker::State {};

Ticker::Ticker(double seconds, std::function<void()> tick) {
  alarms.emplace(this, Alarm{1000 * seconds, emscripten_get_now() + 1000 * seconds, std::move(tick)});
}

Ticker::~Ticker() { alarms.erase(this); }

void run_due_tickers() {
  const double now = emscripten_get_now();
  for (auto& [owner, alarm] : alarms) {
    if (now < alarm.due) continue;
    alarm.due = now + alarm.period;
    alarm.tick();
  }
}

}  // namespace zermelo
