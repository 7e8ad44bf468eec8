"""`coach`: follow a live game, with advice on every throw."""

import re
from contextlib import suppress
from typing import Annotated

from typer import Option

from farkle.analysis.advice import Advice, advice_in, answer
from farkle.analysis.companion import WhichDie, after_opponent, get_ready, live_position, read_faces
from farkle.cli.options import ChargesLeft, VsChargesLeft
from farkle.cli.output import show
from farkle.cli.prompts import QuitError, ask, read_move, say
from farkle.cli.remedies import COMMAND_LINE
from farkle.cli.setup import Setup, with_setup
from farkle.errors import FarkleError, InputError
from farkle.game.actions import Phase
from farkle.game.charge_notation import SPENDING, read_spend
from farkle.game.position import Position
from farkle.game.question import Question
from farkle.messages import worded
from farkle.reading import read_points
from farkle.report.advice_sheet import advice_sheet
from farkle.report.charges import BADGE_CAVEAT
from farkle.report.companion import (
    answer_words,
    chance_words,
    gain_words,
    live_move_words,
    throw_words,
    which_die_words,
)
from farkle.report.words import counted
from farkle.solver.tables.two_table import describe

HELP = """\
  122245     your throw; J is a joker      Enter  follow the advice
  1 5 bank   another move; also 1 5 roll
  spend      use a charge: 1 5 spend after a keep, or spend 2 3 on those dice
  600        the opponent's turn: 0 for a farkle, 600* if it took a charge
  hint       every move      undo   take back a step      quit   stop"""


@with_setup("dice", "vs_dice", "badge", "vs_badge", preset="kcd2")
def coach(
    setup: Setup,
    me: Annotated[str | None, Option(metavar="N", help="Your score so far.")] = None,
    vs: Annotated[str | None, Option(metavar="N", help="The opponent's score so far.")] = None,
    second: Annotated[bool, Option("--second", help="The opponent throws next.")] = False,
    charges: ChargesLeft = None,
    vs_charges: VsChargesLeft = None,
) -> None:
    """Follow a live game: type each throw, read the move, press Enter.

    Example: farkle coach --table knights --dice "2 weighted" --badge "silver warlord"
    """
    if second:
        start = live_position(setup.theirs, setup.mine, (vs, me), (vs_charges, charges))
    else:
        start = live_position(setup.mine, setup.theirs, (me, vs), (charges, vs_charges))
    say(f"Coaching {describe(setup.mine)}.", "strong")
    advice_in(start)  # Any solving is done before the first throw.
    say(f"{HELP}\n{BADGE_CAVEAT}" if start.charges else HELP, "quiet")
    with suppress(QuitError):
        _Coach(start, seat=int(second)).run()


def _advice(question: Question) -> Advice:
    return answer(question, "win", in_full=False)


class _Coach:
    def __init__(self, start: Position, seat: int) -> None:
        self._positions = [start]
        self._seat = seat

    def run(self) -> None:
        while not (position := self._positions[-1]).is_over:
            try:
                self._step(position)
            except FarkleError as error:
                say(worded(error, COMMAND_LINE), "bank")
        won: dict[tuple[int, ...], str] = {(self._seat,): "You win", (1 - self._seat,): "You lose"}
        say(f"{won.get(position.winners, 'A tie')}. {self._scores(position)}", "strong")

    def _step(self, position: Position) -> None:
        is_mine = position.mover == self._seat
        get_ready(position, self._seat)
        advice = (
            _advice(position.question) if is_mine and position.phase is not Phase.THROW else None
        )
        if advice and position.phase is Phase.FRESH_HAND and not advice.best.charge:
            advice = None  # The usual throw needs no Enter.
        if not (position.has_dice_recorded or position.is_rolling):
            say(f"\n{self._scores(position)}", "quiet")
        reply = ask(self._prompt(position, advice))
        match reply.lower():
            case "?" | "help":
                say(HELP, "quiet")
            case "u" | "undo" if len(self._positions) > 1:
                self._positions.pop()
            case "u" | "undo":
                raise InputError("There is nothing to take back.")
            case "h" | "hint":
                show(advice_sheet(advice_in(position), COMMAND_LINE))
            case _ if not is_mine:
                self._positions.append(self._after_opponent(position, reply))
            case _:
                self._positions.append(self._after_mine(position, advice, reply))

    def _prompt(self, position: Position, advice: Advice | None) -> str:
        if position.mover != self._seat:
            return "The opponent banked:"
        if advice is None:
            held = f"{position.turn:,} set aside. " if position.turn else ""
            return f"{held}Throw {throw_words(position)}:"
        best = advice.best
        say(f"{live_move_words(best, advice.question)}: {chance_words(advice, best)}.", "strong")
        if gain := gain_words(advice):
            say(gain)
        return "Enter, or your own move:"

    def _after_opponent(self, position: Position, reply: str) -> Position:
        points = re.sub(r"(?i)^farkle", "0", reply).rstrip("* ")
        return after_opponent(position, read_points(points, "a turn total"), reply.count("*"))

    def _after_mine(self, position: Position, advice: Advice | None, reply: str) -> Position:
        if advice and not reply:
            return position.make_move(advice.best)
        if spending := SPENDING.fullmatch(reply):
            if spending["before"]:
                position = position.keep(read_move(spending["before"], position.question)[0])
            return position.apply(read_spend(position.question, spending["word"], spending["dice"]))
        if advice is None:
            return self._after_throw(position, reply)
        if position.phase is Phase.KEEP:
            keep, action = read_move(reply, position.question)
            return position.keep(keep).then(action) if action else position.keep(keep)
        if position.phase is Phase.FARKLE and reply.lower() in ("a", "accept", "farkle"):
            return position.then("give_up")
        if position.phase is not Phase.FARKLE and reply.lower() in ("b", "bank", "r", "roll"):
            return position.then("bank" if reply.lower().startswith("b") else "roll")
        raise InputError(
            f"Cannot read {reply!r}. Press Enter, or type roll, bank, spend or accept."
        )

    def _after_throw(self, position: Position, typed: str) -> Position:
        while isinstance(roll := read_faces(position, typed, _advice), WhichDie):
            typed = self._which_die(position, roll)
        thrown = position.throw(roll)
        if thrown.turns_played != position.turns_played:
            say("A farkle.", "bank")
        return thrown

    def _which_die(self, position: Position, asked: WhichDie) -> str:
        by_key = {str(key): typed for key, typed in enumerate(asked.answers.values(), 1)}
        answers = (answer_words(position, dice) for dice in asked.answers)
        legend = ", ".join(f"{key}: {words}" for key, words in enumerate(answers, 1))
        while (reply := ask(f"{which_die_words(asked)} ({legend})").lower()) not in by_key:
            if reply in ("u", "undo"):
                raise InputError("Type the throw again.")
            say(f"Type one of: {', '.join(by_key)}.", "bank")
        return by_key[reply]

    def _scores(self, position: Position) -> str:
        words = []
        for name, seat in ("You", self._seat), ("Opponent", 1 - self._seat):
            place, left = position.seats[seat], ""
            if position.charges and place.rules.charges:
                left = f" ({counted(position.charges.left[seat], 'charge')})"
            words.append(f"{name} {place.standing.score:,}{left}")
        return f"{' | '.join(words)} | to {position.rules.target:,}"
