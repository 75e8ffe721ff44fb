#include "laws/proof/terms.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace zermelo::proof {
namespace {

std::optional<Wide> total_result(Op op, const std::vector<Wide>& values) {
  const Wide first = values[0];
  const Wide last = values.back();
  if (op == Op::And || op == Op::Or) return op == Op::And ? first != 0 && last != 0 : first != 0 || last != 0;
  if (op == Op::Select) return first != 0 ? values[1] : last;
  if (((op == Op::Divide || op == Op::Modulo) && last <= 0) || (op == Op::Isqrt && first < 0)) return 0;
  return ir::computed_wide(op, first, last);
}

}  // namespace

bool Terms::is_truth(Term term) const {
  const Op op = nodes_[term].op;
  return op == Op::Equal || op == Op::Less || op == Op::Not || op == Op::And || op == Op::Or;
}

Term Terms::number(Wide value) {
  const auto [entry, is_new] = numbers_.try_emplace({Op::Constant, {}, value}, static_cast<Term>(nodes_.size()));
  if (is_new)
    nodes_.push_back({Op::Constant, {}, value, 1 + static_cast<int>(ir::computed_wide(Op::BitLength, value).value())});
  return entry->second;
}

Term Terms::variable(const std::string& name, int bits) {
  nodes_.push_back({Op::Local, {}, 0, bits, name});
  return static_cast<Term>(nodes_.size() - 1);
}

int Terms::bits_for(Op op, const std::vector<Term>& operands) const {
  constexpr int kBeyondAnyUse = 1 << 20;
  int most = 0;
  for (const Term operand : operands) most = std::max(most, nodes_[operand].bits);
  switch (op) {
    case Op::Add:
    case Op::Subtract: return most + 1;
    case Op::Multiply: return std::min(nodes_[operands[0]].bits + nodes_[operands[1]].bits, kBeyondAnyUse);
    case Op::Modulo: return nodes_[operands[1]].bits;
    case Op::Equal:
    case Op::Less:
    case Op::Not:
    case Op::And:
    case Op::Or: return 2;
    default: return most;
  }
}

std::optional<Term> Terms::simplified(Op op, const std::vector<Term>& operands) {
  const Term a = operands[0];
  const Term b = operands.back();
  if (std::ranges::all_of(operands, [&](Term operand) { return is_number(operand); })) {
    std::vector<Wide> values;
    values.reserve(operands.size());
    for (const Term operand : operands) values.push_back(nodes_[operand].value);
    if (const std::optional<Wide> result = total_result(op, values)) return number(*result);
  }
  const auto other_than = [&](Wide identity) {
    return is_number(a, identity) ? std::optional(b) : is_number(b, identity) ? std::optional(a) : std::nullopt;
  };
  switch (op) {
    case Op::And:
    case Op::Or: {
      const Wide decisive = op == Op::Or ? 1 : 0;
      const bool are_opposite =
          nodes_[a].op == Op::Not ? nodes_[a].operands[0] == b : nodes_[b].op == Op::Not && nodes_[b].operands[0] == a;
      return other_than(decisive) || are_opposite ? number(decisive) : a == b ? a : other_than(1 - decisive);
    }
    case Op::Not:
      return nodes_[a].op == Op::Not && is_truth(nodes_[a].operands[0]) ? std::optional(nodes_[a].operands[0])
                                                                        : std::nullopt;
    case Op::Select:
      if (is_number(a)) return is_number(a, 0) ? b : operands[1];
      return operands[1] == b ? std::optional(b) : std::nullopt;
    case Op::Equal: return a == b ? std::optional(number(1)) : std::nullopt;
    case Op::Add:
    case Op::BitXor: return other_than(0);
    case Op::Subtract: return is_number(b, 0) ? std::optional(a) : std::nullopt;
    case Op::Multiply: return other_than(1);
    case Op::BitAnd: {
      const Wide mask = nodes_[b].value;
      if (!is_number(b) || mask <= 0 || !ir::fits_64_bits(mask) || (mask & (mask + 1)) != 0) return std::nullopt;
      return make(Op::Modulo, {a, number(mask + 1)});
    }
    default: return std::nullopt;
  }
}

Term Terms::make(Op op, std::vector<Term> operands) {
  if (const std::optional<Term> simpler = simplified(op, operands)) return *simpler;
  const auto [entry, is_new] = numbers_.try_emplace({op, operands, 0}, static_cast<Term>(nodes_.size()));
  const int bits = bits_for(op, operands);
  if (is_new) nodes_.push_back({op, std::move(operands), 0, bits});
  return entry->second;
}

Term Terms::all(const std::vector<Term>& truths) {
  Term result = number(1);
  for (const Term truth : truths) result = make(Op::And, {result, truth});
  return result;
}

Term Terms::any(const std::vector<Term>& truths) {
  Term result = number(0);
  for (const Term truth : truths) result = make(Op::Or, {result, truth});
  return result;
}

std::vector<Term> Terms::parts_of(Term term) const {
  std::set<Term> found{term};
  for (auto part = found.rbegin(); part != found.rend(); ++part) {  // operands have lower numbers
    const std::vector<Term>& operands = nodes_[*part].operands;
    found.insert(operands.begin(), operands.end());
  }
  return {found.begin(), found.end()};
}

bool Terms::uses_bit_operators(Term term) const {
  return std::ranges::any_of(parts_of(term), [&](Term part) {
    return nodes_[part].op == Op::BitAnd || nodes_[part].op == Op::BitOr || nodes_[part].op == Op::BitXor;
  });
}

Term Terms::substituted(Term term, std::map<Term, Term> replacements) {
  for (const Term part : parts_of(term)) {
    if (replacements.contains(part)) continue;
    std::vector<Term> operands = nodes_[part].operands;
    for (Term& operand : operands) operand = replacements[operand];
    replacements[part] = operands.empty() ? part : make(nodes_[part].op, std::move(operands));
  }
  return replacements[term];
}

std::optional<Wide> Terms::value_of(Term term, Assignment known) const {
  const std::function<std::optional<Wide>(Term)> value = [&](Term part) -> std::optional<Wide> {
    const Node& node = nodes_[part];
    if (const auto found = known.find(part); found != known.end()) return found->second;
    if (node.operands.empty()) return node.value;
    std::vector<Wide> values;
    for (const Term operand : node.operands) {
      const std::optional<Wide> next = value(operand);
      if (!next) return std::nullopt;
      values.push_back(*next);
    }
    const std::optional<Wide> result = total_result(node.op, values);
    if (result) known[part] = *result;
    return result;
  };
  return value(term);
}

}  // namespace zermelo::proof
