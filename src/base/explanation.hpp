#pragma once

#include <mutex>
#include <string>
#include <vector>

namespace zermelo {

/// What --explain prints: gathered while the work runs, by any thread.
class Explanation {
 public:
  void add_finding(std::string text) { add(findings_, std::move(text)); }
  /// Something that stood in the way of a faster method.
  void add_obstacle(std::string text) { add(obstacles_, std::move(text)); }
  /// How a race among methods came out.
  void add_choice(std::string text) { add(choices_, std::move(text)); }
  /// `engine` and `unit` are literals. It is called from destructors, so it drops what it has no memory for.
  void count(const char* engine, std::uint64_t amount, const char* unit) noexcept;

  std::string text(std::uint64_t peak_memory) const;

 private:
  struct Work {
    std::string_view engine;
    std::uint64_t amount;
    std::string_view unit;
  };

  void add(std::vector<std::string>& list, std::string text);

  mutable std::mutex mutex_;
  std::vector<std::string> findings_;
  std::vector<std::string> obstacles_;
  std::vector<std::string> choices_;
  std::vector<Work> work_;
};

}  // namespace zermelo
