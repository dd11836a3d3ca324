"""A wrong answer is told the mistake behind it.

The answers owe nothing to the package's faulty searches. They come from programs written as a
student would write them, or they were worked by hand.
"""

import random
from fractions import Fraction

import pytest

import gametree as gt
from student_code import ALPHABETA, EXPECTIMINIMAX, FAULTS, written

KEEPS_TIES = {"if alpha >= beta:": "if alpha > beta:"}
FROM_THE_RIGHT = {"children.pop(0)": "children.pop()"}
IN_CUTS = ["never_cuts", "no_deep_cuts", "cuts_only_at_min", "cuts_only_at_max", "fresh_window"]
IN_CUTS += ["cuts_only_leaves", "tests_once", "skips_one", "latest_child", "shared_window"]
IN_CUTS += ["abandons_parent", "other_tie_rule", "other_direction"]
CHANGES = FAULTS | {"other_tie_rule": KEEPS_TIES, "other_direction": FROM_THE_RIGHT}


def random_lists(lot, shape):
    return [random_lists(lot, shape[1:]) for _ in range(shape[0])] if shape else lot.randint(-4, 9)


SHAPES = [(3, 3), (2, 3, 3), (2, 2, 2, 2), (2, 3, 2, 2)] * 3
TREES = [gt.build(random_lists(random.Random(n), shape)) for n, shape in enumerate(SHAPES)]
GAMBLES = [
    gt.build("max(chance(1/4: 8, 3/4: 4), chance(1/3: min(9, 12), 2/3: min(0, 6)))"),
    gt.build("max(2, chance(1/2: 2, 1/6: 12, 1/3: -3))"),
]


class Node:
    def __init__(self, tree, name, probability=None):
        self.name = name
        self.kind = tree.nodes[name]["kind"]
        self.value = tree.nodes[name].get("value")
        self.probability = probability and Fraction(probability)
        self.children = [Node(tree, to, edge.get("probability")) for to, edge in tree[name].items()]


class Student:
    """What somebody writes down who follows a program on a tree."""

    def __init__(self, tree, source, changes=None):
        self.order, self.values, self.windows = [], {}, {}
        search = written(source, changes)

        def follow(node, *arguments):
            if node.children:
                self.windows[node.name] = arguments[:2]
            result = search(node, *arguments)
            if node.children:
                self.values[node.name] = result[0] if isinstance(result, tuple) else result
            else:
                self.order.append(node.name)
            return result

        search.__globals__["search"] = follow
        self.result = follow(Node(tree, tree.root))
        self.pruned = [leaf for leaf in tree.leaves if leaf not in self.order]


def check(tree, ask, answer, **options):
    return gt.exercise(tree, ask, save=False, **options).check(answer)


def assert_named(name, feedbacks):
    assert feedbacks, "no tree brings this mistake out"
    for feedback in feedbacks:
        assert not feedback.correct and feedback.score < 1
        assert name in feedback.mistakes


@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        ({}, {}),
        ({"ties": "keep"}, KEEPS_TIES),
        ({"order": "right"}, FROM_THE_RIGHT),
        ({"ties": "keep", "order": "right"}, KEEPS_TIES | FROM_THE_RIGHT),
    ],
)
def test_a_right_search_earns_full_marks(rules, changes):
    for tree in TREES:
        student = Student(tree, ALPHABETA, changes)
        value, move = student.result
        node, window = student.windows.popitem()
        answers = {"value": value, "best_move": move.name}
        answers |= {"pruned": student.pruned, "order": student.order}
        assert all(check(tree, ask, answers[ask], **rules).score == 1 for ask in answers)
        assert check(tree, "window", window, node=node, **rules).score == 1


@pytest.mark.parametrize("ask", ["pruned", "order"])
@pytest.mark.parametrize("name", IN_CUTS)
def test_a_mistake_in_the_cuts_is_named(name, ask):
    feedbacks = []
    for tree in TREES:
        answer = getattr(Student(tree, ALPHABETA, CHANGES[name]), ask)
        if answer != getattr(Student(tree, ALPHABETA), ask):
            feedbacks.append(check(tree, ask, answer))
    assert_named(name, feedbacks)


@pytest.mark.parametrize("name", ["no_deep_cuts", "fresh_window", "latest_child"])
def test_a_mistake_in_a_window_is_named(name):
    feedbacks = []
    for tree in TREES[:4]:
        right = Student(tree, ALPHABETA).windows
        for node, window in Student(tree, ALPHABETA, FAULTS[name]).windows.items():
            if right.get(node, window) != window:
                feedbacks.append(check(tree, "window", window, node=node))
    assert_named(name, feedbacks)


@pytest.mark.parametrize("name", ["swapped", "min_maximises", "min_below_root", "starts_at_zero"])
def test_a_mistake_in_the_values_is_named(name):
    feedbacks = []
    for tree in TREES:
        values = Student(tree, ALPHABETA, FAULTS["never_cuts"] | FAULTS[name]).values
        if values != Student(tree, EXPECTIMINIMAX).values:
            feedbacks.append(check(tree, "values", values))
    assert_named(name, feedbacks)


@pytest.mark.parametrize("name", ["plain_average", "divided_again", "chance_as_min"])
def test_a_mistake_at_chance_nodes_is_named(name):
    students = {tree: Student(tree, EXPECTIMINIMAX, FAULTS[name]) for tree in GAMBLES}
    assert_named(name, [check(tree, "values", each.values) for tree, each in students.items()])


# B is worth 5. C reads 7 and then 4, and cuts L5. D reads 5, and cuts L7 although that is 1.
BY_HAND = gt.build([[5, 8], [7, 4, 9], [5, 1]])


@pytest.mark.parametrize(
    ("name", "ask", "options", "answer"),
    [
        ("crosses_the_cause", "pruned", {}, "L4, L5, L6, L7"),
        ("hindsight", "pruned", {}, "L2, L5, L7"),
        ("bound_as_value", "bound", {"node": "C"}, 4),
        ("later_tie", "best_move", {"algorithm": "alphabeta"}, "D"),
    ],
)
def test_a_mistake_made_with_a_pen_is_named(name, ask, options, answer):
    assert_named(name, [check(BY_HAND, ask, answer, **options)])


def test_a_slip_is_not_taken_for_a_mistake_and_is_shown_where_it_happens():
    feedback = check(BY_HAND, "pruned", "L3, L5, L7")
    assert feedback.mistakes == []
    assert feedback.trace.events[feedback.step].node == "L3"
