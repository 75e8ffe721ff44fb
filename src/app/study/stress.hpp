#pragma once

#include "app/study/stress_options.hpp"
#include "engines/oracle.hpp"

namespace zermelo {

struct StressFailure {
  enum class Kind { WrongAnswer, Crash, TimeOut };

  Kind kind = Kind::WrongAnswer;
  std::string source = {};  // "seed 7", or a file's path
  std::string input = {};
  std::string detail = {};  // how a crash ended, and what it said
  /// For a wrong answer: the line of the expected output with the first token that differs, and both lines.
  std::size_t line = 0;
  std::optional<std::string> expected = {};
  std::optional<std::string> got = {};
};

struct StressReport {
  std::uint64_t passed = 0;              // before the first failure
  std::optional<StressFailure> failure;  // the one with the shortest input
  std::optional<Error> stopped;          // the limit that ended it early
};

/// Compares a program with the rules' `main`, token by token. The model was made with `with_main`.
StressReport stress(Oracles& oracles, const StressOptions& options);

}  // namespace zermelo
