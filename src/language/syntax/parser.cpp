#include "language/syntax/parser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/runtime/abi.hpp"
#include "base/text.hpp"
#include "language/nodes.hpp"
#include "language/syntax/heap_code.hpp"
#include "language/syntax/parse_statement.hpp"

namespace zermelo::lang {
namespace {

using Role = Function::Role;

/// A family is shorthand for these rules. `$rule` is the subtraction set or the octal digits.
struct FamilyRules {
  std::string_view name;
  Family family;
  const char* argument_check;
  const char* rules;
};

constexpr FamilyRules kFamilies[] = {
    {"subtraction", Family::Subtraction, "$subtraction_set",
     "state n: int\n"
     "move take(k in $rule) if k <= n: n -= k\n"},
    {"octal", Family::Octal, "$octal_digits",
     "state n: int\n"
     "move take(k in 1..$min(n, $len($rule) - 1)) if $rule[k] & (1 if k == n else 2): n -= k\n"
     "move cut(k in 0..$min(n, $len($rule) - 1), left in 1..((n - k) // 2 if $rule[k] & 4 else 0)):\n"
     "    split left, n - k - left\n"},
    {"unequal_split", Family::UnequalSplit, nullptr,
     "state n: int\n"
     "move cut(left in 1..($max(n, 0) - 1) // 2): split left, n - left\n"}};

class DeclarationParser {
 public:
  DeclarationParser(std::vector<Token> tokens, Program& program, int& order)
      : tokens_(std::move(tokens)),
        expressions_(tokens_),
        statements_(tokens_, program),
        program_(program),
        order_(order) {}

  void run() {
    if (tokens_.at(Token::Kind::Text) && tokens_.peek(1).kind == Token::Kind::Newline) {
      program_.description = tokens_.take().text;
      tokens_.take();
    }
    std::vector<Stmt> unread;
    while (!tokens_.at(Token::Kind::End)) statements_.recovering(unread, [&] { declaration(); });
  }

 private:
  void declaration() {
    ++order_;
    const Location at = tokens_.here();
    if (tokens_.at("const") && tokens_.at("=", 2) && tokens_.at("lambda", 3)) tokens_.take();
    if (statements_.at_helper()) return helper();
    if (tokens_.accept("move")) return move();
    if (tokens_.accept("symmetry")) return program_.symmetries.push_back(with_body(Role::Symmetry, "symmetry", at));
    if (tokens_.at("assert")) return program_.assertions.push_back(assertion(at));
    if (tokens_.accept("main")) {
      once(program_.main.has_value(), at, "main");
      program_.main = with_body(Role::Main, "main", at);
      return;
    }
    one_line_declaration(at);
    tokens_.expect_end_of_line();
  }

  void one_line_declaration(const Location& at) {
    if (statements_.accept_import() || accept_recursion_limit()) return;
    if (tokens_.accept("param")) return program_.params.push_back(global(false));
    if (tokens_.accept("const")) return program_.consts.push_back(global(false));
    if (tokens_.accept("state")) return program_.fields.push_back(global(true));
    if (tokens_.accept("win")) return ending(Outcome::Win, at);
    if (tokens_.accept("lose")) return ending(Outcome::Lose, at);
    if (tokens_.accept("draw")) return ending(Outcome::Draw, at);
    if (tokens_.accept("end")) return ending(std::nullopt, at);
    if (tokens_.accept("stuck")) return stuck(at);
    if (tokens_.at("endless") && !tokens_.at("=", 1) && tokens_.accept("endless")) return endless(at);
    if (tokens_.accept("players")) return players(at);
    if (tokens_.at("look") && !tokens_.at("=", 1) && tokens_.accept("look"))
      return program_.looks.push_back(parse_look(tokens_, program_));
    if (tokens_.accept("family")) return family(at);
    if (!tokens_.accept("final")) throw not_a_declaration();
    once(program_.final_points.has_value(), at, "final");
    program_.final_points = returning(expressions_.expression(), Role::Ending, order_);
  }

  bool accept_recursion_limit() {
    if (!tokens_.at("setrecursionlimit") && !(tokens_.at(".", 1) && tokens_.at("setrecursionlimit", 2))) return false;
    expressions_.expression();
    return true;
  }

  Error not_a_declaration() const {
    if (tokens_.at(Token::Kind::Indent)) return error_at(tokens_.here(), "a declaration is not indented");
    const std::vector<std::string> words = split(
        "param const state def move win lose draw stuck end final endless symmetry players look family assert main",
        ' ');
    std::string hint =
        tokens_.at("=", 1) ? "start the line with 'const' or 'param'" : suggest(tokens_.peek().text, words);
    return tokens_.unexpected("a declaration")
        .hint(hint.empty() ? "it starts with " + zermelo::join(words, ", ") : hint);
  }

  static void once(bool seen, const Location& at, const char* word) {
    if (seen) throw error_at(at, fmt::format("'{}' is declared twice", word));
  }

  Function with_body(Role role, const char* name, const Location& at) {
    return {.role = role, .name = name, .at = at, .order = order_, .body = statements_.block()};
  }

  DeclaredType with_constant_bounds(const TypeExpr& written) const {
    DeclaredType declared{written.kind, written.at};
    for (const Expr& bound : written.bounds) declared.bounds.push_back(returning(bound, Role::Constant, order_));
    for (const TypeExpr& item : written.items) declared.items.push_back(with_constant_bounds(item));
    return declared;
  }

  Global global(bool is_field) {
    const Token& name = tokens_.expect_name();
    Global result{name.text, name.at, order_};
    if (is_field && !tokens_.at(":")) throw tokens_.unexpected("':' and a type").hint("write 'state n: int = 5'");
    if (tokens_.accept(":")) {
      const TypeExpr written = statements_.type();
      result.declared = with_constant_bounds(written);
      result.type = type_of(written);
    }
    if (!is_field && !tokens_.at("=")) throw tokens_.unexpected("'=' and a value");
    if (tokens_.accept("=")) result.value = returning(expressions_.expression_list(), Role::Constant, order_);
    return result;
  }

  void helper() {
    std::vector<Stmt> defaults;
    Function function = statements_.helper(defaults, false);
    for (Stmt& stmt : defaults) {
      program_.consts.push_back(
          {stmt.exprs[0].text, stmt.at, order_, {}, returning(std::move(stmt.exprs[1]), Role::Constant, order_)});
    }
    function.order = ++order_;
    program_.helpers.push_back(std::move(function));
  }

  void move() {
    if (!tokens_.at(Token::Kind::Word) || tokens_.at("if")) throw tokens_.unexpected("the move's name");
    const Token& name = tokens_.take();
    Function function{.role = Role::Move, .name = name.text, .at = name.at, .order = order_};
    std::optional<Expr> condition;
    if (tokens_.accept("(")) {
      if (!tokens_.at(")")) function.header = expressions_.header_clauses();
      if (tokens_.accept("if")) condition = expressions_.expression();
      if (!tokens_.accept(")"))
        throw condition ? tokens_.unexpected("')'").hint("the 'if' comes after all the variables")
                        : tokens_.unexpected("',' or ')'");
    } else if (tokens_.at("in", 1)) {
      function.header = expressions_.header_clauses();
    }
    if (tokens_.accept("if")) {
      Expr outer = expressions_.expression();
      const Location at = outer.at;
      condition = condition ? node(Expr::Kind::And, at, std::move(*condition), std::move(outer)) : std::move(outer);
    }
    if (condition) function.header.push_back(std::move(*condition));
    std::optional<Function> label;
    if (tokens_.accept("as")) label = returning(expressions_.expression(), Role::Ending, order_);
    function.body = statements_.block();
    if (label) {
      label->header = function.header;
      program_.labels.emplace(program_.moves.size(), std::move(*label));
    }
    program_.moves.push_back(std::move(function));
  }

  void ending(std::optional<Outcome> result, const Location& at) {
    tokens_.expect("if");
    program_.endings.push_back({result, returning(expressions_.expression(), Role::Ending, order_)});
    program_.endings.back().condition.at = at;
  }

  Function assertion(const Location& at) {
    Function function{.role = Role::Ending, .at = at, .order = order_, .body = {statements_.simple()}};
    tokens_.expect_end_of_line();
    return function;
  }

  void stuck(const Location& at) {
    const bool wins = tokens_.accept("wins");
    const bool draws = !wins && tokens_.accept("draws");
    if (!wins && !draws && !tokens_.accept("loses")) throw tokens_.unexpected("'loses', 'wins' or 'draws'");
    const Outcome result = wins ? Outcome::Win : draws ? Outcome::Draw : Outcome::Lose;
    if (tokens_.accept("if")) return stuck_if(result, at);
    once(program_.stuck_at.is_known(), at, "stuck");
    program_.stuck_at = at;
    program_.stuck = result;
  }

  void stuck_if(Outcome result, const Location& at) {
    const auto number = [&](std::int64_t value) { return Expr{.kind = Expr::Kind::Number, .at = at, .number = value}; };
    Expr choice{
        .kind = Expr::Kind::Conditional,
        .at = at,
        .operands = {expressions_.expression(), number(static_cast<std::int64_t>(result)), number(zr::kAsUsual)}};
    if (!program_.stuck_if) program_.stuck_if = returning(number(zr::kAsUsual), Role::Ending, order_);
    program_.stuck_if->order = order_;
    Expr* last = program_.stuck_if->body[0].exprs.data();
    while (last->is(Expr::Kind::Conditional)) last = &last->operands[2];
    *last = std::move(choice);
  }

  void endless(const Location& at) {
    once(program_.endless_at.is_known(), at, "endless");
    const bool favours = tokens_.accept("favours") || tokens_.accept("favors");
    if (!favours && !tokens_.accept("scores")) throw tokens_.unexpected("'scores 0', 'favours 0' or 'favours 1'");
    if (!tokens_.at(Token::Kind::Number) || tokens_.peek().number > (favours ? 1 : 0))
      throw tokens_.unexpected(favours ? "a player, 0 or 1" : "0");
    const auto player = static_cast<int>(tokens_.take().number);
    program_.endless_at = at;
    if (favours) program_.favoured = player;
  }

  void players(const Location& at) {
    once(!program_.players.empty(), at, "players");
    for (int player = 0; player < 2; ++player) {
      if (player == 1) tokens_.expect(",");
      if (!tokens_.at(Token::Kind::Text)) throw tokens_.unexpected("a name in quotes");
      program_.players.push_back(tokens_.take().text);
    }
  }

  void family(const Location& at) {
    once(program_.family != Family::None, at, "family");
    const auto* found = std::ranges::find_if(kFamilies, [&](const auto& entry) { return tokens_.at(entry.name); });
    if (found == std::end(kFamilies)) throw tokens_.unexpected("subtraction([...]), octal(\"...\") or unequal_split");
    tokens_.take();
    if (found->argument_check != nullptr) {
      tokens_.expect("(");
      const Location argument = tokens_.here();
      Expr call{Expr::Kind::Call, argument, {expressions_.expression()}, found->argument_check};
      tokens_.expect(")");
      if (found->family == Family::Octal && call[0].is(Expr::Kind::Text) && is_beyond_octal(call[0].text)) {
        const std::size_t moves_before = program_.moves.size();
        declare(rules_of_code(program_.heap_code.emplace(read_heap_code(call[0].text, argument))), at);
        program_.family_moves = program_.moves.size() - moves_before;
        return;
      }
      program_.family_const = static_cast<int>(program_.consts.size());
      program_.consts.push_back({"$rule", at, order_, {}, returning(std::move(call), Role::Constant, order_)});
    }
    const std::size_t moves_before = program_.moves.size();
    declare(found->rules, at);
    program_.family = found->family;
    program_.family_moves = program_.moves.size() - moves_before;
  }

  /// Reads the declarations that a shorthand stands for, as if they were all at its place.
  void declare(std::string text, const Location& at) {
    const Source rules{"", std::move(text)};
    std::vector<Token> expansion = tokenize(rules, LexMode::Expansion);
    for (Token& token : expansion) token.at = at;
    DeclarationParser(std::move(expansion), program_, order_).run();
  }

  TokenStream tokens_;
  ExpressionParser expressions_;
  StatementParser statements_;
  Program& program_;
  int& order_;
};

}  // namespace

Program parse_program(const std::shared_ptr<const Source>& source) {
  Program program;
  program.sources.push_back(source);
  int order = 0;
  DeclarationParser(tokenize(*source, LexMode::File), program, order).run();
  return program;
}

}  // namespace zermelo::lang
