"""Other results as plain data for JSON, at full precision. Scripts rely on these keys."""

from collections.abc import Sequence
from dataclasses import asdict

from farkle.analysis.loadout.ranking import Loadouts
from farkle.analysis.loadout.venues import Venue
from farkle.analysis.review import Review
from farkle.analysis.study.answers import Answers
from farkle.analysis.study.card import Card
from farkle.analysis.study.keeping_all import NextRoll
from farkle.reading import write_dice
from farkle.report.advice_data import Json, faces, kept_data, move_data
from farkle.rules.dice.die import Die
from farkle.solver.tables.three_table import ThreeTable
from farkle.solver.tables.two_table import WinTable
from farkle.solver.turn.points import State, TurnTable


def table_data(table: TurnTable, states: Sequence[State]) -> Json:
    return _turn_data(table) | {"states": [asdict(state) for state in states]}


def _turn_data(table: TurnTable) -> Json:
    return {
        "turn_value": table.turn_value,
        "bank_at": table.bank_at,
        "streak": table.streak,
        "farkle_chance": table.outcome.farkle_chance,
        "distribution": table.outcome.distribution,
    }


def card_data(card: Card) -> Json:
    return {
        "bank_at": card.bank_at[0],
        "bank_at_by_streak": card.bank_at,
        "tips": [asdict(tip) for tip in card.tips],
        "turn_value": card.turn_value,
        "cost": card.cost,
    }


def answers_data(answers: Answers) -> Json:
    return _turn_data(answers.table) | {
        "next_roll": [_next_roll_data(roll) for roll in answers.next_roll],
        "forced_turn": [
            asdict(roll) | {"mean_if_alive": roll.mean_if_alive} for roll in answers.forced_turn
        ],
        "keep_fewer": [
            vars(case)
            | kept_data(case.keep)
            | {"shows": faces(case.shows), "shows_typed": write_dice(case.shows)}
            for case in answers.keep_fewer
        ],
        "keep_all_cost": answers.keep_all_cost,
        "card": card_data(answers.card),
        "break_even": asdict(answers.break_even),
        "bank_at_300": asdict(answers.bank_at_300),
    }


def _next_roll_data(roll: NextRoll) -> Json:
    scoring = roll.mean_if_scoring
    return {
        "dice": roll.dice,
        "hand": roll.hand,
        "farkle_chance": float(roll.farkle_chance),
        "mean": float(roll.mean),
        "mean_fraction": str(roll.mean),
        "hot_dice_chance": float(roll.hot_dice_chance),
        "win_chance": float(roll.win_chance),
        "mean_if_scoring": None if scoring is None else float(scoring),
        "most_likely": roll.most_likely,
        "distribution": {points: float(chance) for points, chance in roll.distribution.items()},
    }


def solution_data(table: WinTable | ThreeTable) -> Json:
    chances = table.win_chances
    fair = table.head_starts
    return {
        "win_chances": chances,
        "edge": chances[0] - max(chances[1:]),
        "head_starts": fair.scores,
        "head_start_chances": fair.chances,
        "mixed_cycles": table.mixed_cycles if isinstance(table, ThreeTable) else 0,
        "residual": table.residual,
        "seconds": table.seconds,
        "cached": table.cached,
    }


def review_data(review: Review) -> Json:
    return {
        "objective": review.objective,
        "exact": review.exact,
        "winners": [review.game.players[seat].name for seat in review.game.position.winners],
        "chances": review.chances,
        "players": [
            {
                "name": player.name,
                "luck": player.luck,
                "loss": player.loss,
                "error_rate": player.error_rate,
                "decisions": len(player.moves),
                "ungraded": player.ungraded,
                "errors": [
                    {
                        "turn_number": move.turn_number,
                        "roll": faces(move.advice.question.roll),
                        "made": move_data(move.made),
                        "best": move_data(move.advice.best),
                    }
                    for move in player.errors
                ],
            }
            for player in review.players
        ],
    }


def dice_data(dice: Sequence[Die]) -> Json:
    return {
        "dice": [
            {
                "name": die.name,
                "weights": die.weights,
                "chances": [weight / sum(die.weights) for weight in die.weights],
                "joker_face": die.joker,
                "verified": not die.doubt,
            }
            for die in dice
        ]
    }


def loadouts_data(found: Loadouts, venue: Venue | None = None) -> Json:
    loadouts = [{k: v for k, v in asdict(one).items() if v is not None} for one in found.loadouts]
    if "badge" not in loadouts[0]:
        loadouts = [{k: v for k, v in one.items() if k != "exact"} for one in loadouts]
    return {
        "exhaustive": found.exhaustive,
        "sets": found.sets,
        "scored": found.scored,
        "ranked_by": "win_chance" if "win_chance" in loadouts[0] else "turns",
        "loadouts": [
            one | {"groschen": venue.groschen(one["win_chance"])} if venue else one
            for one in loadouts
        ],
        "upgrades": [asdict(upgrade) | {"die": upgrade.die.name} for upgrade in found.upgrades],
    }
