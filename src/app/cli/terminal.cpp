#include "app/cli/terminal.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "base/platform/file.hpp"
#include "base/platform/machine.hpp"
#include "base/platform/streams.hpp"
#include "base/text.hpp"

namespace zermelo::cli {
namespace {

std::mutex screen;
bool progress_shown = false;
bool mid_line = false;  // standard output has left the terminal's cursor after some text

bool is_capable_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return is_terminal(descriptor) && (kind == nullptr || std::string_view(kind) != "dumb");
}

void hide_progress() {
  if (std::exchange(progress_shown, false)) std::fputs("\r\033[K", stderr);
}

void show_progress_line(const std::string& text) {
  const std::scoped_lock lock(screen);
  if (mid_line) return;
  const std::size_t width = terminal_width(kStandardError);
  std::fputs(fmt::format("\r{}\033[K", text.substr(0, width - 1)).c_str(), stderr);
  progress_shown = true;
}

/// Takes no lock, since the work may hold it while it waits to write.
[[noreturn]] void exit_at_limit(Error error, const std::function<void(Error&)>& annotate) {
  if (annotate) annotate(error);
  hide_progress();
  std::fprintf(stderr, "%s\n", error.what());
  std::_Exit(3);
}

}  // namespace

void print(std::string_view text) {
  static const bool on_terminal = is_terminal(kStandardOutput);
  const std::scoped_lock lock(screen);
  hide_progress();
  if (on_terminal && !text.empty()) mid_line = text.back() != '\n';
  write_all(kStandardOutput, text, "the output");
}

void print_notice(std::string_view text) {
  const std::scoped_lock lock(screen);
  hide_progress();
  std::fputs(fmt::format("{}{}\n", std::exchange(mid_line, false) ? "\n" : "", text).c_str(), stderr);
}

std::optional<std::string> read_line(const std::string& prompt, const Budget& budget) {
  constexpr std::size_t kLongestLine = 1 << 16;
  print(prompt);
  std::string line;
  char byte = 0;
  while (byte != '\n') {
    if (budget.is_interrupted()) budget.poll();
    const std::optional<std::size_t> count = read_within(kStandardInput, &byte, 1, 50);
    if (!count) continue;
    if (*count == 0) break;
    if (line.size() < kLongestLine) line += byte;
  }
  if (!is_terminal(kStandardInput) || byte != '\n') print("\n");  // nothing has echoed one
  const std::scoped_lock lock(screen);
  mid_line = false;
  return line.empty() ? std::nullopt : std::optional(decode_text(line));
}

void choose_colours() {
  const char* no_colour = std::getenv("NO_COLOR");
  use_colours(is_capable_terminal(kStandardOutput) && (no_colour == nullptr || *no_colour == 0));
}

Monitor::Monitor(Budget& budget, bool show_progress, Overrun overrun, const std::function<void(Error&)>& annotate) {
  using namespace std::chrono_literals;
  constexpr double kTick = 0.005;  // a process takes at most some 10 MB in that time
  const auto began = std::chrono::steady_clock::now();
  watch_.emplace(kTick, [&budget, overrun, annotate, heeded = began]() mutable {
    const std::uint64_t memory = kMemoryIsMeasurable ? resident_memory() : 0;
    if (memory > budget.memory_limit()) budget.stop(StopReason::Memory);
    const auto now = std::chrono::steady_clock::now();
    if (!budget.is_timeout_unheeded()) heeded = now;
    if (overrun == Overrun::Wait) return;
    if (memory > budget.memory_limit() + budget.memory_limit() / 16 + (4 << 20))
      exit_at_limit(budget.out_of_memory(), annotate);
    if (now - heeded > 700ms) exit_at_limit(budget.out_of_time(), annotate);
  });
  if (!show_progress || !is_capable_terminal(kStandardError)) return;
  progress_.emplace(0.2, [&budget, began] {
    if (std::chrono::steady_clock::now() - began >= 1s) show_progress_line(budget.progress());
  });
}

Monitor::~Monitor() {
  progress_.reset();
  const std::scoped_lock lock(screen);
  hide_progress();
}

}  // namespace zermelo::cli
