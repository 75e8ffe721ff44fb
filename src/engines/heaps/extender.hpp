#pragma once

#include <memory>

#include "engines/game/heap_rule.hpp"
#include "engines/heaps/values.hpp"

namespace zermelo::heaps {

/// Works out more of a heap game's values, by whichever method suits them so far. Only confirmed values are ever added.
class Extender {
 public:
  Extender(const HeapRule& rule, Values& values, Budget& budget);
  ~Extender();

  void extend(std::uint64_t count);

  /// Estimates, in steps of about half a nanosecond: what has been spent, and what `count` values would add.
  double work_done() const { return work_; }
  double work_to(std::uint64_t count) const;

 private:
  class Method;
  template <class T>
  class MethodFor;

  const HeapRule& rule_;
  Values& values_;
  Budget& budget_;
  std::unique_ptr<Method> method_;
  double work_ = 0;
};

}  // namespace zermelo::heaps
