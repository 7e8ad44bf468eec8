"""Numbers and dice as a person would say them."""

from collections.abc import Sequence
from fractions import Fraction

from farkle.messages import Note, NoteKind, Remedy
from farkle.reading import Dice, write_dice
from farkle.rules import Rules
from farkle.rules.combinations import NUMBER_WORDS
from farkle.rules.dice.die import face_of, face_text, kind_of
from farkle.rules.dice.lists import write_dice_list
from farkle.rules.dice.sets import DiceSet, HandKey, dice_set
from farkle.rules.hands import Memory, hands_of


def dice_count(count: int) -> str:
    return f"{NUMBER_WORDS[count]} {'die' if count == 1 else 'dice'}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def points(value: float | Fraction | None, digits: int = 1) -> str:
    return "-" if value is None else f"{float(value):z,.{digits}f}"


def percent(chance: float | Fraction, digits: int = 1) -> str:
    """A chance that reads 0% or 100% only if it is so."""
    chance = float(chance)
    least = 10 ** -(digits + 2)
    if 0 < chance < least / 2:
        return f"<{least:.{digits}%}"
    if 1 - least / 2 < chance < 1 - 1e-12:
        return f">{1 - least:.{digits}%}"
    return f"{chance:z.{digits}%}"


def total_or_never(total: int | None) -> str:
    return "never" if total is None else f"{total:,}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def hand_title(hand: HandKey) -> str:
    return sentence(dice_count(hand)) if isinstance(hand, int) else hand


def hand_words(rules: Rules, hand: int) -> str:
    """`three dice`, or in a mixed set `the weighted die and two ordinary dice`."""
    dice = dice_set(rules)
    counts = hands_of(rules)[hand].counts
    full = dice.handfuls[-1]
    if not dice.is_mixed or counts == full:
        return dice_count(sum(counts))
    return listed(
        [
            f"{'the' if owned == 1 else NUMBER_WORDS[count]} {die.short_name} "
            f"{'die' if count == 1 else 'dice'}"
            for die, count, owned in zip(dice.kinds, counts, full, strict=True)
            if count
        ]
    )


def memory_words(memory: Memory) -> str:
    """What the next throw has to do with earlier ones, to follow the words for a hand."""
    aims = [f"to extend {write_dice(memory.aside)}"] if memory.sets else []
    aims += [f"to clear the {face}s" for face in memory.to_clear]
    aims += [f"to round off the last {memory.remainder:,}"] if memory.remainder else []
    return f" ({listed(aims)})" if aims else ""


def keep_words(dice: DiceSet, keep: Dice) -> str:
    """`1 5`, or in a mixed set `the 1 on the ordinary die`."""
    if dice.wild or not dice.is_mixed:
        return write_dice(keep)
    parts = []
    for kind, die in enumerate(dice.kinds):
        if shown := [face_text(face_of(pip)) for pip in keep if kind_of(pip) == kind]:
            parts.append(
                f"the {' '.join(shown)} on the {die.short_name} {'dice' if shown[1:] else 'die'}"
            )
    return listed(parts)


def dice_legend(rules: Rules, *, with_sets: bool = True) -> list[str]:
    """Lines that explain how hands are written, where that is more than a number."""
    dice = dice_set(rules)
    lines = []
    if dice.is_mixed:
        wild = f" (the die with the {dice.wild})" if dice.wild else ""
        lines.append(f"Dice: {dice.legend}{wild}.")
    if rules.extend_sets and with_sets:
        lines.append("'3 with 2 2 2' is three dice left, and three 2s put aside.")
    return lines


def points_notes(rules: Rules) -> list[str]:
    """How play for points treats the keys that are about more than points."""
    notes = []
    if rules.win_throws:
        notes += [f"A winning throw counts as the target, {rules.target:,} points."]
    if rules.out_throws:
        notes += [f"A throw that puts you out counts as -{rules.target:,} points."]
    if rules.throw_penalty or rules.no_score_penalty:
        notes += ["A throw's penalty counts in full."]
    if rules.exact_target:
        notes += ["Play for points takes no notice of the exact target; advice with a score does."]
    if rules.piggyback:
        notes += ["Play for points does not count what a bank offers to the next player."]
    return notes


def rules_title(rules: Rules) -> str:
    return (
        f"{rules.name} with {write_dice_list(dice_set(rules).dice)}"
        if rules.own_dice
        else rules.name
    )


def estimate_note(rules: Rules, players: int) -> Note:
    from farkle.solver.tables.three_table import unsolved_keys

    if rules.piggyback:
        text = "Chances to win are estimates: they take it that no later turn is taken over."
        return Note(NoteKind.ESTIMATE, text)
    text = f"With {NUMBER_WORDS[players]} players, chances to win are estimates."
    can_be_solved = players == 3 and not unsolved_keys(rules)
    return Note(NoteKind.ESTIMATE, text, Remedy.SOLVE_THREE if can_be_solved else None)


def opponents_note(mine: Rules, theirs: Rules) -> list[str]:
    """A line on what the opponents play with, if that is not the same."""
    if mine.play_keys == theirs.play_keys:
        return []
    dice = "" if theirs.own_dice else " with ordinary dice"
    return [f"Against: {rules_title(theirs)}{dice}."]
