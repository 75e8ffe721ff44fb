// Likely invariants of an input, as in Ernst's Daikon, for each place at which `main` reads. A large input meets some
// by chance: its few sizes are even, or in order, and its random numbers differ. So there are two sets, and a law that
// holds under the looser is preferred.
#include "laws/cases/constraints.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/text.hpp"
#include "ir/wide.hpp"

namespace zermelo::guess {
namespace {

using ir::Wide;

constexpr std::size_t kMostColumns = 8;
constexpr std::size_t kMostAnchors = 16;
constexpr std::size_t kFewestToBeSure = 6;
constexpr std::size_t kFewestToShowCodes = 30;
constexpr std::int64_t kGreatestCode = 9;

/// How the values at one place, or their lengths, have compared with the latest at another.
struct Gap {
  Wide least = INT64_MAX;
  Wide greatest = INT64_MIN;
  bool comes_near = false;  // within a factor of 2
  bool is_double = true;
  bool is_known = true;  // the other has always been read before

  void note(std::int64_t value, const std::optional<std::int64_t>& other) {
    is_known = is_known && other;
    if (!is_known || !other) return;
    least = std::min(least, Wide{value} - *other);
    greatest = std::max(greatest, Wide{value} - *other);
    comes_near = comes_near || (2 * Wide{value} >= *other && value <= 2 * Wide{*other});
    is_double = is_double && value == 2 * Wide{*other};
  }
};

struct Observed {
  std::size_t site = 0;
  bool is_text = false;
  std::vector<std::int64_t> values;  // or the places of words
  std::vector<std::size_t> starts;   // of its series
  std::vector<std::size_t> grids;    // the starts of those that do not follow another of its own
  std::vector<Gap> gaps = std::vector<Gap>(kMostAnchors);

  template <class Test>
  bool each_series(Test test) const {
    for (std::size_t i = 0; i < starts.size(); ++i) {
      if (!test(starts[i], i + 1 < starts.size() ? starts[i + 1] : values.size())) return false;
    }
    return true;
  }
  bool has_series() const { return values.size() >= starts.size() + 4; }
};

/// The components of a graph, and on which side of its component each vertex is.
class Sides {
 public:
  explicit Sides(std::size_t count) : parents_(count), flips_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  void join(std::size_t a, std::size_t b) {
    const bool are_alike = side_of(a) == side_of(b);
    has_cycle = has_cycle || a == b;
    has_odd_cycle = has_odd_cycle || (a == b && are_alike);
    if (a != b) flips_[a] = are_alike;
    parents_[a] = b;
  }

  bool has_cycle = false;
  bool has_odd_cycle = false;

 private:
  /// Leaves the root in `vertex`, and halves the path to it.
  bool side_of(std::size_t& vertex) {
    bool side = false;
    for (; parents_[vertex] != vertex; vertex = parents_[vertex]) {
      flips_[vertex] = flips_[vertex] != flips_[parents_[vertex]];
      parents_[vertex] = parents_[parents_[vertex]];
      side = side != flips_[vertex];
    }
    return side;
  }

  std::vector<std::size_t> parents_;
  std::vector<bool> flips_;
};

using Edges = std::vector<std::pair<std::int64_t, std::int64_t>>;

/// Kahn's algorithm. The edges are sorted.
bool has_no_directed_cycle(const Edges& edges, std::size_t vertices) {
  std::vector<std::size_t> incoming(vertices);
  for (const auto& [from, to] : edges) ++incoming[static_cast<std::size_t>(to)];
  std::vector<std::int64_t> order;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    if (incoming[vertex] == 0) order.push_back(static_cast<std::int64_t>(vertex));
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (auto edge = std::ranges::lower_bound(edges, std::pair(order[next], std::int64_t{0}));
         edge != edges.end() && edge->first == order[next]; ++edge) {
      if (--incoming[static_cast<std::size_t>(edge->second)] == 0) order.push_back(edge->second);
    }
  }
  return order.size() == vertices;
}

template <class Items>
bool has_no_repeats(Items items) {
  std::ranges::sort(items);
  return std::ranges::adjacent_find(items) == items.end();
}

class Miner {
 public:
  Miner(const Trace& trace, bool are_small) : trace_(trace), are_small_(are_small) {
    lay_out();
    observe();
    for (std::size_t site = 0; site < strict_.sites.size(); ++site) {
      if (strict_.sites[site].columns == 0) strict_.sites[site].width = equal_to(widths_[site]);
    }
    for (std::size_t place = 0; place < places_.size(); ++place) strict_.places[place].is_count = is_count(place);
    for (std::size_t place = 0; place < places_.size(); ++place)
      strict_.places[place].counts_the_cases = counts_the_cases(place);
    strict_.has_long_numbers = trace.has_long_numbers;
    loose_ = strict_;
    for (std::size_t place = 0; place < places_.size(); ++place) {
      if (!places_[place].values.empty()) places_[place].is_text ? mine_text(place) : mine_numbers(place);
    }
    for (std::size_t place = 0; place + 1 < places_.size(); ++place) {
      if (mine_pairs(place)) ++place;
    }
  }

  std::vector<Constraints> levels() && {
    return loose_.signature() == strict_.signature() ? std::vector{std::move(loose_)}
                                                     : std::vector{std::move(loose_), std::move(strict_)};
  }

 private:
  /// Says which sites read columns, and which a list.
  void lay_out() {
    for (std::uint32_t site = 0; site < trace_.sites.size(); ++site) {
      SiteConstraints made{trace_.sites[site], places_.size()};
      std::set<std::uint32_t> widths;
      for (const Trace::Call& call : trace_.calls) {
        if (call.site == site && ++made.calls > 0) widths.insert(call.count);
      }
      const bool is_fixed = made.reading.is_fixed && widths.size() == 1 && *widths.begin() <= kMostColumns;
      made.columns = is_fixed ? *widths.begin() : 0;
      made.reaches_the_end = trace_.reach_the_end.contains(site);
      places_.resize(places_.size() + std::max<std::size_t>(made.columns, 1), {site});
      strict_.sites.push_back(made);
    }
    strict_.places.resize(places_.size());
    widths_.assign(strict_.sites.size(), std::vector<Gap>(kMostAnchors));
  }

  void observe() {
    std::vector<std::optional<std::int64_t>> latest(std::min(places_.size(), kMostAnchors));
    std::vector<bool> starts_afresh(strict_.sites.size(), true);
    for (const Trace::Call& call : trace_.calls) {
      const SiteConstraints& site = strict_.sites[call.site];
      batches_ += call.follows_a_query || call.starts_an_input ? 1 : 0;
      const std::size_t anchors = std::min(site.first_place, latest.size());
      for (std::size_t other = 0; site.columns == 0 && other < anchors; ++other)
        widths_[call.site][other].note(call.count, latest[other]);
      const bool is_fresh =
          starts_afresh[call.site] || call.starts_an_input || call.follows_a_query || site.columns == 0;
      for (std::size_t i = 0; i < call.count; ++i) {
        const std::size_t index = site.first_place + (site.columns == 0 ? 0 : i);
        const Trace::Token token = trace_.tokens[call.first + i];
        Observed& place = places_[index];
        if (place.values.empty()) place.is_text = token.is_word;
        if (place.is_text != token.is_word) continue;
        if (is_fresh && (site.columns > 0 || i == 0)) place.starts.push_back(place.values.size());
        if (site.columns == 0 && i == 0 && (starts_afresh[call.site] || call.starts_an_input || call.follows_a_query))
          place.grids.push_back(place.values.size());
        place.values.push_back(token.value);
        const std::int64_t size = token.is_word ? std::ssize(word(token.value)) : token.value;
        for (std::size_t other = 0; other < std::min(index, latest.size()); ++other)
          place.gaps[other].note(size, latest[other]);
        if (site.columns > 0 && !token.is_word && index < latest.size()) latest[index] = token.value;
      }
      for (std::size_t other = 0; other < strict_.sites.size(); ++other)
        starts_afresh[other] = other != call.site && (starts_afresh[other] || site.calls < strict_.sites[other].calls);
    }
  }

  const std::string& word(std::int64_t place) const { return trace_.words[static_cast<std::size_t>(place)]; }

  static bool is_seen(const Gap& gap) { return gap.is_known && gap.least <= gap.greatest; }

  /// The latest place that these lengths follow.
  static std::optional<Anchor> equal_to(const std::vector<Gap>& gaps) {
    for (const std::int64_t slack : {0, 1}) {
      for (std::size_t other = gaps.size(); other-- > 0;) {
        const Gap& gap = gaps[other];
        if (is_seen(gap) && gap.least == gap.greatest && gap.least >= -slack && gap.least <= slack)
          return Anchor{other, static_cast<std::int64_t>(gap.least)};
        if (is_seen(gap) && gap.is_double) return Anchor{other, 0, 2};
      }
    }
    return std::nullopt;
  }

  Wide total_of(std::size_t place) const {
    return std::accumulate(places_[place].values.begin(), places_[place].values.end(), Wide{0});
  }

  bool is_a_number(std::size_t place) const {
    const Observed& seen = places_[place];
    return !seen.is_text && !seen.values.empty() && strict_.sites[seen.site].columns > 0;
  }

  bool is_count(std::size_t place) const {
    if (!is_a_number(place) || std::ranges::min(places_[place].values) < 0) return false;
    const auto reads = static_cast<Wide>(places_[place].values.size());
    const Wide total = total_of(place);
    std::vector<Wide> amounts{total, total - reads, total + reads, 2 * total, 2 * total - reads};
    for (std::size_t other = 0; other < places_.size(); ++other) {  // such as the cells of a grid
      const std::vector<std::int64_t>& times = places_[other].values;
      if (!is_a_number(other) || times.size() != places_[place].values.size() || total > INT32_MAX ||
          std::ranges::any_of(times, [](std::int64_t value) { return value < 0 || value > INT32_MAX; }))
        continue;
      amounts.push_back(std::inner_product(times.begin(), times.end(), places_[place].values.begin(), Wide{0}));
    }
    for (std::size_t other = place + 1; other < places_.size(); ++other) {
      const Observed& later = places_[other];
      const std::optional<Anchor> length = later.is_text ? equal_to(later.gaps) : strict_.sites[later.site].width;
      if (length && length->place == place) return true;
      const std::uint64_t calls = strict_.sites[later.site].calls;
      if (later.site != places_[place].site &&
          std::ranges::any_of(amounts, [&](Wide amount) { return amount == calls || amount == later.values.size(); }))
        return true;
    }
    return false;
  }

  /// The number of test cases bounds nothing within them.
  bool counts_the_cases(std::size_t place) const {
    const bool is_read_once = places_[place].values.size() == places_[0].values.size() && places_.size() > 1;
    return is_read_once && strict_.places[place].is_count && total_of(place) == batches_;
  }

  void mine_anchors(std::size_t place, std::int64_t least) {
    const Observed& seen = places_[place];
    const bool are_many = seen.values.size() >= kFewestToBeSure;
    for (std::size_t other = 0; other < seen.gaps.size(); ++other) {
      const Gap& gap = seen.gaps[other];
      if (!is_seen(gap) || counts_the_cases(other) || (are_many && !gap.comes_near && seen.has_series())) continue;
      const bool is_likely = are_many && gap.comes_near;
      if (gap.greatest <= 0) {
        const Anchor bound{other, gap.greatest == -1 || (gap.greatest < 0 && least == 0) ? -1 : 0};
        strict_.places[place].at_most.push_back(bound);
        if (is_likely) loose_.places[place].at_most.push_back(bound);
      }
      if (gap.least >= 0) {
        const Anchor bound{other, gap.least == 1 && are_many ? 1 : 0};
        strict_.places[place].at_least.push_back(bound);
        if (is_likely) loose_.places[place].at_least.push_back(bound);
      }
    }
  }

  void mine_numbers(std::size_t place) {
    const Observed& seen = places_[place];
    const std::vector<std::int64_t>& values = seen.values;
    PlaceConstraints& strict = strict_.places[place];
    PlaceConstraints& loose = loose_.places[place];
    const auto [least, greatest] = std::ranges::minmax(values);
    const bool are_many = values.size() >= kFewestToShowCodes;
    if (least >= 0) {
      loose.least = std::min<std::int64_t>(least, 1);
      strict.least = counts_the_cases(place) ? 1
                                             : std::min<std::int64_t>(least, strict.is_count ? 3
                                                                             : are_many      ? 2
                                                                                             : 1);
    }
    strict.is_negative = greatest < 0;
    mine_anchors(place, least);
    if (are_many && !are_small_ && !strict.is_count && greatest <= kGreatestCode && least >= -1 &&
        loose.at_most.empty()) {
      strict.greatest = loose.greatest = std::max<std::int64_t>(greatest, 1);
      strict.least = loose.least = std::min<std::int64_t>(least, 1);
    }
    const auto has_its_parity = [least = least](std::int64_t value) { return (value ^ least) % 2 == 0; };
    if ((strict.is_count || are_many) && !counts_the_cases(place) && std::ranges::all_of(values, has_its_parity))
      strict.parity = least & 1;
    if (!seen.has_series()) return;
    const auto series = [&](std::size_t first, std::size_t stop) {
      return std::span(values).subspan(first, stop - first);
    };
    strict.ascends =
        least < greatest && seen.each_series([&](auto... ends) { return std::ranges::is_sorted(series(ends...)); });
    strict.is_distinct = seen.each_series(
        [&](auto... ends) { return has_no_repeats(std::vector(series(ends...).begin(), series(ends...).end())); });
    loose.is_distinct = strict.is_distinct && !loose.at_most.empty() && seen.each_series([&](auto... ends) {
      return std::ranges::max(series(ends...)) <= std::ssize(series(ends...));
    });
    if (strict.is_distinct && !strict.ascends && !seen.grids.empty() && seen.grids.size() < seen.starts.size()) {
      Observed whole = seen;
      whole.starts = seen.grids;
      strict.spans_its_rows = whole.each_series(
          [&](auto... ends) { return has_no_repeats(std::vector(series(ends...).begin(), series(ends...).end())); });
    }
    Wide past = INT64_MIN;
    seen.each_series([&](auto... ends) {
      for (Wide index = 0; const std::int64_t value : series(ends...)) past = std::max(past, value - index++);
      return true;
    });
    if (are_many && past >= 0 && past <= 2 && !loose.greatest && !loose.is_distinct)
      strict.past_its_index = loose.past_its_index = static_cast<std::int64_t>(past);
  }

  void mine_text(std::size_t place) {
    const Observed& seen = places_[place];
    PlaceConstraints& strict = strict_.places[place];
    std::array<std::size_t, 256> most{};  // in one word
    std::size_t letters = 0;
    std::set<std::int64_t> lengths;
    bool has_equal_neighbours = false;
    for (const std::int64_t value : seen.values) {
      std::array<std::size_t, 256> counts{};
      for (const char each : word(value)) {
        const auto letter = static_cast<unsigned char>(each);
        most[letter] = std::max(most[letter], ++counts[letter]);
      }
      letters += word(value).size();
      lengths.insert(std::ssize(word(value)));
      has_equal_neighbours = has_equal_neighbours || std::ranges::adjacent_find(word(value)) != word(value).end();
    }
    const bool are_long = std::ranges::max(most) >= 12;
    for (std::size_t letter = 0; letter < most.size(); ++letter) {
      const bool is_rare = most[letter] == 1 && are_long && std::islower(static_cast<int>(letter)) == 0;
      if (most[letter] > 0) (is_rare ? strict.rare_letters : strict.letters) += static_cast<char>(letter);
    }
    strict.is_text = true;
    strict.length = equal_to(seen.gaps);
    strict.least = 1;
    if (lengths.size() == 1 && *lengths.begin() <= 3 && seen.values.size() >= kFewestToBeSure)
      strict.least = strict.greatest = *lengths.begin();
    loose_.places[place] = strict;
    strict.least = std::min<std::int64_t>(*lengths.begin(), 3);
    strict.has_no_equal_neighbours = !has_equal_neighbours && letters >= seen.values.size() + 8;
    loose_.places[place].has_no_equal_neighbours =
        strict.has_no_equal_neighbours && letters >= seen.values.size() + 500;
  }

  /// Whether this place and the next make pairs.
  bool mine_pairs(std::size_t place) {
    const Observed& from = places_[place];
    const Observed& to = places_[place + 1];
    if (!is_a_number(place) || !is_a_number(place + 1) || !from.has_series() || from.starts != to.starts ||
        from.values.size() != to.values.size())
      return false;
    // One end may stay far from the last vertex, as the parents in a shallow tree do.
    std::vector<Anchor> bounds = loose_.places[place + 1].at_most;
    std::ranges::copy(loose_.places[place].at_most, std::back_inserter(bounds));
    const auto shared = std::ranges::find_if(bounds, [&](const Anchor& bound) {
      const auto is_within = [&](const Observed& end) {
        return bound.place < end.gaps.size() && is_seen(end.gaps[bound.place]) && end.gaps[bound.place].greatest <= 0;
      };
      return bound.place != place && bound.place != place + 1 && is_within(from) && is_within(to);
    });
    const std::int64_t first = std::min(std::ranges::min(from.values), std::ranges::min(to.values));
    const bool is_graph = shared != bounds.end() && first >= 0;
    Anchor last_vertex = is_graph ? *shared : Anchor();
    if (is_graph && std::max(from.gaps[shared->place].greatest, to.gaps[shared->place].greatest) == 0)
      last_vertex = {shared->place, 0};
    PairConstraints pairs{true, is_graph, is_graph, is_graph};
    bool is_tree = is_graph;
    bool has_cycle = false;
    from.each_series([&](std::size_t start, std::size_t stop) {
      Edges edges;
      Edges undirected;
      std::int64_t last = 0;
      for (std::size_t i = start; i < stop; ++i) {
        edges.emplace_back(from.values[i], to.values[i]);
        undirected.emplace_back(std::minmax(from.values[i], to.values[i]));
        last = std::max(last, undirected.back().second);
      }
      std::ranges::sort(edges);
      pairs.are_distinct = pairs.are_distinct && std::ranges::adjacent_find(edges) == edges.end();
      if (!is_graph || last > 16 * std::ssize(edges) + 1000) {
        is_tree = pairs.is_simple = pairs.is_acyclic = pairs.is_bipartite = false;
        return true;
      }
      Sides sides(static_cast<std::size_t>(last) + 1);
      for (const auto& [a, b] : edges) {
        sides.join(static_cast<std::size_t>(a), static_cast<std::size_t>(b));
        pairs.is_simple = pairs.is_simple && a != b;
      }
      pairs.is_simple = pairs.is_simple && has_no_repeats(std::move(undirected));
      pairs.is_acyclic = pairs.is_acyclic && has_no_directed_cycle(edges, static_cast<std::size_t>(last) + 1);
      pairs.is_bipartite = pairs.is_bipartite && !sides.has_odd_cycle;
      has_cycle = has_cycle || sides.has_cycle;
      is_tree = is_tree && !sides.has_cycle && last - std::min<std::int64_t>(first, 1) == std::ssize(edges);
      return true;
    });
    const Wide vertices = is_tree ? total_of(last_vertex.place) : 0;
    if (is_tree && vertices == from.values.size() + places_[last_vertex.place].values.size())
      pairs = {.tree = Anchor{last_vertex.place, first == 0 ? -1 : 0}};
    strict_.places[place].pairs = pairs;
    pairs.are_distinct = false;
    pairs.is_bipartite = pairs.is_bipartite && has_cycle;
    pairs.is_acyclic = pairs.is_acyclic && has_cycle;
    loose_.places[place].pairs = pairs;
    // What holds of either end alone is most often chance, or the way that a generator numbered the vertices.
    for (Constraints* level : {&loose_, &strict_}) {
      for (PlaceConstraints* end : {&level->places[place], &level->places[place + 1]}) {
        end->ascends = end->is_distinct = false;
        end->past_its_index = end->parity = std::nullopt;
        if (is_graph) end->least = std::min<std::int64_t>(first, 1);
        if (is_graph) end->at_most.push_back(last_vertex);
      }
    }
    return true;
  }

  const Trace& trace_;
  bool are_small_;
  std::vector<Observed> places_;
  std::vector<std::vector<Gap>> widths_;  // of each site's lists
  Wide batches_ = 0;                      // of reads, that queries divide
  Constraints strict_;
  Constraints loose_;
};

std::string text_of(const std::optional<std::int64_t>& number) { return number ? std::to_string(*number) : "-"; }

std::string text_of(const std::optional<Anchor>& anchor) {
  return anchor ? fmt::format("{}*@{}+{}", anchor->times, anchor->place, anchor->plus) : "-";
}

}  // namespace

std::string Constraints::signature() const {
  std::string text;
  for (const SiteConstraints& site : sites)
    text += fmt::format("{}:{} {} {} {}\n", site.reading.at.first, site.reading.at.second, site.columns,
                        text_of(site.width), site.reaches_the_end);
  for (const PlaceConstraints& place : places) {
    const PairConstraints pairs = place.pairs.value_or(PairConstraints());
    text += fmt::format(
        "count={} {}..{} index={} parity={} ascends={} distinct={:d}{:d} pairs={:d}{:d}{:d}{:d} tree={} {} {} {} {}",
        place.is_count, text_of(place.least), text_of(place.greatest), text_of(place.past_its_index),
        text_of(place.parity), place.ascends, place.is_distinct, place.spans_its_rows, pairs.are_distinct,
        pairs.is_simple, pairs.is_acyclic, pairs.is_bipartite, text_of(pairs.tree), quoted(place.letters),
        quoted(place.rare_letters), text_of(place.length), place.has_no_equal_neighbours);
    if (place.is_negative) text += " <0";
    for (const Anchor& anchor : place.at_least) text += " >=" + text_of(anchor);
    for (const Anchor& anchor : place.at_most) text += " <=" + text_of(anchor);
    text += "\n";
  }
  return text;
}

std::vector<Constraints> constraints_of(const Trace& trace, bool are_small) { return Miner(trace, are_small).levels(); }

}  // namespace zermelo::guess
