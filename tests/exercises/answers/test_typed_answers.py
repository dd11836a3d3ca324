"""Answers as people type them."""

from math import inf

import numpy as np
import pytest

import gametree as gt
from questions import ASKS, ask

T = gt.build([[[4, 6], [7, 2]], [[3, 1], [9, 5]]])


@pytest.mark.parametrize(
    "raw",
    ["4.5", "9/2", "4,5", " 4½ ", "4 1/2", "４．５", "=4.50", "4.5\u200b", 4.5, np.float32(4.5)],
)
def test_a_number(raw):
    assert ask([4.5], "value").check(raw).correct


@pytest.mark.parametrize("raw", ["-inf", "−∞", "– Infinity", "-oo", r"$-\infty$", -inf])
def test_infinity(raw):
    assert ask([-inf], "value").check(raw).correct


def test_a_comma_that_could_part_thousands_is_asked_about():
    with pytest.raises(gt.GameTreeError, match=r"1000 or 1\.000"):
        ask([1], "value").check("1,000")
    assert ask([0.125], "value").check("0,125").correct


@pytest.mark.parametrize(
    "raw",
    ["<=2", "≤ 2", "=< 2", "at most 2", "2 or less", "C ≤ 2", "v<=2", ("<=", 2), (-inf, 2)],
)
def test_a_bound(raw):
    assert ask([[3, 5], [2, 1]], "bound", node="C").check(raw).correct


@pytest.mark.parametrize(
    "raw",
    [
        *("(6, inf)", "6,inf", "[6; +∞]", "6 ∞", "α = 6, β = ∞", "beta: inf and alpha: 6"),
        *((6, inf), ["6", "∞"], {"alpha": 6, "beta": inf}, {"β": inf, "α": 6}, np.array([6, inf])),
    ],
)
def test_a_window(raw):
    assert ask(T, "window", node="C").check(raw).correct


@pytest.mark.parametrize("raw", ["4,5; 6", "4,5, 6", "4,5 6", "(4.5,6)"])
def test_a_decimal_comma_in_a_pair(raw):
    assert ask([4.5, [6, [1, 2]]], "window", node="C").check(raw).correct


@pytest.mark.parametrize(
    ("raw", "meant"),
    [
        ("x<=4", "x ≤ 4"),
        ("4 ≥ X", "x ≤ 4"),
        ("for all x at most 4", "x ≤ 4"),
        ("x is less than 4", "x < 4"),
        ("x ∈ (−∞, 4]", "x ≤ 4"),
        ("]2; 4,5]", "2 < x ≤ 4.5"),
        ("x > 2 and x <= 5", "2 < x ≤ 5"),
        ("(x < 1) or (x > 2)", "x < 1 or x > 2"),
        ("(-inf,1) U (2,inf)", "x < 1 or x > 2"),
        (["x < 1", "x > 2"], "x < 1 or x > 2"),
        ("x != 4", "x < 4 or x > 4"),
        (4, "x = 4"),
        ("Never", "no x"),
        ("∅", "no x"),
        ("all x", "every x"),
        ("ℝ", "every x"),
        ("x > 4 (tied at 4)", "x > 4 (tied at 4)"),
    ],
)
def test_values_of_x(raw, meant):
    question = ask("[[4, 6], [x, 7]]", "x_best")
    for typed in (raw, meant):
        question.check(typed)
        assert question.saved_answer == meant


@pytest.mark.parametrize(
    "raw",
    [
        *(["L4", "L7", "L8"], {"L8", "L4", "G"}, ("L4", "G"), ["L4", ("C", "G")]),
        *("l4, l7 and l8", "L4 L7–L8", "L4; C-G", "E → L4, G", "['L4', 'G']"),
        {"L4": True, "G": True, "L1": False},
        np.array(["L4", "G"]),
    ],
)
def test_crossed_branches(raw):
    assert gt.exercise(T, "pruned", save=False).check(raw).correct


def test_names_with_spaces_dashes_and_repeats():
    tree = gt.build({"Go left": {"a-b": 5, "win": 6}, "Go right": {"lose": 1, "win": 9}})
    question = gt.exercise(tree, "order", save=False)
    assert question.check("a-b, win, lose").correct
    assert gt.exercise(tree, "best_move", save=False).check("go left").correct
    assert gt.exercise(tree, "pruned", save=False).check("win#2").correct


@pytest.mark.parametrize(
    ("what", "raw", "words"),
    [
        ("value", "six", "not a number"),
        ("value", True, "not a number"),
        ("values", [1, 2], "one value for each"),
        ("values", {"B": "?!"}, "At B"),
        ("values", {"L1": 5}, "not a node to fill in"),
        ("best_move", "D", "B and C"),
        ("best_move", 1, "B and C"),
        ("pruned", ["L9"], "not the name"),
        ("pruned", [4, 7], "not the name"),
        ("order", {"L1", "L2"}, "no order"),
        ("order", "L1 L1", "twice"),
        ("window", "6", "2 numbers"),
        ("window", {"alpha": ""}, "2 numbers"),
        ("bound", "<3", "<="),
        ("reorder", [[1, 2], [3, 4]], "not this tree"),
        ("next_step", "hmm", "Say what happens"),
        ("construct", "[1, (", ""),
    ],
)
def test_what_cannot_be_read_is_asked_for_again_and_not_counted(what, raw, words):
    question = ask(T, what)
    with pytest.raises(gt.GameTreeError, match=words or None):
        question.check(raw)
    assert question.work.tries == 0


@pytest.mark.parametrize("what", ASKS)
def test_a_huge_number_or_much_white_space_is_refused_in_words(what):
    question = ask([[4, 6], ["x" if what.startswith("x_") else 2, 7]], what)
    huge = 10**5000
    for answer in (huge, [huge], (huge, huge), {huge: huge}, {huge}, f"({' ' * 9000}?"):
        with pytest.raises(gt.GameTreeError):
            question.check(answer)
