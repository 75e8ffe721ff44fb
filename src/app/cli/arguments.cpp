#include "app/cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <utility>

#include "app/cli/terminal.hpp"
#include "base/literal.hpp"
#include "base/text.hpp"

namespace zermelo::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  zermelo solve kayles 7 + 12 + 30          who wins, and how
  zermelo run happy-face < input.txt        a contest problem's answers
  zermelo pattern stupid-game n in 1..20    the law behind the values
  zermelo export mine.game --guess          a program to submit, by that law
  zermelo solve domineering --show value    what a position is worth
  zermelo explore connect                   play it in the browser
  zermelo games nim > mine.game             rules to start from

GAME is a .game file, a .ztb table, a bundled game's name, subtract:1,3,7 or octal:0.77.
Exit codes: 0 answered, 1 a claim or a program is wrong, 2 bad usage, rules or input, 3 a limit was reached.)";

std::uint64_t memory_size(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  std::string unit = CLI::detail::to_lower(end);
  if (unit.ends_with('b')) unit.resize(unit.size() - (unit.ends_with("ib") ? 2 : 1));
  const std::size_t power = unit.empty()       ? 0
                            : unit.size() == 1 ? std::string_view("-kmgt").find(unit[0])
                                               : std::string_view::npos;
  const double bytes = power == std::string_view::npos ? 0 : std::ldexp(number, 10 * static_cast<int>(power));
  if (!(bytes >= 8 << 20)) {
    throw bad_input(
        fmt::format("--memory needs a size of at least 8M, such as 500M or 2G, but got '{}'", abbreviate(text)));
  }
  return static_cast<std::uint64_t>(std::min(bytes, 1e18));
}

double positive_number(const std::string& text, const char* option, const char* wanted, double most, bool whole) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (*end != 0 || !(number > 0 && number <= most) || (whole && number != std::floor(number))) {
    throw bad_input(fmt::format("{} needs {}, but got '{}'", option, wanted, abbreviate(text)));
  }
  return number;
}

/// It may be written 1000000, 1_000_000, 10**6 or 1e6.
std::uint64_t whole_number(const std::string& text, const char* option) {
  try {
    const Datum number = read_literal(text, {}, option);
    if (number.kind() == Datum::Kind::Int && number.number() > 0) return static_cast<std::uint64_t>(number.number());
  } catch (const Error&) {  // the next way of reading it has the better message
  }
  return static_cast<std::uint64_t>(positive_number(text, option, "a positive whole number", 1e18, true));
}

class Parser {
 public:
  Parser(Program program, const std::string& first_word) {
    app_.set_version_flag("--version", "zermelo " ZERMELO_VERSION);
    app_.require_subcommand(0, 1);
    app_.allow_extras();

    if (program == Program::Cluster) {
      app_.name("zermelo-mpi");
      footer_ =
          "Start it as: mpirun -n N zermelo-mpi build GAME -o FILE.ztb\n--threads and --memory are for each rank.";
      add_build_command();
      return;
    }
    // These two are run over and over by scripts, and the other commands' options take time to set up.
    if (first_word != "run") add_solve_command();
    if (first_word != "solve") add_guess(game_command("run", "Run the rules' main on standard input", ""));
    if (first_word != "solve" && first_word != "run") add_other_commands();
  }

  std::optional<Arguments> parse(const std::vector<std::string>& words) {
    // After "--", CLI11 would look for another command.
    const auto options_end = std::ranges::find(words, "--");
    std::vector<std::string> options(words.begin(), options_end);
    take_sweep_of_guess(options);
    try {
      app_.parse(std::vector<std::string>(options.rbegin(), options.rend()));
    } catch (const CLI::CallForHelp&) {
      print(help());
      return std::nullopt;
    } catch (const CLI::CallForVersion& version) {
      print(std::string(version.what()) + "\n");
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      throw bad_input(printable(error.what())).hint("see 'zermelo --help'");
    }
    if (!app_.remaining().empty()) throw unknown_command(app_.remaining()[0]);
    if (app_.get_subcommands().empty()) throw bad_input("no command was given\n\n" + help());
    const CLI::App& chosen = *app_.get_subcommands()[0];
    arguments_.command = chosen.get_name();
    take_words(chosen, {options_end == words.end() ? options_end : options_end + 1, words.end()});
    return arguments_;
  }

 private:
  void add_solve_command() {
    CLI::App& solve = game_command("solve", "Say who wins a position, and how", "[POSITION]");
    solve.add_flag("--moves", arguments_.moves, "List every move with its value");
    solve.add_flag("--weak", arguments_.weak, "Find only the outcome, and one move that keeps it");
    solve.add_flag("--totals", arguments_.totals, "Count the positions that can be reached, by outcome");
    solve.add_flag("--all", arguments_.all, "Count every position of a finite game");
    add_show(solve, "Insist on this value");
    add_word(solve, "--plot", "FILE.svg", "Draw the thermograph of the value", arguments_.plot);
    add_word(solve, "--checkpoint", "FILE", "Keep there what a long search has proved, and resume from it",
             arguments_.checkpoint);
    add_guess(solve);
    add_json(solve);
  }

  void add_other_commands() {
    CLI::App& exporting = game_command("export", "Write the rules' main as one C++ file to submit", "");
    add_guess(exporting);
    add_examples(exporting);
    exporting.add_flag("--unchecked", arguments_.unchecked, "Leave out the checks of arithmetic, indices and types");
    add_word(exporting, "-o,--output", "FILE", "Default: standard output", arguments_.output);
    add_sweep_commands();
    add_stress_command();
    add_sequence_command();
    add_theory_commands();
    add_build_command();
    add_json(game_command("verify", "Check a table's checksums, and every position against its moves", ""));
    add_interactive_commands();
    add_json(command("games", "List the bundled games, or print one's rules", "[NAME]"));
  }

  void add_sweep_commands() {
    CLI::App& table = game_command("table", "Print the values over a range of positions or params", "[SWEEP]");
    add_show(table, "Default: the margin in a scoring game, else the outcome");
    add_word(table, "--only", "VALUE", "List just the points with this value, such as lose", arguments_.only);
    add_word(table, "--format", "text|csv|json", "", arguments_.format)
        ->check(CLI::IsMember({"text", "csv", "json"}).description(""));
    add_word(table, "--plot", "FILE.svg", "Draw a scatter plot or a heat map", arguments_.plot);
    add_examples(table);
    add_json(table);

    CLI::App& check = game_command("check", "Find the first point at which a claim is false", "[SWEEP]");
    add_word(check, "--claim", "EXPR", "Such as 'grundy == n % 3'", arguments_.claim);
    add_show(check, "Give this value of a counterexample");
    add_examples(check);
    add_json(check);

    CLI::App& pattern = game_command("pattern", "Search for a formula that gives the values", "[SWEEP]");
    add_show(pattern, "Default: the margin in a scoring game, else the outcome");
    add_examples(pattern);
    add_json(pattern);

    CLI::App& prove = game_command("prove", "Prove a claim over a sweep of any size", "DOMAIN");
    add_word(prove, "--claim", "EXPR", "Such as 'grundy == n % 3'", arguments_.claim);
    add_word(prove, "--smt", "FILE", "Keep the obligations there, in SMT-LIB", arguments_.smt);
    add_json(prove);
  }

  void add_sequence_command() {
    CLI::App& sequence = game_command("sequence", "Find a heap game's nim-values and their period", "");
    add_text(sequence, "--count", "N", "Stop after N heaps",
             [this](const std::string& text) { arguments_.count = whole_number(text, "--count"); });
    sequence.add_flag("--values", arguments_.values, "Print the values instead, one a line");
    add_word(sequence, "--format", "lines|bfile", "For --values; bfile is the OEIS's", arguments_.format)
        ->check(CLI::IsMember({"lines", "bfile"}).description(""));
    add_word(sequence, "--plot", "FILE.svg", "Draw the values", arguments_.plot);
    add_word(sequence, "--checkpoint", "FILE", "Keep the values there, and resume from it", arguments_.checkpoint);
    add_json(sequence);
  }

  void add_theory_commands() {
    CLI::App& calc = command("calc", "Add and compare values and positions, such as '{2|0} + kayles(7)'", "EXPR");
    calc.add_flag("--moves", arguments_.moves, "List each player's winning moves");
    add_word(calc, "--plot", "FILE.svg", "Draw the thermograph", arguments_.plot);
    add_solving_options(calc);
    add_json(calc);
    CLI::App& quotient = game_command("quotient", "Find the misère quotient of an impartial game", "[POSITION]");
    quotient.get_option("--heaps")->description("Up to this heap; default: until it is proved complete");
    add_json(quotient);
  }

  void add_build_command() {
    CLI::App& build = game_command("build", "Solve every position and keep the values in a table", "[POSITION]");
    add_word(build, "-o,--output", "FILE.ztb", "Where to put the table", arguments_.output);
    build.add_flag("--all", arguments_.all, "Every position of a finite game, reachable or not");
    build.add_flag("--totals", arguments_.totals)->group("");  // they are always given
    add_json(build);
  }

  void add_interactive_commands() {
    CLI::App& play = game_command("play", "Play against the solver in the terminal", "[POSITION]");
    add_text(play, "--side", "first|second|both", "The side that you play; default: first",
             [this](const std::string& text) {
               arguments_.sides = text == "first" ? Sides::First : text == "second" ? Sides::Second : Sides::Both;
             })
        ->check(CLI::IsMember({"first", "second", "both"}).description(""));
    CLI::App& explore = game_command("explore", "Play, chart and edit a game in the browser", "[POSITION]");
    usages_["explore"] = "[GAME [POSITION]]";
    add_text(explore, "--port", "N", "Default: any that is free", [this](const std::string& text) {
      arguments_.port =
          text == "0"
              ? 0
              : static_cast<int>(positive_number(text, "--port", "a whole number from 0 to 65535", 65535, true));
    });
    explore.add_flag("--no-browser", arguments_.no_browser, "Only print the address");
    explore.get_option("--time-limit")->description("For each answer; default: 120");
    explore.preparse_callback([this](std::size_t) { arguments_.limits.seconds = 120; });
  }

  void add_stress_command() {
    CLI::App& stress = game_command("stress", "Compare a program with the rules' main on many inputs", "");
    StressOptions& options = arguments_.stress;
    add_word(stress, "--program", "CMD", "The program to test", options.program);
    add_word(stress, "--gen", "CMD", "Prints an input, given a seed as its argument", options.generator);
    add_word(stress, "--inputs", "DIR", "Take the inputs from files instead", options.inputs);
    add_text(stress, "--runs", "N", "Default: 1000, or as many as take 10 s",
             [&](const std::string& text) { options.runs = whole_number(text, "--runs"); });
    add_text(stress, "--timeout", "SECONDS", "For each run of the program; default: 5", [&](const std::string& text) {
      options.seconds = positive_number(text, "--timeout", "a positive number of seconds", 1e9, false);
    });
    add_word(stress, "-o,--output", "FILE", "Where to save a failing input; default: failure.in", arguments_.output);
    add_json(stress);
  }

  /// The manual page and the completions are made from this, so it does not follow CLI11's changes of layout.
  std::string help() const {
    const auto row = [](const std::string& names, const std::string& description) {
      return fmt::format("  {:28}{}{}\n", names, names.size() < 27 ? "" : "\n" + std::string(30, ' '), description);
    };
    const bool is_top = app_.get_subcommands().empty();
    const CLI::App& app = is_top ? app_ : *app_.get_subcommands()[0];
    std::string text = fmt::format(
        "{}\nUsage: {} {}\n\nOptions:\n", app.get_description(), app_.get_name(),
        is_top ? "[OPTIONS] [SUBCOMMAND]" : fmt::format("{} {} [OPTIONS]", app.get_name(), usages_.at(app.get_name())));
    for (const CLI::Option* option : app.get_options()) {
      if (option->get_group().empty()) continue;
      std::string names = "--" + option->get_lnames()[0];
      if (!option->get_snames().empty()) names.insert(0, "-" + option->get_snames()[0] + ",");
      if (!option->get_type_name().empty()) names += " " + option->get_type_name();
      text += row(option->get_expected_max() > 1 ? names + " ..." : names, option->get_description());
    }
    if (!is_top) return text;
    text += "\nSubcommands:\n";
    for (const CLI::App* command : app.get_subcommands({}))
      text += row(command->get_name(), command->get_description());
    return fmt::format("{}\n{}\n", text, footer_);
  }

  CLI::App& command(const char* name, const char* description, const std::string& usage) {
    usages_[name] = usage;
    return *app_.add_subcommand(name, description)->allow_extras();
  }

  static CLI::Option* add_text(CLI::App& command, const char* name, const std::string& kind, const char* description,
                               const std::function<void(const std::string&)>& take) {
    return command.add_option_function<std::string>(name, take, description)->type_name(kind)->take_last();
  }

  static CLI::Option* add_word(CLI::App& command, const char* name, const char* kind, const char* description,
                               std::string& word) {
    return add_text(command, name, kind, description, [&word](const std::string& text) { word = text; });
  }

  CLI::App& game_command(const char* name, const char* description, const std::string& rest) {
    CLI::App& added = command(name, description, rest.empty() ? "GAME" : "GAME " + rest);
    added.add_option("-p,--param", arguments_.params, "Set a param; NAME=@FILE reads the value from a file")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    if (rest == "[POSITION]")
      add_word(added, "--after", "MOVES", "Play these moves first, such as 4453 or 'a1 b2'", arguments_.after);
    added.add_flag("--misere", arguments_.misere, "As if the rules said 'stuck wins'");
    add_solving_options(added);
    return added;
  }

  void add_solving_options(CLI::App& added) {
    added.add_flag("--no-symmetry", arguments_.no_symmetry, "Ignore the rules' symmetries");
    added.add_flag("--trust-symmetry", arguments_.trust_symmetry,
                   "Use symmetries that are not proved, and only sample them");
    added.add_flag("--no-analyses", arguments_.no_analyses, "Solve the rules exactly as they are written");
    added.add_flag("--explain", arguments_.explain, "Say how the game was solved, and what would make it faster");
    add_word(added, "--compile", "auto|always|never",
             "When the rules become native code; default: once the work calls for it", arguments_.compiling)
        ->check(CLI::IsMember({"auto", "always", "never"}).description(""));
    Limits& limits = arguments_.limits;
    add_text(added, "--threads", "N", "Default: all cores", [&](const std::string& text) {
      limits.threads =
          static_cast<unsigned>(positive_number(text, "--threads", "a whole number from 1 to 1024", 1024, true));
    });
    add_text(added, "--memory", "SIZE", "Such as 500M or 2G; default: most of what is free",
             [&](const std::string& text) { limits.memory = memory_size(text); });
    add_text(added, "--time-limit", "SECONDS", "Default: none", [&](const std::string& text) {
      limits.seconds = positive_number(text, "--time-limit", "a positive number of seconds", 1e18, false);
    });
    add_text(added, "--heaps", "N", "In a heap game, how far to go for a large heap",
             [&](const std::string& text) { limits.heaps = whole_number(text, "--heaps"); });
  }

  void add_json(CLI::App& command) { command.add_flag("--json", arguments_.json, "Print one JSON object"); }

  void add_examples(CLI::App& command) {
    command.add_option("--like", arguments_.like, "Take small cases shaped like this input for main; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false)
        ->take_all();
    add_word(command, "--gen", "CMD", "The same, from what CMD prints, given a seed as its argument",
             arguments_.generator);
  }

  void add_guess(CLI::App& command) {
    command
        .add_flag_callback(
            "--guess", [this] { arguments_.guess = arguments_.guess.value_or(""); },
            "Answer what is out of reach by a law that is found from small cases")
        ->type_name("['SWEEP']");
  }

  /// CLI11 would take any word after --guess for its value, even a POSITION.
  void take_sweep_of_guess(std::vector<std::string>& words) {
    const std::string flag = "--guess";
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (word->starts_with(flag + "=")) {
        arguments_.guess = std::exchange(*word, flag).substr(flag.size() + 1);
      } else if (*word == flag && word + 1 != words.end() &&
                 (word[1].empty() || word[1].find(" in") != std::string::npos)) {
        arguments_.guess = word[1];
        words.erase(word + 1);
      } else if (*word == flag && std::find(word, words.end(), "in") != words.end()) {
        throw bad_input("the SWEEP of --guess is one word").hint("put it in quotes: --guess 'n in 1..100'");
      }
    }
  }

  void add_show(CLI::App& command, const char* description) {
    std::vector<std::string> names;
    for (const ValueKind& kind : value_kinds()) names.emplace_back(kind.name);
    add_text(command, "--show", join(names, "|"), description, [this, names](const std::string& text) {
      arguments_.show = query_named(text);
      if (!arguments_.show)
        throw bad_input(fmt::format("--show takes one of {}, but got '{}'", join(names, ", "), abbreviate(text)));
    });
  }

  Error unknown_command(const std::string& word) const {
    std::vector<std::string> names;
    for (const auto& [name, usage] : usages_) names.push_back(name);
    const std::string hint = word.starts_with('-') ? "options come after the command" : suggest(word, names);
    return bad_input(fmt::format("there is no command '{}'", abbreviate(word)))
        .hint(hint.empty() ? "the commands are " + join(names, ", ") : hint);
  }

  /// CLI11 would split "[1, 2]" if these were positional options, so they are what it leaves over.
  void take_words(const CLI::App& command, const std::vector<std::string>& after_options) {
    std::vector<std::string> words = command.remaining();
    const bool is_expression = command.get_name() == "calc";  // which may start with a minus
    for (const std::string& word : words) {
      const bool is_long = word.starts_with("--");
      if (is_expression && !(is_long && word.size() > 3 && std::isalpha(static_cast<unsigned char>(word[3])) != 0 &&
                             word.find('(') == std::string::npos))
        continue;
      if (!is_long && !(word.size() == 2 && word[0] == '-' && std::isalpha(static_cast<unsigned char>(word[1])) != 0))
        continue;
      std::vector<std::string> options;
      for (const CLI::Option* option : command.get_options()) options.push_back(option->get_name());
      const std::string hint = suggest(word.substr(0, word.find('=')), options);
      throw bad_input(fmt::format("'{}' has no option '{}'", command.get_name(), abbreviate(word)))
          .hint(hint.empty() ? fmt::format("see 'zermelo {} --help'", command.get_name()) : hint);
    }
    words.insert(words.end(), after_options.begin(), after_options.end());
    if (is_expression) {
      arguments_.words = join(words, " ");
      if (words.empty()) throw bad_input("no expression was given").note("usage", "zermelo calc '{2|-1/2} + +-1'");
      return;
    }
    const std::string& usage = usages_.at(command.get_name());
    const bool takes_more = usage.find(' ') != std::string::npos;
    if ((words.empty() && !usage.starts_with('[')) || (words.size() > 1 && !takes_more)) {
      throw bad_input(words.empty() ? "no game was given"
                                    : fmt::format("unexpected argument '{}'", abbreviate(words[1])))
          .note("usage", fmt::format("zermelo {} {}", command.get_name(), usage));
    }
    if (words.empty()) return;
    arguments_.game = words[0];
    // An empty word would vanish when they are joined, and the next would take its field.
    if (words.size() > 2) std::ranges::replace(words, std::string(), std::string("\"\""));
    arguments_.words = join({words.begin() + 1, words.end()}, " ");
  }

  CLI::App app_{"Zermelo solves two-player games of perfect information exactly, from their rules.", "zermelo"};
  const char* footer_ = kExamples;
  std::map<std::string, std::string> usages_;
  Arguments arguments_;
};

}  // namespace

std::optional<Arguments> parse_arguments(const std::vector<std::string>& words, Program program) {
  return Parser(program, words.empty() ? "" : words[0]).parse(words);
}

}  // namespace zermelo::cli
