#include "engines/model/system_compiler.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "base/platform/atomic_file.hpp"
#include "base/platform/machine.hpp"
#include "base/platform/process.hpp"
#include "base/text.hpp"

namespace zermelo::compile {
namespace {

constexpr const char* kAdvice =
    "install g++ 10 or later (Debian, Ubuntu: sudo apt-get install g++), or set CXX to a C++20 compiler";
constexpr std::size_t kLargestModule = 1 << 30;

// Faults unwind through a module, so it keeps its unwind tables although it has no exceptions of its own.
// It needs memcpy and 128-bit division, but not the C++ library, which is slow to link.
constexpr const char* kFlags =
    "-std=c++20 -w -pipe -fPIC -shared -nostdlib -fvisibility=hidden -fno-exceptions -fno-rtti "
    "-fasynchronous-unwind-tables -fno-math-errno -fno-stack-protector -fno-plt";

}  // namespace

SystemCompiler::SystemCompiler() {
  if (kIsWebAssembly) throw not_in_web_assembly("compiling");
  const char* chosen = std::getenv("CXX");
  if (chosen != nullptr && find_program(chosen)) {
    words_ = {chosen};
  } else if (chosen != nullptr) {
    words_ = split(chosen, ' ');
    std::erase(words_, "");
  }
  if (!words_.empty()) {
    const std::optional<std::string> path = find_program(words_[0]);
    if (!path)
      throw bad_input(fmt::format("the C++ compiler '{}', which CXX names, was not found", printable(words_[0])))
          .hint(kAdvice);
    words_[0] = *path;
    return;
  }
  for (const char* name : {"c++", "g++", "clang++"}) {
    if (const std::optional<std::string> path = words_.empty() ? find_program(name) : std::nullopt) words_ = {*path};
  }
  if (words_.empty()) throw bad_input("no C++ compiler was found").hint(kAdvice);
}

std::string SystemCompiler::identity() const {
  std::string identity = fmt::format("{} {} {}", join(words_, " "), kFlags, processor_identity());
  for (const std::string& word : words_) {  // the second word of "ccache g++" is a program too
    const std::optional<std::string> path = find_program(word);
    if (!path) continue;
    std::error_code ignored;
    identity += fmt::format(" {} {}", std::filesystem::file_size(*path, ignored),
                            std::filesystem::last_write_time(*path, ignored).time_since_epoch().count());
  }
  return identity;
}

std::string SystemCompiler::compile(const emit::Translation& unit, const Budget& budget,
                                    const std::function<std::uint64_t()>& room, const std::string& log) const {
  const TemporaryFolder work;
  replace_file(work.file("rules.cpp"), unit.source);
  Command command{.words = words_, .errors = work.file("log"), .most_memory = room};
  for (const std::string& flag : split(kFlags, ' ')) command.words.push_back(flag);
  command.words.insert(command.words.end(), {unit.vectorises ? "-O3" : "-O2", work.file("rules.cpp"), "-o",
                                             work.file("rules.so"), "-lgcc", "-lc", "-march=native"});
  Exit exit = run_command(command, budget);
  if (!exit.succeeded() && !exit.is_too_large) {  // not every compiler and processor knows -march=native
    command.words.pop_back();
    exit = run_command(command, budget);
  }
  if (exit.succeeded()) return read_file(work.file("rules.so"), kLargestModule);
  if (exit.is_too_large)
    throw limit_reached("the C++ compiler does not fit in the memory limit").hint("raise --memory");

  if (!log.empty()) replace_file(log, read_file(command.errors, kLargestModule));
  throw bad_input(fmt::format("the C++ compiler {} could not build the rules, which are correct", printable(words_[0])))
      .note("note", log.empty() ? "" : "its output is in " + printable(log))
      .hint(std::string(kAdvice) + "; if it is one, and the disk has room, this is a fault in Zermelo");
}

}  // namespace zermelo::compile
