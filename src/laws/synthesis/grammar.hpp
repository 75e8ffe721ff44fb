#pragma once

#include "laws/synthesis/formula.hpp"

// The productions out of which features are built. A feature is a pipeline: a source, some views, and a reduction.
// A production that takes a list also takes a table, row by row.
namespace zermelo::laws {

using Row = std::span<const Int>;

/// A number, a list of numbers, or a list of such lists.
enum class Rank : std::uint8_t { Number, List, Table };

/// What the numbers stand for. A letter is its code, and a word a number that stands for it.
enum class Items : std::uint8_t { Numbers, Letters, Digits, Words };

/// Rows of numbers, one after another.
struct Rows {
  List items;
  std::vector<std::uint32_t> ends;

  void add(Int item) { items.push_back(item); }
  void add(Row more) { items.insert(items.end(), more.begin(), more.end()); }
  void end_row() { ends.push_back(static_cast<std::uint32_t>(items.size())); }
  Row operator[](std::size_t row) const {
    return {items.data() + (row == 0 ? 0 : ends[row - 1]), items.data() + ends[row]};
  }
};

/// What a production is applied to at one point.
struct Given {
  Row list = {};                    // or a number, as its one item
  std::span<const Row> table = {};  //
  Int operand = 0;
  Row other = {};
};

struct Production {
  enum class Operand : std::uint8_t {
    None,
    Number,  // a constant from 1 up, or a cheap feature
    Item,    // a constant that items may equal, or a cheap feature
    List,
    Vertex,  // a variable, or the first vertex
  };
  enum Trait : unsigned {
    kArithmetic = 1,   // its items must be Numbers
    kKeepsItems = 2,   // it gives some of the items that it takes
    kOnEdges = 4,      // its table must be a list of pairs
    kGivesEdges = 8,   //
    kOnSources = 16,   // its spelling reads the source again and again
    kOnTuples = 32,    // it can take a tuple for a list
    kOnLetters = 64,   // and on nothing else
    kOnDigits = 128,   // the same
    kLikeItems = 256,  // the other list must hold items of the same kind
    kNotByRow = 512,
    kIgnoresOrder = 1024,
    kItemByItem = 2048,  // it maps or filters
    kAddsUp = 4096,      // it gives a number that is larger than any item
    kOnlyAnOperand = 8192,
    kGivesABag = 16384,    // the order of what it gives means nothing
    kByAVariable = 32768,  // its operand is a number of the point's own
  };

  std::string name;  // of a step that it gives
  int cost = 0;
  Rank takes = Rank::List;
  Rank gives = Rank::List;
  Operand operand = Operand::None;
  unsigned traits = 0;
  /// {0} is what it takes, and {1} its operand. $v, $u and $r are free names. Within a comprehension the operand is $c,
  /// and $h is where the clause goes that works it out once.
  std::string pattern;
  Level level = Level::Atom;
  /// Adds the items of the result, and ends the rows of a table. A number is one item. Any may be kUndefined.
  std::function<void(const Given&, Rows&)> apply;

  bool has(Trait trait) const { return (traits & trait) != 0; }
};

/// `moduli` are those of the rules; remainders by them become tests of an item.
std::vector<Production> grammar(const List& moduli);

// A file each.
void add_list_productions(std::vector<Production>& all, const List& moduli);
void add_table_productions(std::vector<Production>& all);

}  // namespace zermelo::laws
