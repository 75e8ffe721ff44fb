"""Runs seeded random programs in CPython and in Zermelo (on the VM, compiled and as constants), and compares them.

Usage: differential.py ZERMELO SEED PART PARTS. Every form in forms.py starts one program; a run takes every PARTS-th.
"""
import random
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import forms

FAULT = None
LARGEST = 10 ** 12  # a program that passes through larger numbers might overflow


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.used = []

    def number(self):
        return self.random.choice([-7, -2, -1, 0, 1, 1, 2, 2, 3, 4, 5, 12])

    def numbers(self, most=6):
        return [self.number() for _ in range(self.random.randint(1, most))]

    def text(self, most=7):
        letters = self.random.choice(["ab", "abc ", "aAbB1 -", "0127", " \ta\n", "AB'"])
        return "".join(self.random.choices(letters, k=self.random.randint(0, most)))

    def literal(self, kind):
        pick = self.random.choice
        pairs = list(zip(self.numbers(4), self.numbers()))
        is_empty = self.random.random() < 0.1
        some = f"{self.numbers()}{'[:0]' if is_empty else ''}"
        return {
            "int": f"({self.number()})", "bool": pick(["True", "False"]), "str": repr(self.text()), "list": some,
            "small": f"({pick([-2, -1, 0, 1, 1, 2, 2, 3, 4])})", "letter": repr(pick("aabc")),
            "short": repr(self.text(2) or pick(["a", " ", ""])), "words": repr([self.text(3) for _ in range(3)]),
            "tuple": f"tuple({some})", "pair": repr(pairs[0]), "pairs": repr(pairs), "set": f"set({some})",
            "grid": repr([self.numbers(3) for _ in range(3)]), "cells": f"set({pairs})", "deque": f"deque({some})",
            "dict": repr(dict(zip(self.random.sample("abcd", 3), self.numbers()))), "groups": "defaultdict(list)",
            "counter": f"Counter({self.text()!r})", "key": pick(forms.KEYS), "test": pick(forms.TESTS),
            "spec": "".join(map(pick, [["", "", "<", "*^", ">", "_="], ["", "+", " "], ["", "#"], ["", "0"],
                                       ["", "1", "6"], ["", "d", "b", "o", "x", "X"]])),
        }[kind]

    def variable(self, kind):
        if kind not in self.used:
            self.used.append(kind)
        return forms.VARIABLES[kind]

    def fill(self, form, depth, may_name=True):
        def hole(match):
            kind, choice = match[1], self.random.random()
            nested = [form for form in forms.EXPRESSIONS.get(kind, []) if ":=" not in form and "!>" not in form]
            if match[2] or kind == "groups":
                return self.variable(kind)
            if nested and depth > 0 and choice < 0.25:
                return self.fill(self.random.choice(nested), depth - 1, may_name)
            is_named = may_name and kind in forms.VARIABLES and choice < 0.75
            return self.variable(kind) if is_named else self.literal(kind)

        return re.sub(r"<([a-z]+)(!?)>", hole, form)

    def program(self, name, kind, form):
        """`kind` is None for a statement."""
        self.used = []
        # An argument that is the collection itself would show that CPython does not copy it.
        body = self.fill(form, 1) if kind else self.fill(form, 1, may_name=False)
        results = [forms.SHOWN.get(kind, "{}").format(body)] if kind else []
        lines = [f"{forms.VARIABLES[used]} = {self.literal(used)}" for used in self.used] + ([] if kind else [body])
        results += [forms.SHOWN.get(used, "{}").format(forms.VARIABLES[used]) for used in self.used if not kind]
        lines.append(f"return str(({', '.join(results)},))")
        return f"def {name}():\n" + textwrap.indent("\n".join(lines), "    ") + "\n"


def in_python(name, source):
    scope = {}
    exec(compile(forms.IMPORTS + forms.HELPERS + source, name, "exec"), scope)
    try:
        return scope[name]()
    except (ArithmeticError, LookupError, ValueError, StopIteration):
        return FAULT
    except TypeError as error:
        if not re.search("format|empty iterable|expected a character", str(error)):
            raise
        return FAULT


def programs(seed, part, parts):
    """For each form, a program that gives a value, and one that fails if the tries meet one."""
    roots = [(kind, form) for kind, known in forms.EXPRESSIONS.items() for form in known]
    roots += [(None, form) for form in forms.STATEMENTS]
    generator = Generator(seed * parts + part)
    for index, (kind, form) in list(enumerate(roots))[part::parts]:
        found = {}
        for attempt in range(200):
            name = f"case_{index}_{attempt}"
            source = generator.program(name, kind, form)
            result = in_python(name, source)
            if not result or len(result) < 2000 and all(int(n) < LARGEST for n in re.findall(r"(?<!['\d])\d+", result)):
                found.setdefault(result is FAULT, (name, source, result))
            if False in found and (True in found or attempt >= 8):
                break
        assert False in found, form
        yield from found.values()


class Runner:
    def __init__(self, zermelo, folder):
        self.zermelo, self.path = zermelo, Path(folder) / "random.game"
        self.failures = 0

    def write(self, cases, rest):
        sources = "".join(source for _, source, _ in cases)
        self.path.write_text(forms.IMPORTS + "state stones: int = 0\n" + forms.HELPERS + sources + rest)

    def compare(self, how, cases, given="", compiling="never"):
        command = [self.zermelo, "run", self.path, "--compile", compiling]
        done = subprocess.run(command, input=given, capture_output=True, text=True)
        printed = done.stdout.splitlines()
        for name, source, expected in cases:
            got = printed.pop(0) if printed else FAULT
            if got != expected or (got is FAULT and done.returncode != 2):
                self.failures += 1
                print(f"{source}CPython: {expected}\n{how}: {got}\n{done.stderr[-3000:] if got is FAULT else ''}")
            if got is FAULT:
                return

    def check(self, cases):
        good = [case for case in cases if case[2] is not FAULT]
        bad = [case for case in cases if case[2] is FAULT]
        # A call through `wanted` cannot be worked out before the program runs.
        calls = "".join(f"        if wanted == '{name}': print({name}())\n" for name, _, _ in cases)
        self.write(cases, "main:\n    while not at_end():\n        wanted = read_word()\n" + calls)
        for how, compiling in [("on the VM", "never"), ("compiled", "always")]:
            self.compare(how, good, " ".join(name for name, _, _ in good), compiling)
            for case in bad:
                self.compare(how, [case], case[0], compiling)

        for group in [good] + [[case] for case in bad]:
            params = "".join(f"param result_{name} = {name}()\n" for name, _, _ in group)
            self.write(group, params + "main:\n" + "".join(f"    print(result_{name})\n" for name, _, _ in group))
            self.compare("as a constant", group)


def main():
    seed, part, parts = map(int, sys.argv[2:])
    cases = list(programs(seed, part, parts))
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(sys.argv[1], folder)
        runner.check(cases)
    print(f"{len(cases)} programs, of which {sum(case[2] is FAULT for case in cases)} fail; {runner.failures} differ")
    return runner.failures > 0


if __name__ == "__main__":
    sys.exit(main())
