"""A game in the terminal: one prompt after another, saved after every step."""

import re
from collections.abc import Mapping
from pathlib import Path
from time import monotonic

from farkle.analysis.advice import advice_in
from farkle.analysis.strategy.builtin import Strategy
from farkle.analysis.tutor import COSTLY, costly_move
from farkle.cli.output import show
from farkle.cli.prompts import ask, confirm, read_move, say
from farkle.cli.remedies import COMMAND_LINE
from farkle.errors import FarkleError, InputError, UnsolvableError
from farkle.game.actions import Phase, Spend, Throw
from farkle.game.charge_notation import SPENDING, read_spend
from farkle.game.notation import save_game
from farkle.game.question import MoveAction
from farkle.game.record import Game
from farkle.game.steps import CHOICE_PHASES, MOVE_PHASES
from farkle.messages import worded
from farkle.reading import Dice, read_points
from farkle.report.advice import mistake_words
from farkle.report.advice_sheet import advice_sheet
from farkle.report.play import drawn_dice, event_words, result_words, turn_heading
from farkle.report.reasons import why_best
from farkle.report.terminal import is_ascii_only
from farkle.report.words import hand_words, memory_words
from farkle.solver.turn.graph import turn_graph

MAX_UNATTENDED_STEPS = 5000
SAVE_EVERY_SECONDS = 0.2
_TOTAL = re.compile(r"(?:total|=)\s*(?P<points>.+?)(?:\s+left\s+(?P<left>.+))?")

HELP = """\
  1 5        keep these dice (or: all), then choose to roll or bank
  1 5 bank   keep them and bank; also: 1 5 roll, or just b and r
  hint       rank the moves        undo   take back your last move
  leave NAME take a player out     quit   stop; the game is saved"""
TOTAL_HELP = "  total 350  with real dice, enter a whole turn at once; total 0 is a farkle"
CHARGE_HELP = "  spend      use a charge: 1 5 spend after a keep, or spend 2 3 on those dice"


class TerminalGame:
    def __init__(
        self, game: Game, computers: Mapping[int, Strategy], path: Path, tutor: bool
    ) -> None:
        self.game = game
        self._computers = computers
        self._path = path
        self._tutor = tutor
        self._announced: tuple[int, int] | None = None
        self._saved_at = 0.0
        self._is_behind = False
        self.is_saved = True

    def run(self) -> None:
        self._save()
        try:
            self._play()
        finally:
            if self._is_behind:
                self._save()

    def _play(self) -> None:
        if self.game.position.roll:
            self._announce()
            self._draw(self.game.position.roll)
        unattended = 0
        while not self.game.position.is_over:
            self._announce()
            if prompt := self._prompt():
                unattended = 0
                reply = ask(prompt)
                try:
                    self._obey(reply)
                except FarkleError as error:
                    say(worded(error, COMMAND_LINE), "bank")
            elif (unattended := unattended + 1) > MAX_UNATTENDED_STEPS:
                raise UnsolvableError("These players may never finish, so the game stops here.")
            elif computer := self._computers.get(self.game.position.mover):
                self._advance(self.game.step_by(computer))
            else:
                self._advance(self.game.throw())
        say()
        say(result_words(self.game), "strong")

    def _prompt(self) -> str | None:
        """What to ask next; None if the next step needs nobody."""
        position = self.game.position
        rules = position.rules
        dice = hand_words(rules, position.hand) + memory_words(position.hands[position.hand].memory)
        is_person = position.mover not in self._computers
        match position.phase:
            case phase if phase in MOVE_PHASES and not is_person:
                return None
            case Phase.FARKLE:
                return "A farkle. Spend a charge to throw again, or accept it? (spend/accept)"
            case Phase.FRESH_HAND:
                return f"Roll {dice}, or spend a charge on an extra die? (r/spend)"
            case Phase.OFFER if offer := position.offer:
                offered = f"{offer.points:,} with {hand_words(rules, offer.hand)}"
                return f"Take over {offered}, or roll {dice}? (t/r)"
            case Phase.KEEP:
                return "Keep?"
            case Phase.BANK_OR_ROLL if is_person:
                return f"Roll {dice} or bank {position.turn:,}? (r/b)"
        or_total = "" if position.has_dice_recorded else ", or the turn's total"
        real_throw = f"Throw {dice}, and type what they show{or_total}:"
        return real_throw if self.game.seed is None else None

    def _obey(self, reply: str) -> None:
        game, word = self.game, reply.lower()
        if word in ("", "?", "help"):
            say(f"{HELP}\n{CHARGE_HELP}" if game.position.charges else HELP, "quiet")
            if game.seed is None:
                say(TOTAL_HELP, "quiet")
        elif word in ("h", "hint"):
            advice = advice_in(self.game.position)
            show(advice_sheet(advice, COMMAND_LINE, why=why_best(advice)))
        elif word in ("u", "undo"):
            self._undo()
        elif word.split()[0] == "leave":
            name = reply[len("leave") :].strip()
            self._advance(game.leave(game.seat_of(name) if name else game.position.mover))
        elif total := _TOTAL.fullmatch(f"total {word}" if self._is_bare_total(word) else word):
            self._score_turn(total["points"], total["left"])
        elif spending := SPENDING.fullmatch(reply):
            self._spend(spending["before"], spending["word"], spending["dice"])
        elif game.phase is Phase.FARKLE:
            if word not in ("a", "accept", "farkle"):
                raise InputError(f"Cannot read {reply!r}. Type spend or accept.")
            self._move((), "give_up")
        elif game.position.roll:
            self._move(*read_move(reply, game.position.question))
        elif word in ("b", "bank") and game.position.mover not in self._computers:
            self._move((), "bank")
        elif word in ("t", "take"):
            self._move((), "take")
        elif word in ("r", "roll"):
            self._move((), "roll")
        elif game.seed is None:
            thrown = game.throw(reply)
            chose_to_roll = (
                game.phase in CHOICE_PHASES and game.position.mover not in self._computers
            )
            if not chose_to_roll or self._is_meant((), "roll"):
                self._advance(thrown)
        else:
            raise InputError(f"Cannot read {reply!r}. Type r to roll, b to bank, or help.")

    def _is_bare_total(self, word: str) -> bool:
        """Whether a number at the start of a turn can be no roll, not even a mistyped one."""
        position = self.game.position
        if self.game.seed is not None or position.has_dice_recorded:
            return False
        digits = word.replace(",", "")
        has_ten = 10 in position.rules.faces
        is_round = digits.endswith("0") and not (has_ten and len(digits) > position.rules.dice - 2)
        return digits.isdecimal() and (is_round or len(digits) < position.rules.dice - 2)

    def _score_turn(self, points: str, left: str | None) -> None:
        if self.game.seed is not None:
            raise InputError("Only a game with real dice takes a turn as its total.")
        total = read_points(points, "a turn total")
        turn_graph(self.game.position.rules).steps_in(total, "A turn total")
        self._advance(self.game.score_turn(total, left))

    def _move(self, keep: Dice, action: MoveAction | None) -> None:
        game = self.game.undecided()  # A person may think again until the dice fall.
        after = game.keep(keep) if keep else game
        if any(move.void and move.keep == keep for move in game.position.options()):
            say("That passes the target, and loses the turn.", "bank")
            if confirm("Do it anyway?"):
                self._advance(after)
            return
        after = after.then(action) if action else after
        self.game = game
        if self._is_meant(keep, action):
            self._advance(after)

    def _spend(self, keep: str, word: str, dice: str) -> None:
        game = self.game.undecided()
        kept = read_move(keep, game.question)[0] if keep and game.position.roll else ()
        after = game.keep(kept) if kept else game
        spend = read_spend(after.question, word, dice)
        after = after.apply(spend)
        if self._tutor:
            advice = advice_in(game.position)
            move = next(m for m in advice.moves if (m.keep, m.charge) == (kept, spend))
            if move.loss >= COSTLY[advice.objective]:
                say(f"Tutor: {mistake_words(advice, move)}", "bank")
                if not confirm("Do it anyway?"):
                    return
        self._advance(after)

    def _is_meant(self, keep: Dice, action: MoveAction | None) -> bool:
        """Whether a move stands, once the tutor has had its say."""
        if not self._tutor:
            return True
        advice = advice_in(self.game.position)
        if not (move := costly_move(advice, keep, action)):
            return True
        say(f"Tutor: {mistake_words(advice, move)}", "bank")
        return confirm("Do it anyway?")

    def _undo(self) -> None:
        self.game = self.game.undone()
        self._announced = None
        self._save()
        if self.game.seed is None:
            say("Taken back.", "quiet")
        else:
            say("Taken back. The dice will fall as they did.", "quiet")
        self._announce()
        self._draw(self.game.position.roll)

    def _advance(self, after: Game) -> None:
        first = len(self.game.events)
        self.game = after
        # A long game between computers would spend nearly all its time being saved.
        has_person = len(self._computers) < len(after.players) or after.seed is None
        self._is_behind = not has_person and monotonic() < self._saved_at + SAVE_EVERY_SECONDS
        if not self._is_behind:
            self._save()
        for number in range(first, len(after.events)):
            event = after.events[number]
            if isinstance(event, Throw) and after.positions[number].mover not in self._computers:
                self._draw(after.positions[number + 1].roll or event.roll)
                if after.positions[number + 1].roll:
                    continue
            say(event_words(after, number))
            if isinstance(event, Spend) and after.position.mover not in self._computers:
                self._draw(after.positions[number + 1].roll)

    def _announce(self) -> None:
        position = self.game.position
        if self._announced != (position.turns_played, position.mover):
            self._announced = position.turns_played, position.mover
            show(turn_heading(self.game), spaced=False)

    def _draw(self, roll: Dice) -> None:
        if roll:
            say(drawn_dice(roll, plain_text=is_ascii_only()))

    def _save(self) -> None:
        """A game that cannot be saved goes on, and is saved whole as soon as that works again."""
        try:
            save_game(self.game, self._path)
            self.is_saved = True
        except FarkleError as error:
            if self.is_saved:
                say(f"The game is not being saved. {error}", "bank")
            self.is_saved = False
        self._saved_at = monotonic()
