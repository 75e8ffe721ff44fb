// By the theorem of sides, G >= H if and only if that holds of both their onsides and their offsides; and the onside of
// a sum is the upsum of the onsides.
#include "engines/cgt/values.hpp"

namespace zermelo::cgt {

Error only_for_short_games(const std::string& what) {
  return bad_input(what + " is only for short games, and this value is loopy");
}

Form Values::with_sides(Sides sides) {
  const auto [onside, mirrored] = sides;
  if (is_short(onside) && is_short(mirrored) && arithmetic_.negative(onside) == mirrored) return onside;
  if (const std::optional<Form> known = forms_.find(onside, mirrored)) return *known;
  const bool is_regular = onsides_.nodes().is_stopper(onside) && onsides_.nodes().is_stopper(mirrored);
  Form form = kFirstLoopy + static_cast<Form>(sides_.size());
  for (std::size_t i = 0; !is_regular && i < irregular_.size(); ++i) {
    const Sides other = sides_[place_of(irregular_[i])];
    if (onsides_.order().are_equal(onside, other[kLeft]) && onsides_.order().are_equal(mirrored, other[kRight]))
      form = irregular_[i];
  }
  if (place_of(form) == sides_.size()) {
    if (is_open(form)) throw limit_reached("the size limit of 2^30 different loopy values was reached");
    sides_.push_back(sides);
    if (!is_regular) irregular_.push_back(form);
  }
  forms_.remember(onside, mirrored, form);
  return form;
}

bool Values::has_stopper_sides(Form g) {
  return std::ranges::all_of(sides(g), [&](Node node) { return onsides_.nodes().is_stopper(node); });
}

bool Values::is_stopper(Form g) {
  return is_short(g) || (has_stopper_sides(g) && onsides_.negative(sides(g)[kLeft]) == sides(g)[kRight]);
}

Form Values::side(Form g, Side side) {
  const Node node = sides(g)[side];
  if (!onsides_.nodes().is_stopper(node)) throw bad_input("that side of this value is no stopper");
  return side == kLeft ? of_stopper(node) : negative(of_stopper(node));
}

std::vector<Form> Values::options(Form g, Side side) {
  if (!is_stopper(g)) throw bad_input("this value is no stopper, so it has sides but no options");
  std::vector<Form> forms;
  for (const Node option : onsides_.nodes().options(sides(g)[kLeft], side)) forms.push_back(of_stopper(option));
  return forms;
}

std::vector<Form> Values::of(const Graph& graph) {
  return by_components(graph, arithmetic_.store().budget(),
                       [&](Graph component, const Places&) { return of_component(std::move(component)); });
}

Form Values::game(Options options) {
  return are_all_short(options) ? arithmetic_.game(options) : of_component({std::move(options)})[0];
}

std::vector<Form> Values::of_component(Graph graph) {
  bool are_stoppers = std::ranges::count(has_endless_play(graph), true) == 0;
  const auto seen_by = [&](Side player) {
    Graph seen = graph;
    for (Options& options : seen) {
      if (player == kRight) std::swap(options[kLeft], options[kRight]);
      change_options(options, [&](Form g) {
        are_stoppers = are_stoppers && (is_open(g) || is_stopper(g));
        return is_open(g) ? g : sides(g)[player];
      });
    }
    return onsides_.of(seen);
  };
  std::vector<Form> forms = seen_by(kLeft);
  const std::vector<Node> mirrored = are_stoppers ? std::vector<Node>() : seen_by(kRight);
  for (std::size_t i = 0; i < forms.size(); ++i)
    forms[i] = are_stoppers ? of_stopper(forms[i]) : with_sides({forms[i], mirrored[i]});
  return forms;
}

Form Values::copy(Values& from, Form g) {
  FormStore& store = from.arithmetic_.store();
  if (is_short(g)) return arithmetic_.copy(store, g);
  const auto known = [&](std::uint64_t key) {
    const auto node = static_cast<Node>(key);
    return is_short(node) ? std::optional(arithmetic_.copy(store, node)) : std::nullopt;
  };
  const auto options = [&](std::uint64_t key, Side side) {
    const std::span given = from.onsides_.nodes().options(static_cast<Node>(key), side);
    return std::vector<std::uint64_t>(given.begin(), given.end());
  };
  const Sides given = from.sides(g);
  return with_sides({onsides_.of(given[kLeft], {known, options}), onsides_.of(given[kRight], {known, options})});
}

bool Values::at_most(Form g, Form h) {
  if (is_short(g) && is_short(h)) return arithmetic_.at_most(g, h);
  return onsides_.order().at_least(sides(h)[kLeft], sides(g)[kLeft]) &&
         onsides_.order().at_least(sides(g)[kRight], sides(h)[kRight]);
}

bool Values::wins_moving_second(Side side, Form g) {
  return is_short(g) ? arithmetic_.wins_moving_second(side, g)
                     : onsides_.order().at_least(kZero, sides(g)[other(side)]);
}

bool Values::survives_moving_second(Side side, Form g) {
  return is_short(g) ? arithmetic_.wins_moving_second(side, g) : onsides_.order().at_least(sides(g)[side], kZero);
}

OutcomeClass Values::outcome(Form g) {
  if (is_short(g)) return arithmetic_.outcome(g);
  using C = OutcomeClass;
  // By how Left, and then Right, fares on moving second: a loss, a draw or a win.
  constexpr OutcomeClass kClasses[3][3] = {{C::Next, C::NextCheck, C::Right},
                                           {C::NextHat, C::Draw, C::PreviousCheck},
                                           {C::Left, C::PreviousHat, C::Previous}};
  const auto fate = [&](Side side) {
    return wins_moving_second(side, g) ? 2 : survives_moving_second(side, g) ? 1 : 0;
  };
  return kClasses[fate(kLeft)][fate(kRight)];
}

Form Values::negative(Form g) {
  return is_short(g) ? arithmetic_.negative(g) : with_sides({sides(g)[kRight], sides(g)[kLeft]});
}

Form Values::sum(Form g, Form h) {
  if (is_short(g) && is_short(h)) return arithmetic_.sum(g, h);
  const Sides a = sides(g);
  const Sides b = sides(h);
  return with_sides({onsides_.sum(a[kLeft], b[kLeft]), onsides_.sum(a[kRight], b[kRight])});
}

Form Values::multiple(Form g, std::int64_t times) { return repeated_sum(*this, g, times); }

}  // namespace zermelo::cgt
