#include "laws/structure/experiments.hpp"

#include <fmt/format.h>

#include <random>

#include "laws/synthesis/sample.hpp"

namespace zermelo::guess {
namespace {

constexpr std::size_t kPointsOfAnExperiment = 120;
constexpr std::size_t kFewestAgreements = 30;
constexpr std::uint64_t kWorkForAnImage = 1 << 14;
constexpr std::uint64_t kWorkForAnExperiment = 1 << 19;
constexpr std::size_t kMostLengths = 1200;
constexpr std::uint64_t kWorkForLengths = 1 << 21;

class Laboratory {
 public:
  Laboratory(Trials& trials, const ValueTable& table)
      : trials_(trials), runner_(trials.runner()), table_(table), rows_(spread_rows(table, kPointsOfAnExperiment)) {}

  void vary_number(std::size_t name, Structure& found) {
    const std::string& text = table_.names[name];
    if (ignores(name, [&](const Datum& value) { return Datum(value.number() + 1 + below(2)); })) {
      found.lessons.push_back(text + " does not matter");
    } else if (ignores(name, [&](const Datum& value) { return Datum(value.number() + 2); })) {
      found.lessons.push_back(fmt::format("only the parity of {} matters", text));
    }
    for (const std::size_t other : numbers()) {
      if (other <= name || !ignores_change(name, [&](Point& point) { std::swap(point[name], point[other]); })) continue;
      found.interchangeable.emplace_back(text, table_.names[other]);
      found.lessons.push_back(fmt::format("{} and {} may be swapped", text, table_.names[other]));
    }
  }

  void vary_collection(std::size_t name, Structure& found) {
    const std::string& text = table_.names[name];
    laws::Quotient& quotient = found.quotients[text];
    const auto all_have = [&](bool (*test)(const Datum&)) {
      return std::ranges::all_of(rows_, [&](std::size_t row) {
        return table_.point(row)[name].is_list() && std::ranges::all_of(table_.point(row)[name].items(), test);
      });
    };
    quotient.is_unordered = ignores(name, [&](const Datum& value) { return shuffled(value); });
    if (quotient.is_unordered) found.lessons.push_back(fmt::format("the order of {} does not matter", text));
    if (!all_have([](const Datum& item) { return item.kind() == Datum::Kind::Int; })) return;
    quotient.ignores_repeats = ignores(name, [&](const Datum& value) { return with_a_repeat(value); });
    quotient.pairs_cancel = ignores(name, [&](const Datum& value) { return with_a_pair(value); });
    if (quotient.ignores_repeats) found.lessons.push_back(fmt::format("repeats in {} do not matter", text));
    if (quotient.pairs_cancel) found.lessons.push_back(fmt::format("equal items of {} cancel in pairs", text));
    if (find_modulus(name, quotient)) {
      found.lessons.push_back(quotient.modulus_text() == "2" ? fmt::format("only the parities of {} matter", text)
                                                             : fmt::format("only the remainders of {} by {} matter",
                                                                           text, quotient.modulus_text()));
    } else if (ignores(name, [&](const Datum& value) { return raised(value, [] { return 1; }); })) {
      found.lessons.push_back(fmt::format("adding the same to all of {} does not matter", text));
    }
  }

  void play_out(Structure& found) {
    const Traits& traits = runner_.model().traits();
    if (table_.query != Query::Outcome || traits.annotated()) return;
    ValueTable lengths{table_.names, Query::Grundy};
    std::set<std::int64_t> if_odd;
    const std::uint64_t end = runner_.budget().work_done() + kWorkForLengths;
    bool is_fixed = true;
    for (const std::size_t row : spread_rows(table_, kMostLengths)) {
      if (runner_.budget().work_done() > end) break;
      const std::optional<std::int64_t> length = length_of_play(row);
      const std::optional<std::int64_t> again = lengths.size() < kPointsOfAnExperiment ? length_of_play(row) : length;
      if (!length || !again) continue;
      is_fixed = is_fixed && length == again;
      if_odd.insert(*length % 2 == 1 ? table_.values[row] : -table_.values[row]);
      if ((*length - *again) % 2 != 0 || if_odd.size() > 1) return;
      lengths.add(table_.point(row), *length);
    }
    if (lengths.size() < kFewestAgreements || if_odd.contains(0)) return;
    found.lessons.emplace_back(is_fixed ? "the game always lasts the same number of moves"
                                        : "no choice changes the parity of the number of moves");
    found.if_odd = static_cast<Outcome>(*if_odd.begin());
    if (is_fixed) found.lengths = std::move(lengths);
  }

 private:
  std::int64_t below(std::uint64_t count) { return static_cast<std::int64_t>(random_() % count); }

  std::vector<std::size_t> numbers() const {
    std::vector<std::size_t> names;
    for (std::size_t name = 0; name < table_.names.size(); ++name) {
      if (table_.point(0)[name].kind() == Datum::Kind::Int) names.push_back(name);
    }
    return names;
  }

  /// It tries small constants, each number, one more than each, and the sum of two.
  bool find_modulus(std::size_t name, laws::Quotient& quotient) {
    std::vector<std::pair<std::int64_t, std::vector<std::size_t>>> moduli{{2, {}}, {3, {}}, {4, {}}};
    for (const std::size_t first : numbers()) {
      moduli.insert(moduli.end(), {{0, {first}}, {1, {first}}});
      for (const std::size_t second : numbers()) {
        if (first < second) moduli.push_back({0, {first, second}});
      }
    }
    for (const auto& modulus : moduli) {
      const auto raise = [&](Point& point) {
        std::int64_t by = modulus.first;
        for (const std::size_t each : modulus.second)
          by += std::clamp<std::int64_t>(point[each].number(), 0, INT32_MAX);
        point[name] = raised(point[name], [&] { return by * below(2); });
      };
      if (!ignores_change(name, raise)) continue;
      quotient.modulus = modulus.first;
      for (const std::size_t each : modulus.second) quotient.names_in_modulus.push_back(table_.names[each]);
      return true;
    }
    return false;
  }

  Datum with_a_repeat(const Datum& list) {
    std::vector<Datum> items = list.items();
    if (!items.empty()) items.push_back(items[random_() % items.size()]);
    return Datum::list(std::move(items));
  }

  /// Two equal items are taken out if there are such, since a shorter list is sooner solved.
  Datum with_a_pair(const Datum& list) {
    std::vector<Datum> items = shuffled(list).items();
    if (items.empty()) return list;
    const Datum last = items.back();
    if (const auto twin = std::ranges::find(items, last); twin + 1 != items.end()) {
      items.erase(twin);
      items.pop_back();
    } else {
      items.insert(items.end(), 2, std::min<std::int64_t>(last.number(), INT64_MAX / 2) + below(2));
    }
    return Datum::list(std::move(items));
  }

  Datum shuffled(const Datum& value) {
    const auto shuffle = [&](auto items) {
      for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[random_() % i]);
      return items;
    };
    if (value.is_text()) return Datum::of(shuffle(value.text()));
    return value.is_list() ? Datum::list(shuffle(value.items())) : value;
  }

  static Datum raised(const Datum& list, const std::function<std::int64_t()>& rise) {
    std::vector<Datum> items;
    for (const Datum& item : list.items())
      items.emplace_back(std::min<std::int64_t>(item.number(), INT64_MAX / 2) + rise());
    return Datum::list(std::move(items));
  }

  bool ignores(std::size_t name, const std::function<Datum(const Datum&)>& change) {
    return ignores_change(name, [&](Point& point) { point[name] = change(point[name]); });
  }

  /// Whether the value is the same wherever this change has made another point that could be solved.
  bool ignores_change(std::size_t name, const std::function<void(Point&)>& change) {
    const std::uint64_t end = trials_.work_done() + kWorkForAnExperiment;
    std::vector<std::int64_t> kept;
    for (const std::size_t row : rows_) {
      if (trials_.work_done() > end) break;
      Point point(table_.point(row).begin(), table_.point(row).end());
      const Datum before = point[name];
      if (before.is_scalar() && zr::magnitude(before.number()) > INT64_MAX / 2) continue;
      change(point);
      const std::optional<Point> image = trials_.settled(point);
      const std::optional<std::int64_t> value =
          image && (*image)[name] != before ? trials_.value_at(*image, kWorkForAnImage) : std::nullopt;
      if (value && value != table_.values[row]) return false;
      if (value) kept.push_back(*value);
    }
    return laws::information_in(kept) >= kFewestAgreements;
  }

  /// Of one game in which both play at random.
  std::optional<std::int64_t> length_of_play(std::size_t row) {
    std::optional<std::int64_t> found;
    const auto play = [&] {
      runner_.go_to(Point(table_.point(row).begin(), table_.point(row).end()));
      Key key = runner_.position().parts[0];
      Game& game = *runner_.oracle().game;
      Expansion moves(runner_.budget());
      for (std::int64_t length = 0; !found; ++length) {
        moves.clear();
        game.expand(key.data(), 1, moves);
        runner_.budget().spend(8 + moves.words.size());
        std::uint64_t count = 0;
        for (const Edge edge : game.edges(moves, 0)) {
          for (const KeyView part : edge.parts) key = below(++count) == 0 ? part.copy() : key;
        }
        if (count == 0) found = length;
      }
    };
    runner_.budget().attempt(allowance_for(kWorkForAnImage), [&] { unless_refused(play); });
    return found;
  }

  Trials& trials_;
  SweepRunner& runner_;
  const ValueTable& table_;
  std::vector<std::size_t> rows_;
  std::mt19937_64 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same input must give the same law
};

}  // namespace

std::vector<std::size_t> spread_rows(const ValueTable& table, std::size_t most) {
  return laws::rows_of_every_value(table.values, table.size(), most, {}, 0);
}

Structure structure_of(Trials& trials, const ValueTable& table) {
  const Budget::Activity activity(trials.runner().budget(), "experimenting on small cases");
  Structure found;
  Laboratory laboratory(trials, table);
  for (std::size_t name = 0; name < table.names.size(); ++name) {
    if (table.point(0)[name].kind() == Datum::Kind::Int) laboratory.vary_number(name, found);
    if (!table.point(0)[name].is_scalar()) laboratory.vary_collection(name, found);
  }
  laboratory.play_out(found);
  return found;
}

}  // namespace zermelo::guess
