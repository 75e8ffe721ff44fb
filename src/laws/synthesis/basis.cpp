#include "laws/synthesis/basis.hpp"

#include <fmt/format.h>

#include "laws/synthesis/operations.hpp"

namespace zermelo::laws {
namespace {

constexpr std::size_t kMostConstantsOfRules = 4;
constexpr int kCostOfAnOffer = 3;
constexpr std::size_t kMostMembers = 6;

/// Adds the numbers in a tuple or a pair, to any depth, each with its spelling. False if it holds anything else.
bool add_members(const std::string& name, const Datum& value, std::vector<std::string>& names, List& numbers) {
  if (value.kind() == Datum::Kind::Int) {
    names.push_back(name);
    numbers.push_back(value.number());
    return names.size() <= kMostMembers;
  }
  bool is_all = value.kind() == Datum::Kind::Tuple || (value.is_list() && value.size() == 2);
  for (std::size_t i = 0; is_all && i < value.size(); ++i)
    is_all = add_members(fmt::format("{}[{}]", name, i), value[i], names, numbers);
  return is_all;
}

/// The numbers that a name holds, if they are few and always in one shape.
std::vector<Term> members_of(const ValueTable& table, std::size_t name) {
  std::vector<Term> members;
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::vector<std::string> names;
    List numbers;
    if (!add_members(table.names[name], table.point(row)[name], names, numbers)) return {};
    for (std::size_t i = 0; row == 0 && i < names.size(); ++i) members.push_back({{{names[i]}, 2, {}}, {}});
    if (!std::ranges::equal(names, members, {}, {}, [](const Term& member) { return member.formula.text; })) return {};
    for (std::size_t i = 0; i < members.size(); ++i) members[i].values.push_back(numbers[i]);
  }
  return members;
}

}  // namespace

Basis::Basis(const ValueTable& table, const SearchOptions& options) : table_(table) {
  vocabulary.is_taken = [&](const std::string& name) {
    return std::ranges::count(table.names, name) > 0 || (options.is_taken && options.is_taken(name));
  };
  vocabulary.sources = sources_of(table, options.quotients, vocabulary.is_taken);
  for (std::size_t i = 0; i < table.names.size(); ++i) {
    const Datum& example = table.point(0)[i];
    const Spelling name{table.names[i]};
    names.push_back(variable(i, example.kind() == Datum::Kind::Bool ? spell({"int({0})"}, {name}) : name,
                             table.names.size() == 1 ? 1 : 2));
    if (example.is_scalar()) {
      numbers.push_back({names[i], values_of(names[i])});
      continue;
    }
    names[i].at = nullptr;
    const std::vector<Term> members = members_of(table, i);
    are_numbers = are_numbers && !members.empty();
    for (const Term& member : members) {
      numbers.push_back(member);
      vocabulary.sources.push_back(source_of(member.formula, 1, member.values));
    }
  }
  for (const auto& [first, second] : options.interchangeable) {
    const auto a = std::ranges::find(names, first, &Formula::text);
    const auto b = std::ranges::find(names, second, &Formula::text);
    if (a == names.end() || b == names.end()) continue;
    for (const ir::Op op : {ir::Op::Min, ir::Op::Max}) {
      Formula extreme = applied(*operation_like(op), *a, *b);
      extreme.cost = kCostOfAnOffer;
      offer(extreme);
    }
  }
  if (options.origin != nullptr) take_from_the_rules(*options.origin);
  for (const HelperCall& each : options.helper_calls) {
    List values;
    for (std::size_t row = 0; row < table.size(); ++row) values.push_back(each.at(table.point(row)));
    vocabulary.sources.push_back(source_of(each.spelling, kCostOfAnOffer + 1, std::move(values)));
  }
}

List Basis::values_of(const Formula& formula) const {
  List values;
  List point(table_.names.size());
  for (std::size_t row = 0; row < table_.size(); ++row) {
    std::ranges::transform(table_.point(row), point.begin(), &Datum::number);
    values.push_back(formula.at(point));
  }
  return values;
}

void Basis::offer(const Formula& term) {
  offered.push_back({term, values_of(term)});
  vocabulary.sources.push_back(source_of(term, kCostOfAnOffer, offered.back().values));
}

void Basis::take_from_the_rules(const Origin& origin) {
  for (const Formula& term : terms_of_rules(origin, names)) offer(term);
  vocabulary.moduli = moduli_in(origin.rules);
  for (const Int constant : constants_in(origin.rules)) {
    if (constant > 12 && constant < 1 << 20 && constants.size() < kMostConstantsOfRules)
      constants.insert(constants.end(), {constant, constant + 1});
    if (constant > 2 && constant < 1 << 20 && vocabulary.constants.size() < kMostConstantsOfRules)
      vocabulary.constants.insert(vocabulary.constants.end(), {constant, constant + 1});
  }
}

}  // namespace zermelo::laws
