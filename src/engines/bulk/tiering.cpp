#include "engines/bulk/tiering.hpp"

namespace zermelo::bulk {
namespace {

constexpr std::size_t kMostAxes = 4;
constexpr unsigned kAxisBits = 15;
constexpr std::int64_t kMostSteps = 1023;
constexpr std::uint64_t kGames = 200;
constexpr int kLongestGame = 1000;
constexpr std::size_t kMostSamples = 40'000;
constexpr std::size_t kMovesForEachSample = 32;
constexpr std::size_t kMostFields = 16;

std::size_t sort_distinct(std::vector<TierId>& tiers) {
  std::vector<TierId> distinct;
  for (const TierId tier : tiers) {
    const auto place = std::ranges::lower_bound(distinct, tier);
    if (place == distinct.end() || *place != tier) distinct.insert(place, tier);
  }
  tiers = std::move(distinct);
  return tiers.size();
}

}  // namespace

inline std::int64_t Tiering::Axis::measure(const zr::Measures* fields, std::size_t count) const {
  if (field >= 0) return sign * (fields[field].*kind);
  std::int64_t result = 0;
  for (std::size_t i = 0; i < count; ++i)
    result = field == kTotal ? result + fields[i].*kind : std::max<std::int64_t>(result, fields[i].*kind);
  return sign * result;
}

inline TierId Tiering::Axis::step(const zr::Measures* fields, std::size_t count) const {
  return static_cast<TierId>(std::clamp<std::int64_t>((measure(fields, count) - origin) >> shift, 0, kMostSteps));
}

Tiering::Tiering(CanonicalGame& canonical, const std::vector<Key>& roots, std::uint64_t numbered, Budget& budget)
    : fields_(canonical.game().field_count()), samples_(budget), parents_(budget), moves_(budget) {
  Buffer<Word> start(budget);
  for (std::uint64_t game = 0; game < kGames && parents_.size() < kMostSamples; ++game) {
    start.clear();
    if (numbered > 0) canonical.append_numbered(mix(game) % numbered, 1, start);
    if (start.empty() && !roots.empty()) start.append(roots[game % roots.size()]);
    if (!start.empty()) play(canonical.game(), KeyView(start.data()).copy(), game);
  }
  words_for_each_ /= static_cast<double>(std::max<std::size_t>(positions_, 1));
  for (const auto kind : {&zr::Measures::cells, &zr::Measures::zeros, &zr::Measures::sum}) {
    for (int field = fields_ > 1 ? Axis::kGreatest : 0; field < static_cast<int>(std::min(fields_, kMostFields));
         ++field)
      add_if_monotone({kind, field});
  }
}

void Tiering::play(Game& game, Key key, std::uint64_t seed) {
  std::vector<KeyView> children;
  const auto sample = [&](KeyView position, std::size_t parent) {
    samples_.resize(samples_.size() + fields_);
    game.measure(position.begin(), 1, samples_.end() - fields_);
    parents_.push_back(static_cast<std::uint32_t>(parent));
  };
  for (int ply = 0; ply < kLongestGame && words_for_each_ < 1e7; ++ply) {
    samples_.budget().poll();
    moves_.clear();
    game.expand(key.data(), 1, moves_);
    ++positions_;
    words_for_each_ += static_cast<double>(moves_.words.size());
    children.clear();
    for (const Edge edge : game.edges(moves_, 0)) {
      for (const KeyView part : edge.parts) children.push_back(part);
    }
    const std::size_t parent = parents_.size();
    sample(key, parent);
    for (std::size_t i = 0; i < children.size(); i += children.size() / kMovesForEachSample + 1)
      sample(children[i], parent);
    if (children.empty()) return;
    key = children[(mix(seed << 32 | parent) >> 16) % children.size()].copy();
  }
  was_cut_short_ = true;
}

void Tiering::add_if_monotone(Axis axis) {
  bool rises = false;
  bool falls = false;
  std::int64_t low = INT64_MAX;
  std::int64_t high = 0;
  for (std::size_t i = 0; i < parents_.size(); ++i) {
    const std::int64_t after = axis.measure(sampled(i), fields_);
    const std::int64_t before = axis.measure(sampled(parents_[i]), fields_);
    rises = rises || after > before;
    falls = falls || after < before;
    low = std::min(low, after);
    high = std::max(high, after);
  }
  if (rises == falls) return;
  if (falls && was_cut_short_) low = 0;
  // Half of the steps are spare, for positions before and after those that were sampled.
  while ((high - low) >> axis.shift > kMostSteps / 2) ++axis.shift;
  axis.sign = falls ? -1 : 1;
  axis.origin = (falls ? -high : low) - (kMostSteps / 4 << axis.shift);
  axis.number = candidates_.size();
  candidates_.push_back(axis);
}

void Tiering::choose(std::size_t most_tiers) {
  axes_.clear();
  std::vector<TierId> tiers(parents_.size());
  const auto inner_moves = [&](const std::vector<TierId>& of) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < of.size(); ++i) count += parents_[i] != i && of[i] == of[parents_[i]] ? 1 : 0;
    return count;
  };
  sampled_tiers_ = {0};
  while (axes_.size() < kMostAxes && inner_moves(tiers) > 0) {
    // The best measure leaves the fewest moves inside tiers, and then makes the most tiers.
    std::pair<std::size_t, std::size_t> best_score{inner_moves(tiers), most_tiers - sampled_tiers_.size()};
    std::optional<Axis> best;
    std::vector<TierId> best_tiers;
    for (Axis axis : candidates_) {
      std::vector<TierId> finer(tiers.size());
      std::vector<TierId> distinct;
      for (bool fits = false; !fits; axis.shift += fits ? 0 : 1) {
        for (std::size_t i = 0; i < tiers.size(); ++i)
          finer[i] = tiers[i] << kAxisBits | axis.step(sampled(i), fields_);
        distinct = finer;
        fits = sort_distinct(distinct) <= most_tiers || !axes_.empty();
      }
      const std::pair score(inner_moves(finer), most_tiers - distinct.size());
      if (distinct.size() > most_tiers || score >= best_score) continue;
      best_score = score;
      best = axis;
      best_tiers = std::move(finer);
    }
    if (!best) break;
    axes_.push_back(*best);
    sampled_tiers_ = tiers = std::move(best_tiers);
    sort_distinct(sampled_tiers_);
  }
  inner_moves_ = static_cast<double>(inner_moves(tiers)) / static_cast<double>(std::max<std::size_t>(positions_, 1));
}

void Tiering::distrust(unsigned axes) {
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    if ((axes >> i & 1) != 0)
      std::erase_if(candidates_, [&](const Axis& axis) { return axis.number == axes_[i].number; });
  }
}

unsigned Tiering::blame(TierId from, TierId to) const {
  unsigned axes = 0;
  for (std::size_t i = axes_.size(); i-- > 0; from >>= kAxisBits, to >>= kAxisBits) {
    axes |= (to & zr::low_bits(kAxisBits)) < (from & zr::low_bits(kAxisBits)) ? 1U << i : 0;
  }
  if (axes_.empty()) throw std::logic_error("a move left the only tier");
  return axes != 0 ? axes : 1U << (axes_.size() - 1);
}

void Tiering::find(Game& game, const Word* keys, std::size_t count, Buffer<zr::Measures>& scratch,
                   TierId* tiers) const {
  std::fill_n(tiers, count, 0);
  if (axes_.empty()) return;
  const std::size_t fields = fields_;
  scratch.resize(count * fields);
  game.measure(keys, count, scratch.data());
  for (const Axis axis : axes_) {
    const zr::Measures* measures = scratch.data();
    for (std::size_t i = 0; i < count; ++i, measures += fields)
      tiers[i] = tiers[i] << kAxisBits | axis.step(measures, fields);
  }
}

std::uint64_t Tiering::signature() const {
  std::uint64_t hash = 0;
  for (const Axis& axis : axes_)
    hash = mix(mix(mix(hash ^ axis.number) ^ axis.shift) ^ static_cast<std::uint64_t>(axis.origin));
  return hash;
}

std::size_t Tiering::tiers_after(TierId tier) const {
  return static_cast<std::size_t>(sampled_tiers_.end() - std::ranges::upper_bound(sampled_tiers_, tier));
}

}  // namespace zermelo::bulk
