#include "laws/synthesis/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "base/runtime/numbers.hpp"
#include "base/text.hpp"

namespace zermelo::laws {
namespace {

constexpr std::size_t kFewestNumbersForAList = 3;

std::size_t richness(const Datum& value) { return value.items().empty() ? 0 : 1 + richness(value[0]); }

/// Its numbers, or the codes of its letters, to any depth.
void add_flattened(const Datum& value, Rows& out) {
  if (value.is_scalar()) return out.add(value.number());
  if (!value.is_text()) return value.for_each_item([&](const Datum& item) { add_flattened(item, out); });
  for (const char letter : value.text()) out.add(static_cast<unsigned char>(letter));
}

bool is_tuple(const Datum& value) { return value.kind() == Datum::Kind::Tuple; }

class SourceMaker {
 public:
  SourceMaker(const ValueTable& table, const std::function<bool(const std::string&)>& is_taken) : table_(table) {
    for (std::string* name : {&item_, &other_, &row_}) {
      while (is_taken(*name)) *name += name->back();
    }
  }

  void add(std::size_t name, Quotient quotient) {
    name_ = name;
    const Datum& example = richest_value();
    Spelling whole{table_.names[name]};
    if (example.is_scalar()) {
      flat(example.kind() == Datum::Kind::Bool ? spell({"int({0})"}, {whole}) : whole, Rank::Number);
      return numbers_.push_back(sources_.back());
    }
    if (example.is_text()) return list(whole, letters(), quotient);
    quotient.is_unordered = quotient.is_unordered || example.kind() == Datum::Kind::Set;
    if (example.kind() == Datum::Kind::Dict) whole = spell({"list({0}.items())"}, {whole});
    if (std::ranges::all_of(example.items(), &Datum::is_scalar)) {
      if (!is_tuple(example)) return list(whole, Items::Numbers, quotient);
      flat(whole, Rank::List).width = example.size();
    } else if (is_a_pair_of_lists()) {
      add_each_of_a_pair(whole);
    } else if (!is_tuple(example)) {
      rows(whole, example[0], example.kind() == Datum::Kind::Set);
    }
  }

  std::vector<Source> finish() && {
    if (numbers_.size() < kFewestNumbersForAList) return std::move(sources_);
    std::vector<Spelling> spellings;
    spellings.reserve(numbers_.size());
    for (const Source& each : numbers_) spellings.push_back(each.spelling);
    // Their order in the rules means nothing.
    const auto read = [all = numbers_](std::size_t row, Rows& out) {
      const auto start = std::ssize(out.items);
      for (const Source& each : all) each.read(row, out);
      std::sort(out.items.begin() + start, out.items.end());
    };
    sources_.push_back({list_of(spellings), 3, Rank::List, Items::Numbers, 0, read, true});
    return std::move(sources_);
  }

 private:
  /// The value of the name that shows most of its type: an empty list shows nothing.
  const Datum& richest_value() const {
    const Datum* richest = &table_.point(0)[name_];
    for (std::size_t row = 1; row < table_.size(); ++row) {
      if (richness(table_.point(row)[name_]) > richness(*richest)) richest = &table_.point(row)[name_];
    }
    return *richest;
  }

  /// Such as the players' hands: two lists of numbers or of letters, whose lengths are not fixed.
  bool is_a_pair_of_lists() const {
    std::set<std::size_t> lengths;
    for (std::size_t row = 0; row < table_.size(); ++row) {
      const Datum& value = table_.point(row)[name_];
      if ((!value.is_list() && !is_tuple(value)) || value.size() != 2) return false;
      for (const Datum& list : value.items()) {
        const auto is_plain = [](const Datum& item) {
          return item.is_scalar() || (item.is_text() && item.size() == 1);
        };
        if (!list.is_list() || !std::ranges::all_of(list.items(), is_plain)) return false;
        lengths.insert(list.size());
      }
    }
    return lengths.size() > 1;
  }

  void add_each_of_a_pair(const Spelling& whole) {
    const Datum& example = richest_value()[0];
    const Items items = example.size() > 0 && example[0].is_text() ? letters() : Items::Numbers;
    for (const std::size_t side : {0U, 1U}) {
      read_by({fmt::format("{}[{}]", whole.text, side)}, Rank::List, [side](const Datum& value, Rows& out) {
        add_flattened(value[side], out);
      }).items = items;
    }
    if (!is_tuple(richest_value())) rows(whole, example, false);
  }

  Items letters() const {
    Rows all;
    for (std::size_t row = 0; row < table_.size(); ++row) add_flattened(table_.point(row)[name_], all);
    const bool are_digits = std::ranges::all_of(all.items, [](Int code) { return code >= '0' && code <= '9'; });
    return are_digits ? Items::Digits : Items::Letters;
  }

  Source& read_by(Spelling spelling, Rank rank, std::function<void(const Datum&, Rows&)> read) {
    return sources_.emplace_back(Source{std::move(spelling), 1, rank, Items::Numbers, 0,
                                        [&table = table_, name = name_, read = std::move(read)](
                                            std::size_t row, Rows& out) { read(table.point(row)[name], out); }});
  }

  Source& flat(Spelling spelling, Rank rank) { return read_by(std::move(spelling), rank, add_flattened); }

  void list(const Spelling& whole, Items items, const Quotient& quotient) {
    const auto arranged = [is_unordered = quotient.is_unordered](const Datum& value, Rows& out) {
      const auto start = std::ssize(out.items);
      add_flattened(value, out);
      if (is_unordered) std::sort(out.items.begin() + start, out.items.end());
    };
    if (quotient.pairs_cancel || quotient.ignores_repeats) add_what_counts(whole, items, quotient.pairs_cancel);
    if (quotient.is_unordered) {
      Source& bag = read_by(whole, Rank::List, arranged);
      bag.items = items;
      bag.is_unordered = true;
    }
    Source& in_order = read_by(quotient.is_unordered ? spell({"sorted({0})"}, {whole}) : whole, Rank::List, arranged);
    in_order.items = items;
    in_order.cost = quotient.is_unordered ? 2 : 1;
    if (!quotient.modulus_text().empty()) add_remainders(whole, quotient, 1);
    // Those of a multiple of the items tell less apart, as a parity does of a remainder by 4.
    for (const Int times : quotient.names_in_modulus.empty() ? List() : List{2, 3})
      add_remainders(whole, quotient, times);
  }

  void add_what_counts(const Spelling& whole, Items items, bool pairs_cancel) {
    const std::string unpaired =
        fmt::format("[{0} for {0}, {1} in groupby(sorted({{0}})) if len(list({1})) % 2 == 1]", item_, other_);
    const Spelling spelling =
        pairs_cancel ? as_step("unpaired", spell({unpaired}, {whole})) : spell({"distinct({0})"}, {whole});
    read_by(spelling, Rank::List, [=](const Datum& value, Rows& out) {
      Rows all;
      add_flattened(value, all);
      std::map<Int, int> counts;
      for (const Int item : all.items) ++counts[item];
      for (const auto& [item, count] : counts) {
        if (!pairs_cancel || count % 2 == 1) out.add(item);
      }
    }).items = items;
  }

  void add_remainders(const Spelling& whole, const Quotient& quotient, Int times) {
    const std::string text = quotient.modulus_text();
    const std::string pattern =
        fmt::format("[{1}{0} % {{1}} for {0} in {{0}}]", item_, times == 1 ? "" : fmt::format("{} * ", times));
    const Spelling modulus{text, text.find(' ') == std::string::npos ? Level::Atom : Level::Sum};
    const auto read = [&table = table_, name = name_, quotient, times](std::size_t row, Rows& out) {
      Int by = quotient.modulus;
      for (std::size_t i = 0; i < table.names.size(); ++i)
        by += std::ranges::count(quotient.names_in_modulus, table.names[i]) * table.point(row)[i].number();
      const auto start = std::ssize(out.items);
      add_flattened(table.point(row)[name], out);
      for (auto item = out.items.begin() + start; item != out.items.end(); ++item)
        *item = by > 0 && by < INT64_MAX / times ? times * zr::floor_modulo(*item, by) % by : kUndefined;
      if (quotient.is_unordered) std::sort(out.items.begin() + start, out.items.end());
    };
    sources_.push_back(
        {as_step("residues", spell({pattern, Level::Atom, {Level::Atom, Level::Atom}}, {whole, modulus})),
         static_cast<int>(times), Rank::List, Items::Numbers, 0, read, quotient.is_unordered});
  }

  void rows(Spelling whole, const Datum& first, bool is_a_set) {
    const Spelling as_given = whole;
    if (is_a_set) whole = spell({"sorted({0})"}, {whole});
    const bool is_deep = !first.is_text() && !std::ranges::all_of(first.items(), &Datum::is_scalar);
    const bool holds_text = std::ranges::any_of(first.items(), [](const Datum& item) {
      return item.is_text() || !std::ranges::all_of(item.items(), &Datum::is_scalar);
    });
    if (is_deep && (holds_text || is_tuple(first))) return;
    const std::string pattern = fmt::format("[[{0} for {0}s in {1} for {0} in {0}s] for {1} in {{0}}]", item_, row_);
    if (is_deep) whole = spell({pattern}, {whole});
    Source& table = read_by(whole, Rank::Table, [](const Datum& value, Rows& out) {
      value.for_each_item([&](const Datum& row) {
        add_flattened(row, out);
        out.end_row();
      });
    });
    table.width = is_tuple(first) ? first.size() : 0;
    if (first.is_list() && !is_deep && lists_neighbours()) add_edges(whole);
    if (!first.is_text()) return;
    table.items = letters();
    // Two lists must agree on each word's number, so it comes from the word alone. Such numbers keep the order of
    // short words.
    Source& words = read_by(as_given, Rank::List, [](const Datum& value, Rows& out) {
      value.for_each_item([&](const Datum& word) { out.add(number_of_word(word.text())); });
    });
    words.items = Items::Words;
    words.is_unordered = is_a_set;
    // What both give, such as the length, is then spelt the plainer way.
    std::swap(sources_.back(), sources_[sources_.size() - 2]);
  }

  /// Whether the name's rows are those of a graph's vertices: they name only rows, and are not all as long.
  bool lists_neighbours() const {
    bool is_ragged = false;
    for (std::size_t row = 0; row < table_.size(); ++row) {
      const Datum& graph = table_.point(row)[name_];
      for (const Datum& others : graph.items()) {
        is_ragged = is_ragged || others.size() != graph[0].size();
        const auto is_a_row = [&](const Datum& other) {
          return other.number() >= 0 && std::cmp_less(other.number(), graph.size());
        };
        if (!std::ranges::all_of(others.items(), is_a_row)) return false;
      }
    }
    return is_ragged;
  }

  void add_edges(const Spelling& whole) {
    sources_.back().cost = 2;
    const std::string pattern =
        fmt::format("[({2}, {0}) for {2}, {1} in enumerate({{0}}) for {0} in {1}]", item_, row_, other_);
    read_by(as_step("edges", spell({pattern}, {whole})), Rank::Table, [](const Datum& graph, Rows& out) {
      for (Int from = 0; const Datum& others : graph.items()) {
        for (const Datum& other : others.items()) {
          out.add(List{from, other.number()});
          out.end_row();
        }
        ++from;
      }
    }).width = 2;
    read_by(spell({"len({0}) - 1", Level::Sum}, {whole}), Rank::Number,
            [](const Datum& graph, Rows& out) { out.add(std::ssize(graph.items()) - 1); });
  }

  static Int number_of_word(const std::string& word) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < 5; ++i)
      number = number << 8 | (i < word.size() ? static_cast<unsigned char>(word[i]) : 0);
    return static_cast<Int>(number << 20 | (word.size() > 5 ? std::hash<std::string>()(word) & 0xfffff : 0));
  }

  const ValueTable& table_;
  std::size_t name_ = 0;
  std::string item_ = "v";
  std::string other_ = "u";
  std::string row_ = "row";
  std::vector<Source> sources_;
  std::vector<Source> numbers_;
};

}  // namespace

std::string Quotient::modulus_text() const {
  std::vector<std::string> terms = names_in_modulus;
  if (modulus > 0) terms.push_back(std::to_string(modulus));
  return join(terms, " + ");
}

std::vector<Source> sources_of(const ValueTable& table, const std::map<std::string, Quotient>& quotients,
                               const std::function<bool(const std::string&)>& is_taken) {
  SourceMaker maker(table, is_taken);
  for (std::size_t name = 0; name < table.names.size(); ++name) {
    const auto quotient = quotients.find(table.names[name]);
    maker.add(name, quotient == quotients.end() ? Quotient() : quotient->second);
  }
  return std::move(maker).finish();
}

Source source_of(Spelling spelling, int cost, List values) {
  return {
      std::move(spelling),
      cost,
      Rank::Number,
      Items::Numbers,
      0,
      [values = std::make_shared<List>(std::move(values))](std::size_t row, Rows& out) { out.add((*values)[row]); }};
}

}  // namespace zermelo::laws
