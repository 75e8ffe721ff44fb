// Uniform choices alone seldom give ties, long runs, palindromes, paths or stars, and those are where laws have their
// cases. So each place draws a habit for the whole input.
#include "laws/cases/input_maker.hpp"

#include <bit>
#include <numeric>

#include "base/text.hpp"
#include "ir/keys/key.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kMostTokensMade = 20'000;
constexpr int kTriesForAToken = 30;
constexpr std::size_t kLeapsToAFreeValue = 4;
constexpr std::int64_t kLargestMade = std::int64_t{1} << 60;

template <class Items>
void shuffle_by(Dice& dice, Items& items) {
  for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[dice.below(i)]);
}

/// From 1 to `most`, with each number of bits about as likely.
std::int64_t any_size(Dice& dice, std::int64_t most) {
  const std::int64_t top = std::int64_t{2} << dice.below(std::bit_width(static_cast<std::uint64_t>(most)));
  return std::min(most, dice.between(top / 2, top));
}

}  // namespace

InputMaker::InputMaker(const Constraints& constraints, const Scale& scale, Dice& dice)
    : constraints_(constraints),
      scale_(scale),
      dice_(dice),
      states_(constraints.places.size()),
      calls_(constraints.sites.size()),
      salt_(dice.below(UINT64_MAX)) {
  const bool are_alike = dice.one_in(3);
  std::set<std::size_t> large;
  while (scale.is_lopsided && (large.empty() || dice.one_in(4))) large.insert(dice.below(states_.size()));
  for (std::size_t place = 0; place < states_.size(); ++place) {
    const PlaceConstraints& rule = constraints.places[place];
    State& state = states_[place];
    const std::int64_t most = rule.is_count || rule.is_text ? scale.length : std::min(scale.number, kLargestMade);
    state.cap = are_alike || dice.below(rule.is_count ? 4 : 2) > 0 ? most : any_size(dice, most);
    if (scale.is_lopsided) state.cap = large.contains(place) ? most : dice.between(1, 3);
    state.style = dice.below(6);
    state.letters = rule.letters;
    if (state.letters.size() <= 3 || dice.one_in(6)) continue;
    if (dice.one_in(3)) shuffle_by(dice, state.letters);
    state.letters.resize(2 + dice.below(3));
  }
}

const SiteConstraints& InputMaker::enter(const Reading& reading) {
  const std::vector<SiteConstraints>& sites = constraints_.sites;
  const auto site = std::ranges::find_if(sites, [&](const SiteConstraints& other) {
    return other.reading.at == reading.at && other.reading.kind == reading.kind;
  });
  if (site == sites.end() || site->calls == 0) throw Probe::Enough{};
  ++calls_[static_cast<std::size_t>(site - sites.begin())];
  for (const SiteConstraints& other : sites) {
    const bool starts_a_series = &other == &*site
                                     ? site->columns == 0 && !constraints_.places[site->first_place].spans_its_rows
                                     : site->calls < other.calls;
    for (std::size_t i = 0; starts_a_series && i < std::max<std::size_t>(other.columns, 1); ++i) {
      State& state = states_[other.first_place + i];
      state.series.clear();
      state.taken.clear();
      state.edges.clear();
      state.tree.clear();
    }
  }
  return *site;
}

std::size_t InputMaker::width_of(const SiteConstraints& site, const Reading& reading) {
  const std::int64_t width = reading.kind == Reading::Kind::Numbers ? reading.count
                             : site.columns > 0                     ? static_cast<std::int64_t>(site.columns)
                             : site.width                           ? value_of(*site.width)
                                                                    : dice_.between(1, scale_.length);
  tokens_ += static_cast<std::uint64_t>(std::max<std::int64_t>(width, 1));
  if (width < 0 || tokens_ > kMostTokensMade || (site.columns > 0 && std::cmp_not_equal(width, site.columns)))
    throw Probe::Enough{};
  return static_cast<std::size_t>(width);
}

std::vector<std::int64_t> InputMaker::numbers(const Reading& reading) {
  const SiteConstraints& site = enter(reading);
  std::vector<std::int64_t> made(width_of(site, reading));
  for (std::size_t i = 0; i < made.size(); ++i) made[i] = number(site.first_place + (site.columns > 0 ? i : 0));
  if (site.columns == 0 && constraints_.places[site.first_place].ascends) std::ranges::sort(made);
  return made;
}

std::string InputMaker::text(const Reading& reading) {
  const auto known =
      std::ranges::find(constraints_.sites, reading.at, [](const SiteConstraints& site) { return site.reading.at; });
  const auto index = static_cast<std::size_t>(known - constraints_.sites.begin());
  if (known != constraints_.sites.end() && known->reaches_the_end &&
      calls_[index] >=
          std::min<std::uint64_t>(known->calls, 1 + dice_.below(static_cast<std::uint64_t>(scale_.length))))
    return "";
  const SiteConstraints& site = enter(reading);
  std::vector<std::string> words(width_of(site, reading));
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t place = site.first_place + (site.columns > 0 ? i : 0);
    words[i] = constraints_.places[place].is_text ? word(place) : std::to_string(number(place));
  }
  return join(words, " ") + (reading.kind == Reading::Kind::Line ? "\n" : "");
}

std::int64_t InputMaker::value_of(const Anchor& anchor) const {
  const std::optional<std::int64_t> latest = states_[anchor.place].latest;
  if (!latest) throw Probe::Enough{};
  return anchor.times * *latest + anchor.plus;
}

std::pair<std::int64_t, std::int64_t> InputMaker::range_of(std::size_t place) const {
  const PlaceConstraints& rule = constraints_.places[place];
  const State& state = states_[place];
  std::int64_t low = rule.least.value_or(-state.cap);
  for (const Anchor& anchor : rule.at_least) low = std::max(low, value_of(anchor));
  const bool is_listed = std::ranges::any_of(
      constraints_.sites, [&](const SiteConstraints& site) { return site.first_place == place && site.columns == 0; });
  if (rule.ascends && !is_listed && !state.series.empty()) low = std::max(low, state.series.back());
  std::int64_t high = state.cap > low ? state.cap : low + (rule.is_count ? 1 : state.cap / 2);
  if (rule.is_distinct) high += std::ssize(state.series);
  if (!rule.is_count && !rule.at_most.empty()) high = kLargestMade;
  if (rule.greatest) high = *rule.greatest;
  if (rule.is_negative) high = -1;
  for (const Anchor& anchor : rule.at_most) high = std::min(high, value_of(anchor));
  if (rule.past_its_index)
    high = std::min(rule.at_most.empty() ? kLargestMade : high, std::ssize(state.series) + *rule.past_its_index);
  if (low > high || high > 2 * kLargestMade) throw Probe::Enough{};
  return {low, high};
}

/// One value within the place's range.
std::int64_t InputMaker::drawn(std::size_t place) {
  const auto [low, high] = range_of(place);
  const State& state = states_[place];
  std::int64_t value = dice_.between(low, high);
  const std::int64_t second = dice_.between(low, high);
  const std::uint64_t which = dice_.below(UINT64_MAX);
  const std::uint64_t habit = dice_.below(16);
  std::int64_t other = value;
  if (constraints_.places[place].is_count) {
    other = habit < 10 ? std::max(value, second) : value;
  } else if (scale_.is_near && habit < 10) {
    other = state.cap - static_cast<std::int64_t>(which % 7);
  } else if (!state.series.empty() && state.style == 0 && habit < 10) {
    other = state.series[which % state.series.size()];
  } else if (!state.series.empty() && state.style == 1 && habit < 12) {
    other = state.series.back() + static_cast<std::int64_t>(which % 3);
  } else if (state.style == 2) {
    other = habit < 8 ? low : std::min(value, second);
  } else if (!earlier_.empty() && habit < 2) {
    other = earlier_[which / 3 % earlier_.size()] + static_cast<std::int64_t>(which % 3) - 1;
  }
  value = other >= low && other <= high ? other : value;
  const std::optional<std::int64_t> parity = constraints_.places[place].parity;
  if (parity && (value & 1) != *parity) value += value < high ? 1 : -1;
  if (value < low) throw Probe::Enough{};
  return value;
}

std::int64_t InputMaker::number(std::size_t place) {
  const PlaceConstraints& rule = constraints_.places[place];
  State& state = states_[place];
  std::int64_t value = 0;
  if (state.planned) {
    value = *std::exchange(state.planned, std::nullopt);
  } else if (rule.pairs) {
    std::tie(value, states_[place + 1].planned) = edge(place, *rule.pairs);
  } else {
    value = drawn(place);
    const auto [low, high] = range_of(place);
    const std::int64_t step = rule.parity ? 2 : 1;
    for (std::size_t tries = 0; rule.is_distinct && !state.taken.insert(value).second; ++tries) {
      if (tries > state.series.size() + kLeapsToAFreeValue) throw Probe::Enough{};
      const std::int64_t first = value - (value - low) / step * step;
      value = tries < kLeapsToAFreeValue ? first + step * dice_.between(0, (high - first) / step)
              : value + step <= high     ? value + step
                                         : first;
    }
  }
  state.latest = value;
  state.series.push_back(value);
  if (earlier_.size() < 16) earlier_.push_back(value);
  return value;
}

std::vector<InputMaker::Edge> InputMaker::random_tree(std::int64_t first, std::int64_t last) {
  if (last - first > static_cast<std::int64_t>(kMostTokensMade)) throw Probe::Enough{};
  std::vector<std::int64_t> names(static_cast<std::size_t>(std::max<std::int64_t>(last - first + 1, 0)));
  std::iota(names.begin(), names.end(), first);
  shuffle_by(dice_, names);
  const std::uint64_t style = dice_.below(4);
  std::vector<Edge> edges;
  for (std::size_t i = 1; i < names.size(); ++i) {
    const bool keeps_to_style = style < 2 && !dice_.one_in(4);
    const std::size_t parent = !keeps_to_style ? dice_.below(i) : style == 0 ? i - 1 : 0;
    edges.push_back(dice_.one_in(2) ? Edge(names[parent], names[i]) : Edge(names[i], names[parent]));
  }
  shuffle_by(dice_, edges);
  return edges;
}

InputMaker::Edge InputMaker::edge(std::size_t place, const PairConstraints& pairs) {
  State& state = states_[place];
  if (pairs.tree) {
    if (state.series.empty())
      state.tree = random_tree(constraints_.places[place].least.value_or(1), value_of(*pairs.tree));
    if (state.tree.empty()) throw Probe::Enough{};
    Edge next = state.tree.back();
    state.tree.pop_back();
    const auto follows = [&](const Anchor& anchor) { return anchor.place == place; };
    if (std::ranges::any_of(constraints_.places[place + 1].at_least, follows) && next.first > next.second)
      std::swap(next.first, next.second);
    if (std::ranges::any_of(constraints_.places[place + 1].at_most, follows) && next.first < next.second)
      std::swap(next.first, next.second);
    return next;
  }
  // A hidden order of the vertices keeps the graph acyclic, and hidden colours keep it bipartite.
  const auto secret = [&](std::int64_t vertex) { return mix(mix(salt_ + static_cast<std::uint64_t>(vertex))); };
  for (int tries = 0; tries < kTriesForAToken; ++tries) {
    const std::int64_t from = state.latest.emplace(drawn(place));
    std::int64_t to = 0;
    try {
      to = drawn(place + 1);
    } catch (const Probe::Enough&) {
      continue;
    }
    const bool is_barred = ((pairs.are_distinct || pairs.is_simple) && state.edges.contains({from, to})) ||
                           (pairs.is_simple && (from == to || state.edges.contains({to, from}))) ||
                           (pairs.is_acyclic && secret(from) >= secret(to)) ||
                           (pairs.is_bipartite && (secret(from) >> 32) % 2 == (secret(to) >> 32) % 2);
    if (!is_barred) return *state.edges.emplace(from, to).first;
  }
  throw Probe::Enough{};
}

std::string InputMaker::word(std::size_t place) {
  const PlaceConstraints& rule = constraints_.places[place];
  const State& state = states_[place];
  const std::int64_t shortest = rule.least.value_or(1);
  const std::int64_t longest = rule.greatest.value_or(std::max(shortest, state.cap));
  const std::int64_t length = rule.length
                                  ? value_of(*rule.length)
                                  : std::max(dice_.between(shortest, longest), dice_.between(shortest, longest));
  tokens_ += static_cast<std::uint64_t>(std::max<std::int64_t>(length, 0));
  if (length < 1 || tokens_ > kMostTokensMade || state.letters.empty()) throw Probe::Enough{};
  const auto size = static_cast<std::size_t>(length);
  const std::string model = earlier_words_.empty() ? "" : earlier_words_[dice_.below(earlier_words_.size())];
  const bool is_reversed = dice_.one_in(2);
  const std::uint64_t style = dice_.one_in(2) ? state.style : dice_.below(6);
  std::string made;
  for (std::size_t i = 0; i < size; ++i) {
    std::size_t choice = dice_.below(state.letters.size());
    char letter = state.letters[choice];
    const bool keeps_to_style = dice_.below(8) < (style == 0 ? 5U : style == 1 ? 4U : 7U);
    if (keeps_to_style && style == 0) letter = state.letters[salt_ % state.letters.size()];
    if (keeps_to_style && style == 1 && i > 0) letter = made.back();
    if (keeps_to_style && style == 2 && 2 * i >= size) letter = made[size - 1 - i];
    if (keeps_to_style && style == 3 && i < model.size()) letter = model[is_reversed ? model.size() - 1 - i : i];
    if (state.letters.find(letter) == std::string::npos) letter = state.letters[choice];
    while (rule.has_no_equal_neighbours && i > 0 && letter == made.back() && state.letters.size() > 1)
      letter = state.letters[choice = dice_.below(state.letters.size())];
    made += letter;
  }
  for (const char letter : rule.rare_letters) {
    // In half of the inputs each word has each of them, if there is room.
    std::size_t at = dice_.below(size);
    for (std::size_t tries = 0; tries < size && rule.rare_letters.find(made[at]) != std::string::npos; ++tries)
      at = (at + 1) % size;
    if (!dice_.one_in(4) || state.style % 2 == 0) made[at] = letter;
  }
  if (earlier_words_.size() < 16) earlier_words_.push_back(made);
  return made;
}

}  // namespace zermelo::guess
