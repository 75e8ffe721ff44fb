"""Times build/zermelo beside hand-written C++, and prints a table for docs/performance.md."""
import argparse
import random
import sys
import tempfile
from pathlib import Path

from cases import CASES, Workshop
from timing import Timing, side_by_side


def cell(timing: Timing) -> str:
    return f"{timing.seconds:.3g} s, {timing.megabytes:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--peers", type=Path, metavar="DIR", help="other solvers: see docs/performance.md")
    options = parser.parse_args()
    if unknown := set(options.names) - set(CASES):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    print("| Case | Zermelo | Beside it | Ratio of times |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.names or CASES:
            random.seed(1)
            case = CASES[name](Workshop(Path(folder), options.peers))
            if isinstance(case, str):
                print(f"| `{name}` | {case} | | |", flush=True)
                continue
            ours, *others = side_by_side([case.ours, *filter(None, [case.theirs])], options.runs)
            if others and not case.agree(ours.output, others[0].output):
                sys.exit(f"{name}: the answers differ")
            beside = f"{cell(others[0])} | {ours.seconds / others[0].seconds:.2f}" if others else " | "
            print(f"| `{name}` | {cell(ours)} | {beside} |", flush=True)


if __name__ == "__main__":
    main()
