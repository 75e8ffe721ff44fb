// Each move, and each alternative of an ending, ties some cells together. A symmetry must map those ties onto
// themselves, so it is sought as an automorphism of their hypergraph, by McKay's individualisation and refinement:
// cells are coloured by their ties until nothing changes, and then one cell is told from its like, on both sides of the
// map.
#include "analysis/circuits/automorphisms.hpp"

#include "base/sorting.hpp"
#include "ir/keys/key.hpp"

namespace zermelo::symbolic {
namespace {

constexpr std::uint64_t kWorkToRefine = 1 << 25;
constexpr int kMostSuggestions = 32;

using Colours = std::vector<std::uint64_t>;  // by cell

struct Tie {
  std::uint64_t kind = 0;
  std::map<std::uint32_t, std::uint64_t> roles = {};  // by cell
};

std::uint64_t mixed(std::uint64_t a, std::uint64_t b) { return mix(mix(a + 1) ^ b) ^ mix(b) >> 29; }

class AutomorphismSearch {
 public:
  AutomorphismSearch(const Bitboards& rules, Budget& budget,
                     const std::function<bool(const Bitboards::Permutation&)>& take)
      : rules_(rules), budget_(budget), take_(take) {
    for (std::uint64_t player = 0; const Bitboards::Turn& turn : rules.turns) {
      for (const Bitboards::Move& move : turn.moves) add_tie(move, player);
      ++player;
    }
    for (const Bitboards::Formula& formula : rules.formulas) {
      for (const Cube& cube : formula.cubes) add_roles(cube, 1, ties_.emplace_back());
    }
  }

  void run() {
    Colours colours;
    for (const Bitboards::Cell& cell : rules_.cells)
      colours.push_back(mixed(static_cast<std::uint64_t>(cell.low), static_cast<std::uint64_t>(cell.high)));
    colours = refined(std::move(colours));
    while (const std::optional<std::uint32_t> cell = first_with_a_twin(colours)) {
      const Colours fixed = told_apart(colours, *cell);
      images_.clear();
      for (std::uint32_t other = *cell + 1; other < colours.size() && can_go_on(); ++other) {
        if (colours[other] == colours[*cell] && !is_in_orbit(*cell, other)) match(fixed, told_apart(colours, other));
      }
      if (!can_go_on()) return;
      colours = fixed;
    }
  }

 private:
  bool can_go_on() const { return work_ < kWorkToRefine && suggestions_ < kMostSuggestions; }

  void add_roles(const Cube& cube, std::uint64_t role, Tie& tie) const {
    for (const Literal literal : cube) tie.roles[rules_.bits[literal / 2].cell] |= role;
  }

  /// The cubes of a cover depend on the order of the cells, so only which cells they read is looked at.
  void add_tie(const Bitboards::Move& move, std::uint64_t player) {
    Tie& tie =
        ties_.emplace_back(Tie{mixed(2 * player + (move.again != 0 ? 2 : 1), static_cast<std::uint64_t>(move.points))});
    for (const Cube& cube : move.guard) add_roles(cube, 1, tie);
    for (const auto& [cube, bits] : move.flips) {
      add_roles(cube, 1, tie);
      for (const std::uint32_t bit : bits) tie.roles[rules_.bits[bit].cell] |= 2;
    }
  }

  static std::size_t count_of(Colours colours) {
    sort_distinct(colours);
    return colours.size();
  }

  Colours refined(Colours colours) {
    for (std::size_t before = 0; before < count_of(colours);) {
      budget_.poll();
      before = count_of(colours);
      Colours next = colours;
      for (const Tie& tie : ties_) {
        std::uint64_t whole = tie.kind;
        for (const auto& [cell, role] : tie.roles) whole += mixed(colours[cell], role);
        for (const auto& [cell, role] : tie.roles) next[cell] += mixed(whole, role);
        work_ += 1 + tie.roles.size();
      }
      colours = std::move(next);
    }
    return colours;
  }

  Colours told_apart(Colours colours, std::uint32_t cell) {
    colours[cell] = mixed(colours[cell], 0);
    return refined(std::move(colours));
  }

  static std::optional<std::uint32_t> first_with_a_twin(const Colours& colours) {
    for (std::uint32_t cell = 0; cell < colours.size(); ++cell) {
      if (std::ranges::count(colours, colours[cell]) > 1) return cell;
    }
    return std::nullopt;
  }

  bool is_in_orbit(std::uint32_t cell, std::uint32_t other) const {
    std::vector orbit{cell};
    for (std::size_t done = 0; done < orbit.size(); ++done) {
      for (const std::vector<std::uint32_t>& images : images_) {
        if (std::ranges::count(orbit, images[orbit[done]]) == 0) orbit.push_back(images[orbit[done]]);
      }
    }
    return std::ranges::count(orbit, other) > 0;
  }

  /// Suggests the first map from one colouring to the other, and says whether there was one. It leaves cells where they
  /// are if it can, since simple maps generate small groups, and a large one is not taken.
  bool match(const Colours& from, const Colours& to) {
    if (!can_go_on() || !std::ranges::is_permutation(from, to)) return false;
    const std::optional<std::uint32_t> cell = first_with_a_twin(from);
    if (!cell) {
      suggest(from, to);
      return true;
    }
    const Colours fixed = told_apart(from, *cell);
    for (std::uint32_t step = 0; step < to.size(); ++step) {
      const auto other = static_cast<std::uint32_t>((*cell + step) % to.size());
      if (to[other] == from[*cell] && match(fixed, told_apart(to, other))) return true;
    }
    return false;
  }

  void suggest(const Colours& from, const Colours& to) {
    std::vector<std::uint32_t> images;
    for (const std::uint64_t colour : from)
      images.push_back(static_cast<std::uint32_t>(std::ranges::find(to, colour) - to.begin()));
    Bitboards::Permutation targets;
    for (const Bitboards::Bit& bit : rules_.bits) {
      if (rules_.cells[images[bit.cell]].bits != rules_.cells[bit.cell].bits) return;
      targets.push_back(rules_.cells[images[bit.cell]].first_bit + bit.plane);
    }
    ++suggestions_;
    if (take_(targets)) images_.push_back(std::move(images));
  }

  const Bitboards& rules_;
  Budget& budget_;
  const std::function<bool(const Bitboards::Permutation&)>& take_;
  std::vector<Tie> ties_;
  std::vector<std::vector<std::uint32_t>> images_;  // of the cells, under each map that was taken at this level
  std::uint64_t work_ = 0;
  int suggestions_ = 0;
};

}  // namespace

void suggest_symmetries(const Bitboards& rules, Budget& budget,
                        const std::function<bool(const Bitboards::Permutation&)>& take) {
  AutomorphismSearch(rules, budget, take).run();
}

}  // namespace zermelo::symbolic
