#pragma once

#include <map>
#include <string>
#include <vector>

#include "ir/wide.hpp"

namespace zermelo::proof {

using ir::Op;
using ir::Wide;

/// A formula over unbounded integers, by its number among the Terms. A truth is 0 or 1.
using Term = std::uint32_t;
/// The values of some variables.
using Assignment = std::map<Term, Wide>;

/// Formulas, each held once, with their constants folded. Division by a number that is not positive gives 0.
class Terms {
 public:
  /// `op` is Constant, Local, Add, Subtract, Multiply, Divide, Modulo, Isqrt, a binary bit operator, Equal, Less, Not,
  /// And, Or or Select.
  struct Node {
    Op op = Op::Constant;
    std::vector<Term> operands = {};
    Wide value = 0;  // of a Constant
    int bits = 0;    // that hold it with its sign, if the variables keep to theirs
    std::string name = {};
  };

  const Node& operator[](Term term) const { return nodes_[term]; }
  bool is_truth(Term term) const;
  bool is_number(Term term) const { return nodes_[term].op == Op::Constant; }
  bool is_number(Term term, Wide value) const { return is_number(term) && nodes_[term].value == value; }

  Term number(Wide value);
  Term variable(const std::string& name, int bits);
  Term make(Op op, std::vector<Term> operands);
  Term negation(Term a) { return make(Op::Not, {a}); }
  Term equal(Term a, Term b) { return make(Op::Equal, {a, b}); }
  Term less(Term a, Term b) { return make(Op::Less, {a, b}); }
  Term at_most(Term a, Term b) { return negation(less(b, a)); }
  Term select(Term test, Term then, Term otherwise) { return make(Op::Select, {test, then, otherwise}); }
  Term all(const std::vector<Term>& truths);
  Term any(const std::vector<Term>& truths);

  Term substituted(Term term, std::map<Term, Term> replacements);
  /// A variable that is not assigned is 0. Nothing past 128 bits.
  std::optional<Wide> value_of(Term term, Assignment known) const;
  /// The term and all that is in it, operands first.
  std::vector<Term> parts_of(Term term) const;
  bool uses_bit_operators(Term term) const;

 private:
  std::optional<Term> simplified(Op op, const std::vector<Term>& operands);
  int bits_for(Op op, const std::vector<Term>& operands) const;

  std::vector<Node> nodes_;
  std::map<std::tuple<Op, std::vector<Term>, Wide>, Term> numbers_;
};

}  // namespace zermelo::proof
