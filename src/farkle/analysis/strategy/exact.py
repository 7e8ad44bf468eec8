"""Two strategies against each other, and the best reply to one, with no sampling."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from farkle.analysis.strategy.builtin import PlayToWin, Strategy
from farkle.analysis.strategy.custom import Custom, StrategyLike, find_strategy
from farkle.errors import InputError, UnsolvableError
from farkle.game.endings import ending_of
from farkle.game.question import Question
from farkle.messages import Remedy
from farkle.progress import listener
from farkle.rules import Rules, RulesLike, Standing, load_rules, opponent_rules
from farkle.rules.dice.charges import UNSPENT, spends_charges, without_charges
from farkle.solver.cache import Arrays, Stored, stored_table
from farkle.solver.charges.table import solve_charges
from farkle.solver.tables.seating import Seating
from farkle.solver.tables.two_table import (
    WinTable,
    describe,
    require_room_for_table,
    seat_two,
    two_player_key,
)
from farkle.solver.workers import Workers

if TYPE_CHECKING:
    from farkle.analysis.strategy.playbook import Playbook

STUCK = 1e-7
"""Two players who each bank less often than this never finish, for any practical purpose."""


@dataclass(frozen=True)
class Comparison:
    """The chance that one strategy beats another. A shared win counts half."""

    first: float
    second: float

    @property
    def average(self) -> float:
        return (self.first + self.second) / 2


def compare(
    a: StrategyLike,
    b: StrategyLike,
    rules: RulesLike = "classic",
    *,
    vs_rules: RulesLike | None = None,
    threads: int | None = None,
) -> Comparison:
    """The exact chance that `a` beats `b`, going first and going second.

    In a solo game of rounds each plays alone, and the higher total wins.
    """
    mine = load_rules(rules)
    rival = find_strategy(b)
    theirs = opponent_rules(mine, vs_rules)
    if spends_charges((mine, theirs)):
        if not find_strategy(a) == rival == PlayToWin():
            raise UnsolvableError(
                "With charges, only win against win is compared exactly.", remedy=Remedy.SIMULATE
            )
        table = solve_charges(mine, theirs, threads=threads)
        return Comparison(table.first_chance(mine, theirs), 1 - table.first_chance(theirs, mine))
    if mine.charges or theirs.charges:
        listener().notice(UNSPENT)
        mine, theirs = without_charges(mine), without_charges(theirs)
    one = find_strategy(a), mine
    two = rival, theirs
    if not ending_of(mine).has_target:
        from farkle.analysis.strategy.solo import chance_higher, final_totals

        mine.check_same_table(theirs)
        chance = chance_higher(final_totals(*one), final_totals(*two))
        return Comparison(chance, chance)
    books: dict[object, Playbook] = {}
    firsts = []
    for (starter, first), (follower, second) in (one, two), (two, one):
        seating = seat_two(first, second, apart=True)
        arrays, _ = _evaluate(seating, {0: starter, 1: follower}, threads, books)
        start = [
            seating.standings[0].index(Standing.at_start(player)) for player in seating.players
        ]
        firsts.append(float(arrays["chances"][0, start[0], start[1]]))
    return Comparison(firsts[0], 1 - firsts[1])


def best_response(question: Question, opponent: Strategy) -> WinTable:
    """The table of the mover playing to win against one opponent who follows a strategy."""
    if len(question.other_rules) != 1:
        raise InputError(
            "A best response is solved against one opponent.",
            field="vs",
            remedy=Remedy.GIVE_ONE_OPPONENT,
        )
    first, second = question.rules_by_seat
    seating = seat_two(first, second, apart=True)
    their_seat = 1 - question.situation.seat

    def build() -> tuple[Arrays, dict[str, Any]]:
        return _evaluate(seating, {their_seat: opponent}, None, {})

    if isinstance(opponent, Custom):  # Its code can change under the same name.
        arrays, facts = build()
        return WinTable.from_stored(seating, Stored(arrays, facts | {"seconds": 0.0}, cached=False))
    # A habit can depend on points that the turn graph has merged, so the rules go in whole.
    key = two_player_key(
        seating, opponent.name, their_seat, repr(seating.players[their_seat].play_keys)
    )
    label = f"Reply to {opponent.name} in seat {their_seat + 1}, {describe(seating.rules)}"
    return WinTable.from_stored(seating, stored_table(key, label, build))


def _evaluate(
    seating: Seating,
    strategies: dict[int, Strategy],
    threads: int | None,
    books: dict[object, "Playbook"],
) -> tuple[Arrays, dict[str, Any]]:
    from farkle.analysis.strategy.tabulate import Tabulator
    from farkle.solver.tables.two_solver import solve_two

    require_room_for_table(seating)
    with Workers(threads) as workers:
        fixed = {
            seat: Tabulator(seating.players, seat, workers).playbook(strategy, books)
            for seat, strategy in strategies.items()
        }
        if len(fixed) == 2:
            check_pair_finishes(
                fixed[0], fixed[1], [s.name for s in strategies.values()], seating.rules
            )
            longest_chase = max(seating.chases(side).shape[1] for side in seating.sides)
            finishes = 1 if seating.rules.exact_target else longest_chase
            below_target = seating.standings[0].score_count
            fixed = {s: fixed[s].against(fixed[1 - s], below_target, finishes) for s in fixed}
        elif any(book.last_turns is not None for book in fixed.values()):
            raise UnsolvableError(
                "A best reply is not solved against a function that looks at the scores in a game "
                "with a last turn.",
                remedy=Remedy.SIMULATE,
            )
        names = " against ".join(strategies[s].name if s in fixed else "best play" for s in (0, 1))
        with listener().task(f"Evaluating {names}") as advance:
            return solve_two(seating, workers, advance, fixed).stored()


def check_pair_finishes(one: "Playbook", two: "Playbook", names: list[str], rules: Rules) -> None:
    if ((one.bank_chances() < STUCK) & (two.bank_chances().T < STUCK)).any():
        raise UnsolvableError(
            f"A game of {rules.name} between {' and '.join(names)} may never finish: there are "
            "scores at which neither of them banks. Choose a strategy that banks sooner."
        )
