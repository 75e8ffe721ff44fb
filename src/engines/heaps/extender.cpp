#include "engines/heaps/extender.hpp"

#include <optional>

#include "engines/heaps/speculation.hpp"
#include "engines/heaps/witnesses.hpp"

namespace zermelo::heaps {
namespace {

constexpr std::uint64_t kFewestForSparseSpace = 1024;
constexpr std::uint64_t kHeapsForEachRare = 12;  // with more rare heaps than that, the plain mex is faster
constexpr std::uint32_t kLargestSparseBound = 1 << 16;
constexpr std::uint64_t kShortestRun = 16;
constexpr std::uint64_t kRunWorthPlanes = 2048;
constexpr std::uint64_t kSplitsWorthSharing = 6000;
constexpr std::uint64_t kPlainBlock = 16;  // for each thread

}  // namespace

class Extender::Method {
 public:
  virtual ~Method() = default;
  /// Adds at least one value, and goes no further than `count`.
  virtual void step(std::uint64_t count) = 0;
  /// What a heap costs if that does not grow with it, else 0.
  virtual std::uint64_t steady_work() const = 0;
};

template <class T>
class Extender::MethodFor : public Method {
 public:
  MethodFor(const HeapRule& rule, Values& values, Budget& budget)
      : rule_(rule), values_(values), budget_(budget), workers_(budget), marks_(workers_.count()) {
    for (std::uint64_t heap = 0; heap < values.size(); ++heap)
      bound_ = std::max(bound_, std::bit_ceil(values[heap] + 1));
  }

  void step(std::uint64_t count) override {
    if (rule_.cuts.empty())
      return unsplit_step(std::min(count, values_.size() + 1 + (1 << 16) / (rule_.takes.size() + 1)));
    if (values_.size() >= next_review_) review();
    speculation_ ? sparse_step(std::min(count, values_.size() + run_)) : plain_step(count);
  }

  std::uint64_t steady_work() const override {
    return rule_.cuts.empty() ? 2 * rule_.takes.size() + 20
           : speculation_     ? speculation_->link_count() + 3 * std::uint64_t{bound_} + 100
                              : 0;
  }

 private:
  T* data() const { return values_.data<T>(); }

  std::uint32_t least_unreached(const Options<T>& options, std::uint32_t from, std::size_t worker) {
    marks_[worker].assign(bound_, 0);
    return options.least_unreached(from, bound_, marks_[worker].data());
  }

  /// False if the values had to be widened, which ends this method.
  bool add(std::uint32_t value) {
    const std::uint64_t heap = values_.size();
    values_.push_back(value);
    if (value >= bound_) {
      bound_ *= 2;
      next_review_ = 0;
    } else if (speculation_ && space_.is_rare(heap, value)) {
      speculation_->add_rare_heap(heap, static_cast<T>(value));
      if (speculation_->link_count() > links_at_review_ * 3 / 2 + 50) next_review_ = 0;
    }
    return values_.width() == sizeof(T);
  }

  void unsplit_step(std::uint64_t end) {
    reached_by_.resize(rule_.takes.size() + 2, UINT64_MAX);
    const std::uint64_t longest = rule_.longest();
    for (std::uint64_t heap = values_.size(); heap < end; ++heap) {
      if (heap <= longest && std::ranges::binary_search(rule_.clears, heap)) reached_by_[0] = heap;
      const T* const values = data();
      for (const std::uint64_t taken : rule_.takes) {
        if (taken >= heap) break;
        reached_by_[values[heap - taken]] = heap;
      }
      if (!add(static_cast<std::uint32_t>(
              std::ranges::find_if(reached_by_, [=](std::uint64_t by) { return by != heap; }) - reached_by_.begin())))
        return;
    }
  }

  /// The moves that lead to before a block are searched on all threads. The few that stay in it seldom change the
  /// answer.
  void plain_step(std::uint64_t count) {
    const std::uint64_t first = values_.size();
    if (workers_.count() == 1 || first * rule_.cuts.size() < kSplitsWorthSharing) {
      add(least_unreached({rule_, data(), first}, 0, 0));
      return;
    }
    std::vector<std::uint32_t> least(std::min({count - first, kPlainBlock * workers_.count(), first / 8 + 1}));
    workers_.run(least.size(), [&](std::size_t i, std::size_t worker) {
      least[i] = least_unreached({rule_, data(), first + i, 0, first}, 0, worker);
    });
    for (const std::uint32_t value : least) {
      const std::uint64_t heap = values_.size();
      const bool is_reached = Options<T>{rule_, data(), heap, first}.reach(value);
      if (!add(is_reached ? least_unreached({rule_, data(), heap}, value + 1, 0) : value)) return;
    }
  }

  void review() {
    const std::uint64_t known = values_.size();
    next_review_ = known + known / (speculation_ ? 1 : 4) + 1;
    speculation_.reset();
    witnesses_.reset();
    if (known < kFewestForSparseSpace + 4 * rule_.longest() || bound_ > kLargestSparseBound || bound_ == 1) return;
    space_ = best_space(rule_, values_, bound_);
    std::vector<std::uint64_t> rare;
    for (std::uint64_t heap = 1; heap < known; ++heap) {
      if (space_.is_rare(heap, data()[heap])) rare.push_back(heap);
      if (rare.size() * kHeapsForEachRare > known) return;
    }
    speculation_.emplace(rule_, space_, bound_, budget_);
    for (const std::uint64_t heap : rare) speculation_->add_rare_heap(heap, data()[heap]);
    links_at_review_ = speculation_->link_count();
  }

  std::uint64_t first_wrong_of_few(std::uint64_t first, std::uint64_t end) {
    std::atomic<std::uint64_t> wrong = end;
    workers_.run(end - first, [&](std::size_t i, std::size_t worker) {
      const std::uint64_t heap = first + i;
      if (heap > wrong) return;
      std::vector<std::uint8_t>& marks = marks_[worker];
      marks.resize(bound_);
      for (std::uint32_t value = 0; value < data()[heap]; ++value) marks[value] = space_.is_rare(heap, value) ? 0 : 1;
      if (Options<T>{rule_, data(), heap}.least_unreached(0, data()[heap], marks.data()) < data()[heap])
        lower_to(wrong, heap);
    });
    return wrong;
  }

  /// A wrong guess spoils those after it, so runs are short while rare heaps keep turning up.
  void sparse_step(std::uint64_t end) {
    const std::uint64_t first = values_.size();
    values_.reserve(end);
    const std::uint64_t guessed = speculation_->guess(data(), first, end, workers_);
    const bool is_long = guessed - first >= kRunWorthPlanes;
    if (is_long && !witnesses_) witnesses_.emplace(rule_, space_, bound_, data(), first, budget_);
    const std::uint64_t wrong =
        is_long ? witnesses_->first_wrong(data(), first, guessed, workers_) : first_wrong_of_few(first, guessed);
    values_.set_size(wrong);
    run_ =
        std::clamp(wrong == end ? run_ * 3 / 2 : (wrong - first + run_) / 4, kShortestRun, Witnesses<T>::kLongestRun);
    if (wrong < end) add(least_unreached({rule_, data(), wrong}, 0, 0));
  }

  const HeapRule& rule_;
  Values& values_;
  Budget& budget_;
  Workers workers_;
  std::uint32_t bound_ = 1;  // a power of two above every value
  std::vector<std::vector<std::uint8_t>> marks_;
  std::vector<std::uint64_t> reached_by_;

  std::uint64_t next_review_ = 0;
  std::size_t links_at_review_ = 0;
  SparseSpace space_;
  std::optional<Speculation<T>> speculation_;
  std::optional<Witnesses<T>> witnesses_;
  std::uint64_t run_ = kShortestRun;
};

Extender::Extender(const HeapRule& rule, Values& values, Budget& budget)
    : rule_(rule), values_(values), budget_(budget) {}
Extender::~Extender() = default;

void Extender::extend(std::uint64_t count) {
  while (values_.size() < count) {
    budget_.poll();
    if (!method_ && values_.is_wide()) method_ = std::make_unique<MethodFor<Values::Wide>>(rule_, values_, budget_);
    if (!method_) method_ = std::make_unique<MethodFor<Values::Narrow>>(rule_, values_, budget_);
    const std::uint64_t before = values_.size();
    const std::size_t width = values_.width();
    const double each = work_to(before + 1);
    try {
      method_->step(count);
    } catch (...) {
      method_.reset();  // it may be half way through a change
      throw;
    }
    work_ += each * static_cast<double>(values_.size() - before);
    budget_.advance(values_.size() - before);
    budget_.explain("nim-sequence", values_.size() - before, "heap");
    if (values_.width() != width) method_.reset();
  }
}

double Extender::work_to(std::uint64_t count) const {
  const auto from = static_cast<double>(values_.size());
  const auto to = static_cast<double>(count);
  const std::uint64_t steady = method_ ? method_->steady_work() : 0;
  return (to - from) *
         (steady > 0 ? static_cast<double>(steady) : 200 + (from + to) * static_cast<double>(rule_.cuts.size()) / 2);
}

}  // namespace zermelo::heaps
