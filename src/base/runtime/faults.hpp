#pragma once

namespace zr {

enum class Fault {
  Overflow,
  DivisionByZero,
  NegativePower,
  NegativeShift,
  NegativeArgument,
  Index,
  ZeroStep,
  Unpack,
  SliceSize,
  EmptySequence,
  NotFound,
  NotAByte,
  NotOneLetter,
  NotANumber,
  Ragged,
  NoReturn,
  TooDeep,
  TooLong,
  BadTurn,
  NoSuchVariable,
  NotOnePart,
  EmptySubtractionSet,
  BadSubtraction,
  BadOctalStart,
  BadOctalDigit,
  MissingKey,
  MissingNumber,
  TooFewToUnpack,
  Unset,
  Described,  // its site has the message
  /// Not an error: a field that is held in one word was given a value that only the plain form can hold.
  NeedsPlainForm,
};

}  // namespace zr
