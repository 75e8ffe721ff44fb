"""What the solver raises, and warns of."""
import inspect
import warnings


class Error(Exception):
    """Its text is what the command would print. `line` is the line of the rules that it is about, if any."""

    def __init__(self, text: str, line: int | None = None) -> None:
        super().__init__(text)
        self.line = line


class InputError(Error, ValueError):
    """Faulty rules, a position that they refuse, or a question that has no answer."""


class LimitError(Error):
    """A limit of memory, time or size was reached."""


class GameWarning(UserWarning):
    """Its text is a warning that the command would print."""


def warn(text: str) -> None:
    """Points at the line outside this package that made the call."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(text, GameWarning, stacklevel=level)
