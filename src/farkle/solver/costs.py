"""What a job would cost, and its refusal before any of it is done.

Times are rough: they come from the amount of work, and are good to a factor of about three.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import NamedTuple

from pydantic import BaseModel

from farkle.errors import UnsolvableError
from farkle.messages import Remedy
from farkle.rules import Rules
from farkle.rules.scopes import Scope
from farkle.solver.platform import current_platform
from farkle.solver.turn.graph import TurnGraph

NOTICEABLE_SECONDS = 1.0
_MANY_STEPS = 600
_MANY_KEEPS = 10_000
_COUNTED_IN_SCORES = (
    *("head_start", "high_stakes", "bank_step", "score_floor"),
    *("streak_penalty", "throw_penalty", "no_score_penalty"),
)


class Cost(NamedTuple):
    bytes: float = 0
    seconds: float = 0


class Help(NamedTuple):
    """What would make a job smaller."""

    words: str
    field: str | None = None


def kernel_seconds(graph: TurnGraph, rows: float) -> float:
    """The time to solve that many rows of turns on the lanes. Most keeps are pruned."""
    return rows * (len(graph.keeps) / 4 + 20 * len(graph.hands)) * 1e-10


def numpy_seconds(graph: TurnGraph, rows: float) -> float:
    """The time to go over that many rows of turns, one at a time."""
    return rows * (15e-6 + len(graph.keeps) * 4e-9)


_seconds_allowed: ContextVar[float] = ContextVar("seconds_allowed", default=inf)


@contextmanager
def within_seconds(seconds: float) -> Iterator[None]:
    """Refuse, inside this, each job that would take longer."""
    token = _seconds_allowed.set(seconds)
    try:
        yield
    finally:
        _seconds_allowed.reset(token)


def require(cost: Cost, job: str, cause: TurnGraph | Help) -> None:
    """Refuse a job that would not fit, or that would take longer than is allowed."""
    platform = current_platform()
    free = platform.free_memory() if cost.bytes > platform.surely_free else cost.bytes
    allowed = min(platform.seconds_allowed(), _seconds_allowed.get())
    if cost.bytes <= free and cost.seconds <= allowed:
        return
    words, field = cause if isinstance(cause, Help) else what_would_help(cause)
    if cost.bytes > free:
        need = f"needs about {cost.bytes / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free"
        raise UnsolvableError(f"{job} {need}. {words}", field=field)
    raise UnsolvableError(
        f"{job} would take about {_duration(cost.seconds)}. {words}",
        field=field,
        remedy=Remedy.ALLOW_MORE_TIME,
    )


def _duration(seconds: float) -> str:
    for unit, size in ("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{max(seconds, 2):.0f} seconds"


def what_would_help(graph: TurnGraph) -> Help:
    """The key that does most to make the jobs of these rules large."""
    rules = graph.rules
    steps = (rules.target - rules.lowest_score) // graph.unit
    round_number = 50 if max(rules.triples) >= 300 else 5
    uneven = [key for key, points in _points_by_key(rules) if points % round_number]
    if uneven and max(steps, graph.longest_step) > _MANY_STEPS:
        keys = list(dict.fromkeys(uneven))
        return Help(
            f"Points here come in steps of {graph.unit}: "
            f"make {', '.join(keys)} a multiple of {round_number}.",
            keys[0],
        )
    if graph.longest_step > max(5 * _MANY_STEPS, steps):
        key, _ = max(_points_by_key(rules), key=lambda pair: pair[1])
        return Help(f"One keep can be worth {graph.longest_step * graph.unit:,}: lower {key}.", key)
    if steps <= _MANY_STEPS:
        if len(graph.keeps) > _MANY_KEEPS:
            return _fewer_hands(rules)
        if len(rules.streak_lengths) > 3:
            return Help("Use a shorter streak.", "streak")
    if -rules.lowest_score > rules.target:
        return Help("Bring score_floor nearer to 0.", "score_floor")
    if rules.least_bank(opened=False) > rules.target:
        key = "min_bank" if rules.min_bank >= rules.opening else "opening"
        return Help(f"Lower {key}.", key)
    return Help("Lower the target.", "target")


def _fewer_hands(rules: Rules) -> Help:
    for key in "extend_singles", "extend_sets", "bank_step", "must_clear":
        if getattr(rules, key):
            return Help(f"Turn {key} off, or use fewer dice.", key)
    if rules.own_dice:
        return Help("Use fewer kinds of die, or lower the target.", "own_dice")
    return Help("Use fewer dice, or lower the target.", "dice")


def _points_by_key(rules: Rules) -> Iterator[tuple[str, int]]:
    """The numbers of points that a score is made of."""
    for key in rules.keys_in_effect:
        if key in _COUNTED_IN_SCORES or rules.scope_of(key) is Scope.SCORING:
            value = getattr(rules, key)
            for item in value if isinstance(value, tuple) else [value]:
                points = getattr(item, "points", 0) if isinstance(item, BaseModel) else item
                if type(points) is int and key not in ("dice", "two_triples_factor"):
                    yield key, points
