"""What notebook 11 says."""

import ast
import random
import re

from pages import printed, says

import gametree as gt


def check_flat_monte_carlo_likes_the_middle_column(page):
    averages = ast.literal_eval(printed(11, "def average"))
    assert max(averages, key=averages.get) == 3


def check_exploring_finds_the_best_machine(page):
    def favouring_the_best(c):
        return sum(pulls[2] == max(pulls) for pulls in (page.gamble(c) for _ in range(100)))

    random.seed(0)
    says(11, "with chances {}, {} and {}.".format(*page.gamble.__defaults__[0]))
    assert 40 <= favouring_the_best(0) <= 60
    says(11, "With $c = 0$, about half")
    assert favouring_the_best(1.4) >= 95
    says(11, "At $c = 1.4$ nearly all")


def check_the_example_by_hand(page):
    a, b, c = (f"{wins} of {visits}" for wins, visits in page.counts)
    total = sum(visits for _, visits in page.counts)
    says(11, f"After {total} visits, three moves have won {a}, {b} and {c}.")


def check_the_search_is_fooled_only_at_first(page):
    early, late = gt.mcts(page.trap, iterations=10).move, page.trapped().trace.best_move
    says(11, f"fall for {early} too?", f"the visits move over to {late}.")
    assert printed(11, "needle =").endswith("1000: 'risky', 3000: 'safe'}")


def check_an_evaluation_takes_some_of_its_lead_away(page):
    blind, seeing = (
        int(re.search(r"scores (\d+)%", printed(11, text))[1])
        for text in ("def against", "against(connect_four")
    )
    assert blind > max(50, seeing)


def check_the_program_on_the_page_blocks_a_threat(page):
    random.seed(0)
    assert page.uct(gt.games.TicTacToe(), "XX./.O./...") == 2
