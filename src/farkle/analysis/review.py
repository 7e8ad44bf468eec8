"""A game graded move by move, with luck told apart from skill.

A roll's luck is the value after it, less the mean over all rolls. A decision's error is the best
move's value less that of the move made. With an exact table nothing else changes a player's
chance, so the start, the luck and the errors add up to the result.
"""

from dataclasses import dataclass, field, replace
from itertools import zip_longest

import numpy as np

from farkle.analysis.advice import Advice, charged_advice, rank
from farkle.errors import InputError
from farkle.game.actions import (
    Action,
    Bank,
    EndBy,
    GiveUp,
    Phase,
    ScoreTurn,
    SeatChange,
    SetAside,
    Spend,
    Take,
    Throw,
)
from farkle.game.charges import ChargedQuestion
from farkle.game.position import Position
from farkle.game.question import Question
from farkle.game.record import Game, Step
from farkle.game.steps import MOVE_PHASES
from farkle.progress import task_if
from farkle.reading import Dice
from farkle.rules.dice.sets import HandKey
from farkle.rules.hands import hands_of
from farkle.solver.charges.moves import ChargedTurn, turn_start_chance
from farkle.solver.costs import NOTICEABLE_SECONDS, Cost, numpy_seconds, require
from farkle.solver.moves import Move, ranked_moves
from farkle.solver.turn.backward import TurnValues
from farkle.solver.turn.graph import turn_graph
from farkle.solver.values import Objective, game_objective, is_exact, turn_values, win_model


@dataclass(frozen=True)
class GradedMove:
    seat: int
    turn_number: int
    advice: Advice
    made: Move

    @property
    def loss(self) -> float:
        return self.made.loss


@dataclass(frozen=True)
class GradedRoll:
    seat: int
    turn_number: int
    roll: Dice
    luck: float


@dataclass
class Tally:
    """One player's part in a game. Values are chances to win or, alone, turns or points."""

    name: str
    moves: list[GradedMove] = field(default_factory=list)
    """The decisions that offered a choice."""
    rolls: list[GradedRoll] = field(default_factory=list)
    ungraded: float = 0.0
    """The swing over turns recorded only as totals, where luck and skill cannot be told apart."""

    @property
    def luck(self) -> float:
        return sum(roll.luck for roll in self.rolls)

    @property
    def loss(self) -> float:
        return sum(move.loss for move in self.moves)

    @property
    def error_rate(self) -> float:
        """The loss per decision."""
        return self.loss / len(self.moves) if self.moves else 0.0

    @property
    def errors(self) -> list[GradedMove]:
        """Worst first."""
        return sorted((move for move in self.moves if move.loss), key=lambda move: -move.loss)


@dataclass(frozen=True)
class Review:
    game: Game = field(repr=False)
    objective: Objective
    exact: bool
    players: tuple[Tally, ...]
    chances: tuple[tuple[float, ...], ...]
    """Each seat's chance to win: at the start, and after every turn. Empty for a player alone."""


def win_chances(position: Position) -> list[float]:
    """Each seat's chance, as of the start of the current turn."""
    if position.is_over:
        by_seat = {seat: 1 / len(position.winners) for seat in position.winners}
    elif len(position.playing) == 1:
        by_seat = {position.mover: 1.0}
    elif isinstance(question := position.question, ChargedQuestion):
        chance = turn_start_chance(question)
        by_seat = dict(zip(position.order, (chance, 1 - chance), strict=True))
    else:
        chances = win_model(question.rules_by_seat).chances_from(question.situation)
        if position.offer:
            chances = _with_offer(question, chances)
        by_seat = dict(zip(position.order, chances, strict=True))
    return [by_seat.get(seat, 0.0) for seat in range(len(position.seats))]


def _with_offer(question: Question, afresh: list[float]) -> list[float]:
    """The chances from the mover on, who may take an offer. The others share the difference."""
    question = replace(question, turn=0, hand=hands_of(question.rules).start)
    values = {m.action: m.value for m in ranked_moves(turn_values(question, "win"), question)}
    mine = min(afresh[0] + max(values["take"] - values["roll"], 0.0), 1.0)
    return [mine, *(chance * (1 - mine) / (sum(afresh[1:]) or 1) for chance in afresh[1:])]


def review(game: Game) -> Review:
    """Grade every roll and decision of a game, finished or not."""
    if not isinstance(game, Game):
        raise InputError("Give a Game to review. load_game(path) reads one from a file.")
    grader = _Grader(game)
    next_events = game.events[1:]
    graph = turn_graph(game.position.rules)
    rows = game.position.rules.target / graph.unit / 2 + graph.longest_step
    seconds = game.position.turns_played * numpy_seconds(graph, rows)
    require(Cost(seconds=seconds), "Grading this game", graph)
    with task_if(seconds > NOTICEABLE_SECONDS, "Grading the game") as advance:
        for step, next_event in zip_longest(game.history(), next_events):
            try:
                grader.follow(step, next_event)
            except InputError as error:
                lead = f"Turn {step.before.turns_played + 1} cannot be graded. "
                raise InputError.quoting(error, lead) from None
            advance(step.before.turns_played / (game.position.turns_played + 1))
    return grader.review()


class _Grader:
    """Follows a game through the state machine's steps, solving each turn once."""

    def __init__(self, game: Game) -> None:
        start = game.positions[0]
        self._game = game
        self._objective = game_objective(start.question) if len(game.players) == 1 else "win"
        self._tallies = tuple(Tally(player.name) for player in game.players)
        self._chances = [win_chances(start)] if self._objective == "win" else []
        self._exact = is_exact(start.question.rules_by_seat)
        self._values: TurnValues | None = None
        """Those of the turn in progress, once it has a step to grade."""

    def follow(self, step: Step, next_event: Action | None) -> None:
        question = step.before.question
        changes_table = isinstance(step.event, SeatChange)
        # A player whom the others have left alone is no longer playing for the same thing.
        if isinstance(question, ChargedQuestion) and not changes_table:
            self._grade_with_charges(question, step, next_event)
        elif game_objective(question) == self._objective and not changes_table:
            self._exact = self._exact and is_exact(question.rules_by_seat)
            self._values = self._values or turn_values(question, self._objective)
            self._grade_decision(self._values, step, next_event)
            self._grade_chance(self._values, step)
        if step.ends_turn or changes_table:
            self._values = None
        if step.ends_turn and self._objective == "win":
            self._chances.append(win_chances(step.after))

    def review(self) -> Review:
        position = self._game.position
        seats = range(len(self._tallies))
        rows = [dict(enumerate(row)) for row in self._chances]
        if self._values and len(position.playing) == 2:  # The game stops in the middle of a turn.
            now = rank(self._game.undecided().question, self._objective, self._values).value
            rows.append(dict(zip(position.order, (now, 1 - now), strict=True)))
        elif position.has_dice_recorded and isinstance(last := position.question, ChargedQuestion):
            turn = ChargedTurn(last)
            now = turn.throwing(last)[0] if self._game.positions[-1].is_rolling else turn.best(last)
            rows.append(dict(zip(position.order, (now, 1 - now), strict=True)))
        chances = tuple(tuple(row.get(seat, 0.0) for seat in seats) for row in rows)
        return Review(self._game, self._objective, self._exact, self._tallies, chances)

    def _grade_with_charges(
        self, question: ChargedQuestion, step: Step, next_event: Action | None
    ) -> None:
        event, before, after = step
        tally, number = self._tallies[before.mover], before.turns_played + 1
        if isinstance(event, ScoreTurn | EndBy):
            tally.ungraded += win_chances(after)[before.mover] - turn_start_chance(question)
            return
        if before.phase in MOVE_PHASES and len((advice := charged_advice(question)).moves) > 1:
            made = _move_made(advice, event, next_event)
            tally.moves.append(GradedMove(before.mover, number, advice, made))
        if isinstance(event, Throw):
            turn, shown = ChargedTurn(question), question.after_throwing(event.roll)
            expected, _ = turn.throwing(question)
            luck = turn.best(shown) - expected
            tally.rolls.append(GradedRoll(before.mover, number, shown.roll, luck))

    def _grade_decision(self, values: TurnValues, step: Step, next_event: Action | None) -> None:
        before = step.before
        if before.phase not in (Phase.OFFER, Phase.KEEP):
            return
        advice = rank(before.question, self._objective, values)
        made = _move_made(advice, step.event, next_event)
        if len(advice.moves) > 1:
            graded = GradedMove(before.mover, before.turns_played + 1, advice, made)
            self._tallies[before.mover].moves.append(graded)

    def _grade_chance(self, values: TurnValues, step: Step) -> None:
        """A roll's luck, or the swing of a turn whose dice are not known."""
        before = step.before
        question, graph = before.question, values.graph
        tally = self._tallies[before.mover]
        expected = float(values.roll(question.turn // graph.unit)[question.hand])
        match step.event:
            case Throw(roll):
                # Ranked as for points, where more is better, so that luck has one sign throughout.
                after = rank(replace(question, roll=roll, offer=None), "points", values).value
                number = before.turns_played + 1
                tally.rolls.append(GradedRoll(before.mover, number, roll, after - expected))
            case ScoreTurn(points, left) if points:
                tally.ungraded += _total_value(values, points, left) - expected
            case ScoreTurn():
                tally.ungraded += values.payoffs.bust - expected
            case EndBy(fate):
                tally.ungraded += values.payoffs.by_fate[graph.fates.index(fate)] - expected


def _total_value(values: TurnValues, points: int, left: HandKey | None) -> float:
    """What a whole turn came to, of which the total is known, and perhaps the dice left."""
    graph, payoffs = values.graph, values.payoffs
    hand = np.array(graph.layout.read(left))
    if values.overshoots(np.array(graph.steps_to_reach(points))):
        return float(payoffs.tail(np.array(graph.steps_to_reach(points)), hand))
    steps = np.array(graph.steps_in(points, "A turn total"))
    if left is not None and payoffs.bank_leaving:
        return float(payoffs.bank_leaving(steps, hand))
    return float(payoffs.bank(steps))


def _move_made(advice: Advice, event: Action, next_event: Action | None) -> Move:
    """A keep that nothing follows yet counts as the better of its moves."""
    if isinstance(spend := next_event if isinstance(event, SetAside) else event, Spend):
        keep = event.dice if isinstance(event, SetAside) else ()
        return next(move for move in advice.moves if (move.keep, move.charge) == (keep, spend))
    moves = [move for move in advice.moves if not (move.charge and next_event)]
    if not isinstance(event, SetAside):
        action = {Take: "take", GiveUp: "give_up"}.get(type(event), "roll")
        return next(move for move in moves if move.action == action and not move.charge)
    then = {Bank: "bank", Throw: "roll"}.get(type(next_event)) if next_event else None
    return next(
        move
        for move in moves
        if move.keep == event.dice and (move.void or then in (None, move.action))
    )
