"""The question on α and β at every node."""

import re
from html import unescape
from math import inf
from pathlib import Path

import pytest

import gametree as gt
from class_files import assign
from questions import ask

T = [[[4, 6], [7, 2]], [[3, 1], [9, 5]]]
RIGHT = {"A": (6, inf), "B": (-inf, 6), "C": (6, 3), "D": (6, inf), "E": (7, 6), "F": (6, inf)}


@pytest.mark.parametrize(
    "answer",
    [
        RIGHT,
        RIGHT | {"C": (6, inf), "E": (-inf, 6), "G": "pruned"},  # the cut comes before the update
        "A (6, inf) B [-inf, 6] C: β = 3, α = 6; D = (6,∞), E: 7, 6, F: alpha=6 beta=inf, G: x",
    ],
)
def test_every_way_to_write_the_answer_is_right(answer):
    assert ask(T, "windows").check(answer).correct


@pytest.mark.parametrize(
    ("answer", "score", "words"),
    [
        (RIGHT | {"E": (7, None)}, 11 / 12, "Look again at E"),
        (RIGHT | {"G": (6, 3)}, 6 / 7, "C gives at most 3"),
        ({"A": (6, inf)}, 1 / 6, "5 nodes are still empty"),
        ({n: [4 if v == 6 else v for v in ends] for n, ends in RIGHT.items()}, 11 / 12, "once"),
        (dict.fromkeys(RIGHT, (-inf, inf)), 0, "Look again"),
        (dict.fromkeys(RIGHT, (5, 5)), 0, "Look again"),
    ],
)
def test_part_marks(answer, score, words):
    feedback = ask(T, "windows").check(answer)
    assert feedback.score == pytest.approx(score) and words in feedback.message


def test_a_known_mistake_is_named():
    afresh = RIGHT | {"C": (-inf, 3), "F": (3, inf), "G": (9, 3)}
    assert "fresh_window" in ask(T, "windows").check(afresh).mistakes


@pytest.mark.parametrize(
    ("answer", "words"),
    [("3, 4", "does not name"), ({"L1": (1, 2)}, "an inner node"), ({"B": 3}, "At B: 3 is not 2")],
)
def test_an_unclear_answer_is_asked_for_again(answer, words):
    with pytest.raises(gt.GameTreeError, match=words):
        ask(T, "windows").check(answer)


def test_the_blank_figure_is_the_same_whatever_is_pruned(tmp_path):
    def without_digits(tree):
        text = gt.save(ask(tree, "windows"), tmp_path / "blank.svg").read_text("utf-8")
        return re.sub(r">\d<", "><", text)

    blank = without_digits([9, [1, [2, 3]]])
    assert blank == without_digits([1, [9, [2, 3]]]) and blank.count("α=") == 3


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_on_a_platform_a_pruned_node_has_boxes_like_the_others(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assign('[[question]]\nask = "windows"\ntree = "[9, [1, [2, 3]]]"', "hw.xml")
    gaps = re.findall(r"\{\d+:(\w+):(.*?)\}", unescape(Path("hw.xml").read_text("utf-8")))
    assert [kind for kind, _ in gaps] == ["SHORTANSWER"] * 6
    assert [answers.split("~")[0] for _, answers in gaps] == ["=9", "=inf", "=9", "=1", "=x", "=x"]
    assert "=inf" in gaps[3][1].split("~")
