#include "language/syntax/parse_expression.hpp"

#include <algorithm>

#include "language/formats.hpp"
#include "language/limits.hpp"
#include "language/nodes.hpp"

namespace zermelo::lang {
namespace {

using Kind = Expr::Kind;

/// From the loosest to the tightest.
const std::vector<std::vector<Op>> kLevels = {{Op::Or},
                                              {Op::Xor},
                                              {Op::And},
                                              {Op::ShiftLeft, Op::ShiftRight},
                                              {Op::Add, Op::Subtract},
                                              {Op::Multiply, Op::Divide, Op::Modulo}};

}  // namespace

bool ExpressionParser::at_expression() const {
  const Token& token = tokens_.peek();
  if (token.kind == Token::Kind::Symbol) return token.text.size() == 1 && token.text.find_first_of("([{-+~*") == 0;
  if (token.kind == Token::Kind::Number || at_text()) return true;
  return token.kind == Token::Kind::Word && !tokens_.at("in") && !tokens_.at("if") && !tokens_.at("for");
}

Expr ExpressionParser::expression() {
  const TokenStream::Nesting nesting(tokens_);
  if (tokens_.at("lambda")) return lambda();
  if (tokens_.at(Token::Kind::Word) && tokens_.at(":=", 1)) return assignment();
  Expr value = logical(true);
  const Location at = tokens_.here();
  const std::size_t before_if = tokens_.position();
  if (!tokens_.accept("if")) return value;
  Expr condition = logical(true);
  if (!tokens_.accept("else")) {  // the `if` belongs to a header or a sweep
    tokens_.rewind(before_if);
    return value;
  }
  return node(Kind::Conditional, at, std::move(condition), std::move(value), expression());
}

Expr ExpressionParser::lambda() {
  const Location at = tokens_.take().at;
  std::vector<Expr> operands(1);
  while (!tokens_.accept(":")) {
    operands.push_back(name());
    if (!tokens_.at(":") && !tokens_.accept(",")) throw tokens_.unexpected("',' or ':'");
  }
  operands[0] = expression();
  return node_of(Kind::Lambda, at, std::move(operands));
}

/// `x := value` is a block that assigns to x, and gives it.
Expr ExpressionParser::assignment() {
  const Expr target = name();
  std::vector<Stmt> body{{Stmt::Kind::Assign, tokens_.take().at}};
  body[0].exprs = listed(target, expression());
  return block_node(std::move(body), target);
}

Expr ExpressionParser::expression_list() {
  const Location at = tokens_.here();
  Expr first = spreadable();
  if (!tokens_.at(",")) return first;
  std::vector<Expr> members;
  members.push_back(std::move(first));
  while (tokens_.accept(",") && at_expression()) members.push_back(spreadable());
  return node_of(Kind::Tuple, at, std::move(members));
}

Expr ExpressionParser::spreadable() {
  const Location at = tokens_.here();
  return tokens_.accept("*") ? node(Kind::Star, at, expression()) : expression();
}

Expr ExpressionParser::logical(bool is_or) {
  const auto operand = [&] { return is_or ? logical(false) : negation(); };
  Expr left = operand();
  while (tokens_.at(is_or ? "or" : "and")) {
    const Location at = tokens_.take().at;
    left = node(is_or ? Kind::Or : Kind::And, at, std::move(left), operand());
  }
  return left;
}

Expr ExpressionParser::negation() {
  if (!tokens_.at("not")) return comparison();
  const TokenStream::Nesting nesting(tokens_);
  const Location at = tokens_.take().at;
  return node(Kind::Not, at, negation());
}

std::optional<Op> ExpressionParser::comparison_operator() {
  for (const Op op : {Op::Equal, Op::NotEqual, Op::Less, Op::LessEqual, Op::Greater, Op::GreaterEqual, Op::In}) {
    if (tokens_.accept(symbol_of(op))) return op;
  }
  if (!tokens_.accept("not")) return std::nullopt;
  tokens_.expect("in");
  return Op::NotIn;
}

Expr ExpressionParser::comparison() {
  std::vector<Expr> operands;
  std::vector<Op> comparisons;
  operands.push_back(range());
  const Location at = tokens_.here();
  while (const std::optional<Op> op = comparison_operator()) {
    comparisons.push_back(*op);
    operands.push_back(range());
  }
  if (comparisons.empty()) return std::move(operands[0]);
  Expr chain = node_of(Kind::Compare, at, std::move(operands));
  chain.comparisons = std::move(comparisons);
  return chain;
}

Expr ExpressionParser::range() {
  Expr first = arithmetic();
  const Location at = tokens_.here();
  return tokens_.accept("..") ? node(Kind::Range, at, std::move(first), arithmetic()) : std::move(first);
}

Expr ExpressionParser::binary(std::size_t level) {
  Expr left = unary();
  for (std::size_t tried = kLevels.size(); tried > level;) {
    const std::vector<Op>& ops = kLevels[--tried];
    const auto op = std::ranges::find_if(ops, [&](Op candidate) { return tokens_.at(symbol_of(candidate)); });
    if (op == ops.end()) continue;
    const Location at = tokens_.take().at;
    left = with_op(node(Kind::Binary, at, std::move(left), binary(++tried)), *op);
  }
  return left;
}

Expr ExpressionParser::unary() {
  const Location at = tokens_.here();
  if (tokens_.at("-") && tokens_.peek(1).number == 1ULL << 63) {
    tokens_.rewind(tokens_.position() + 2);
    return {.kind = Kind::Number, .at = at, .number = INT64_MIN};
  }
  for (const Op op : {Op::Negate, Op::Plus, Op::Invert}) {
    if (!tokens_.accept(symbol_of(op))) continue;
    const TokenStream::Nesting nesting(tokens_);
    Expr operand = unary();
    if (op == Op::Negate && operand.is(Kind::Number) && operand.number != INT64_MIN) {
      return {.kind = Kind::Number, .at = at, .number = -operand.number};
    }
    return with_op(node(Kind::Unary, at, std::move(operand)), op);
  }
  Expr base = postfix();
  if (!tokens_.at("**")) return base;
  const TokenStream::Nesting nesting(tokens_);
  const Location power = tokens_.take().at;
  return with_op(node(Kind::Binary, power, std::move(base), unary()), Op::Power);
}

Expr ExpressionParser::postfix() {
  Expr value = atom();
  for (;;) {
    if (tokens_.at("[")) {
      value = subscript(std::move(value));
    } else if (tokens_.at("(")) {
      if (!value.is(Kind::Name)) throw error_at(tokens_.here(), "only a helper or a built-in can be called");
      std::vector<Expr> operands;
      arguments(value.text, operands);
      value = with_text(node_of(Kind::Call, value.at, std::move(operands)), value.text);
    } else if (tokens_.accept(".")) {
      if (!tokens_.at(Token::Kind::Word)) throw tokens_.unexpected("a name");
      const Token& name = tokens_.take();
      const bool called = tokens_.at("(");
      std::vector<Expr> operands;
      operands.push_back(std::move(value));
      if (called) arguments(name.text, operands);
      const bool is_place = called && name.text == "setdefault" && operands.size() == 3;
      const Kind kind = is_place ? Kind::Index : called ? Kind::Method : Kind::Attribute;
      value = with_text(node_of(kind, name.at, std::move(operands)), name.text);
    } else {
      return value;
    }
  }
}

Expr ExpressionParser::subscript(Expr sequence) {
  const Location at = tokens_.take().at;
  const auto part = [&] { return tokens_.at(":") || tokens_.at("]") ? node(Kind::Omitted, at) : expression(); };
  Expr start = tokens_.at(":") ? part() : expression_list();
  if (tokens_.accept("]")) return node(Kind::Index, at, std::move(sequence), std::move(start));
  if (!tokens_.accept(":")) throw tokens_.unexpected("']'");
  Expr stop = part();
  Expr step = tokens_.accept(":") ? part() : node(Kind::Omitted, at);
  tokens_.expect("]");
  return node(Kind::Slice, at, std::move(sequence), std::move(start), std::move(stop), std::move(step));
}

void ExpressionParser::arguments(const std::string& callee, std::vector<Expr>& operands) {
  tokens_.expect("(");
  while (!tokens_.accept(")")) {
    std::string keyword;
    if (tokens_.at(Token::Kind::Word) && tokens_.at("=", 1)) {
      keyword = tokens_.take().text;
      tokens_.take();
    } else if (!operands.empty() && !operands.back().keyword.empty()) {
      throw error_at(tokens_.here(), "an argument without a name cannot follow one with a name");
    }
    const bool tests_truth = callee == "filter" && operands.empty() && tokens_.at("None");
    Expr value = tests_truth ? name_node("$bool", tokens_.take().at) : keyword.empty() ? spreadable() : expression();
    if (tokens_.at("for") && !value.is(Kind::Star)) value = comprehension(std::move(value), true);
    value.keyword = std::move(keyword);
    operands.push_back(std::move(value));
    if (!tokens_.at(")") && !tokens_.accept(",")) throw tokens_.unexpected("',' or ')'");
  }
}

Expr ExpressionParser::atom() {
  const Location at = tokens_.here();
  if (tokens_.at(Token::Kind::Word)) return word();
  if (tokens_.at(Token::Kind::Number)) {
    const std::uint64_t number = tokens_.take().number;
    if (number > INT64_MAX) throw error_at(at, "this number does not fit in 64 bits");
    return {.kind = Kind::Number, .at = at, .number = static_cast<std::int64_t>(number)};
  }
  if (at_text()) return text();
  if (tokens_.accept("(")) return bracketed(at, false);
  if (tokens_.accept("[")) return bracketed(at, true);
  if (tokens_.accept("{")) return braced(at);
  throw tokens_.unexpected("a value");
}

/// Texts that stand side by side are one.
Expr ExpressionParser::text() {
  const Location at = tokens_.here();
  std::vector<Expr> pieces;
  while (at_text()) {
    const Token& token = tokens_.take();
    if (token.kind == Token::Kind::FormatText) {
      pieces.push_back(f_string(token.text, token.at));
      continue;
    }
    if (pieces.empty() || !pieces.back().is(Kind::Text)) pieces.push_back(text_node("", at));
    pieces.back().text += token.text;
  }
  return concatenated(std::move(pieces), at);
}

Expr ExpressionParser::name() {
  const Token& word = tokens_.expect_name();
  return name_node(word.text, word.at);
}

Expr ExpressionParser::word() {
  const Location at = tokens_.here();
  if (tokens_.at("True") || tokens_.at("False")) {
    return {.kind = Kind::Truth, .at = at, .number = tokens_.take().text == "True" ? 1 : 0};
  }
  if (is_reserved(tokens_.peek().text) && !tokens_.at("turn")) throw tokens_.unexpected("a value");
  return {.kind = Kind::Name, .at = at, .text = tokens_.take().text};
}

Expr ExpressionParser::bracketed(const Location& at, bool is_list) {
  const std::string close = is_list ? "]" : ")";
  std::vector<Expr> items;
  bool comma = false;
  while (!tokens_.accept(close)) {
    if (!items.empty() && !comma) throw tokens_.unexpected("',' or '" + close + "'");
    items.push_back(spreadable());
    if (items.size() == 1 && tokens_.at("for")) {
      Expr result = comprehension(std::move(items[0]), !is_list);
      tokens_.expect(close);
      return result;
    }
    comma = tokens_.accept(",");
  }
  if (!is_list && items.size() == 1 && !comma) return std::move(items[0]);
  return node_of(is_list ? Kind::List : Kind::Tuple, at, std::move(items));
}

/// A set or a dict is made from a list of its items or pairs.
Expr ExpressionParser::braced(const Location& at) {
  std::vector<Expr> items;
  bool is_dict = true;
  for (bool comma = true; !tokens_.accept("}"); comma = tokens_.accept(",")) {
    if (!comma) throw tokens_.unexpected("',' or '}'");
    const Location start = tokens_.here();
    const bool spreads_a_dict = is_dict && tokens_.accept("**");
    Expr item = spreads_a_dict ? node(Kind::Star, start, call_node("$items", start, expression())) : spreadable();
    if (items.empty()) is_dict = spreads_a_dict || tokens_.at(":");
    if (is_dict && !spreads_a_dict) {
      tokens_.expect(":");
      item = node(Kind::Tuple, start, std::move(item), expression());
    }
    if (items.empty() && tokens_.at("for")) {
      item = comprehension(std::move(item), true);
      tokens_.expect("}");
      return call_node(is_dict ? "$as_dict" : "$as_set", at, std::move(item));
    }
    items.push_back(std::move(item));
  }
  return call_node(is_dict ? "$as_dict" : "$as_set", at, node_of(Kind::List, at, std::move(items)));
}

Expr ExpressionParser::comprehension(Expr element, bool lazy) {
  const TokenStream::Nesting nesting(tokens_);
  const Location start = element.at;
  std::vector<Expr> operands;
  operands.push_back(std::move(element));
  while (tokens_.at("for") || tokens_.at("if")) {
    const Token& keyword = tokens_.take();
    if (keyword.text == "if") {
      operands.push_back(logical(true));
      continue;
    }
    Expr target = loop_target();
    tokens_.expect("in");
    operands.push_back(node(Kind::Clause, keyword.at, std::move(target), logical(true)));
  }
  Expr result = node_of(Kind::Comprehension, start, std::move(operands));
  result.lazy = lazy;
  return result;
}

Expr ExpressionParser::target_item() {
  const TokenStream::Nesting nesting(tokens_);
  if (tokens_.at("(") || tokens_.at("[")) {
    const bool square = tokens_.take().text == "[";
    Expr target = loop_target();
    tokens_.expect(square ? "]" : ")");
    return square && target.is(Kind::Name) ? node(Kind::Tuple, Location(target.at), target) : target;
  }
  const Location at = tokens_.here();
  return tokens_.accept("*") ? node(Kind::Star, at, name()) : name();
}

Expr ExpressionParser::loop_target() {
  const Location at = tokens_.here();
  std::vector<Expr> items;
  items.push_back(target_item());
  if (!tokens_.at(",")) return std::move(items[0]);
  while (tokens_.accept(",") && at_expression()) items.push_back(target_item());
  return node_of(Kind::Tuple, at, std::move(items));
}

std::vector<Expr> ExpressionParser::header_clauses() {
  std::vector<Expr> clauses;
  do {
    const Location at = tokens_.here();
    if (std::ssize(clauses) >= kDeepestNesting) throw nested_too_deeply(at);
    Expr target = tokens_.at("turn") ? word() : tokens_.at("*") ? name() : target_item();
    if (!tokens_.accept("in")) throw tokens_.unexpected("'in'").hint("each variable runs over a sequence: k in 1..3");
    clauses.push_back(node(Kind::Clause, at, std::move(target), expression()));
  } while (tokens_.accept(",") && at_expression());
  return clauses;
}

}  // namespace zermelo::lang
