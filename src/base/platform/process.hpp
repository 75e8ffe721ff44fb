#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"

namespace zermelo {

/// A program to run without a shell, with its three streams tied to files.
struct Command {
  std::vector<std::string> words;
  std::string input = "/dev/null";
  std::string output = "/dev/null";
  std::string errors = "/dev/null";
  double seconds = 0;             // no limit
  std::uint64_t most_output = 0;  // bytes in either file; no limit
  /// If given, says from moment to moment how much memory it and its own children may hold.
  std::function<std::uint64_t()> most_memory = {};
};

struct Exit {
  int code = 0;
  int signal = 0;
  bool timed_out = false;
  bool flooded = false;       // it passed `most_output`
  bool is_too_large = false;  // it passed `most_memory`

  bool was_stopped() const { return timed_out || flooded || is_too_large; }
  bool succeeded() const { return code == 0 && signal == 0 && !was_stopped(); }
};

/// Runs a command in a process group of its own, and leaves nothing of that group behind, even when `budget` stops.
Exit run_command(const Command& command, const Budget& budget);

/// Starts a program that may outlive this one.
void start_detached(const std::vector<std::string>& words);

/// Where PATH finds a program.
std::optional<std::string> find_program(const std::string& name);

}  // namespace zermelo
