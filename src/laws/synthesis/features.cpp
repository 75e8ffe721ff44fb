#include "laws/synthesis/features.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"

namespace zermelo::laws {
namespace {

using Reader = std::function<Int(const Datum&)>;
using ListReader = std::function<void(const Datum&, List&)>;

Int count_in(const std::string& text, const std::string& part) {
  Int count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += part.size()) ++count;
  return count;
}

void append_numbers(const Datum& value, List& list) {
  if (value.is_scalar()) list.push_back(value.number());
  for (const Datum& item : value.items()) append_numbers(item, list);
}

std::size_t richness(const Datum& value) { return value.items().empty() ? 0 : 1 + richness(value[0]); }

/// The value of a swept name that shows most of its type: an empty list shows nothing.
const Datum& richest_value(const ValueTable& table, std::size_t name) {
  const Datum* richest = &table.point(0)[name];
  for (std::size_t row = 1; row < table.size(); ++row) {
    if (richness(table.point(row)[name]) > richness(*richest)) richest = &table.point(row)[name];
  }
  return *richest;
}

/// Adds the features of one swept name.
class Describer {
 public:
  Describer(const ValueTable& table, std::size_t name, int cost, Features& features)
      : table_(table), name_(name), cost_(cost), features_(features) {}

  void run() {
    const Datum& example = richest_value(table_, name_);
    if (example.is_scalar()) {
      const bool is_truth = example.kind() == Datum::Kind::Bool;
      add_number(0, {is_truth ? "int({0})" : "{0}"}, [](const Datum& value) { return value.number(); });
      return features_.variables.push_back(features_.numbers.back());
    }
    if (example.is_text()) return text();
    const bool is_tuple = example.kind() == Datum::Kind::Tuple;
    const char* listed = example.kind() == Datum::Kind::Set ? "sorted({0})" : "{0}";
    if (example.kind() != Datum::Kind::Dict && std::ranges::all_of(example.items(), &Datum::is_scalar))
      return is_tuple ? members(example.size()) : add_list(0, {listed}, append_numbers);
    if (is_tuple) return;
    add_number(2, {"len({0})"}, [](const Datum& value) { return std::ssize(value.items()); });
    if (example.kind() == Datum::Kind::Dict || example[0].is_text()) return;
    if (!std::ranges::all_of(example[0].items(), &Datum::is_scalar)) return;
    if (example[0].is_list()) rows();
    if (example[0].kind() == Datum::Kind::Tuple) columns(example[0].size());
  }

 private:
  Spelling spelled(const Form& form, const Spelling& extra) const {
    return spell(form, {{table_.names[name_]}, features_.free_names[0], extra});
  }

  void add_number(int cost, const Form& form, Reader read, const Spelling& extra = {}) {
    features_.numbers.push_back(
        {spelled(form, extra), cost_ + cost,
         [read = std::move(read), name = name_](Arguments point) { return read(point[name]); }});
  }

  void add_list(int cost, const Form& form, ListReader read, const Spelling& extra = {}) {
    features_.lists.push_back(
        {spelled(form, extra), cost_ + cost, [read = std::move(read), name = name_](Arguments point, List& list) {
           list.clear();
           read(point[name], list);
           return true;
         }});
  }

  void members(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      add_number(
          1, {"{0}[{2}]"}, [=](const Datum& value) { return value[i].number(); }, number(static_cast<Int>(i)));
    }
  }

  void columns(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      add_list(
          1, {"[{1}[{2}] for {1} in {0}]"},
          [=](const Datum& value, List& list) {
            for (const Datum& row : value.items()) list.push_back(row[i].number());
          },
          number(static_cast<Int>(i)));
    }
  }

  void rows() {
    add_list(0, {"sum({0}, [])"}, append_numbers);
    add_list(3, {"[sum({1}) for {1} in {0}]"}, [](const Datum& value, List& list) {
      for (const Datum& row : value.items()) {
        list.push_back(0);
        for (const Datum& cell : row.items()) list.back() += cell.number();
      }
    });
    add_number(3, {"len({0}[0])"},
               [](const Datum& value) { return value.size() == 0 ? kUndefined : std::ssize(value[0].items()); });
  }

  void text() {
    const auto letter_at = [](bool last) {
      return [=](const Datum& value) {
        return value.size() == 0 ? kUndefined
                                 : static_cast<unsigned char>(last ? value.text().back() : value.text()[0]);
      };
    };
    add_number(2, {"len({0})"}, [](const Datum& value) { return std::ssize(value.text()); });
    add_number(3, {"ord({0}[0])"}, letter_at(false));
    add_number(3, {"ord({0}[-1])"}, letter_at(true));
    add_number(4, {"int({0}[0] == {0}[-1])"}, [](const Datum& value) {
      return value.size() == 0 ? kUndefined : Int{value.text().front() == value.text().back()};
    });
    add_number(5, {"int({0} == {0}[::-1])"}, [](const Datum& value) {
      return std::equal(value.text().begin(), value.text().end(), value.text().rbegin()) ? 1 : 0;
    });
    std::set<char> letters;
    for (std::size_t row = 0; row < table_.size(); ++row)
      letters.insert(table_.point(row)[name_].text().begin(), table_.point(row)[name_].text().end());
    if (std::ranges::all_of(letters, [](char letter) { return letter >= '0' && letter <= '9'; })) {
      add_list(1, {"[int({1}) for {1} in {0}]"}, [](const Datum& value, List& list) {
        for (const char letter : value.text()) list.push_back(letter - '0');
      });
    } else {
      add_list(2, {"[ord({1}) for {1} in {0}]"},
               [](const Datum& value, List& list) { list.assign(value.text().begin(), value.text().end()); });
    }
    std::erase_if(letters, [](char letter) { return letter < ' ' || letter > '~'; });
    if (letters.size() > 6) return;
    for (const char letter : letters) {
      occurrences(1, {letter});
      for (const char next : letters) occurrences(6, {letter, next});
      const std::string quoted_letter = zermelo::quoted({letter});
      add_list(2, {"[int({1} == {2}) for {1} in {0}]"},
               [=](const Datum& value, List& list) {
                 for (const char other : value.text()) list.push_back(other == letter ? 1 : 0);
               },
               {quoted_letter});
    }
  }

  void occurrences(int cost, const std::string& part) {
    add_number(cost, {"{0}.count({2})"}, [=](const Datum& value) { return count_in(value.text(), part); },
               {zermelo::quoted(part)});
  }

  const ValueTable& table_;
  std::size_t name_;
  int cost_;
  Features& features_;
};

FreeNames free_names_of(const ValueTable& table) {
  FreeNames names;
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string name = i == 0 ? "v" : "u";
    while (std::ranges::count(table.names, name) > 0) name += name[0];
    names[i] = {name};
  }
  return names;
}

/// Least significant first. The powers stop early, so that they do not overflow.
ListFormula digits_of(const Formula& number, const Formula& base, int cost, const FreeNames& names) {
  return {{fmt::format("[{0} // {1} ** {2} % {1} for {2} in takewhile(lambda {2}: {1} ** {2} <= {0}, 0..63)]",
                       number.text, base.text, names[1].text)},
          cost,
          [number = number.at, base = base.at](Arguments point, List& digits) {
            digits.clear();
            const Int radix = base(point);
            for (Int rest = number(point); rest > 0 && radix > 1; rest /= radix) digits.push_back(rest % radix);
            return radix > 1;
          }};
}

void add_digits(Features& features) {
  for (const Formula& variable : features.variables) {
    for (Int base = 3; base <= 10 && features.variables.size() < 3; ++base)
      features.lists.push_back(
          digits_of(variable, number(base), variable.cost + 3 + cost_of_number(base), features.free_names));
    for (const Formula& base : features.variables) {
      if (&base != &variable) features.lists.push_back(digits_of(variable, base, 9, features.free_names));
    }
  }
}

}  // namespace

Features features_of(const ValueTable& table) {
  Features features{.free_names = free_names_of(table)};
  for (std::size_t name = 0; name < table.names.size(); ++name)
    Describer(table, name, table.names.size() == 1 ? 1 : 2, features).run();
  add_digits(features);
  if (features.variables.size() < 3) return features;
  features.lists.push_back({list_of({features.variables.begin(), features.variables.end()}), 3,
                            [all = features.variables](Arguments point, List& list) {
                              list.clear();
                              for (const Formula& variable : all) list.push_back(variable.at(point));
                              return true;
                            }});
  return features;
}

}  // namespace zermelo::laws
