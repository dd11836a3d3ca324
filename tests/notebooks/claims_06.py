"""What notebook 6 says, and its worked answer."""

import math
import re
from statistics import NormalDist

from pages import WORDS, output_of, passes_only_with_answer, prose, says

import gametree as gt


def move_values(tree):
    values = gt.minimax(tree).returned
    return [values[child] for child in tree.children(tree.root)]


def check_red_is_ahead_with_no_win_in_sight(page):
    found = gt.choose(page.four, page.position, depth=8, evaluate=page.four.evaluate)
    assert 0 < found.value < 1000


def check_the_sizes_of_games(page):
    rows = re.findall(r"\| ([\d.]+) \| (\d+) \| 10<sup>(\d+)", prose(6))
    assert len(rows) == 5
    for b, m, power in rows:
        assert abs(int(m) * math.log10(float(b)) - int(power)) < 1


def check_the_budget(page):
    slow = re.search(r"sees ([\d.]+) ply", output_of(page.budget, 35, 10_000, 100))
    fast = re.search(r"sees ([\d.]+) ply\D+(\d+)", output_of(page.budget, 35, 200 * 10_000, 100))
    says(
        6,
        f"100 seconds and visits 10,000 nodes a second, so minimax sees {slow[1]} ply ahead",
        "a computer 200 times as fast",
        f"Only {float(fast[1]):.1f} ply, from 200 million nodes",
        f"to {fast[2]} full ply",
        f"1/7 + 1/49 + … = 1/{round(7**8 / sum(7**depth for depth in range(1, 8)))}.",
    )


def check_open_lines(page):
    game = page.game
    x, o = (len(game.picture(page.state, open_for=player).lines) for player in "XO")
    corner, edge, centre = move_values(page.openings)
    leaves = len(page.openings.leaves)
    (true,) = {value for _, value in gt.solve(game).move_values(game.initial)}
    says(
        6,
        f"{WORDS[x]} lines are open for X",
        f"Only {WORDS[o]} are open for O",
        f"{x} - {o} = {game.open_lines(page.state, 'X')}.",
        f"leaves {len(game.actions(game.initial))} openings and {leaves} replies",
        f"The centre, worth {centre}; the corner is worth {corner} and the edge {edge}.",
        f"all three openings is {true}, a draw",
        f"it took {leaves} leaves",
    )


def check_the_weights(page):
    def values_with(weights):
        evaluate = gt.Features(page.game, weights)
        return move_values(gt.build(page.game, depth=2, evaluate=evaluate))

    corner, edge, centre = values_with({"open lines": 1, "corners": 2})
    assert corner > max(edge, centre)
    says(6, "corners to 2.", f"The corner, worth {corner}.", f"The centre falls to {centre},")
    corner, edge, centre = values_with({"open lines": -1})
    assert edge > max(corner, centre)
    says(6, "For the edge, set open lines to -1 and")


def check_negated_weights_still_block(page):
    negated = gt.Features(page.four, {name: -w for name, w in page.mine.weights.items()})
    for depth in (2, 3, 4):
        assert gt.choose(page.four, "3 0 3 6 3", depth=depth, evaluate=negated).move == 3
    says(6, "it still blocks, from depth 2 up")


def check_an_evaluation_wins_its_match(page):
    assert page.match.interval[0] > 0.5


def check_ten_times_the_work_is_about_two_ply(page):
    shallow, deep = (page.Timed(page.mine, depth, 600, page.promise) for depth in (5, 7))
    for player in (shallow, deep):
        player(page.four, page.position)
    assert 6 < deep.nodes / shallow.nodes < 16
    says(6, "does ten times the time go", "Only about two ply")


def check_the_trap(page):
    cells = re.findall(r"cell (\d)", output_of(page.deeper))
    corner, edge = cells[1], cells[3]
    says(6, f"at depth 2, prefers a corner (cell {corner}) to an edge (cell {edge})")
    table = gt.solve(page.game, states=[page.trap])
    assert table.move_values(page.trap) == [(int(edge), 0), (int(corner), -1000)]
    says(6, f"X's win comes at ply {1 + table.plies['X.O/.O./..X']},")


def check_noisy_guesses(page):
    says(6, "for {1} against {0}.".format(*move_values(gt.load("noisy"))))
    left = NormalDist(99, 5)
    right = [NormalDist(guess, 5) for guess in (100, 101, 102, 100)]
    share = 0
    for tenths in range(500, 1500):
        all_are_higher = math.prod(1 - leaf.cdf(tenths / 10) for leaf in right)
        share += left.pdf(tenths / 10) * (1 - all_are_higher) / 10
    says(6, "5 is their standard deviation", f"{share:.0%} of the time")


def check_the_worked_function(page):
    assert passes_only_with_answer(page, 6, "def my_open_lines", "boards =")
