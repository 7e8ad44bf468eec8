"""Documents in a terminal. Rich's console and tables would add a tenth to the time of `advise`."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import typer
from rich.cells import cell_len, chop_cells

from farkle.report.document import Columns, Document, Heading, Steps, Table, Text

_STYLES: dict[str, dict[str, Any]] = {
    "strong": {"bold": True},
    "quiet": {"dim": True},
    "roll": {"fg": "green"},
    "bank": {"fg": "yellow"},
    "heading": {"bold": True, "fg": "cyan"},
    "error": {"fg": "red"},
}
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_PROSE_WIDTH = 100
_GAP = 2
_LONGEST_WORD = 24
"""A longer one, such as an address, may be folded."""
_DIE = r"(?:(?:\d\d?|J)[a-z]{0,3}|sun)"
_BETWEEN_DICE = re.compile(rf"(\b{_DIE}) (?={_DIE}\b(?![.,]\d))")
_UNBREAKABLE = "\N{NARROW NO-BREAK SPACE}"


def plain(content: str | Text) -> str:
    """Text that the terminal will not take for commands."""
    return _CONTROL.sub("?", content if isinstance(content, str) else content.text)


def is_ascii_only() -> bool:
    return not (sys.stdout.encoding or "utf-8").lower().startswith("utf")


def styled(line: str, tone: str) -> str:
    has_style = tone in _STYLES and not os.environ.get("NO_COLOR")
    return typer.style(line, **_STYLES[tone]) if has_style else line


def show(document: Document, *, spaced: bool = True) -> None:
    for line in _lines(document, shutil.get_terminal_size().columns, spaced):
        typer.echo(line, sys.stdout)


def _lines(document: Document, width: int, spaced: bool = True) -> Iterator[str]:
    prose_width = min(width, _PROSE_WIDTH)
    for position, block in enumerate(document):
        if position and spaced and isinstance(block, Heading | Text | Steps | Table | Columns):
            yield ""
        match block:
            case Heading():
                yield from (styled(line, "heading") for line in _wrapped(block.text, width))
            case Text():
                yield from (styled(line, block.tone) for line in _wrapped(block, prose_width))
            case Steps():
                digits = len(str(len(block.items)))
                for number, item in enumerate(block.items, 1):
                    first, *rest = _wrapped(item, prose_width - 5)
                    yield f" {number:>{digits}}. {first}"
                    yield from (" " * (digits + 3) + line for line in rest)
            case Table():
                for number, part in enumerate(_parts(block, width)):
                    yield from [""] * (number > 0)
                    yield from _table(part, width)
            case Columns():
                yield from _lines(block.left + block.right, width)


def _glued(content: str | Text) -> str:
    """A text in which no line can break between the dice of a roll or a keep."""
    return _BETWEEN_DICE.sub(rf"\1{_UNBREAKABLE}", plain(content))


def _wrapped(content: str | Text, width: int) -> list[str]:
    width = max(width, 2)
    return [
        piece.replace(_UNBREAKABLE, " ")
        for paragraph in _glued(content).split("\n")
        for line in textwrap.wrap(paragraph, width, break_on_hyphens=False) or [""]
        for piece in chop_cells(line, width) or [""]  # Some letters are two cells wide.
    ]


def _cells(block: Table, column: int) -> list[str | Text]:
    return [block.header[column], *(row[column] for row in block.rows)]


def _full_width(block: Table, column: int) -> int:
    return max(cell_len(plain(cell)) for cell in _cells(block, column))


def _least_width(block: Table, column: int) -> int:
    """That of the longest word, number or keep. In a table of figures alone, nothing wraps."""
    if not block.align:
        return _full_width(block, column)
    words = (word for cell in _cells(block, column) for word in _glued(cell).split(" "))
    return min(max(map(len, words)), _LONGEST_WORD)


def _parts(block: Table, width: int) -> Iterator[Table]:
    """A table in parts that fit, each with the first column."""
    widths = [_GAP + _least_width(block, column) for column in range(len(block.header))]
    parts = [[0]]
    for column in range(1, len(widths)):
        if parts[-1][1:] and sum(widths[n] for n in parts[-1]) + widths[column] >= width:
            parts.append([0])
        parts[-1].append(column)
    if len(parts) == 1:
        yield block
        return
    for part in parts:
        rows = ([row[n] for n in part] for row in block.rows)
        align = "".join("l" if block.is_left(n) else "r" for n in part) if block.align else ""
        yield Table([block.header[n] for n in part], [row for row in rows if any(row[1:])], align)


def _fitted_widths(block: Table, width: int) -> list[int]:
    """Each column's full width, less what the widest of those that can wrap must give up."""
    columns = range(len(block.header))
    widths = [_full_width(block, column) for column in columns]
    least = [_least_width(block, column) for column in columns]
    for _ in range(sum(widths) + _GAP * len(widths) - width):
        if yielding := [column for column in columns if widths[column] > least[column]]:
            widths[max(yielding, key=widths.__getitem__)] -= 1
    return widths


def _table(block: Table, width: int) -> Iterator[str]:
    rows = [[Text(title, "strong") for title in block.header], *block.rows]
    fitted = _fitted_widths(block, width)
    wrapped = [list(map(_wrapped, row, fitted)) for row in rows]
    columns = zip(*wrapped, strict=True)
    widths = [max(cell_len(line) for cell in column for line in cell) for column in columns]
    height = max(map(len, wrapped[0]))
    wrapped[0] = [[""] * (height - len(title)) + title for title in wrapped[0]]

    def aligned(line: str, cell: str | Text, column: int) -> str:
        room = " " * (widths[column] - cell_len(line))
        shown = styled(line, cell.tone) if isinstance(cell, Text) else line
        return shown + room if block.is_left(column) else room + shown

    for number, (row, cells) in enumerate(zip(rows, wrapped, strict=True)):
        for line in zip_longest(*cells, fillvalue=""):
            yield " " + (" " * _GAP).join(map(aligned, line, row, range(len(row)))).rstrip()
        if not number:
            yield ("-" if is_ascii_only() else "─") * (sum(widths) + _GAP * len(widths))
