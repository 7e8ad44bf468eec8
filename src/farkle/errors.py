"""The errors that a user can cause. Their text names the cause, in no one front end's terms."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Self

from farkle.messages import Remedy

OUT_OF_MEMORY = "There is too little memory for that. Lower the target, or use rounder points."


class FarkleError(Exception):
    """Anything that a front end reports in one message, without a traceback.

    `field` is the argument or rule key at fault, where there is one. `remedy` is a next step that
    each front end puts in its own words.
    """

    def __init__(
        self, *args: object, field: str | None = None, remedy: Remedy | None = None
    ) -> None:
        super().__init__(*args)
        self.field = field
        self.remedy = remedy

    @property
    def text(self) -> str:
        return str(self)

    @classmethod
    def quoting(cls, error: "FarkleError", lead: str = "") -> Self:
        """Another error retold after `lead`, such as the line where it arose."""
        return cls(f"{lead}{error}", field=error.field, remedy=error.remedy)


class InputError(FarkleError, ValueError):
    """A roll, a number, a position or a file that cannot be used as given."""


class RulesError(InputError):
    """A rule set with mistakes, all of them listed."""

    mistakes: tuple["RulesError", ...] = ()
    """Where the keys were checked together: an error for each, with the key as its field."""

    @classmethod
    def listing(cls, mistakes: Iterable["RulesError"]) -> Self:
        listed = tuple(mistakes)
        error = cls("\n".join(map(str, listed)), field=listed[0].field)
        error.mistakes = listed
        return error


class RuleValueError(RulesError):
    """One of those mistakes: a value that the key in `field` does not take."""


class IllegalMoveError(InputError):
    """A step that the rules do not allow in this position."""


class UnsolvableError(FarkleError):
    """Valid rules that leave a question without an answer, or too large to compute."""


@contextmanager
def about(field: str) -> Iterator[None]:
    """Give this field to any error that does not name a closer one."""
    try:
        yield
    except FarkleError as error:
        error.field = error.field or field
        raise


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or else all of them."""
    choices = list(choices)
    if near := get_close_matches(word.lower(), choices, n=1):
        return f"Did you mean {near[0]!r}?"
    return f"Choose from: {', '.join(choices)}."
