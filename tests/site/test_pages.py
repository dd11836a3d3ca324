"""Each page's Python, through the host, with no browser."""

import json

import pytest

import gametree as gt
from gametree.exercises.mistakes import MISTAKES
from gametree.extras.site.host import Host
from gametree.extras.site.mastery import Mastery
from gametree.extras.site.pages import usual_pages
from gametree.extras.site.practise import KINDS, SIZES, posed

RULES = {"ties": "prune", "order": "left"}


class Visit:
    def __init__(self, *own, **conventions):
        pages = usual_pages(*own, conventions=conventions)
        described = {
            page.name: {"controller": page.controller, "data": page.data} for page in pages
        }
        self.host, self.state, self.traits = Host(described, self._hear), {}, {}

    def _hear(self, text, _):
        said = json.loads(text)
        if said["kind"] == "reply":
            self.reply = said["data"]
        elif said["kind"] == "state":
            self.state = said["data"] or self.state
        elif "state" in said.get("data", ()):
            self.traits.setdefault(said["id"], {}).update(said["data"]["state"])

    def open(self, page, more=None, **address):
        given = {"address": address} | (
            {"kept": self.state.get("kept")} if page == "practise" else {}
        )
        self.host.receive(
            json.dumps({"page": page, "action": "open", "given": given | (more or {})})
        )
        return self.reply.get("error")

    def ask(self, action, **given):
        content = {"ticket": 1, "action": action, "given": given}
        data = {"method": "custom", "content": content}
        self.host.receive(json.dumps({"id": self.state["widget"], "data": data}))

    @property
    def widget(self):
        return self.traits[self.state["widget"]]

    @property
    def question(self):
        return self.host._controllers["practise"]._question


@pytest.mark.parametrize(
    "address",
    [
        {"tree": "3-12-8", "ties": "keep", "order": "right", "labels": "window"},
        {"tree": "1 2 3 4 5 6 7 8", "branching": "2", "turns": "min", "search": "minimax"},
        {"tree": "exam-x", "x": "4.5"},
        {"tree": "chance-cut", "search": "alphabeta", "bounds": "0, 20"},
        {"tree": "[[(1, 2), (3, 4)], [(0, 5), (2, 2)]]", "players": "2"},
        {"tree": "exam", "search": "mcts", "iterations": "9", "c": "0.5", "seed": "3"},
        {"tree": "16-of-27", "view": "line"},
    ],
)
def test_the_address_gives_the_same_picture_again_even_after_an_edit(address):
    visit, other = Visit(), Visit()
    assert visit.open("solve", **address) is None
    assert address.items() <= visit.state["address"].items()
    if "_form" in visit.widget:
        visit.ask("set_value", node="L1", text="7 7" if "players" in address else "7")
        assert visit.state["address"]["tree"] != address["tree"]
    assert other.open("solve", **visit.state["address"]) is None
    (again,), (pane,) = (each.widget["_data"]["panes"] for each in (other, visit))
    assert (again["shapes"], again["frames"]) == (pane["shapes"], pane["frames"])


@pytest.mark.parametrize(
    ("page", "address", "words"),
    [
        ("solve", {"tree": "[[1, 2], [3"}, "Line 1"),
        ("solve", {"tree": __file__}, "is not a tree, an example or a worksheet's code"),
        ("solve", {"tree": "1," * 30_000}, "past the limit of 50,000 characters"),
        ("solve", {"tree": "[1, 2]", "ties": "never"}, "It has prune, keep"),
        ("solve", {"tree": "[1, 2]", "search": "mcts", "iterations": "-1"}, "whole number"),
        ("solve", {"tree": "[1, 2]", "search": "mcts", "c": "big"}, "Exploration"),
        ("practise", {"kind": "nothing"}, "which this page does not have"),
        ("play", {"moves": "0,0"}, "the move '0', which cannot be played"),
    ],
)
def test_a_bad_address_is_refused_and_changes_nothing(page, address, words):
    visit = Visit()
    visit.open("solve", tree="[4, 5]")
    before = visit.state
    error = visit.open(page, **address)
    assert words in error
    assert "gt." not in error
    assert visit.state == before


def test_a_search_that_does_not_suit_a_tree_gives_way_to_one_that_does():
    visit = Visit()
    visit.open("solve", tree="scale", search="minimax")
    assert visit.state["address"]["search"] == "expectiminimax"


def test_a_game_comes_back_from_its_address_with_the_computers_search():
    visit = Visit()
    visit.open("play", game="connect-four", level="easy", moves="3")
    address = visit.state["address"]
    assert len(address["moves"].split(",")) == 2
    visit.open("play", **address, show="search")
    assert visit.state["address"] == address | {"show": "search"}
    stepper = visit.traits[visit.widget["children"][1].removeprefix("IPY_MODEL_")]
    assert sorted(suffix for suffix, _ in stepper["_formats"]) == [".html", ".svg", ".tex"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_and_size_of_question_is_the_same_for_a_seed_and_takes_its_answer(kind):
    for size in SIZES:
        question, _ = posed(KINDS[kind], size, 1, {"ties": "keep", "order": "right"})
        assert question.check(question.answer).correct
        assert (
            question.key == posed(KINDS[kind], size, 1, {"ties": "keep", "order": "right"})[0].key
        )


@pytest.mark.parametrize("name", [name for name in MISTAKES if MISTAKES[name].spoils == "pruned"])
def test_a_question_that_tests_a_mistake_catches_whoever_makes_it(name):
    question, tested = posed(KINDS["pruned"], "small", 0, RULES, MISTAKES[name])
    assert tested is MISTAKES[name]
    assert not question.check(sorted(tested.run(question.tree, question.settings).pruned)).correct


def test_a_mistake_is_tested_until_it_is_gone_and_three_in_a_row_are_mastery():
    visit = Visit()
    visit.open("practise", kind="pruned", seed="1")
    visit.ask("check", entry=[])
    visit.ask("check", entry=visit.question.answer)  # too late to count
    (made,) = visit.state["kept"]["mistakes"]["pruned"]
    tested = []
    for seed in "234":
        visit.open("practise", {"is_next": True}, kind="pruned", seed=seed)
        tested.append(visit.state["address"].get("again"))
        visit.ask("check", entry=visit.question.answer)
    assert tested == [made, None, None]
    assert visit.state["standing"] == {"pruned": {"tried": 4, "right": 3, "run": 3}}


def test_progress_of_version_1_opens_and_damaged_progress_is_passed_over():
    results = {"pruned": [["a", False], ["b", True]]}
    stored = {"format": "gametree-practice", "version": 1, "results": results, "works": []}
    mastery = Mastery(stored | {"mistakes": {"pruned": ["never_cuts", "unheard_of"]}})
    assert mastery.standing() == {"pruned": {"tried": 2, "right": 1, "run": 1}}
    assert mastery.mistakes == {"pruned": ["never_cuts"]}
    for damaged in (7, [], stored | {"results": 3}, stored | {"results": {"pruned": [1]}}):
        assert Mastery(damaged).standing() == {}
    with pytest.raises(gt.GameTreeError, match="newer page"):
        Mastery(stored | {"version": 2})


def test_an_instructors_exercise_is_posed_under_their_conventions():
    tree = gt.load("exam")
    visit = Visit([], [("window:C", "exam", tree)], ties="keep")
    visit.open("practise", kind="own-1")
    assert visit.question.key == gt.exercise(tree, "window", node="C", ties="keep", save=False).key


def test_a_mistake_in_an_instructors_exercise_is_tested_again():
    tree = gt.build([[[3, 5], [6, 9]], [[1, 2], [0, -1]]])
    visit = Visit([], [("pruned", "midterm", tree)], ties="keep")
    visit.open("practise", kind="own-1")
    assert not visit.state["retest"]
    visit.ask("check", entry=["L4"])
    visit.open("practise", {"is_next": True}, kind=visit.state["retest"], seed="1")
    assert visit.state["address"].items() >= {"kind": "pruned", "again": "fresh_window"}.items()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rules", [RULES, {"ties": "keep", "order": "right"}], ids=str)
def test_no_fixed_answer_passes_the_next_step_or_the_best_order(size, rules):
    steps = [posed(KINDS["next_step"], size, seed, rules)[0].answer for seed in range(40)]
    assert max(map(steps.count, steps)) <= 22
    orders = [posed(KINDS["reorder"], size, seed, rules)[0] for seed in range(40)]
    assert not any(question.check(question.tree).correct for question in orders)
    for moved in (lambda tree: [tree.root], lambda tree: set(tree) - set(tree.leaves)):
        mirrors = [{node: q.tree.children(node)[::-1] for node in moved(q.tree)} for q in orders]
        assert sum(q.check(m).correct for q, m in zip(orders, mirrors, strict=True)) <= 22
