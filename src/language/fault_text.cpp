#include "language/fault_text.hpp"

#include <fmt/format.h>

#include "base/datum.hpp"
#include "base/text.hpp"

namespace zermelo::lang {

using zr::Fault;

const char* fault_pattern(Fault fault) {
  switch (fault) {
    case Fault::Overflow: return "overflow: the result does not fit in 64 bits";
    case Fault::DivisionByZero: return "division by zero";
    case Fault::NegativePower: return "negative power: the exponent is {0}";
    case Fault::NegativeShift: return "negative shift: the count is {0}";
    case Fault::NegativeArgument: return "this needs a number that is not negative, but got {0}";
    case Fault::Index: return "index {0} is out of range for a length of {1}";
    case Fault::ZeroStep: return "the step cannot be 0";
    case Fault::Unpack: return "cannot unpack {3} into {1} variables";
    case Fault::SliceSize: return "cannot assign {0} values to a stepped slice of {1}";
    case Fault::EmptySequence: return "the sequence is empty; add default=... if it may be";
    case Fault::NotFound: return "the value is not there";
    case Fault::NotAByte: return "chr needs a byte, 0 to 255, but got {0}";
    case Fault::NotOneLetter: return "ord needs text of length 1, but got {0} bytes";
    case Fault::NotANumber: return "this text is not a 64-bit integer in base {0}";
    case Fault::Ragged: return "a grid's rows must be equally long, but one has {0} cells and another {1}";
    case Fault::NoReturn: return "this helper ended without returning a value";
    case Fault::TooDeep: return "the limit on the depth of recursion was reached";
    case Fault::TooLong: return "this list is over the size limit of 2,147,483,647 elements";
    case Fault::BadTurn: return "turn is 0 or 1, but got {0}";
    case Fault::NoSuchVariable: return "this move has no such variable";
    case Fault::NotOnePart: return "this position is a sum of {0} parts, so it has no fields of its own";
    case Fault::EmptySubtractionSet: return "the subtraction set is empty";
    case Fault::BadSubtraction: return "a subtraction set holds positive numbers, not zero or negative ones: got {0}";
    case Fault::BadOctalStart: return "an octal code starts with '0.' or '4.', and has at least one digit after that";
    case Fault::BadOctalDigit: return "an octal code's digits are 0 to 7, or to F if it is written out, but it has {2}";
    case Fault::MissingKey: return "the key is not there";
    case Fault::MissingNumber: return "the key {0} is not there";
    case Fault::TooFewToUnpack: return "cannot unpack {3}: at least {1} must be there";
    default: return "a value is outside its type";
  }
}

Error fault_at(const Location& at, Fault fault, std::int64_t a, std::int64_t b) {
  if (fault == Fault::Index && b == 0)
    return error_at(at, fmt::format("index {} is out of range for a length of 0: it is empty", a));
  const std::string letter = quoted(std::string(1, static_cast<char>(a)), '\'');
  const bool is_limit = fault == Fault::TooDeep || fault == Fault::TooLong;
  return error_at(at,
                  fmt::format(fmt::runtime(fault_pattern(fault)), a, b, letter,
                              counted(static_cast<std::uint64_t>(a), "value")),
                  is_limit ? ErrorKind::Limit : ErrorKind::BadInput)
      .hint(fault == Fault::TooDeep ? "check that the recursion ends, or write it as a loop" : "");
}

Error unset_variable(const Location& at, const std::string& name) {
  return error_at(at, fmt::format("'{}' is unset: nothing has been assigned to it yet", name));
}

Error failed_assertion(const Location& at, const std::string& message) {
  return error_at(at, message.empty() ? "assertion failed" : "assertion failed: " + abbreviate(message, 1000));
}

}  // namespace zermelo::lang
