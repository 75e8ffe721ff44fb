#include "app/cli/process_shell.hpp"

#include "app/cli/terminal.hpp"
#include "base/platform/deep_stack.hpp"

namespace zermelo::cli {
namespace {

constexpr int kBadInput = 2;
constexpr int kLimit = 3;

int reporting(const std::function<int()>& work) {
  try {
    return work();
  } catch (const std::exception&) {
    return report(current_error());
  }
}

}  // namespace

int report(const Error& error) {
  if (!has_lost_its_reader()) print_notice(error.kind() == ErrorKind::Interrupted ? error.message() : error.what());
  return error.kind() == ErrorKind::BadInput ? kBadInput : kLimit;
}

int run_guarded(const std::function<int()>& work) {
  choose_colours();
  prepare_process();
  const int code = on_deep_stack([&] { return reporting(work); });
  const int number = caught_signal();
  return number != 0 && code != 0 ? 128 + number : code;
}

}  // namespace zermelo::cli
