"""Everything that a device can do to a game, and what each does to its sheet."""

from functools import lru_cache
from typing import Literal

from pydantic import Field

from farkle.analysis.advice import Advice, advice_in
from farkle.analysis.strategy.builtin import PlayToWin
from farkle.analysis.strategy.custom import find_strategy
from farkle.analysis.tutor import costly_move
from farkle.errors import IllegalMoveError
from farkle.game.actions import Phase, Rejoin
from farkle.game.player import Player
from farkle.game.question import MoveAction
from farkle.game.record import Game
from farkle.report.advice import mistake_words
from farkle.rules import Rules, Standing
from farkle.rules.hands import hands_of
from farkle.solver.turn.graph import turn_graph
from farkle.solver.values import game_objective
from farkle.web.app.dice_words import spelled
from farkle.web.app.fates import FateKind, Penalty, named_fate
from farkle.web.app.problems import RefusalError, blaming
from farkle.web.app.request_types import Body, DiceText, Name, Number, RequestId, TurnPoints
from farkle.web.app.score_sheet import ScoreSheet, Total, without_open_turn
from farkle.web.app.solves import Solves
from farkle.web.app.store import Saved
from farkle.web.app.tables import require_table, require_table_for

MAX_EVENTS = 5000
MAX_SEATS = 32
"""Players in one game, counting those who left."""
CHECKED_STEPS = 2000


class _Entry(Body):
    request: RequestId
    seen: RequestId | None = Field(
        default=None, description="The `latest` of the game, as the person saw it when they began"
    )
    follows: RequestId | None = Field(
        default=None, description="This device's request before it, if `seen` may not include that"
    )
    insisted: bool = Field(default=False, description="Set by the `anyway` of a question")


class Step(_Entry):
    """A step that makes sense only in the position that the device saw."""

    version: Number | None = Field(default=None, description="Needed without `seen`")


class _WholeTurn(_Entry):
    points: TurnPoints
    left: Name | Number | None = Field(default=None, description="With piggyback, the dice left")
    fate: FateKind = "farkle"
    penalty: Penalty = 0
    confirmed: bool = False


class Score(_WholeTurn):
    type: Literal["score"]
    seat: Number | None = Field(default=None, description="Without one, the player on turn")
    nth: Number | None = Field(
        default=None,
        description="Without `seen`: which of this player's turns it is, from 1. Two devices that "
        "enter the same turn then count once.",
    )


class Correct(_WholeTurn):
    type: Literal["correct"]
    turn: Number
    was: Number


class Withdraw(Step):
    """Drop a player's totals that were entered early."""

    type: Literal["withdraw"]
    seat: Number


class JoinEntry(_Entry):
    type: Literal["join"]
    name: Name


class LeaveEntry(_Entry):
    type: Literal["leave"]
    seat: Number


class RejoinEntry(_Entry):
    """A player who left comes back, with their score and any early totals."""

    type: Literal["rejoin"]
    seat: Number


class Rename(_Entry):
    type: Literal["rename"]
    seat: Number
    name: Name


class ThrowEntry(Step):
    type: Literal["throw"]
    roll: DiceText | None = Field(default=None, description="Only where the dice are real")


class Play(Step):
    type: Literal["move"]
    keep: DiceText = ""
    action: MoveAction
    tutor: bool = False
    confirmed: bool = False


class ComputerStep(Step):
    type: Literal["computer"]


class Undo(Step):
    type: Literal["undo"]


Entry = (
    Score
    | Correct
    | Withdraw
    | JoinEntry
    | LeaveEntry
    | RejoinEntry
    | Rename
    | ThrowEntry
    | Play
    | ComputerStep
    | Undo
)


def apply(entry: Entry, saved: Saved, solves: Solves, before: ScoreSheet | None) -> ScoreSheet:
    """The sheet after an entry. `before` is the one that an undo goes back to."""
    _check_fits(entry, saved)
    sheet = saved.sheet
    game = sheet.game
    match entry:
        case Score():
            return _score(entry, sheet)
        case Correct():
            return _correct(entry, sheet)
        case Withdraw():
            return sheet.without_early(entry.seat)
        case JoinEntry():
            with blaming("name"):
                if len(game.players) >= MAX_SEATS:
                    raise IllegalMoveError(f"No more than {MAX_SEATS} can sit in on one game.")
                rules = game.position.rules.replace(own_dice="")
                return sheet.then(game.join(Player(entry.name.strip(), rules)))
        case LeaveEntry():
            with blaming("seat"):
                return sheet.then(game.leave(entry.seat))
        case RejoinEntry():
            with blaming("seat"):
                return sheet.then(game.apply(Rejoin(entry.seat)))
        case Rename():
            with blaming("name"):
                return sheet.renamed(entry.seat, entry.name.strip())
        case ThrowEntry():
            with blaming("roll"):
                if game.seed is not None and entry.roll is not None:
                    raise IllegalMoveError("The server throws this game's dice. Give no roll.")
                return sheet.then(game.throw(entry.roll))
        case Play():
            return sheet.then(_play(entry, game, solves))
        case ComputerStep():
            with blaming("type"):
                return sheet.then(_computer_step(game, solves))
        case Undo():
            with blaming("type"):
                return _undone(sheet, before)


def _check_fits(entry: Entry, saved: Saved) -> None:
    """Refuse an entry for an older version, for a full game, or for a seat that is not there."""
    game = saved.sheet.game
    if isinstance(entry, Step) and entry.version is None:
        raise RefusalError("invalid", {"version": "Give the game's version, or `seen`."})
    if isinstance(entry, Step) and entry.version != saved.version:
        message = "Another device has just changed the game. Check the board, and try again."
        raise RefusalError("conflict", {"version": message})
    if not isinstance(entry, Undo) and len(game.events) + len(saved.sheet.early) >= MAX_EVENTS:
        raise RefusalError("invalid", {"type": f"A game holds up to {MAX_EVENTS:,} steps."})
    seats = len(game.players)
    if isinstance(entry, Score | Withdraw | LeaveEntry | Rename) and (entry.seat or 0) >= seats:
        raise RefusalError("invalid", {"seat": f"Give a seat from 0 to {seats - 1}."})


def hint_in(game: Game, solves: Solves) -> Advice:
    if game.position.is_over:
        raise IllegalMoveError("The game is over.")
    question = game.position.question
    require_table_for(solves, game_objective(question), question)
    return advice_in(game.position)


def _score(entry: Score, sheet: ScoreSheet) -> ScoreSheet:
    number = sheet.game.position.mover if entry.seat is None else entry.seat
    player = sheet.game.players[number]
    seat = sheet.game.position.seats[number]
    totals = sheet.totals_of(number)
    total = total_in(entry, player.rules)
    if entry.nth and entry.nth > len(totals) + 1:
        message = f"The next turn of {player.name} is number {len(totals) + 1}. Check the board."
        raise RefusalError("conflict", {"nth": message})
    if entry.nth and entry.nth <= len(totals):
        if (entered := totals[entry.nth - 1]).is_same_as(total):
            return sheet
        message = (
            f"Another device has just entered {said(entered)} for {player.name}. Correct that "
            "turn, or enter yours again as the next one."
        )
        raise RefusalError("conflict", {"nth": message})
    if not seat.playing:
        why = "is out of" if seat.is_out else "has left"
        raise RefusalError("invalid", {"seat": f"{player.name} {why} the game."})
    with blaming("points"):
        scored = sheet.with_total(number, total)
        _warn_if_odd(entry, player.rules, sheet.score_with_early(number))
    return scored


def _correct(entry: Correct, sheet: ScoreSheet) -> ScoreSheet:
    if not 1 <= entry.turn <= len(sheet.turns):
        raise RefusalError("invalid", {"turn": f"Turn {entry.turn} has not been played."})
    turn = sheet.turns[entry.turn - 1]
    seat = sheet.game.positions[turn.end - 1].seats[turn.seat]
    total = total_in(entry, seat.rules)
    if total.points and total.left is None:
        total = total._replace(left=turn.total.left)
    if turn.total == total:
        return sheet
    if turn.points != entry.was:
        message = f"Another device has just changed that turn to {said(turn.total)}."
        raise RefusalError("conflict", {"was": message})
    with blaming("points"):
        corrected = sheet.corrected(turn, total)
        _warn_if_odd(entry, seat.rules, seat.standing.score)
    return corrected


def total_in(entry: _WholeTurn, rules: Rules) -> Total:
    with blaming("fate"):
        fate = named_fate(entry.points, entry.fate, entry.penalty)
    if entry.left is None:
        return Total(entry.points, fate=fate)
    with blaming("left"):
        if not (rules.piggyback and entry.points):  # An early total is played only later.
            raise IllegalMoveError("The dice left matter only after a bank, with piggyback.")
        hands = hands_of(rules)
        return Total(entry.points, hands[hands.read(entry.left)].key)


def said(total: Total) -> str:
    if total.fate:
        return f"“{total.words}”"
    return f"{total.points:,}" if total.points else "a farkle"


def _warn_if_odd(entry: _WholeTurn, rules: Rules, score: int) -> None:
    if entry.confirmed or not entry.points:
        return
    to_target = Standing(score).points_to_target(rules)
    if to_target is not None and entry.points > to_target:
        message = (
            f"{entry.points:,} passes the target, which is {to_target:,} away. That is a farkle."
        )
        raise RefusalError("confirm", {"points": message})
    if not _can_bank(rules, entry.points):
        message = f"No turn can come to {entry.points:,} under these rules."
        raise RefusalError("confirm", {"points": message})


@lru_cache(maxsize=1024)
def _can_bank(rules: Rules, points: int) -> bool:
    graph = turn_graph(rules)
    steps, rest = divmod(points, graph.unit)
    if rest or steps > CHECKED_STEPS:
        return not rest
    return bool((graph.reachable(steps + 1)[steps] & graph.can_bank).any())


def _play(entry: Play, game: Game, solves: Solves) -> Game:
    with blaming("keep"):
        keep = game.read_keep(entry.keep) if entry.keep or game.phase is Phase.KEEP else ()
        kept = game.keep(keep) if keep else game
    with blaming("action"):
        after = kept.then(entry.action)
        goes_on = after.position.turns_played == game.position.turns_played
        if goes_on and game.seed is not None:
            after = after.throw()
    if entry.tutor and not entry.confirmed and game.phase in (Phase.KEEP, Phase.OFFER):
        with blaming("tutor"):
            advice = hint_in(game, solves)
        if move := costly_move(advice, keep, entry.action):
            warning = spelled(mistake_words(advice, move), advice.question.rules)
            raise RefusalError("confirm", {"keep": warning})
    return after


def _computer_step(game: Game, solves: Solves) -> Game:
    """The game after the computer's next event: just one, so that the page can show each."""
    if game.position.is_over:
        raise IllegalMoveError("The game is over.")
    if not game.mover.strategy:
        raise IllegalMoveError(f"It is the turn of {game.mover.name}, who is no computer.")
    strategy = find_strategy(game.mover.strategy, allow_code=False)
    question = game.question
    if game.phase in (Phase.KEEP, Phase.OFFER):
        if strategy == PlayToWin():
            require_table(solves, game_objective(question), question.rules_by_seat)
        else:
            require_table(solves, "points", (question.rules,))
    after = game.step_by(strategy)
    has_only_declined = len(after.events) == len(game.events)
    return after.throw() if has_only_declined else after


def _undone(sheet: ScoreSheet, before: ScoreSheet | None) -> ScoreSheet:
    game = sheet.game
    if game.seed is not None:  # The dice will fall as they did.
        return ScoreSheet(game.undone())
    if before:
        return before
    if game.events:
        return ScoreSheet(without_open_turn(game.rewind(len(game.events) - 1)))
    raise IllegalMoveError("There is nothing to take back.")
