#pragma once

#include "engines/cgt/arithmetic.hpp"

namespace zermelo::cgt {

/// Nothing unless the game is atomic, as every all-small one is.
std::optional<Form> atomic_weight(Arithmetic& arithmetic, Form g);

/// A number, plus multiples of up, up-second and so on, plus a nimber.
struct Uptimal {
  Dyadic number;
  std::vector<std::int64_t> digits;  // the last is not 0
  std::int64_t nimber = 0;

  auto operator<=>(const Uptimal& other) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// Finds which forms are uptimals. One object serves one thread.
class Uptimals {
 public:
  explicit Uptimals(Arithmetic& arithmetic);

  /// The sum of the first `count` powers of up.
  Form first_powers(std::int64_t count);
  Form power(std::int64_t exponent);
  std::optional<Uptimal> expansion(Form g);

 private:
  std::optional<Uptimal> derive(Form g);

  Arithmetic& arithmetic_;
  FormStore& store_;
  std::vector<Form> first_powers_{kZero};
  PairCache places_;              // by form, in `records_`; 0 for a form that is no uptimal
  Buffer<std::int64_t> records_;  // the nimber, the count of digits, and those
};

}  // namespace zermelo::cgt
