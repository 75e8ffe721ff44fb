#include "app/web/entry_code.hpp"

#include <fmt/format.h>

#include "base/platform/file.hpp"

namespace zermelo::web {

std::string new_secret() { return fmt::format("{:016x}{:016x}", random_word(), random_word()); }

bool equal_in_constant_time(const std::string& given, const std::string& secret) {
  unsigned differences = given.size() == secret.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i)
    differences |= static_cast<unsigned char>(given[i] ^ secret[i]);
  return differences == 0;
}

std::string EntryCode::issue() {
  constexpr std::chrono::minutes kTimeToStartABrowser(2);
  const std::scoped_lock lock(mutex_);
  expiry_ = std::chrono::steady_clock::now() + kTimeToStartABrowser;
  return code_ = new_secret();
}

bool EntryCode::redeem(const std::string& given) {
  const std::scoped_lock lock(mutex_);
  if (code_.empty() || std::chrono::steady_clock::now() > expiry_ || !equal_in_constant_time(given, code_))
    return false;
  code_.clear();
  return true;
}

}  // namespace zermelo::web
