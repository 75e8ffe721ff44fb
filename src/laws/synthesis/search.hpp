#pragma once

#include "laws/synthesis/arithmetic.hpp"
#include "laws/synthesis/hints.hpp"
#include "laws/synthesis/sources.hpp"

namespace zermelo::laws {

constexpr int kMostEffort = 3;

/// A formula that gives every value of a table.
struct Fit {
  Spelling formula;
  int cost = 0;
  std::uint64_t confirmed = 0;  // larger points, which played no part in choosing it
  bool is_recurrence = false;
};

struct Findings {
  std::vector<Fit> laws;  // simplest first
  std::optional<NearMiss> near_miss;
  double work = 0;  // in units of about a second
  /// Features that seem to determine the value, though no formula of them was found.
  std::vector<Spelling> determinants = {};
};

/// A call of one of the rules' helpers.
struct HelperCall {
  Spelling spelling;
  std::function<Int(std::span<const Datum>)> at;
};

struct SearchOptions {
  /// If given, the rules suggest terms and constants, and a formula may ask about other points.
  const Origin* origin = nullptr;
  /// From 1, a glance. Each takes about five times as long as the last, and does not repeat all of it.
  int effort = 1;
  /// Only the table's first rows can count as confirming a law; the others were added because earlier ones failed.
  std::size_t original_rows = SIZE_MAX;
  std::map<std::string, Quotient> quotients = {};
  std::vector<HelperCall> helper_calls = {};
  std::function<bool(const std::string&)> is_taken = {};  // by the rules; the table's names always are
  /// Numbers that may be swapped with no change to the value.
  std::vector<std::pair<std::string, std::string>> interchangeable = {};
};

/// What a formula must cost less than, to be a law of these values.
int cost_of_no_law(const List& values);

/// Fits formulas to the smaller points, and keeps those that the larger points confirm and that are much shorter than
/// the table itself. The work is counted, not timed, so the result is the same on every run.
Findings find_laws(const ValueTable& table, const SearchOptions& options, Budget& budget);

}  // namespace zermelo::laws
