"""Past these sizes we refuse at once, where going on would look like a hang."""

from gametree.errors import GameTreeError, brief, check_count

MAX_BYTES = 10_000_000
MAX_LEVELS = 200
MAX_NODES = 200_000
MAX_DIGITS = 100
MAX_SLIDES = 500
MAX_ITERATIONS = 2_000_000  # of a Monte Carlo search; they take about a gigabyte
MAX_STEPPED = 200  # a longer one is shown in jumps
MAX_PLIES = 1_000  # a game that lasts longer is called a draw
MAX_GAMES = 1_000_000


def check_games(games: int, pairs: int = 1) -> None:
    """Refuse a number of games for each of so many pairs of players, if it is none or too many."""
    check_count("games", games, 1)
    if games * pairs > MAX_GAMES:
        raise GameTreeError(
            f"games={brief(games)} is past the limit of {MAX_GAMES:,} games in all. Ask for fewer."
        )


def too_deep() -> GameTreeError:
    return GameTreeError(
        f"This tree is past the limit of {MAX_LEVELS} levels. Cut it off higher up."
    )


def too_many() -> GameTreeError:
    return GameTreeError(
        f"This tree is past the limit of {MAX_NODES:,} nodes. Use a smaller one or a lower depth; "
        "gt.choose searches a game without building its tree."
    )
