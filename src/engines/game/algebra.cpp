#include "engines/game/algebra.hpp"

#include "engines/game/algebras.hpp"

namespace zermelo {
namespace {

template <class Rules>
Algebra::Backup backup_by(const Traits& traits, Budget& /*budget*/) {
  return [annotated = traits.annotated()](std::span<const Word> moves, const Code* children, std::int64_t result) {
    return moves.empty() ? Rules::ended(result) : Rules::fold(moves, children, annotated);
  };
}

/// A file holds 0 for a draw, 2d + 1 for a loss in d moves, and 2d + 2 for a win.
Value stored_outcome(std::uint64_t stored) {
  if (stored == 0) return {Outcome::Draw, -1};
  return {stored % 2 == 0 ? Outcome::Win : Outcome::Lose, static_cast<std::int64_t>((stored - 1) / 2)};
}

constexpr Algebra kOutcomes{.file_id = 0,
                            .survives_cycles = true,
                            .adds_parts = false,
                            .make_backup = backup_by<OutcomeAlgebra>,
                            .stored = [](Code code) -> std::uint64_t {
                              return code == OutcomeAlgebra::kDraw ? 0
                                                                   : 2 * OutcomeAlgebra::distance_of(code) +
                                                                         (code > OutcomeAlgebra::kDraw ? 2 : 1);
                            },
                            .code_of =
                                [](std::uint64_t stored) {
                                  const Value value = stored_outcome(stored);
                                  return OutcomeAlgebra::code_of(value.outcome, *value.distance);
                                },
                            .value_of = stored_outcome};

constexpr Algebra kGrundyValues{.file_id = 1,
                                .survives_cycles = false,
                                .adds_parts = true,
                                .make_backup = [](const Traits& traits, Budget& budget) -> Algebra::Backup {
                                  return [mex = std::make_shared<GrundyAlgebra>(traits.splits, budget),
                                          annotated = traits.annotated()](std::span<const Word> moves,
                                                                          const Code* children, std::int64_t result) {
                                    return moves.empty() ? mex->ended(result) : mex->fold(moves, children, annotated);
                                  };
                                },
                                .stored = [](Code code) { return code; },
                                .code_of = [](std::uint64_t stored) { return stored; },
                                .value_of = GrundyAlgebra::value_of};

constexpr Algebra kMargins{
    .file_id = 2,
    .survives_cycles = false,
    .adds_parts = false,
    .make_backup = backup_by<MarginAlgebra>,
    .stored = [](Code code) -> std::uint64_t { return zr::zigzag(MarginAlgebra::margin_of(code)); },
    .code_of = [](std::uint64_t stored) { return MarginAlgebra::code_of(zr::unzigzag(stored)); },
    .value_of =
        [](std::uint64_t stored) {
          return Value{.outcome = outcome_of_margin(zr::unzigzag(stored)), .margin = zr::unzigzag(stored)};
        }};

}  // namespace

const Algebra* algebra_of(Query query) {
  if (query == Query::Outcome) return &kOutcomes;
  if (query == Query::Grundy) return &kGrundyValues;
  return query == Query::Margin ? &kMargins : nullptr;
}

}  // namespace zermelo
