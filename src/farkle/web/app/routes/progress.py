"""Each person's habits, and the drills that return until they are mastered."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from farkle.analysis.habits import HABITS
from farkle.analysis.history.grading import Mistake
from farkle.analysis.history.progress import ProgressStore
from farkle.analysis.practice import next_round
from farkle.errors import InputError
from farkle.game.notation import read_game
from farkle.report.progress import NO_GAMES, return_words
from farkle.web.app.coaching import (
    Practice,
    ProgressView,
    grade_if_small,
    practice_round,
    progress_view,
)
from farkle.web.app.played import ungraded_games
from farkle.web.app.problems import blaming
from farkle.web.app.request_types import Body, Name
from farkle.web.app.services import MAY_WAIT, Services, Shared, blocking
from farkle.web.app.tables import check_size

router = APIRouter(tags=["progress"])


class Everyone(BaseModel):
    players: list[ProgressView]
    note: str


class Answer(Body):
    player: Name
    case: Mistake
    right: bool


class Noted(BaseModel):
    words: str = Field(description="When the drill comes back")


def _graded(services: Services) -> ProgressStore:
    store = ProgressStore(services.database)
    for source, game in ungraded_games(services.database):
        grades = services.solves.result("Grading new games", grade_if_small, game.text())
        store.record(source, game, grades)
    return store


@router.get("/progress", responses=MAY_WAIT)
@blocking
def progress(services: Shared) -> Everyone:
    players = list(map(progress_view, _graded(services).everyone()))
    return Everyone(players=players, note="" if players else NO_GAMES)


@router.get("/progress/drills", responses=MAY_WAIT)
@blocking
def practice(
    player: Name,
    services: Shared,
    seed: Annotated[int, Query(ge=0, le=10**9)],
    count: Annotated[int, Query(ge=1, le=30)] = 10,
) -> list[Practice]:
    with blaming("player"):
        plan = next_round(_graded(services), player, count)
        return services.solves.result("Choosing positions", practice_round, plan, seed)


@router.post("/progress/answers")
@blocking
def answer(given: Answer, services: Shared) -> Noted:
    store = ProgressStore(services.database)
    with blaming("player"):
        store.of(given.player)
    with blaming("case"):
        _check_case(given.case)
    return Noted(words=return_words(store.answered(given.player, given.case, given.right)))


def _check_case(case: Mistake) -> None:
    """What is saved must be fit to set again."""
    position = read_game(case.position).position
    if not (position.roll and position.question.other_rules and case.habit in HABITS):
        raise InputError("That is no drill. Send back the case that came with the position.")
    check_size(position.question.rules_by_seat)
