"""Documents in a terminal."""

import re
import textwrap
from collections.abc import Iterator

from rich import box, table, text
from rich.console import Console, JustifyMethod

from farkle.report.document import Columns, Document, Heading, Steps, Table, Text

_STYLES = {"plain": "", "strong": "bold", "quiet": "dim", "roll": "green", "bank": "yellow"}
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_PROSE_WIDTH = 100
_GAP = 2
_LONGEST_WORD = 24
"""A longer one, such as an address, may be folded."""
_DIE = r"(?:(?:\d\d?|J)[a-z]{0,3}|sun)"
_BETWEEN_DICE = re.compile(rf"(\b{_DIE}) (?={_DIE}\b(?![.,]\d))")
_UNBREAKABLE = "\N{NARROW NO-BREAK SPACE}"


def plain(content: str | Text) -> text.Text:
    """Text that neither Rich nor the terminal will take for commands."""
    content = Text(content) if isinstance(content, str) else content
    return text.Text(_CONTROL.sub("?", content.text), style=_STYLES[content.tone])


def show(document: Document, console: Console | None = None, *, spaced: bool = True) -> None:
    console = console or Console(emoji=False, highlight=False)
    prose_width = min(console.width, _PROSE_WIDTH)
    for position, block in enumerate(document):
        if position and spaced and isinstance(block, Heading | Text | Steps | Table | Columns):
            console.print()
        match block:
            case Heading():
                console.print(plain(block.text), style="bold cyan")
            case Text():
                console.print(_wrapped(block, prose_width))
            case Steps():
                grid = table.Table.grid(padding=(0, 1))
                for number, item in enumerate(block.items, 1):
                    grid.add_row(f" {number}.", _wrapped(item, prose_width - 5))
                console.print(grid, width=_PROSE_WIDTH)
            case Table():
                for number, part in enumerate(_parts(block, console.width)):
                    console.print(
                        "\n" if number else "", _table(part, console.width), sep="", end=""
                    )
            case Columns():
                show(block.left + block.right, console)


def _glued(content: str | Text) -> str:
    """A text in which no line can break between the dice of a roll or a keep."""
    return _BETWEEN_DICE.sub(rf"\1{_UNBREAKABLE}", plain(content).plain)


def _wrapped(content: str | Text, width: int) -> text.Text:
    lines = [
        textwrap.fill(line, max(width, 1), break_on_hyphens=False)
        for line in _glued(content).split("\n")
    ]
    wrapped = plain(content)
    wrapped.plain = "\n".join(lines).replace(_UNBREAKABLE, " ")
    return wrapped


def _cells(block: Table, column: int) -> list[str | Text]:
    return [block.header[column], *(row[column] for row in block.rows)]


def _full_width(block: Table, column: int) -> int:
    return max(plain(cell).cell_len for cell in _cells(block, column))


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


def _table(block: Table, width: int) -> table.Table:
    widths = _fitted_widths(block, width)
    grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for column, title in enumerate(block.header):
        side: JustifyMethod = "left" if block.is_left(column) else "right"
        grid.add_column(_wrapped(title, widths[column]), justify=side, overflow="fold")
    for row in block.rows:
        grid.add_row(*map(_wrapped, row, widths))
    return grid
