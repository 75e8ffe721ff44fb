#pragma once

#include <functional>
#include <string>

#include "base/buffer.hpp"
#include "base/error.hpp"
#include "base/kept_input.hpp"
#include "base/number_run.hpp"
#include "base/runtime/abi.hpp"

namespace zermelo {

/// What `read_int` throws for a number that does not fit in 64 bits. It has been read past.
struct LongNumber : Error {
  explicit LongNumber(const Error& error) : Error(error) {}
};

/// Streams whitespace-separated tokens, and lines, in constant memory.
class JudgeInput {
 public:
  /// Numbers are parsed ahead into `ahead`, where generated code takes them without a call.
  /// `before_waiting` runs before any read that could block.
  JudgeInput(ReadBytes read, zr::Numbers& ahead, Budget& budget, std::function<void()> before_waiting);

  std::int64_t read_int();
  std::string read_word() { return std::string(token("a word")); }
  bool at_end();

  // After a token, the next line is the rest of that token's line, unless the rest is blank.
  /// With "\n" for its line end, if it has one. Empty only at the end of the input.
  std::string read_line();
  /// The numbers on the next line. They last until the next call.
  zr::Numbers read_line_numbers(bool must_be_there);

  /// From now on, it keeps what it reads. `when_full` is called when that has grown large; if it returns, no more is
  /// kept.
  void record(std::function<void()> when_full) { when_full_ = std::move(when_full); }
  bool is_recording() const { return when_full_ != nullptr; }
  /// Goes back to the start of what it has recorded, and records no more.
  void rewind();

  /// "line 3: 1 2 7", for the line last read; empty if nothing has been read.
  std::string last_line();

 private:
  std::string_view token(const char* wanted);
  void catch_up();
  std::size_t skip_space(bool within_line = false);
  bool start_line();
  void end_line(std::size_t at);
  const char* parsed_line_start() const;
  bool take_parsed_line(const char* from);
  bool refill(std::size_t& keep);
  std::size_t read_some(char* into, std::size_t room);
  std::size_t read_fresh(char* into, std::size_t room);
  std::size_t offset() const { return static_cast<std::size_t>(cursor_ - bytes_.data()); }
  std::string_view text() const { return {bytes_.data(), bytes_.size()}; }
  std::uint64_t line_at(std::size_t offset) const;

  ReadBytes read_;
  zr::Numbers& ahead_;
  Budget& budget_;
  std::function<void()> before_waiting_;
  std::function<void()> when_full_;
  Buffer<char> recorded_;
  std::size_t replayed_ = 0;  // of those
  Buffer<char> bytes_;
  const char* cursor_;       // after the last token that was read, not counting those taken from `ahead_`
  bool is_in_line_ = false;  // a token was read last
  Buffer<std::int64_t> line_numbers_;
  NumberRun run_;
  std::size_t run_length_ = 1;
  std::uint64_t lines_dropped_ = 0;
  bool started_ = false;
  bool ended_ = false;
};

}  // namespace zermelo
