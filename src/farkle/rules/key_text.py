"""Rule keys as text: a file's TOML or something near it, and KEY=VALUE settings."""

import csv
import re
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any

from farkle.errors import RulesError
from farkle.progress import listener
from farkle.reading import as_typed, without_comment
from farkle.rules.field_types import Extra
from farkle.rules.model import Rules

MAX_CHARACTERS = 100_000
_STRAIGHT_QUOTES = str.maketrans("“”„", '"""')
_HEADER = re.compile(r"\W*(key|rule|setting)s?\W+values?\W*|\[[a-z][\w .-]*\]", re.IGNORECASE)
"""A spreadsheet's first row, or a section's heading."""
_LIST_OF_NUMBERS = re.compile(r"^([\w -]{1,40}?)\s*[=:]\s*\[([\d\s,]+)\]", re.MULTILINE)


def read_keys(text: str) -> dict[str, Any]:
    """The keys of a rule file: TOML or, failing that, one setting or spreadsheet row to a line."""
    if len(text) > MAX_CHARACTERS:
        raise RulesError(f"It has over {MAX_CHARACTERS:,} characters. Is it a rule file?")
    for key, numbers in _LIST_OF_NUMBERS.findall("\n".join(map(without_comment, text.split("\n")))):
        _check_commas(key, numbers)
    try:
        # Left as text, 10.000 is read like any other typed number.
        pairs = list(_without_headings(tomllib.loads(text, parse_float=str)))
    except (ValueError, RecursionError) as error:
        pairs = list(_loose_pairs(text, error))
    if not pairs:
        raise RulesError("It sets no key. Give at least one, as in: target = 5000")
    return fold_keys(pairs)


def _without_headings(keys: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in keys.items():
        if isinstance(value, dict) and _folded(key) not in Rules.model_fields:
            yield from _without_headings(value)
        else:
            yield key, value


def _check_commas(key: str, numbers: str) -> None:
    """Refuse a list in which a comma may group thousands, as in [1,500, 2500]."""
    others_are_spaced = re.search(r",\s+\d", numbers)
    most_digits = 2 if others_are_spaced else 1
    if grouped := re.search(rf"\b[1-9]\d{{0,{most_digits - 1}}},\d{{3}}\b", numbers):
        raise RulesError(
            f"In {key}, the comma in {grouped[0]} could part two numbers or group one. Write "
            f"{grouped[0].replace(',', '')}, or {grouped[0].replace(',', ', ')} with a space.",
            field=_folded(key),
        )


def _loose_pairs(text: str, error: Exception) -> Iterator[tuple[str, Any]]:
    lines = (as_typed(line.translate(_STRAIGHT_QUOTES)) for line in text.split("\n"))
    has_begun = False
    for line in filter(None, map(without_comment, lines)):
        if _HEADER.fullmatch(line):
            continue
        key = re.split(r"[=:,;\t]", line)[0]
        is_key = _folded(key.strip('" ')) in (*Rules.model_fields, "base")
        if not (has_begun or is_key or "=" in line or re.search(r"\d\W*$", line)):
            listener().notice(f"The line {line!r} is taken as the title of the rule file.")
            continue
        has_begun = True
        delimiter = line[len(key) : len(key) + 1]
        value = line[len(key) + 1 :]
        if delimiter in (",", ";", "\t"):
            value = ",".join(next(csv.reader([line], delimiter=delimiter))[1:])
        if not value.strip() or value.count("[") != value.count("]") or value.count('"') % 2:
            raise _unreadable(text, line, error)
        yield _read_setting(f"""{key.strip('" ')}={value}""")


def _unreadable(text: str, line: str, error: Exception) -> RulesError:
    """A list that runs over several lines is fine in TOML, so TOML knows best what is wrong."""
    if "[" in line and (number := re.search(r"line (\d+)", str(error))):
        line = text.split("\n")[int(number[1]) - 1].strip()
    return RulesError(
        f"Cannot read {line[:200]!r}. Write each key once, as key = value, with words in quotes: "
        'ending = "last_turn".'
    )


def _folded(key: str) -> str:
    return re.sub(r"[-\s]+", "_", key.strip().lower())


def fold_keys(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """The pairs with each key spelt as the rules spell it. A key may not get two values."""
    keys: dict[str, Any] = {}
    for typed, value in pairs:
        key = _folded(typed)
        if key in keys and keys[key] != value:
            raise RulesError(
                f"{key} is given twice, as {keys[key]!r} and {value!r}. Keep one.", field=key
            )
        keys[key] = value
    return keys


def read_settings(settings: Iterable[str]) -> dict[str, Any]:
    """The changes that `KEY=VALUE` texts ask for. Words need no quotes, nor lists brackets."""
    return fold_keys(map(_read_setting, settings))


def _read_setting(setting: str) -> tuple[str, Any]:
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not (key and equals and text):
        raise RulesError(f"Cannot read the setting {setting!r}. Write KEY=VALUE: target=5000.")
    takes_list = _folded(key) in ("triples", "four_or_more")
    if takes_list:
        _check_commas(key, text)
    if takes_list and re.search(r"\b0[0-9]", text):
        raise RulesError(
            f"Cannot read {setting!r}: in a list, write 1000 without a separator.",
            field=_folded(key),
        )
    if takes_list and re.search(r"\d", text):
        return key, [
            int(word) if re.fullmatch(r"[0-9]{1,18}", word) else word
            for word in re.findall(r"[^\s,;\[\]]+", text)
        ]
    if text[0] in "\"'[" and "\n" not in text:
        try:
            return key, tomllib.loads(f"value = {text}", parse_float=str)["value"]
        except (ValueError, RecursionError):
            pass
    return key, text


def toml_value(value: object) -> str:
    """A key's value as TOML, which for numbers, lists and texts is nearly JSON."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, Extra):
        return f"{{{', '.join(f'{key} = {toml_value(item)}' for key, item in value)}}}"
    import json

    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
