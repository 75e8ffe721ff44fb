#pragma once

#include <compare>
#include <memory>
#include <string>
#include <vector>

#include "zermelo/values.hpp"

namespace zermelo {

namespace detail {
struct Forms;
}

/// What a position is worth under normal play: a value of combinatorial game theory. It is immutable, outlives the
/// solver that found it, and may be used from any thread.
class ZERMELO_API CanonicalForm {
 public:
  CanonicalForm(std::int64_t integer = 0);
  /// Reads CGSuite's notation, such as "{2|-1/2}" or "^* + 1".
  static CanonicalForm parse(const std::string& text);

  std::string text() const;
  /// 'L' or 'R' if that player wins; 'N' if whoever starts wins, and 'P' if they lose; 'D' if there can be a draw.
  char outcome_class() const;
  /// The same, but with CGSuite's names for the classes with draws: "D", "NHat", "NCheck", "PHat" and "PCheck".
  std::string outcome_name() const;
  bool is_loopy() const;
  /// Each throws unless that side is a stopper.
  CanonicalForm onside() const;
  CanonicalForm offside() const;
  // These two throw unless it is a stopper.
  std::vector<CanonicalForm> left_options() const;
  std::vector<CanonicalForm> right_options() const;
  /// The ordinal sum, with this short game as its base.
  CanonicalForm ordinal_sum(const CanonicalForm& branch) const;

  // These throw for a loopy value.
  std::uint64_t birthday() const;
  // These four are numbers.
  CanonicalForm temperature() const;
  CanonicalForm mean() const;
  CanonicalForm left_stop() const;
  CanonicalForm right_stop() const;
  CanonicalForm reduced() const;
  CanonicalForm cool(const CanonicalForm& t) const;
  CanonicalForm heat(const CanonicalForm& t) const;
  CanonicalForm overheat(const CanonicalForm& s, const CanonicalForm& t) const;
  CanonicalForm norton(const CanonicalForm& unit) const;
  std::vector<CanonicalForm> left_incentives() const;
  std::vector<CanonicalForm> right_incentives() const;
  std::string thermograph_svg() const;

  /// Nothing unless it is atomic.
  std::optional<CanonicalForm> atomic_weight() const;
  /// Such as "*.12"; nothing unless it is an uptimal.
  std::optional<std::string> uptimal() const;

  CanonicalForm operator-() const { return *this * -1; }
  CanonicalForm operator*(std::int64_t times) const;
  friend CanonicalForm operator*(std::int64_t times, const CanonicalForm& g) { return g * times; }
  friend CanonicalForm operator+(const CanonicalForm& g, const CanonicalForm& h) { return g.plus(h); }
  friend CanonicalForm operator-(const CanonicalForm& g, const CanonicalForm& h) { return g.plus(-h); }
  /// Two that are confused with each other are unordered.
  std::partial_ordering operator<=>(const CanonicalForm& other) const;
  bool operator==(const CanonicalForm& other) const { return std::is_eq(*this <=> other); }

 private:
  friend struct detail::Forms;

  CanonicalForm(std::shared_ptr<detail::Forms> forms, std::uint32_t form) : forms_(std::move(forms)), form_(form) {}
  CanonicalForm plus(const CanonicalForm& other) const;

  std::shared_ptr<detail::Forms> forms_;
  std::uint32_t form_;
};

}  // namespace zermelo
