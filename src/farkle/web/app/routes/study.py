"""Strategy, drills and dice."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel

from farkle.analysis.study.winning.card import Length
from farkle.rules import Rules
from farkle.rules.dice.catalogue import catalogue
from farkle.rules.dice.lists import read_dice
from farkle.web.app import studies
from farkle.web.app.problems import blaming
from farkle.web.app.request_types import DiceText
from farkle.web.app.routes.games import GameId
from farkle.web.app.rulebook import RulesRef, with_dice
from farkle.web.app.services import MAY_WAIT, Shared, blocking

router = APIRouter(tags=["study"])


class DieView(BaseModel):
    name: str
    short_name: str
    chances: list[float]
    joker: int | None
    doubt: str
    """Why the weights are unverified, if they are."""


@blocking
def _chosen(services: Shared, rules: RulesRef = "classic", dice: DiceText = "") -> Rules:
    found = services.rulebook.find(rules)
    with blaming("dice"):
        return with_dice(found, dice or found.own_dice)


Chosen = Annotated[Rules, Depends(_chosen)]


@router.get("/strategy/answers", responses=MAY_WAIT)
@blocking
def answers(rules: Chosen, services: Shared) -> studies.Report:
    with blaming("rules"):
        return services.solves.result("Drawing the charts", studies.answers_report, rules)


@router.get("/strategy/values", responses=MAY_WAIT)
@blocking
def values(rules: Chosen, services: Shared) -> studies.Values:
    with blaming("rules"):
        return services.solves.result("Solving the turn", studies.value_map, rules)


@router.get("/strategy/card", responses=MAY_WAIT)
@blocking
def card(rules: Chosen, services: Shared) -> studies.Report:
    with blaming("rules"):
        return services.solves.result("Making the card", studies.card_report, rules)


@router.get("/strategy/win-card", responses=MAY_WAIT)
@blocking
def win_card(rules: Chosen, services: Shared, length: Length = "page") -> studies.Report:
    with blaming("rules"):
        return services.solves.result("Finding the card", studies.win_card_report, rules, length)


@router.get("/games/{game_id}/moments/{moment}", responses=MAY_WAIT)
@blocking
def moment(game_id: GameId, moment: int, services: Shared) -> list[studies.Drill]:
    """One of the review's costliest moments, counted from 1, to try again."""
    stored = services.games.get(game_id).sheet.stored()
    with blaming("moment"):
        return services.solves.result("Finding the moment", studies.mistake_drills, stored, moment)


@router.get("/rules/changes", responses=MAY_WAIT)
@blocking
def rule_changes(rules: Chosen, services: Shared, before: RulesRef = "classic") -> studies.Report:
    """What changes from the rules `before` to these."""
    with blaming("before"):
        earlier = services.rulebook.find(before)
    with blaming("rules"):
        return services.solves.result("Comparing the rules", studies.changes_report, earlier, rules)


@router.get("/drills", responses=MAY_WAIT)
@blocking
def drills(
    rules: Chosen,
    services: Shared,
    seed: Annotated[int, Query(ge=0, le=10**9)],
    objective: Literal["points", "win"] = "win",
    count: Annotated[int, Query(ge=1, le=30)] = 10,
) -> list[studies.Drill]:
    with blaming("rules"):
        return services.solves.result(
            "Choosing positions", studies.new_drills, rules, objective, seed, count
        )


@router.get("/dice")
async def dice(rules: Chosen) -> list[DieView]:
    """The catalogue in which these rules find dice by name."""
    return [
        DieView(
            name=die.name,
            short_name=die.short_name,
            chances=[weight / sum(die.weights) for weight in die.weights],
            joker=die.joker,
            doubt=die.doubt,
        )
        for die in catalogue(rules.catalogue)
    ]


@router.get("/loadouts", responses=MAY_WAIT)
@blocking
def loadouts(
    rules: Chosen, owned: Annotated[str, Query(max_length=3000)], services: Shared
) -> studies.LoadoutsView:
    with blaming("owned"):
        read_dice(owned, rules.catalogue)
    with blaming("rules"):
        return services.solves.result("Trying your dice", studies.loadouts_report, rules, owned)
