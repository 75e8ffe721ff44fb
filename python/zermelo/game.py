"""Rules with their params set, and the questions that they answer."""
import ast
import math
import numbers
import os
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from . import _core
from .answers import Law, Move, Outcome, Position, Table
from .errors import InputError
from .literals import literal, sweep_of


class Game:
    """It keeps what it has solved. A position is given as its fields, in order or by name, and `turn`; or as one
    `Position`. Fields that are left out take their start values."""

    def __init__(self, source: str, is_text: bool, /, *, misere: bool = False, threads: int = 0, memory: int = 0,
                 time_limit: float = 0, use_symmetry: bool = True, trust_symmetry: bool = False,
                 params: Mapping[str, object] | None = None, **more: object) -> None:
        for name, limit in {"threads": threads, "memory": memory, "time_limit": time_limit}.items():
            if not isinstance(limit, numbers.Real) or limit < 0:
                raise InputError(f"{name} is a number from 0, not {limit!r}")
        literals = {name: literal(value) for name, value in {**(params or {}), **more}.items()}
        self._solver = _core.Solver(source, is_text, literals, misere, int(threads), int(memory), time_limit,
                                    use_symmetry, trust_symmetry)
        self._name = "rules" if is_text else source

    def __repr__(self) -> str:
        return f"<Game {self._name}>"

    def position(self, /, *fields: object, **named: object) -> Position:
        return self._described(_text_of(fields, named))

    def sum(self, /, *parts: object, turn: int = 0) -> Position:
        """Each part is its one field, a tuple of its fields, or a `Position`."""
        texts = [_text_of(fields, {}) for part in parts for fields in _parts_of(part)]
        return self._described((" + ".join(texts) or "none") + (f" turn={turn}" if turn else ""))

    def after(self, moves: str, /, *fields: object, **named: object) -> Position:
        """Plays moves, by their labels or names, as `--after` does."""
        return self._described(_text_of(fields, named), moves)

    def outcome(self, /, *fields: object, **named: object) -> Outcome:
        return Outcome(self._solver.outcome(_text_of(fields, named)))

    def distance(self, /, *fields: object, **named: object) -> int:
        """Moves to the end under best play, or -1 for a draw."""
        return self._solver.distance(_text_of(fields, named))

    def grundy(self, /, *fields: object, **named: object) -> int:
        return self._solver.grundy(_text_of(fields, named))

    def margin(self, /, *fields: object, **named: object) -> int | float:
        """A float only if it is infinite."""
        margin = self._solver.margin(_text_of(fields, named))
        return math.copysign(math.inf, margin) if abs(margin) == 2**63 - 1 else margin

    def value(self, /, *fields: object, **named: object) -> _core.Value:
        return self._solver.value(_text_of(fields, named))

    def moves(self, /, *fields: object, **named: object) -> list[Move]:
        """All of them, best first."""
        return self._moves(self._solver.moves(_text_of(fields, named)))

    def best_moves(self, /, *fields: object, **named: object) -> list[Move]:
        """Those that keep the outcome, or in a scoring game the margin."""
        return self._moves(self._solver.best_moves(_text_of(fields, named)))

    def table(self, /, *, show: str = "", **ranges: Iterable[object]) -> Table:
        """By default it has the margins of a scoring game, and the outcomes of any other."""
        return Table(self._solver, ranges, show)

    def pattern(self, /, *, show: str = "", **ranges: Iterable[object]) -> list[Law]:
        """Formulas that give that table, simplest first; perhaps none."""
        return [Law(*law) for law in self._solver.laws(sweep_of(ranges)[0], show)]

    def _described(self, position: str, moves: str = "") -> Position:
        text, parts, turn, drawing = self._solver.describe(position, moves)
        return Position(text, [tuple(map(ast.literal_eval, part)) for part in parts], turn, drawing)

    def _moves(self, found: list[tuple[str, str, int, int, bool, int]]) -> list[Move]:
        return [Move(name, self._described(after), part, points, again, Outcome(outcome))
                for name, after, part, points, again, outcome in found]


def _parts_of(part: object) -> list[tuple[object, ...]]:
    return part.parts if isinstance(part, Position) else [part if isinstance(part, tuple) else (part,)]


def _text_of(fields: tuple[object, ...], named: Mapping[str, object]) -> str:
    if any(isinstance(field, Position) for field in fields):
        if len(fields) > 1 or named:
            raise TypeError("a Position is given by itself; Game.sum adds several")
        return str(fields[0])
    by_name = sorted(named.items(), key=lambda setting: setting[0] == "turn")
    return " ".join([*map(literal, fields), *(f"{name}={literal(value)}" for name, value in by_name)])


def load(game: str | os.PathLike[str], /, **settings: Any) -> Game:
    """A bundled game's name, a .game or .ztb file, "subtract:1,3,7" or "octal:0.77". The settings are its params, and
    `misere`, `threads`, `memory` in bytes, `time_limit` in seconds for each call, `use_symmetry` and
    `trust_symmetry`."""
    return Game(os.fspath(game), False, **settings)


def rules(text: str, /, **settings: Any) -> Game:
    """The same for the text of some rules, which may be indented as a whole."""
    return Game(textwrap.dedent(text), True, **settings)
