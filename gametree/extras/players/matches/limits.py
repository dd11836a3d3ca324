"""How many games may be played in one call."""

from gametree.tree.errors import GameTreeError, brief, check_count

MAX_GAMES = 1_000_000


def check_games(games: int, pairs: int = 1) -> None:
    """Refuse a number of games for each of so many pairs of players, if it is none or too many."""
    check_count("games", games, 1)
    if games * pairs > MAX_GAMES:
        raise GameTreeError(
            f"games={brief(games)} is past the limit of {MAX_GAMES:,} games in all. Ask for fewer."
        )
