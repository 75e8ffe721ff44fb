#include "base/platform/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "base/platform/file.hpp"
#include "base/platform/machine.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

constexpr int kStatusStream = 3;

Error cannot_run(const std::string& program, int problem) {
  errno = problem;
  return bad_input(fmt::format("cannot run {}: {}", printable(program), system_reason()));
}

/// A process that ignores or handles SIGCHLD may lose a child's status, and a library must leave signals as they are.
bool may_lose_status() {
  struct sigaction action {};
  sigaction(SIGCHLD, nullptr, &action);
  return action.sa_handler != SIG_DFL || (action.sa_flags & SA_NOCLDWAIT) != 0;
}

/// The same command under a shell, which waits for it and writes its status to kStatusStream.
Command supervised(Command command) {
  if (!find_program(command.words[0])) throw cannot_run(command.words[0], ENOENT);
  command.words.insert(command.words.begin(),
                       {"/bin/sh", "-c", R"(exec 4>&2 2>/dev/null; (exec "$@" 2>&4 3>&- 4>&-); echo $? >&3)", "sh"});
  return command;
}

/// As `waitpid` would give it. A supervisor that wrote nothing was killed with its command.
int reported_status(const Descriptor& pipe) {
  constexpr int kShellSignalBase = 128;
  std::array<char, 8> text{};
  if (read(pipe.get(), text.data(), text.size() - 1) <= 0) return W_EXITCODE(0, SIGKILL);
  const auto code = static_cast<int>(std::strtol(text.data(), nullptr, 10));
  const bool is_signal = code > kShellSignalBase && code < kShellSignalBase + NSIG;
  return is_signal ? W_EXITCODE(0, code - kShellSignalBase) : W_EXITCODE(code, 0);
}

pid_t spawn(const Command& command, const Descriptor& status_pipe = Descriptor()) {
  std::vector<std::string> words = command.words;
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  if (status_pipe) posix_spawn_file_actions_adddup2(&streams, status_pipe.get(), kStatusStream);
  constexpr int kWrite = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, command.input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, command.output.c_str(), kWrite, 0600);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, command.errors.c_str(), kWrite, 0600);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  pid_t child = 0;
  const int problem = posix_spawnp(&child, arguments[0], &streams, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (problem != 0) throw cannot_run(words[0], problem);
  return child;
}

/// Does not reap the child, so that its id, which names the group, cannot be reused yet.
bool has_exited(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

std::uint64_t size_of(const std::string& path) {
  std::error_code problem;
  const std::uint64_t size = std::filesystem::file_size(path, problem);
  return problem ? 0 : size;
}

/// Gives the child's status, unless something else has taken it.
std::optional<int> end_group(pid_t child) {
  kill(-child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return status;
}

}  // namespace

Exit run_command(const Command& command, const Budget& budget) {
  const auto start = std::chrono::steady_clock::now();
  std::array<int, 2> ends{-1, -1};
  if (may_lose_status() && pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) throw cannot_run(command.words[0], errno);
  const Descriptor status_in(ends[0]);
  const Descriptor status_out(ends[1]);
  const pid_t child = spawn(status_out ? supervised(command) : command, status_out);
  const Descriptor handle(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
  Exit exit;
  try {
    while (!has_exited(child) && !exit.was_stopped()) {
      budget.poll();
      pollfd wanted{handle.get(), POLLIN, 0};
      poll(&wanted, 1, 20);
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      exit.timed_out = command.seconds > 0 && elapsed.count() > command.seconds;
      exit.flooded =
          command.most_output > 0 && std::max(size_of(command.output), size_of(command.errors)) > command.most_output;
      exit.is_too_large = command.most_memory && resident_memory_of_group(child) > command.most_memory();
    }
  } catch (...) {
    end_group(child);
    throw;
  }
  const std::optional<int> waited = end_group(child);
  if (!waited && !status_in)
    throw limit_reached(fmt::format("how {} ended is unknown: another part of this process waited for it",
                                    printable(command.words[0])));
  const int status = status_in ? reported_status(status_in) : waited.value();
  if (WIFEXITED(status)) exit.code = WEXITSTATUS(status);
  if (WIFSIGNALED(status) && !exit.was_stopped()) exit.signal = WTERMSIG(status);
  return exit;
}

void start_detached(const std::vector<std::string>& words) { spawn({words}); }

std::optional<std::string> find_program(const std::string& name) {
  const auto is_program = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string::npos) return is_program(name) ? std::optional(name) : std::nullopt;
  const char* folders = std::getenv("PATH");
  for (const std::string& folder : split(folders != nullptr ? folders : "/usr/local/bin:/usr/bin:/bin", ':')) {
    if (std::string path = fmt::format("{}/{}", folder.empty() ? "." : folder, name); is_program(path)) return path;
  }
  return std::nullopt;
}

}  // namespace zermelo
