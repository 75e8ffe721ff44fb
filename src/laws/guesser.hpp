#pragma once

#include "laws/law_finder.hpp"

namespace zermelo::guess {

/// A position of one part, and the params that it is asked about under.
struct Asked {
  std::vector<Datum> params;
  std::vector<Datum> fields;
  int turn = 0;
};

/// Thrown through `main` when it would do better to start again with the laws that have been found.
struct LawIsReady {};

/// Answers by the solver what that can do in a moment, and the rest by laws.
class Guesser : public Guesses {
 public:
  /// With an empty `sweep`, it makes its own from what is asked. One that is malformed is an error at once.
  Guesser(const OpenedGame& game, compile::Model& model, std::string sweep);

  /// With no sweep, its small cases are like these inputs. It asks for them only when it needs a law.
  void learn_from(std::function<Examples()> examples);
  void start_again_with_a_law(bool wanted) { starts_again_ = wanted; }

  /// Finds a law for each kind of query in `main`, without waiting to be asked. False if one has none.
  bool find_every_law();

  void note_new_params() override;
  void read_params_from(vm::Evaluator& params) override { params_ = &params; }
  std::int64_t ask(Oracle& oracle, Query query, const Position& position) override;
  void for_each_move_that_keeps(Oracle& oracle, const Position& position,
                                const std::function<void(Move, const Edge&)>& visit) override;
  /// The outcome, with the margin in a scoring game.
  Value result(Oracle& oracle, const Position& position);

  /// Visits every move, with its value for the mover. A move's `after` is empty.
  void rate_moves(Oracle& oracle, const Position& position,
                  const std::function<void(Move, const Edge&, const Value&)>& visit);

  /// Whether a law that was found has since proved false, so that none of its answers may be used.
  bool is_refuted() const { return is_refuted_; }
  /// Adds to an error that no law was found, if one was sought.
  void explain_failure(Error& error) const;
  /// Those that have given an answer.
  const std::vector<const FoundLaw*>& laws_used() const { return used_; }

 private:
  struct Searches {
    std::vector<std::unique_ptr<FoundLaw>> laws;
    std::set<std::string> sweeps;  // that have been searched
    bool has_tried_the_examples = false;
    std::optional<Error> failure;
    std::vector<std::pair<Asked, std::int64_t>> unchecked;  // the solver's answers
  };

  std::optional<std::int64_t> solve(Oracle& oracle, Query query, const Position& position, const Allowance& allowance);
  std::optional<std::int64_t> by_law(Query query, const Asked& asked, bool may_search);
  std::optional<std::int64_t> by_law(FoundLaw& found, Query query, const Asked& asked, bool may_extend);
  FoundLaw* search(Query query, const Asked* asked);
  std::unique_ptr<FoundLaw> law_of_the_examples(Query query);
  bool can_build_the_start(const lang::Expr& query);
  void use(const FoundLaw& found);
  void check(FoundLaw& found, Query query, const Asked& asked, std::int64_t truth);
  Error is_false(const FoundLaw& found, const Point& point, const char* how);
  Asked asked_of(const Oracle& oracle, const Position& position) const;

  compile::Model& model_;
  std::string sweep_;
  LawFinder finder_;
  std::function<Examples()> examples_;
  std::optional<std::vector<Constraints>> constraints_;
  std::vector<const lang::Expr*> queries_;  // of `main` and its helpers
  bool expects_a_law_ = false;              // from the cache
  bool starts_again_ = false;
  vm::Evaluator* params_ = nullptr;
  std::map<Query, Searches> searches_;
  std::vector<const FoundLaw*> used_;
  std::uint64_t work_left_;
  int checks_left_;
  bool is_refuted_ = false;
  std::set<std::pair<const FoundLaw*, std::vector<std::string>>> not_extended_;
};

}  // namespace zermelo::guess
