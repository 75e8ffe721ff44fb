#include "laws/refutation/tester.hpp"

#include "laws/refutation/mutation.hpp"
#include "laws/refutation/one_move.hpp"

namespace zermelo::guess {

bool Tester::passes_by_solving(const Point& point, std::uint64_t work) {
  const Solved& known = sweep.contains(point) ? sweep : beyond;
  if (!known.contains(point)) {
    const std::optional<std::int64_t> value = trials.value_at(point, work);
    if (!value) return false;
    beyond.emplace(point, *value);
  }
  const std::optional<std::int64_t> claimed = law.at(point);
  if (!claimed && law.is_recurrence()) return false;  // it takes too many steps, and gives no answer there
  if (claimed != known.at(point)) {
    refutation = {point};
    return false;
  }
  reach = std::max(reach, size_of(point));
  return true;
}

bool Tester::passes_one_move(const Point& point) {
  const OneMoveTest::Result result = test_one_move(trials.runner(), law, domain, point).result;
  if (result == OneMoveTest::Result::Fails) refutation = {point, true};
  if (result == OneMoveTest::Result::Holds) reach = std::max(reach, size_of(point));
  return result == OneMoveTest::Result::Holds;
}

}  // namespace zermelo::guess
