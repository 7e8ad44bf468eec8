"""What is said and drawn at the table."""

from collections.abc import Callable
from dataclasses import replace

from farkle.analysis.advice import Advice
from farkle.game.actions import (
    Bank,
    EndBy,
    GiveUp,
    Join,
    Leave,
    Phase,
    Rejoin,
    ScoreTurn,
    SetAside,
    Spend,
    Take,
    Throw,
)
from farkle.game.charges import ChargedQuestion
from farkle.game.endings import ending_of
from farkle.game.record import Game
from farkle.game.rotation import Seat
from farkle.reading import Dice, write_dice
from farkle.report.charges import spend_words
from farkle.report.choices import last_turn_name
from farkle.report.document import Document, Heading, Text
from farkle.report.words import counted, dice_legend, hand_words, listed, memory_words
from farkle.rules import Rules, Standing
from farkle.rules.dice.die import JOKER_FACE, face_of
from farkle.rules.hands import hands_of
from farkle.rules.model import FARKLE, OUT, WIN

_PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}
_PLAIN_TEXT = str.maketrans("┌┐└┘─│●", "++++-|o")


def drawn_dice(roll: Dice, *, plain_text: bool = False) -> str:
    """Dice side by side, each above the way to type it."""
    dice = [["┌───────┐", *(f"│ {row} │" for row in _face(pip)), "└───────┘"] for pip in roll]
    art = "\n".join(" ".join(line) for line in zip(*dice, strict=True))
    labels = " ".join(f"{pip!s:^9}" for pip in roll).rstrip()
    return f"{art.translate(_PLAIN_TEXT) if plain_text else art}\n{labels}"


def _face(pip: int) -> list[str]:
    if face_of(pip) in _PIPS:
        return [row.replace("o", "●") for row in _PIPS[face_of(pip)]]
    word = "SUN" if str(pip) == "sun" else "JOKER" if face_of(pip) == JOKER_FACE else face_of(pip)
    return [f"{text:^5}" for text in ("", word, "")]


def standing_words(rules: Rules, standing: Standing) -> str:
    return f"{standing.score:,}{_marks(rules, standing)}"


def _marks(rules: Rules, standing: Standing) -> str:
    """What a score leaves out, in brackets after a space. Empty if there is nothing."""
    marks = []
    if standing.streak:
        marks.append(f"{counted(standing.streak, 'farkle')} in a row")
    if not standing.opened and rules.opening > rules.least_bank():
        marks.append("not opened")
    return f" ({', '.join(marks)})" if marks else ""


def scores(game: Game) -> str:
    position = game.position
    return " | ".join(
        f"{game.players[seat].name}: {_seat_words(place)}"
        + (
            f" ({counted(position.charges.left[seat], 'charge')})"
            if position.charges and place.rules.charges
            else ""
        )
        for seat, place in enumerate(position.seats)
        if place.playing or place.is_out
    )


def _seat_words(seat: Seat) -> str:
    if not seat.is_out:
        return standing_words(seat.rules, seat.standing)
    return "out" if seat.rules.out_throws else f"{seat.standing.score:,} (out)"


def turn_heading(game: Game) -> Document:
    position = game.position
    player = game.mover
    title = f"{game.thrower()}{f' ({player.strategy})' if player.strategy else ''} to play"
    if (lead := position.question.situation.to_beat(position.rules)) is not None:
        turn = last_turn_name(position.rules, position.seats[position.mover].standing.score)
        title += (
            f": the {turn}, with {lead:,} to {'hit' if position.rules.exact_target else 'beat'}"
        )
    if position.rules.rounds:
        title += f" round {position.turns_played + 1} of {position.rules.rounds}"
    if position.turn:
        title += f", with {position.turn:,} set aside"
    return [Text(f"\n{scores(game)}", "quiet"), Heading(title)]


def faces_in_words(dice: Dice) -> str:
    """Dice as a person says them, without the letters that tell one die from another."""
    return " ".join(
        ("sun" if str(pip).startswith("sun") else "joker")
        if face_of(pip) == JOKER_FACE
        else str(face_of(pip))
        for pip in dice
    )


def event_words(game: Game, number: int, write: Callable[[Dice], str] = write_dice) -> str:
    """What happened in one event, for everyone to check. `write` spells its dice."""
    before, after = game.positions[number : number + 2]
    name = game.thrower(number)
    old, new = before.seats[before.mover].standing, after.seats[before.mover].standing
    has_ended = after.turns_played != before.turns_played
    fate = after.last_fate if has_ended else None
    cause = "That" if fate and fate.penalty else "The streak"
    penalty = f" {cause} costs {old.score - new.score:,}." if new.score < old.score else ""
    lost = f", and lost {before.turn:,}" if before.turn else ""
    gift = "".join(
        f" {game.players[n].name} gets {now.standing.score - was.standing.score:,}."
        for n, (was, now) in enumerate(zip(before.seats, after.seats, strict=False))
        if n != before.mover and now.standing.score > was.standing.score
    )
    ends_game = {WIN: "wins at once", OUT: "is out of the game"}.get(fate or FARKLE)
    match game.events[number]:
        case Spend() as spend if isinstance(question := before.question, ChargedQuestion):
            farkled = f" That is a farkle{lost}." if fate else ""
            return f"{name} spent a charge to {spend_words(question, spend)}.{farkled}"
        case GiveUp():
            return f"{name} accepted the farkle{lost}."
        case Throw(roll) if after.phase is Phase.FARKLE:
            return f"{name} threw {write(roll)}, a farkle that a charge can rescue."
        case Throw(roll) if ends_game:
            return f"{name} threw {write(roll)}, and {ends_game}!"
        case Throw(roll) if has_ended:
            is_over = replace(before.question, roll=roll).is_overshot
            what = "too much for the target" if is_over else "a farkle"
            return f"{name} threw {write(roll)}, {what}{lost}.{penalty}"
        case Throw(roll) if not after.roll:
            return f"{name} threw {write(roll)}, which shows the face to clear: throw again."
        case Throw(roll):
            return f"{name} threw {write(roll)}."
        case SetAside(dice) if has_ended:
            return f"{name} kept {write(dice)}, which passes the target{lost}.{penalty}{gift}"
        case SetAside(dice):
            hot = " Hot dice!" if len(dice) == len(before.roll) else ""
            return (
                f"{name} kept {write(dice)} for {after.turn - before.turn:,}: "
                f"{after.turn:,} this turn.{hot}"
            )
        case Take():
            return f"{name} took over {after.turn:,}, with {hand_words(after.rules, after.hand)}."
        case EndBy() if ends_game:
            return f"{name} {ends_game}!"
        case ScoreTurn(0) | EndBy():
            return f"{name} farkled.{penalty}"
        case ScoreTurn(points) if fate:
            return f"{name} passed the target with {points:,}, which is a farkle.{penalty}{gift}"
        case Bank() | ScoreTurn():
            return f"{name} banked {new.score - old.score:,}, for a score of {new.score:,}."
        case Join(player):
            return f"{player.name} joined."
        case Rejoin(seat):
            return f"{game.players[seat].name} is back."
        case Leave(leaver):
            return f"{game.players[leaver].name} left."
    raise AssertionError("Every kind of event has its words.")


def result_words(game: Game) -> str:
    position = game.position
    if not position.is_over:
        return f"Unfinished, after {counted(position.turns_played, 'turn')}. {scores(game)}"
    names = [game.players[seat].name for seat in position.winners]
    if len(game.players) == 1:
        did = {WIN: "won", OUT: "was put out"}.get(
            position.last_fate or FARKLE, "reached the target"
        )
        if position.rules.rounds:
            did = f"scored {position.seats[0].standing.score:,}"
        return f"{game.players[0].name} {did} in {counted(position.turns_played, 'turn')}."
    return f"{listed(names)} {'won' if len(names) == 1 else 'shared the win'}. {scores(game)}"


def drill_words(advice: Advice, *, with_legend: bool = True) -> str:
    """The position of a drill. Where the dice are drawn, they need no legend."""
    question = advice.question
    rules, situation = question.rules, question.situation
    held = f"{question.turn:,} is set aside." if question.turn else "It is your first throw."
    if memory := memory_words(hands_of(rules)[question.hand].memory):
        held += f" You threw {hand_words(rules, question.hand)}{memory}."
    if with_legend:
        held = " ".join([held, *dice_legend(rules, with_sets=False)])
    if advice.objective == "total":
        when = f"round {situation.rounds_played + 1} of {rules.rounds}"
        return f"You have {standing_words(rules, situation.me)} in {when}. {held}"
    if advice.objective == "points":
        return f"Play for the most points{_marks(rules, situation.me)}. {held}"
    rivals = listed([standing_words(rules, other) for other in situation.others])
    against = f" against {rivals}" if rivals else ""
    aim = (
        f"in your {last_turn_name(rules, situation.me.score)}"
        if situation.to_beat(rules) is not None
        else f"playing to {rules.target:,}"
    )
    order = ""
    if ending_of(rules).depends_on_seat:
        order = f" You are player {situation.seat + 1} in the round."
    return f"You have {standing_words(rules, situation.me)}{against}, {aim}.{order} {held}"
