"""Compares Python's habits with CPython: second names, iterators, and loops that change what they run over.

Usage: habits.py ZERMELO SEED COUNT. Each program in habits.txt must give CPython's result, or be refused with the words
that it names. Each of COUNT random programs must do one or the other, and most of those that agree must be accepted.
"""
import random
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import forms

HELPERS = """\
def grow(xs):
    xs.append(7)

def first(rows):
    return rows[0]

def either(test, a, b):
    return a if test else b

def with_nine(xs):
    xs[0] = 9
    return xs

def sum_twice(items):
    return sum(items) + sum(items)
"""
PRELUDE = forms.IMPORTS + "from copy import copy, deepcopy\n" + HELPERS

START = "a, b, g, h, d, n = [1, 2], [3, 4], [[5], [6]], [[7], [8]], {0: [9], 1: [0]}, 0"
LISTS = ["a", "b", "g[<i>]", "h[<i>]", "d[<i>]", "[n, 1]", "<list>[:]", "<list>.copy()", "(<list> + [2])",
         "(<list> if <test> else <list>)", "first(<grid>)", "either(<test>, <list>, <list>)", "max(<grid>)",
         "d.get(<i>, <list>)", "(<list> or <list>)", "min(<grid>, key=len)", "(<list>, n)[0]"]
GRIDS = ["g", "h", "[<list>, <list>]", "<grid>[::-1]", "<grid>.copy()", "sorted(<grid>)", "deepcopy(<grid>)",
         "[row[:] for row in <grid>]", "[row for row in <grid>]", "list(d.values())", "(<rows> + <rows>)",
         "(<rows> + [<list>])"]
PLACES = ["a", "b", "g[<i>]", "h[<i>]", "d[<i>]"]
STEPS = ["<place> = <list>", "<place> = <list>", "<rows> = <grid>", "<place>, <place> = <list>, <list>",
         "<place>.append(n)", "<place>[0] += 1", "<place> += [n]", "<place>.reverse()", "<rows>.reverse()",
         "<list>.append(3)", "grow(<list>)", "<rows>.append(<list>)", "a, b = <grid>[:2]",
         "<rows> += [<list>]", "<place>[:] = <list>", "n += sum(<list>)", "n += 1",
         "if <test>:\n<steps>", "if <test>:\n<steps>\nelse:\n<steps>", "for k in range(2):\n<steps>",
         "for k, a in enumerate(<rows>[:2]):\n    n += a[-1]\n    <rows>[1 - k].append(n)"]
PIECES = {"list": LISTS, "grid": GRIDS, "place": PLACES, "rows": ["g", "h"], "i": ["0", "1", "n % 2", "1 - n % 2"],
          "test": ["n % 2 == 0", "n % 2", "len(a) > 2", "n > 3"]}


def random_body(generator):
    def fill(form, depth):
        def hole(match):
            if match[1] == "steps":
                return textwrap.indent(steps(generator.randint(1, 2), depth + 1), "    ")
            choices = PIECES[match[1]]
            simple = [choice for choice in choices if not re.search("<list>|<grid>", choice)]
            return fill(generator.choice(simple if depth > 1 or generator.random() < 0.4 else choices), depth + 1)

        return re.sub("<([a-z]+)>", hole, form)

    def steps(count, depth):
        choices = [step for step in STEPS if depth < 2 or "<steps>" not in step]
        return "\n".join(fill(generator.choice(choices), depth) for _ in range(count))

    return f"{START}\n{steps(generator.randint(2, 5), 0)}\nreturn n, {', '.join(generator.sample('abghd', 2))}"


def in_python(body):
    scope = {}
    exec(PRELUDE + "def case():\n" + textwrap.indent(body, "    "), scope)
    try:
        return str(scope["case"]())
    except RuntimeError:
        return None


def in_zermelo(zermelo, path, bodies):
    """What each body gives, or the error that refuses it. A run reports only its first errors, so it takes several."""
    results = {}
    while len(results) < len(bodies):
        left = [number for number in range(len(bodies)) if number not in results]
        text, owners = PRELUDE + "state stones: int = 0\n", {}
        for number in left:
            source = f"def case_{number}():\n{textwrap.indent(bodies[number], '    ')}\n"
            source += f"param result_{number} = str(case_{number}())\n"
            owners.update({text.count("\n") + 1 + line: number for line in range(source.count("\n"))})
            text += source
        path.write_text(text + "main:\n" + "".join(f"    print(result_{number})\n" for number in left))
        done = subprocess.run([zermelo, "run", path], capture_output=True, text=True, stdin=subprocess.DEVNULL)
        if done.returncode == 0:
            results.update(zip(left, done.stdout.splitlines(), strict=True))
            break
        errors = re.findall(r"^\S*\.game:(\d+):\d+: (error: .*)", done.stderr, re.MULTILINE)
        refused = {}
        for line, message in errors:
            # An error in a shared helper is put down to the case that gives it an iterator.
            owner = owners.get(int(line), next((n for n in left if "sum_twice(map" in bodies[n]), None))
            refused[owner] = refused.get(owner, "") + message
        assert done.returncode == 2 and refused and None not in refused, done.stderr
        results.update(refused)
    return [results[number] for number in range(len(bodies))]


def main():
    zermelo, seed, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    listed = [block.strip("\n") for block in (Path(__file__).parent / "habits.txt").read_text().split("\n--\n")]
    generator = random.Random(seed)
    drawn = [random_body(generator) for _ in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        results = in_zermelo(zermelo, Path(folder) / "habits.game", listed + drawn)
    failures = 0
    for number, (body, result) in enumerate(zip(listed + drawn, results)):
        expected = in_python(body)
        refusal = re.search("# refused: (.*)", body)
        is_refused = result.startswith("error: ")
        if refusal:
            is_right = is_refused and refusal[1] in result
        else:
            is_right = result == expected or (number >= len(listed) and result.startswith("error: in Python"))
        if not is_right:
            failures += 1
            print(f"{body}\nCPython: {expected}\nZermelo: {result}\n")
    accepted = sum(not result.startswith("error: ") for result in results[len(listed):])
    print(f"{len(listed)} listed programs; {accepted} of {count} random ones are accepted; {failures} are wrong")
    return failures > 0 or accepted < count // 3


if __name__ == "__main__":
    sys.exit(main())
