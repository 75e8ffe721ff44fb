#include "laws/refutation/mutation.hpp"

#include <bit>
#include <map>

#include "laws/conditions.hpp"

namespace zermelo::guess {
namespace {

constexpr std::int64_t kLargestMutated = std::int64_t{1} << 58;
constexpr std::size_t kLongestWithARun = 20;

/// A collection like `value`, of these members.
Datum with_members(const Datum& value, std::vector<Datum> members) {
  if (value.kind() == Datum::Kind::Set) return set_of(std::move(members));
  if (value.kind() == Datum::Kind::Dict) return dict_of(members);
  if (!value.is_text()) return Datum::list(std::move(members), value.kind());
  std::string text;
  for (const Datum& letter : members) text += static_cast<char>(letter.number());
  return Datum::of(std::move(text));
}

Datum with_numbers(const Datum& value, const std::function<std::int64_t(std::int64_t)>& map) {
  if (value.kind() == Datum::Kind::Int) return map(value.number());
  if (value.is_scalar() || value.is_text()) return value;
  std::vector<Datum> items;
  items.reserve(value.size());
  for (const Datum& item : value.items()) items.push_back(with_numbers(item, map));
  return with_members(value, std::move(items));
}

std::vector<std::int64_t> numbers_in(const Point& point) {
  std::vector<std::int64_t> numbers;
  for (const Datum& value : point)
    with_numbers(value, [&](std::int64_t number) { return numbers.emplace_back(number); });
  return numbers;
}

}  // namespace

std::uint64_t size_of(std::span<const Datum> point) {
  std::uint64_t size = 0;
  for (const Datum& value : point) {
    size = std::max(size, value.is_scalar() ? zr::magnitude(value.number()) : value.size());
    if (!value.is_scalar() && !value.is_text()) size = std::max(size, size_of(value.items()));
  }
  return size;
}

std::uint64_t largest_number_in(const Datum& value) {
  std::uint64_t largest = 0;
  for (const std::int64_t number : numbers_in({value})) largest = std::max(largest, zr::magnitude(number));
  return largest;
}

Datum joined(const Datum& first, const Datum& second) {
  if (first.is_scalar() || first.kind() == Datum::Kind::Tuple) return second;
  std::vector<Datum> members = members_of(first);
  std::ranges::move(members_of(second), std::back_inserter(members));
  return with_members(first, std::move(members));
}

bool is_a_table(const Datum& value) {
  return value.is_list() && value.size() > 0 && std::ranges::all_of(value.items(), [&](const Datum& row) {
           return (row.is_text() || row.is_list()) && row.size() > 0 && row.size() == value[0].size();
         });
}

Datum with_a_column_doubled(const Datum& table, std::size_t column) {
  std::vector<Datum> rows;
  rows.reserve(table.size());
  for (const Datum& row : table.items()) {
    std::vector<Datum> cells = members_of(row);
    cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(column), Datum(cells[column]));
    rows.push_back(with_members(row, std::move(cells)));
  }
  return Datum::list(std::move(rows));
}

Datum stretched(const Datum& value, std::int64_t factor, std::int64_t rise) {
  return with_numbers(value, [&](std::int64_t number) {
    return std::clamp(number, -kLargestMutated, kLargestMutated) * factor + rise;
  });
}

std::int64_t Mutator::mutated(std::int64_t number, const std::vector<std::int64_t>& others) {
  number = std::clamp(number, -kLargestMutated, kLargestMutated);
  const std::int64_t step = between(-1, 1);
  const std::int64_t size = std::abs(number) + 2;
  const std::int64_t other = others.empty() ? 0 : std::clamp(one_of(others), -kLargestMutated, kLargestMutated);
  switch (below(10)) {
    case 0:
    case 1: return number + (step == 0 ? 1 : step);
    case 2: return number + between(-4, 8);
    case 3: return number * between(2, 4);
    case 4: return between(0, 3 * size);
    case 5: return other * between(1, 3) + step;
    case 6: return number + other * (step == 0 ? 1 : step);
    case 7: return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(size)) << below(2)) + step;
    case 8: return between(-1, 3);
    default:
      return constants_.empty()
                 ? -number
                 : std::clamp(one_of(constants_), -kLargestMutated, kLargestMutated) * between(1, 3) + step;
  }
}

std::vector<Datum> Mutator::mutated_members(const Datum& value, const std::vector<std::int64_t>& others) {
  std::vector<Datum> members = members_of(value);
  if (members.empty()) return members;
  const auto changed = [&](const Datum& member) -> Datum {
    if (!value.is_text()) return mutated(member, others);
    return below(2) == 0 ? one_of(members)
                         : Datum(std::clamp<std::int64_t>(member.number() + between(-3, 6), ' ', '~'));
  };
  const std::size_t place = below(members.size());
  const auto at = [&](std::size_t index) { return members.begin() + static_cast<std::ptrdiff_t>(index); };
  const std::uint64_t way = value.kind() == Datum::Kind::Tuple ? 0 : below(9);
  if (way < 3) {
    members[place] = changed(members[place]);
  } else if (way == 3) {
    members.erase(at(place));
  } else if (way == 4) {
    std::swap(members[place], members[below(members.size())]);
  } else if (way == 8) {
    // Chance alone makes no long run of equal or consecutive members.
    const std::int64_t step =
        members[place].kind() == Datum::Kind::Int && !value.is_text() && below(2) == 0 ? between(-1, 1) : 0;
    const Datum first = members[place];
    for (std::int64_t count = between(3, 12); count > 0 && members.size() < kLongestWithARun; --count)
      members.insert(
          at(place + 1),
          step == 0 ? first : Datum(std::clamp(first.number(), -kLargestMutated, kLargestMutated) + step * count));
  } else {
    // Two at once keep the parity of the length.
    const Datum source = members[place];
    for (std::uint64_t count = way == 7 ? 2 : 1; count > 0; --count) {
      const Datum added = below(2) == 0 ? source : changed(source);
      members.insert(at(below(2) == 0 ? members.size() : below(members.size())), added);
    }
  }
  return members;
}

Datum Mutator::mutated(const Datum& value, const std::vector<std::int64_t>& others) {
  if (value.kind() == Datum::Kind::Bool) return Datum::truth(value.number() == 0);
  return value.is_scalar() ? Datum(mutated(value.number(), others))
                           : with_members(value, mutated_members(value, others));
}

Point Mutator::mutated(Point point) {
  return cases_ != nullptr ? cases_->like(point).value_or(point) : freely_mutated(std::move(point));
}

Point Mutator::freely_mutated(Point point) {
  const std::vector<std::int64_t> others = numbers_in(point);
  do {
    Datum& value = point[below(point.size())];
    value = mutated(value, others);
  } while (below(2) == 0);
  return point;
}

Point Mutator::enlarged(Point point, std::int64_t number, bool is_near) {
  number = std::clamp<std::int64_t>(number, 4, INT64_MAX / 2);
  if (cases_ != nullptr)
    return cases_->drawn({between(2, is_near ? 6 : 40), number + (is_near ? 3 : 0), is_near}).value_or(point);
  const std::size_t surely = below(point.size());
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (i != surely && below(2) == 0) continue;
    const std::uint64_t way = below(4);
    const std::int64_t factor = std::int64_t{1} << below(std::bit_width(static_cast<std::uint64_t>(number)));
    point[i] = with_numbers(point[i], [&](std::int64_t old) -> std::int64_t {
      const std::int64_t sign = old < 0 ? -1 : 1;
      if (is_near) return sign * (number + between(-3, 4));
      if (way == 0 && zr::magnitude(old) < static_cast<std::uint64_t>(INT64_MAX / 2 / factor)) return old * factor;
      return way == 1 && below(2) == 0 ? old : sign * between(number / 2, number);
    });
    // Longer lists and texts, which no solver would reach.
    for (std::uint64_t more = is_near || point[i].is_scalar() ? 0 : below(40); more > 0; --more)
      point[i] = mutated(point[i], {});
  }
  return point;
}

Point Mutator::scaled(Point point, const std::vector<std::size_t>& variables, std::int64_t size) {
  if (cases_ != nullptr) return cases_->drawn({between(2, 4), size}).value_or(point);
  std::uint64_t largest = 1;
  for (const std::size_t variable : variables) largest = std::max(largest, largest_number_in(point[variable]));
  const auto factor = static_cast<std::int64_t>(static_cast<std::uint64_t>(size) / largest);
  const bool keeps_order = factor > 1 && below(2) == 0;
  const bool keeps_the_small = below(2) == 0;
  std::map<std::int64_t, std::int64_t> images;  // so that equal numbers stay equal
  const auto image = [&](std::int64_t old) {
    if (keeps_order) return old * factor + between(0, factor - 1);
    if (keeps_the_small && zr::magnitude(old) < largest) return old;
    return (old < 0 ? -1 : 1) * between(size / 2, size);
  };
  for (const std::size_t variable : variables) {
    if (variables.size() > 2 && below(4) == 0) continue;  // its type may bound it
    point[variable] = with_numbers(point[variable],
                                   [&](std::int64_t old) { return images.try_emplace(old, image(old)).first->second; });
  }
  return point;
}

Point Mutator::lengthened(Point point, std::size_t variable, std::int64_t length) {
  if (cases_ != nullptr) return cases_->drawn({length, between(2, 2 + length / 2)}).value_or(point);
  const Datum& value = point[variable];
  std::vector<Datum> members = members_of(value);
  if (members.empty() || value.kind() == Datum::Kind::Tuple) return point;
  const bool was_sorted = std::ranges::is_sorted(members);
  const bool repeats = value.is_text() || below(2) == 0;
  for (const std::int64_t wanted = between(length / 2 + 1, length); std::ssize(members) < wanted;) {
    const Datum source = one_of(members);
    members.push_back(repeats                             ? source
                      : source.kind() == Datum::Kind::Int ? Datum(between(1, 2 * length))
                                                          : mutated(source, {}));
  }
  if (was_sorted && below(2) == 0) std::ranges::sort(members);
  point[variable] = with_members(value, std::move(members));
  return point;
}

Datum Mutator::shortened(const Datum& value, std::size_t length) {
  if (value.is_scalar()) return value;
  std::vector<Datum> members = members_of(value);
  if (members.size() > length && value.kind() != Datum::Kind::Tuple) {
    // What takes a list out of a domain may be one member, so the window is often around an extreme.
    const auto [least, most] = std::ranges::minmax_element(members);
    const std::uint64_t way = below(4);
    const std::size_t centre =
        way < 2 ? static_cast<std::size_t>((way == 0 ? least : most) - members.begin()) : below(members.size());
    const std::size_t start = std::min(centre - std::min<std::size_t>(centre, below(length)), members.size() - length);
    members.erase(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(start));
    members.resize(length);
  }
  for (Datum& member : members) member = shortened(member, length);
  return with_members(value, std::move(members));
}

Point Mutator::shrunken(const Point& point, std::int64_t size, std::size_t length) {
  Point copy;
  for (const Datum& value : point) copy.push_back(shortened(value, length));
  std::map<std::uint64_t, std::int64_t> smaller;
  for (const std::int64_t number : numbers_in(copy)) {
    if (zr::magnitude(number) > static_cast<std::uint64_t>(size)) smaller.emplace(zr::magnitude(number), 0);
  }
  std::vector<std::int64_t> drawn(smaller.size());
  for (std::int64_t& number : drawn) number = between(1, size);
  if (below(3) > 0) std::ranges::sort(drawn);
  for (auto next = drawn.begin(); auto& [large, small] : smaller) small = *next++;
  for (Datum& value : copy) {
    value = with_numbers(value, [&](std::int64_t number) {
      const auto found = smaller.find(zr::magnitude(number));
      return found == smaller.end() ? number : number < 0 ? -found->second : found->second;
    });
  }
  return copy;
}

}  // namespace zermelo::guess
