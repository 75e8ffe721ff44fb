#include "engines/cgt/infinitesimals.hpp"

#include "engines/cgt/operators.hpp"

namespace zermelo::cgt {
namespace {

/// The integer furthest towards `side` that none of the opponent's options reaches.
Form furthest_integer(Arithmetic& arithmetic, Side side, const std::vector<Form>& replies) {
  const std::int64_t sign = side == kLeft ? 1 : -1;
  std::int64_t furthest = INT64_MAX;
  for (const Form reply : replies) {
    const Dyadic stop = arithmetic.store()[reply].stops[side];
    const std::int64_t whole = (side == kLeft ? stop : -stop).floor();
    furthest =
        std::min(furthest, whole - (arithmetic.is_as_good(side, arithmetic.number(sign * whole), reply) ? 1 : 0));
  }
  return arithmetic.number(sign * furthest);
}

/// By the Atomic Weight Calculus.
Form calculated_weight(Arithmetic& arithmetic, Form g) {
  FormStore& store = arithmetic.store();
  return Recursion(store.budget(), [&](Form form, auto& weight) -> Form {
    if (store[form].is_number_up_star()) return arithmetic.number(store[form].ups);
    const Options weights = arithmetic.changed_options(form, [&](Side side, Form option) {
      return arithmetic.sum(weight(option), arithmetic.number(side == kLeft ? -2 : 2));
    });
    Options options = weights;
    const Form usual = arithmetic.game(options);
    if (!store[usual].is_number() || !store[usual].stops[kLeft].is_integer()) return usual;
    const Form remote_star = arithmetic.nimber(store[form].nimber + 1);
    for (const Side side : kSides) {
      if (arithmetic.is_as_good(side, form, remote_star))
        return furthest_integer(arithmetic, side, weights[other(side)]);
    }
    return kZero;
  })(g);
}

}  // namespace

/// The calculus is a theorem only for all-small games. For another infinitesimal it gives a candidate W, which is right
/// if G - W.^ lies between v and ^ with a remote star added to each.
std::optional<Form> atomic_weight(Arithmetic& arithmetic, Form g) {
  FormStore& store = arithmetic.store();
  if (store[g].stops[kLeft] != 0 || store[g].stops[kRight] != 0) return std::nullopt;
  const Form weight = calculated_weight(arithmetic, g);
  if (store[g].is_all_small) return weight;
  const Form rest = arithmetic.difference(g, norton_product(arithmetic, weight, store.intern({0, 1})));
  const std::int64_t remote = std::max<std::int64_t>(store[rest].nimber, 1) + 1;
  const bool is_atomic =
      arithmetic.at_most(store.intern({0, -1, remote}), rest) && arithmetic.at_most(rest, store.intern({0, 1, remote}));
  return is_atomic ? std::optional(weight) : std::nullopt;
}

Uptimals::Uptimals(Arithmetic& arithmetic)
    : arithmetic_(arithmetic), store_(arithmetic.store()), places_(store_.budget()), records_(store_.budget()) {}

Form Uptimals::first_powers(std::int64_t count) {
  if (count > FormStore::kMostLevels + 1) throw FormStore::too_deep();
  while (std::ssize(first_powers_) <= count)
    first_powers_.push_back(arithmetic_.game(first_powers_.back(), arithmetic_.nimber(1)));
  return first_powers_[static_cast<std::size_t>(count)];
}

Form Uptimals::power(std::int64_t exponent) {
  return arithmetic_.game(kZero, arithmetic_.difference(arithmetic_.nimber(1), first_powers(exponent - 1)));
}

/// If the last of an uptimal's n digits is positive, Right's move adds a star and takes 1 from each digit. That gives
/// candidates, which addition then checks.
std::optional<Uptimal> Uptimals::derive(Form g) {
  arithmetic_.step();
  std::size_t longest = 0;
  for (const Side side : kSides) {
    for (const Form option : store_.options(g, side)) {
      const std::optional<Uptimal> known = expansion(option);
      if (!known || known->number != store_[g].stops[kLeft]) return std::nullopt;
      longest = std::max(longest, known->digits.size());
    }
  }
  for (const Side side : kSides) {
    if (store_[g].counts[side] != 1) continue;
    const Form option = store_.options(g, side)[0];
    for (const std::size_t count : {longest + 1, longest}) {
      Uptimal candidate = expansion(option).value();
      const std::int64_t sign = side == kRight ? 1 : -1;
      candidate.nimber ^= 1;
      candidate.digits.resize(count);
      for (std::int64_t& digit : candidate.digits) digit += sign;
      if (count == 0 || sign * candidate.digits.back() <= 0) continue;
      const Form powers = arithmetic_.multiple(first_powers(static_cast<std::int64_t>(count)), sign);
      if (arithmetic_.sum(arithmetic_.sum(option, arithmetic_.nimber(1)), powers) == g) return candidate;
    }
  }
  return std::nullopt;
}

std::optional<Uptimal> Uptimals::expansion(Form g) {
  const FormStore::Node& node = store_[g];
  const Dyadic x = node.stops[kLeft];
  if (node.is_number_up_star()) return Uptimal{x, std::vector(node.ups == 0 ? 0 : 1, node.ups), node.nimber};
  if (x != node.stops[kRight]) return std::nullopt;
  if (const std::optional<std::uint32_t> place = places_.find(g, 0)) {
    if (*place == 0) return std::nullopt;
    const std::int64_t* record = &records_[*place - 1];
    return Uptimal{x, {record + 2, record + 2 + record[1]}, record[0]};
  }
  std::optional<Uptimal> found = derive(g);
  const auto place = static_cast<std::uint32_t>(found ? records_.size() + 1 : 0);
  if (found) records_.append(std::array<std::int64_t, 2>{found->nimber, std::ssize(found->digits)});
  if (found) records_.append(found->digits);
  places_.remember(g, 0, place);
  return found;
}

}  // namespace zermelo::cgt
