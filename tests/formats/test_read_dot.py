"""Graphviz's DOT, as people write it and as it is exported."""

import sys

import pytest

import gametree as gt
from tree_shapes import formula

VALUES = "C [label=2]; D [label=3]; E [label=-12]"
EDGES = "A -> B; A -> C; B -> D; B -> E"


@pytest.mark.parametrize(
    "text",
    [
        f"digraph {{ {EDGES}; {VALUES} }}",
        f"digraph {{ E; {VALUES}; {EDGES} }}",
        f'strict Digraph "G 1"\n{{\n{VALUES}\nA -> {{B C}}\n"B":s -> D:n; B -> E\n}}',
        f"/* week\n 3 */\n// A -> C\ngraph {{ /* A -- C */ {VALUES}; A -- B -- D, E; A -- C }}",
        f"Week 3\n```dot\ndigraph {{ {EDGES}; {VALUES} }}\n```\n",
        f"digraph {{ {EDGES}; C [value=2]; D [value=3]; E [value=-12] }}",
        f'digraph {{ {EDGES}; C [label="C = 2"]; D [label="\\N\\n3"]; E [xlabel="−12"] }}',
        f'digraph {{ {EDGES}; {VALUES}; C [label=<<b>C</b><br/>2>]; B [label="B\\n≤3"] }}',
        f'digraph {{ {EDGES}; {VALUES}; D [shape=record, label="{{D|3}}"]; A [label="MAX: 2"] }}',
        f"digraph {{ {EDGES}; {VALUES}; B -> C [style=invis]; Z [style=invis]; A -> Z }}",
        f"digraph {{ charset=latin1; node [shape=circle]; {EDGES}; {VALUES} }}",
    ],
)
def test_a_graph_reads_the_same_however_it_is_written(text):
    assert formula(gt.build(text)) == "A=max(B=min(D=3, E=-12), C=2)"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("A -> 3; A -> 5", "A=max(3=3, 5=5)"),
        ("A [shape=invtriangle]; A -> 3", "A=min(3=3)"),
        ('A [label="MIN"]; A -> 3', "A=min(3=3)"),
        ("A [shape=triangle, orientation=180]; A -> 3", "A=min(3=3)"),
        ('A [label="▽"]; A -> 3', "A=min(3=3)"),
        ('A [label="wait 5 min"]; A -> 3', "wait 5 min=max(3=3)"),
        ("min1 -> 3", "min1=min(3=3)"),
        ("A [kind=min]; A -> 3 [label=left, weight=9]", "A=min(left: 3=3)"),
        ('A -> 8 [label="p=0.25"]; A -> 2 [label="¾ no"]', "A=chance(1/4: 8=8, 3/4 no: 2=2)"),
        ("A [shape=triangle]; B [shape=circle]; A -> B -> 1", "A=max(B=chance(1: 1=1))"),
        ("A -> B -> 1; A -> 1", "A=max(B=min(1=1), 1=1)"),
    ],
)
def test_kinds_moves_and_probabilities(body, expected):
    assert formula(gt.build(f"digraph {{ {body} }}")) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Week 3\ndigraph {\nA -> 3\nA -> ;\n}", "(?s)syntax error in line 4.*Line 4.*A -> ;"),
        ("digraph { A -> 3", "syntax error"),
        ("digraph { A -> 1O }", "'1O'"),
        ("digraph {}", "no nodes"),
        ("digraph { A -> B }", "B has neither"),
        ("digraph { 0 -> 1; 0 -> 2 }", "1 has neither"),
        ("digraph { A -> 3; A -> 3 }", "Two edges"),
        ("digraph { A -> B -> A }", "cycle"),
        ("digraph { A -> 3; MIN }", "one root"),
        ('digraph { A -> B; B [label="1\\n2"] }', "both 1 and 2"),
    ],
)
def test_refusal(text, words, capfd):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.build(text)
    assert capfd.readouterr().err == ""


def test_without_graphviz_it_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    with pytest.raises(gt.GameTreeError, match="DOT, which this site does not read"):
        gt.build("digraph { A -> 3 }")


@pytest.mark.parametrize("look", [{}, {"shapes": "boxes"}, {"labels": "window"}])
@pytest.mark.parametrize(
    "text", ["3-12-8", "two-opponents", "min(max(-1, 1/3), chance(1/4: 2, 3/4: inf))"]
)
def test_an_export_reads_back(text, look):
    tree = gt.build(text) if "(" in text else gt.load(text)
    search = gt.expectiminimax if "chance" in text else gt.alphabeta
    for shown in (tree, search(tree)):
        assert facts(gt.build(gt.to_graphviz(shown, **look).source)) == facts(tree)


def test_an_export_keeps_its_players():
    tree = gt.build("players: 2\nA player 1\n  B player 1\n    (3, 1)\n    (2, 4)\n  (0, 2)")
    assert facts(gt.build(gt.to_graphviz(gt.maxn(tree)).source, players=2)) == facts(tree)


def test_the_marks_on_a_board_are_no_values():
    source = gt.to_graphviz(gt.build(gt.games.TicTacToe(), depth=1)).source
    with pytest.raises(gt.GameTreeError, match="neither a value"):
        gt.build(source)


def facts(tree):
    nodes = [(n, *map(data.get, ("kind", "player", "value"))) for n, data in tree.nodes(data=True)]
    return nodes, list(tree.edges(data=True))


@pytest.mark.parametrize("told", ["is_max=false", "maximizing=0", "shape=triangle, orientation=90"])
def test_another_attribute_for_the_turn_is_refused(told):
    with pytest.raises(gt.GameTreeError, match="Write kind=min"):
        gt.build(f"digraph {{ A [{told}]; A -> 3; A -> 5 }}")
