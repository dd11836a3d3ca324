"""What notebook 12 says, and its worked answers."""

from pages import WORDS, output_of, passes_only_with_answer, says, use_answer

import gametree as gt


def check_dark_leads_and_loses(page):
    game, late = page.game, page.late
    dark, light = (len(game.squares(late, side)) for side in "XO")
    moves = len(game.actions(late))
    says(
        12,
        f"{WORDS[36 - dark - light]} squares are left, dark is to move",
        f"dark leads by {dark} discs to {light}.",
        f"only {WORDS[moves]} moves left",
        f"where light has {WORDS[moves + page.mobility(late, 'O')]}.",
    )
    assert gt.choose(game, late).value == -1000
    assert page.Player(page.discs, seconds=0)(game, late) == game.actions(late)[0]


def check_negamax_by_hand(page):
    trace = gt.minimax(gt.load("3-12-8"))
    b, c, d = (trace.returned[node] for node in "BCD")
    says(12, f"the values {b}, {c} and {d}.", f"get {-b}, {-c} and {-d},")
    says(12, f"which is {trace.value}, as before")


def check_the_ladder(page):
    says(12, f"gave us {WORDS[len(page.ladder)]} opponents")
    assert output_of(page.rungs).count("it scores") == len(page.lower)
    (beaten,) = (name for name in page.lower if page.climb.match("mine", name).score > 0.5)
    _, opponent = page.climb.games[36].players.values()
    says(12, f"Only the {beaten} one", f"its first against {opponent}.")


def check_the_league_settles_only_who_is_worst(page):
    names = list(page.league.scores)
    says(12, f"{names[-1]} come last", f"with {names[0]} on top")
    first, _, third, last = (page.league.match(name).interval for name in names)
    assert last[1] < third[0] < first[0] < third[1]


def check_ten_students_disagree(page):
    page.students()
    assert 50 in page.scores
    says(12, f"One sees {max(page.scores):g}% and", f"one sees {min(page.scores):g}% and")
    assert page.result.interval[0] > 0.5
    says(12, f"All {len(page.trial.games)} games together")
    margins = [round(100 / games**0.5) for games in (20, 100, 400)]
    says(12, "{} percentage points after 20 games, {} after 100, and {} after 400".format(*margins))


def check_the_worked_answers(page):
    use_answer(page, 12, "def my_negamax")
    assert gt.check_code(page.my_negamax, "alphabeta", save=False).correct
    assert passes_only_with_answer(page, 12, "def games_needed", "margins =")
    games = [round(page.games_needed(percent)) for percent in (75, 60, 55, 51)]
    says(12, "{} games for 75%, {} for 60%, {} for 55% and {:,} for 51%".format(*games))
    assert passes_only_with_answer(page, 12, "def my_evaluate", "rivals =")
