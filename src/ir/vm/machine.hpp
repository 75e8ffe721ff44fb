#pragma once

#include "ir/vm/bytecode.hpp"

namespace zermelo::vm {

/// One thread's data for some bytecode, and the loop that runs it. It lives in an Instance's memory, as a compiled
/// module's data does, and is never destroyed.
class Machine {
 public:
  /// `params` are the globals that are given, flattened.
  static Machine& create(const Bytecode& bytecode, const zr::Setup& setup, const i64* params);

  /// It borrows the arguments. A move returns 1 if no more moves are wanted.
  Value call(u32 routine, const Value* arguments);

  void forget_position();
  /// And all else that may follow from the params.
  void forget_params();

  const Bytecode& bytecode() const { return bytecode_; }
  const zr::Setup& setup() const { return setup_; }
  /// Counts steps of work, and now and then tells the program, which may throw.
  void spend(i64 steps) {
    fuel_ -= steps;
    if (ZR_RARELY(fuel_ <= 0)) report_work();
  }
  void report_work();

  zr::Sink* sink = nullptr;  // for moves, in the format of Expansion
  zr::Console* console = nullptr;
  u64 path = 0;   // a hash of how a law's comparisons came out
  u64 calls = 0;  // so far
  u64 most_calls = UINT64_MAX;
  List state;  // the turn and the fields, for whoever calls

 private:
  enum class Freshness : zr::u8 { Stale, Fresh, ForGood };

  struct Frame {
    const Routine* routine;
    const Instruction* caller;  // its Call
    i64 base;
  };

  Machine(const Bytecode& bytecode, const zr::Setup& setup, const i64* params);

  Value* enter(const Routine& routine, const Instruction* caller);
  void leave();
  Value* frame() { return stack_.data() + frames_[frames_.size() - 1].base; }
  /// It may return early, with `resumes_at_` set.
  Value run(const Instruction* next);
  bool pauses_before(const Instruction* next);
  void run_rare(const Instruction& step, Value* frame);
  void run_wide(const Instruction& step, Value* frame);
  void write_move(const Instruction& step, Value* frame);
  bool trace(const Instruction& step, const Value* frame);
  Value exchange(const Message& message, const Value* frame);
  const Value& letter(i64 byte);

  const Bytecode& bytecode_;
  const zr::Setup& setup_;
  List globals_;
  zr::List<Freshness> freshness_;
  List letters_;  // each text of one byte, once it is wanted
  List stack_;    // of registers, which are never assigned or destroyed as a whole
  zr::List<Frame> frames_;
  zr::List<i64> wire_;
  i64 opened_ = 0;     // where the keys of the move that is being written start
  u32 outermost_ = 0;  // the site of the routine that was called last
  i64 fuel_;
  const Instruction* resumes_at_ = nullptr;
};

}  // namespace zermelo::vm
