"""`review`, `train` and `progress`: learning from games."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from farkle.analysis.advice import Advice
from farkle.analysis.game_files import load_game
from farkle.analysis.practice import exercises, next_round
from farkle.analysis.review import review as grade
from farkle.analysis.simulation import new_seed
from farkle.analysis.training import costliest_moment, drills, own_mistakes
from farkle.cli.history import graded_history, keep_copy
from farkle.cli.options import AsJson, HtmlFile, Seed
from farkle.cli.output import print_json, show
from farkle.cli.pages import save_page
from farkle.cli.prompts import QuitError, ask, read_move, say
from farkle.cli.setup import Setup, dice_text, for_a_game
from farkle.errors import InputError
from farkle.reading import write_dice
from farkle.report.advice import loss_words, mistake_words
from farkle.report.data import review_data
from farkle.report.document import Text
from farkle.report.play import drawn_dice, drill_words
from farkle.report.progress import NO_GAMES, progress_data, progress_sheet, return_words
from farkle.report.reasons import why_each
from farkle.report.review import review_sheet
from farkle.report.terminal import is_ascii_only
from farkle.report.verdict import moment_blocks, verdict_data
from farkle.rules import load_rules
from farkle.solver.moves import Move


def review(
    file: Annotated[Path, Argument(help="A game file.")],
    dice: Annotated[
        str | None, Option(metavar="LIST", help="The first player's dice, if the file gives none.")
    ] = None,
    vs_dice: Annotated[str | None, Option(metavar="LIST", help="The other players' dice.")] = None,
    html: HtmlFile = None,
    as_json: AsJson = False,
) -> None:
    """Grade a game's decisions, and measure its luck.

    Example: farkle review game.txt --html review.html
    """
    graded = grade(
        load_game(file, dice=dice_text(dice or ""), vs_dice=dice_text(vs_dice or ""), to_grade=True)
    )
    retry = f'Try one again with: farkle train "{file}" --moment 1'
    if dice or vs_dice:
        retry = f"Write the dice into the file first. {retry}"
    moments = moment_blocks(graded, retry)
    if html:
        from farkle.report.illustrated import illustrated_review

        save_page(html, illustrated_review(graded, moments))
    if as_json:
        print_json(review_data(graded) | {"verdict": verdict_data(graded)})
    elif not html:
        show(review_sheet(graded, moments=moments))


@for_a_game
def train(
    setup: Setup,
    file: Annotated[Path | None, Argument(help="Practise the mistakes of this game file.")] = None,
    player: Annotated[
        str | None,
        Option(metavar="NAME", help="Whose mistakes. Without a file: from all their games."),
    ] = None,
    moment: Annotated[
        int | None, Option(metavar="N", help="Just this one of the review's costliest moments.")
    ] = None,
    count: Annotated[int, Option(metavar="N", min=1, help="How many positions.")] = 10,
    points: Annotated[bool, Option("--points", help="Play for points, not to win.")] = False,
    seed: Seed = None,
) -> None:
    """Practise on positions where the obvious move is often wrong, or on your own mistakes.

    Example: farkle train --rules boxed --count 5
    """
    positions: Iterable[Advice]
    seed = new_seed() if seed is None else seed
    if (file or player) and (points or setup.by_seat(2) != (load_rules(),) * 2):
        raise InputError("A game file brings its own rules, dice and aim. Leave those options out.")
    if moment is not None and (player or not file):
        raise InputError("--moment chooses from a review. Give the game file, and no --player.")
    if file and moment is not None:
        positions = [costliest_moment(load_game(file), moment)]
    elif file:
        if not (positions := own_mistakes(load_game(file), player)):
            say("There is no mistake in this game to practise.")
            return
    elif player:
        _practise(player, count, seed)
        return
    else:
        positions = drills(setup.mine, setup.theirs, "points" if points else "win", seed)
    _drill(islice(positions, count))


def progress(
    player: Annotated[str | None, Argument(help="[default: everyone]")] = None,
    add: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Also count this game file from now on, by keeping a copy."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show what each of a player's habits costs a game, and how that moves over time.

    It reads the finished games of the terminal and of the page.

    Example: farkle progress
    """
    for file in add or []:
        keep_copy(file)
    with graded_history() as store:
        people = [store.of(player)] if player else store.everyone()
    if as_json:
        print_json({"players": list(map(progress_data, people))})
    elif people:
        practise = Text(f'Practise with: farkle train --player "{people[0].name}"', "quiet")
        show([*(block for one in people for block in progress_sheet(one)), practise])
    else:
        say(NO_GAMES)


def _practise(name: str, count: int, seed: int) -> None:
    with graded_history() as store:
        found = exercises(next_round(store, name, count), seed)
        if not found:
            say("There is no mistake to practise.")
            return

        def note(number: int, move: Move) -> str:
            exercise = found[number]
            is_right = exercise.is_right(move.loss)
            return return_words(store.answered(name, exercise.drill, is_right))

        _drill((exercise.advice for exercise in found), note)


def _drill(positions: Iterable[Advice], note: Callable[[int, Move], str] | None = None) -> None:
    """Ask for a move in each position, and sum up at the end. `note` is told of each answer."""
    say("Type the dice to keep, then roll or bank, such as: 1 5 roll. Stop with: quit", "quiet")
    answered: list[tuple[Advice, Move]] = []
    with suppress(QuitError):
        for number, advice in enumerate(positions):
            say(f"\n{number + 1}. {drill_words(advice)}", "strong")
            say(drawn_dice(advice.question.roll, plain_text=is_ascii_only()))
            move = _answer(advice)
            answered.append((advice, move))
            if move.loss:
                say(mistake_words(advice, move), "bank")
            else:
                say("Right.", "roll")
            say(why_each(advice)[move])
            if note and (remark := note(number, move)):
                say(remark, "quiet")
    if answered:
        right = sum(not move.loss for _, move in answered)
        first_advice, _ = answered[0]
        total = loss_words(first_advice, sum(move.loss for _, move in answered))
        say(f"\n{right} of {len(answered)} right. Lost in all: {total}.", "strong")


def _answer(advice: Advice) -> Move:
    while not advice.question.roll:
        reply = ask("Take it over, or roll afresh? (t/r)").lower()
        if fitting := [move for move in advice.moves if reply and move.action.startswith(reply)]:
            return fitting[0]
    while True:
        try:
            keep, action = read_move(ask("Your move?"), advice.question)
            moves = [move for move in advice.moves if move.keep == keep]
            if not moves:
                raise InputError(f"{write_dice(keep)} is not a legal keep.")
            while action is None and len(moves) > 1:
                _, action = read_move(f"all {ask('Roll or bank? (r/b)')}", advice.question)
            if fitting := [move for move in moves if action in (None, move.action)]:
                return fitting[0]
            raise InputError("The rules forbid banking there.")
        except InputError as error:
            say(str(error), "bank")
