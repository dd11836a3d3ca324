"""`gt.check_code` on an instructor's own trees."""

import pytest

import gametree as gt
from student_code import negamax, one_function

# MIN moves twice. The leaves are from Berkeley CS188, Spring 2019, written homework 2.
TWICE = gt.build("[[[-3, 5], [4, -1]], [[3, 4], [2, 0]]]", levels=["max", "min", "min"])
ANY_TURNS = [TWICE, "min(max(1, 5), min(7, 3))", "max(max(1, 2), min(9, 4))"]


def decide(game, state):
    def value(state):
        if game.is_terminal(state):
            return game.utility(state, "MAX")
        pick = max if game.to_move(state) == "MAX" else min
        return pick(value(game.result(state, move)) for move in game.actions(state))

    return max(game.actions(state), key=lambda move: value(game.result(state, move)))


def test_code_that_asks_who_moves_passes_with_any_turns():
    assert "146 trees" in gt.check_code(decide, "minimax", trees=ANY_TURNS).message
    assert gt.check_code(one_function, "alphabeta", trees=ANY_TURNS)


def test_code_that_assumes_turns_is_shown_a_small_tree_that_can_be_checked_again():
    feedback = gt.check_code(negamax, "alphabeta", trees=[TWICE])
    assert not feedback and "moves twice in a row" in feedback.message
    assert len(feedback.trace.tree.leaves) == 4
    tree = feedback.message.partition('trees=["')[2].partition('"')[0]
    assert gt.check_code(negamax, "alphabeta", trees=[tree]).message == feedback.message


def test_a_wrong_index_at_a_wide_root_is_not_taken_for_a_count():
    def search(node):
        value = one_function(node)
        values = [one_function(child) for child in node.children]
        return value, min(values.index(value), 7)

    assert "chose L8" in gt.check_code(search, "minimax", trees=[list(range(10))]).message


@pytest.mark.parametrize(
    ("trees", "words"),
    [
        (TWICE, r"Write trees=\[tree\]"),
        ([3, 4], r"trees\[0\].*single leaf"),
        ([TWICE, "max(1, chance(2, 3))"], r"trees\[1\].*chance node"),
        (["[[1, x], 2]"], "unknown"),
        ([gt.load("payoffs")], "a payoff for each"),
        ([[list(range(40))] * 30], "at most 1,000 nodes"),
    ],
)
def test_a_tree_that_cannot_be_used_is_named(trees, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.check_code(decide, "minimax", trees=trees)
