#include "engines/cgt/temperature.hpp"

#include "base/sorting.hpp"

namespace zermelo::cgt {
namespace {

template <class Wall>
const auto& piece_at(const Wall& wall, Dyadic t) {
  return *std::prev(std::ranges::upper_bound(wall, t, {}, &Wall::value_type::t));
}

template <class Wall>
std::vector<Dyadic> corners_of(const Wall& a, const Wall& b) {
  std::vector<Dyadic> corners;
  for (const Wall* wall : {&a, &b}) std::ranges::transform(*wall, std::back_inserter(corners), &Wall::value_type::t);
  sort_distinct(corners);
  return corners;
}

}  // namespace

Thermography::Thermography(Arithmetic& arithmetic)
    : arithmetic_(arithmetic), store_(arithmetic.store()), places_(store_.budget()), pieces_(store_.budget()) {}

Thermography::Wall Thermography::higher_of(const Wall& a, const Wall& b) {
  Wall result;
  const auto follow = [&](const Piece& piece, Dyadic t) {
    if (result.empty() || result.back().falls != piece.falls) result.push_back({t, piece.at(t), piece.falls});
  };
  const std::vector<Dyadic> corners = corners_of(a, b);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Dyadic t = corners[i];
    Piece high = piece_at(a, t);
    Piece low = piece_at(b, t);
    if (std::pair(high.at(t), !high.falls) < std::pair(low.at(t), !low.falls)) std::swap(high, low);
    follow(high, t);
    if (!high.falls || low.falls) continue;
    const Dyadic crossing = t + (high.at(t) - low.stop);
    if (i + 1 == corners.size() || crossing < corners[i + 1]) follow(low, crossing);
  }
  return result;
}

/// The best that `side` can get by moving first, at a tax of t.
Thermography::Wall Thermography::scaffold(Form g, Side side) {
  Wall best;
  for (const Form option : store_.options(g, side)) {
    Wall taxed = wall(option, other(side));
    for (Piece& piece : taxed) piece = {piece.t, -piece.stop - piece.t, !piece.falls};
    best = best.empty() ? taxed : higher_of(best, taxed);
  }
  return best;
}

Dyadic Thermography::meeting(const std::array<Wall, 2>& scaffolds) {
  const std::vector<Dyadic> corners = corners_of(scaffolds[kLeft], scaffolds[kRight]);
  for (std::size_t i = 0;; ++i) {
    const Dyadic t = corners[i];
    const Piece& left = piece_at(scaffolds[kLeft], t);
    const Piece& right = piece_at(scaffolds[kRight], t);
    const Dyadic gap = left.at(t) + right.at(t);
    if (gap == 0) return t;
    if (!left.falls && !right.falls) continue;
    const Dyadic closed = t + (left.falls && right.falls ? gap.half() : gap);
    if (i + 1 == corners.size() || closed <= corners[i + 1]) return closed;
  }
}

Thermography::Wall Thermography::wall(Form g, Side side) {
  const std::array<Dyadic, 2>& stops = store_[g].stops;
  if (stops[kLeft] == stops[kRight]) return {{0, side == kLeft ? stops[kLeft] : -stops[kLeft], false}};
  if (const std::optional<std::uint32_t> place = places_.find(g, side)) {
    const Piece* first = pieces_.data() + *place;
    return {first, std::ranges::find(first + 1, pieces_.end(), Dyadic(0), &Piece::t)};
  }
  arithmetic_.step();
  std::array walls{scaffold(g, kLeft), scaffold(g, kRight)};
  const Dyadic top = meeting(walls);
  for (const Side each : kSides) {
    const Piece mast{top, piece_at(walls[each], top).at(top), false};
    std::erase_if(walls[each], [&](const Piece& piece) { return piece.t >= top; });
    walls[each].push_back(mast);
    pieces_.append(walls[each]);
    places_.remember(g, each, static_cast<std::uint32_t>(pieces_.size() - walls[each].size()));
  }
  return walls[side];
}

Dyadic Thermography::temperature(Form g) {
  return store_[g].is_number() ? Dyadic(-1, store_[g].stops[kLeft].halvings()) : wall(g, kLeft).back().t;
}

Dyadic Thermography::mean(Form g) { return wall(g, kLeft).back().stop; }

Thermograph Thermography::thermograph(Form g) {
  Thermograph graph{{}, temperature(g), mean(g)};
  for (const Side side : kSides) {
    for (const Piece& piece : wall(g, side))
      graph.walls[side].push_back({piece.t, side == kLeft ? piece.stop : -piece.stop});
  }
  return graph;
}

Form Thermography::cooled(Form g, Dyadic t) {
  if (t == 0) return g;
  const std::array taxes{arithmetic_.number(-t), arithmetic_.number(t)};
  return Recursion(store_.budget(), [&](Form form, auto& cool) -> Form {
    if (t > temperature(form)) return arithmetic_.number(mean(form));
    Options options = arithmetic_.changed_options(
        form, [&](Side side, Form option) { return arithmetic_.sum(cool(option), taxes[side]); });
    return arithmetic_.game(options);
  })(g);
}

Form Thermography::heated(Form g, Form t) {
  const std::array gains{t, arithmetic_.negative(t)};
  return Recursion(store_.budget(), [&](Form form, auto& heat) -> Form {
    if (store_[form].is_number()) return form;
    Options options = arithmetic_.changed_options(
        form, [&](Side side, Form option) { return arithmetic_.sum(heat(option), gains[side]); });
    return arithmetic_.game(options);
  })(g);
}

}  // namespace zermelo::cgt
