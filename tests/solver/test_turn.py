"""The scorer and the turn solver against the brute force, on random rule sets."""

import random
from itertools import combinations_with_replacement

import brute
import pytest
from pytest import approx

import farkle
from farkle import Rules


@pytest.mark.parametrize("seed", range(25))
def test_keeps_match_brute_force(seed):
    rules = Rules(**brute.random_keys(seed, dice=(5, 6, 6)))
    for dice in range(1, rules.dice + 1):
        for roll in combinations_with_replacement(range(1, 7), dice):
            found = {keep.dice: keep.points for keep in farkle.legal_keeps(roll, rules)}
            assert found == brute.keeps(rules, roll), roll


@pytest.mark.parametrize("seed", range(6))
def test_large_hands_match_brute_force(seed):
    rules, pick = Rules(**brute.random_keys(seed, dice=(7, 8, 10))), random.Random(seed)
    for _ in range(25):
        roll = tuple(sorted(pick.choices(range(1, 7), [1, 5, 2, 1, 1, 1], k=rules.dice)))
        found = {keep.dice: keep.points for keep in farkle.legal_keeps(roll, rules)}
        assert found == brute.keeps(rules, roll), roll


@pytest.mark.parametrize("seed", range(14))
def test_values_match_brute_force(seed):
    rules = Rules(**brute.random_keys(seed, dice=(2, 3, 4, 4, 5, 6), most=8))
    table, rolls = farkle.solve_turn(rules), brute.turn_for_points(rules, cap=20_000)
    states = list(table.states(up_to=4000))
    assert len(states) > 20
    for state in states:
        assert state.roll == approx(rolls[state.turn, state.dice], rel=1e-7), state
        may_bank = state.dice < rules.dice or rules.hot_dice == "choose"
        assert (state.bank is not None) == (may_bank and state.turn >= max(rules.min_bank, 1))
    assert table.outcome.mean == approx(table.turn_value)


@pytest.mark.parametrize("seed", range(5))
def test_streaks_match_brute_force(seed):
    keys = brute.random_keys(seed, dice=(3, 4), most=8)
    rules = Rules(**keys, streak=seed % 3 + 1, streak_penalty=75 * (seed + 1))
    rate, busts = brute.long_run_points(rules, cap=8000)
    for streak, bust in enumerate(busts):
        table = farkle.solve_turn(rules, streak=streak)
        assert (table.turn_value, table.farkle_value) == approx((rate, bust), abs=1e-5)


@pytest.mark.parametrize("rules", ["zilch", Rules(hot_dice="must_roll"), "classic"])
def test_far_totals_satisfy_the_equations(rules):
    """Past the horizon values come from a formula, which one more throw must reproduce."""
    table = farkle.solve_turn(rules)
    for turn in (table.values.payoffs.horizon * 50, 1_000_000):
        for dice in range(1, 7):
            stated = table.values.best(*map(brute.np.array, (turn // 50, dice - 1)))
            assert table.state(turn, dice).value == approx(float(stated), rel=1e-12)


def test_a_hand_that_cannot_farkle_is_never_banked():
    assert farkle.solve_turn("zilch").bank_at[6] is None
    assert farkle.advise(rules="zilch", turn=5_000_000).best.action == "roll"


def test_an_endless_turn_is_refused():
    with pytest.raises(farkle.UnsolvableError, match="no finite value"):
        farkle.solve_turn(Rules(dice=1, no_score=50))


def test_points_are_counted_in_the_rules_own_unit():
    tenth = Rules(ones=10, fives=5, triples=[100, 20, 30, 40, 50, 60], three_pairs=75, straight=150)
    assert farkle.solve_turn(tenth).turn_value * 10 == approx(farkle.solve_turn().turn_value)
    assert farkle.solve_turn(tenth).bank_at[3] == 45


def test_hands_in_which_nothing_can_score():
    rules = Rules(ones=0, fives=0)
    expected = brute.turn_for_points(rules, cap=20_000)[0, 6]
    assert farkle.solve_turn(rules).turn_value == approx(expected)


def test_opening_binds_only_before_the_first_bank():
    def actions(turn, opened):
        advice = farkle.advise(rules="boxed", turn=turn, left=2, opened=opened)
        return {move.action for move in advice.moves}

    assert actions(450, opened=False) == {"roll"}
    assert actions(450, opened=True) == actions(500, opened=False) == {"roll", "bank"}


def test_a_turn_is_solved_again_for_the_opening_only_where_there_is_one():
    for opening in 0, 500:
        rules = farkle.Rules(opening=opening)
        before, after = (farkle.solve_turn(rules, opened=opened) for opened in (False, True))
        assert (before.values is after.values) == (opening == 0)
