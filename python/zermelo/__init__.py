"""An exact solver for two-player games of perfect information. docs/python.md is the manual."""
from ._core import Value
from .answers import DRAW, LOSE, WIN, Law, Move, Outcome, Position, Table
from .errors import Error, GameWarning, InputError, LimitError
from .game import Game, load, rules

__all__ = ["DRAW", "LOSE", "WIN", "Error", "Game", "GameWarning", "InputError", "Law", "LimitError", "Move", "Outcome",
           "Position", "Table", "Value", "load", "rules"]
