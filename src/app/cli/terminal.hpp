#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/layout.hpp"

namespace zermelo::cli {

/// To standard output, and to standard error as a line. Both first take the progress line away.
void print(std::string_view text);
void print_notice(std::string_view text);

/// Prompts, and waits for a line of standard input or an interrupt. Nothing at the end of the input.
std::optional<std::string> read_line(const std::string& prompt, const Budget& budget);

/// Text is coloured only if standard output is a terminal and NO_COLOR is not set.
void choose_colours();

/// While it lives, shows the budget's progress on a terminal once a second has passed, and stops the work if the
/// process outgrows the memory limit through something that nobody charged.
class Monitor {
 public:
  /// What to do about work that goes well past a limit without polling.
  enum class Overrun : std::uint8_t { Wait, Exit };

  /// `annotate` adds to the error that it exits with.
  Monitor(Budget& budget, bool show_progress, Overrun overrun = Overrun::Wait,
          const std::function<void(Error&)>& annotate = {});
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor();

 private:
  std::optional<Ticker> watch_;
  std::optional<Ticker> progress_;
};

}  // namespace zermelo::cli
