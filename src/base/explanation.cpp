#include "base/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/platform/machine.hpp"
#include "base/text.hpp"

namespace zermelo {

void Explanation::add(std::vector<std::string>& list, std::string text) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::find(list, text) == list.end()) list.push_back(std::move(text));
}

void Explanation::count(const char* engine, std::uint64_t amount, const char* unit) noexcept try {
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find(work_, std::string_view(engine), &Work::engine);
  if (known == work_.end()) {
    work_.push_back({engine, amount, unit});
  } else {
    known->amount += amount;
  }
} catch (const std::exception&) {
}

std::string Explanation::text(std::uint64_t peak_memory) const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> engines;
  for (const auto& [engine, amount, unit] : work_)
    engines.push_back(fmt::format("{}: {}", engine, counted(amount, unit)));
  std::string text;
  const auto section = [&](const char* title, const std::vector<std::string>& lines) {
    if (!lines.empty()) text += fmt::format("{}\n  {}\n", title, join(lines, "\n  "));
  };
  section("Found", findings_.empty() ? std::vector<std::string>{"nothing that makes the game smaller"} : findings_);
  section("In the way of a faster method", obstacles_);
  section("Chosen", choices_);
  section("Engines", engines.empty() ? std::vector<std::string>{"none had to run"} : engines);
  return text + fmt::format("Memory\n  {} at most", memory_text(peak_memory));
}

}  // namespace zermelo
