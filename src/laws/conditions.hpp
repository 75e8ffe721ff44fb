#pragma once

#include "laws/cases/sweep_runner.hpp"

// The likely invariants of some points, as in Ernst's Daikon: each of a fixed set of conditions is kept if it holds at
// all of them. None bounds a size from above, since that is what a law is for.
namespace zermelo::guess {

/// The conditions, as text, that hold at all of these whole points.
std::vector<std::string> conditions_of(const SweepRunner& runner, const std::vector<Point>& points);

/// Conditions that keep every number and length of such points below `limit`.
std::vector<std::string> conditions_below(const SweepRunner& runner, const std::vector<Point>& points,
                                          std::int64_t limit);

/// Those that no other of them implies, for people to read.
std::vector<std::string> without_implied(std::vector<std::string> conditions);

inline std::string has_its_default(const std::string& name) { return name + " has its default"; }

/// A name that the rules do not have, made from `wanted`.
std::string unused_name(const lang::Program& program, std::string wanted);

/// The items of a collection, or the letters of a text.
std::vector<Datum> members_of(const Datum& value);

/// How the members of a list or a text may lie.
struct Arrangement {
  const char* condition;  // of {0}, with {1} and {2} free
  bool (*holds)(const std::vector<Datum>& members);
};
extern const Arrangement kAscending;
extern const Arrangement kDistinct;
extern const Arrangement kNoEqualNeighbours;

}  // namespace zermelo::guess
