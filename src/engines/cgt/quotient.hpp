#pragma once

#include <map>

#include "engines/cgt/misere_sums.hpp"

namespace zermelo::cgt {

/// The misère quotient of some heaps, as Plambeck and Siegel define it: sums are one element if no sum tells them
/// apart. Elements are numbered from the identity, 0.
class Quotient {
 public:
  static constexpr std::size_t kLargestOrder = 20'000;

  /// Of the first `count` kinds.
  Quotient(MisereSums& sums, MisereSums::Kind count);

  std::size_t order() const { return sets_.size(); }
  std::size_t element(const MisereSums::Sum& sum) const;
  bool is_losing(std::size_t element) const { return sums_.sets().has_empty_sum(sets_[element]); }

  std::vector<std::string> generators() const;
  /// The least word for it, such as "ab^2".
  std::string word(std::size_t element) const { return text_of(words_[element]); }
  /// Such as "b^3=b". They reduce any word to the least one.
  const std::vector<std::string>& relations() const { return relations_; }

  /// Plambeck and Siegel's verification, from the monoid and the heaps' options alone: no move joins two losses, and
  /// every other sum that has a move has one to a loss.
  bool is_verified() const;

 private:
  using Word = std::vector<std::uint32_t>;  // generators, ascending

  static std::string text_of(const Word& word);
  void list_elements();

  MisereSums& sums_;
  MisereSums::Kind count_;
  std::vector<MisereSums::Kind> generators_;
  std::vector<HeapSets::Set> sets_;
  std::map<HeapSets::Set, std::size_t> numbers_;
  std::vector<Word> words_;
  std::vector<std::string> relations_;
};

/// A finite commutative monoid that is said to give the outcomes of some heaps' sums.
struct Bipartite {
  struct Heap {
    std::size_t element;
    std::vector<std::size_t> options;
  };

  std::function<std::size_t(std::size_t, std::size_t)> product;
  std::vector<bool> is_losing;  // by element; 0 is the identity
  std::vector<Heap> heaps;
};

bool gives_misere_outcomes(const Bipartite& monoid, Budget& budget);

}  // namespace zermelo::cgt
