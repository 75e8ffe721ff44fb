"""Exports the random programs of differential.py, and compares what they print, under the sanitisers, with CPython.

Usage: exported.py ZERMELO SEED PART PARTS [COMPILER FLAG]...
A program that fails must also do so with the words of `run`.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import forms
from differential import FAULT, programs

COMPILE = ["c++", "-std=c++17", "-Wall", "-Wextra", "-Werror", "-fsanitize=address,undefined",
           "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"]


def ran(command, given=""):
    return subprocess.run(command, input=given, capture_output=True, text=True, errors="replace")


def kind_of_fault(errors):
    """The message's first words, up to any number."""
    return re.match(r"[^\d:\n]*", errors.partition("error: ")[2])[0]


def differences(zermelo, folder, flags, cases):
    game, source, program = (Path(folder) / name for name in ["random.game", "random.cpp", "random"])
    calls = "".join(f"        if wanted == '{name}': print({name}())\n" for name, _, _ in cases)
    game.write_text(forms.IMPORTS + "state stones: int = 0\n" + forms.HELPERS + "".join(text for _, text, _ in cases)
                    + "main:\n    while not at_end():\n        wanted = read_word()\n" + calls)
    made = ran([zermelo, "export", game, "-o", source])
    if "judges allow 64 KB" in made.stderr and len(cases) > 1:
        for half in cases[::2], cases[1::2]:
            yield from differences(zermelo, folder, flags, half)
        return
    if made.returncode == 0:
        made = ran([*COMPILE, *flags, source, "-o", program])
    if made.returncode != 0:
        yield f"{made.args[0]} gave {made.returncode}: {made.stderr[:6000]}"
        return
    for name, text, expected in cases:
        done = ran([program], name)
        if expected is FAULT:
            wanted = (2, "", kind_of_fault(ran([zermelo, "run", game], name).stderr))
        else:
            wanted = (0, expected + "\n", "")
        if (done.returncode, done.stdout, kind_of_fault(done.stderr)) != wanted:
            yield f"{text}wanted: {wanted}\nexported: {done.returncode} {done.stdout}{done.stderr[:3000]}"


def main():
    seed, part, parts = map(int, sys.argv[2:5])
    cases = list(programs(seed, part, parts))
    with tempfile.TemporaryDirectory() as folder:
        found = list(differences(sys.argv[1], folder, sys.argv[5:], cases))
    print(*found, f"{len(cases)} programs; {len(found)} differences", sep="\n")
    return len(found) > 0


if __name__ == "__main__":
    sys.exit(main())
