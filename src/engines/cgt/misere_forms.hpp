#pragma once

#include <deque>
#include <map>

#include "engines/cgt/pair_cache.hpp"

namespace zermelo::cgt {

/// Holds each misère canonical form of an impartial game once. One object serves one thread.
class MisereForms {
 public:
  using Form = std::uint32_t;
  static constexpr Form kEndgame = 0;
  static constexpr std::uint32_t kLatestBirthday = 4096;

  struct Node {
    std::vector<Form> options;  // ascending
    std::uint32_t birthday;
    std::uint32_t normal;  // the Grundy value
    std::uint32_t misere;  // the misère Grundy value
    bool is_heap;
    bool is_tame;  // every position of it has both values of some position of Nim
  };

  explicit MisereForms(Budget& budget);

  /// It stays valid as forms are added.
  const Node& operator[](Form g) const { return nodes_[g]; }
  bool is_won(Form g) const { return nodes_[g].misere != 0; }

  Form game(std::vector<Form> options);
  Form heap(std::uint32_t size);
  Form sum(Form g, Form h);
  /// Whether g and a Nim heap make `total`. Where they do not, this is mostly far quicker than their sum.
  bool adds_up(Form g, std::uint32_t size, Form total);
  /// The form that makes g with a Nim heap, if there is one.
  std::optional<Form> difference(Form g, std::uint32_t size);

  /// Each level of a recursion over forms calls this, so that it can be stopped.
  void step();

 private:
  bool has_option(Form g, Form option) const { return std::ranges::binary_search(nodes_[g].options, option); }
  bool simplifies_to(const std::vector<Form>& options, Form h) const;
  std::optional<Form> find_difference(Form g, std::uint32_t size);

  Budget& budget_;
  std::deque<Node> nodes_;
  std::map<std::vector<Form>, Form> forms_;
  std::vector<Form> heaps_;
  PairCache sums_;
  PairCache differences_;  // each plus 1, or 0 for none
  std::size_t bytes_ = 0;
  Block charge_;  // never touched: it stands for those bytes
};

}  // namespace zermelo::cgt
