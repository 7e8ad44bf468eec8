"""The kinds of value that rule keys hold, and how each is read."""

import re
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from farkle.reading import ANY_FACES, FACES, Dice, read_faces, read_points, read_roll

MAX_DICE = 10
MAX_RULE_POINTS = 1_000_000
MAX_STREAK = 10
MAX_TEAMS = 4
MAX_FACTOR = 10
MAX_ROUNDS = 100
MAX_LISTED = 50


def _whole(value: Any) -> int:
    return read_points(value, signed=True)


def _dice(value: Any) -> Any:
    return read_roll(value, ANY_FACES) if isinstance(value, str | int | list | tuple) else value


def _in_order(value: Any) -> Any:
    return read_faces(value, ANY_FACES) if isinstance(value, str | int | list | tuple) else value


def _six_rising(faces: Dice) -> Dice:
    # Not sorted here, since `triples` and the weights of loaded dice go by the order given.
    if len(faces) != len(FACES) or list(faces) != sorted(set(faces)):
        raise ValueError(faces)
    return faces


def _throws(value: Any) -> Any:
    """A list of throws, from one throw by itself or a text with several: `2 2 2 2; 3 3 3 3`."""
    if isinstance(value, str | int):
        return [part for part in re.split(r";|\bor\b", str(value)) if part.strip()]
    is_one = isinstance(value, list | tuple) and value and all(f in ANY_FACES for f in value)
    return [value] if is_one else value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _word(value: Any) -> Any:
    return value.strip().lower().replace("-", "_") if isinstance(value, str) else value


Whole = Annotated[int, BeforeValidator(_whole)]
Points = Annotated[Whole, Field(ge=0, le=MAX_RULE_POINTS)]
Word = BeforeValidator(_word)
Lower = BeforeValidator(_lower)
Roll = Annotated[Dice, BeforeValidator(_dice)]
Faces = Annotated[Dice, BeforeValidator(_in_order), AfterValidator(_six_rising)]
Throws = Annotated[tuple[Roll, ...], Field(max_length=MAX_LISTED), BeforeValidator(_throws)]


class Extra(BaseModel):
    """A combination of the table's own."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    name: str = "house combination"
    dice: Roll
    points: Points
    jokers: bool = False
    """Whether a joker may stand in for one of its dice."""


_EXPECTED = {
    "assumptions": "a list of texts",
    "dice": f"a whole number from 1 to {MAX_DICE}",
    "faces": "six different numbers from 1 to 10 in rising order, such as [2, 3, 4, 5, 6, 10]",
    "wild_face": "one of the faces, or 0 for none",
    "triples": "six numbers of points, such as [1000, 200, 300, 400, 500, 600]",
    "four_or_more": "'double', 'add', 'none', or three numbers such as [1000, 2000, 3000]",
    "two_triples_factor": f"a whole number from 0 to {MAX_FACTOR}",
    "charges": "a whole number from 0 to 3",
    "charge_size": "a whole number from 0 to 1,000",
    "streak": f"a whole number from 0 to {MAX_STREAK}",
    "score_floor": f"a whole number from {-MAX_RULE_POINTS:,} to 0",
    "target": f"a whole number of points from 1 to {MAX_RULE_POINTS:,}",
    "teams": f"a number of teams from 2 to {MAX_TEAMS}, or 0 for none",
    "rounds": f"a whole number from 0 to {MAX_ROUNDS}",
    "extra": f"up to {MAX_LISTED} combinations, such as "
    '[{name = "cut", dice = [3, 5], points = 150}]',
    "own_dice": "a list of dice, such as '2 weighted, 1 odd'",
}
"""For the keys whose annotation does not say it well."""


def expected(key: str, annotation: object) -> str:
    """What a key takes, for a message about a value that will not do."""
    if annotation is bool:
        return "true or false"
    if get_origin(annotation) is Literal:
        *others, last = map(repr, get_args(annotation))
        return f"{', '.join(others)} or {last}" if others else last
    if annotation is str:
        return _EXPECTED.get(key, "text")
    if key.endswith("_throws"):
        return f'up to {MAX_LISTED} throws, such as ["2 2 2 2", "3 3 3 3"]'
    return _EXPECTED.get(key, f"a whole number of points from 0 to {MAX_RULE_POINTS:,}")
