#include "engines/cgt/quotient.hpp"

#include <fmt/format.h>

#include <set>

#include "base/text.hpp"

namespace zermelo::cgt {
namespace {

std::string generator_name(std::size_t number) {
  return static_cast<char>('a' + number % 26) + (number < 26 ? "" : std::to_string(number / 26));
}

/// The transition algebra: each sum's element, with the elements beside which it has a move to a loss. Fewer of those
/// can only fail sooner, so just the least sets are kept.
class Transitions {
 public:
  Transitions(const Bipartite& monoid, Budget& budget)
      : monoid_(monoid), order_(monoid.is_losing.size()), words_((order_ + 63) / 64), bits_(budget), least_(order_) {}

  bool verify() {
    for (const Bipartite::Heap& heap : monoid_.heaps) {
      add(heap.element, [&](std::size_t z) {
        return std::ranges::any_of(heap.options,
                                   [&](std::size_t option) { return monoid_.is_losing[monoid_.product(z, option)]; });
      });
    }
    const std::size_t heaps = elements_.size();
    for (std::size_t sum = 0; is_sound_ && sum < elements_.size(); ++sum) {
      for (std::size_t heap = 0; heap < heaps && is_least(sum); ++heap) {
        const std::size_t x = elements_[sum];
        const std::size_t y = elements_[heap];
        add(monoid_.product(x, y),
            [&](std::size_t z) { return has(sum, monoid_.product(z, y)) || has(heap, monoid_.product(z, x)); });
      }
    }
    return is_sound_ && !monoid_.is_losing[0];
  }

 private:
  bool has(std::size_t entry, std::size_t z) const { return (bits_[entry * words_ + z / 64] >> z % 64 & 1) != 0; }
  bool is_least(std::size_t entry) const { return std::ranges::binary_search(least_[elements_[entry]], entry); }
  bool is_within(std::size_t a, std::size_t b) const {
    return std::equal(&bits_[a * words_], &bits_[a * words_] + words_, &bits_[b * words_],
                      [](std::uint64_t some, std::uint64_t all) { return (some & ~all) == 0; });
  }

  template <class Wins>
  void add(std::size_t x, Wins wins_beside) {
    bits_.budget().poll();
    const std::size_t entry = elements_.size();
    bits_.resize((entry + 1) * words_);
    std::fill_n(&bits_[entry * words_], words_, 0);
    for (std::size_t z = 0; z < order_; ++z) {
      if (!wins_beside(z)) continue;
      bits_[entry * words_ + z / 64] |= std::uint64_t{1} << z % 64;
      is_sound_ = is_sound_ && !monoid_.is_losing[monoid_.product(z, x)];
    }
    is_sound_ = is_sound_ && (monoid_.is_losing[x] || has(entry, 0));
    if (std::ranges::any_of(least_[x], [&](std::size_t other) { return is_within(other, entry); })) return;
    std::erase_if(least_[x], [&](std::size_t other) { return is_within(entry, other); });
    least_[x].push_back(entry);
    elements_.push_back(x);
  }

  const Bipartite& monoid_;
  std::size_t order_;
  std::size_t words_;
  Buffer<std::uint64_t> bits_;
  std::vector<std::size_t> elements_;
  std::vector<std::vector<std::size_t>> least_;  // by element
  bool is_sound_ = true;
};

}  // namespace

bool gives_misere_outcomes(const Bipartite& monoid, Budget& budget) { return Transitions(monoid, budget).verify(); }

Quotient::Quotient(MisereSums& sums, MisereSums::Kind count) : sums_(sums), count_(count) {
  list_elements();
  for (MisereSums::Kind kind = 1; kind <= count; ++kind) {
    if (numbers_.contains(sums.element(count, {kind}))) continue;
    generators_.push_back(kind);
    list_elements();
  }
}

/// Words go by length and then alphabetically. One that is not the least for its element, though all its divisors are,
/// gives a relation.
void Quotient::list_elements() {
  sets_ = {sums_.losses(count_)};
  numbers_ = {{sets_[0], 0}};
  words_ = {{}};
  relations_.clear();
  std::set<Word> least{{}};
  for (std::size_t i = 0; i < sets_.size(); ++i) {
    sums_.budget().poll();
    if (sets_.size() > kLargestOrder)
      throw limit_reached(fmt::format("the misère quotient keeps growing, past the size limit of {} elements",
                                      with_commas(kLargestOrder)));
    for (std::uint32_t generator = i == 0 ? 0 : words_[i].back(); generator < generators_.size(); ++generator) {
      Word longer = words_[i];
      longer.push_back(generator);
      bool is_reduced = true;
      for (std::ptrdiff_t dropped = 0; is_reduced && dropped < std::ssize(longer); ++dropped) {
        Word divisor = longer;
        divisor.erase(divisor.begin() + dropped);
        is_reduced = least.contains(divisor);
      }
      if (!is_reduced) continue;
      const auto [known, is_new] =
          numbers_.emplace(sums_.sets().residual(sets_[i], generators_[generator]), sets_.size());
      if (!is_new) {
        relations_.push_back(text_of(longer) + "=" + word(known->second));
        continue;
      }
      sets_.push_back(known->first);
      least.insert(words_.emplace_back(std::move(longer)));
    }
  }
}

std::size_t Quotient::element(const MisereSums::Sum& sum) const { return numbers_.at(sums_.element(count_, sum)); }

std::vector<std::string> Quotient::generators() const {
  std::vector<std::string> names;
  while (names.size() < generators_.size()) names.push_back(generator_name(names.size()));
  return names;
}

std::string Quotient::text_of(const Word& word) {
  std::string text;
  for (auto at = word.begin(); at != word.end();) {
    const std::ptrdiff_t power = std::count(at, word.end(), *at);
    text += generator_name(*at) + (power == 1 ? "" : fmt::format("^{}", power));
    at += power;
  }
  return text.empty() ? "1" : text;
}

bool Quotient::is_verified() const {
  Buffer<std::uint32_t> products(sums_.budget(), order() * order());
  Bipartite monoid{[&](std::size_t x, std::size_t y) { return products[x * order() + y]; }};
  for (std::size_t x = 0; x < order(); ++x) {
    sums_.budget().poll();
    monoid.is_losing.push_back(is_losing(x));
    for (std::size_t y = 0; y < order(); ++y) {
      HeapSets::Set set = sets_[x];
      for (const std::uint32_t generator : words_[y]) set = sums_.sets().residual(set, generators_[generator]);
      products[x * order() + y] = static_cast<std::uint32_t>(numbers_.at(set));
    }
  }
  for (MisereSums::Kind kind = 1; kind <= count_; ++kind) {
    std::set<std::size_t> options;
    for (const MisereSums::Sum& option : sums_.options(kind)) options.insert(element(option));
    monoid.heaps.push_back({element({kind}), {options.begin(), options.end()}});
  }
  return gives_misere_outcomes(monoid, sums_.budget());
}

}  // namespace zermelo::cgt
