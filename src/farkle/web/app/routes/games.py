"""Scoreboards and games against the computer."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from fastapi import Body as FromBody
from pydantic import Field

from farkle.analysis.simulation import new_seed
from farkle.analysis.strategy.custom import find_strategy
from farkle.errors import InputError
from farkle.game.notation import read_game
from farkle.game.player import Player
from farkle.game.record import Game
from farkle.game.situation import MAX_PLAYERS
from farkle.rules import Rules
from farkle.solver.turn.graph import turn_graph
from farkle.web.app.advice_view import AdviceView, advice_view
from farkle.web.app.entries import Entry, Undo, apply, hint_in
from farkle.web.app.foreign_games import check_playable
from farkle.web.app.game_view import Chances, GameView, chances_of, game_view
from farkle.web.app.history import Kind, Listed, Records, games_csv, records_of, turns_csv
from farkle.web.app.intent import judge
from farkle.web.app.problems import blaming
from farkle.web.app.request_log import Doubt, RequestLog
from farkle.web.app.request_types import AS_TYPED, Body, DiceText, Name, Number, RequestId
from farkle.web.app.rulebook import RulesRef, with_dice
from farkle.web.app.score_sheet import ScoreSheet
from farkle.web.app.services import MAY_WAIT, Shared, blocking, download
from farkle.web.app.store import Saved, Verdict, id_from
from farkle.web.app.studies import Drill, ReviewView, mistake_drills, review_report

FOLLOW_SECONDS = 25
MAX_LINE = 4000

router = APIRouter(tags=["games"])
ID_PATTERN = "^[0-9a-f]{12}$"
GameId = Annotated[str, Path(pattern=ID_PATTERN)]


class NewPlayer(Body):
    name: Name
    computer: Name | None = Field(
        default=None, description="win, points, card, bank-at:N, level:N or random"
    )
    dice: DiceText = ""


class NewGame(Body):
    request: RequestId
    id: str | None = Field(
        default=None, pattern=ID_PATTERN, description="Random, if entries must not wait for it"
    )
    kind: Kind = "board"
    rules: RulesRef = "classic"
    target: Annotated[Number, AS_TYPED] | None = Field(
        default=None, description="Instead of the rules' own"
    )
    players: list[NewPlayer] = Field(min_length=1, max_length=MAX_PLAYERS)
    seed: Number | None = Field(default=None, description="For `play`: the same seed, same dice")


class GameFile(Body):
    request: RequestId
    text: str


@router.post("/games", status_code=201)
@blocking
def start_game(new: NewGame, services: Shared) -> GameView:
    rules = services.rulebook.find(new.rules)
    with blaming("target"):
        if rules.rounds and new.target is not None:
            raise InputError(f"{rules.name} is a game of {rules.rounds} rounds, with no target.")
        rules = rules if new.target is None else rules.replace(target=new.target)
    players = [_player(player, seat, rules, new.kind) for seat, player in enumerate(new.players)]
    seed = None
    if new.kind == "play":
        seed = new_seed() if new.seed is None else new.seed
    with blaming("players"):
        sheet = ScoreSheet(Game.start(players, seed))
        return game_view(services.games.create(new.id or id_from(new.request), sheet))


def _player(player: NewPlayer, seat: int, rules: Rules, kind: Kind) -> Player:
    with blaming(f"players.{seat}.dice"):
        own = with_dice(rules, player.dice or ("" if seat else rules.own_dice))
        turn_graph(own)
    with blaming(f"players.{seat}.computer"):
        if player.computer and kind == "board":
            raise InputError("A computer cannot throw real dice. Use the kind 'play'.")
        strategy = find_strategy(player.computer, allow_code=False) if player.computer else None
    with blaming(f"players.{seat}.name"):
        return Player(player.name.strip(), own, strategy.name if strategy else None)


@router.post("/games/import", status_code=201)
@blocking
def import_game(file: GameFile, services: Shared) -> GameView:
    with blaming("text"):
        lines = file.text.removeprefix("\ufeff").splitlines()
        if max(map(len, lines), default=0) > MAX_LINE:
            raise InputError(f"A line may have up to {MAX_LINE:,} characters.")
        game = read_game("\n".join(lines))
        check_playable(game)
        return game_view(services.games.create(id_from(file.request), ScoreSheet(game)))


@router.get("/games")
@blocking
def list_games(
    services: Shared,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    in_play: Annotated[bool, Query(description="Only the unfinished games")] = False,
) -> list[Listed]:
    if in_play:
        return [game for game in services.games.listed() if not game.over][offset:][:limit]
    return list(services.games.listed(limit, offset))


@router.get("/games.csv", response_class=Response)
@blocking
def export_results(services: Shared) -> Response:
    return download(games_csv(services.games.listed()), "farkle-games.csv", "text/csv")


@router.get("/records")
@blocking
def records(services: Shared) -> Records:
    return records_of(services.games.listed())


@router.get("/games/{game_id}")
async def follow_game(
    game_id: GameId,
    services: Shared,
    after: Annotated[int | None, Query(description="Wait while this is the version")] = None,
) -> GameView:
    change = services.changes.next_change(game_id)
    saved = await services.run(partial(services.games.get, game_id))
    if saved.version == after:
        with suppress(TimeoutError):
            await asyncio.wait_for(change.wait(), FOLLOW_SECONDS)
        saved = await services.run(partial(services.games.get, game_id))
    return await services.run(partial(game_view, saved))


@router.post("/games/{game_id}/entries", responses=MAY_WAIT | {409: {"model": Doubt}})
async def enter(
    game_id: GameId, entry: Annotated[Entry, FromBody(discriminator="type")], services: Shared
) -> GameView:
    """Change a game. The reply comes once the change is on disk."""
    games = services.games
    is_undo = isinstance(entry, Undo)

    def edit(saved: Saved, log: RequestLog) -> Verdict:
        before = games.sheet_before(game_id) if is_undo else None
        return judge(entry, saved, log, lambda meant: apply(meant, saved, services.solves, before))

    saved = await services.run(partial(games.change, game_id, entry.request, edit, is_undo=is_undo))
    services.changes.announce(game_id)
    return await services.run(partial(game_view, saved))


@router.delete("/games/{game_id}", status_code=204)
async def delete_game(game_id: GameId, services: Shared) -> None:
    await services.run(partial(services.games.delete, game_id))
    services.changes.announce(game_id)


@router.post("/games/{game_id}/rematch", status_code=201)
@blocking
def rematch(game_id: GameId, services: Shared) -> GameView:
    """A game has one rematch, so every device that asks for it lands on the same board."""
    sheet = services.games.get(game_id).sheet
    game = Game.start(sheet.rematch_players(), None if sheet.game.seed is None else new_seed())
    return game_view(services.games.create(services.games.rematch_id(game_id), ScoreSheet(game)))


@router.get("/games/{game_id}/chances", responses=MAY_WAIT)
@blocking
def chances(game_id: GameId, services: Shared) -> Chances:
    with blaming("game_id"):
        return chances_of(services.games.get(game_id), services.solves)


@router.get("/games/{game_id}/hint", responses=MAY_WAIT)
@blocking
def hint(game_id: GameId, services: Shared) -> AdviceView:
    with blaming("game_id"):
        advice = hint_in(services.games.get(game_id).sheet.game, services.solves)
        return advice_view(advice, in_game=True)


@router.get("/games/{game_id}/review", responses=MAY_WAIT)
@blocking
def review(game_id: GameId, services: Shared) -> ReviewView:
    stored = services.games.get(game_id).sheet.stored()
    with blaming("game_id"):
        return services.solves.result("Grading the game", review_report, stored)


@router.get("/games/{game_id}/drills", responses=MAY_WAIT)
@blocking
def mistakes(game_id: GameId, services: Shared) -> list[Drill]:
    stored = services.games.get(game_id).sheet.stored()
    with blaming("game_id"):
        return services.solves.result("Finding the mistakes", mistake_drills, stored)


@router.get("/games/{game_id}/file", response_class=Response)
@blocking
def export_game(game_id: GameId, services: Shared) -> Response:
    sheet = services.games.get(game_id).sheet
    return download(sheet.as_file(), f"farkle-{game_id}.txt", "text/plain")


@router.get("/games/{game_id}/turns.csv", response_class=Response)
@blocking
def export_turns(game_id: GameId, services: Shared) -> Response:
    sheet = services.games.get(game_id).sheet
    return download(turns_csv(sheet), f"farkle-{game_id}.csv", "text/csv")
