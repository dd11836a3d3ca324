"""Eight sets of questions from real courses, each set and marked with its published answers.

The trees and the answers are the courses' own. The wording is ours.
"""

from fractions import Fraction

import gametree as gt
from questions import ask


def assert_marks(question, right, wrong):
    assert question.check(right).correct, question.prompt
    assert not question.check(wrong).correct, question.prompt


def assert_assignment_marks(text, *answers):
    """Each part has a pair of answers, of which the first is right and the second wrong."""
    for question, pair in zip(gt.assignment(text, "ada").exercises, answers, strict=True):
        assert_marks(question, *pair)


def own(text, answer, **options):
    return gt.question(text, answer, save=False, **options)


def leaves_with(tree, *values):
    return [leaf for leaf in tree.leaves if tree.nodes[leaf]["value"] in values]


def test_berkeley_cs188_fall_2018_section_3_problem_2():
    text = """
    [[question]]
    ask = ["values", "pruned"]
    tree = "[[10,8,3],[2,15,7],[6,5,4]]"
    [[question]]
    ask = ["values", "pruned"]
    tree = "[[10,8,3],[2,15,7],[6,5,4]]"
    levels = ["max", "chance"]
    """
    minimax, expectimax = [4, 3, 2, 4], [8, 7, 8, 5]
    cut = ["L5", "L6"]  # 15 and 7
    assert_assignment_marks(
        text, (minimax, expectimax), (cut, []), (expectimax, minimax), ([], cut)
    )


def test_berkeley_cs188_fall_2018_section_3_problem_3():
    text = """
    [[question]]
    ask = ["values", "pruned"]
    tree = "[[(10,1),(8,3),(3,5)],[(2,4),(15,9),(7,8)],[(6,5),(5,10),(4,12)]]"
    players = 2
    """
    values = "A = (15, 9), B = (3, 5), C = (15, 9), D = (4, 12)"
    assert_assignment_marks(text, (values, values.replace("(3, 5)", "(10, 1)")), ([], ["L9"]))


def test_berkeley_cs188_spring_2019_written_homework_2():
    """No answer is published, so these pairs were worked out by hand."""
    tree = gt.build([[[-3, 5], [4, -1]], [[3, 4], [2, 0]]], levels=["max", "min", "min"])
    pairs = {"A": (0, 4), "B": (-3, 4), "C": (0, 3)}
    pairs |= {"D": (-3, 5), "E": (-1, 4), "F": (3, 4), "G": (0, 2)}
    text = "Give each node's value without, and then with, one ghost move that Pacman dictates."
    assert_marks(own(text, pairs, tree=tree), pairs, pairs | {"C": (0, 2)})
    assert ask(tree, "values").check({node: pair[0] for node, pair in pairs.items()}).correct


def test_berkeley_cs188_spring_2024_note_6():
    text = """
    [[question]]
    text = "Each move shows its wins and rollouts. Which should get the next rollouts?"
    tree = "[?, ?, ?]"
    notes = { L1 = "61/100", L2 = "6/10", L3 = "48/100" }
    choices = ["L1", "L2", "L3"]
    answer = "L2"
    """
    assert_assignment_marks(text, ("L2", "L1"))


MIT_TREE = """
A ~10
  B ~11
    F = 10
    G ~12
      K = 7
      L = 11
  C ~2
    H = 9
    I ~12
      M = 12
      N = 13
  D = 3
  E ~6
    J ~7
      O = 8
"""


def test_mit_6034_2013_final_progressive_deepening():
    one = f'[[question]]\nask = ["value", "order"]\ntree = """{MIT_TREE}"""\n'
    text = "".join(f"{one}depth = {depth}\n" for depth in (1, 2, 3))
    read = ["BCDE", "FGHDJ", "FKLHDO"]  # the published counts are 4, 5 and 6
    answers = []
    for value, nodes in zip([11, 10, 10], read, strict=True):
        answers += [(value, 12), (list(nodes), list(nodes[:-1]))]
    assert_assignment_marks(text, *answers)
    reordered = ask(MIT_TREE, "order", depth=2, order="estimate")
    assert_marks(reordered, list("FGJDH"), list("FGHDJ"))


def test_mit_6034_2009_quiz_2():
    """The figure and the answers were not found, so this tree stands in, and is worked by hand."""
    tree = gt.build("[[?, ?], [?, ?]]")
    shown = {"tree": tree, "notes": dict(zip(tree.leaves, "pqrs", strict=True))}
    skipped = own("Which leaves does the best case skip?", ["s"], choices=list("pqrs"), **shown)
    assert_marks(skipped, ["s"], ["r", "s"])
    for text, choices in [
        ("What is the root worth?", ["max(min(p, q), min(r, s))", "min(max(p, q), max(r, s))"]),
        ("When is it the best case?", ["r ≤ min(p, q)", "r ≥ max(p, q)"]),
        ("Which scores keep the move?", ["42S + 1000", "−42S + 1000"]),
    ]:
        assert_marks(own(text, choices[0], choices=choices, **shown), *choices)


def test_stanford_cs221_policies_and_morra():
    bins = [[-50, 50], [1, 3], [-5, 15]]
    assert_marks(ask(bins, "best_move"), "C", "D")
    assert_marks(ask(gt.build(bins, levels=["max", "chance"]), "best_move"), "D", "C")
    table = {("minimax", "min"): 1, ("minimax", "uniform"): 2}
    table |= {("expectimax", "min"): -5, ("expectimax", "uniform"): 5}
    for (agent, opponent), value in table.items():
        text = f"What does the {agent} policy earn against a {opponent} opponent?"
        assert_marks(own(text, value, tree=gt.build(bins)), value, 0)

    morra = [[2, -3], [-3, 4]]
    assert_marks(ask(morra, "value"), -3, 2)
    assert_marks(ask(gt.build(morra, root="min"), "value"), 2, -3)
    mixed = gt.build("min(chance(p: 2, 1 - p: -3), chance(p: -3, 1 - p: 4))")
    assert_marks(ask(mixed, "x_best", node="B"), "p < 7/12", "p < 1/2")
    assert_marks(ask("min(5x - 3, -7x + 4)", "x_best", node="L1"), "x < 7/12", "x > 7/12")
    assert_marks(own("What is the mixed game worth?", Fraction(-1, 12)), "-1/12", "1/12")


def test_btdobbs_practice_3_and_4_and_harvard_cs50_quiz_0():
    """Only CS50's answer is known, from a learner's notes. The others were worked out by hand."""
    tree = gt.build("A: B C 2\nB: 12 D\nC: E F\nD: 15 6 21\nE: 10 5\nF: 19 1")
    assert_marks(ask(tree, "value"), 12, 10)
    assert_marks(ask(tree, "pruned"), leaves_with(tree, 6, 21, 19, 1), leaves_with(tree, 6, 21))
    text = """
    [[question]]
    text = "A strictly increasing function of the leaves can change minimax's move."
    answer = false
    [[question]]
    text = "This node takes the median. Read from the left, which leaves could ever be skipped?"
    tree = "[?, ?, ?]"
    choices = ["L1", "L2", "L3"]
    answer = ["L3"]
    [[question]]
    text = "What does a depth limit gain?"
    choices = ["A quicker decision, from fewer states", "A better move", "Nothing"]
    answer = "A quicker decision, from fewer states"
    """
    sooner = "A quicker decision, from fewer states"
    assert_assignment_marks(text, (False, True), (["L3"], ["L2", "L3"]), (sooner, "Nothing"))
