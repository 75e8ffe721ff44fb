#pragma once

#include "analysis/numbers/box.hpp"
#include "analysis/reductions/dead_fields.hpp"
#include "analysis/reductions/lines.hpp"
#include "analysis/reductions/order.hpp"
#include "analysis/reductions/parts.hpp"
#include "analysis/reductions/residues.hpp"
#include "analysis/reductions/windows.hpp"
#include "ir/passes/normalise.hpp"

namespace zermelo::analysis {

/// What the kernels need to solve a game in a flat array.
struct DensePlan {
  /// The rules again, for positions in the box only: with fewer checks, and with Lines.
  ir::Program program;
  Reach reach;
  std::optional<Order> order = {};
  std::vector<Line> lines = {};
  std::vector<ir::Function> unmoves = {};  // only if there is no order
  ir::Function prepare = {};               // runs before any of the rules
};

/// All that is known of a game from its rules alone.
struct Analysis {
  /// The reduced rules. Each position of the game has one here with the same values, or is a sum of such.
  ir::Program program;

  // How to get there, in this order.
  Parts parts = Parts::None;
  std::vector<ir::SplitField> split_fields = {};
  std::vector<Window> windows = {};
  std::vector<Residue> residues = {};
  std::vector<std::size_t> moduli = {};  // for each residue, the index of its constant
  std::vector<DeadField> dead_fields = {};

  std::optional<DensePlan> dense = {};
  /// The helpers that work out the constants.
  std::vector<int> constants = {};
  Findings findings = {};

  bool changes_positions() const {
    return parts != Parts::None || !split_fields.empty() || !windows.empty() || !residues.empty();
  }
  bool is_reduced() const { return changes_positions() || !dead_fields.empty(); }
};

Analysis analyse(ir::Program given, bool has_grundy_values);

/// The analyses that keep every position and move as it is, and so serve every engine.
void speed_up_moves(ir::Program& program, Findings& findings);

}  // namespace zermelo::analysis
