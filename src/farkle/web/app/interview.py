"""House rules from a few questions about a family's rule sheet."""

from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from farkle.errors import InputError
from farkle.reading import Dice, read_points
from farkle.report.rules import play_rules, score_sheet
from farkle.rules import Rules, load_rules, preset_names
from farkle.rules.scoring import scorer
from farkle.web.app.key_words import choice_labels
from farkle.web.app.problems import blaming
from farkle.web.app.request_types import Body, Name
from farkle.web.app.rule_form import form_values

_FLAT_SETS = (1000, 2000, 3000)


class _Question(NamedTuple):
    key: str
    """The rule key that it sets. Of `triples` it sets only the first."""
    title: str
    choices: dict[Any, str]
    dice: Dice = ()
    samples: tuple[Dice, ...] = ()
    takes_points: bool = True


def _amounts(*points: int, zero: str = "") -> dict[Any, str]:
    return {amount: f"{amount:,}" for amount in points} | ({0: zero} if zero else {})


_QUESTIONS = (
    _Question(
        "triples",
        "What do three 1s score?",
        _amounts(1000, 300),
        dice=(1, 1, 1),
        samples=((1, 1, 1, 3, 4, 5),),
    ),
    _Question(
        "four_or_more",
        "What do four alike score?",
        {**choice_labels("four_or_more"), _FLAT_SETS: "Four 1,000, five 2,000, six 3,000"},
        dice=(4, 4, 4, 4),
        samples=((2, 3, 4, 4, 4, 4), (2, 6, 6, 6, 6, 6)),
        takes_points=False,
    ),
    _Question(
        "straight",
        "What does a straight score?",
        _amounts(1000, 1500, 2500, 3000, zero="Nothing special"),
        dice=(1, 2, 3, 4, 5, 6),
        samples=((1, 2, 3, 4, 5, 6),),
    ),
    _Question(
        "three_pairs",
        "What do three pairs score?",
        _amounts(500, 750, 1000, 1500, zero="Nothing special"),
        dice=(2, 2, 3, 3, 6, 6),
        samples=((3, 3, 4, 4, 5, 5),),
    ),
    _Question(
        "opening",
        "How much does it take to get on the board?",
        _amounts(350, 500, 1000, zero="Any score"),
    ),
    _Question("target", "What do you play to?", _amounts(4000, 5000, 10_000)),
    _Question("ending", "How does the game end?", choice_labels("ending"), takes_points=False),
)


class Answers(Body):
    answers: dict[Name, Name] = Field(
        default={}, max_length=20, description="By question. The others are as in classic."
    )


class Choice(BaseModel):
    answer: str
    words: str


class Sample(BaseModel):
    roll: list[int]
    kept: list[int]
    points: int
    words: str


class QuestionView(BaseModel):
    key: str
    title: str
    dice: list[int]
    choices: list[Choice]
    answer: str
    takes_points: bool
    """Whether any other number of points is an answer too."""
    samples: list[Sample]
    """Rolls, scored as the answers say."""


class Interview(BaseModel):
    questions: list[QuestionView]
    values: dict[str, str]
    """The rules that the answers give, as the values of the full form."""
    nearest: str
    """The preset that agrees with most of the answers."""
    differences: list[str]
    """What that preset says otherwise. Empty if it is just these rules."""


def interview(answers: dict[str, str]) -> Interview:
    rules = load_rules()
    questions = {question.key: question for question in _QUESTIONS}
    for key, answer in answers.items():
        with blaming(key):
            if key not in questions:
                raise InputError(f"There is no such question. Choose from: {', '.join(questions)}.")
            rules = _with_answer(rules, questions[key], answer)
    nearest = min(map(load_rules, preset_names()), key=lambda preset: _distance(preset, rules))
    return Interview(
        questions=[_question_view(question, rules) for question in _QUESTIONS],
        values=form_values(rules),
        nearest=nearest.name,
        differences=_differences(nearest, rules),
    )


def _with_answer(rules: Rules, question: _Question, answer: str) -> Rules:
    listed = {str(value): value for value in question.choices}
    if answer not in listed and not question.takes_points:
        raise InputError("That is not one of the answers. Choose one from the list.")
    value = listed[answer] if answer in listed else read_points(answer)
    if question.key == "triples":
        value = (value, *rules.triples[1:])
    return rules.replace(**{question.key: value})


def _answer_in(rules: Rules, question: _Question) -> Any:
    return rules.triples[0] if question.key == "triples" else getattr(rules, question.key)


def _question_view(question: _Question, rules: Rules) -> QuestionView:
    answer = _answer_in(rules, question)
    choices = (
        question.choices if answer in question.choices else question.choices | _amounts(answer)
    )
    return QuestionView(
        key=question.key,
        title=question.title,
        dice=list(question.dice),
        choices=[Choice(answer=str(value), words=words) for value, words in choices.items()],
        answer=str(answer),
        takes_points=question.takes_points,
        samples=[_sample(roll, rules) for roll in question.samples],
    )


def _sample(roll: Dice, rules: Rules) -> Sample:
    keeps = scorer(rules).keeps(roll)
    if not keeps:
        return Sample(roll=list(roll), kept=[], points=0, words="a farkle")
    best = keeps[0]
    words = " + ".join(part.name for part in best.combinations)
    return Sample(roll=list(roll), kept=list(best.dice), points=best.points, words=words)


def _distance(preset: Rules, rules: Rules) -> tuple[bool, int, int]:
    """Other dice count for most, then the answers that differ, then the rules never asked about."""
    return (
        (preset.dice, preset.faces) != (rules.dice, rules.faces),
        sum(_answer_in(preset, asked) != _answer_in(rules, asked) for asked in _QUESTIONS),
        sum(getattr(preset, key) != getattr(rules, key) for key in rules.play_keys),
    )


def _differences(preset: Rules, rules: Rules) -> list[str]:
    theirs, ours = (
        {str(name): str(worth) for name, worth in score_sheet(one).rows} for one in (preset, rules)
    )
    scores = [
        f"{name}: {theirs.get(name, 'nothing special')}."
        for name in theirs | ours
        if theirs.get(name) != ours.get(name)
    ]
    same = set(play_rules(rules))
    play = [rule for rule in play_rules(preset) if rule not in same]
    if rules.opening and not preset.opening:
        play.append("There is no special total for getting on the board.")
    return scores + play
