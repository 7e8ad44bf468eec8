"""The exact chance of each length of card against perfect play.

Where only a turn's result matters, both players' turns are tabulated, as for `compare`. With
piggyback or welfare, every turn is followed afresh.
"""

from functools import cached_property, partial

from farkle.analysis.strategy.best_playbook import best_playbook
from farkle.analysis.strategy.exact import Comparison
from farkle.analysis.strategy.playbook import Playbook
from farkle.analysis.strategy.win_card_playbook import card_playbook
from farkle.analysis.study.winning.card import LENGTHS, Length, WinCard
from farkle.analysis.study.winning.finding import win_card
from farkle.analysis.study.winning.players import CardPlayer, PerfectPlayer
from farkle.progress import listener
from farkle.rules import Rules, Standing, opponent_rules
from farkle.solver.costs import require
from farkle.solver.tables.last_round import GivenLinks, play_last_round
from farkle.solver.tables.linked_solver import LinkedSweeper
from farkle.solver.tables.seating import Seating
from farkle.solver.tables.two_solver import solve_two
from farkle.solver.tables.two_table import solve_game, table_cost
from farkle.solver.workers import Workers

LINKED_TOLERANCE = 1e-8
"""Above the rounding of a `GuidedWay`."""


def priced(rules: Rules) -> dict[Length, Comparison]:
    rival = opponent_rules(rules, None)
    found = {}
    with Workers(None) as workers:
        first, second = Match((rules, rival), 0, workers), Match((rival, rules), 1, workers)
        for length in LENGTHS:
            card = win_card(rules, length)
            going_first, going_second = first.chances(card)
            if first.seating.ending.depends_on_seat:
                going_second = second.chances(card)[1]
            found[length] = Comparison(going_first, going_second)
    return found


class Match:
    """Perfect play, against a card's player in `seat`."""

    def __init__(self, players: tuple[Rules, Rules], seat: int, workers: Workers) -> None:
        self.seating = Seating(players, apart=True)
        self._table = solve_game(*players)
        self._seat, self._workers = seat, workers

    @cached_property
    def _perfect_turns(self) -> Playbook:
        return best_playbook(self._table, 1 - self._seat, self._workers, chase_length=1)

    def chances(self, card: WinCard) -> tuple[float, float]:
        """The card's chance if its player starts, and if the other does."""
        seating, seat, workers = self.seating, self._seat, self._workers
        require(table_cost(seating), "The price of a card", seating.graph(seat))
        players: dict[int, CardPlayer | PerfectPlayer] = {
            seat: CardPlayer(card, seating, seat, workers),
            1 - seat: PerfectPlayer(self._table, 1 - seat, workers),
        }
        with listener().task(f"Pricing the card ({card.length})") as advance:
            chases, offers = play_last_round(
                self._table, lambda side, *turns: players[side].chases(*turns)
            )
            solve = partial(solve_two, seating, workers, advance, chases=chases)
            if self._table.links:
                method = partial(
                    LinkedSweeper,
                    way=lambda side, *turns: players[side].turns(*turns),
                    links=partial(GivenLinks, chase_offers=offers),
                )
                chances = solve(method=method, tolerance=LINKED_TOLERANCE).chances
            else:
                turns = card_playbook(card, seating.standings[seat], seating.chasers(seat) > 0, 1)
                chances = solve({seat: turns, 1 - seat: self._perfect_turns}).chances
        starts = [seating.standings[0].index(Standing.at_start(own)) for own in seating.players]
        me, other = starts[seat], starts[1 - seat]
        return float(chances[seat, me, other]), 1 - float(chances[1 - seat, other, me])
