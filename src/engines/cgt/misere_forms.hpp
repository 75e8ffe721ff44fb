#pragma once

#include <deque>
#include <map>

#include "engines/cgt/pair_cache.hpp"

namespace zermelo::cgt {

/// What is shown of an impartial game's misère canonical form.
struct MisereValue {
  std::string text;
  bool is_tame = false;
};

/// Holds each misère canonical form of an impartial game once. One object serves one thread.
class MisereForms {
 public:
  using Form = std::uint32_t;
  static constexpr Form kEndgame = 0;
  static constexpr std::uint32_t kLatestBirthday = 4096;

  explicit MisereForms(Budget& budget);

  Form game(std::vector<Form> options);
  Form heap(std::uint32_t size);
  Form sum(Form g, Form h);
  const std::vector<Form>& options(Form g) const { return nodes_[g].options; }
  /// Every position of it has the nim-values, normal and misère, of some position of Nim.
  bool is_tame(Form g) const { return nodes_[g].is_tame; }
  bool is_won(Form g) const { return nodes_[g].misere != 0; }
  /// In Conway's notation, such as "*[(2#1)2##]". After `most` characters it ends with "...".
  std::string text(Form g, std::size_t most);
  /// Unless it `is_whole`, a long text is cut short.
  MisereValue shown(Form g, bool is_whole);

 private:
  struct Node {
    std::vector<Form> options;  // ascending
    std::uint32_t birthday;
    std::uint32_t normal;
    std::uint32_t misere;
    bool is_heap;
    bool is_tame;
  };

  /// A game that is written as another with a subscript: `#` for the game whose only option that is, or a heap to add.
  struct Derived {
    Form base;
    std::string subscript;
  };

  bool simplifies_to(const std::vector<Form>& options, Form h) const;
  std::optional<Derived> derivation(Form g);
  void write(Form g, bool is_outermost, std::size_t most, std::string& text);

  Budget& budget_;
  std::deque<Node> nodes_;
  std::map<std::vector<Form>, Form> forms_;
  std::vector<Form> heaps_;
  std::map<Form, std::optional<Derived>> derivations_;
  PairCache sums_;
  std::size_t bytes_ = 0;
  Block charge_;  // never touched: it stands for those bytes
};

}  // namespace zermelo::cgt
