#pragma once

#include <functional>

#include "engines/cgt/form_store.hpp"

// Games in which play may never end, as graphs. The number of a short game is its Form, which is below 2^31.
namespace zermelo::cgt {

/// Plus a place among those that are stored.
constexpr Form kFirstLoopy = 1U << 31;
/// Plus a place in a Graph.
constexpr Form kFirstOpen = 3U << 30;

inline bool is_short(Form g) { return g < kFirstLoopy; }
inline bool is_open(Form g) { return g >= kFirstOpen; }
inline Form open_form(std::size_t place) { return kFirstOpen + static_cast<Form>(place); }
inline std::size_t place_of(Form g) { return g - (is_open(g) ? kFirstOpen : kFirstLoopy); }

/// Positions whose options are each other, or games that are known.
using Graph = std::vector<Options>;

/// It stands for the memory of a graph of this many positions, and of the work on it. It is never touched.
void charge_for_graph(Block& charge, std::size_t positions);

using Places = std::vector<std::uint32_t>;

/// Visits the strong components, each after all those that it can reach. `next(place, i)` gives a place's successors
/// in turn, and then nothing.
void for_each_component(std::size_t count, Budget& budget,
                        const std::function<std::optional<std::uint32_t>(std::uint32_t, std::size_t)>& next,
                        const std::function<void(const Places&)>& visit);

/// Gives each position a game. `solve` gets each strong component as a graph of its own, with its places in the whole.
std::vector<Form> by_components(const Graph& graph, Budget& budget,
                                const std::function<std::vector<Form>(Graph, const Places&)>& solve);

/// For each position, whether the players can go on from it for ever by turns, within the graph.
std::vector<bool> has_endless_play(const Graph& graph);

template <class Test>
bool has_option(const Options& options, Test test) {
  return std::ranges::any_of(options[kLeft], test) || std::ranges::any_of(options[kRight], test);
}

inline bool has_open_option(const Options& options) { return has_option(options, is_open); }
inline bool are_all_short(const Options& options) { return !has_option(options, std::not_fn(is_short)); }

template <class Change>
void change_options(Options& options, Change change) {
  for (std::vector<Form>& side : options) std::ranges::transform(side, side.begin(), change);
}

}  // namespace zermelo::cgt
