"""A grade and a tournament, as documents and as data."""

from dataclasses import asdict

from farkle.analysis.bots.grading import Grade, Slip, Weakness
from farkle.analysis.bots.tournament import Tournament
from farkle.game.question import Option
from farkle.messages import Remedy
from farkle.reading import write_dice
from farkle.report.advice_data import Json, faces
from farkle.report.document import Document, Table, Text
from farkle.report.words import counted, dice_count, opponents_note, percent, points
from farkle.solver.tables.two_table import describe


def grade_sheet(found: Grade) -> Document:
    rate = percent(found.win_rate, 2) if found.exact else f"about {percent(found.win_rate)}"
    sample = f"{counted(found.games, 'game')}, with seed {found.seed}"
    if found.exact:
        method = f"The rate is exact. The mistakes are estimates from {sample}."
    else:
        low, high = (percent(end) for end in found.interval)
        method = f"These are estimates from {sample}. The rate's 95% interval is {low} to {high}."
    return [
        Text(
            f"{found.strategy} beats perfect play in {rate} of games of {describe(found.rules)}.",
            "strong",
        ),
        *map(Text, opponents_note(found.rules, found.vs_rules)),
        Text(f"That is over both seats. The most that can be had is {percent(found.perfect, 2)}."),
        *(_weaknesses(found) if found.worst else [Text("It was not seen to make a mistake.")]),
        Text(method, "quiet", Remedy.REPEAT_SEED),
    ]


def _weaknesses(found: Grade) -> Document:
    rows = [
        [
            *_instead(weakness.example),
            points(weakness.times_per_game, 2),
            points(100 * weakness.cost, 2),
            _where(weakness.example),
        ]
        for weakness in found.worst
    ]
    return [
        Table(["It plays", "Better", "Times", "Cost", "Costliest seen"], rows, align="llrrl"),
        Text("Times and cost are per game, the cost in percentage points of the win rate."),
    ]


def _instead(slip: Slip) -> tuple[str, str]:
    """The move played and the best one. They name the keep only where it differs."""

    def words(move: Option) -> str:
        left = dice_count(move.dice_left)
        then = {
            "bank": f"bank with {left} left",
            "spend": "change the roll",
            "give_up": "accept the farkle",
        }.get(move.action, f"{move.action} {left}")
        if move.charge:
            then += ", with a charge"
        differs = slip.played.keep != slip.best.keep
        return f"keep {write_dice(move.keep)}, {then}" if differs and move.keep else then

    return words(slip.played), words(slip.best)


def _where(slip: Slip) -> str:
    question = slip.question
    me, other = question.situation.me, question.situation.others[0]
    roll = write_dice(question.roll) or ("An offer" if question.offer else "No roll")
    return f"{roll} with {question.turn:,} aside, at {me.score:,} to {other.score:,}"


def weakness_data(weakness: Weakness) -> Json:
    slip = weakness.example
    question = slip.question
    played, best = _instead(slip)
    return {
        "played": played,
        "best": best,
        "times_per_game": weakness.times_per_game,
        "cost": weakness.cost,
        "roll": faces(question.roll),
        "turn": question.turn,
        "me": question.situation.me.score,
        "vs": question.situation.others[0].score,
        "loss": slip.loss,
    }


def grade_data(found: Grade) -> Json:
    keys = "strategy", "win_rate", "interval", "exact", "perfect", "games", "seed"
    worst = [weakness_data(weakness) for weakness in found.worst]
    return {key: getattr(found, key) for key in keys} | {"worst": worst}


def tournament_sheet(found: Tournament) -> Document:
    document: Document = [Text("Fewer than two files could play, so none is ranked.", "strong")]
    if found.ranking:
        rows = [
            [
                str(place),
                entrant.name,
                percent(entrant.win_rate),
                " to ".join(map(percent, entrant.interval)),
            ]
            for place, entrant in enumerate(found.ranking, 1)
        ]
        document = [
            Text(
                f"{counted(len(rows), 'file')} played {counted(found.ranking[0].games, 'game')} "
                f"each of {describe(found.rules)}, against one another and in both seats.",
                "strong",
            ),
            Table(["", "File", "Wins", "95% interval"], rows, align="rl"),
            Text(
                f"These are estimates from a sample, with seed {found.seed}.",
                "quiet",
                Remedy.REPEAT_SEED,
            ),
        ]
    for title, faults in ("Left out", found.failed), ("Printed, unseen", found.warnings):
        if faults:
            document += [Text(f"{title}:", "strong"), *(Text(fault.error) for fault in faults)]
    return document


def tournament_data(found: Tournament) -> Json:
    return {
        "ranking": [asdict(entrant) for entrant in found.ranking],
        "failed": [asdict(fault) for fault in found.failed],
        "warnings": [asdict(fault) for fault in found.warnings],
        "seed": found.seed,
    }


TOURNAMENT_COLUMNS = "place", "name", "win_rate", "low", "high", "games", "error"


def tournament_rows(found: Tournament) -> list[Json]:
    """A row for every file. One that is left out has only its name and its error."""
    printed = {fault.name: fault.error for fault in found.warnings}
    ranked = [
        (place, one.name, one.win_rate, *one.interval, one.games, printed.get(one.name))
        for place, one in enumerate(found.ranking, 1)
    ]
    failed = [(None, fault.name, None, None, None, None, fault.error) for fault in found.failed]
    return [dict(zip(TOURNAMENT_COLUMNS, row, strict=True)) for row in (*ranked, *failed)]
