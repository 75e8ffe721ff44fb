// The positions' values satisfy the equations G = {G^L | G^R}, and still do when dominated options are dropped and
// reversible ones bypassed. If the equations that remain are those of a stopper they have just one solution, so they
// give the values; and having no such options, they are the canonical forms. Where they are not, as in Bach's
// Carousel, a simpler graph is used only if comparison shows it to be the same game.
#include "engines/cgt/loopy/onsides.hpp"

#include <numeric>
#include <unordered_map>

#include "base/runtime/key_index.hpp"
#include "base/sorting.hpp"

namespace zermelo::cgt {
namespace {

/// Marks every position that can reach a marked one.
void spread_back(const Graph& graph, std::vector<bool>& is_marked, Budget& budget) {
  by_components(graph, budget, [&](const Graph& component, const Places& members) {
    bool is_reached = false;
    for (std::size_t i = 0; i < members.size(); ++i) {
      is_reached = is_reached || is_marked[members[i]] ||
                   has_option(graph[members[i]], [&](Form g) { return is_open(g) && is_marked[place_of(g)]; });
    }
    for (const std::uint32_t member : members) is_marked[member] = is_reached;
    return std::vector(component.size(), kZero);
  });
}

/// The positions at these places, as a graph of their own. `games` has what stands for each of the others.
Graph part_of(const Graph& graph, const Places& places, std::vector<Node> games) {
  for (std::size_t i = 0; i < places.size(); ++i) games[places[i]] = open_form(i);
  Graph part;
  for (const std::uint32_t place : places)
    change_options(part.emplace_back(graph[place]), [&](Node g) { return is_open(g) ? games[place_of(g)] : g; });
  return part;
}

}  // namespace

Onsides::Onsides(Arithmetic& arithmetic)
    : arithmetic_(arithmetic),
      budget_(arithmetic.store().budget()),
      nodes_(arithmetic.store()),
      order_(arithmetic, nodes_),
      charge_(budget_),
      negatives_(budget_),
      sums_(budget_) {}

std::vector<Node> Onsides::of(const Graph& graph) {
  return by_components(graph, budget_,
                       [&](Graph component, const Places&) { return of_component(std::move(component)); });
}

/// Of equal options it keeps the one with the least number, which is closed if any is.
std::vector<Node> Onsides::undominated(Side side, std::vector<Node> options) {
  sort_distinct(options);
  std::vector<Node> best;
  for (const Node option : options) {
    if (std::ranges::any_of(best, [&](Node rival) { return order_.is_as_good(side, rival, option); })) continue;
    std::erase_if(best, [&](Node rival) { return order_.is_as_good(side, option, rival); });
    best.push_back(option);
  }
  return best;
}

/// The options that are left when bypassing can go no further. Those that only lead round to themselves are dropped.
/// For Right that is sound, since Left wins by reversing for ever.
Onsides::Bypassed Onsides::bypassed(Node g, Side side, const Graph& equations) {
  const auto options_of = [&](Node h, Side mover) {
    return is_open(h) ? std::span<const Node>(equations[place_of(h)][mover]) : nodes_.options(h, mover);
  };
  Bypassed result;
  std::map<Node, bool> is_on_path;
  const std::function<void(Node)> visit = [&](Node option) {
    arithmetic_.step();
    const auto [met, is_new] = is_on_path.emplace(option, true);
    result.has_looped = result.has_looped || (!is_new && met->second);
    if (!is_new) return;
    const std::span replies = options_of(option, other(side));
    const auto reversing = std::ranges::find_if(replies, [&](Node reply) { return order_.is_as_good(side, g, reply); });
    if (reversing == replies.end()) {
      result.options.push_back(option);
    } else {
      for (const Node next : options_of(*reversing, side)) visit(next);
    }
    met->second = false;
  };
  for (const Node option : options_of(g, side)) visit(option);
  result.options = undominated(side, std::move(result.options));
  return result;
}

std::vector<Node> Onsides::of_component(Graph graph) {
  for (Options& options : graph) {
    for (std::vector<Node>& side : options) sort_distinct(side);
  }
  const bool is_alone = !has_open_option(graph[0]);
  if (are_all_short(graph[0])) return {arithmetic_.game(graph[0])};
  if (const auto known = by_options_.find(graph[0]); known != by_options_.end()) return {known->second};

  const Node on = graph.size() > 1 ? of_component({{{{open_form(0)}, {}}}})[0] : kZero;
  order_.forget_draft();
  nodes_.draft = graph;
  // Much of a large component is often `on`, and finding that takes no comparison of its positions with each other.
  Places others;
  for (std::uint32_t i = 0; i < graph.size(); ++i) {
    if (graph.size() == 1 || !order_.at_least(open_form(i), on)) others.push_back(i);
  }
  if (others.size() < graph.size()) {
    std::vector<Node> nodes(graph.size(), on);
    const std::vector<Node> rest = of(part_of(graph, others, nodes));
    for (std::size_t i = 0; i < others.size(); ++i) nodes[others[i]] = rest[i];
    return nodes;
  }
  Graph cautious(graph.size());  // in which Left keeps the options whose bypassing would loop
  for (std::size_t i = 0; i < graph.size(); ++i)
    cautious[i] = {undominated(kLeft, graph[i][kLeft]), bypassed(open_form(i), kRight, graph).options};
  Graph reduced = cautious;
  std::vector<bool> has_looped(graph.size());
  for (std::size_t i = 0; i < graph.size(); ++i) {
    Bypassed left = bypassed(open_form(i), kLeft, cautious);
    reduced[i][kLeft] = std::move(left.options);
    has_looped[i] = left.has_looped;
  }
  for (std::size_t i = 0; i < graph.size(); ++i) {
    if (!has_looped[i]) cautious[i] = reduced[i];
  }
  std::vector<Node> nodes = of_doubtful(reduced, cautious, std::ranges::count(has_looped, true) > 0);
  if (is_alone) {
    charge_for_graph(charge_, by_options_.size() + 1);
    by_options_.emplace(std::move(graph[0]), nodes[0]);
  }
  return nodes;
}

/// For each position of a graph whose places are those of the draft.
std::vector<bool> Onsides::differs_from_draft(const Graph& graph) {
  const std::size_t first = nodes_.draft.size();
  for (Options options : graph) {
    change_options(options, [&](Node g) { return is_open(g) ? open_form(first + place_of(g)) : g; });
    nodes_.draft.push_back(std::move(options));
  }
  std::vector<bool> differs(graph.size());
  for (std::size_t i = 0; i < graph.size(); ++i) differs[i] = !order_.are_equal(open_form(i), open_form(first + i));
  return differs;
}

/// Simplifications that are each sound may not be so together. Then Left only drops dominated options, and in a small
/// component Right's are simplified a little at a time, wherever the game stays the same.
Graph Onsides::sound_part_of(const Graph& simplified) {
  constexpr std::size_t kMostTried = 16;  // each try compares the whole component
  const auto is_same = [&](const Graph& graph) { return std::ranges::count(differs_from_draft(graph), true) == 0; };
  if (is_same(simplified)) return simplified;
  Graph kept(simplified.size());
  for (std::size_t i = 0; i < kept.size(); ++i)
    kept[i] = {undominated(kLeft, nodes_.draft[i][kLeft]), nodes_.draft[i][kRight]};
  if (kept.size() > kMostTried) return kept;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const auto take_if_same = [&](std::vector<Node> options) {
      std::swap(options, kept[i][kRight]);
      if (options != kept[i][kRight] && !is_same(kept)) kept[i][kRight] = std::move(options);
    };
    take_if_same(simplified[i][kRight]);
    for (const Node option : std::vector(kept[i][kRight])) {
      if (std::ranges::count(simplified[i][kRight], option) > 0) continue;
      std::vector<Node> others = kept[i][kRight];
      std::erase(others, option);
      take_if_same(std::move(others));
    }
  }
  return kept;
}

/// Takes the positions whose reduced form is a stopper and is right, and starts again with the others.
std::vector<Node> Onsides::of_doubtful(const Graph& reduced, const Graph& cautious, bool has_looped) {
  std::vector<bool> is_doubtful = has_endless_play(reduced);
  const std::vector<bool> differs = has_looped ? differs_from_draft(reduced) : std::vector<bool>(reduced.size());
  for (std::size_t i = 0; i < reduced.size(); ++i) is_doubtful[i] = is_doubtful[i] || differs[i];
  spread_back(reduced, is_doubtful, budget_);
  Places sure;
  Places doubtful;
  for (std::uint32_t i = 0; i < reduced.size(); ++i) (is_doubtful[i] ? doubtful : sure).push_back(i);

  std::vector<Node> nodes(reduced.size());
  if (sure.empty()) {
    Graph kept = sound_part_of(cautious);
    std::iota(nodes.begin(), nodes.end(), nodes_.next(0));
    add(described(std::move(kept), false));
    return nodes;
  }
  const std::vector<Node> found = interned(part_of(reduced, sure, nodes), sure);
  for (std::size_t i = 0; i < sure.size(); ++i) nodes[sure[i]] = found[i];
  const std::vector<Node> rest = of(part_of(nodes_.draft, doubtful, nodes));
  for (std::size_t i = 0; i < doubtful.size(); ++i) nodes[doubtful[i]] = rest[i];
  return nodes;
}

std::vector<Node> Onsides::interned(const Graph& reduced, const Places& in_draft) {
  return by_components(reduced, budget_, [&](Graph component, Places members) {
    if (!has_open_option(component[0])) return std::vector{interned(std::move(component[0]))};
    for (std::uint32_t& member : members) member = in_draft[member];
    return interned_cycle(std::move(component), members);
  });
}

Node Onsides::interned(Options options) {
  if (are_all_short(options)) return arithmetic_.game(options);
  for (std::vector<Node>& side : options) sort_distinct(side);
  if (const auto known = by_options_.find(options); known != by_options_.end()) return known->second;
  const Node made = nodes_.next(0);
  add(described({std::move(options)}, true));
  return made;
}

/// A position that equals a stored one, or an earlier one of the cycle, becomes that.
std::vector<Node> Onsides::interned_cycle(Graph graph, const Places& in_draft) {
  std::vector<Nodes::Stored> all = described(std::move(graph), true);
  std::vector<Node> nodes;
  std::vector<Nodes::Stored> fresh;
  std::multimap<std::uint64_t, std::size_t> fresh_places;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto is_this = [&](Node g) { return order_.are_equal(open_form(in_draft[i]), g); };
    const std::uint64_t hash = all[i].hashes.back();
    std::optional<Node> same;
    for (auto [each, end] = by_hash_.equal_range(hash); each != end && !same; ++each) {
      if (is_this(each->second)) same = each->second;
    }
    for (auto [each, end] = fresh_places.equal_range(hash); each != end && !same; ++each) {
      if (is_this(open_form(in_draft[each->second]))) same = nodes[each->second];
    }
    nodes.push_back(same.value_or(nodes_.next(fresh.size())));
    if (same) continue;
    fresh_places.emplace(hash, i);
    fresh.push_back(std::move(all[i]));
  }
  for (Nodes::Stored& each : fresh) {
    change_options(each.options, [&](Node g) { return is_open(g) ? nodes[place_of(g)] : g; });
  }
  add(std::move(fresh));
  for (const auto& [hash, place] : fresh_places) by_hash_.emplace(hash, nodes[place]);
  return nodes;
}

/// Their options stay open.
std::vector<Nodes::Stored> Onsides::described(Graph graph, bool may_be_stopper) const {
  const bool is_stopper = may_be_stopper && std::ranges::none_of(graph, [&](const Options& options) {
                            return has_option(options, [&](Node g) { return !is_open(g) && !nodes_.is_stopper(g); });
                          });
  std::vector<Nodes::Stored> made;
  made.reserve(graph.size());
  for (Options& options : graph) made.push_back({std::move(options), is_stopper, false, {}});
  for (std::size_t depth = 1; depth < made[0].hashes.size(); ++depth) {
    for (Nodes::Stored& each : made) {
      for (const Side side : kSides) {
        for (const Node g : each.options[side]) {
          const std::uint64_t hash =
              is_short(g) ? g + 1 : (is_open(g) ? made[place_of(g)] : nodes_[g]).hashes[depth - 1];
          each.hashes[depth] += zr::mix(zr::mix(hash) + side + 1);
        }
      }
    }
  }
  return made;
}

/// An option that is still open is a place among those that are added.
void Onsides::add(std::vector<Nodes::Stored> made) {
  const Node first = nodes_.next(0);
  for (Nodes::Stored& each : made) {
    change_options(each.options, [&](Node g) { return is_open(g) ? nodes_.next(place_of(g)) : g; });
    for (std::vector<Node>& side : each.options) sort_distinct(side);
    each.has_long_cycle = made.size() > 1 || has_option(each.options, [&](Node g) {
                            return !is_short(g) && g < first && nodes_[g].has_long_cycle;
                          });
  }
  nodes_.add(std::move(made));
  for (Node g = first; g < nodes_.next(0); ++g) by_options_.emplace(nodes_[g].options, g);
}

Node Onsides::of(std::uint64_t root, const Rule& rule) {
  Block charge(budget_);
  std::vector<std::uint64_t> keys;
  std::unordered_map<std::uint64_t, Node> met;
  const auto node_of = [&](std::uint64_t key) {
    if (const auto known = met.find(key); known != met.end()) return known->second;
    charge_for_graph(charge, met.size() + 1);
    const std::optional<Node> known = rule.known(key);
    if (!known) keys.push_back(key);
    return met[key] = known ? *known : open_form(keys.size() - 1);
  };
  if (const Node known = node_of(root); !is_open(known)) return known;
  Graph graph;
  while (graph.size() < keys.size()) {
    arithmetic_.step();
    Options options;
    for (const Side side : kSides) {
      for (const std::uint64_t key : rule.options(keys[graph.size()], side)) options[side].push_back(node_of(key));
    }
    graph.push_back(std::move(options));
  }
  const std::vector<Node> nodes = of(graph);
  for (std::size_t i = 0; i < keys.size(); ++i) rule.keep(keys[i], nodes[i]);
  return nodes[0];
}

Node Onsides::negative(Node g) {
  const auto known = [&](std::uint64_t key) {
    const auto h = static_cast<Node>(key);
    return is_short(h) ? std::optional(arithmetic_.negative(h)) : negatives_.find(h, 0);
  };
  const auto options = [&](std::uint64_t key, Side side) {
    const std::span mirrored = nodes_.options(static_cast<Node>(key), other(side));
    return std::vector<std::uint64_t>(mirrored.begin(), mirrored.end());
  };
  if (const std::optional<Node> found = known(g)) return *found;
  return of(g, {known, options, [&](std::uint64_t key, Node h) { negatives_.remember(static_cast<Node>(key), 0, h); }});
}

Node Onsides::sum(Node g, Node h) {
  const auto key_of = [](Node a, Node b) { return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b); };
  const auto pair_of = [](std::uint64_t key) {
    return std::pair(static_cast<Node>(key >> 32), static_cast<Node>(key));
  };
  const auto known = [&](std::uint64_t key) -> std::optional<Node> {
    const auto [a, b] = pair_of(key);
    if (a == kZero) return b;
    return is_short(b) ? std::optional(arithmetic_.sum(a, b)) : sums_.find(a, b);
  };
  const auto options = [&](std::uint64_t key, Side side) {
    const auto [a, b] = pair_of(key);
    std::vector<std::uint64_t> keys;
    for (const Node option : nodes_.options(a, side)) keys.push_back(key_of(option, b));
    for (const Node option : nodes_.options(b, side)) keys.push_back(key_of(a, option));
    return keys;
  };
  const auto keep = [&](std::uint64_t key, Node total) {
    sums_.remember(pair_of(key).first, pair_of(key).second, total);
  };
  return of(key_of(g, h), {known, options, keep});
}

}  // namespace zermelo::cgt
