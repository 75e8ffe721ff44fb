#include "engines/model/random_rules.hpp"

#include <fmt/format.h>

#include <regex>

#include "engines/model/random_expressions.hpp"

namespace zermelo::test {
namespace {

struct FieldKind {
  std::string type;
  std::string start;
  std::string repair;  // brings any value into the type, and keeps it small
};

struct FieldSlot {
  std::string name;
  std::string twin_type;
  std::vector<FieldKind> kinds;
};

const std::string kFourDigits = "if len(xs) != 4 or min(xs) < 0 or max(xs) > 3: xs = [u % 4 for u in xs + table][:4]";
const std::vector<FieldSlot> kSlots{
    {"n", "int = 0", {{"int", "5", "n %= 10**12"}, {"-4..11", "3", "n = n % 16 - 4"}, {"0..k", "1", "n %= k + 1"}}},
    {"f", "bool = False", {{"bool", "True", "pass"}}},
    {"s", "str = ''", {{"str", "'aba'", "s = s[:6]"}}},
    {"xs",
     "list of int = []",
     {{"list of int", "[4, -2, 7]", "xs = [u % 999 - 9 for u in xs[:6]]"},
      {"bag of int", "[1, 1, 9]", "xs = [u % 999 for u in xs[:6]]"},
      {"ring of 0..3", "[0, 2, 1]", "xs = [u % 4 for u in xs[:6]]"},
      {"list[4] of 0..3", "[2, 0, 3, 1]", kFourDigits},
      {"bag[4] of 0..3", "[0, 1, 1, 3]", kFourDigits}}},
    {"g",
     "list of list of int = []",
     {{"grid of int", "[[1, 0], [0, 5]]", "g = [[u % 7 for u in row[:3]] for row in g[:3]]"},
      {"grid[2, 3] of 0..2", "[[1, 0, 2], [0, 0, 1]]", "g = [[u % 3 for u in (row * 3)[:3]] for row in (g * 2)[:2]]"},
      {"grid[3, 3] of 0..1", "0", "g = [[u % 2 for u in (row * 3)[:3]] for row in (g * 3)[:3]]"}}},
    {"p", "(int, bool) = (0, False)", {{"(int, bool)", "(2, False)", "p = (p[0] % 99, p[1])"}}},
    {"q", "list of (int, bool) = []", {{"list of (int, bool)", "[(1, True)]", "q = q[:3]"}}}};

constexpr const char* kFields = "n, f, s, xs, g, p, q";
constexpr const char* kOwnCopies = "    xs, g, q = list(xs), [row[:] for row in g], list(q)\n";
constexpr const char* kConsts = "param k = 3\nconst table = [k, 0, 2, 1]\nconst u = 1\nconst v = k - 1\nconst w = -2\n";

std::string replaced(const std::string& text, const char* pattern, const std::string& with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

/// In what it writes, @ is the turn and $ is the fields that a helper reads.
class RulesWriter {
 public:
  explicit RulesWriter(unsigned seed)
      : text_(seed, seed % 3 == 0), scores_(seed % 4 == 1), moves_again_(seed % 5 < 2), splits_(seed % 7 < 3) {
    for (const FieldSlot& slot : kSlots) add_field(slot);
    rules_.twin += "param side = 0\nparam most = 0\nstate unused: int = 0\nmove wait: pass\n";
    add_to_both(kConsts);
    rules_.game += states_;
    add_helpers(seed % 2 == 0);
    const std::string ending = text_.fill("{i} % 9 == 7");
    rules_.game += fmt::format("{} if {}\n", scores_ ? "end" : "lose", ending);
    listing_ = fmt::format("def all_moves():\n    found = []\n    if {}: return found\n", ending);
    for (const char* name : {"first", "second", "third"}) add_move(name);
    rules_.twin += listing_ + "    return found\n";
    const std::string image = body(false);
    rules_.game += "symmetry:\n" + image;
    rules_.twin += fmt::format("def imaged({0}):\n{1}    return ({0})\ndef image(): return imaged({0})\n", kFields,
                               kOwnCopies + image);
  }

  RandomRules rules() const {
    return {replaced(replaced(rules_.game, "@", "turn"), R"(\$)", ""),
            replaced(replaced(rules_.twin, "@", "side"), R"(\$)", std::string(", ") + kFields)};
  }

 private:
  void add_to_both(const std::string& lines) {
    rules_.game += lines;
    rules_.twin += lines;
  }

  void add_field(const FieldSlot& slot) {
    const FieldKind& kind = text_.any_of(slot.kinds);
    states_ += fmt::format("state {}: {} = {}\n", slot.name, kind.type, kind.start);
    rules_.twin += fmt::format("param {}: {}\n", slot.name, slot.twin_type);
    repairs_.push_back(kind.repair);
  }

  void add_helpers(bool partizan) {
    add_to_both(text_.fill("def down(u, v):\n    if u <= 0: return {i}\n    return down(u - 1, {i} % 50) + {i}\n", 2));
    text_.calls.emplace_back("down({i} % 4, {i})");
    text_.sees_fields = true;
    text_.sees_turn = partizan;
    add_to_both(text_.fill("def peek(w$): return {i}\n"));
    text_.calls.emplace_back("peek({i}$)");
  }

  std::string body(bool is_move) {
    text_.sees_locals = true;
    std::string lines = "    v = k - 1; t = u; ys = [w]; word = 'b'; fuel = v + 1\n";
    for (const std::string& line : text_.block("    ", 2))
      lines += (is_move ? line : replaced(line, "require", "t +=")) + "\n";
    if (is_move && scores_) lines += text_.fill("    score {i} % 1000\n");
    if (is_move && moves_again_) lines += text_.fill("    if {b}: again\n");
    for (const std::string& repair : repairs_) {
      if (text_.below(40) != 0) lines += "    " + repair + "\n";
    }
    text_.sees_locals = false;
    return lines;
  }

  void add_move(const std::string& name) {
    // The slices stop a bag's equal values from counting once.
    const std::string outer = text_.fill("({l} + [0])[:2]", 2);
    const std::string inner = text_.fill("0..{i} % 2", 2);
    const std::string condition = text_.fill("{b} or {b}", 2);
    const std::string lines = body(true);
    const std::string whole = fmt::format("({})", kFields);
    const std::string other = replaced(whole, "f,", "not f,");
    const std::string parts =
        !splits_ ? whole : text_.any_of<std::string>({whole, whole + ", " + other, "*[" + other + "][:w]"});
    rules_.game += fmt::format("move {}(u in {}, w in {}) if {}:\n{}", name, outer, inner, condition, lines);
    if (splits_) rules_.game += "    split " + parts + "\n";
    const std::string plain =
        replaced(replaced(replaced(lines, "require (.*)", "if not ($1): return []"), "score", "points ="), "again",
                 "stays = True");
    rules_.twin += fmt::format(
        "def {0}(u, w, {1}):\n    points, stays = 0, False\n{2}    return [('{0}', u, w, points, stays, {3})]\n", name,
        kFields, kOwnCopies + plain, parts[0] == '*' ? parts.substr(1) : "[" + parts + "]");
    rules_.twin += fmt::format(
        "def with_{0}(found):\n    for u in {1}:\n        for w in {2}:\n            if {3}: found += {0}(u, w, {4})\n"
        "            if len(found) == most: return found\n    return found\n",
        name, outer, inner, condition, kFields);
    listing_ += fmt::format("    found = with_{}(found)\n    if len(found) == most: return found\n", name);
  }

  RandomText text_;
  bool scores_;
  bool moves_again_;
  bool splits_;
  RandomRules rules_;
  std::string states_;
  std::string listing_;
  std::vector<std::string> repairs_;
};

}  // namespace

RandomRules random_rules(unsigned seed) { return RulesWriter(seed).rules(); }

}  // namespace zermelo::test
