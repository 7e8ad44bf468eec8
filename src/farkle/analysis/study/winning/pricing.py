"""The chance of each length of card against perfect play.

Where turns can be tabulated it is what `compare` would give, with perfect play tabulated once for
all three cards. Elsewhere it is estimated as `grade` does, from the exact loss of every move.
"""

from operator import sub

from farkle.analysis.bots.grading import Sample
from farkle.analysis.strategy.builtin import PlayToWin
from farkle.analysis.strategy.exact import Comparison
from farkle.analysis.strategy.playbook import Playbook
from farkle.analysis.strategy.tabulate import PLAYBOOKS, Tabulator
from farkle.analysis.strategy.win_card import ByWinCard
from farkle.analysis.study.winning.card import LENGTHS, Length
from farkle.arrays import Floats
from farkle.progress import listener
from farkle.rules import Rules, Standing, opponent_rules
from farkle.solver.platform import Workers
from farkle.solver.tables.seating import Seating
from farkle.solver.tables.two_solver import solve_two
from farkle.solver.tables.two_table import seat_two, solve_game

SAMPLE_GAMES = 400


def priced(rules: Rules) -> tuple[dict[Length, Comparison], float]:
    """The chances, and half the widest 95% interval of their means: 0 if they are exact."""
    rival = opponent_rules(rules, None)
    if not PLAYBOOKS.unsupported(rules):
        return _exact_chances(rules, rival), 0.0
    perfect = solve_game(rules, rival).win_chances[0], solve_game(rival, rules).win_chances[1]
    found, margin = {}, 0.0
    for length in LENGTHS:
        sample = Sample(ByWinCard(length), rules, rival, seed=0)
        with listener().task(f"Pricing the card ({length})") as advance:
            while sample.games < SAMPLE_GAMES:
                sample.play_both_seats()
                advance(sample.games / SAMPLE_GAMES)
        found[length] = Comparison(*map(sub, perfect, sample.losses_by_seat))
        margin = max(margin, sample.margin)
    return found, margin


def _exact_chances(rules: Rules, rival: Rules) -> dict[Length, Comparison]:
    first = seat_two(rules, rival, apart=True)
    me, other = (first.standings[0].index(Standing.at_start(own)) for own in first.players)
    perfect: dict[object, Playbook] = {}
    found = {}
    with Workers(None) as workers:
        for length in LENGTHS:
            chances = _chances(first, 0, length, perfect, workers)
            going_first = float(chances[0, me, other])
            if first.ending.depends_on_seat:
                second = seat_two(rival, rules, apart=True)
                theirs = _chances(second, 1, length, perfect, workers)[0, other, me]
            else:  # The same table has the game in which the other player starts.
                theirs = chances[1, other, me]
            found[length] = Comparison(going_first, 1 - float(theirs))
    return found


def _chances(
    seating: Seating, seat: int, length: Length, perfect: dict[object, Playbook], workers: Workers
) -> Floats:
    """By [seat, mover, other], with the card's player in `seat`."""
    fixed = {
        seat: Tabulator(seating.players, seat, workers).playbook(ByWinCard(length), {}),
        1 - seat: Tabulator(seating.players, 1 - seat, workers).playbook(PlayToWin(), perfect),
    }
    with listener().task(f"Pricing the card ({length})") as advance:
        return solve_two(seating, workers, advance, fixed).chances
