"""What to tell someone who is waiting for a table to be solved."""

from functools import lru_cache

from farkle.analysis.first_estimate import first_estimate
from farkle.errors import FarkleError
from farkle.game.charges import ChargedQuestion
from farkle.game.question import Question
from farkle.progress import Listener, listening
from farkle.report.advice import move_words
from farkle.report.words import percent
from farkle.solver.costs import within_seconds
from farkle.solver.values import game_objective

AT_ONCE_SECONDS = 1.0


@lru_cache(maxsize=16)
def estimate_words(question: Question) -> str:
    """A marked estimate of the advice to win. Empty if there is none to be had at once."""
    if game_objective(question) != "win" or isinstance(question, ChargedQuestion):
        return ""
    try:
        with listening(Listener()), within_seconds(AT_ONCE_SECONDS):
            advice = first_estimate(question)
    except FarkleError:  # The solve itself says what is wrong, if anything is.
        return ""
    if not advice.moves:
        return ""
    chance = percent(min(max(advice.value, 0.01), 0.99), 0)
    return f"An estimate meanwhile: {move_words(advice.best, question)}, for about {chance} to win."
