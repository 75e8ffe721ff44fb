#include "language/syntax/parse_statement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "language/nodes.hpp"

namespace zermelo::lang {
namespace {

constexpr std::pair<std::string_view, Stmt::Kind> kKeywords[] = {
    {"break", Stmt::Kind::Break},   {"continue", Stmt::Kind::Continue}, {"pass", Stmt::Kind::Pass},
    {"return", Stmt::Kind::Return}, {"assert", Stmt::Kind::Assert},     {"require", Stmt::Kind::Require},
    {"score", Stmt::Kind::Score},   {"again", Stmt::Kind::Again},       {"split", Stmt::Kind::Split}};

std::optional<Op> update_operator(const Token& token) {
  if (token.kind != Token::Kind::Symbol) return std::nullopt;
  for (const Op op : {Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Modulo, Op::Power, Op::And, Op::Or, Op::Xor,
                      Op::ShiftLeft, Op::ShiftRight}) {
    if (token.text == std::string(symbol_of(op)) + "=") return op;
  }
  return std::nullopt;
}

/// Notes the names that a line which could not be read may have declared.
void note_names(std::span<const Token> line, ErrorList& errors) {
  const auto starts_with = [&](std::string_view words) {
    return !line.empty() && std::ranges::count(split(words, ' '), line[0].text) > 0;
  };
  const bool declares_one = starts_with("def class state const param");
  errors.has_unread_field |= starts_with("state");
  std::size_t end = starts_with("import from") ? line.size() : 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool ends_targets = line[i].text == "=" || (line[i].text == "in" && starts_with("for"));
    if (ends_targets && (end == 0 || (end + 2 == i && line[i].text == "="))) end = i;
    if (i > 0 && (line[i].text == ":=" || (declares_one && i == 2))) errors.doubtful_names.insert(line[i - 1].text);
  }
  for (std::size_t i = 0; i < end && !declares_one; ++i) errors.doubtful_names.insert(line[i].text);
}

}  // namespace

void StatementParser::recovering(std::vector<Stmt>& body, const std::function<void()>& parse) {
  const std::size_t start = tokens_.position();
  const Location at = tokens_.here();
  const bool declares = tokens_.at("def") || tokens_.at("class") || tokens_.at("@");
  try {
    parse();
  } catch (const Error& error) {
    program_.errors.has_unread_lines = true;
    const bool is_in_line =
        tokens_.position() == start ? !tokens_.at(Token::Kind::Indent) : !tokens_.is_at_line_start();
    const std::span<const Token> line = is_in_line ? tokens_.skip_line() : std::span<const Token>();
    if (std::ranges::count(line, Token::Kind::Bad, &Token::kind) == 0 || error.kind() != ErrorKind::BadInput)
      program_.errors.add(error);
    for (const Token& token : line) {
      if (token.error) program_.errors.add(*token.error);
    }
    note_names(line, program_.errors);
    Stmt invalid{Stmt::Kind::Invalid, at};
    skip_statement(invalid.body);
    if (declares) invalid.body.clear();
    body.push_back(std::move(invalid));
  }
}

/// Reads the blocks that belong to a line that was skipped.
void StatementParser::skip_statement(std::vector<Stmt>& body) {
  const TokenStream::Nesting nesting(tokens_);
  for (;; tokens_.skip_line()) {
    if (tokens_.accept(Token::Kind::Indent)) {
      while (!tokens_.accept(Token::Kind::Dedent)) statement(body);
    }
    if (!tokens_.at("elif") && !tokens_.at("else") && !tokens_.at("except") && !tokens_.at("finally")) return;
  }
}

std::vector<Stmt> StatementParser::block() {
  const TokenStream::Nesting nesting(tokens_);
  tokens_.expect(":");
  std::vector<Stmt> body;
  if (!tokens_.accept(Token::Kind::Newline)) {
    // "symmetry: if rows == cols: ..." is one statement too.
    statement(body);
    return body;
  }
  if (!tokens_.accept(Token::Kind::Indent)) throw tokens_.unexpected("an indented block");
  while (!tokens_.accept(Token::Kind::Dedent)) statement(body);
  return body;
}

void StatementParser::statement(std::vector<Stmt>& body) {
  recovering(body, [&] {
    if (tokens_.at(Token::Kind::Indent)) throw error_at(tokens_.here(), "this line is indented more than the last");
    if (at_helper()) return nested_helper(body);
    if (!tokens_.at("if") && !tokens_.at("while") && !tokens_.at("for")) return simple_line(body);
    body.push_back(branching(tokens_.at("if")    ? Stmt::Kind::If
                             : tokens_.at("for") ? Stmt::Kind::For
                                                 : Stmt::Kind::While));
  });
}

void StatementParser::nested_helper(std::vector<Stmt>& body) {
  Function function = helper(body, true);
  body.push_back({.kind = Stmt::Kind::Def, .at = function.at, .helper = static_cast<int>(program_.helpers.size())});
  program_.helpers.push_back(std::move(function));
}

void StatementParser::simple_line(std::vector<Stmt>& body) {
  do {
    if (tokens_.accept("del")) {
      do {
        body.push_back(deletion());
      } while (tokens_.accept(","));
    } else {
      body.push_back(accept_import() ? Stmt{Stmt::Kind::Pass, tokens_.here()} : simple());
    }
  } while (tokens_.accept(";") && !tokens_.at(Token::Kind::Newline));
  tokens_.expect_end_of_line();
}

Stmt StatementParser::branching(Stmt::Kind kind) {
  Stmt stmt{kind, tokens_.take().at};
  if (kind == Stmt::Kind::For) {
    stmt.exprs.push_back(expressions_.loop_target());
    tokens_.expect("in");
  }
  stmt.exprs.push_back(kind == Stmt::Kind::For ? expressions_.expression_list() : expressions_.expression());
  stmt.body = block();
  const bool has_elif = kind == Stmt::Kind::If && tokens_.at("elif");
  if (!has_elif && !tokens_.at("else")) return stmt;
  recovering(stmt.otherwise, [&] {
    if (has_elif) {
      const TokenStream::Nesting nesting(tokens_);
      return stmt.otherwise.push_back(branching(Stmt::Kind::If));
    }
    tokens_.take();
    if (tokens_.at("if")) throw tokens_.unexpected("':'").hint("write 'elif'");
    stmt.otherwise = block();
  });
  return stmt;
}

/// `prefer` is not reserved. Where `prefer (x)` or `prefer -x` could be read as using a name, it is, if the file has
/// one.
bool StatementParser::at_preference() {
  if (!tokens_.at("prefer")) return false;
  const Token& next = tokens_.peek(1);
  if (next.kind != Token::Kind::Symbol) return next.kind != Token::Kind::Newline;
  if (!is_prefer_a_name_) is_prefer_a_name_ = tokens_.is_used_as_name("prefer");
  return !*is_prefer_a_name_;
}

Stmt StatementParser::simple() {
  for (const auto& [word, kind] : kKeywords) {
    if (tokens_.at(word)) return keyword_statement(kind);
  }
  if (at_preference()) return keyword_statement(Stmt::Kind::Prefer);
  if ((tokens_.at("win") || tokens_.at("lose") || tokens_.at("draw") || tokens_.at("end")) && tokens_.at("if", 1)) {
    throw error_at(tokens_.here(), fmt::format("'{} if' is declared at the top level", tokens_.peek().text));
  }
  if (!tokens_.at("nonlocal") && !tokens_.at("global")) return assignment();
  Stmt stmt{Stmt::Kind::Nonlocal, tokens_.take().at};
  do {
    stmt.exprs.push_back(expressions_.name());
  } while (tokens_.accept(","));
  return stmt;
}

Stmt StatementParser::keyword_statement(Stmt::Kind kind) {
  const Token& keyword = tokens_.take();
  if (tokens_.at("=") || update_operator(tokens_.peek())) {
    throw error_at(keyword.at, fmt::format("'{}' is reserved: choose another name", keyword.text))
        .hint(kind == Stmt::Kind::Score ? "'score 3' gives the mover 3 points" : "");
  }
  Stmt stmt{kind, keyword.at};
  if (kind == Stmt::Kind::Return && expressions_.at_expression()) stmt.exprs.push_back(expressions_.expression_list());
  if (kind == Stmt::Kind::Assert || kind == Stmt::Kind::Require || kind == Stmt::Kind::Score ||
      kind == Stmt::Kind::Prefer) {
    stmt.exprs.push_back(expressions_.expression());
  }
  if (kind == Stmt::Kind::Assert && tokens_.accept(",")) stmt.exprs.push_back(expressions_.expression());
  if (kind == Stmt::Kind::Split) {
    do {
      stmt.exprs.push_back(expressions_.spreadable());
    } while (tokens_.accept(",") && expressions_.at_expression());
  }
  return stmt;
}

/// `del xs[a:b]` is `xs[a:b] = []`.
Stmt StatementParser::deletion() {
  const Location at = tokens_.here();
  Expr target = expressions_.expression();
  if (target.is(Expr::Kind::Slice)) {
    target.number = 1;
    return {Stmt::Kind::Assign, at, {std::move(target), {Expr::Kind::List, at}}};
  }
  if (!target.is(Expr::Kind::Index)) throw error_at(at, "'del' takes an element or a slice");
  target.kind = Expr::Kind::Call;
  target.text = "$_del";
  return {Stmt::Kind::Evaluate, at, {std::move(target)}};
}

Stmt StatementParser::assignment() {
  Stmt stmt{Stmt::Kind::Evaluate, tokens_.here()};
  stmt.exprs.push_back(expressions_.expression_list());
  if (const std::optional<Op> op = update_operator(tokens_.peek())) {
    stmt.kind = Stmt::Kind::Update;
    stmt.at = tokens_.take().at;
    stmt.op = *op;
    stmt.exprs.push_back(expressions_.expression_list());
    return stmt;
  }
  if (stmt.exprs[0].is(Expr::Kind::Name) && tokens_.accept(":")) {
    stmt.annotation = type_of(type());
    if (!tokens_.at("=")) throw tokens_.unexpected("'=' and a value");
  }
  while (tokens_.accept("=")) {
    stmt.kind = Stmt::Kind::Assign;
    stmt.exprs.push_back(expressions_.expression_list());
  }
  return stmt;
}

}  // namespace zermelo::lang
