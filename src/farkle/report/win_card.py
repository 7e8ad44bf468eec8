"""The card that plays to win, as it is printed."""

from dataclasses import asdict
from itertools import pairwise
from typing import Any

from farkle.analysis.study.tips import KeepTip
from farkle.analysis.study.winning.card import (
    BOLD_TIPS,
    FAR,
    KEEP_EVERYTHING,
    USUAL_TIPS,
    Length,
    Row,
    Stage,
    WinCard,
    card_rows,
)
from farkle.analysis.study.winning.offer import PricedCard
from farkle.game.endings import ending_of
from farkle.report.document import Document, Heading, Steps, Table, Text
from farkle.report.tips import keep_lines, keep_notes
from farkle.report.words import counted, dice_count, listed, percent, rules_title
from farkle.rules import Rules
from farkle.rules.combinations import singles
from farkle.solver.turn.graph import turn_graph

LENGTH_WORDS: dict[Length, str] = {"short": "three rules", "half": "half a page", "page": "a page"}
_PACE_NAMES = {
    4: ("Safe", "Steady", "Bold", "All in"),
    6: ("Safest", "Safe", "Steady", "Bold", "Boldest", "All in"),
}


def win_card_sheet(priced: PricedCard) -> Document:
    rules, card = priced.rules, priced.card
    if card.length == "short":
        choosing: Document = [Heading("Three rules"), Steps(_three_rules(rules, card))]
        ending: Document = []
    else:
        choosing = [Heading("Before each turn, choose a pace"), *_pace_table(rules, card)]
        ending = [Heading("At the end"), Text(f"{_finish_rule(rules)} This goes before all else.")]
    return [
        Heading(f"Farkle card to win: {rules_title(rules)}", 1),
        *choosing,
        Heading("What to keep"),
        *_keeping(rules, card),
        Heading("When to bank"),
        *_banking(rules, card),
        *ending,
        Text(_price(priced), "strong"),
        Text("With more players, your opponent is the other with the highest score.", "quiet"),
    ]


def _names(card: WinCard) -> tuple[str, ...]:
    return _PACE_NAMES[len(card.paces)]


def _three_rules(rules: Rules, card: WinCard) -> list[str]:
    safe, steady, _ = card.stages[0].least_leads
    choices = [
        f"{_lead_words(lead)}, play {name}"
        for lead, name, before in ((safe, "Safe", FAR), (steady, "Steady", safe))
        if -FAR < lead < before
    ]
    otherwise = "Safe" if safe == -FAR else "Steady" if steady == -FAR else "Bold"
    pace = f"If {'; if not, but '.join(choices)}; otherwise play" if choices else "Play"
    lines = [f"Before each turn, compare the scores. {pace} {otherwise}."]
    lines += [
        f"But once your opponent has {stage.from_score:,} or more, go All in: never bank short of "
        f"{rules.target:,}."
        for stage in card.stages[1:]
    ]
    return [*lines, f"{_finish_rule(rules)} This goes before all else."]


def _lead_words(lead: int) -> str:
    if lead > 0:
        return f"you are {lead:,} or more ahead"
    return f"you are no more than {-lead:,} behind" if lead else "you are level or ahead"


def _pace_table(rules: Rules, card: WinCard) -> Document:
    ends = [*(stage.from_score for stage in card.stages[1:]), None]
    rows = [
        [_stage_words(stage.from_score, end), *_lead_cells(stage)]
        for stage, end in zip(card.stages, ends, strict=True)
    ]
    return [
        Text(
            "Your lead is your score less your opponent's, so 500 behind is -500. In the row for "
            "your opponent's score, read from the left, and stop at the first figure that your "
            "lead equals or beats: -500 beats -750. Skip blanks. Play that pace for the whole turn."
        ),
        Table(["Opponent has", *_names(card)], rows),
    ]


def _stage_words(start: int, end: int | None) -> str:
    if not start:
        return "any score" if end is None else f"under {end:,}"
    return f"{start:,} or more" if end is None else f"{start:,} to under {end:,}"


def _lead_cells(stage: Stage) -> list[str]:
    """A pace that is never played at this stage has an empty cell."""

    def cell(before: int, lead: int) -> str:
        if lead == before:
            return ""
        return "any" if lead == -FAR else f"{lead:+,}" if lead else "0"

    return [cell(*pair) for pair in pairwise([FAR, *stage.least_leads, -FAR])]


def _keeping(rules: Rules, card: WinCard) -> Document:
    if rules.keep == "all":
        return [Text("The rules leave no choice: keep the dice that score most.")]
    blocks: Document = []
    used: list[KeepTip] = []
    for keep_list in KEEP_EVERYTHING, USUAL_TIPS, BOLD_TIPS:
        paces = zip(_names(card), card.paces, strict=True)
        if names := [name for name, pace in paces if pace.keep_list == keep_list]:
            tips = card.keep_lists[keep_list]
            lead = "Keep" if len(names) == len(card.paces) else f"At {listed(names, 'or')}, keep"
            blocks += [Text(f"{lead} everything that scores{', except:' if tips else '.'}")]
            blocks += [Steps(keep_lines(rules, tips))] if tips else []
            used += tips
    return [*blocks, Text(" ".join(keep_notes(rules, used)))]


def _banking(rules: Rules, card: WinCard) -> Document:
    rows, _ = card_rows(turn_graph(rules))
    columns = {
        name: pace.bank_at for name, pace in zip(_names(card), card.paces[:-1], strict=False)
    }
    notes = [
        "Count the turn's points with the dice just kept, and the dice left to throw. Bank once "
        f"the turn comes to the figure for your pace. All in never banks short of {rules.target:,}."
    ]
    if any(row.dice == rules.dice for row in rows):
        notes += [f"After using every die, you have {rules.dice} left."]
    if rules.has_streak_penalty:
        columns["On a streak"] = card.on_streak
        notes += [
            f"After {counted(rules.streak - 1, 'farkle')} in a row, use On a streak in place of "
            "any pace but All in."
        ]
    if _is_chased(rules):
        columns["Stopping lead"] = card.past_leads
    if rules.piggyback:
        columns["Take over"] = card.take_from
        short = ", unless that many would reach the target" if rules.exact_target else ""
        notes += [f"Take over a turn if the points on offer come to the Take over figure{short}."]
    cells = [
        [_row_words(rules, row), *(_total(totals[place]) for totals in columns.values())]
        for place, row in enumerate(rows)
    ]
    blocks: Document = [Text(" ".join(notes)), Table(["Dice left", *columns], cells)]
    if rules.extend_sets and any(row.is_safer for row in rows):
        alone = listed([f"{part.dice[0]}s" for part in singles(rules)], "or")
        blocks += [Text(f"A set is one put aside that your dice can extend, but not of {alone}.")]
    return blocks + _near_target(rules, card)


def _total(total: int) -> str:
    return "never" if total == FAR else f"{total:,}"


def _row_words(rules: Rules, row: Row) -> str:
    if not row.is_safer:
        return str(row.dice)
    return f"{row.dice} with {'the wild die' if rules.wild_face else 'a set'}"


def _near_target(rules: Rules, card: WinCard) -> Document:
    """The stages at which a turn just short of the target rolls on."""
    spans: list[tuple[int, int | None, int]] = []
    ends = [*(stage.from_score for stage in card.stages[1:]), None]
    for stage, end in zip(card.stages, ends, strict=True):
        is_continued = spans and spans[-1][2] == stage.finish_within
        start = spans.pop()[0] if is_continued else stage.from_score
        spans.append((start, end, stage.finish_within))
    cases = [
        f"{within:,} or less short when your opponent has {_stage_words(start, end)}"
        for start, end, within in spans
        if within
    ]
    if not cases:
        return []
    return [
        Text(
            f"Go for the finish: with {dice_count(card.finish_dice)} or more left, roll on if "
            f"banking would leave you just short of {rules.target:,}. That is {'; '.join(cases)}."
        )
    ]


def _is_chased(rules: Rules) -> bool:
    return ending_of(rules).has_last_round and not rules.exact_target


def _finish_rule(rules: Rules) -> str:
    target, ending = f"{rules.target:,}", ending_of(rules)
    reached = target if rules.exact_target else f"{target} or more"
    last_turn = f"If your opponent has banked {reached}, this is your last turn: keep as for All in"
    if rules.exact_target:
        rule = (
            f"If any keep hits {target}, take it and bank. If your keep would pass it, take the "
            "most that does not, and bank if you may."
        )
        return f"{rule} {last_turn}, and bank only a hit." if ending.has_last_round else rule
    at_once = f"any keep takes your score to {target} or more, take it and bank."
    if not ending.has_last_round:
        return f"If {at_once}"
    rule = (
        f"Keep as usual. Once your score with the turn comes to {target} or more, forget your "
        "pace's figure: bank if that puts you ahead by at least the Stopping lead for the dice "
        "left, and otherwise roll on."
    )
    if ending.depends_on_seat:
        rule += f" But if you play last in the round, and {at_once}"
    if rules.ending == "last_licks":
        return (
            f"{rule} If your opponent has banked {reached}, you must pass them: keep as for "
            "All in, and roll on until you are ahead by the Stopping lead."
        )
    rule += (
        f" {last_turn}, and roll on until any keep puts you ahead. Then take the keep that "
        "scores most, and bank."
    )
    if rules.ties == "playoff":
        rule += (
            " But if you are level in a playoff, with someone to play after you, roll on until "
            "you are ahead by the Stopping lead."
        )
    return rule


def _price(priced: PricedCard) -> str:
    chance = priced.chance
    others = [
        f"the card of {LENGTH_WORDS[length]} wins {percent(other.average, 2)}"
        for length, other in priced.chances.items()
        if length != priced.card.length
    ]
    against = " with ordinary dice" if priced.rules.own_dice else ""
    return (
        f"Against perfect play{against} this card wins {percent(chance.average, 2)} of games: "
        f"{percent(chance.first, 2)} going first, and {percent(chance.second, 2)} going second. "
        f"To compare, {listed(others)}."
    )


def win_card_data(priced: PricedCard) -> dict[str, Any]:
    """The card for JSON. A total or a lead that is never reached is null."""
    card = priced.card
    rows, _ = card_rows(turn_graph(priced.rules))

    def finite(figures: tuple[int, ...]) -> list[int | None]:
        return [None if figure == FAR else figure for figure in figures]

    span = priced.rules.target - priced.rules.lowest_score
    return {
        "length": card.length,
        "win_rate": priced.chance.average,
        "first": priced.chance.first,
        "second": priced.chance.second,
        "win_rates": {length: chance.average for length, chance in priced.chances.items()},
        "rows": [row._asdict() for row in rows],
        "paces": [
            {
                "name": name,
                "bank_at": finite(pace.bank_at),
                "tips": list(map(asdict, card.keep_lists[pace.keep_list])),
            }
            for name, pace in zip(_names(card), card.paces, strict=True)
        ],
        "stages": [
            asdict(stage) | {"least_leads": finite(tuple(max(n, -span) for n in stage.least_leads))}
            for stage in card.stages
        ],
        "finish_dice": card.finish_dice,
        "past_leads": card.past_leads if _is_chased(priced.rules) else None,
        "take_from": finite(card.take_from) if priced.rules.piggyback else None,
        "on_streak": finite(card.on_streak) if priced.rules.has_streak_penalty else None,
    }
