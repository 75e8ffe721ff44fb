#include <algorithm>

#include "compile/function_writer.hpp"

namespace zermelo::compile {
namespace {

using lang::Builtin;
using lang::Expr;

constexpr std::int64_t kMostUnpolled = 4096;
constexpr std::int64_t kMostUnrolled = 64;

}  // namespace

void FunctionWriter::counted_loop(const std::string& count, std::optional<std::int64_t> known, bool unroll,
                                  const std::function<void(const std::string&)>& body) {
  const std::int64_t passes = std::clamp<std::int64_t>(known.value_or(INT32_MAX), 1, INT32_MAX);
  const std::int64_t outer_unpolled = std::exchange(unpolled_, unpolled_ * passes);
  const std::int64_t outer_unrolled = unrolled_;
  const std::string index = code_.fresh("i");
  code_.line("const u64 {}_end = {};", index, count);
  if (unroll && unrolled_ * passes <= kMostUnrolled) {
    unrolled_ *= passes;
    code_.line("#pragma GCC unroll {}", passes);
  }
  {
    const auto loop = code_.block(fmt::format("for (u64 {0} = 0; {0} < {0}_end; ++{0})", index));
    if (unpolled_ > kMostUnpolled) {
      code_.line("poll(g.stop);");
      unpolled_ = 1;
    }
    body(index);
  }
  unpolled_ = outer_unpolled;
  unrolled_ = outer_unrolled;
}

std::string FunctionWriter::progression(const Expr& range) {
  const std::vector<Operand> ends = operands(range);
  std::string name = code_.fresh("range");
  if (range.is(Expr::Kind::Range)) {
    code_.line("const Progression {} = inclusive_range({}, {});", name, ends[0].code, ends[1].code);
  } else {
    code_.line("const Progression {} = exclusive_range({}, {}, {});", name, ends.size() == 1 ? "0" : ends[0].code,
               ends[ends.size() == 1 ? 0 : 1].code,
               ends.size() == 3 ? fmt::format("nonzero_step({}, {})", ends[2].code, site(range)) : "1");
  }
  return name;
}

void FunctionWriter::for_each(const Expr& sequence, Iteration how, const Body& body) {
  if (sequence.type.is_never()) return static_cast<void>(value(sequence));
  if (is_range(sequence)) {
    const std::string range = progression(sequence);
    return counted_loop(range + ".count", module_.known_length(sequence), how.unroll,
                        [&](const std::string& i) { body(temporary(lang::kInt, range + "[" + i + "]")); });
  }
  if (sequence.is(Expr::Kind::Comprehension) && !how.copy && (how.fuse || sequence.lazy)) {
    return clauses(sequence.operands, 1, [&] { body(value(sequence[0])); });
  }
  if (sequence.calls(Builtin::Enumerate) || sequence.calls(Builtin::Zip)) return for_each_tuple(sequence, how, body);
  if (sequence.builtin >= Builtin::Subsets && sequence.builtin <= Builtin::Strings)
    return for_each_choice(sequence, body);
  if (how.distinct && module_.storage_of(sequence) == Storage::Counts) {
    const Shape& range =
        module_.plan.packing->fields()[static_cast<std::size_t>(sequence.binding.index)].shape.element();
    const std::int64_t values = range.high - range.low + 1;
    return counted_loop(std::to_string(values), values, true, [&](const std::string& i) {
      const Operand item =
          temporary(sequence.type.element(), fmt::format("{} + static_cast<i64>({})", int_literal(range.low), i));
      const auto present = code_.block(fmt::format("if ({}.copies({}) != 0)", variable(sequence).code, item.code));
      body(item);
    });
  }
  const Operand whole = as_sequence(value(sequence));
  for_each_element(how.copy ? held(whole) : whole, sequence, how, body);
}

void FunctionWriter::for_each_element(const Operand& sequence, const Expr& source, Iteration how, const Body& body) {
  counted_loop(sequence.code + ".size()", module_.known_length(source), how.unroll, [&](const std::string& i) {
    if (how.distinct && sequence.type.is_list())
      code_.line("if ({0} > 0 && equal({1}[{0} - 1], {1}[{0}])) continue;", i, sequence.code);
    body(element(sequence, i));
  });
}

void FunctionWriter::for_each_tuple(const Expr& call, Iteration how, const Body& body) {
  std::vector<Operand> columns = operands(call);
  const bool numbered = call.calls(Builtin::Enumerate);
  const Operand start = numbered && columns.size() == 2 ? held(columns[1]) : Operand{int_literal(0), lang::kInt};
  if (numbered) columns.resize(1);
  const Operand count = temporary(lang::kInt, "kLargest");
  for (Operand& column : columns) {
    column = as_sequence(how.copy ? held(column) : column);
    code_.line("if ({0}.size() < {1}) {1} = {0}.size();", column.code, count.code);
  }
  counted_loop(count.code, module_.known_length(call[0]), false, [&](const std::string& i) {
    std::vector<Operand> members;
    if (numbered) members.push_back(temporary(lang::kInt, fmt::format("add({}, {}, {})", start.code, i, site(call))));
    for (const Operand& column : columns) members.push_back(element(column, i));
    body(how.unpack ? Operand{"", call.type.element(), false, members} : tuple(members, call.type.element()));
  });
}

void FunctionWriter::for_each_choice(const Expr& call, const Body& body) {
  const std::vector<Operand> arguments = operands(call);
  const Type item = call.calls(Builtin::Strings) ? lang::kText : call.type.element().element();
  const Operand values = held(as_list(arguments[0], item));
  const Operand sizes = temporary(Type::list_of(lang::kInt), "{}");
  if (arguments.size() == 1) {
    code_.line("while ({0}.size() <= {1}.size()) {0}.append({0}.size());", sizes.code, values.code);
  } else if (arguments[1].type.is_scalar()) {
    code_.line("{}.append({});", sizes.code, arguments[1].code);
  } else {
    code_.line("{}.extend({});", sizes.code, as_sequence(arguments[1]).code);
  }
  const std::string choices = code_.fresh("choices");
  code_.line("Choices<{}> {}(Choice::{}, moved({}), moved({}));", cpp(item), choices,
             call.calls(Builtin::Subsets) ? "Subset"
             : call.calls(Builtin::Bags)  ? "Bag"
                                          : "List",
             values.code, sizes.code);
  const auto loop = code_.block("while (" + choices + ".next())");
  code_.line("poll(g.stop);");
  body(call.calls(Builtin::Strings) ? temporary(lang::kText, "join(Span<char8_t>{}, " + choices + ".current())")
                                    : Operand{choices + ".current()", call.type.element()});
}

void FunctionWriter::clauses(const std::vector<Expr>& list, std::size_t first, const std::function<void()>& body) {
  if (first == list.size()) return body();
  const Expr& clause = list[first];
  if (!clause.is(Expr::Kind::Clause)) {
    const auto filter = code_.block("if (" + condition(clause) + ")");
    return clauses(list, first + 1, body);
  }
  const bool copy = std::ranges::any_of(list, changes_a_list) && !is_range(clause[1]);
  for_each(clause[1], {.copy = copy, .unpack = clause[0].is(Expr::Kind::Tuple)}, [&](const Operand& item) {
    bind(clause[0], item, true);
    clauses(list, first + 1, body);
  });
}

Operand FunctionWriter::collected(const Expr& sequence) {
  Operand list = temporary(sequence.type, "{}");
  const auto scope = code_.block();
  for_each(sequence, {.fuse = true},
           [&](const Operand& item) { code_.line("{}.append({});", list.code, owned(item, sequence.type.element())); });
  return list;
}

}  // namespace zermelo::compile
