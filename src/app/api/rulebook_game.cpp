#include "app/api/rulebook_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/runtime/measures.hpp"

namespace zermelo::api {
namespace {

Traits traits_of(const detail::Features& features) {
  const char* no_sums = features.has_endings ? "'ending'" : features.has_final_points ? "'final_points'" : "";
  const char* no_grundy = features.scoring                  ? "it is a scoring game"
                          : features.partizan               ? "it is partizan: its moves depend on the turn"
                          : features.moves_again            ? "its moves have 'again'"
                          : features.stuck != Outcome::Lose ? "a player who is stuck does not lose"
                          : features.has_endings            ? "it has 'ending'"
                                                            : "";
  return {features.partizan, features.scoring, features.moves_again, features.splits, features.stuck,
          no_sums,           no_grundy};
}

}  // namespace

RulebookGame::RulebookGame(std::unique_ptr<detail::Rulebook> rulebook, const detail::Features& features, Budget& budget)
    : rulebook_(std::move(rulebook)), features_(features), traits_(traits_of(features)), budget_(budget) {}

std::unique_ptr<Ruleset> RulebookGame::clone() const {
  return std::make_unique<RulebookGame>(rulebook_->clone(), features_, budget_);
}

void RulebookGame::encode(std::span<const std::int64_t> numbers, int turn, Buffer<Word>& out) const {
  Word bits = 0;
  for (const std::int64_t number : numbers) bits |= zr::zigzag(number);
  const zr::u32 width = zr::width_for(bits);
  BufferSink sink(out);
  zr::Writer writer(sink);
  if (traits_.partizan) writer.put(static_cast<Word>(turn), 1);
  writer.put_size(numbers.size());
  writer.put_width(width);
  for (const std::int64_t number : numbers) writer.put(zr::zigzag(number), width);
  writer.finish();
}

int RulebookGame::decode(KeyView key, detail::Numbers& numbers) const {
  zr::Reader reader(key.begin());
  const auto turn = static_cast<int>(reader.get(traits_.partizan ? 1 : 0));
  numbers.resize(reader.get_size());
  const zr::u32 width = reader.get_width();
  for (std::int64_t& number : numbers) number = zr::unzigzag(reader.get(width));
  return turn;
}

Position RulebookGame::position_of(const detail::NumberedSum& sum) const {
  if (sum.turn != 0 && sum.turn != 1) throw bad_input(fmt::format("turn is 0 or 1, but got {}", sum.turn));
  Position position{{}, traits_.partizan ? sum.turn : 0};
  for (const detail::Numbers& part : sum.parts) {
    Buffer<Word> key(budget_);
    encode(part, position.turn, key);
    position.parts.emplace_back(key.begin(), key.end());
  }
  return position;
}

void RulebookGame::expand(const Word* keys, std::size_t count, Expansion& out) {
  const bool annotated = traits_.annotated();
  for (; count > 0; --count, keys += zr::key_length(*keys)) {
    const int turn = decode(KeyView(keys), position_);
    listing_.clear();
    const std::int64_t result = rulebook_->list_moves(position_.data(), turn, listing_);
    for (const std::int64_t* at = listing_.data(); at != listing_.data() + listing_.size();) {
      const std::size_t opened = annotated ? out.open_edge(at[0]) : 0;
      const bool again = at[1] != 0;
      const std::int64_t parts = at[2];
      at += 3;
      for (std::int64_t part = 0; part < parts; ++part, at += 1 + *at)
        encode({at + 1, static_cast<std::size_t>(*at)}, again ? turn : 1 - turn, out.words);
      if (annotated) out.close_edge(opened, again);
    }
    out.close_node(result);
  }
}

void RulebookGame::measure(const Word* keys, std::size_t count, zr::Measures* measures) {
  for (; count > 0; --count, keys += zr::key_length(*keys), ++measures) {
    decode(KeyView(keys), position_);
    *measures = {};
    for (const std::int64_t number : position_) zr::measure(*measures, number);
  }
}

std::vector<MoveLabel> RulebookGame::labels(KeyView key, std::size_t first, std::size_t count) {
  Expansion moves(budget_);
  expand(key.begin(), 1, moves);
  std::vector<MoveLabel> labels;
  std::size_t index = 0;
  for (EdgeRun edge = edges(moves, 0); !edge.empty() && labels.size() < count; ++edge, ++index) {
    if (index >= first) labels.push_back({index, fmt::format("move {}", index), {}});
  }
  return labels;
}

std::string RulebookGame::describe_part(KeyView key) const {
  detail::Numbers numbers;
  decode(key, numbers);
  return fmt::format("({})", fmt::join(numbers, ", "));
}

void RulebookGame::transform(std::size_t symmetry, KeyView key, Buffer<Word>& out) {
  const int turn = decode(key, position_);
  listing_.clear();
  rulebook_->transform(symmetry, position_.data(), listing_);
  encode(listing_, turn, out);
}

}  // namespace zermelo::api
