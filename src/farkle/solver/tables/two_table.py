"""A solved two-player game. Reading it needs NumPy alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import Any, ClassVar

import numpy as np

from farkle.arrays import Floats
from farkle.errors import UnsolvableError
from farkle.game.situation import Situation, check_players
from farkle.messages import Remedy
from farkle.progress import listener
from farkle.rules import Rules, RulesLike, Standing, load_rules
from farkle.rules.dice.charges import spends_charges
from farkle.rules.dice.lists import write_dice_list
from farkle.rules.dice.sets import dice_set
from farkle.rules.scopes import OWN_SCOPES, Support
from farkle.solver.cache import Arrays, Stored, stored_table
from farkle.solver.costs import Cost, kernel_seconds, require
from farkle.solver.endings import VALUED_ENDINGS
from farkle.solver.kernels.layout import LANES
from farkle.solver.support import LINKING_KEYS, STANDING_KEYS, require_support
from farkle.solver.tables.endgame import win_payoffs
from farkle.solver.tables.fairness import HeadStarts, fairest_start
from farkle.solver.tables.links import Links, bar_to_offers, is_linked, offers_shape
from farkle.solver.tables.seating import Seating
from farkle.solver.turn.backward import Payoffs, TurnValues
from farkle.solver.turn.graph import TurnGraph
from farkle.solver.workers import Workers, thread_count

TWO_PLAYERS = Support(OWN_SCOPES, (*STANDING_KEYS, *LINKING_KEYS), VALUED_ENDINGS)

PASSES, PASSES_WITH_PENALTY = 3, 7
BYTES_PER_POSITION = 28
"""The chances, the bank payoffs, the slopes or first guess, and a share of what is in passing."""
BYTES_TO_CORRECT = 52
"""More, with a penalty: the stages, how far each chance moved, and its error."""


@dataclass(frozen=True, repr=False)
class WinTable:
    """The mover's chance of winning at the start of every turn."""

    seating: Seating
    chances: Floats
    """By [side, mover, other], each player numbered by a `StandingIndex`."""
    chases: Floats
    """The chance to win a last turn, by [side, opened, steps behind]."""
    residual: float
    """A bound on how far any chance is from satisfying the game's equations."""
    seconds: float
    cached: bool
    links: Links | None = None
    exact: ClassVar[bool] = True

    def __repr__(self) -> str:
        return f"solve_game({self.seating.rules!r})"

    @classmethod
    def from_stored(cls, seating: Seating, stored: Stored) -> "WinTable":
        arrays, facts = stored.arrays, stored.facts
        links = Links(seating, **arrays) if is_linked(seating.rules) else None
        return cls(
            seating,
            arrays["chances"],
            arrays["chases"],
            facts["residual"],
            facts["seconds"],
            stored.cached,
            links,
        )

    @property
    def win_chances(self) -> tuple[float, float]:
        """Each seat's chance at the start of the game."""
        me, vs = map(Standing.at_start, self.seating.players)
        first = self.chance(me, vs)
        return first, 1 - first

    @property
    def head_starts(self) -> HeadStarts:
        """The starting scores that bring the two chances closest together."""
        return fairest_start(self.seating.standings[0], self.chances[0, ..., None])

    @property
    def positions(self) -> int:
        return self.chances.size

    def chance(self, me: int | Standing, vs: int | Standing, seat: int = 0) -> float:
        """The mover's chance at the start of a turn. Seat 0 is the player who went first."""
        situation = Situation(Standing.of(me), (Standing.of(vs),), seat)
        situation.check(self.seating.rules)
        side = self.seating.side_of(seat)
        standings = self.seating.standings[side]
        if situation.to_beat(self.seating.rules) is not None:
            return float(self.turn(situation).roll(0)[standings.graph.start])
        mover, other = map(standings.index, (situation.me, *situation.others))
        return float(self.chances[side, mover, other])

    def chances_from(self, situation: Situation) -> list[float]:
        """The mover's chance and the other player's."""
        chance = self.chance(situation.me, situation.others[0], situation.seat)
        return [chance, 1 - chance]

    def graph(self, seat: int) -> TurnGraph:
        return self.seating.standings[self.seating.side_of(seat)].graph

    def turn(self, situation: Situation, held: int = 0) -> TurnValues:
        """The chance of winning in every state of the mover's turn, from `held` points on."""
        graph = self.graph(situation.seat)
        return TurnValues(graph, self._payoffs(situation), held // graph.unit)

    def _payoffs(self, situation: Situation) -> Payoffs:
        """Banking t steps pays row[t]: 1 less the opponent's chance from the new scores."""
        seating = self.seating
        if situation.to_beat(seating.rules) is not None:
            return seating.last_turn_payoffs(situation)
        side = seating.side_of(situation.seat)
        standings = seating.standings[side]
        graph = standings.graph
        mover = standings.index(situation.me)
        score = int(standings.score[mover])
        least = int(standings.least_bank[mover])
        other = standings.index(situation.others[0])
        reply = seating.next_side(side)
        replies = self.chances[reply, other]
        below_target = 1 - replies[score - standings.low : standings.score_count]
        row = np.append(below_target, seating.row_against_one(side, other, self.chases[reply]))
        bust = 1 - float(replies[standings.after_farkle[mover]])
        payoffs = win_payoffs(graph, row, bust, 1 - replies[standings.after_fates[mover]], least)
        return self.links.payoffs(payoffs, side, mover, other) if self.links else payoffs

    def rows(self) -> Iterator[tuple[int, Standing, Standing, float]]:
        """Every (side, mover, other, chance) of the table."""
        standings = self.seating.standings[0].all
        for side, by_mover in enumerate(self.chances):
            for mover, chances in zip(standings, by_mover, strict=True):
                for other, chance in zip(standings, chances.tolist(), strict=True):
                    yield side, mover, other, chance


def solve_game(
    rules: RulesLike = "classic", second: RulesLike | None = None, *, threads: int | None = None
) -> WinTable:
    """The two-player table, from the cache or else solved and saved.

    `second` gives the second player rules of their own, such as other dice. With a badge's
    charges, the chances are those while both players still have all of theirs.
    """
    first = load_rules(rules)
    seating = seat_two(first, first if second is None else load_rules(second))
    if spends_charges(seating.players):
        return _with_charges(seating, threads)
    return _stored_table(seating, thread_count(threads))


def _with_charges(seating: Seating, threads: int | None) -> WinTable:
    from farkle.solver.charges.table import solve_charges

    table = solve_charges(*seating.players, threads=threads)
    needs = [table.match.need(standing.score) for standing in seating.standings[0].all]
    by_side = []
    for side in seating.sides:
        mover, other = seating.players[side], seating.players[1 - side]
        layer = table.chances[table.match.sides.index(mover), mover.charges, other.charges]
        by_side.append(layer[np.ix_(needs, needs)])
    arrays = {"chances": np.array(by_side), "chases": np.zeros((len(by_side), 2, 1))}
    return WinTable.from_stored(seating, Stored(arrays, table.stored.facts, table.stored.cached))


@lru_cache(maxsize=32)
def seat_two(first: Rules, second: Rules, *, apart: bool = False) -> Seating:
    """The seating of a two-player game, or a refusal if it cannot be solved exactly."""
    seating = Seating((first, second), apart)
    check_players(first, 2)
    require_support(TWO_PLAYERS, first, "The solver for two players")
    if bar := bar_to_offers(seating):
        raise UnsolvableError(
            f"With piggyback, this game is not solved exactly: {bar}. "
            "Advice still gives an estimate.",
            field="piggyback",
            remedy=Remedy.SIMULATE,
        )
    return seating


@lru_cache(maxsize=32)
def two_player_key(seating: Seating, *more: str | int) -> str:
    return seating.table_key("win", *more)


def table_cost(seating: Seating) -> Cost:
    standings, rules = seating.standings[0], seating.rules
    positions = len(seating.sides) * standings.count**2
    rows = max(standings.score_count / 2, rules.least_bank(opened=False) / standings.unit)
    longest = standings.graph.longest_step
    passes = (PASSES_WITH_PENALTY if rules.loses_points else PASSES) * (1 + is_linked(rules))
    rising = not (seating.ending.has_last_round or rules.exact_target or is_linked(rules))
    seconds = (1 if rising else 3) * sum(
        kernel_seconds(side.graph, standings.count**2 * passes * rows)
        for side in seating.standings_by_side
    )
    # Each pass also lays out the rows that a keep can reach beyond the last.
    seconds += positions * passes * longest * 1e-9
    workspaces = 4 * (2 * rows + longest) * len(standings.graph.hands) * LANES * 8
    each = BYTES_PER_POSITION + BYTES_TO_CORRECT * rules.loses_points
    return Cost(positions * each + 4 * prod(offers_shape(seating)) + workspaces, seconds)


def require_room_for_table(seating: Seating) -> None:
    positions = len(seating.sides) * seating.standings[0].count ** 2
    require(table_cost(seating), f"A table of {positions:,} positions", seating.graph(0))


def _stored_table(seating: Seating, threads: int | None = None) -> WinTable:
    def build() -> tuple[Arrays, dict[str, Any]]:
        require_room_for_table(seating)
        with (
            Workers(threads) as workers,
            listener().task(f"Solving {describe(seating.rules)}") as advance,
        ):
            from farkle.solver.tables.two_solver import solve_two

            if is_linked(seating.rules):
                from farkle.solver.tables.linked_solver import LinkedSweeper

                return solve_two(seating, workers, advance, method=LinkedSweeper).stored()
            return solve_two(seating, workers, advance).stored()

    label = f"Two players, {describe(seating.rules)}"
    return WinTable.from_stored(seating, stored_table(two_player_key(seating), label, build))


def describe(rules: Rules) -> str:
    """A game in a few words, such as "classic to 10,000"."""
    dice = f" with {write_dice_list(dice_set(rules).dice)}" if rules.own_dice else ""
    if rules.rounds:
        length = "" if "rounds = " in rules.name else f" over {rules.rounds} rounds"
    else:
        length = "" if "target = " in rules.name else f" to {rules.target:,}"
    return f"{rules.name}{dice}{length}"
