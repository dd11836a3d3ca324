"""What notebook 9 says, and its worked answers."""

import re

from pages import WORDS, output_of, passes_only_with_answer, says


def signs(weights):
    return [weight > 0 for weight in weights.values()]


def check_the_first_position(page):
    position = page.position
    says(
        9,
        f"It is {page.chance[position]:.0%}.",
        f"{WORDS[sum(position.mine)]} steps to O's {WORDS[sum(position.theirs)]},",
        f"we take the {len(page.chance)} that are unfinished",
    )


def check_least_squares(page):
    two, five = (output_of(page.more_features, count).split()[1].strip(",") for count in (2, 5))
    says(9, f"leave an error of {two}.", f"Hardly at all: to {five}.")


def check_only_the_chance_to_be_hit_counts_against_a_player(page):
    for weights in (page.fitted.weights, page.weights, page.learned.weights):
        assert signs(weights) == [True, True, True, True, False]


def check_self_play(page):
    history, checkpoints = page.learned.history, page.learned.checkpoints
    error, wins = history["error"], history["wins"]
    says(
        9,
        f"The error falls from {error[0]:.2f} to {error[-1]:.2f},",
        f"wins rise from {wins[0]:.0%} to {wins[-1]:.0%}.",
        "After 200 games the error keeps falling",
    )
    assert len({round(share, 2) for share in wins[history["games"].index(200) :]}) == 1
    assert checkpoints[100]["chance to hit"] < 0 < checkpoints[300]["chance to be hit"]


def check_knowing_more_beats_searching_more(page):
    learned, one, three, five = map(float, re.findall(r"([\d.]+)%", output_of(page.contest)))
    says(9, f"it peaks at {three}%, short of the learned player's {learned}%")
    assert one + 5 < five < three


def check_the_worked_answers(page):
    assert passes_only_with_answer(page, 9, "def td_step", "cases =")
    assert passes_only_with_answer(page, 9, "def my_feature", "new_error =")
    says(9, f"it brings the error to {page.new_error:.3f}.")
