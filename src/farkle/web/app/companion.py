"""The companion: a live game of Kingdom Come II, followed from one player's side.

The page keeps the steps of the game as words, and each request replays them.
"""

from functools import lru_cache
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from farkle.analysis.advice import Advice, answer
from farkle.analysis.companion import (
    Advisor,
    WhichDie,
    after_opponent,
    estimate,
    get_ready,
    live_position,
    read_faces,
)
from farkle.analysis.loadout.venues import find_venue
from farkle.analysis.loadout.with_badges import best_with_badges
from farkle.errors import InputError
from farkle.game.actions import Phase, Spend
from farkle.game.position import Position
from farkle.game.question import Question
from farkle.reading import read_points, write_dice
from farkle.report.companion import (
    ESTIMATE,
    answer_words,
    chance_words,
    gain_words,
    live_move_words,
    throw_words,
    which_die_words,
)
from farkle.report.words import percent
from farkle.rules import Rules, load_rules
from farkle.rules.dice.badges import wear_badges
from farkle.rules.dice.die import face_of
from farkle.rules.dice.typed import read_keep
from farkle.solver.moves import Move
from farkle.web.app.solves import PendingError, Progress, Solves
from farkle.web.app.tables import require_table

Text = Annotated[str, Field(max_length=600)]


class Seating(BaseModel, frozen=True):
    table: Text
    dice: Text = ""
    vs_dice: Text = ""
    badge: Text = ""
    vs_badge: Text = ""


class LiveGame(BaseModel):
    seating: Seating
    steps: Annotated[list[Text], Field(max_length=2000)] = []
    """As the moves of earlier replies gave them, or `opponent POINTS CHARGES`."""
    typed: Text = ""
    """The faces of a throw that is not among the steps yet."""


class Choice(BaseModel):
    words: str
    chance: str = ""
    dice: list[int] = []
    """The faces that it keeps, or spends a charge on."""
    step: str = ""
    typed: str = ""


class Side(BaseModel):
    score: int
    charges: int
    charges_in_all: int


class LiveView(BaseModel):
    state: Literal["throw", "which_die", "move", "opponent", "won", "lost"]
    sides: list[Side]
    """Yours, and the opponent's."""
    turn: int
    words: str = ""
    note: str = ""
    thrown: str = ""
    """The step that `typed` has come to."""
    roll: list[int] = []
    to_throw: int = 0
    faces: list[int] = []
    """Those that the dice in hand can show."""
    choices: list[Choice] = []
    """The moves, best first, or the answers to which die it is."""
    solving: Progress | None = None
    """Until the game is solved, the advice is an estimate. Ask again."""


class Pick(BaseModel):
    dice: str
    badge: str
    words: str


@lru_cache(maxsize=8)
def seated(seating: Seating) -> tuple[Rules, Rules]:
    rules = load_rules("kcd2").replace(target=find_venue(seating.table).target)
    players = [rules.replace(own_dice=dice) for dice in (seating.dice, seating.vs_dice)]
    mine, theirs = wear_badges(players, [seating.badge, seating.vs_badge])
    return mine, theirs


def best_pick(seating: Seating, owned: str, badges: str) -> Pick:
    mine, theirs = seated(Seating(table=seating.table, vs_dice=seating.vs_dice))
    found = best_with_badges(
        owned, badges or "none", mine, vs_rules=theirs, vs_badge=seating.vs_badge
    )
    best = found.loadouts[0]
    chance = f"{'' if best.exact else 'about '}{percent(best.win_chance or 0)}"
    badge = "" if best.badge == "none" else best.badge or ""
    return Pick(dice=best.spec, badge=badge, words=f"{chance} to win, over both seats.")


def _exact(question: Question) -> Advice:
    return answer(question, "win", in_full=False)


def live_view(game: LiveGame, solves: Solves) -> LiveView:
    players = seated(game.seating)
    position = live_position(*players)
    for step in game.steps:
        position = _after(position, step)
    try:
        require_table(solves, "win", players)
    except PendingError as pending:
        view = _view(position, game.typed, estimate)
        return view.model_copy(update={"solving": pending.progress, "note": ESTIMATE})
    get_ready(position)
    return _view(position, game.typed, _exact)


def _after(position: Position, step: str) -> Position:
    for part in step.split(";"):
        word, _, rest = part.strip().partition(" ")
        match word:
            case "throw":
                position = position.throw(rest)
            case "keep":
                position = position.keep(rest)
            case "spend":
                dice = read_keep(position.hands.dice, rest, position.roll) if rest else ()
                position = position.apply(Spend(dice))
            case "bank" | "roll" | "give_up":
                position = position.then(word)
            case "pass":
                position = position.score_turn(0)
            case "opponent" if position.mover:
                points, _, spent = rest.rpartition(" ")
                total = read_points(points, "a turn total")
                position = after_opponent(
                    position, total, read_points(spent, "a number of charges")
                )
            case _:
                raise InputError(f"Cannot follow the step {part!r} here.")
    return position


def _view(position: Position, typed: str, advisor: Advisor) -> LiveView:
    if typed:
        roll = read_faces(position, typed, advisor)
        if isinstance(roll, WhichDie):
            answers = [
                Choice(words=answer_words(position, dice), typed=text)
                for dice, text in roll.answers.items()
            ]
            return LiveView(
                state="which_die",
                sides=_sides(position),
                turn=position.turn,
                words=which_die_words(roll),
                roll=[roll.face],
                choices=answers,
            )
        view = _view(position.throw(roll), "", advisor)
        return view.model_copy(update={"thrown": f"throw {write_dice(roll)}"})
    view = LiveView(state="throw", sides=_sides(position), turn=position.turn)
    if position.is_over:
        view.state = "won" if position.winners == (0,) else "lost"
    elif position.mover:
        view.state = "opponent"
        view.words = "A farkle." if position.last_fate and position.turns_played > 1 else ""
    elif position.phase is Phase.THROW:
        _ask_for_throw(view, position)
    else:
        _advise(view, position, advisor(position.question))
    return view


def _ask_for_throw(view: LiveView, position: Position) -> None:
    dice, counts = position.hands.dice, position.to_throw
    view.words = f"Throw {throw_words(position)}"
    view.to_throw = sum(counts)
    view.faces = sorted(
        {f for die, n in zip(dice.kinds, counts, strict=True) if n for f in die.faces}
    )


def _advise(view: LiveView, position: Position, advice: Advice) -> None:
    view.choices = [_choice(advice, move) for move in advice.moves]
    if not advice.moves:  # An estimate knows nothing of rescues.
        view.choices = [
            Choice(words="Accept the farkle", step="give_up"),
            Choice(words="Spend a charge to throw again", step="spend"),
        ]
    elif position.phase is Phase.FRESH_HAND and not advice.best.charge:
        _ask_for_throw(view, position)
        view.choices = [Choice(words="Spend a charge on an extra die", step="spend")]
        return
    else:
        view.note = gain_words(advice)
    view.state = "move"
    view.roll = list(map(face_of, position.roll))


def _choice(advice: Advice, move: Move) -> Choice:
    spent_on = move.charge.dice if move.charge else ()
    then = f"spend {write_dice(spent_on)}".strip() if move.charge else move.action
    return Choice(
        words=live_move_words(move, advice.question),
        chance=chance_words(advice, move),
        dice=list(map(face_of, move.keep or spent_on)),
        step=f"keep {write_dice(move.keep)}; {then}" if move.keep else then,
    )


def _sides(position: Position) -> list[Side]:
    left = position.charges.left if position.charges else (0, 0)
    return [
        Side(score=seat.standing.score, charges=charges, charges_in_all=seat.rules.charges)
        for seat, charges in zip(position.seats, left, strict=True)
    ]
