#pragma once

#include <algorithm>
#include <mutex>
#include <string>
#include <vector>

#include "base/budget.hpp"

namespace zermelo::api {

/// Keeps what the program would print as warnings, each once. They may come from any of a budget's threads.
class Warnings {
 public:
  explicit Warnings(Budget& budget) {
    budget.on_warning([this](const std::string& text) {
      const std::scoped_lock lock(mutex_);
      if (std::ranges::find(texts_, text) == texts_.end()) texts_.push_back(text);
    });
  }

  std::vector<std::string> all() const {
    const std::scoped_lock lock(mutex_);
    return texts_;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<std::string> texts_;
};

}  // namespace zermelo::api
