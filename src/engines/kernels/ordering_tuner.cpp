#include "engines/kernels/ordering_tuner.hpp"

#include <cmath>

namespace zermelo::kernel {
namespace {

using Feature = zr::Ordering::Feature;

constexpr std::uint64_t kFirstTuning = 1 << 15;
constexpr std::uint64_t kLastTuning = 1 << 28;
constexpr std::size_t kSamples = 48;
constexpr std::uint64_t kWidestRatio = 4;  // luck decides so much of one search that no more than this is believed

/// Whether the challenger clearly takes less. It is dropped as soon as that looks unlikely.
bool beats(const std::vector<std::uint64_t>& champion, std::vector<std::uint64_t>& challenger,
           const std::function<std::uint64_t(std::size_t)>& work_for) {
  constexpr std::size_t kFewestSamples = 6;
  const double widest = std::log(kWidestRatio);
  double loss = 0;
  double squares = 0;
  for (std::size_t i = 0; i < champion.size(); ++i) {
    challenger.push_back(work_for(i));
    const double ratio = static_cast<double>(challenger[i]) / static_cast<double>(champion[i]);
    const double step = std::clamp(std::log(ratio), -widest, widest);
    loss += step;
    squares += step * step;
    // From one standard error behind at the start, to one and a half ahead at the end.
    const double allowed = 1 - 2.5 * static_cast<double>(i + 1) / static_cast<double>(champion.size());
    if (i + 1 >= kFewestSamples && loss >= allowed * std::sqrt(squares)) return false;
  }
  return champion.size() >= kFewestSamples;
}

}  // namespace

OrderingTuner::OrderingTuner(const Traits& traits, bool is_about_mobility) : due_at_(kFirstTuning) {
  ordering_.weights[Feature::kPoints] = 16;
  ordering_.weights[Feature::kAgain] = 64;
  ordering_.weights[Feature::kHistory] = 1;
  ordering_.weights[Feature::kChanges] = traits.scoring ? 0 : 4;  // a capture changes more than a step
  ordering_.weights[Feature::kReplies] = is_about_mobility ? 8 : 0;
  for (const auto& [number, history] : {std::pair{2, 0}, {-2, 0}, {0, 1}, {0, 16}, {16, 0}, {-16, 0}})
    changes_.push_back({{Feature::kNumber, number}, {Feature::kHistory, history}});
  const auto add = [&](Feature feature, std::initializer_list<int> weights) {
    for (const int weight : weights) changes_.push_back({{feature, weight}});
  };
  add(Feature::kReplies, {0, 8, 64});
  add(Feature::kChanges, {0, -4, 4});
  add(Feature::kBestReply, {0, traits.scoring ? 8 : 1024});
  if (traits.partizan) add(Feature::kThreats, {0, 32});
  if (traits.partizan && is_about_mobility) add(Feature::kFreedom, {0, 4});
  if (traits.scoring) add(Feature::kPoints, {16, 4, 64});
  if (traits.moves_again) add(Feature::kAgain, {64, 0, 1024});
}

std::uint64_t OrderingTuner::sample_size() const {
  return due_at_ == UINT64_MAX ? UINT64_MAX
                               : static_cast<std::uint64_t>(std::pow(static_cast<double>(due_at_), 0.65) / 24);
}

void OrderingTuner::offer(Sample sample) {
  const std::scoped_lock lock(offering_);
  const std::size_t place = random_() % ++offered_;
  if (samples_.size() < kSamples) return samples_.push_back(std::move(sample));
  if (place < kSamples) samples_[place] = std::move(sample);
}

void OrderingTuner::tune(const Trial& trial) {
  const std::uint64_t most = 128 * sample_size();
  const std::vector<Sample> samples = std::exchange(samples_, {});
  offered_ = 0;
  std::vector<std::uint64_t> works(samples.size());
  std::ranges::transform(samples, works.begin(), [&](const Sample& sample) { return trial(ordering_, sample, most); });
  const zr::Ordering before = ordering_;
  for (const auto& change : changes_) {
    zr::Ordering challenger = ordering_;
    for (const auto& [feature, weight] : change) challenger.weights[feature] = weight;
    const auto work_for = [&](std::size_t i) {
      return trial(challenger, samples[i], std::min(most, kWidestRatio * works[i]));
    };
    std::vector<std::uint64_t> less;
    if (challenger == ordering_ || !beats(works, less, work_for)) continue;
    ordering_ = challenger;
    works = std::move(less);
  }
  due_at_ = due_at_ >= kLastTuning ? UINT64_MAX : (ordering_ == before ? 16 : 4) * due_at_;
}

}  // namespace zermelo::kernel
