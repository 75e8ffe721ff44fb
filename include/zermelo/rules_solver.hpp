#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "zermelo/canonical_form.hpp"
#include "zermelo/options.hpp"

namespace zermelo {

/// What changes a game. A table brings its own, and refuses others.
struct Variant {
  std::map<std::string, std::string> params = {};  ///< Each as a literal of the rules language.
  bool misere = false;
};

struct NamedMove {
  std::string name;   ///< Such as "knock(2, 3)".
  std::string after;  ///< The position that it leads to.
  std::int64_t points = 0;
  bool again = false;
};

struct PositionView {
  std::string text;
  std::vector<std::vector<std::string>> parts;  ///< Each part's fields, as literals.
  int turn = 0;
  std::string drawing;  ///< As `zermelo play` shows it.
};

struct SweptValues {
  std::string of;
  std::vector<std::int64_t> values = {};  ///< In the order of the sweep; an outcome as its Outcome.
};

struct Law {
  std::string of;
  std::string formula;
  std::vector<std::string> domain;  ///< The conditions under which it may be used.
  bool is_proved = false;           ///< Otherwise it is a conjecture.
};

/// Solves a game that is written in the rules language, and keeps what it has solved. Positions are written as on the
/// command line; an empty text is the start. One thread may use it at a time.
class ZERMELO_API RulesSolver {
 public:
  /// `game` is a .game or .ztb file, a bundled game's name, "subtract:1,3,7" or "octal:0.77".
  static RulesSolver open(const std::string& game, const Variant& variant = {}, const Options& options = {});
  static RulesSolver from_text(const std::string& rules, const Variant& variant = {}, const Options& options = {});

  RulesSolver(RulesSolver&& other) noexcept;
  RulesSolver& operator=(RulesSolver&& other) noexcept;
  ~RulesSolver();

  Value value(const std::string& position = "");
  /// Each works out just that, even where `value` would leave it out, or throws to say why there is none.
  Outcome outcome(const std::string& position = "");
  std::int64_t distance(const std::string& position = "");
  std::int64_t margin(const std::string& position = "");
  std::int64_t grundy(const std::string& position = "");
  /// Player 0 is Left. It throws to say why there is none.
  CanonicalForm canonical_form(const std::string& position = "");
  /// Nothing if the game is over.
  std::optional<Choice<NamedMove>> best_move(const std::string& position = "");
  /// Every move, best first.
  std::vector<Choice<NamedMove>> moves(const std::string& position = "");
  /// Those that keep the outcome, or the margin. Their values may hold no more than that.
  std::vector<Choice<NamedMove>> best_moves(const std::string& position = "");
  /// Over the positions that can be reached.
  Totals totals(const std::string& position = "");
  /// The position, after some moves if any are given, as to `--after`.
  PositionView view(const std::string& position = "", const std::string& moves = "");
  /// As the commands `table` and `pattern`, with `shown` for `--show`. It must be the outcome or a number.
  SweptValues sweep(const std::string& sweep, const std::string& shown = "");
  std::vector<Law> laws(const std::string& sweep, const std::string& shown = "");
  /// All that the program would have printed as warnings so far, oldest first. The rules' own are there from the start.
  std::vector<std::string> warnings() const;
  /// From any thread: makes the call that is running throw ErrorKind::Interrupted.
  void cancel();

 private:
  class State;

  explicit RulesSolver(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace zermelo
