"""A rule set's cards: from the cache, or else searched for and saved."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from farkle.analysis.study.winning.card import LENGTHS, Length, WinCard
from farkle.errors import InputError, UnsolvableError, suggestion
from farkle.game.endings import ending_of
from farkle.progress import listener
from farkle.rules import Rules, opponent_rules
from farkle.solver.cache import Arrays, stored_table
from farkle.solver.costs import Cost, require
from farkle.solver.tables.two_table import (
    describe,
    seat_two,
    solve_game,
    table_cost,
    two_player_key,
)

FORMAT = 2
"""Raise this whenever the saved form of a card changes, or the search would find another."""

SEARCH_SECONDS = 10
"""For 200 scores, and the 230 throws of six ordinary dice."""

_CARDS = TypeAdapter(list[WinCard])


def read_length(text: str) -> Length:
    for length in LENGTHS:
        if text.strip().lower() == length:
            return length
    raise InputError(f"A card has no length {text!r}. {suggestion(text, LENGTHS)}", field="length")


def win_card(rules: Rules, length: Length) -> WinCard:
    """The card for a player of these rules, against one with ordinary dice."""
    return _cards(rules)[LENGTHS.index(length)]


def saved_key(rules: Rules, *more: str) -> str:
    """The name in the cache of something about these rules' cards. Refuses rules without any."""
    if not ending_of(rules).has_target:
        raise UnsolvableError("A game of rounds has no opponent, so no card plays to win it.")
    if rules.charges:
        raise UnsolvableError("A card that plays to win cannot follow charges.", field="charges")
    seating = seat_two(rules, opponent_rules(rules, None))
    # Tips read faces and points that the turn graph has merged, so the rules go in whole.
    key = two_player_key(seating, FORMAT, repr(rules.play_keys), *more)
    return key.replace("win", "card", 1)


@lru_cache(maxsize=32)
def _cards(rules: Rules) -> list[WinCard]:
    def build() -> tuple[Arrays, dict[str, Any]]:
        from farkle.analysis.study.winning.search import search_cards

        rival = opponent_rules(rules, None)
        seating = seat_two(rules, rival)
        searching = SEARCH_SECONDS * min(seating.standings[0].score_count / 200, 10) ** 2
        seconds = (
            table_cost(seating).seconds + searching * (len(seating.graph(0).throws) / 230) ** 0.5
        )
        require(Cost(seconds=seconds), "The search for a card", seating.graph(0))
        tables = solve_game(rules, rival), solve_game(rival, rules)
        with listener().task("Searching for the card") as advance:
            return {}, {"cards": list(map(asdict, search_cards(tables, advance)))}

    stored = stored_table(saved_key(rules), f"Cards to win, {describe(rules)}", build)
    return _CARDS.validate_python(stored.facts["cards"])
