// There are three ways through a loop. As a rule it is unrolled, and each pass is merged in on the condition that its
// item is there. A long loop in a move's header changes nothing that lasts, so an unbounded domain runs it once, with
// a term for its variable. An opaque domain does that for every loop, from a state in which all that the loop writes is
// unknown.
#include <algorithm>

#include "analysis/symbolic/executor.hpp"

namespace zermelo::symbolic {
namespace {

constexpr std::int64_t kMostUnrolledMoves = 16;
constexpr std::uint64_t kMostUnboundedPasses = 256;

}  // namespace

bool Executor::for_loop(const ir::Stmt& stmt) {
  if (opaque_ != nullptr) return summarised_loop(stmt);
  const ir::Expr& items = stmt.exprs[0];
  if (domain_.is_unbounded() && ir::is_range(items) && ir::only_makes_moves(stmt)) {
    const Number ends[] = {number(items[0]), number(items[1])};
    const ir::Wide gap = ir::Wide{ends[1].value} - ends[0].value;
    const std::int64_t stride = items.is(ir::Op::Steps) ? known(items[2]) : 1;
    if (ends[0].is_term || ends[1].is_term || gap / stride >= kMostUnrolledMoves) {
      side_trip([&] {
        const Number item = domain_.any_item(stmt, function_->variable(stmt.id), ends);
        variable(stmt.id) = {item};
        branch(
            is_in_range(item, items), [&] { return block(stmt.body); }, [] { return true; });
      });
      return true;
    }
  }
  const auto pass = [&](Value item) {
    const Number is_there = std::exchange(item.is_there, {1});
    variable(stmt.id) = items.type.is_text() ? Value::of({item}) : item;
    return branch(
        is_there, [&] { return block(stmt.body); }, [] { return true; });
  };
  const Value sequence = value(items);
  return std::ranges::all_of(sequence.possible_items(), pass);
}

bool Executor::endless_loop(const ir::Stmt& stmt) {
  if (opaque_ != nullptr) return summarised_loop(stmt);
  if (const std::optional<bool> goes_on = domain_.is_unbounded() ? std::nullopt : flood(stmt)) return *goes_on;
  for (std::uint64_t passes = 0; block(stmt.body) && is_reachable({1}); ++passes) {
    if (domain_.is_unbounded() && passes == kMostUnboundedPasses) throw Unsupported{"a 'while' loop", stmt.body[0].at};
    step();
  }
  return false;
}

bool Executor::summarised_loop(const ir::Stmt& stmt) {
  const bool has_items = stmt.is(ir::Stmt::Kind::For);
  const Number sequence = has_items ? number(stmt.exprs[0]) : Number();
  if (!has_items || !ir::only_makes_moves(stmt)) forget_writes(stmt);
  side_trip([&] {
    if (has_items) variable(stmt.id) = {domain_.any_item(stmt, function_->variable(stmt.id), {&sequence, 1})};
    block(stmt.body);
  });
  return has_items;
}

/// Little is known of any path through a label that has a loop in it, so they become one.
bool Executor::summarised_label(const ir::Stmt& stmt) {
  side_trip([&] { block(stmt.body); });
  forget_writes(stmt);
  return true;
}

void Executor::forget_writes(const ir::Stmt& stmt) {
  opaque_->lose_track();
  for (const ir::Expr& name : ir::written_by(stmt)) assign(name, {opaque_->unknown(name.type)});
}

void Executor::side_trip(const std::function<void()>& body) {
  const State before = state_;
  domain_.explore([&] {
    labels_.push_back({.id = kSideTrip, .conditions = conditions_.size()});
    body();
    labels_.pop_back();
    state_ = before;
  });
}

}  // namespace zermelo::symbolic
