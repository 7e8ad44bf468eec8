"""House rules as the values of a form, and back."""

import re
import unicodedata
import zlib
from typing import Annotated, Any

from pydantic import BaseModel, Field

from farkle.errors import FarkleError, InputError, RulesError
from farkle.reading import write_dice
from farkle.report.rules import rules_in_words
from farkle.rules import Rules
from farkle.rules.dice.sets import dice_set
from farkle.rules.field_types import Extra
from farkle.rules.ineffective_keys import ineffective_keys
from farkle.rules.key_text import read_keys, read_settings, toml_value
from farkle.rules.keys import LABEL_KEYS, THROW_KEYS
from farkle.rules.loading import rule_file, rules_from_keys
from farkle.solver.turn.graph import turn_graph
from farkle.web.app.problems import RefusalError, blaming, for_the_page
from farkle.web.app.report_view import report_html
from farkle.web.app.request_types import Body, Name
from farkle.web.app.rule_code import write_code
from farkle.web.app.rulebook import RulesRef

MAX_NAME = 60


class RuleForm(Body):
    name: Name
    values: dict[Name, Annotated[str, Field(max_length=4000)]] = Field(
        max_length=100, description="Each key's value as text. The others are as in classic."
    )
    edited: RulesRef | None = Field(
        default=None, description="The code of the saved rules that these replace, as last seen"
    )
    confirmed: bool = False


class RulesView(BaseModel):
    name: str
    code: str
    values: dict[str, str]
    extra: list[Extra]
    """The combinations of the value `extra`, one by one."""
    notes: dict[str, str]
    """By key: why it is set but changes nothing."""
    html: str
    """The score sheet and the rules in words."""


def rules_view(rules: Rules) -> RulesView:
    notes: dict[str, list[str]] = {}
    for note in ineffective_keys(rules):
        notes.setdefault(note.field or "name", []).append(for_the_page(note))
    return RulesView(
        name=rules.name,
        code=write_code(rules),
        values=form_values(rules),
        extra=list(rules.extra),
        notes={key: " ".join(found) for key, found in notes.items()},
        html=report_html(rules_in_words(rules), rules),
    )


def form_values(rules: Rules) -> dict[str, str]:
    return {key: _as_typed(key, getattr(rules, key)) for key in rules.play_keys}


def _as_typed(key: str, value: Any) -> str:
    if key in THROW_KEYS:
        return "; ".join(map(write_dice, value))
    if isinstance(value, tuple) and all(isinstance(item, int) for item in value):
        return ", ".join(map(str, value))
    return value if isinstance(value, str) else toml_value(value)


def read_form(form: RuleForm) -> Rules:
    """The form's rules, or every mistake in it, each under its own key."""
    mistakes: dict[str, str] = {}
    keys: dict[str, Any] = {"name": form.name.strip()}
    if not keys["name"].isprintable() or not 1 <= len(keys["name"]) <= MAX_NAME:
        mistakes["name"] = f"Give these rules a name of 1 to {MAX_NAME} characters."
        del keys["name"]
    for key, text in form.values.items():
        try:
            keys[key] = _read_value(key, text)
        except FarkleError as error:
            mistakes[key] = for_the_page(error)
        except RecursionError:
            mistakes[key] = "This is nested too deeply to read."
    try:
        rules = Rules(**keys)
    except RulesError as error:
        for mistake in error.mistakes:
            mistakes.setdefault(mistake.field or "values", for_the_page(mistake))
    if mistakes:
        raise RefusalError("invalid", mistakes)
    with blaming("own_dice"):
        dice_set(rules)
    with blaming("ones", *Rules.model_fields):
        turn_graph(rules.replace(own_dice=""))
    return rules


def _read_value(key: str, text: str) -> object:
    if key not in Rules.model_fields or key in LABEL_KEYS:
        raise InputError(f"There is no rule key {key!r}.")
    default = Rules.model_fields[key].default
    if text.strip():
        try:
            return read_settings([f"{key}={text}"])[key]
        except RulesError:  # Its words quote the setting, which nobody typed.
            raise InputError("Write each number without a separator, as in 1000, 200.") from None
    if default in ("", ()):
        return default
    raise InputError("Fill this in.")


def read_rule_file(text: str, name: str) -> Rules:
    with blaming("text"):
        rules = rules_from_keys(read_keys(text), name=name)
        dice_set(rules)
    return rules


def rule_file_name(rules: Rules) -> str:
    """A name that is safe in a header and on any disk, and differs between rule sets."""
    words = re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKD", rules.name).lower())
    if not rules.name.isascii() or not words:
        words.append(f"{zlib.crc32(rules.name.encode()):08x}")
    return f"farkle-{'-'.join(words)}.toml"


def write_rule_file(rules: Rules) -> str:
    name = f"name = {toml_value(rules.name)}"
    return re.sub(r"^name = .*$", lambda _: name, rule_file(rules), count=1, flags=re.MULTILINE)
