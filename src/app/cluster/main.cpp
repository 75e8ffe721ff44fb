#include <fmt/format.h>

#include <thread>

#include "app/cli/commands.hpp"
#include "app/cli/explaining.hpp"
#include "app/cli/process_shell.hpp"
#include "app/cli/terminal.hpp"
#include "app/cluster/mpi_cluster.hpp"
#include "base/platform/file.hpp"
#include "base/platform/machine.hpp"
#include "base/platform/streams.hpp"
#include "base/text.hpp"

namespace zermelo::cluster {
namespace {

// A rank that has failed waits this long for one that is deep in other work. Later ranks wait longer, so that only one
// speaks.
constexpr double kPatience = 5;
constexpr double kPatienceForEachRank = 0.25;

/// The ranks on one machine share its cores and its memory.
Limits share_of(Limits limits, std::size_t neighbours) {
  const auto ranks = static_cast<unsigned>(neighbours);
  if (limits.threads == 0) limits.threads = std::clamp(std::thread::hardware_concurrency() / ranks, 1U, usable_cores());
  if (limits.memory == 0) limits.memory = default_memory() / ranks;
  return limits;
}

void build(const std::vector<std::string>& words, MpiCluster& cluster) {
  const bool is_first = cluster.process() == 0;
  if (!is_first) discard_standard_output();
  const std::optional<cli::Arguments> arguments = cli::parse_arguments(words, cli::Program::Cluster);
  if (!arguments) return;
  Budget budget(share_of(arguments->limits, cluster.ranks_on_this_machine()));
  if (is_first) budget.on_warning(cli::print_notice);
  const cli::Monitor monitor(budget, is_first);
  cli::explaining(*arguments, budget, [&] { return cli::build_with(cluster, *arguments, budget); });
}

/// Of all the ranks that fail, the first reports, and its exit code is everyone's.
int run(const std::vector<std::string>& words) {
  MpiCluster cluster;
  int code = 0;
  try {
    build(words, cluster);
    cluster.any(false);  // the first rank may yet fail to write the table
    return 0;
  } catch (const MpiCluster::Failed&) {  // another rank has the message
  } catch (const std::exception&) {
    Error error = current_error();
    if (error.kind() == ErrorKind::Limit && cluster.size() > 1)
      error.note("rank", fmt::format("{} of {}", cluster.process(), cluster.size()));
    const bool is_heard = cluster.fail(
        std::chrono::duration<double>(kPatience + kPatienceForEachRank * static_cast<double>(cluster.process())));
    if (!is_heard || cluster.first_failure() == cluster.process()) code = cli::report(error);
    if (!is_heard) MpiCluster::abort(code);
  }
  return static_cast<int>(cluster.max(static_cast<Word>(code)));
}

}  // namespace

}  // namespace zermelo::cluster

int main(int count, char** words) {
  return zermelo::cli::run_guarded([&] { return zermelo::cluster::run({words + 1, words + count}); });
}
