#pragma once

#include "app/cli/arguments.hpp"
#include "engines/bulk/cluster.hpp"

// Each returns the exit code, or throws an Error.
namespace zermelo::cli {

int solve_command(const Arguments& arguments, Budget& budget);
int run_command(const Arguments& arguments, Budget& budget);
int export_command(const Arguments& arguments, Budget& budget);
int table_command(const Arguments& arguments, Budget& budget);
int check_command(const Arguments& arguments, Budget& budget);
int pattern_command(const Arguments& arguments, Budget& budget);
int prove_command(const Arguments& arguments, Budget& budget);
int stress_command(const Arguments& arguments, Budget& budget);
int sequence_command(const Arguments& arguments, Budget& budget);
int calc_command(const Arguments& arguments, Budget& budget);
int quotient_command(const Arguments& arguments, Budget& budget);
int build_command(const Arguments& arguments, Budget& budget);
/// The same, as one of several processes. Only the first prints.
int build_with(bulk::Cluster& cluster, const Arguments& arguments, Budget& budget);
int verify_command(const Arguments& arguments, Budget& budget);
int play_command(const Arguments& arguments, Budget& budget);
int explore_command(const Arguments& arguments, Budget& budget);
int games_command(const Arguments& arguments, Budget& budget);

}  // namespace zermelo::cli
