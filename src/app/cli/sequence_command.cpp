#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/loading.hpp"
#include "app/study/nim_sequence.hpp"
#include "app/study/plot.hpp"
#include "base/platform/atomic_file.hpp"
#include "base/text.hpp"

namespace zermelo::cli {
namespace {

constexpr std::size_t kZerosShown = 16;
constexpr std::uint64_t kValuesShown = 30;
constexpr std::uint64_t kMostPlotted = 1 << 26;

Json report_json(const NimSequence& sequence) {
  const std::optional<heaps::Period>& period = sequence.period();
  const SequenceSummary summary = sequence.summary();
  const bool proved = period && sequence.theorem() != nullptr;
  Json arithmetic;
  if (const auto& found = sequence.arithmetic_period()) {
    arithmetic = {{"period", found->period.period},
                  {"preperiod", sequence.first() + static_cast<std::int64_t>(found->period.preperiod)},
                  {"saltus", found->saltus},
                  {"proved", sequence.theorem() != nullptr}};
  }
  const auto if_any = [&](auto value) { return sequence.count() > 0 ? Json(value) : Json(); };
  return {{"count", sequence.count()},
          {"max", if_any(summary.max)},
          {"max_at", if_any(summary.max_at)},
          {"last", sequence.count() > 0 ? Json(sequence.value(sequence.count() - 1)) : Json()},
          {"period", period ? Json(period->period) : Json()},
          {"preperiod", period ? Json(sequence.first() + static_cast<std::int64_t>(period->preperiod)) : Json()},
          {"proved", proved},
          {"proof", proved ? Json{{"by", sequence.theorem()}, {"values", period->proof_length}} : Json()},
          {"arithmetic_period", arithmetic},
          {"zero_count", summary.zero_count},
          {"zeros", summary.first_zeros},
          {"complete", !sequence.stopped}};
}

std::string status_of(const NimSequence& sequence, const heaps::Period& period) {
  if (sequence.theorem() == nullptr) return "observed, not proved";
  return fmt::format("proved by {}, from {}", sequence.theorem(), counted(period.proof_length, "value"));
}

std::string text_of(const NimSequence& sequence) {
  if (sequence.count() == 0) return "";
  std::vector<std::uint32_t> values;
  while (values.size() < std::min(sequence.count(), kValuesShown)) values.push_back(sequence.value(values.size()));
  Rows rows{{"Heaps", fmt::format("{}, from {}", with_commas(sequence.count()), sequence.first())},
            {"Values", fmt::format("{}{}", fmt::join(values, " "), values.size() < sequence.count() ? " ..." : "")}};
  if (const std::optional<heaps::Period>& period = sequence.period()) {
    rows.push_back({"Period", bold(with_commas(period->period))});
    rows.push_back({"Preperiod", with_commas(static_cast<std::uint64_t>(sequence.first()) + period->preperiod)});
    rows.push_back({"Status", status_of(sequence, *period)});
  } else if (const auto& found = sequence.arithmetic_period()) {
    rows.push_back({"Period", fmt::format("{}, arithmetic, with saltus {}", bold(with_commas(found->period.period)),
                                          with_commas(found->saltus))});
    rows.push_back({"Preperiod", with_commas(static_cast<std::uint64_t>(sequence.first()) + found->period.preperiod)});
    rows.push_back({"Status", status_of(sequence, found->period)});
  } else {
    rows.push_back({"Period", "none found"});
  }
  const SequenceSummary summary = sequence.summary();
  rows.push_back({"Largest", fmt::format("{}, first at heap {}", summary.max, summary.max_at)});
  const std::span zeros(summary.first_zeros.data(), std::min(summary.first_zeros.size(), kZerosShown));
  rows.push_back(
      {"Zeros",
       zeros.empty()
           ? "none"
           : fmt::format("{}: {}{}", with_commas(summary.zero_count), fmt::join(zeros, ", "),
                         zeros.size() < summary.zero_count ? fmt::format(", ..., {}", summary.last_zero) : "")});
  return aligned(rows);
}

}  // namespace

int sequence_command(const Arguments& arguments, Budget& budget) {
  const OpenedGame opened = open_game(arguments, budget);
  compile::Model model(opened.program, opened.model, budget);
  const bool streams = arguments.values || !arguments.format.empty();
  SequenceOptions options{arguments.count, arguments.checkpoint};
  std::string pending;
  bool started = false;
  if (streams) {
    options.on_value = [&](std::int64_t heap, std::uint32_t value) {
      const char* before = std::exchange(started, true) ? "," : "{\"values\":[";
      pending += arguments.json                ? before + std::to_string(value)
                 : arguments.format == "bfile" ? fmt::format("{} {}\n", heap, value)
                                               : std::to_string(value) + "\n";
    };
    options.on_pause = [&] { print(std::exchange(pending, "")); };
  }
  const NimSequence sequence(model, opened.solver, options);
  if (arguments.json) {
    const std::string report = dump(with_trust(report_json(sequence), opened));
    print((started ? "]," + report.substr(1) : report) + "\n");
  } else if (!streams) {
    print(text_of(sequence));
  }
  if (!arguments.plot.empty() && sequence.count() > 0) {
    const std::uint64_t count =
        sequence.theorem() == nullptr || !sequence.period()
            ? sequence.count()
            : std::min(sequence.count(), std::max(kMostPlotted, sequence.period()->proof_length));
    save_file(arguments.plot, svg_of(Scatter{arguments.game, "heap", Query::Grundy, count, [&](std::uint64_t index) {
                                               return std::pair(sequence.first() + static_cast<std::int64_t>(index),
                                                                std::int64_t{sequence.value(index)});
                                             }}));
  }
  if (sequence.stopped) throw Error(*sequence.stopped);
  return 0;
}

}  // namespace zermelo::cli
