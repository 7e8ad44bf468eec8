"""A position of which only the scores and the turn are known, as when someone asks for advice."""

from collections.abc import Sequence
from dataclasses import replace

from farkle.game.endings import Scores, ending_of
from farkle.game.position import Position
from farkle.game.rotation import Seat
from farkle.game.situation import check_seat
from farkle.rules.hands import hands_of
from farkle.rules.model import WIN


def position_from_scores(
    from_asker: Sequence[Seat],
    seat: int,
    *,
    mover: int = 0,
    turns_played: int = 0,
    has_won: bool = False,
) -> Position:
    """The start of a turn, or the end of the game if the scores leave the mover no turn.

    The players are given in playing order from the one who asks, and `mover` counts from there
    too. `seat` of them go before the asker in a round. `has_won` is for a winning throw.
    """
    players = len(from_asker)
    check_seat(seat, players)
    # Whoever played longest ago reached their score first, which is what the tie rule asks.
    dated = [replace(one, reached=(n - mover) % players) for n, one in enumerate(from_asker)]
    position = Position(
        seats=tuple(dated[(number - seat) % players] for number in range(players)),
        mover=(mover + seat) % players,
        hand=hands_of(dated[mover].rules).start,
        turns_played=turns_played,
    )
    if has_won or _is_over(position):
        return replace(position, last_round=(), last_fate=WIN if has_won else None)
    if not dated[mover].playing:
        return position
    situation = position.question.situation
    if situation.to_beat(position.rules) is None:
        return position
    last_round = position.order[: situation.turns_to_come(position.rules) + 1]
    return replace(position, last_round=tuple(last_round))


def _is_over(position: Position) -> bool:
    if len(position.playing) < min(len(position.seats), 2):  # Throws have put the others out.
        return True
    mover = position.seats[position.mover]
    scores = Scores(
        mover=mover.standing.score if mover.playing else 0,
        others=[position.seats[n].standing.score for n in position.order if n != position.mover],
        seat=sum(number < position.mover for number in position.playing),
        turns_played=position.turns_played,
    )
    return ending_of(position.rules).is_over(position.rules, scores)
