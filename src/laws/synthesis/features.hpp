#pragma once

#include <optional>
#include <unordered_set>

#include "base/budget.hpp"
#include "engines/game/value_table.hpp"
#include "laws/synthesis/grammar.hpp"

namespace zermelo::laws {

/// One pipeline's values at some points.
struct Column {
  Rows rows;                         // a number has items alone, and a list a row for each point
  std::vector<std::uint32_t> tops;   // where each point's rows end, in a table
  std::vector<std::uint8_t> faults;  // whether a list or a table is undefined at each point
};

/// Where pipelines start: a swept name, or something that the rules work out.
struct Source {
  Spelling spelling;
  int cost = 1;
  Rank rank = Rank::Number;
  Items items = Items::Numbers;
  std::size_t width = 0;  // of a tuple, or of the tuples that are its rows
  /// Adds its items at a row of the table, as a production does.
  std::function<void(std::size_t row, Rows&)> read;
  bool is_unordered = false;  // so nothing is built that looks at the order of its items
};

/// What the rules and the experiments on them offer to features.
struct Vocabulary {
  std::vector<Source> sources;
  List constants = {};
  List moduli = {2};
  /// Whether a name means something else in the rules.
  std::function<bool(const std::string&)> is_taken = [](const std::string&) { return false; };
};

/// The numbers that can be read off a point, in order of cost. Pipelines are built from the bottom up, and of those
/// that agree on a sample only the cheapest is kept, and only it is built upon.
class Features {
 public:
  using Id = std::uint32_t;

  /// `sample` are rows of the table.
  Features(const Vocabulary& vocabulary, std::vector<std::size_t> sample, Budget& budget);
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;
  ~Features() { budget_.refund(charged_); }

  /// Goes on until there are `most` features, or the lists behind them take too much memory.
  void grow(std::size_t most);
  /// Adds up to `more`, built on the lists behind these features as if those cost nothing. They are out of order.
  void deepen(std::span<const std::size_t> features, std::size_t more);

  std::size_t size() const { return numbers_.size(); }
  int cost(std::size_t feature) const { return nodes_[numbers_[feature]].cost; }
  bool is_source(std::size_t feature) const { return nodes_[numbers_[feature]].production == nullptr; }
  const std::vector<std::size_t>& sample() const { return sample_; }
  Row on_sample(std::size_t feature) const { return columns_[numbers_[feature]].rows.items; }

  /// Shows `visit` the values of each of these features at some other rows. Safe to call from many threads.
  void evaluate(std::span<const std::size_t> features, std::span<const std::size_t> rows,
                const std::function<void(std::size_t feature, Row values)>& visit) const;
  /// The length of the list that a feature is taken from, at those rows. That says where an item of it is undefined.
  /// Nothing if it is taken from no list.
  std::optional<std::pair<Spelling, List>> length_behind(std::size_t feature, std::span<const std::size_t> rows) const;
  /// The productions that make it, each with whether it is applied row by row.
  std::vector<std::pair<const Production*, bool>> pipeline(std::size_t feature) const;
  /// With a step for each production.
  std::vector<Spelling> spell(std::span<const std::size_t> features) const;

 private:
  static constexpr Id kNoOperand = UINT32_MAX;

  struct Node {
    const Production* production = nullptr;  // none for a source or a constant
    Id from = 0;                             // or the index of the source
    Id operand = kNoOperand;
    int cost = 0;
    Rank rank = Rank::Number;
    Items items = Items::Numbers;
    std::size_t width = 0;  // these two are as a Source's
    bool is_unordered = false;
    std::optional<Int> constant = {};
  };
  class Speller;

  Column computed(const Node& node, std::span<const std::size_t> rows, const std::vector<Column>& columns) const;
  void work_out(Id id, std::span<const std::size_t> rows, std::vector<Column>& columns,
                std::vector<bool>& is_done) const;
  void add(const Node& node);
  void make_room(std::size_t most);
  void add_constants();
  void extend(Id from, const Production& production, int cost);
  std::optional<Node> result_of(Id from, const Production& production) const;
  bool is_operand_for(const Node& made, Id operand) const;
  bool is_full() const { return numbers_.size() >= most_ || charged_ > most_bytes_; }

  const Vocabulary& vocabulary_;
  std::vector<std::size_t> sample_;
  Budget& budget_;
  std::vector<Production> grammar_;
  std::vector<Node> nodes_;
  std::vector<Column> columns_;            // on the sample
  std::vector<std::vector<Id>> operands_;  // by cost
  std::vector<Id> numbers_;
  std::unordered_set<std::uint64_t> seen_;  // by hash: a collision only loses a guess
  int next_cost_ = 0;
  Id next_from_ = 0;
  std::size_t most_ = 0;
  std::uint64_t most_bytes_ = 0;
  std::uint64_t charged_ = 0;
};

}  // namespace zermelo::laws
