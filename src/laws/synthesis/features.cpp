#include "laws/synthesis/features.hpp"

#include <xxhash.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace zermelo::laws {
namespace {

using OperandKind = Production::Operand;

constexpr int kCostliestFeature = 18;
constexpr int kCostliestNumberOperand = 3;
constexpr int kCostliestListOperand = 4;
constexpr std::size_t kMostLetters = 6;
constexpr std::uint64_t kBytesForEachFeature = 16000;
constexpr int kCostOfHoisting = 1;

std::uint64_t bytes_of(const Column& column) {
  return sizeof(Int) * column.rows.items.size() + 4 * (column.rows.ends.size() + column.tops.size()) +
         column.faults.size();
}

/// Ends the result at one point, whose items start at `start`.
void end_point(Column& column, Rank rank, std::size_t start, bool is_undefined) {
  List& items = column.rows.items;
  const auto first = items.begin() + static_cast<std::ptrdiff_t>(start);
  if (rank == Rank::Number) {
    if (is_undefined) items.push_back(kUndefined);
    return;
  }
  is_undefined = is_undefined || std::find(first, items.end(), kUndefined) != items.end();
  if (is_undefined) items.resize(start);
  if (is_undefined && rank == Rank::Table) column.rows.ends.resize(column.tops.empty() ? 0 : column.tops.back());
  column.faults.push_back(is_undefined ? 1 : 0);
  if (rank == Rank::List) column.rows.end_row();
  if (rank == Rank::Table) column.tops.push_back(static_cast<std::uint32_t>(column.rows.ends.size()));
}

bool is_undefined_at(const Column& column, Rank rank, std::size_t point) {
  return rank == Rank::Number ? column.rows.items[point] == kUndefined : column.faults[point] != 0;
}

bool are_letters(Items items) { return items == Items::Letters || items == Items::Digits; }

}  // namespace

Features::Features(const Vocabulary& vocabulary, std::vector<std::size_t> sample, Budget& budget)
    : vocabulary_(vocabulary),
      sample_(std::move(sample)),
      budget_(budget),
      grammar_(grammar(vocabulary.moduli)),
      operands_(kCostliestListOperand + 1) {
  // A built-in that the rules hide cannot be called.
  std::erase_if(grammar_, [&](const Production& production) {
    std::string word;
    return std::ranges::any_of(production.pattern, [&](char letter) {
      const std::string before = std::exchange(word, std::islower(letter) != 0 || letter == '_' ? word + letter : "");
      return letter == '(' && vocabulary.is_taken(before);
    });
  });
}

Column Features::computed(const Node& node, std::span<const std::size_t> rows,
                          const std::vector<Column>& columns) const {
  Column made;
  if (node.constant) return {{List(rows.size(), *node.constant), {}}, {}, {}};
  if (node.production == nullptr) {
    for (const std::size_t row : rows) {
      const std::size_t start = made.rows.items.size();
      vocabulary_.sources[node.from].read(row, made.rows);
      end_point(made, node.rank, start, false);
    }
    return made;
  }
  const Production& production = *node.production;
  const Column& from = columns[node.from];
  const Rank rank = nodes_[node.from].rank;
  const Column* operand = node.operand == kNoOperand ? nullptr : &columns[node.operand];
  const Rank operand_rank = production.operand == OperandKind::List ? Rank::List : Rank::Number;
  made.rows.items.reserve(node.rank == Rank::Number ? rows.size() : from.rows.items.size());
  std::vector<Row> table;
  for (std::size_t point = 0; point < rows.size(); ++point) {
    const std::size_t start = made.rows.items.size();
    if (is_undefined_at(from, rank, point) || (operand != nullptr && is_undefined_at(*operand, operand_rank, point))) {
      end_point(made, node.rank, start, true);
      continue;
    }
    Given given;
    if (operand != nullptr && operand_rank == Rank::List) given.other = operand->rows[point];
    if (operand != nullptr && operand_rank == Rank::Number) given.operand = operand->rows.items[point];
    if (rank == Rank::Table) {
      table.clear();
      for (std::size_t row = point == 0 ? 0 : from.tops[point - 1]; row < from.tops[point]; ++row)
        table.push_back(from.rows[row]);
      given.table = table;
    } else {
      given.list = rank == Rank::List ? from.rows[point] : Row(from.rows.items).subspan(point, 1);
    }
    if (rank == production.takes) production.apply(given, made.rows);
    for (std::size_t row = 0; rank != production.takes && row < table.size(); ++row) {
      given.list = table[row];
      production.apply(given, made.rows);
      if (node.rank == Rank::Table) made.rows.end_row();
    }
    end_point(made, node.rank, start, false);
  }
  return made;
}

void Features::add(const Node& node) {
  budget_.poll();
  Column column = computed(node, sample_, columns_);
  const List& items = column.rows.items;
  const auto kind = static_cast<std::uint64_t>(node.rank) + 4 * static_cast<std::uint64_t>(node.items) +
                    (node.constant ? 16 : 0) + (node.is_unordered ? 32 : 0) + 64 * node.width;
  std::uint64_t hash = XXH3_64bits_withSeed(items.data(), items.size() * sizeof(Int), kind);
  for (const std::vector<std::uint32_t>* ends : {&column.rows.ends, &column.tops})
    hash = XXH3_64bits_withSeed(ends->data(), ends->size() * 4, hash);
  if (node.production != nullptr) {
    const auto undefined = static_cast<std::size_t>(node.rank == Rank::Number ? std::ranges::count(items, kUndefined)
                                                                              : std::ranges::count(column.faults, 1));
    const bool is_fixed = std::ranges::adjacent_find(items, std::not_equal_to()) == items.end();
    if (4 * undefined > 3 * sample_.size() || (node.rank == Rank::Number ? is_fixed : items.empty())) return;
  }
  if (!seen_.insert(hash).second && node.production != nullptr) return;
  column.rows.items.shrink_to_fit();
  budget_.charge(bytes_of(column));
  charged_ += bytes_of(column);
  const auto id = static_cast<Id>(nodes_.size());
  const int costliest = node.rank == Rank::Number ? kCostliestNumberOperand : kCostliestListOperand;
  const int price = node.cost + (node.rank == Rank::Number && node.production != nullptr ? kCostOfHoisting : 0);
  if (node.rank != Rank::Table && node.cost <= costliest) operands_[static_cast<std::size_t>(price)].push_back(id);
  if (node.rank == Rank::Number && !node.constant) numbers_.push_back(id);
  nodes_.push_back(node);
  columns_.push_back(std::move(column));
}

void Features::add_constants() {
  std::map<Int, int> costs{{0, 0}, {1, 0}, {2, 1}, {3, 3}};
  for (const Int constant : vocabulary_.constants) costs.emplace(constant, 2);
  for (const auto& [constant, cost] : costs) add({.cost = cost, .constant = constant});
  std::set<Int> letters;
  for (const Source& source : vocabulary_.sources) {
    Rows rows;
    for (std::size_t i = 0; are_letters(source.items) && i < sample_.size(); ++i) source.read(sample_[i], rows);
    letters.insert(rows.items.begin(), rows.items.end());
  }
  std::erase_if(letters, [](Int letter) { return letter < ' ' || letter > '~'; });
  for (const Int letter : letters.size() <= kMostLetters ? letters : std::set<Int>())
    add({.items = Items::Letters, .constant = letter});
}

/// The pipeline that a production makes of another, but for its operand. Nothing if it does not apply.
std::optional<Features::Node> Features::result_of(Id from, const Production& production) const {
  const Node& taken = nodes_[from];
  const bool is_by_row = taken.rank == Rank::Table && production.takes == Rank::List;
  if (taken.constant || (taken.rank != production.takes && !is_by_row)) return std::nullopt;
  if (is_by_row && (production.has(Production::kNotByRow) || production.operand == OperandKind::List))
    return std::nullopt;
  const bool fits =
      (!production.has(Production::kArithmetic) || taken.items == Items::Numbers) &&
      (!production.has(Production::kOnLetters) || taken.items == Items::Letters) &&
      (!production.has(Production::kOnDigits) || taken.items == Items::Digits) &&
      (!production.has(Production::kOnEdges) || taken.width == 2) &&
      (!production.has(Production::kOnSources) || taken.cost == 1) &&
      (production.has(Production::kOnTuples) || taken.width == 0) &&
      (production.has(Production::kIgnoresOrder) || production.has(Production::kItemByItem) || !taken.is_unordered) &&
      (taken.production == nullptr || !taken.production->has(Production::kOnlyAnOperand));
  Node made{&production, from, kNoOperand, taken.cost + production.cost, production.gives};
  // There are many ways to change each row, and few laws need one.
  if (is_by_row && (production.gives != Rank::Number || production.operand != OperandKind::None)) ++made.cost;
  if (is_by_row) made.rank = production.gives == Rank::Number ? Rank::List : Rank::Table;
  if (production.has(Production::kKeepsItems)) made.items = taken.items;
  made.is_unordered =
      production.has(Production::kGivesABag) || (taken.is_unordered && production.has(Production::kItemByItem));
  if (production.has(Production::kGivesEdges)) made.width = 2;
  if (taken.width > 0 && production.gives == Rank::Number) made.cost = taken.cost + 1;    // a member, or the like
  if (made.rank == Rank::Number && are_letters(made.items)) made.items = Items::Numbers;  // its code
  return fits && (made.rank != Rank::Number || made.items != Items::Words) ? std::optional(made) : std::nullopt;
}

bool Features::is_operand_for(const Node& made, Id operand) const {
  const Node& given = nodes_[operand];
  const Node& taken = nodes_[made.from];
  const Production& production = *made.production;
  if (production.operand == OperandKind::List) {
    const Items wanted = production.has(Production::kLikeItems) ? taken.items : Items::Numbers;
    return given.rank == Rank::List && given.width == 0 && given.items == wanted && operand != made.from &&
           (!given.is_unordered || production.has(Production::kIgnoresOrder)) &&
           taken.cost <= kCostliestListOperand + 1;
  }
  // Any other would be worked out again for each row.
  const bool is_plain = given.production == nullptr;
  if (given.rank != Rank::Number || (!is_plain && (taken.rank != Rank::List || production.takes != Rank::List)))
    return false;
  // An item is compared with what is of its own size.
  if (!is_plain && (given.production->has(Production::kAddsUp) || production.operand == OperandKind::Vertex))
    return false;
  if (production.operand == OperandKind::Item)
    return taken.items != Items::Words && are_letters(taken.items) == are_letters(given.items);
  if (given.items != Items::Numbers) return false;
  if (production.has(Production::kByAVariable))
    return is_plain && !given.constant && std::ranges::min(columns_[operand].rows.items) > 0;
  return production.operand == OperandKind::Vertex ? given.constant.value_or(0) <= 1 : given.constant.value_or(1) > 0;
}

/// Adds what this production makes of a pipeline at exactly this cost.
void Features::extend(Id from, const Production& production, int cost) {
  std::optional<Node> made = result_of(from, production);
  const int spare = made ? cost - made->cost : -1;
  if (!made || spare < 0 || spare > kCostliestListOperand) return;
  made->cost = cost;
  if (production.operand == OperandKind::None) {
    if (spare == 0) add(*made);
    return;
  }
  for (const Id operand : std::vector(operands_[static_cast<std::size_t>(spare)])) {
    made->operand = operand;
    if (is_operand_for(*made, operand)) add(*made);
  }
}

void Features::make_room(std::size_t most) {
  most_ = most;
  most_bytes_ = charged_ + std::min(kBytesForEachFeature * (most - size()), budget_.memory_left() / 4);
}

void Features::grow(std::size_t most) {
  make_room(most);
  if (nodes_.empty()) add_constants();
  for (; next_cost_ <= kCostliestFeature; ++next_cost_, next_from_ = 0) {
    for (Id index = 0; next_from_ == 0 && index < vocabulary_.sources.size(); ++index) {
      const Source& source = vocabulary_.sources[index];
      if (source.cost == next_cost_)
        add({nullptr, index, kNoOperand, source.cost, source.rank, source.items, source.width, source.is_unordered});
    }
    // The deepest come last, and they are the ones that are dropped if the room runs out.
    while (next_from_ < nodes_.size() && nodes_[next_from_].cost < std::max(next_cost_, 4)) {
      const Id from = next_from_++;
      for (const Production& production : grammar_) extend(from, production, next_cost_);
      if (is_full()) return;
    }
  }
}

void Features::deepen(std::span<const std::size_t> features, std::size_t more) {
  make_room(size() + more);
  std::vector<int> rebates(nodes_.size());  // the cost of the last such list in each pipeline
  for (const std::size_t feature : features) {
    for (Id id = numbers_[feature]; nodes_[id].production != nullptr; id = nodes_[id].from) {
      if (nodes_[id].rank != Rank::Number) rebates[id] = nodes_[id].cost;
    }
  }
  for (int beyond = 1; beyond <= kCostliestFeature; ++beyond) {
    for (Id from = 0; from < nodes_.size(); ++from) {
      rebates.resize(nodes_.size());
      if (rebates[from] == 0 && nodes_[from].production != nullptr) rebates[from] = rebates[nodes_[from].from];
      const int cost = rebates[from] + beyond;
      if (rebates[from] == 0 || cost < next_cost_ || cost <= nodes_[from].cost || cost > kCostliestFeature) continue;
      for (const Production& production : grammar_) extend(from, production, cost);
      if (is_full()) return;
    }
  }
}

void Features::work_out(Id id, std::span<const std::size_t> rows, std::vector<Column>& columns,
                        std::vector<bool>& is_done) const {
  const Node& node = nodes_[id];
  if (is_done[id]) return;
  budget_.poll();
  if (node.production != nullptr) work_out(node.from, rows, columns, is_done);
  if (node.operand != kNoOperand) work_out(node.operand, rows, columns, is_done);
  columns[id] = computed(node, rows, columns);
  is_done[id] = true;
}

std::vector<std::pair<const Production*, bool>> Features::pipeline(std::size_t feature) const {
  std::vector<std::pair<const Production*, bool>> productions;
  for (const Node* node = &nodes_[numbers_[feature]]; node->production != nullptr; node = &nodes_[node->from])
    productions.emplace_back(node->production, nodes_[node->from].rank != node->production->takes);
  return productions;
}

void Features::evaluate(std::span<const std::size_t> features, std::span<const std::size_t> rows,
                        const std::function<void(std::size_t, Row)>& visit) const {
  std::vector<Column> columns(nodes_.size());
  std::vector<bool> is_done(nodes_.size());
  for (const std::size_t feature : features) {
    const Id id = numbers_[feature];
    work_out(id, rows, columns, is_done);
    visit(feature, columns[id].rows.items);
    columns[id] = {};
    is_done[id] = false;
  }
}

class Features::Speller {
 public:
  explicit Speller(const Features& features) : features_(features) {}

  Spelling operator()(Id id) {
    if (const auto known = spelt_.find(id); known != spelt_.end()) return known->second;
    const Node& node = features_.nodes_[id];
    if (node.constant)
      return {are_letters(node.items) ? quoted({static_cast<char>(*node.constant)}) : number(*node.constant).text};
    Spelling spelling = node.production == nullptr ? features_.vocabulary_.sources[node.from].spelling : applied(node);
    if (node.production != nullptr) spelling = as_step(name_of(node), spelling);
    return spelt_[id] = spelling;
  }

 private:
  Spelling applied(const Node& node) {
    const Production& production = *node.production;
    const Node& taken = features_.nodes_[node.from];
    const Spelling from = (*this)(node.from);
    const Spelling operand = node.operand == kNoOperand ? Spelling() : (*this)(node.operand);
    const bool is_hoisted = node.operand != kNoOperand && features_.nodes_[node.operand].production != nullptr;
    const bool is_by_row = taken.rank != production.takes;
    std::string pattern = replaced_all(production.pattern, "$h", is_hoisted ? " for $u in [{1}]" : "");
    pattern = replaced_all(pattern, "$c", is_hoisted ? "$u" : "{1}");
    if (is_by_row) pattern = "[" + replaced_all(pattern, "{0}", "$r") + " for $r in {0}]";
    if (node.rank == Rank::Number && production.has(Production::kKeepsItems) && are_letters(taken.items))
      pattern = "ord(" + pattern + ")";
    pattern = replaced_all(pattern, "$r", is_by_row || taken.rank == Rank::Table ? row_ : place_);
    pattern = replaced_all(replaced_all(pattern, "$v", item_), "$u", other_);
    return laws::spell({pattern, is_by_row ? Level::Atom : production.level, {Level::Atom, Level::Atom}},
                       {from, operand});
  }

  std::string name_of(const Node& node) const {
    const Production& production = *node.production;
    const std::optional<Int> operand =
        node.operand == kNoOperand ? std::nullopt : features_.nodes_[node.operand].constant;
    const Int wanted = operand.value_or(kUndefined);
    if (production.name == "equal" && (wanted == 0 || wanted == '0')) return "zeros";
    if (production.name == "equal" && (wanted == 1 || wanted == '1')) return "ones";
    const bool is_by_row = features_.nodes_[node.from].rank != production.takes;
    return is_by_row && node.rank == Rank::List && !production.name.ends_with('s') ? production.name + "s"
                                                                                   : production.name;
  }

  std::string fresh(std::string wanted) const {
    while (features_.vocabulary_.is_taken(wanted)) wanted += wanted.back();
    return wanted;
  }

  const Features& features_;
  std::string item_ = fresh("v");
  std::string other_ = fresh("u");
  std::string row_ = fresh("row");
  std::string place_ = fresh("i");
  std::map<Id, Spelling> spelt_;
};

std::optional<std::pair<Spelling, List>> Features::length_behind(std::size_t feature,
                                                                 std::span<const std::size_t> rows) const {
  const Node& node = nodes_[numbers_[feature]];
  if (node.production == nullptr || nodes_[node.from].rank != Rank::List) return std::nullopt;
  std::vector<Column> columns(nodes_.size());
  std::vector<bool> is_done(nodes_.size());
  work_out(node.from, rows, columns, is_done);
  const Column& list = columns[node.from];
  List lengths;
  for (std::size_t i = 0; i < rows.size(); ++i)
    lengths.push_back(list.faults[i] != 0 ? kUndefined : std::ssize(list.rows[i]));
  return std::pair(laws::spell({"len({0})"}, {Speller(*this)(node.from)}), std::move(lengths));
}

std::vector<Spelling> Features::spell(std::span<const std::size_t> features) const {
  Speller speller(*this);
  std::vector<Spelling> spellings;
  spellings.reserve(features.size());
  for (const std::size_t feature : features) spellings.push_back(speller(numbers_[feature]));
  return spellings;
}

}  // namespace zermelo::laws
