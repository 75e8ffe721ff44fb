"""What is timed, and beside what."""
import json
import random
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from explorer import move_values
from timing import Job

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Case:
    ours: Job
    theirs: Job | None = None
    agree: Callable[[str, str], bool] = lambda ours, theirs: True


@dataclass
class Workshop:
    """Makes the programs and inputs of a case, in a scratch folder."""
    folder: Path
    peers: Path | None = None  # a folder of programs, each of which does one case's job

    def compiler(self, name: str) -> list[str]:
        return ["g++", "-std=c++20", "-O2", f"{ROOT}/bench/baselines/{name}.cpp", "-o", str(self.folder / name)]

    def baseline(self, name: str, *arguments: str) -> list[str]:
        if not (self.folder / name).exists():
            subprocess.run(self.compiler(name), check=True)
        return [str(self.folder / name), *arguments]

    def beside_peer(self, words: str, peer: str) -> Case:
        name, *arguments = peer.split()
        program = self.peers / name if self.peers else None
        return Case(Job(zermelo(words)), Job([str(program), *arguments]) if program and program.exists() else None)

    def table(self, words: str, peer: str) -> Case:
        return self.beside_peer(f"build {words} -o {self.folder}/table.ztb", peer)

    def input(self, lines: list[str]) -> Path:
        source = self.folder / "input"
        with source.open("w") as file:
            file.writelines(lines)
        return source

    def judged(self, game: str, baseline: str, lines: list[str]) -> Case:
        source = self.input(lines)
        return Case(Job(zermelo(f"run {game}"), source), Job(self.baseline(baseline), source), str.__eq__)


def zermelo(words: str) -> list[str]:
    return [f"{ROOT}/build/zermelo", *words.split()]


def numbers(text: str) -> list[int]:
    return [int(word) for word in re.findall(r"-?\d+", text)]


def happy_face(shop: Workshop) -> Case:
    return shop.judged("happy-face", "happy_face", ["Bruce\n17 52 98 100000\n", *heap_rows(1000, 10**5)])


def cards_judge(shop: Workshop) -> Case:
    def hand() -> str:
        return " ".join(map(str, [random.randint(1, 4), *random.choices(range(5), k=7)]))
    deals = [f"{random.randint(0, 1)}\n{hand()}\n{hand()}\n" for _ in range(10**5)]
    return shop.judged("game-with-numbers", "game_with_numbers", ["100000\n", *deals])


def contest(shop: Workshop, name: str, rows: list[list[int]]) -> Case:
    lines = [" ".join(map(str, row)) + "\n" for row in rows]
    return shop.judged(f"{ROOT}/bench/games/{name}.game", name.replace("-", "_"), lines)


def ring(shop: Workshop) -> Case:
    steps = [d for d in range(1, 7000) if d % 10]
    return contest(shop, "ring", [[1, 7000], [len(steps), *steps], [6100, *random.sample(steps, 6100)]])


def rectangles(shop: Workshop) -> Case:
    """The array's first values keep ever closer to the far edges, so that play goes deep."""
    matrix = [[random.randint(max(1, 7 - min(299 - r, 299 - c)), 7) for c in range(300)] for r in range(300)]
    array = [*range(1, 8), *random.choices(range(1, 7), k=293)]
    return contest(shop, "rectangles", [[1, 300, 300, 300], array, *matrix])


def cards(shop: Workshop, count: int, baseline: str) -> Case:
    return Case(Job(zermelo(f"solve game-with-numbers -p cards={count} --all --json")),
                Job(shop.baseline(baseline, str(count))),
                lambda ours, theirs: list(json.loads(ours)["totals"].values()) == numbers(theirs))


def balls(shop: Workshop, count: int) -> Case:
    return Case(Job(zermelo(f"solve stupid-game -p n={count} --json")), Job(shop.baseline("stupid_game", str(count))),
                lambda ours, theirs: int(json.loads(ours)["margin"]) == numbers(theirs)[0])


def officers(shop: Workshop) -> Case:
    return Case(Job(zermelo(OFFICERS + " --json")), Job(shop.baseline("officers", "1048576")),
                lambda ours, theirs: [json.loads(ours)[k] for k in ("max", "max_at", "last")] == numbers(theirs)[:3])


def connect_four(shop: Workshop) -> Case:
    source = ROOT / "bench/games/connect-four.in"
    return Case(Job(zermelo(f"run {ROOT}/bench/games/connect-four.game --threads 1"), source),
                Job(shop.baseline("connect_four"), source), str.__eq__)


def kalah(shop: Workshop) -> Case:
    return Case(Job(zermelo("solve kalah -p pits=6 -p seeds=3 --threads 1 --json")), Job(shop.baseline("kalah")),
                lambda ours, theirs: int(json.loads(ours)["margin"]) == numbers(theirs)[0])


def board(shop: Workshop, words: str, baseline: str, key: str) -> Case:
    """Beside a specialist, which prints the same number first, or says who wins."""
    def agree(ours: str, theirs: str) -> bool:
        expected = ("win" if "wins" in theirs else "lose") if key == "outcome" else numbers(theirs)[0]
        return bool(json.loads(ours)[key] == expected)

    return Case(Job(zermelo(f"solve {words} --threads 1 --json")), Job(shop.baseline(*baseline.split())), agree)


def chess(shop: Workshop) -> Case:
    return Case(Job(zermelo('solve chess-endings -p men="KkBN" --totals --threads 1 --json')),
                Job(shop.baseline("chess", "KkBN")),
                lambda ours, theirs: int(json.loads(ours)["totals"]["longest"]) == numbers(theirs)[1])


def forms(shop: Workshop, name: str, lines: list[str], flags: str = "") -> Case:
    """Rules that use one of Python's conveniences, beside the same rules without it."""
    source = shop.input(lines)
    short, long = (Job(zermelo(f"run {ROOT}/bench/forms/{name}-{form}.game {flags}"), source)
                   for form in ("short", "long"))
    return Case(short, long, str.__eq__)


def heap_rows(width: int, count: int) -> list[str]:
    rows = [f"{width}\n" + " ".join(str(random.randint(1, 10**6)) for _ in range(width)) + "\n" for _ in range(500)]
    return random.choices(rows, k=count)


def on_two_threads(words: str) -> Case:
    return Case(Job(zermelo(f"{words} --threads 2")), Job(zermelo(f"{words} --threads 1")))


def on_ranks(shop: Workshop, ranks: int, game: str) -> Case:
    """Beside one rank. The peak memory is that of the largest rank."""
    def job(count: int) -> Job:
        return Job(f"mpirun -n {count} --oversubscribe --bind-to none {ROOT}/build/zermelo-mpi build {game} "
                   f"-o {shop.folder}/table.ztb --threads 1 --json".split(), environment=ON_ONE_MACHINE)
    return Case(job(ranks), job(1),
                lambda ours, theirs: bool(json.loads(ours)["totals"] == json.loads(theirs)["totals"]))


def explorer(shop: Workshop) -> str:
    subprocess.run(zermelo(f"build quixo -o {shop.folder}/table.ztb"), check=True, capture_output=True)
    return move_values(zermelo(f"explore {shop.folder}/table.ztb"))


ON_ONE_MACHINE = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1", "OMPI_MCA_pml": "ob1",
                  "OMPI_MCA_btl": "self,vader", "OMPI_MCA_oob_tcp_if_include": "lo",
                  "OMPI_MCA_btl_vader_single_copy_mechanism": "none"}
CARDS = "game-with-numbers -p cards=16 --all"
WEAKLY = "solve {} -p rows={} -p cols={} --weak --threads 1"
DOMINEERING = "solve domineering -p rows={} -p cols={} --show value"
OFFICERS = "sequence officers --count 1048576"

WHOLE = "--totals --no-symmetry --threads 1 --json"
ONCE = "--no-analyses --no-symmetry --threads 1 --show grundy --json"  # it makes each position's moves once
ON_THE_VM = {
    "wythoff": f"solve wythoff 300 300 {ONCE}",
    "nim": f"solve nim [30,35,40,45] {ONCE}",
    "chomp": f"solve chomp -p rows=9 -p cols=11 {ONCE}",
    "connect": f"solve connect -p rows=4 -p cols=4 {WHOLE}",
    "kalah": f"solve kalah -p pits=4 -p seeds=3 {WHOLE}",
    "main": f"run {ROOT}/bench/games/sieve.game",
}


def vm_beside_native(name: str, shop: Workshop) -> Case:
    words = ON_THE_VM[name]
    native = zermelo(f"{words} --compile always")
    subprocess.run(native, capture_output=True, check=True)  # fills the cache
    return Case(Job(zermelo(f"{words} --compile never")), Job(native), str.__eq__)


def wasm_beside_vm(name: str, shop: Workshop) -> Case:
    native = zermelo(f"{ON_THE_VM[name]} --compile never")
    return Case(Job([f"{ROOT}/build/wasm/zermelo", *native[1:]]), Job(native), str.__eq__)


def fresh_board(name: str, shop: Workshop) -> Case:
    return Case(Job(zermelo(f"solve {ROOT}/bench/games/fresh/{name}.game --weak"), cold=True))


def vm_beside_python(name: str, shop: Workshop) -> Case:
    def agree(ours: str, theirs: str) -> bool:
        if name == "main":
            return ours == theirs
        answer, (positions, value) = json.loads(ours), numbers(theirs)
        if "totals" in answer:
            return int(answer["totals"]["positions"]) == positions
        return bool(answer["outcome"] == ("win" if value > 0 else "lose"))
    return Case(Job(zermelo(f"{ON_THE_VM[name]} --compile never")),
                Job([sys.executable, f"{ROOT}/bench/plain_python.py", name]), agree)


# A text is a result that the case has measured by itself.
CASES: dict[str, Callable[[Workshop], Case | str]] = {
    "happy-face": happy_face,
    "cards-judge": cards_judge,
    "cards-12": lambda shop: cards(shop, 12, "game_with_numbers"),
    "balls-36": lambda shop: balls(shop, 36),
    "first-answer": lambda shop: Case(Job(zermelo("solve tic-tac-toe"), cold=True), Job(shop.compiler("stupid_game"))),
    **{f"vm-{name}": partial(vm_beside_native, name) for name in ON_THE_VM},
    **{f"python-{name}": partial(vm_beside_python, name) for name in ON_THE_VM},
    "repeated-query": lambda shop: Case(Job(zermelo("solve tic-tac-toe")), Job(shop.baseline("empty"))),
    "wythoff": lambda shop: Case(Job(zermelo("solve wythoff 999 999 --json")), Job(shop.baseline("wythoff", "999")),
                                 lambda ours, theirs: int(json.loads(ours)["grundy"]) == numbers(theirs)[0]),
    "squares": lambda shop: contest(shop, "squares", [[2_000_000]]),
    "either-end": lambda shop: contest(shop, "either-end", [[1, 10_000], random.choices(range(10**9), k=10_000)]),
    "ring": ring,
    "rectangles": rectangles,
    "set": lambda shop: forms(shop, "set", []),
    "product": lambda shop: forms(shop, "product", []),
    "combinations": lambda shop: forms(shop, "combinations", [], "--no-analyses"),  # or few moves are made
    "lambda": lambda shop: forms(shop, "lambda", []),
    "input": lambda shop: forms(shop, "input", ["500000\n", *heap_rows(100, 500_000)]),
    "law": lambda shop: Case(Job(zermelo("pattern wythoff x in 0..40, y in 0..40"))),
    "no-law": lambda shop: Case(Job(zermelo(f"pattern {ROOT}/bench/games/squares.game n in 0..2000"))),
    "officers": officers,
    "officers-1": lambda shop: shop.beside_peer(OFFICERS + " --threads 1", "ogs"),
    "grundys-game": lambda shop: shop.beside_peer("sequence grundys-game", "octal-games grundy"),
    "0.16": lambda shop: shop.beside_peer("sequence octal:0.16", "octal-games 0.16"),
    "0.454": lambda shop: Case(Job(zermelo("sequence octal:0.454"))),
    "cards-16": lambda shop: cards(shop, 16, "game_with_numbers_tuned"),
    "cards-14": lambda shop: on_two_threads("solve game-with-numbers -p cards=14 --all"),
    "quixo": lambda shop: shop.table("quixo", "gamesman-one"),
    "connect-5x5": lambda shop: shop.table("connect -p rows=5 --no-symmetry", "gamesman-classic"),
    "connect-threads": lambda shop: on_two_threads("solve connect -p rows=5 --totals"),
    "connect-6x5": lambda shop: shop.beside_peer("solve connect -p rows=5 -p cols=6 --threads 1", "pons"),
    "connect-four": connect_four,
    "connect-7x6": lambda shop: Case(Job(zermelo("solve connect -p rows=6 -p cols=7 --weak"))),
    "search-threads": lambda shop: on_two_threads("solve connect -p rows=6 -p cols=6 --weak"),
    "kalah": kalah,
    "othello": lambda shop: board(shop, "othello -p rows=4 -p cols=8", "othello 4 8", "margin"),
    "cram": lambda shop: board(shop, "cram -p rows=5 -p cols=7 --show grundy", "cram 5 7", "grundy"),
    "domineering-7x7": lambda shop: board(shop, f"{ROOT}/bench/games/domineering.game -p rows=7 -p cols=7 --weak",
                                          "domineering 7 7", "outcome"),
    "chess": chess,
    "teeko": lambda shop: Case(Job(zermelo("solve teeko --totals --memory 1G"))),
    "hex": lambda shop: Case(Job(zermelo("solve hex -p n=5 --weak"))),
    "dobutsu": lambda shop: Case(Job(zermelo("solve dobutsu --totals --memory 6G"))),
    "domineering-8x8": lambda shop: Case(Job(zermelo("solve domineering -p rows=8 -p cols=8 --weak"))),
    "domineering": lambda shop: shop.beside_peer(WEAKLY.format("domineering", 6, 6), "mcgs domineering 6 6"),
    "clobber-mcgs": lambda shop: shop.beside_peer(WEAKLY.format("clobber", 4, 5), "mcgs clobber 4 5"),
    "cram-mcgs": lambda shop: shop.beside_peer("solve cram -p rows=5 -p cols=6 --show grundy --threads 1",
                                               "mcgs cram 5 6"),
    **{f"fresh-{name}": partial(fresh_board, name)
       for name in ("atari-go", "order-and-chaos", "ataxx", "mattix", "oware")},
    "backsliding": lambda shop: Case(Job(zermelo('calc backsliding-toads-and-frogs("ttttt..fffff")'))),
    "backsliding-4": lambda shop: Case(Job(zermelo('calc backsliding-toads-and-frogs("tttt....ffff")'))),
    "fox-and-geese": lambda shop: Case(Job(zermelo("calc fox-and-geese(rows=8)"))),
    **{f"wasm-{name}": partial(wasm_beside_vm, name) for name in ON_THE_VM},
    "value-5x5": lambda shop: shop.beside_peer(DOMINEERING.format(5, 5) + " --threads 1", "cgt-tools 5 5"),
    "value-5x6": lambda shop: Case(Job(zermelo(DOMINEERING.format(5, 6)))),
    "misere-kayles": lambda shop: Case(Job(zermelo("quotient octal:0.77"))),
    "explorer": explorer,
    "mpi-cards-2": lambda shop: on_ranks(shop, 2, CARDS),
    "mpi-cards-4": lambda shop: on_ranks(shop, 4, CARDS),
    "mpi-connect-2": lambda shop: on_ranks(shop, 2, "connect -p rows=5"),
    "mpi-connect-4": lambda shop: on_ranks(shop, 4, "connect -p rows=5"),
    "mpi-idle": lambda shop: on_ranks(shop, 4, "nim [1]"),
}
