// Views of a table: as a grid, and as the edges of a graph. Those of graphs mirror language/library/graphs.rules.
#include <fmt/format.h>

#include <algorithm>

#include "laws/synthesis/grammar.hpp"

namespace zermelo::laws {
namespace {

using TableView = std::function<void(const Given&, Rows&)>;

/// A breadth-first search of some edges. Vertices go by their places among all that the edges or the root name.
class Walk {
 public:
  Walk(std::span<const Row> edges, std::optional<Int> root) : edges_(edges) {
    if (root) names.push_back(*root);
    for (const Row edge : edges) names.insert(names.end(), edge.begin(), edge.end());
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    depths.assign(names.size(), -1);
    parents.assign(names.size(), 0);
    if (root) visit_from(place_of(*root));
  }

  void visit_from(std::size_t root) {
    depths[root] = 0;
    order = {root};
    for (std::size_t next = 0; next < order.size(); ++next) {
      const std::size_t from = order[next];
      for (const Row edge : edges_) {
        if (edge[0] != names[from] && edge[1] != names[from]) continue;
        const std::size_t to = place_of(edge[0] == names[from] ? edge[1] : edge[0]);
        if (depths[to] >= 0) continue;
        depths[to] = depths[from] + 1;
        parents[to] = from;
        order.push_back(to);
      }
    }
  }

  /// Each vertex starts with `start`, and then takes in the value of each child.
  List folded(Int start, Int (*step)(Int, Int)) const {
    List values(names.size(), start);
    for (std::size_t i = order.size(); i-- > 1;)
      values[parents[order[i]]] = step(values[parents[order[i]]], values[order[i]]);
    return values;
  }

  void add_those_reached(const List& values, Rows& out) const {
    for (std::size_t vertex = 0; vertex < names.size(); ++vertex) {
      if (depths[vertex] >= 0) out.add(values[vertex]);
    }
  }

  List names;
  List depths;  // -1 if it is not reached
  std::vector<std::size_t> parents;
  std::vector<std::size_t> order;  // of the last visit

 private:
  std::size_t place_of(Int name) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(names, name) - names.begin());
  }

  std::span<const Row> edges_;
};

void add_components(const Given& given, Rows& out) {
  Walk walk(given.table, std::nullopt);
  for (std::size_t vertex = 0; vertex < walk.names.size(); ++vertex) {
    if (walk.depths[vertex] >= 0) continue;
    walk.visit_from(vertex);
    std::ranges::sort(walk.order);
    for (const std::size_t member : walk.order) out.add(walk.names[member]);
    out.end_row();
  }
}

/// The distances from a vertex that is as far as any from the root. In a tree, the greatest is its diameter.
void add_distances_from_afar(const Given& given, Rows& out) {
  const Walk near(given.table, given.operand);
  const auto farthest = static_cast<std::size_t>(std::ranges::max_element(near.depths) - near.depths.begin());
  const Walk far(given.table, near.names[farthest]);
  far.add_those_reached(far.depths, out);
}

/// With `step` 1 the row and the column have a fixed sum, and with -1 a fixed difference.
void add_diagonals(const Given& given, Int step, Rows& out) {
  if (given.table.empty()) return out.add(kUndefined);
  const Int rows = std::ssize(given.table);
  for (Int line = 0; line < rows + std::ssize(given.table[0]) - 1; ++line) {
    for (Int row = 0; row < rows; ++row) {
      const Row cells = given.table[static_cast<std::size_t>(row)];
      const Int column = step > 0 ? line - row : line - (rows - 1 - row);
      if (column >= 0 && column < std::ssize(cells)) out.add(cells[static_cast<std::size_t>(column)]);
    }
    out.end_row();
  }
}

}  // namespace

void add_table_productions(std::vector<Production>& all) {
  const auto add = [&](const char* name, int cost, Rank gives, unsigned traits, std::string pattern, TableView apply) {
    return &all.emplace_back(Production{name, cost, Rank::Table, gives, Production::Operand::None, traits,
                                        std::move(pattern), Level::Atom, std::move(apply)});
  };
  constexpr unsigned kCells = Production::kKeepsItems;
  add("rows", 1, Rank::Number, Production::kOnTuples, "len({0})",
      [](const Given& given, Rows& out) { out.add(std::ssize(given.table)); });
  add("width", 1, Rank::Number, 0, "len({0}[0])",
      [](const Given& given, Rows& out) { out.add(given.table.empty() ? kUndefined : std::ssize(given.table[0])); });
  add("cells", 1, Rank::List, kCells | Production::kOnTuples | Production::kGivesABag,
      "[$v for $r in {0} for $v in $r]", [](const Given& given, Rows& out) {
        for (const Row row : given.table) out.add(row);
      });
  add("columns", 1, Rank::Table, kCells, "[list($r) for $r in zip(*{0})]", [](const Given& given, Rows& out) {
    if (given.table.empty()) return;
    for (std::size_t column = 0; column < std::ranges::min(given.table, {}, &Row::size).size(); ++column) {
      for (const Row row : given.table) out.add(row[column]);
      out.end_row();
    }
  });
  for (const Int step : {1, -1}) {
    const std::string column = step > 0 ? "$u - $r" : "$u + $r + 1 - len({0})";
    add("diagonals", 2, Rank::Table, kCells | Production::kOnSources,
        fmt::format("[[{{0}}[$r][{0}] for $r in range(len({{0}})) if 0 <= {0} < len({{0}}[$r])] "
                    "for $u in range(len({{0}}) + len({{0}}[0]) - 1)]",
                    column),
        [step](const Given& given, Rows& out) { add_diagonals(given, step, out); });
  }

  // A graph may be given by one number for each vertex, such as its parent.
  for (const Int first : {0, 1, 2}) {
    add("links", 4, Rank::Table,
        Production::kArithmetic | Production::kGivesEdges | Production::kOnSources | Production::kNotByRow,
        fmt::format("list(enumerate({{0}}, {}))", first),
        [first](const Given& given, Rows& out) {
          for (Int from = first; const Int to : given.list) {
            out.add(List{from++, to});
            out.end_row();
          }
        })
        ->takes = Rank::List;
  }

  constexpr unsigned kGraph = Production::kOnEdges | Production::kOnTuples;
  add("groups", 1, Rank::Table, kGraph, "components({0})", add_components);
  const auto rooted = [&](const char* name, int cost, std::string pattern, TableView apply) {
    add(name, cost, Rank::List, kGraph, std::move(pattern), std::move(apply))->operand = Production::Operand::Vertex;
  };
  rooted("depths", 1, "distances({0}, {1})", [](const Given& given, Rows& out) {
    const Walk walk(given.table, given.operand);
    walk.add_those_reached(walk.depths, out);
  });
  rooted("depths", 1, "distances({0}, farthest({0}, {1}))", add_distances_from_afar);
  const auto fold = [&](const char* name, Int start, const char* step, Int (*apply)(Int, Int)) {
    rooted(name, 2, fmt::format("fold_tree({{0}}, {{1}}, lambda $u, $v: {}, {})", step, start),
           [=](const Given& given, Rows& out) {
             const Walk walk(given.table, given.operand);
             walk.add_those_reached(walk.folded(start, apply), out);
           });
  };
  fold("sizes", 1, "$u + $v", [](Int own, Int child) { return own + child; });
  fold("heights", 0, "max($u, $v + 1)", [](Int own, Int child) { return std::max(own, child + 1); });
  fold("values", 0, "$u ^ ($v + 1)", [](Int own, Int child) { return own ^ (child + 1); });
  fold("bare", 0, "$u + ($v == 0)", [](Int own, Int child) { return own + (child == 0 ? 1 : 0); });
}

}  // namespace zermelo::laws
