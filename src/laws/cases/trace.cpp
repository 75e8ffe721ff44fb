#include "laws/cases/trace.hpp"

#include <charconv>

#include "base/judge_input.hpp"
#include "base/text.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kStepsToReadAnInput = 1 << 25;
constexpr std::size_t kMostTokens = 1 << 22;

class Tracer : public ProbeListener {
 public:
  Tracer(Trace& trace, std::string_view input, Budget& budget)
      : trace_(trace), input_(reader_of(input), ahead_, budget, [] {}) {}

  std::vector<std::int64_t> numbers(const Reading& reading) override {
    std::vector<std::int64_t> found;
    if (reading.kind == Reading::Kind::LineOfNumbers) {
      const zr::Numbers line = input_.read_line_numbers(false);
      found.assign(line.next, line.end);
    }
    while (reading.kind == Reading::Kind::Numbers && std::ssize(found) < reading.count)
      found.push_back(ahead_.next != ahead_.end ? *ahead_.next++ : next_number());
    start_call(reading, found.size());
    for (const std::int64_t number : found) trace_.tokens.push_back({number});
    return found;
  }

  std::string text(const Reading& reading) override {
    std::string found = reading.kind == Reading::Kind::Word ? input_.read_word() : input_.read_line();
    if (found.empty()) {
      trace_.reach_the_end.insert(site_of(reading));
      return found;
    }
    std::vector<std::string> words = split(found.substr(0, found.find_last_not_of(" \t\r\n") + 1), ' ');
    std::erase(words, "");
    start_call(reading, words.size());
    for (std::string& word : words) {
      // Digits that stand alone on a line may as well be text, and text of digits will pass for a number.
      std::int64_t number = 0;
      const bool is_number = words.size() > 1 &&
                             std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc() &&
                             std::to_string(number) == word;
      trace_.tokens.push_back({is_number ? number : std::ssize(trace_.words), !is_number});
      if (!is_number) trace_.words.push_back(std::move(word));
    }
    return found;
  }

  bool is_at_end() override { return input_.at_end(); }

  void asked(const std::vector<Datum>& /*part*/, const std::map<int, Datum>& /*params*/) override {
    trace_.has_a_query = has_asked = follows_a_query_ = true;
    if (input_.at_end()) throw Probe::Enough{};
  }

  bool has_asked = false;

 private:
  std::int64_t next_number() try { return input_.read_int(); } catch (const LongNumber&) {
    trace_.has_long_numbers = true;
    return INT64_MAX / 4 - std::ssize(trace_.tokens);
  }

  std::uint32_t site_of(const Reading& reading) {
    const auto site = std::ranges::find_if(
        trace_.sites, [&](const Reading& other) { return other.at == reading.at && other.kind == reading.kind; });
    if (site != trace_.sites.end()) return static_cast<std::uint32_t>(site - trace_.sites.begin());
    trace_.sites.push_back(reading);
    return static_cast<std::uint32_t>(trace_.sites.size() - 1);
  }

  void start_call(const Reading& reading, std::size_t count) {
    if (trace_.tokens.size() > kMostTokens) throw Probe::Enough{};
    trace_.calls.push_back({site_of(reading), static_cast<std::uint32_t>(trace_.tokens.size()),
                            static_cast<std::uint32_t>(count), std::exchange(is_first_, false),
                            std::exchange(follows_a_query_, false)});
  }

  Trace& trace_;
  zr::Numbers ahead_{};
  JudgeInput input_;
  bool is_first_ = true;
  bool follows_a_query_ = false;
};

}  // namespace

Trace trace_of(compile::Model& model, const std::vector<std::string_view>& inputs) {
  Trace trace;
  Probe probe(model, lower::Probe::Reads);
  for (const std::string_view input : inputs) {
    Tracer tracer(trace, input, model.budget());
    std::optional<Error> fault = probe.run(tracer, kStepsToReadAnInput);
    if (!tracer.has_asked && !trace.fault) trace.fault = std::move(fault);
  }
  return trace;
}

}  // namespace zermelo::guess
