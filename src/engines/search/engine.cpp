#include "engines/search/engine.hpp"

#include "base/text.hpp"
#include "engines/search/depth_first.hpp"
#include "engines/search/endless.hpp"
#include "engines/search/retrograde.hpp"

namespace zermelo {
namespace {

template <class Algebra>
class AcyclicEngine : public Engine {
 public:
  AcyclicEngine(Game& game, Algebra algebra, Budget& budget)
      : game_(game), solved_(budget), search_(game, std::move(algebra), solved_, budget) {}

  std::optional<Value> solve(KeyView key) override {
    const Code code = search_.solve(key);
    if (code >= kFirstSolved) return search_.algebra().value_of(code);
    if (!search_.cycle().empty()) cycle_ = search_.cycle();
    return std::nullopt;
  }

  std::string cycle_text() const override {
    std::vector<std::string> steps;
    steps.reserve(cycle_.size());
    for (const Key& key : cycle_) steps.push_back(key.empty() ? "..." : abbreviate(game_.describe(key)));
    return join(steps, " -> ");
  }

  bool has_met_cycle() const override { return !cycle_.empty(); }

  void assume(KeyView key, Code code) override { solved_[key] = code; }

  Totals totals() override {
    Totals totals;
    solved_.for_each([&](KeyView, Code code) {
      if (code >= kFirstSolved) tally(totals, search_.algebra().value_of(code));
    });
    return totals;
  }

 protected:
  Game& game() { return game_; }
  KeyMap& solved() { return solved_; }

 private:
  Game& game_;
  KeyMap solved_;
  DepthFirst<Algebra> search_;
  std::vector<Key> cycle_;
};

class OutcomeEngine : public AcyclicEngine<OutcomeAlgebra> {
 public:
  OutcomeEngine(Game& game, Budget& budget) : AcyclicEngine(game, {}, budget), budget_(budget) {}

  std::optional<Value> solve(KeyView key) override {
    if (solved().find(key) < kFirstSolved) solve_all(KeyRun(key.words()));
    return OutcomeAlgebra::value_of(solved().find(key));
  }

  bool solve_all(KeyRun keys) override {
    KeyRun::Cursor key = keys.begin();
    while (!has_cycles_ && key != keys.end()) {
      has_cycles_ = !AcyclicEngine::solve(*key);
      if (!has_cycles_) ++key;
    }
    if (has_cycles_) solve_retrograde(game(), KeyRun({key.at, keys.end()}), solved(), budget_);
    return true;
  }

 private:
  Budget& budget_;
  bool has_cycles_ = false;
};

}  // namespace

bool Engine::solve_all(KeyRun keys) {
  for (const KeyView key : keys) {
    if (!solve(key)) return false;
  }
  return true;
}

std::unique_ptr<Engine> make_engine(Query kind, Game& game, Budget& budget) {
  if (kind == Query::Outcome) return std::make_unique<OutcomeEngine>(game, budget);
  if (game.traits().may_be_endless) return make_endless_engine(game, budget);
  if (kind == Query::Margin) return std::make_unique<AcyclicEngine<MarginAlgebra>>(game, MarginAlgebra(), budget);
  return std::make_unique<AcyclicEngine<GrundyAlgebra>>(game, GrundyAlgebra(game.traits().splits, budget), budget);
}

Error scoring_cycle(const Engine& engine) {
  return bad_input("this scoring game has a cycle, so its points have no total")
      .note("cycle", engine.cycle_text())
      .hint(
          "declare 'endless scores 0' if play that never ends adds no points, or 'endless favours P' if it is best for "
          "player P")
      .hint("or make every move use something up, or add a move counter to the state");
}

}  // namespace zermelo
