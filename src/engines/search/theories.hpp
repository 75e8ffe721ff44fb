#pragma once

#include "engines/cgt/calculator.hpp"
#include "engines/cgt/genus.hpp"
#include "engines/cgt/misere_printing.hpp"
#include "engines/cgt/smith_value.hpp"
#include "engines/game/meter.hpp"
#include "engines/game/ruleset.hpp"
#include "engines/heaps/period.hpp"

namespace zermelo {

class CanonicalEngine;
class LoopyEngine;
class MisereFormEngine;
class MisereHeaps;
class SmithEngine;
class SolvedValues;

/// The engines whose values of parts settle a sum where Grundy values do not. Each is made when it is first asked, and
/// charges the solver's meter.
class Theories {
 public:
  explicit Theories(SolvedValues& values);
  Theories(const Theories&) = delete;
  Theories& operator=(const Theories&) = delete;
  ~Theories();

  cgt::Calculator& calculator();
  /// Of a partizan game.
  cgt::Form form(const Position& position) { return form(position, true); }
  bool has_forms() const { return canonical_ != nullptr; }
  bool has_loopy_forms() const { return loopy_ != nullptr; }
  /// The strong component of a partizan part.
  std::uint32_t component_of(KeyView part);
  cgt::SmithValue smith(const Position& position);
  /// Those of the parts' Smith values, greatest first.
  std::vector<std::uint64_t> smith_ranks(const Position& position);
  bool has_smith_values() const { return smith_ != nullptr; }
  /// By a search of the sum and by the quotient, in turns. It takes no account of the meter.
  cgt::MisereTerms misere_terms(const Position& position);
  /// Unless it `is_whole`, a long one is cut short.
  cgt::MisereValue misere_value(const Position& position, bool is_whole);
  MisereHeaps& misere_heaps();
  /// Of a family's misère quotient, if that is proved complete.
  std::optional<heaps::Period> misere_period() const;

  /// Whether one of them is for this game: it is partizan or misère, or else has met a cycle.
  bool apply(bool has_met_cycle) const;
  Value outcome(const Position& position);
  /// Gives back the memory.
  void forget();

 private:
  struct GenusSearch;

  cgt::Form form(const Position& position, bool may_be_loopy);
  LoopyEngine& loopy();
  Game& metered_parts();

  SolvedValues& values_;
  std::shared_ptr<cgt::Calculator> calculator_;
  std::unique_ptr<CanonicalEngine> canonical_;
  std::unique_ptr<Game> metered_parts_;
  std::unique_ptr<Game> metered_rules_;
  std::unique_ptr<LoopyEngine> loopy_;
  std::unique_ptr<MisereFormEngine> misere_forms_;
  std::unique_ptr<SmithEngine> smith_;
  std::unique_ptr<MisereHeaps> misere_;
  std::unique_ptr<GenusSearch> genus_;
};

}  // namespace zermelo
