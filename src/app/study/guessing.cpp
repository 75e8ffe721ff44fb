// `main` first runs on the solver's answers. Once a law is needed and found, it starts again with that law written in
// place of its queries, so that the law is compiled with it and costs no call. What the solver had answered is not
// printed twice, and the law must agree with it.
#include "app/study/guessing.hpp"

#include "app/study/main_runner.hpp"
#include "base/judge_input.hpp"
#include "laws/guesser.hpp"
#include "laws/shortcuts.hpp"

namespace zermelo {
namespace {

class GuessingRun {
 public:
  GuessingRun(const OpenedGame& game, const std::string& sweep, const GuessInput& input, const GuessOutput& output,
              Budget& budget)
      : game_(game),
        output_(output),
        is_interactive_(input.is_typed),
        input_(input.read, budget),
        model_(game.program, game.model, budget),
        guesser_(game, model_, sweep) {
    if (is_interactive_) return;
    guesser_.learn_from([this] { return guess::Examples{{input_.whole()}}; });
    guesser_.start_again_with_a_law(true);
  }

  void run() {
    try {
      run_on_short_numbers();
    } catch (const LongNumber&) {
      guesser_.start_again_with_a_law(false);
      if (is_interactive_ || !guesser_.find_every_law() || !run_with_laws_written_in(Use::EvenForLongNumbers)) throw;
    }
    release();
  }

 private:
  using Use = guess::Shortcuts::Use;

  void run_on_short_numbers() {
    try {
      run_from_the_start(model_);
    } catch (const guess::LawIsReady&) {
      guesser_.start_again_with_a_law(false);
      if (!run_with_laws_written_in(Use::Always)) run_from_the_start(model_);
    } catch (Error& error) {
      if (error.kind() == ErrorKind::Limit && error.limit() != Limit::Time && !guesser_.is_refuted())
        guesser_.explain_failure(error);
      throw;
    }
  }

  /// False if it faults, as it may where a law needs more than 64 bits.
  bool run_with_laws_written_in(Use use) {
    OpenedGame game = game_.reopened();
    const guess::Shortcuts shortcuts(*game.program, guesser_.laws_used(), use);
    game.model.shortcuts = shortcuts.by_query();
    compile::Model model(game.program, game.model, model_.budget());
    return unless_refused([&] { run_from_the_start(model); });
  }

  void run_from_the_start(compile::Model& model) {
    text_.clear();
    Oracles oracles(model, game_.solver);
    const auto output = [&](std::string_view text) {
      text_ += text;
      // A later query may yet refute a law, so what follows from one waits for the end, unless a person is waiting.
      if (is_interactive_ || guesser_.laws_used().empty()) release();
    };
    run_main(oracles, input_.reader(), output, &guesser_);
  }

  void release() {
    if (!guesser_.laws_used().empty() && !text_.starts_with(printed_))
      throw guess::false_law(*guesser_.laws_used()[0], "is false at a query that was solved");
    for (; named_ < guesser_.laws_used().size(); ++named_) output_.notice(guesser_.laws_used()[named_]->description());
    const std::string_view fresh = std::string_view(text_).substr(printed_.size());
    output_.print(fresh);
    printed_ += fresh;
  }

  const OpenedGame& game_;
  const GuessOutput& output_;
  bool is_interactive_;
  KeptInput input_;
  compile::Model model_;
  guess::Guesser guesser_;
  std::string text_;  // that this run of `main` has written
  std::string printed_;
  std::size_t named_ = 0;
};

}  // namespace

void run_guessing(const OpenedGame& game, const std::string& sweep, const GuessInput& input, const GuessOutput& output,
                  Budget& budget) {
  GuessingRun(sweep.empty() ? game.lifted() : game, sweep, input, output, budget).run();
}

}  // namespace zermelo
