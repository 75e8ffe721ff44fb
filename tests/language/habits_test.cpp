#include <gmock/gmock.h>

#include "language/program.hpp"
#include "support/program.hpp"

// What Python's habits do to the state, the params and moves. tests/python/habits.py compares the rest with CPython.
namespace zermelo::test {
namespace {

using testing::HasSubstr;

std::string errors_in(const std::string& rules) {
  try {
    lang::read_program("t.game",
                       "param p = [1]\nconst c = [2]\nstate n: int = 5\nstate b: grid[2, 2] of 0..1 = 0\n"
                       "state mine: list of int = []\nstate theirs: list of int = []\n" +
                           rules);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(Habits, AChangeThatPythonWouldShareIsRefused) {
  for (const char* rules : {
           "def put(xs, i):\n xs[i] = 1\n return True\nmove m: require put(b[0], 0)",
           "def add(xs): xs.append(1)\nmove m: add(mine)",
           "def drain(xs):\n t = 0\n while xs: t += xs.pop()\n return t\nmove m: n = drain(mine)",
           "def go(u, seen):\n seen[u] = 1\n for v in 0..1:\n  if not seen[v]: go(v, seen)\nmove m: go(0, b[0])",
           "def hand(): return theirs if turn else mine\nmove m: n = hand().pop()",
           "def least():\n xs = mine\n xs.sort()\n return xs[0]\nlose if least() > 3",
           "def more(k):\n xs = c\n xs.append(k)\n return len(xs)\nmove m: n = more(n)",
           "move m:\n row = b[0]\n if row[0] == 0: row[0] = 1",
           "move m:\n row = b[0]\n row[0] = 1\n b[1] = row",
           "move m:\n for r in 0..1:\n  row = b[r]\n  row[0], row[1] = row[1], row[0]",
           "move m(row in b):\n row[0] = 1\n n -= 1",
           "move m:\n before = b\n b[0][0] = 1\n require b != before",
           "move m:\n theirs = mine\n mine.pop()",
           "move m:\n hand = [mine, theirs][turn]\n n = hand.pop()",
           "move m:\n hand = theirs if turn else mine\n hand.pop()\n if turn: mine = hand\n else: theirs = hand",
           "symmetry:\n rows = b\n rows.reverse()",
           "main:\n xs = [1]\n p = xs\n xs.pop()\n print(outcome())",
       }) {
    EXPECT_THAT(errors_in(rules), testing::AllOf(HasSubstr("in Python"), HasSubstr(".copy()"))) << rules;
  }
}

TEST(Habits, AChangeThatPythonWouldNotShowIsLeftAlone) {
  for (const char* rules : {
           "def put(xs, i):\n xs[i] = 1\n return xs\nmove m: b[1] = put(b[0], 0)",
           "def put(xs):\n xs.append(1)\n return len(xs), xs\nmove m: n, theirs = put(mine)",
           "def put(xs, k):\n xs.append(k)\n return put(xs, k - 1) if k else xs\nmove m: theirs = put(mine, 2)",
           "def drain(xs):\n t = 0\n while xs: t += xs.pop()\n return t\nmove m: n = drain(mine.copy())",
           ("move m(i in 0..1, j in 0..1) if i != j and any(x for x in b[i]):\n p, q = b[i], b[j]\n q[0] = p.pop()\n "
            "b[i], b[j] = p, q"),
           "move m:\n b = [[0] * 2] * 2\n b[0][0] = 1",
           "move m(r in 0..1):\n row = b[r]\n row[0] = 1\n b[r] = row",
           "move m((r, row) in enumerate(b)):\n row[0] = 1\n b[r] = row",
           "move m:\n seen = {0}\n def mark(u): seen.add(u)\n mark(n)\n n = len(seen)",
           ("move m:\n hand = mine if turn == 0 else theirs\n hand.pop()\n if turn == 1: theirs = hand\n else: mine = "
            "hand"),
           "move m:\n mine, theirs = theirs, mine\n mine.pop()",
           "move m:\n hand = mine\n hand.pop()\n mine, theirs = theirs, hand",
           "move m:\n other = b[1 - turn]\n b[turn][0] = 1\n n = other[0]",
           "move m:\n rest = mine\n rest.pop()\n split (n, b, rest, theirs)",
           "move m:\n mine = reversed(theirs)\n n = sum(mine) + sum(mine)",
           "main:\n xs = p\n xs.append(2)\n print(xs)",
       }) {
    EXPECT_EQ(errors_in(rules), "") << rules;
  }
}

TEST(Habits, AMoveThatChangesNothingMustSayPass) {
  for (const char* rules :
       {"move m:\n if n > 0: n -= 1", "move m:\n k = 2\n if n > k: n -= k\n else: return",
        "move m:\n if b[0][0] == 1: return\n b[0][0] = 1", "move m: return", "move m: require n > 0",
        "move m:\n hand = mine.copy()\n hand.pop()", "move m:\n def less(): return n - 1\n k = less()"})
    EXPECT_THAT(errors_in(rules), HasSubstr("is a pass")) << rules;
  for (const char* rules :
       {"move m: pass", "move m:\n if n > 0: n -= 1\n else: pass", "move m:\n n -= 1\n if n == 0: return\n n -= 1",
        "move m(d in 0..1):\n if d == 0: n -= 1\n if d == 1: n -= 2", "move m:\n k = 1\n if n > 3: k = 2\n n -= k",
        "move m(d in 0..1):\n if d == 0: n -= 1\n elif d == 1: n -= 2", "move m: score 1", "move m: k = mine.pop()"})
    EXPECT_EQ(errors_in(rules), "") << rules;
}

TEST(Habits, ALoopsVariableIsNotMistakenForTheNameThatItHides) {
  EXPECT_THAT(errors_in("main:\n for c in 0..1: print(c)\n print(c)"), HasSubstr("the loop on line 8"));
  EXPECT_EQ(errors_in("main:\n for c in c: print(c)\n for c in 0..1: print(c)"), "");
}

TEST(Habits, NoExampleHasAWarning) {
  for (const std::string folder : {"games/", "tests/app/study/contest/"}) {
    for (const std::string& stem : stems_in(folder, ".game"))
      EXPECT_THAT(lang::read_program(stem, contents(source_path(folder + stem + ".game"))).warnings,
                  testing::IsEmpty());
  }
}

}  // namespace
}  // namespace zermelo::test
