#pragma once

#include <random>
#include <string>
#include <vector>

namespace zermelo::test {

/// Fills patterns in with random, well-typed text. A hole is a letter in braces:
///   i int   b bool   s str   l list of int   g grid of int   p (int, bool)   q list of p   x statement
/// The names u, v and w are ints everywhere, since they are consts that a loop may shadow.
class RandomText {
 public:
  /// Risky text often faults when it is run.
  RandomText(unsigned seed, bool risky) : random_(seed), risky_(risky) {}

  std::string fill(const std::string& pattern, int depth = 3);
  /// Indented lines that assign to the fields and to t, ys and word.
  std::vector<std::string> block(const std::string& indent, int depth);

  std::size_t below(std::size_t bound) { return random_() % bound; }
  template <class T>
  const T& any_of(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  bool sees_fields = false;
  bool sees_locals = false;
  bool sees_turn = false;
  std::vector<std::string> calls;  // patterns of the helpers that give an int

 private:
  std::string hole(char type, int depth);

  std::mt19937 random_;
  bool risky_;
};

}  // namespace zermelo::test
