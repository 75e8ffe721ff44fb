#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace zermelo::web {

/// 128 random bits, as text.
std::string new_secret();
bool equal_in_constant_time(const std::string& given, const std::string& secret);

/// A secret that works once, and not for long. A browser is started with one in place of the token, since every user of
/// the machine can read a program's arguments. Safe to share among threads.
class EntryCode {
 public:
  std::string issue();
  /// Whether this is the code, and still good. If so, it is good no longer.
  bool redeem(const std::string& given);

 private:
  std::mutex mutex_;
  std::string code_;  // empty if there is none
  std::chrono::steady_clock::time_point expiry_;
};

}  // namespace zermelo::web
