#pragma once

#include <cstdint>

namespace zermelo {

/// On what grounds a position may stand for its images under the declared symmetries.
enum class SymmetryUse : std::uint8_t {
  None,
  /// Only a proof. Without one nothing is merged, though a sample is checked so that a slip is reported.
  IfProved,
  /// A proof, or else a check of all that is merged. It is for work whose result shows the classes.
  Checked,
  /// A check of all that is merged, proof or no proof.
  Audited,
  /// The user's word, and a sample.
  Trusted,
};

}  // namespace zermelo
