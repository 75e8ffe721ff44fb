// The VM's loop. Calls nest on a stack of its own, so recursion in the rules takes none of the thread's.
#include "ir/vm/machine.hpp"

#include <cassert>
#include <utility>

#include "base/platform/machine.hpp"
#include "base/runtime/console.hpp"
#include "ir/vm/conversion.hpp"
#include "ir/vm/primitives.hpp"

namespace zermelo::vm {
namespace {

constexpr i64 kStepsBetweenReports = 1024;
constexpr i64 kItemsInAStep = 8;  // that a primitive goes through in about the time of one pass of a loop
constexpr i64 kDeepestCall = 1'000'000;

ZR_INLINE const Value& item_at(const Value& collection, i64 index, u32 site) {
  if (ZR_RARELY(!holds<List>(collection))) return item_of(collection, zr::offset(index, size_of(collection), site));
  const List& list = contents_of<List>(collection);
  return list[zr::offset(index, list.size(), site)];
}

ZR_INLINE Value& item_to_change(Value& collection, i64 index, u32 site) {
  const i64 place = zr::offset(index, size_of(collection), site);
  return ZR_RARELY(!holds<List>(collection)) ? to_change<Deque>(collection)[place] : to_change<List>(collection)[place];
}

}  // namespace

Machine& Machine::create(const Bytecode& bytecode, const zr::Setup& setup, const i64* params) {
  return *new (zr::Slot{zr::host->allocate(zr::bit_width(sizeof(Machine) | 63))}) Machine(bytecode, setup, params);
}

Machine::Machine(const Bytecode& bytecode, const zr::Setup& setup, const i64* params)
    : bytecode_(bytecode), setup_(setup), fuel_(kStepsBetweenReports) {
  for (const Global& global : bytecode.globals) {
    const bool is_given = global.kind == Global::Kind::Given || global.kind == Global::Kind::Follows;
    const bool is_literal = global.kind == Global::Kind::Literal;
    globals_.append(is_given ? received(params, global.type) : value_of(global.literal, global.type));
    freshness_.append(global.kind == Global::Kind::Follows ? Freshness::Fresh
                      : is_given || is_literal             ? Freshness::ForGood
                                                           : Freshness::Stale);
  }
  state.pad_with_zeros(static_cast<i64>(bytecode.keys.field_count()) + 1);
}

void Machine::forget_position() {
  for (i64 i = 0; i < freshness_.size(); ++i) {
    if (bytecode_.globals[static_cast<std::size_t>(i)].kind == Global::Kind::Position) freshness_[i] = Freshness::Stale;
  }
}

void Machine::forget_params() {
  for (i64 i = 0; i < freshness_.size(); ++i) {
    if (freshness_[i] == Freshness::Fresh) freshness_[i] = Freshness::Stale;
  }
}

void Machine::report_work() {
  const auto steps = static_cast<u64>(kStepsBetweenReports - std::exchange(fuel_, kStepsBetweenReports));
  zr::host->worked(frames_.size() == 0 ? outermost_ : frames_[frames_.size() - 1].routine->site, steps);
}

/// Gives its registers. Those of its callers may move.
Value* Machine::enter(const Routine& routine, const Instruction* caller) {
  zr::check(frames_.size() < kDeepestCall && ++calls <= most_calls, routine.site, zr::Fault::TooDeep);
  const Frame* outer = frames_.size() == 0 ? nullptr : &frames_[frames_.size() - 1];
  const i64 base = outer == nullptr ? 0 : outer->base + std::ssize(outer->routine->frame);
  stack_.pad_with_zeros(base + std::ssize(routine.frame));
  frames_.append({&routine, caller, base});
  Value* const registers = stack_.data() + base;
  for (std::size_t i = 0; i < routine.frame.size(); ++i) registers[i].borrow(routine.frame[i]);
  return registers;
}

void Machine::leave() {
  Value* const registers = frame();
  for (const u32 owned : frames_[frames_.size() - 1].routine->owned) registers[owned] = {};
  frames_.truncate(frames_.size() - 1);
}

Value Machine::call(u32 routine, const Value* arguments) {
  while (frames_.size() > 0) leave();  // those that a fault left behind
  const Routine& callee = bytecode_.routines[routine];
  outermost_ = callee.site;
  Value* const registers = enter(callee, nullptr);
  for (u32 i = 0; i < callee.arity; ++i) registers[i].borrow(arguments[i]);
  for (const u32 owned : callee.owned) {
    if (owned < callee.arity && registers[owned].object != nullptr) ++registers[owned].object->shares;
  }
  Value result = run(bytecode_.code.data() + callee.start);
  while (kIsWebAssembly && resumes_at_ != nullptr) result = run(std::exchange(resumes_at_, nullptr));
  return result;
}

/// A WebAssembly engine optimises a function only for its next call, so a long loop leaves `run` now and then.
ZR_INLINE bool Machine::pauses_before(const Instruction* next) {
  if (!kIsWebAssembly || fuel_ != kStepsBetweenReports) return false;
  resumes_at_ = next;
  return true;
}

const Value& Machine::letter(i64 byte) {
  letters_.pad_with_zeros(256);
  if (letters_[byte].object == nullptr) letters_[byte] = tuple_of({byte});
  return letters_[byte];
}

Value Machine::run(const Instruction* next) {
  const Instruction* const code = bytecode_.code.data();
  const u32* const lists = bytecode_.lists.data();
  Value* r = frame();
  Value* place = nullptr;
  using ir::kFaults, ir::kOverflows, ir::kPlain, ir::kView;
  for (;;) {
    const Instruction& step = *next++;
    const auto& [what, a, b, c, d] = step;
    switch (what) {
#define ZERMELO_RUN_PRIMITIVE(op, name, traits, signature, function, ...)                                      \
  case Code::op: {                                                                                             \
    const auto lifted = [](auto&&... given) { return zr::function(std::forward<decltype(given)>(given)...); }; \
    const i64 items = run_primitive<signature, ir::takes_site(traits)>(lifted, step, r, lists);                \
    if (items > 0) spend(items / kItemsInAStep);                                                               \
    break;                                                                                                     \
  }
#define ZERMELO_RUN_NOTHING(...)
      ZERMELO_OPS(ZERMELO_RUN_PRIMITIVE, ZERMELO_RUN_NOTHING)
#undef ZERMELO_RUN_PRIMITIVE
#undef ZERMELO_RUN_NOTHING

      case Code::Borrow: r[a].borrow(r[b]); break;
      case Code::Share: r[a].assign(r[b]); break;
      case Code::Clear: r[a] = {}; break;

      case Code::JumpBack:
        spend(1);
        if (pauses_before(code + c)) return {};
        [[fallthrough]];
      case Code::Jump: next = code + c; break;
      case Code::JumpIf:
        if (r[a].number != 0) next = code + c;
        break;
      case Code::JumpUnless:
        if (r[a].number == 0) next = code + c;
        break;
      case Code::JumpIfEqual:
        if (r[a].number == r[b].number) next = code + c;
        break;
      case Code::JumpIfDifferent:
        if (r[a].number != r[b].number) next = code + c;
        break;
      case Code::JumpIfLess:
        if (r[a].number < r[b].number) next = code + c;
        break;
      case Code::JumpIfAtMost:
        if (r[a].number <= r[b].number) next = code + c;
        break;
      case Code::JumpUnlessStale:
        if (freshness_[b] != Freshness::Stale) next = code + c;
        break;
      case Code::StartRange: {
        const Arguments given{r, lists + b};
        const zr::Progression range = c == 1 ? zr::inclusive_range(given[0].number, given[2].number)
                                             : zr::exclusive_range(given[0].number, given[2].number, given[1].number);
        r[a].number = range[~u64{0}];
        r[d].number = static_cast<i64>(range.count);
        break;
      }
      case Code::NextNumber:
        if (r[d].number == 0) break;
        r[d].number = static_cast<i64>(static_cast<u64>(r[d].number) - 1);
        r[a].number = static_cast<i64>(static_cast<u64>(r[a].number) + static_cast<u64>(r[b].number));
        spend(1);
        next = code + c;
        if (pauses_before(next)) return {};
        break;
      case Code::NextItem:
        if (r[d].number >= size_of(r[b])) break;
        r[a].borrow(item_of(r[b], r[d].number++));
        spend(1);
        next = code + c;
        if (pauses_before(next)) return {};
        break;
      case Code::NextChoice:
        if (!contents_of<Choices>(r[b]).next()) break;
        r[a] = boxed(contents_of<Choices>(r[b]).current());
        spend(4);
        next = code + c;
        break;
      case Code::Call: {
        const Routine& callee = bytecode_.routines[c];
        spend(2);
        const i64 caller = r - stack_.data();
        r = enter(callee, &step);
        Value* const outer = stack_.data() + caller;
        for (u32 i = 0; i < callee.arity; ++i) r[i].borrow(outer[lists[b + i]]);
        for (std::size_t i = 0; i < callee.owned.size() && callee.owned[i] < callee.arity; ++i)
          outer[lists[b + callee.owned[i]]].forget();
        next = code + callee.start;
        break;
      }
      case Code::Return: {
        Value result = r[a];
        const Instruction* const caller = frames_[frames_.size() - 1].caller;
        leave();
        if (caller == nullptr) return result;
        r = frame();
        r[caller->a] = zr::moved(result);
        next = caller + 1;
        break;
      }

      case Code::Load: r[a].borrow(globals_[b]); break;
      case Code::Length: r[a].number = size_of(r[b]); break;
      case Code::Item: r[a].borrow(item_at(r[b], r[c].number, d)); break;
      case Code::Letter: r[a].borrow(letter(item_at(r[b], r[c].number, d).number)); break;
      case Code::Member: r[a].borrow(contents_of<List>(r[b])[c]); break;
      case Code::Lookup:
      case Code::LookupNumber: r[a].borrow(looked_up(to_read<Dict>(r[b]), r[c], what == Code::LookupNumber, d)); break;
      case Code::LookupOr: r[a].borrow(to_read<Dict>(r[b]).at_or_fallback(r[c])); break;
      case Code::HasKey: r[a].number = has_key(r[b], r[c]) ? 1 : 0; break;
      case Code::MakeList: r[a] = made_list({r, lists + b}, c); break;

      case Code::Place: place = r + a; break;
      case Code::PlaceGlobal: place = &globals_[b]; break;
      case Code::PlaceItem: place = &item_to_change(*place, r[a].number, d); break;
      case Code::StoreItem: item_to_change(r[a], r[b].number, d).assign(r[c]); break;
      case Code::PlaceMember: place = &to_change<List>(*place)[c]; break;
      case Code::PlaceKey: place = const_cast<Value*>(&looked_up(to_change<Dict>(*place), r[a], c == 1, d)); break;
      case Code::Store: place->assign(r[a]); break;
      case Code::Append: to_change<List>(*place).append(r[a]); break;
      case Code::Edit: {
        const i64 before = size_of(*place);
        edit(static_cast<ir::Edit>(a), static_cast<Object::Kind>(c), *place, {r, lists + b}, d);
        const bool goes_through_all = c == 0 && static_cast<ir::Edit>(a) == ir::Edit::Sort;
        spend(1 + (goes_through_all ? before : std::abs(size_of(*place) - before)) / kItemsInAStep);
        break;
      }

      case Code::Trace:
        if (trace(step, r)) {
          leave();
          return 1;
        }
        break;
      case Code::Open:
      case Code::Part:
      case Code::Close: write_move(step, r); break;
      case Code::ReadInt: r[a].number = zr::read_int(*console, d); break;

      case Code::Wide:
      case Code::WideSum:
      case Code::WideRoot:
      case Code::Narrow:
      case Code::Note: run_wide(step, r); break;
      default: run_rare(step, r);
    }
  }
}

/// The instructions that take longer than a call does.
void Machine::run_rare(const Instruction& step, Value* frame) {
  Value* const r = frame;
  const auto [what, a, b, c, d] = step;
  const auto list = [&] { return Arguments{r, bytecode_.lists.data() + step.b}; };
  switch (what) {
    case Code::Fail: zr::fail(d, static_cast<zr::Fault>(c), r[a].number, r[b].number);
    case Code::SetGlobal:
      globals_[b] = r[a];
      freshness_[b] = Freshness::Fresh;
      return;
    case Code::SetForGood:
      forget_params();
      freshness_[b] = Freshness::ForGood;
      return;
    case Code::ClearMember: to_change<List>(r[a])[c] = {}; return;
    case Code::Settle:
      if (!bytecode_.keys.settle(c, setup_.extents, r[a])) exchange(bytecode_.messages[b], r);
      return;
    case Code::Ask: {
      console->key->at = console->key->begin;
      zr::Writer key = bytecode_.keys.pack(*console->key, setup_.extents, r, list().registers);
      r[a].number = zr::ask(*console, c, key, d);
      return spend(1);
    }
    case Code::Write: zr::write(zr::own<zr::Text>(Numbers<char8_t>{&r[b]})); return;

    // These give a collection, whose size is the measure of their work.
    case Code::StartChoices:
      r[a] =
          boxed(Choices(static_cast<zr::Choice>(d), to_read<List>(r[b]), zr::own<zr::List<i64>>(Numbers<i64>{&r[c]})));
      break;
    case Code::Pair: r[a] = element_of(r[b], zr::offset(r[c].number, size_of(r[b]), d)); break;
    case Code::ToList: r[a] = list_of(r[b], c == 1); break;
    case Code::Concatenate: r[a] = concatenated(list(), c); break;
    case Code::Repeat:
      // The work is counted first, so that a limit on it comes before the memory is taken.
      if (const i64 size = size_of(r[b]); size > 0 && r[c].number > 0 && r[c].number <= INT32_MAX / size)
        spend(size * r[c].number);
      r[a] = boxed(zr::repeat<List>(items_of(r[b]), r[c].number, d));
      return;
    case Code::Matches: r[a] = matches(r[b], r[c]); break;
    case Code::Combine: r[a] = combined(static_cast<ir::Op>(d), r[b], r[c]); break;
    case Code::WithFallback: r[a] = boxed(zr::with_fallback<Dict>(r[b])); break;
    case Code::Convert: r[a] = converted(r[b], bytecode_.types[c], bytecode_.types[c + 1], d); break;
    case Code::Fill: r[a] = bytecode_.keys.fill(c, setup_.extents, r[b], d); break;
    case Code::Exchange: r[a] = exchange(bytecode_.messages[b], r); break;
    case Code::ReadInts: r[a] = value_from(zr::read_ints(*console, r[b].number, d)); break;
    case Code::ReadLineNumbers: r[a] = value_from(zr::read_line_numbers(d)); break;
    default: assert(false && "the loop runs all the others");
  }
  spend(1 + size_of(r[a]) / kItemsInAStep);
}

void Machine::run_wide(const Instruction& step, Value* frame) {
  const ir::Wide left = step.code == Code::WideSum ? 0 : wide_of(frame[step.b]);
  std::optional<ir::Wide> result;
  if (step.code == Code::Wide) {
    result = ir::computed_wide(static_cast<ir::Op>(step.d), left, wide_of(frame[step.c]));
  } else if (step.code == Code::WideSum) {
    result = 0;
    for (i64 i = 0; result && i < size_of(frame[step.b]); ++i)
      result = ir::computed_wide(ir::Op::Add, *result, wide_of(item_of(frame[step.b], i)));
  } else if (step.code == Code::WideRoot) {
    const ir::Wide factor = wide_of(frame[step.c]);
    if (ir::fits_64_bits(factor / 4)) result = ir::root_of_multiple(left, factor);
  } else if (step.code == Code::Narrow) {
    if (ir::fits_64_bits(left)) result = left;
  } else {
    // The two sides being equal or next to each other is a path of its own, since that is where a law is wrong.
    const ir::Wide gap = ir::computed_wide(ir::Op::Subtract, wide_of(frame[step.a]), left).value_or(2);
    if (frames_.size() == 2) path = path * 7 + static_cast<u64>(std::clamp<ir::Wide>(gap, -2, 2) + 3);
    return;
  }
  zr::check(result.has_value(), 0, zr::Fault::Overflow);
  frame[step.a] = wide_value(*result);
}

/// As zr::Expander does.
void Machine::write_move(const Instruction& step, Value* frame) {
  zr::Sink& out = *sink;
  if (step.code == Code::Part) {
    bytecode_.keys.pack(out, setup_.extents, frame, bytecode_.lists.data() + step.b).finish();
    spend(2);
  } else if (step.code == Code::Open) {
    out.push(0);
    out.push(static_cast<u64>(frame[step.a].number));
    opened_ = out.at - out.begin;
  } else {
    out.begin[opened_ - 2] = static_cast<u64>((out.at - out.begin - opened_) << 1 | frame[step.a].number);
  }
}

/// True if only one move was wanted, and there is one.
bool Machine::trace(const Instruction& step, const Value* frame) {
  zr::Sink& out = *sink;
  if (out.probing && step.c == 1 && out.at != out.begin) return true;
  if (out.tracing && !out.probing) exchange(bytecode_.messages[step.b], frame);
  out.tries += step.c;
  return false;
}

Value Machine::exchange(const Message& message, const Value* frame) {
  wire_.clear();
  for (std::size_t i = 0; i < message.registers.size(); ++i) send(wire_, frame[message.registers[i]], message.types[i]);
  const i64* reply = zr::host->exchange(message.site, wire_.data());
  return message.reply == lang::kNone ? Value() : received(reply, message.reply);
}

}  // namespace zermelo::vm
