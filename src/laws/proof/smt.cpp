#include "laws/proof/smt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/platform/atomic_file.hpp"
#include "base/platform/process.hpp"
#include "base/text.hpp"
#include "laws/proof/formulas.hpp"

namespace zermelo::proof {
namespace {

constexpr int kWidestVector = 256;
constexpr double kSecondsForAQuestion = 20;  // Z3 does not count all its work
constexpr int kZ3IsOutOfMemory = 101;        // its exit code

/// Writes a formula in SMT-LIB: over the integers, or if it has bit operators, over vectors so wide that nothing wraps.
class ScriptWriter {
 public:
  ScriptWriter(const Terms& terms, Term formula, bool multiplies_quotients)
      : terms_(terms), multiplies_quotients_(multiplies_quotients) {
    const std::vector<Term> parts = terms.parts_of(formula);
    for (std::size_t i = 0, count = terms.uses_bit_operators(formula) ? parts.size() : 0; i < count; ++i)
      width_ = std::max(width_, terms[parts[i]].bits + 1);
    if (width_ > kWidestVector) throw symbolic::Unsupported{"bit operators on products of several numbers"};
    for (const Term part : parts) define(part);
    script += fmt::format("(assert {})\n(check-sat)\n", truth(formula));
    script.insert(0, fmt::format("(set-logic {})\n", width_ > 0 ? "QF_BV" : is_linear_ ? "QF_LIA" : "QF_NIA"));
  }

  std::string script;
  std::vector<Term> variables;

  std::string name(Term term) const {
    return fmt::format("{}_{}", terms_[term].op == Op::Local ? terms_[term].name : "t", term);
  }

  /// Has Z3 print a variable on two lines: the high and the low word of its 128 bits, in two's complement.
  std::string questions_about(Term variable) const {
    const char* words = width_ > 0 ? "(eval ((_ extract 127 64) ((_ sign_extend 128) {0})) :completion true)\n"
                                     "(eval ((_ extract 63 0) ((_ sign_extend 128) {0})) :completion true)\n"
                                   : "(eval (mod (div {0} {1}) {1}) :completion true)\n"
                                     "(eval (mod {0} {1}) :completion true)\n";
    return fmt::format(fmt::runtime(words), name(variable), Wide{1} << 64);
  }

 private:
  std::string sort() const { return width_ > 0 ? fmt::format("(_ BitVec {})", width_) : "Int"; }

  std::string literal(Wide value) const {
    const std::string size =
        fmt::format("{}", value < 0 ? -static_cast<__uint128_t>(value) : static_cast<__uint128_t>(value));
    const std::string text = width_ > 0 ? fmt::format("(_ bv{} {})", size, width_) : size;
    return value < 0 ? fmt::format("({} {})", width_ > 0 ? "bvneg" : "-", text) : text;
  }

  std::string number(Term term) const {
    if (terms_.is_number(term)) return literal(terms_[term].value);
    return terms_.is_truth(term) ? fmt::format("(ite {} {} {})", name(term), literal(1), literal(0)) : name(term);
  }

  std::string truth(Term term) const {
    return terms_.is_truth(term) ? name(term) : fmt::format("(distinct {} {})", number(term), literal(0));
  }

  void declare(const std::string& variable) { script += fmt::format("(declare-const {} {})\n", variable, sort()); }

  void define(Term term) {
    const Terms::Node& node = terms_[term];
    if (node.op == Op::Constant) return;
    if (node.op != Op::Local) {
      const std::string text = body(term);
      script += fmt::format("(define-fun {} () {} {})\n", name(term), terms_.is_truth(term) ? "Bool" : sort(), text);
      return;
    }
    variables.push_back(term);
    declare(name(term));
    if (width_ > 0)
      script += fmt::format("(assert (= {0} ((_ sign_extend {1}) ((_ extract {2} 0) {0}))))\n", name(term),
                            width_ - node.bits, node.bits - 1);
  }

  std::string body(Term term) {
    const Terms::Node& node = terms_[term];
    const Term first = node.operands[0];
    const Term last = node.operands.back();
    const auto applied = [&](const char* on_integers, const char* on_vectors) {
      return fmt::format("({} {} {})", width_ > 0 ? on_vectors : on_integers, number(first), number(last));
    };
    switch (node.op) {
      case Op::Add: return applied("+", "bvadd");
      case Op::Subtract: return applied("-", "bvsub");
      case Op::Multiply: is_linear_ &= terms_.is_number(first) || terms_.is_number(last); return applied("*", "bvmul");
      case Op::BitAnd: return applied("", "bvand");
      case Op::BitOr: return applied("", "bvor");
      case Op::BitXor: return applied("", "bvxor");
      case Op::Equal: return applied("=", "=");
      case Op::Less: return applied("<", "bvslt");
      case Op::Not: return fmt::format("(not {})", truth(first));
      case Op::And:
      case Op::Or: return fmt::format("({} {} {})", node.op == Op::And ? "and" : "or", truth(first), truth(last));
      case Op::Select: return fmt::format("(ite {} {} {})", truth(first), number(node.operands[1]), number(last));
      case Op::Isqrt: return square_root(term);
      default: return division(node.op, first, last);
    }
  }

  std::string square_root(Term term) {
    if (width_ > 0) throw symbolic::Unsupported{"'isqrt' together with bit operators"};
    is_linear_ = false;
    std::string root = fmt::format("root_{}", term);
    declare(root);
    script += fmt::format(
        "(assert (ite (< {1} 0) (= {0} 0) (and (<= 0 {0}) (<= (* {0} {0}) {1}) (< {1} (* (+ {0} 1) (+ {0} 1))))))\n",
        root, number(terms_[term].operands[0]));
    return root;
  }

  std::string division(Op op, Term dividend, Term divisor) {
    const std::string a = number(dividend);
    const std::string b = number(divisor);
    if (width_ > 0) {
      const std::string rest = fmt::format("(bvsmod {} {})", a, b);
      return fmt::format("(ite (bvsgt {0} {1}) {2} {1})", b, literal(0),
                         op == Op::Modulo ? rest : fmt::format("(bvsdiv (bvsub {} {}) {})", a, rest, b));
    }
    if (terms_.is_number(divisor) && terms_[divisor].value <= 0) return "0";
    const std::string id = fmt::format("{}_{}", dividend, divisor);
    if (std::ranges::count(dividends_[divisor], dividend) == 0) add_quotient(id, dividend, divisor);
    return fmt::format("(ite (> {} 0) {} 0)", b,
                       op == Op::Divide ? "quotient_" + id : fmt::format("(- {} multiple_{})", a, id));
  }

  /// The quotient and its multiple are variables. Solvers do badly with their product, but what matters as a rule is
  /// that two quotients by one divisor differ by a small number, or by more; that is linear.
  void add_quotient(const std::string& id, Term dividend, Term divisor) {
    const std::string b = number(divisor);
    declare("quotient_" + id);
    declare("multiple_" + id);
    std::string facts = fmt::format("(<= multiple_{0} {1}) (< {1} (+ multiple_{0} {2}))", id, number(dividend), b);
    if (terms_.is_number(divisor) || multiplies_quotients_)
      facts += fmt::format(" (= multiple_{0} (* {1} quotient_{0}))", id, b);
    is_linear_ &= terms_.is_number(divisor) || !multiplies_quotients_;
    std::vector<Term>& others = dividends_[divisor];
    for (std::size_t i = 0; !terms_.is_number(divisor) && i <= others.size(); ++i) {
      const auto gap = [&](const char* kind) {
        return i == others.size() ? fmt::format("{}_{}", kind, id)
                                  : fmt::format("(- {0}_{1} {0}_{2}_{3})", kind, id, others[i], divisor);
      };
      for (int by = -2; by <= 2; ++by) {
        for (const char* order : {"<=", ">="})
          facts += fmt::format("\n  (= ({0} {1} {3}) ({0} {2} (* {3} {4})))", order, gap("quotient"), gap("multiple"),
                               literal(by), b);
      }
    }
    others.push_back(dividend);
    script += fmt::format("(assert (=> (> {} 0) (and {})))\n", b, facts);
  }

  const Terms& terms_;
  bool multiplies_quotients_;
  int width_ = 0;
  bool is_linear_ = true;
  std::map<Term, std::vector<Term>> dividends_;
};

[[noreturn]] void z3_failed(const std::string& how, const std::string& said) {
  throw SolverFailure{bad_input("the Z3 solver " + how)
                          .note("it said", printable(abbreviate(said)))
                          .hint("check that 'z3 --version' works")};
}

/// A natural number, or a vector after "#x".
std::uint64_t word_in(const std::string& line) {
  const bool is_vector = line.starts_with("#x");
  const char* last = line.data() + line.size();
  std::uint64_t word = 0;
  const auto [end, problem] = std::from_chars(line.data() + (is_vector ? 2 : 0), last, word, is_vector ? 16 : 10);
  if (problem != std::errc() || end != last) z3_failed("gave no value for a variable", line);
  return word;
}

}  // namespace

bool has_smt_solver() { return find_program("z3").has_value(); }

SmtSolver::Answer SmtSolver::check(Term formula) {
  Answer answer = run(formula, false);
  if (answer.verdict == Verdict::Sometimes && terms_.value_of(formula, answer.example) != 1)
    answer = run(formula, true);
  if (answer.verdict == Verdict::Sometimes && terms_.value_of(formula, answer.example) != 1)
    answer.verdict = Verdict::Unknown;
  return answer;
}

SmtSolver::Answer SmtSolver::run(Term formula, bool multiplies_quotients) {
  const ScriptWriter writer(terms_, formula, multiplies_quotients);
  Answer answer{.script = writer.script};
  if (terms_.is_number(formula, 0)) return {Verdict::Never, {}, answer.script};
  std::string questions;
  for (const Term variable : writer.variables) questions += writer.questions_about(variable);
  const std::vector<std::string> lines = lines_for(writer.script + questions);
  if (lines.empty() || lines[0] == "unknown") return answer;
  if (lines[0] == "unsat") return {Verdict::Never, {}, answer.script};
  if (lines[0] != "sat" || lines.size() <= 2 * writer.variables.size()) z3_failed("gave no answer", lines[0]);
  answer.verdict = Verdict::Sometimes;
  for (std::size_t i = 0; i < writer.variables.size(); ++i) {
    const __uint128_t high = word_in(lines[2 * i + 1]);
    answer.example[writer.variables[i]] = static_cast<Wide>(high << 64 | word_in(lines[2 * i + 2]));
  }
  return answer;
}

std::vector<std::string> SmtSolver::lines_for(const std::string& script) {
  replace_file(folder_.file("question"), script);
  const std::uint64_t megabytes = std::max<std::uint64_t>(budget_.memory_left() >> 20, 1);  // 0 is no limit
  const Command command{.words = {"z3", "-smt2", fmt::format("rlimit={}", effort_),
                                  fmt::format("-memory:{}", megabytes), folder_.file("question")},
                        .output = folder_.file("answer"),
                        .errors = folder_.file("errors"),
                        .seconds = kSecondsForAQuestion};
  Exit exit;
  try {
    exit = run_command(command, budget_);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::BadInput) throw;
    z3_failed("could not be started", error.message());
  }
  has_timed_out_ = has_timed_out_ || exit.timed_out;
  if (exit.timed_out) return {};
  if (exit.code == kZ3IsOutOfMemory) throw SolverFailure{budget_.out_of_memory().note("used by", "the Z3 solver")};
  const std::string output = read_file(command.output, 1 << 24);
  const auto said = [&] { return split(read_file(command.errors, 1 << 24) + output + "\n", '\n')[0]; };
  if (exit.signal != 0) z3_failed(fmt::format("was ended by signal {}", exit.signal), said());
  // It exits with 1 if there is no example to print.
  if (exit.code > 1 || output.empty()) z3_failed(fmt::format("exited with {} and no answer", exit.code), said());
  return split(output, '\n');
}

}  // namespace zermelo::proof
